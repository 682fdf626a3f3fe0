//! Which arrays of fixed size are matrices. The compiler gives their shapes, and where that does not settle it, a maze that is too large for them does. Their names never count.

use anyhow::Result;
use mazegrade_core::{Goal, Grid, MAX_SIDE, Maze, Pos};

use super::outcome::Outcome;
use super::runner::{Ran, Runner, Setup};
use crate::exam::Trial;
use crate::language::cpp::{DebugInfo, FixedArray};
use crate::language::{CrashKind, Stop};
use crate::source::SourceFile;

/// The first maze of the handout is 4 x 5.
const LEAST_CELLS: u64 = 20;
const LEAST_SIDE: u64 = 5;
/// A longer and narrower table may be a list of cells.
const MOST_LENGTH_PER_WIDTH: u64 = 10;
/// Of the mazes that test an array.
const NARROW_SIDE: usize = 3;
const SMALL_SIDE: usize = 4;
const MOST_CELLS: u64 = 4_000_000;
/// No check guards a global array that is reached through a pointer. So far past its end, the system does.
const FAR_PAST: u64 = 30_000;
const LEAST_FIXED_WIDTH: u64 = 8;
const MOST_CORRIDOR_ROWS: u64 = 4000;
const MOST_LENGTHS_TRIED: usize = 6;

/// A matrix whose size is fixed in the code.
pub(super) struct StaticMatrix {
    pub(super) description: String,
    most_rows: u64,
    most_cols: u64,
}

impl StaticMatrix {
    fn new(array: &FixedArray, files: &[SourceFile]) -> Self {
        let (most_rows, most_cols) = match array.extents[..] {
            [rows, cols, ..] => (rows, cols),
            [rows] if array.element == "*" => (rows, rows),
            // A flat array may be indexed with a fixed width.
            _ => (cells(array).isqrt(), cells(array).isqrt()),
        };
        let size = array
            .extents
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" x ");
        let place = array.place.quote(files).unwrap_or_default();
        Self {
            description: format!("`{}` is a static array of {size}, at {place}", array.name),
            most_rows,
            most_cols,
        }
    }

    pub(super) fn holds(&self, grid: &Grid) -> bool {
        grid.rows() as u64 <= self.most_rows && grid.cols() as u64 <= self.most_cols
    }
}

fn cells(array: &FixedArray) -> u64 {
    array
        .extents
        .iter()
        .fold(1, |cells, &extent| cells.saturating_mul(extent))
}

fn longest_side(array: &FixedArray) -> u64 {
    array.extents.iter().copied().max().unwrap_or_default()
}

fn is_text(array: &FixedArray) -> bool {
    array.element == "char" || array.element == "wchar_t"
}

fn has_matrix_shape(array: &FixedArray) -> bool {
    let [rows, cols, ..] = array.extents[..] else {
        return false;
    };
    let (width, length) = (rows.min(cols), rows.max(cols));
    width >= LEAST_SIDE && length <= width * MOST_LENGTH_PER_WIDTH && !is_text(array)
}

/// A smaller one is a table of directions.
fn could_hold_a_maze(array: &FixedArray) -> bool {
    let holds_rows = array.element == "*" || array.element.contains('<');
    cells(array) >= if holds_rows { LEAST_SIDE } else { LEAST_CELLS }
}

#[derive(Default)]
pub(super) struct Allocation {
    pub(super) static_matrices: Vec<StaticMatrix>,
    /// The reason for review if the runs could not tell.
    pub(super) doubt: Option<String>,
    /// Whether some other array is large enough to be a stack.
    pub(super) has_other_array: bool,
}

pub(super) fn examine(debug: &DebugInfo, runner: &mut Runner<'_>) -> Result<Allocation> {
    let (plain, mut unclear): (Vec<&FixedArray>, Vec<&FixedArray>) = debug
        .arrays
        .iter()
        .filter(|array| could_hold_a_maze(array))
        .partition(|array| has_matrix_shape(array));
    unclear.sort_by_key(|array| longest_side(array));
    let files = runner.files;
    let mut allocation = Allocation {
        static_matrices: plain
            .iter()
            .map(|array| StaticMatrix::new(array, files))
            .collect(),
        doubt: None,
        has_other_array: !unclear.is_empty(),
    };
    if !plain.is_empty() || unclear.is_empty() {
        return Ok(allocation);
    }
    let doubt = |array| {
        Some(format!(
            "{}, and may be a matrix.",
            StaticMatrix::new(array, files).description
        ))
    };
    if overflow(runner, SMALL_SIDE, &unclear)? != Overflow::Nothing {
        allocation.doubt = doubt(unclear[0]);
        return Ok(allocation);
    }
    for (tried, arrays) in unclear
        .chunk_by(|a, b| longest_side(a) == longest_side(b))
        .enumerate()
    {
        let length = longest_side(arrays[0]);
        let is_longest = unclear
            .last()
            .is_some_and(|last| longest_side(last) == length);
        let side = length
            + if is_longest {
                FAR_PAST
            } else {
                NARROW_SIDE as u64
            };
        let found = if side <= MOST_CELLS && tried < MOST_LENGTHS_TRIED {
            match overflow(runner, side as usize, arrays)? {
                Overflow::Nothing => overflow_in_corridor(runner, arrays)?,
                found => found,
            }
        } else {
            Overflow::Unknown
        };
        match found {
            Overflow::Nothing => continue,
            Overflow::Unknown => allocation.doubt = doubt(arrays[0]),
            Overflow::Array(index) => allocation
                .static_matrices
                .push(StaticMatrix::new(arrays[index], files)),
        }
        break;
    }
    Ok(allocation)
}

#[derive(PartialEq, Eq)]
enum Overflow {
    Nothing,
    Unknown,
    /// By its place among those that were tested.
    Array(usize),
}

/// Runs a wide maze and a tall one. Their paths have two cells, so that only a matrix can be too small for them, and no stack.
fn overflow(runner: &mut Runner<'_>, side: usize, arrays: &[&FixedArray]) -> Result<Overflow> {
    let (start, food) = (Pos::new(0, 0), Pos::new(1, 0));
    // Past the longest side that a maze can have, the wide one grows in rows.
    let wide = (NARROW_SIDE.max(side / MAX_SIDE + 2), side.min(MAX_SIDE));
    for (rows, cols) in [wide, (side.min(MAX_SIDE), NARROW_SIDE)] {
        let grid = Grid::from_fn(rows, cols, |pos| pos == start || pos == food)?;
        let trial = Trial::new(Maze::new(grid, start, Goal::Cell(food))?, None);
        let ran = runner.probe(&trial, Setup::Patient)?;
        match blame(&ran, arrays, runner.files) {
            Overflow::Nothing => {}
            found => return Ok(found),
        }
    }
    Ok(Overflow::Nothing)
}

/// A flat matrix with rows of a fixed width overflows a short way down. A stack of its length does not.
fn overflow_in_corridor(runner: &mut Runner<'_>, arrays: &[&FixedArray]) -> Result<Overflow> {
    let rows = (cells(arrays[0]) / LEAST_FIXED_WIDTH).clamp(1, MOST_CORRIDOR_ROWS) as usize;
    let grid = Grid::from_fn(rows, 1, |_| true)?;
    let maze = Maze::new(grid, Pos::new(0, 0), Goal::Cell(Pos::new(rows - 1, 0)))?;
    let trial = Trial::new(maze, None);
    let ran = runner.probe(&trial, Setup::Standard)?;
    let named =
        named_in_crash(&ran, arrays, runner.files).filter(|_| ran.outcome == Outcome::OtherCrash);
    Ok(named.map_or(Overflow::Nothing, Overflow::Array))
}

/// The line tells arrays of one length apart.
fn named_in_crash(ran: &Ran<'_>, arrays: &[&FixedArray], files: &[SourceFile]) -> Option<usize> {
    let place = ran.trace.place?;
    let line = files
        .get(place.file)?
        .text
        .lines()
        .nth(place.line.checked_sub(1)?)?;
    let words: Vec<&str> = line
        .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .collect();
    arrays
        .iter()
        .position(|array| words.contains(&array.name.as_str()))
}

fn blame(ran: &Ran<'_>, arrays: &[&FixedArray], files: &[SourceFile]) -> Overflow {
    let is_printing = matches!(ran.outcome, Outcome::Answer(_));
    match &ran.stop {
        Some(Stop::Crash {
            kind: CrashKind::OutOfRange | CrashKind::Overrun | CrashKind::OutOfFixedArray,
            ..
        }) => {}
        _ if is_printing => return Overflow::Nothing,
        _ => return Overflow::Unknown,
    }
    match named_in_crash(ran, arrays, files) {
        // A line of output may be too long for its buffer.
        Some(index)
            if is_printing && is_text(arrays[index]) && arrays[index].extents.len() == 1 =>
        {
            Overflow::Nothing
        }
        Some(index) => Overflow::Array(index),
        None if is_printing => Overflow::Nothing,
        None => Overflow::Array(0),
    }
}
