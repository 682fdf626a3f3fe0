//! Breadth-first search.

use std::collections::VecDeque;

use crate::{Direction, Maze, Path};

/// A path with the fewest cells.
pub fn shortest_path(maze: &Maze) -> Option<Path> {
    let grid = maze.grid();
    let start = maze.start();
    let mut came_by = vec![None; grid.words.len() * 64];
    let mut queue = VecDeque::from_iter(grid.is_open(start).then_some(start));
    while let Some(mut pos) = queue.pop_front() {
        if maze.is_goal(pos) {
            let mut steps = Vec::new();
            while let Some(direction) = came_by[grid.index(pos)] {
                steps.push(direction);
                pos = pos.step(Direction::opposite(direction));
            }
            steps.reverse();
            return Some(Path { start, steps });
        }
        for direction in Direction::ALL {
            let next = pos.step(direction);
            if next != start
                && grid.is_open(next)
                && came_by[grid.index(pos).wrapping_add(grid.index_step(direction))].is_none()
            {
                came_by[grid.index(next)] = Some(direction);
                queue.push_back(next);
            }
        }
    }
    None
}
