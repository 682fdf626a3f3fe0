//! Numbered lines of text.

use std::borrow::Cow;

use super::ReadError;
use crate::MAX_SIDE;

/// Room for a double-spaced grid and a preamble.
const MAX_LINES: usize = 2 * MAX_SIDE + 100;

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: Cow<'a, str>,
}

impl Line<'_> {
    /// The text without the separators at its ends. It is empty for a spreadsheet's empty row too.
    pub(super) fn content(&self) -> &str {
        self.text.trim_matches(is_separator)
    }

    pub(super) fn error(&self, problem: impl Into<String>) -> ReadError {
        ReadError::new(self.number, problem)
    }
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|' | '"' | '\'')
}

pub(super) fn split(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let ending = if text.contains('\n') { b'\n' } else { b'\r' };
    let (mut lines, mut start) = (Vec::new(), 0);
    for (index, end) in memchr::memchr_iter(ending, text.as_bytes())
        .chain([text.len()])
        .enumerate()
    {
        push(
            &mut lines,
            index + 1,
            text[start..end].trim_end_matches('\r').into(),
        )?;
        start = end + 1;
    }
    Ok(lines)
}

pub(super) fn push<'a>(
    lines: &mut Vec<Line<'a>>,
    number: usize,
    text: Cow<'a, str>,
) -> Result<(), ReadError> {
    if lines.len() == MAX_LINES {
        return Err(ReadError::new(
            number,
            format!("is past the size limit of {MAX_SIDE} rows"),
        ));
    }
    lines.push(Line { number, text });
    Ok(())
}
