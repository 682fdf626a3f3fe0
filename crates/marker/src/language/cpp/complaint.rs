//! Reads the first error in a compiler's log.

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;

use super::units::labelled;
use crate::language::salvage::{Cause, Complaint, Suggestion};
use crate::source::SourceLine;

/// What `#line` calls our code in a student's unit. The signature that a line calls may follow.
pub(super) const ADAPTER_LABEL: &str = "mazegrade-adapter";
const SPARE_LABEL: &str = "mazegrade-spare";
const ERROR_SIGNS: [&str; 3] = ["fatal error: ", "error: ", "Error: "];

pub(super) fn undefined(symbol: &str) -> Complaint {
    let message = format!("`{}` is declared but never defined", excerpt(symbol, 100));
    Complaint {
        place: None,
        message,
        cause: Cause::Undefined,
        suggestion: None,
    }
}

/// Fails if the log blames no line of code. That may be the machine's doing, which the marker then
/// looks into.
pub(super) fn first_complaint(log: &str, file_count: usize) -> Result<Complaint> {
    if let Some((_, symbol)) = log.split_once("undefined reference to `") {
        return Ok(undefined(symbol.split('\'').next().unwrap_or_default()));
    }
    let lines: Vec<&str> = log.lines().collect();
    let Some(at) = lines.iter().position(|line| split_error(line).is_some()) else {
        bail!(
            "the compiler failed without naming an error: {}",
            excerpt(log.trim(), 300)
        );
    };
    let (origin, message) = split_error(lines[at]).unwrap_or_default();
    let has_line = origin
        .split(':')
        .nth(1)
        .is_some_and(|line| line.parse::<usize>().is_ok());
    if !has_line || message.starts_with("error writing") {
        bail!(
            "the compiler failed, or passed its limit of time, memory or space: {}",
            excerpt(log.trim(), 200)
        );
    }

    let message = excerpt(message, 200);
    if origin.starts_with(ADAPTER_LABEL) || origin.starts_with(SPARE_LABEL) {
        let cause = if origin.starts_with(SPARE_LABEL) {
            Cause::SpareCall
        } else {
            Cause::Code
        };
        let label = origin.split(':').next().unwrap_or_default();
        let message = match label.split_once(' ') {
            Some((_, wanted)) => format!("the handout asks for `{wanted}`, but: {message}"),
            None => message + ", when called as the handout's sample program does",
        };
        // The compiler's notes point at the declaration that does not fit.
        let notes = lines[at..].iter().copied();
        return Ok(Complaint {
            place: notes
                .filter_map(students_place)
                .find(|place| place.file < file_count),
            message,
            cause,
            suggestion: None,
        });
    }
    // An error inside a library's template is blamed on the student's line that asked for it.
    let nearest_first = [origin]
        .into_iter()
        .chain(lines[..at].iter().rev().chain(&lines[at..]).copied());
    let place = nearest_first
        .filter_map(students_place)
        .find(|place| place.file < file_count);
    Ok(Complaint {
        place,
        message,
        cause: Cause::Code,
        suggestion: lines[at..].iter().find_map(|line| suggestion(line)),
    })
}

/// From `fix-it:"file":{line:column-line:column}:"text"`, in which columns count bytes from 1.
fn suggestion(line: &str) -> Option<Suggestion> {
    let (file, rest) = line.strip_prefix("fix-it:")?.split_once(":{")?;
    let (range, text) = rest.split_once("}:")?;
    let numbers: Vec<usize> = range
        .split([':', '-'])
        .map_while(|number| number.parse().ok())
        .collect();
    let [line, from, last_line, to] = numbers[..] else {
        return None;
    };
    let is_plain = line == last_line && !text.contains('\\');
    is_plain.then_some(Suggestion {
        place: SourceLine {
            file: labelled(file)?,
            line,
        },
        bytes: from.checked_sub(1)?..to.checked_sub(1)?,
        text: text.trim_matches('"').to_owned(),
    })
}

/// Where an error is, and what it says.
fn split_error(line: &str) -> Option<(&str, &str)> {
    ERROR_SIGNS.iter().find_map(|sign| line.split_once(sign))
}

fn students_place(line: &str) -> Option<SourceLine> {
    let mut fields = line.split(':');
    let file = labelled(fields.next()?)?;
    Some(SourceLine {
        file,
        line: fields.next()?.parse().ok()?,
    })
}

#[test]
fn an_error_is_placed_in_the_students_code() {
    let place = |log: &str| {
        first_complaint(log, 2)
            .map(|complaint| complaint.place)
            .ok()
    };
    let line_7 = Some(Some(SourceLine { file: 1, line: 7 }));
    assert_eq!(place("file-1/unit.cpp:7:3: error: expected ';'"), line_7);
    assert_eq!(
        place("file-1/unit.cpp:7:3:   required from here\n/usr/include/deque:9:1: error: no match"),
        line_7
    );
    assert_eq!(place("mazegrade-adapter:3:1: error: no member"), Some(None));
    assert_eq!(
        place("ld: final link failed: No space left on device\ncollect2: error: ld returned 1"),
        None
    );
}
