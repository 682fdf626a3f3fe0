//! From lines of text to rows of cells with nothing between them.

use std::borrow::Cow;

use super::ReadError;
use super::lines::{Line, is_separator};
use crate::Notation;

/// Rows that have no separator.
pub(super) fn packed(lines: Vec<Line<'_>>) -> Result<Vec<Line<'_>>, ReadError> {
    without_blanks(lines, |line| line.content().is_empty())
}

/// Rows in which every symbol is a cell. Editors drop spaces from the ends of lines, so where those
/// are cells, short rows get them back.
pub(super) fn verbatim(mut lines: Vec<Line<'_>>, notation: Notation) -> Vec<Line<'_>> {
    while lines.pop_if(|line| line.text.is_empty()).is_some() {}
    if [notation.wall, notation.open].contains(&' ') {
        let width = lines.iter().map(|line| line.text.chars().count()).max();
        // A wider row is refused, and need not be matched.
        let width = width
            .unwrap_or(0)
            .min(crate::MAX_CELLS / lines.len().max(1));
        for line in &mut lines {
            let missing = width.saturating_sub(line.text.chars().count());
            line.text.to_mut().extend(std::iter::repeat_n(' ', missing));
        }
    }
    lines
}

/// Rows in which a space, like a comma, only separates cells.
pub(super) fn separated(lines: Vec<Line<'_>>) -> Result<Vec<Line<'_>>, ReadError> {
    packed(lines)?
        .into_iter()
        .map(|row| {
            Ok(Line {
                text: Cow::Owned(cells(&row)?),
                ..row
            })
        })
        .collect()
}

fn cells(line: &Line<'_>) -> Result<String, ReadError> {
    let text = line.content();
    if let Some(cells) = evenly_separated(text.as_bytes()) {
        return Ok(cells);
    }
    if !text.contains(is_separator) {
        return Ok(text.to_owned());
    }
    if text
        .split([',', ';'])
        .any(|field| field.trim_matches(is_separator).is_empty())
    {
        return Err(line.error("has an empty cell between two separators"));
    }
    let fields = text.split(is_separator).filter(|field| !field.is_empty());
    match fields.clone().find(|field| field.chars().nth(1).is_some()) {
        Some(field) => {
            let shown: String = field
                .chars()
                .take(20)
                .flat_map(char::escape_debug)
                .collect();
            Err(line.error(format!(
                "has `{shown}` where one cell belongs; separate all the cells of a row or none"
            )))
        }
        None => Ok(fields.collect()),
    }
}

/// The usual separated row, `1 0 1` or `1,0,1`, without a test of each character.
fn evenly_separated(text: &[u8]) -> Option<String> {
    let (pairs, &[last]) = text.as_chunks::<2>() else {
        return None;
    };
    let separator = *text.get(1).filter(|byte| b" ,;\t".contains(byte))?;
    let is_cell = |byte: u8| (byte == b'#') | (byte == b'.') | (byte == b'0') | (byte == b'1');
    let even = pairs.iter().fold(true, |all, &[cell, gap]| {
        all & is_cell(cell) & (gap == separator)
    });
    even.then(|| String::from_utf8(pairs.iter().map(|pair| pair[0]).chain([last]).collect()).ok())?
}

/// Drops blank lines around the grid, and between its rows if it is double-spaced.
fn without_blanks<'a>(
    mut lines: Vec<Line<'a>>,
    is_blank: impl Fn(&Line<'_>) -> bool,
) -> Result<Vec<Line<'a>>, ReadError> {
    let mut before_gap = Vec::new();
    let mut last_row = None;
    for (index, _) in lines.iter().enumerate().filter(|(_, line)| !is_blank(line)) {
        before_gap.extend(last_row.filter(|last| last + 1 < index));
        last_row = Some(index);
    }
    let first_gap = before_gap.first().map(|&index| lines[index + 1].number);
    lines.retain(|line| !is_blank(line));
    match first_gap {
        Some(line) if before_gap.len() + 1 < lines.len() => Err(ReadError::new(
            line,
            "is empty but lies between rows; remove it, or keep each maze in its own file",
        )),
        _ => Ok(lines),
    }
}

/// Rows in which a space is an open cell.
pub(super) fn space_is_open(lines: Vec<Line<'_>>) -> Result<Vec<Line<'_>>, ReadError> {
    let length = |text: &str| text.chars().count();
    let drawn = || {
        lines
            .iter()
            .map(|line| &*line.text)
            .filter(|text| !text.trim().is_empty())
    };
    let shortest = drawn().map(length).min().unwrap_or(0);
    // Only a maze with a wall along its top and bottom shows where it ends, so only there are
    // spaces a margin.
    let is_wall_row = |text: &str| {
        text.trim().len() > 2 && !text.trim().contains("   ") && !text.contains("  #  ")
    };
    let framed = drawn().take(1).chain(drawn().next_back()).all(is_wall_row) && drawn().count() > 2;
    let indent = drawn()
        .map(|text| text.len() - text.trim_start_matches(' ').len())
        .min()
        .filter(|_| framed);
    let indent = indent.unwrap_or(0);
    let end = drawn()
        .map(|text| length(text.trim_end()))
        .max()
        .unwrap_or(0)
        .max(if framed { 0 } else { shortest });

    let mut rows = without_blanks(lines, |line| {
        line.text.trim().is_empty() && (framed || length(&line.text) != end)
    })?;
    let alternates = |row: &Line<'_>| {
        row.text
            .chars()
            .skip(indent + 1)
            .step_by(2)
            .all(|symbol| symbol == ' ')
    };
    let spaced = end > indent + 2 && rows.iter().all(alternates);
    if spaced && !framed {
        return Err(rows[0].error(
            "has spaces that could be open cells or separators; write each open cell as `.`",
        ));
    }
    for row in &mut rows {
        if spaced || indent > 0 || length(&row.text) > end {
            let cells = row.text.chars().take(end).skip(indent);
            row.text = Cow::Owned(cells.step_by(if spaced { 2 } else { 1 }).collect());
        }
    }
    Ok(rows)
}

/// A square of `#` and `0` that a web page put on one line gets its rows back.
pub(super) fn fold_square(rows: &mut Vec<Line<'_>>) {
    let [Line { number, text }] = &rows[..] else {
        return;
    };
    let side = text.len().isqrt();
    if side >= 3
        && side * side == text.len()
        && text.bytes().all(|cell| matches!(cell, b'#' | b'0'))
    {
        let row = |row: usize| Line {
            number: *number,
            text: text[row * side..][..side].to_owned().into(),
        };
        *rows = (0..side).map(row).collect();
    }
}
