//! Lets a symbol that otherwise parts or groups cells, such as `|`, be a cell itself.

use super::lines::is_separator;
use super::{Hints, MazeFile, ReadError};

/// The start of Unicode's private use area.
const FIRST_STAND_IN: u32 = 0xe000;

pub(super) fn is_punctuation(symbol: char) -> bool {
    symbol.is_ascii_punctuation() && is_separator(symbol) || "[]{}".contains(symbol)
}

fn restored(symbol: char) -> char {
    let ascii = u32::from(symbol).checked_sub(FIRST_STAND_IN);
    let ascii = ascii.and_then(char::from_u32);
    ascii.filter(|&it| is_punctuation(it)).unwrap_or(symbol)
}

/// Reads the text with another symbol in place of each such one that the hints name.
pub(super) fn read(
    text: &str,
    hints: Hints<'_>,
    read: fn(&str, Hints<'_>) -> Result<MazeFile, ReadError>,
) -> Result<MazeFile, ReadError> {
    let hidden = |symbol: char| {
        char::from_u32(FIRST_STAND_IN + u32::from(symbol))
            .filter(|_| is_punctuation(symbol) && hints.names(symbol))
            .unwrap_or(symbol)
    };
    let hide = |text: &str| text.chars().map(hidden).collect::<String>();
    let restore = |text: &mut String| *text = text.chars().map(restored).collect();
    let walls = hints.walls.map(hide);
    let hidden_hints = Hints {
        walls: walls.as_deref(),
        open: hints.open.map(hidden),
        start: hints.start.map(hidden),
        goal: hints.goal.map(hidden),
        ..hints
    };
    let mut file = read(&hide(text), hidden_hints).map_err(|mut error| {
        restore(&mut error.problem);
        error
    })?;
    restore(&mut file.legend.walls);
    restore(&mut file.legend.open);
    for (marker, _) in file.start.iter_mut().chain(&mut file.goal) {
        *marker = restored(*marker);
    }
    Ok(file)
}
