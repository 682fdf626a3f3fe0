//! The Java handout's generator.

use super::Random;
use crate::{Direction, Grid, Pos, SizeError};

/// Opens the entry (rows/2, 0), moves right, then digs at random until it reaches the border.
/// A step back onto the entry is drawn again, so there is always an exit.
///
/// ```
/// use mazegrade_core::{Pos, generate::{Random, dig}};
///
/// let grid = dig(12, 12, &mut Random::new(7))?;
/// assert!(grid.is_open(Pos::new(6, 0)) && grid.is_open(Pos::new(6, 1)));
/// assert_eq!(grid.border().filter(|&pos| grid.is_open(pos)).count(), 2);
/// # Ok::<(), mazegrade_core::SizeError>(())
/// ```
pub fn dig(rows: usize, cols: usize, random: &mut Random) -> Result<Grid, SizeError> {
    let mut grid = Grid::walls(rows, cols)?;
    dig_from(&mut grid, Pos::new(rows / 2, 0), random, Grid::is_border);
    Ok(grid)
}

/// The same dig for the rat: from (0,0) to the last row or column, then along it to the corner.
pub(super) fn dig_to_corner(grid: &mut Grid, random: &mut Random) {
    let corner = grid.last_cell();
    let end = dig_from(grid, Pos::default(), random, |_, pos| {
        pos.row == corner.row || pos.col == corner.col
    });
    open_to_corner(grid, end);
}

/// Opens a way from `from`, down and then right, to the bottom right cell.
pub(super) fn open_to_corner(grid: &mut Grid, from: Pos) {
    let corner = grid.last_cell();
    (from.row..=corner.row).for_each(|row| grid.set(Pos::new(row, from.col), true));
    (from.col..=corner.col).for_each(|col| grid.set(Pos::new(corner.row, col), true));
}

fn dig_from(
    grid: &mut Grid,
    entry: Pos,
    random: &mut Random,
    stops_at: impl Fn(&Grid, Pos) -> bool,
) -> Pos {
    grid.set(entry, true);
    let mut here = entry.step(Direction::Right);
    if !grid.contains(here) {
        return entry;
    }
    grid.set(here, true);
    while !stops_at(grid, here) {
        let next = here.step(random.direction());
        if next != entry && grid.contains(next) {
            here = next;
            grid.set(here, true);
        }
    }
    here
}
