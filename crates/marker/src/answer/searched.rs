//! Whether marked cells could be the work of some search, though not of a right one.

use mazegrade_core::{CellSet, Maze, Pos};

use super::marked_path::cut_off_from;

/// They hang together from the start. A faulty search may walk through walls, or it may cut corners and wrap round the edges, but hardly both.
pub(super) fn could_be_searched(maze: &Maze, mut marked: CellSet) -> bool {
    let grid = maze.grid();
    let walls = || grid.cells().filter(|&pos| !grid.is_open(pos));
    // Some conventions mark every wall. The start and the goal may be marked or not.
    if walls().all(|pos| marked.contains(pos) || maze.is_goal(pos)) {
        walls().for_each(|pos| marked.remove(pos));
    }
    marked.insert(maze.start());
    if let Some(goal) = maze.goal().cell() {
        marked.remove(goal);
    }
    let keeps_to_open_cells = marked.iter().all(|pos| grid.is_open(pos));
    cut_off_from(maze.start(), &marked).is_empty()
        || keeps_to_open_cells && is_loosely_joined(maze, marked)
}

fn is_loosely_joined(maze: &Maze, mut unreached: CellSet) -> bool {
    let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
    unreached.remove(maze.start());
    let mut waiting = vec![maze.start()];
    while let Some(pos) = waiting.pop() {
        for row in [pos.row + rows - 1, pos.row, pos.row + 1] {
            for col in [pos.col + cols - 1, pos.col, pos.col + 1] {
                let next = Pos::new(row % rows, col % cols);
                if unreached.contains(next) {
                    unreached.remove(next);
                    waiting.push(next);
                }
            }
        }
    }
    unreached.is_empty()
}
