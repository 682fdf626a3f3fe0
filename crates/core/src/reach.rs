//! Reachability alone.

use crate::{Direction, Maze, walk_path};

/// Whether any path leads from the start to a goal.
pub fn is_reachable(maze: &Maze) -> bool {
    walk_path(maze, Direction::ALL).is_some()
}
