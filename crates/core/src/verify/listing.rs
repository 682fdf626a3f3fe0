//! Checks that a list or a count has every route.

use std::collections::HashMap;

use super::{Flaw, route};
use crate::routes::{Route, downstream};
use crate::{CellSet, Maze, Moves, Pos};

/// Checks that each route is one, that none is there twice, and that no step off them leads to a
/// goal.
pub fn every_route(maze: &Maze, moves: Moves, routes: &[Route]) -> Result<(), Flaw> {
    // The routes as a tree: for a node and a next cell, the next node. Node 0 is before the start.
    let mut branches: HashMap<(usize, Pos), usize> = HashMap::new();
    for cells in routes {
        route(maze, moves, cells.iter().copied())?;
        let nodes_before = branches.len();
        cells.iter().fold(0, |node, &cell| {
            let fresh = branches.len() + 1;
            *branches.entry((node, cell)).or_insert(fresh)
        });
        if branches.len() == nodes_before {
            return Err(Flaw::ListedTwice);
        }
    }

    enum Task {
        Step(usize, Pos),
        Reopen(Pos),
    }
    let mut free = maze.grid().open_set();
    let mut tasks = vec![Task::Step(0, maze.start())];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Reopen(cell) => free.insert(cell),
            Task::Step(node, cell) => match branches.get(&(node, cell)) {
                Some(_) if maze.is_goal(cell) => {}
                Some(&next_node) => {
                    free.remove(cell);
                    tasks.push(Task::Reopen(cell));
                    tasks.extend(moves.from(cell).map(|next| Task::Step(next_node, next)));
                }
                None if leads_to_goal(maze, moves, cell, &mut free) => {
                    return Err(Flaw::RouteLeftOut(cell));
                }
                None => {}
            },
        }
    }
    Ok(())
}

/// It leaves `free` as it was.
fn leads_to_goal(maze: &Maze, moves: Moves, from: Pos, free: &mut CellSet) -> bool {
    let (mut taken, mut waiting) = (Vec::new(), vec![from]);
    while let Some(cell) = waiting.pop() {
        if free.contains(cell) {
            free.remove(cell);
            taken.push(cell);
            waiting.extend(moves.from(cell));
        }
    }
    taken.iter().for_each(|&cell| free.insert(cell));
    taken.into_iter().any(|cell| maze.is_goal(cell))
}

/// Checks a count under one-way moves, by counting from the goals backwards.
pub fn one_way_count(maze: &Maze, moves: Moves, count: u64) -> Result<(), Flaw> {
    let grid = maze.grid();
    let index = |pos: Pos| pos.row * grid.cols() + pos.col;
    let last = grid.last_cell();
    let mut ways_from = vec![0_u64; grid.area()];
    for pos in grid.cells() {
        let pos = downstream(
            maze,
            moves,
            Pos::new(last.row - pos.row, last.col - pos.col),
        );
        let onward = moves.from(pos).filter(|&next| grid.contains(next));
        ways_from[index(pos)] = match (grid.is_open(pos), maze.is_goal(pos)) {
            (false, _) => 0,
            (true, true) => 1,
            (true, false) => onward.fold(0, |sum: u64, next| {
                sum.saturating_add(ways_from[index(next)])
            }),
        };
    }
    match ways_from[index(maze.start())] {
        right if right == count => Ok(()),
        right => Err(Flaw::Miscounted {
            found: count,
            right,
        }),
    }
}
