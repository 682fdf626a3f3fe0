//! Grids as text and as SVG.

mod svg;

pub use svg::svg;

use crate::{CellSet, Grid, Notation, Pos};

/// A table with a space between cells, as both handouts print one.
pub fn table(grid: &Grid, symbol: impl Fn(Pos) -> char) -> String {
    let mut text = String::with_capacity(grid.area() * 2);
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            text.push(symbol(Pos::new(row, col)));
            text.push(if col + 1 == grid.cols() { '\n' } else { ' ' });
        }
    }
    text
}

/// The grid in a handout's notation.
pub fn plain(grid: &Grid, notation: impl Into<Notation>) -> String {
    let notation = notation.into();
    table(grid, |pos| notation.symbol(grid.is_open(pos)))
}

/// The grid's rows in a handout's notation, with nothing between cells.
pub fn packed(grid: &Grid, notation: impl Into<Notation>) -> Vec<String> {
    let notation = notation.into();
    let row = |row| {
        (0..grid.cols())
            .map(|col| notation.symbol(grid.is_open(Pos::new(row, col))))
            .collect()
    };
    (0..grid.rows()).map(row).collect()
}

/// The grid in a handout's notation, with an `x` on each cell of `marks`.
///
/// ```
/// use mazegrade_core::{Assignment::Traversal, Pos, draw, read};
///
/// let grid = read::grid("00#", Traversal)?;
/// assert_eq!(draw::marked(&grid, &grid.with_only([Pos::new(0, 0)]), Traversal), "x 0 #\n");
/// # Ok::<(), read::ReadError>(())
/// ```
pub fn marked(grid: &Grid, marks: &CellSet, notation: impl Into<Notation>) -> String {
    let notation = notation.into();
    table(grid, |pos| {
        if marks.contains(pos) {
            'x'
        } else {
            notation.symbol(grid.is_open(pos))
        }
    })
}

/// The C++ handout's visited matrix: 1 on each of the cells, and 0 on the rest.
pub fn visited(cells: &CellSet) -> String {
    table(
        &cells.bits,
        |pos| if cells.contains(pos) { '1' } else { '0' },
    )
}

/// The C++ handout's first line of output.
pub fn rat_verdict(found: bool) -> &'static str {
    if found {
        "Path Found!"
    } else {
        "No Path Found!"
    }
}
