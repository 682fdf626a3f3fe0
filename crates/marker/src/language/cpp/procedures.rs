//! A function that is declared with a result and has no `return` at all is a procedure, and works as one with a plain g++. Only a function that returns on some paths is stopped for missing one.

use super::Brief;
use super::units::labelled;
use crate::source::SourceFile;

/// The warning, as g++ and clang++ word it. Both point at the closing brace.
const NO_RETURN: [&str; 2] = [
    "no return statement in function returning non-void",
    "non-void function does not return a value [",
];

/// The files with a `return` at the end of each procedure that the log names. Nothing if it names none.
pub(super) fn with_returns(
    files: &[SourceFile],
    log: &str,
    brief: &Brief,
) -> Option<Vec<SourceFile>> {
    let mut ends = Vec::new();
    let mut is_in_key_function = false;
    for line in log.lines() {
        if line.contains(": In ") {
            is_in_key_function = line.contains(&format!("::{}(", brief.key_function));
        } else if !is_in_key_function && NO_RETURN.iter().any(|warning| line.contains(warning)) {
            ends.extend(closing_brace(files, line));
        }
    }
    ends.sort_unstable();
    ends.dedup();
    let mut ended = files.to_vec();
    for &(file, offset) in ends.iter().rev() {
        ended[file].text.insert_str(offset, "return {};");
    }
    (!ends.is_empty()).then_some(ended)
}

/// The file and the offset in it. A wide character counts as two columns, so the brace may stand a little earlier.
fn closing_brace(files: &[SourceFile], warning: &str) -> Option<(usize, usize)> {
    let mut fields = warning.split(':');
    let file = labelled(fields.next()?)?;
    let line: usize = fields.next()?.parse().ok()?;
    let column: usize = fields.next()?.parse().ok()?;
    let mut lines = files.get(file)?.text.split_inclusive('\n');
    let start: usize = lines
        .by_ref()
        .take(line.checked_sub(1)?)
        .map(str::len)
        .sum();
    let symbols = lines.next()?.char_indices().take(column);
    let (offset, _) = symbols.filter(|&(_, symbol)| symbol == '}').last()?;
    Some((file, start + offset))
}
