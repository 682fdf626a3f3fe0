//! Whether both matrices are allocated dynamically, and whether there is a stack.

use mazegrade_core::Grid;

use super::debug_info::{DebugInfo, FixedArray};
use crate::source::SourceFile;

/// The names that students give the two matrices, and what they add to them.
const MATRIX_NAMES: [&str; 12] =
    ["maze", "mz", "vis", "visit", "visited", "seen", "marked", "mark", "grid", "map", "matrix", "board"];
const NAME_PREFIXES: [&str; 6] = ["", "m", "g", "my", "the", "is"];
const NAME_SUFFIXES: [&str; 9] = ["", "s", "data", "cells", "rows", "buf", "buffer", "arr", "array"];
/// Parts of the names of arrays that are plainly something else.
const OTHER_NAMES: [&str; 7] = ["dir", "stack", "name", "label", "msg", "text", "word"];
/// The first maze of the handout is 4 x 5. Anything smaller is a table of directions.
const SMALLEST_MATRIX: u64 = 20;

impl FixedArray {
    fn cells(&self) -> u64 {
        self.extents.iter().fold(1, |cells, &extent| cells.saturating_mul(extent))
    }

    fn is_matrix(&self) -> bool {
        let name: String = self.name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
        let is_just = |known: &&str| {
            name.split_once(known)
                .is_some_and(|(before, after)| NAME_PREFIXES.contains(&before) && NAME_SUFFIXES.contains(&after))
        };
        let holds_cells = !self.element.to_lowercase().contains("node") && !self.element.starts_with("basic_string");
        holds_cells
            && !OTHER_NAMES.iter().any(|part| name.contains(part))
            && match self.extents[..] {
                // A fixed number of row pointers, or the matrix laid flat. A list of cells has this shape too, so the name decides.
                [length] if MATRIX_NAMES.iter().any(is_just) => {
                    length >= if self.element == "*" { 5 } else { SMALLEST_MATRIX }
                }
                [length] => self.element == "bool" && length >= 64,
                // A narrow array is a list of cells, or a table with a row for each direction.
                _ => {
                    self.cells() >= SMALLEST_MATRIX
                        && (MATRIX_NAMES.iter().any(is_just) || self.extents.iter().all(|&extent| extent > 4))
                }
            }
    }

    pub(super) fn is_too_small_for(&self, grid: &Grid) -> bool {
        let (rows, cols) = (grid.rows() as u64, grid.cols() as u64);
        match self.extents[..] {
            [most_rows] if self.element == "*" => rows.max(cols) > most_rows,
            // A flat array may be indexed with a fixed width.
            [cells] => rows.max(cols).pow(2) > cells,
            [most_rows, most_cols, ..] => rows > most_rows || cols > most_cols,
            [] => false,
        }
    }

    pub(super) fn describe(&self, files: &[SourceFile]) -> String {
        let size = self.extents.iter().map(u64::to_string).collect::<Vec<_>>().join(" x ");
        let place = files.get(self.place.0).map(|file| file.quote(self.place.1)).unwrap_or_default();
        format!("`{}` is a static array of {size}, at {place}", self.name)
    }
}

pub(super) fn static_matrices(debug: &DebugInfo) -> Vec<&FixedArray> {
    debug.arrays.iter().filter(|array| array.is_matrix()).collect()
}

/// Whether the marked code pushes onto and pops from something other than a queue, or has an array for the job.
pub(super) fn uses_stack(debug: &DebugInfo) -> bool {
    let calls = |names: &[&str]| {
        debug.defined.iter().any(|symbol| !symbol.contains("5queue") && names.iter().any(|name| symbol.contains(name)))
    };
    calls(&["3popE", "3PopE", "8pop_backE", "3topE", "St5stackI4nodeSt5dequeIS0_SaIS0_EEE4push"])
        || debug.arrays.iter().any(|array| !array.is_matrix() && array.cells() > SMALLEST_MATRIX)
}
