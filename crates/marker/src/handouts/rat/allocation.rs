//! Whether both matrices are allocated dynamically, and whether there is a stack.

use mazegrade_core::Grid;

use crate::language::cpp::{DebugInfo, FixedArray};
use crate::source::SourceFile;

/// The names that students give the two matrices, and what they add to them.
const MATRIX_NAMES: [&str; 12] = [
    "maze", "mz", "vis", "visit", "visited", "seen", "marked", "mark", "grid", "map", "matrix",
    "board",
];
const NAME_PREFIXES: [&str; 6] = ["", "m", "g", "my", "the", "is"];
const NAME_SUFFIXES: [&str; 9] = [
    "", "s", "data", "cells", "rows", "buf", "buffer", "arr", "array",
];
/// Parts of the names of arrays that are plainly something else.
const OTHER_NAMES: [&str; 7] = ["dir", "stack", "name", "label", "msg", "text", "word"];
/// The first maze of the handout is 4 x 5. Anything smaller is a table of directions.
const LEAST_CELLS: u64 = 20;
const LEAST_SIDE: u64 = 5;
/// A flat array of `bool` as long as this is a matrix under any name.
const LEAST_FLAGS: u64 = 64;
/// In mangled names: `pop`, `Pop`, `pop_back`, `top`, and `std::stack<node>::push`.
const STACK_CALLS: [&str; 5] = [
    "3popE",
    "3PopE",
    "8pop_backE",
    "3topE",
    "St5stackI4nodeSt5dequeIS0_SaIS0_EEE4push",
];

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

fn is_matrix(array: &FixedArray) -> bool {
    let name: String = array
        .name
        .to_lowercase()
        .chars()
        .filter(char::is_ascii_alphabetic)
        .collect();
    let holds_cells = !array.element.to_lowercase().contains("node")
        && !array.element.starts_with("basic_string");
    if !holds_cells || OTHER_NAMES.iter().any(|part| name.contains(part)) {
        return false;
    }
    let has_matrix_name = MATRIX_NAMES
        .iter()
        .filter_map(|known| name.split_once(known))
        .any(|(before, after)| NAME_PREFIXES.contains(&before) && NAME_SUFFIXES.contains(&after));
    match array.extents[..] {
        // A fixed number of row pointers, or the matrix laid flat. A list of cells has this shape
        // too.
        [rows] if has_matrix_name && array.element == "*" => rows >= LEAST_SIDE,
        [length] if has_matrix_name => length >= LEAST_CELLS,
        [length] => array.element == "bool" && length >= LEAST_FLAGS,
        // A narrow array is a list of cells, or a table with a row for each direction.
        _ => {
            cells(array) >= LEAST_CELLS
                && (has_matrix_name || array.extents.iter().all(|&side| side >= LEAST_SIDE))
        }
    }
}

pub(super) fn static_matrices(debug: &DebugInfo, files: &[SourceFile]) -> Vec<StaticMatrix> {
    debug
        .arrays
        .iter()
        .filter(|array| is_matrix(array))
        .map(|array| StaticMatrix::new(array, files))
        .collect()
}

/// Whether the marked code pushes onto and pops from something other than a queue, or has an array
/// for the job.
pub(super) fn uses_stack(debug: &DebugInfo) -> bool {
    let is_stack_call = |symbol: &String| {
        !symbol.contains("5queue") && STACK_CALLS.iter().any(|call| symbol.contains(call))
    };
    let may_be_stack = |array: &FixedArray| !is_matrix(array) && cells(array) > LEAST_CELLS;
    debug.defined.iter().any(is_stack_call) || debug.arrays.iter().any(may_be_stack)
}
