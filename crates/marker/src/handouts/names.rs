//! A variant's own names, in text that was written with its handout's.

use mazegrade_grader::assignment::Spec;

use crate::Marks;

/// Replaces each whole name that `is_meant`, given the text before and after it.
fn replace(text: &str, spec: &Spec, is_meant: impl Fn(&str, &str, &str) -> bool) -> String {
    let is_part = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let (mut renamed, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_part) {
        let length = rest[start..]
            .find(|symbol| !is_part(symbol))
            .unwrap_or(rest.len() - start);
        let (word, after) = rest[start..].split_at(length);
        renamed += &rest[..start];
        let word = if is_meant(&renamed, word, after) {
            spec.name_for(word)
        } else {
            word
        };
        renamed += word;
        rest = after;
    }
    renamed + rest
}

/// For our own code.
pub(super) fn in_code(text: &str, spec: &Spec) -> String {
    replace(text, spec, |_, _, _| true)
}

/// For our fixed sentences. The reviews are left alone, since they quote the student's names.
pub(crate) fn in_feedback(marks: &mut Marks, spec: &Spec) {
    // `print` and `Maze` are plain words too.
    let is_meant = |before: &str, word: &str, after: &str| {
        let is_coined = word
            .chars()
            .skip(1)
            .any(|symbol| symbol.is_uppercase() || symbol == '_');
        let is_in_quote = before.matches('`').count() % 2 == 1;
        let is_whole_quote =
            before.ends_with('`') && (after.starts_with('`') || after.starts_with("()`"));
        if is_in_quote {
            is_whole_quote && !before.ends_with("is named `")
        } else {
            is_coined || after.starts_with("()")
        }
    };
    let summaries = marks.parts.iter_mut().map(|part| &mut part.summary);
    let problem = marks
        .counterexample
        .iter_mut()
        .map(|example| &mut example.problem);
    for text in summaries
        .chain(problem)
        .chain(&mut marks.diagnosis)
        .chain(&mut marks.hint)
    {
        *text = replace(text, spec, is_meant);
    }
}
