//! The walk's path alone.

use crate::{Maze, Order, Path, solve};

/// The path that [`solve`] finds, without the explored cells and move counts.
pub fn walk_path(maze: &Maze, order: Order) -> Option<Path> {
    solve(maze, order).path
}
