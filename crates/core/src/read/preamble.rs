//! The title and size header above a grid.

use super::legend::{is_cell_symbol, is_marker};
use super::lines::{Line, is_separator};
use super::{Hints, ReadError};
use crate::Grid;

const MAX_PREAMBLE_LINES: usize = 8;

/// A stated size: rows first, width first, or one number.
pub(super) struct Header {
    line: usize,
    numbers: Vec<usize>,
}

impl Header {
    pub(super) fn new(line: usize, numbers: Vec<usize>) -> Self {
        Self { line, numbers }
    }

    pub(super) fn check(&self, grid: &Grid) -> Result<(), ReadError> {
        self.check_size(grid.rows(), grid.cols())
    }

    pub(super) fn check_size(&self, rows: usize, cols: usize) -> Result<(), ReadError> {
        if [&[rows, cols][..], &[cols, rows], &[rows]].contains(&&self.numbers[..]) {
            return Ok(());
        }
        let stated = self
            .numbers
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" x ");
        let problem = format!(
            "is not a row of the grid, and as a size header it says {stated}, but the grid is \
             {rows} x {cols}"
        );
        Err(ReadError::new(self.line, problem))
    }
}

/// Takes title and header lines off the top. A line that could be a row stays.
pub(super) fn remove(
    lines: &mut Vec<Line<'_>>,
    hints: Hints<'_>,
) -> Result<Option<Header>, ReadError> {
    let mut filled = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.content().is_empty());
    let Some((_, last_row)) = filled.next_back() else {
        return Ok(None);
    };
    let (mut header, mut body_start) = (None::<Header>, 0);
    let mut last_with_numbers = 0;
    for (index, line) in filled.take(MAX_PREAMBLE_LINES) {
        let symbols = || {
            line.content()
                .chars()
                .filter(|&symbol| !is_separator(symbol))
        };
        let cells = symbols()
            .filter(|&symbol| is_cell_symbol(symbol) || hints.names(symbol))
            .count();
        let width = last_row
            .content()
            .chars()
            .filter(|&symbol| !is_separator(symbol))
            .count();
        let fits = symbols().count() == width
            || line.content().chars().count() == last_row.content().chars().count();
        let fields = line
            .content()
            .split(is_separator)
            .filter(|field| !field.is_empty())
            .count();
        let is_spoilt_row = (fits || cells.abs_diff(width) <= 2)
            && (2 * cells > symbols().count() || fields == width && 2 * cells > width);
        match numbers(line.content()) {
            _ if fits && cells == symbols().count() && !has_wide_field(line.content()) => break,
            Some(numbers) => {
                let header = header.get_or_insert(Header::new(line.number, Vec::new()));
                header.numbers.extend(numbers);
                last_with_numbers = line.number;
            }
            None if has_word(line.content()) && !is_spoilt_row => {}
            None => break,
        }
        body_start = index + 1;
    }
    if let Some(header) = header.as_ref().filter(|header| header.numbers.len() > 2) {
        let problem = "are not understood: only a title and the size may stand above the grid. \
                       Remove the rest, and give positions with --start and --goal";
        return Err(ReadError {
            last_line: Some(last_with_numbers),
            ..ReadError::new(header.line, problem)
        });
    }
    if let Some(Header { line, numbers }) = &header
        && let [rows, cols] = numbers[..]
        && (rows.max(cols) > crate::MAX_SIDE || rows * cols > crate::MAX_CELLS)
    {
        return Err(ReadError::new(
            *line,
            format!("is refused: {}", crate::SizeError { rows, cols }),
        ));
    }
    lines.drain(..body_start);
    Ok(header)
}

/// `10 10` has only a row's symbols, but no row is written that way.
fn has_wide_field(text: &str) -> bool {
    text.contains(is_separator)
        && numbers(text).is_some()
        && text.split(is_separator).any(|field| field.len() > 1)
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let fields = text
        .split(|symbol| is_separator(symbol) || "xX×".contains(symbol))
        .filter(|field| !field.is_empty());
    let numbers: Vec<usize> = fields
        .take(3)
        .map(|field| field.parse().ok())
        .collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}

/// Two different letters side by side, which are not both markers.
fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| {
        a != b && a.is_alphabetic() && b.is_alphabetic() && !(is_marker(a) && is_marker(b))
    })
}
