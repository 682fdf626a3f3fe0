//! What each symbol means, and the grid that rows of symbols make.

use multiversion::multiversion;

use super::census::Census;
use super::lines::Line;
use super::{Hints, MazeFile, ReadError};
use crate::{Grid, Notation, Pos};

const WALLS: &str = "#█▓▒■⬛";
const STARTS: &str = "SsAa";
const GOALS: &str = "EeGgFfBb";

/// The symbols that a file's cells were read with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// Each symbol taken as a wall.
    pub walls: String,
    /// Each symbol taken as an open cell.
    pub open: String,
    pub(super) starts: String,
    pub(super) goals: String,
}

pub(super) fn is_cell_symbol(symbol: char) -> bool {
    "01.".contains(symbol) || WALLS.contains(symbol)
}

pub(super) fn is_marker(symbol: char) -> bool {
    STARTS.contains(symbol) || GOALS.contains(symbol)
}

impl Legend {
    pub(super) fn of(notation: Notation) -> Self {
        Self {
            walls: notation.wall.into(),
            open: notation.open.into(),
            starts: String::new(),
            goals: String::new(),
        }
    }

    pub(super) fn choose(
        census: &Census,
        lines: &[Line<'_>],
        hints: Hints<'_>,
    ) -> Result<Self, ReadError> {
        let walls = choose_walls(census, lines, hints)?;
        let open = match hints.open {
            Some(open) => open,
            None => choose_open(census, lines, &walls, hints)?,
        };
        let is_spare = |&symbol: &char| !hints.names(symbol) && symbol != open;
        let digits: Vec<char> = ('2'..='9')
            .filter(is_spare)
            .filter(|&it| census.has(it))
            .collect();
        // Which of two digits is the start changes no verdict and no length.
        let (start_digit, goal_digit) = match digits[..] {
            [start, goal] => (Some(start), Some(goal)),
            _ => (None, None),
        };
        let markers = |named: Option<char>, usual: &str, digit: Option<char>| match named {
            Some(marker) => marker.into(),
            None => usual.chars().filter(is_spare).chain(digit).collect(),
        };
        Ok(Self {
            walls,
            open: open.into(),
            starts: markers(hints.start, STARTS, start_digit),
            goals: markers(hints.goal, GOALS, goal_digit),
        })
    }

    /// Turns rows of equal length, with nothing between their cells, into a grid.
    pub(super) fn read(self, rows: &[Line<'_>]) -> Result<MazeFile, ReadError> {
        let first = rows
            .first()
            .ok_or_else(|| ReadError::new(1, "holds no maze"))?;
        let widths: Vec<usize> = rows.iter().map(|row| width(&row.text)).collect();
        let cols = usual_width(&widths);
        let grid = Grid::walls(rows.len(), cols)
            .map_err(|error| first.error(format!("is refused: {error}")))?;
        let mut file = MazeFile {
            grid,
            legend: self,
            start: None,
            goal: None,
        };
        for (row, (line, &width)) in rows.iter().zip(&widths).enumerate() {
            let packed = match (file.legend.walls.as_bytes(), file.legend.open.as_bytes()) {
                (&[wall], &[open]) if width == cols && line.text.len() == cols => pack(
                    line.text.as_bytes(),
                    wall,
                    open,
                    file.grid.row_words_mut(row),
                ),
                _ => false,
            };
            if !packed {
                read_row(&mut file, row, line)?;
            }
            if width != cols {
                let hint = if file.legend.open == " " {
                    "; a space is a cell, at the end of a row too"
                } else {
                    ""
                };
                let plural = if width == 1 { "" } else { "s" };
                return Err(line.error(format!("has {width} cell{plural}, not {cols}{hint}")));
            }
        }
        Ok(file)
    }
}

fn choose_walls(
    census: &Census,
    lines: &[Line<'_>],
    hints: Hints<'_>,
) -> Result<String, ReadError> {
    let is_drawn = |&wall: &char| census.has(wall) && !hints.names(wall);
    let drawn: String = WALLS.chars().filter(is_drawn).collect();
    let has_digits = census.has('0') || census.has('1');
    let open = hints.open.or(hints.notation.map(|notation| notation.open));
    Ok(match (hints.walls, open) {
        (Some(walls), _) => walls.into(),
        _ if !drawn.is_empty() => drawn,
        _ if !has_digits => "#".into(),
        (None, Some('0')) => "1".into(),
        (None, Some('1')) => "0".into(),
        _ => {
            let first = lines.iter().find(|line| line.text.contains(['0', '1']));
            return Err(ReadError::new(
                first.map_or(1, |line| line.number),
                "begins a grid of digits; say which digit is the wall: `--wall 1`, or `--wall 0` \
                 as in `--assignment rat`",
            ));
        }
    })
}

fn choose_open(
    census: &Census,
    lines: &[Line<'_>],
    walls: &str,
    hints: Hints<'_>,
) -> Result<char, ReadError> {
    let usual = if walls.contains('0') { '1' } else { '0' };
    let is_used = |&open: &char| census.has(open) && !walls.contains(open) && !hints.names(open);
    let mut used: Vec<char> = [usual, '.'].into_iter().filter(is_used).collect();
    if used.len() > 1 {
        // Only one symbol can mean open, so the rarer one is reported as a stray.
        let count = |open| {
            lines
                .iter()
                .map(|line| line.text.matches(open).count())
                .sum::<usize>()
        };
        used.sort_by_cached_key(|&open| count(open));
    }
    // Spaces between digits that never touch are separators.
    let has_lone_digits = || {
        let pair = walls.repeat(2);
        ["0", "1"].contains(&walls) && !lines.iter().any(|line| line.text.contains(&pair))
    };
    match used.last() {
        Some(&open) => Ok(open),
        None if !census.has(' ') || has_lone_digits() => Ok(usual),
        None if ",;\t".chars().any(|it| census.has(it)) => Err(blank_cells(lines)),
        None => Ok(' '),
    }
}

fn blank_cells(lines: &[Line<'_>]) -> ReadError {
    let separated = lines
        .iter()
        .find(|line| line.text.contains([',', ';', '\t']));
    ReadError::new(
        separated.map_or(1, |line| line.number),
        "has both separators and blank cells; write each open cell as `0` or `.`",
    )
}

fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.chars().count()
    }
}

/// The commonest width, and the earliest of those that tie, so that the odd row is the one blamed.
fn usual_width(widths: &[usize]) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    widths
        .iter()
        .for_each(|width| *counts.entry(width).or_insert(0) += 1);
    widths
        .iter()
        .rev()
        .copied()
        .max_by_key(|width| counts[width])
        .unwrap_or(0)
}

/// Packs a row of two symbols, 64 cells at a time. False if it holds any other symbol.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn pack(cells: &[u8], wall: u8, open: u8, words: &mut [u64]) -> bool {
    let (chunks, rest) = cells.as_chunks::<64>();
    let mut last = [wall; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (chunk, word) in chunks.iter().chain([&last]).zip(words) {
        let flags = chunk.map(|cell| u8::from(cell == open));
        // The product gathers the low bit of each of eight bytes into the top byte.
        let gather =
            |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        *word = flags
            .as_chunks::<8>()
            .0
            .iter()
            .rev()
            .fold(0, |word, bytes| word << 8 | gather(bytes));
    }
    cells
        .iter()
        .fold(true, |all, &cell| all & ((cell == wall) | (cell == open)))
}

fn read_row(file: &mut MazeFile, row: usize, line: &Line<'_>) -> Result<(), ReadError> {
    let MazeFile {
        grid,
        legend,
        start,
        goal,
    } = file;
    let (walls, open): (Vec<char>, Vec<char>) = (
        legend.walls.chars().collect(),
        legend.open.chars().collect(),
    );
    for (col, symbol) in line.text.chars().enumerate() {
        let pos = Pos::new(row, col);
        let is_wall = walls.contains(&symbol);
        if !is_wall && !open.contains(&symbol) {
            if !legend.starts.contains(symbol) && !legend.goals.contains(symbol) {
                let Legend { walls, open, .. } = legend;
                let advice = if legend.starts.is_empty() {
                    ""
                } else {
                    ". Name it with --wall, --open, --start or --goal"
                };
                return Err(line.error(format!(
                    "has the stray symbol `{}` at {pos}; here `{walls}` is a wall and `{open}` \
                     is open{advice}",
                    symbol.escape_debug()
                )));
            }
            let (role, slot) = if legend.starts.contains(symbol) {
                ("start", &mut *start)
            } else {
                ("goal", &mut *goal)
            };
            if let Some((earlier, at)) = slot.replace((symbol, pos)) {
                return Err(line.error(format!(
                    "marks a second {role}, `{symbol}` at {pos}, after `{earlier}` at {at}"
                )));
            }
        }
        if grid.contains(pos) {
            grid.set(pos, !is_wall);
        }
    }
    Ok(())
}
