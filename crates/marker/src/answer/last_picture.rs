//! Whether the x's of a last picture are a path from the entry to an exit. Any such path is right.

use mazegrade_core::{Grid, Maze, Pos};

/// Steps after which the search for an order of the x's gives the student the benefit of the doubt.
const MAX_SEARCH_STEPS: usize = 200_000;

/// A right picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Accepted {
    Whole,
    /// The path stops beside the exit.
    ExitUnmarked,
}

/// The error says what is wrong, and names the first wrong cell.
pub(super) fn check(maze: &Maze, has_exit: bool, marks: &Grid) -> Result<Accepted, String> {
    let (grid, entry) = (maze.grid(), maze.start());
    let mut cells = marks.clone();
    cells.set(entry, true);
    let first_mark = marks.open_cells().filter(|&pos| pos != entry).min_by_key(|pos| pos.distance(entry));
    if let Some(wall) = marks.open_cells().find(|&pos| !grid.is_open(pos)) {
        return Err(format!("The wall at {wall} has been overwritten."));
    } else if !has_exit {
        return first_mark
            .map_or(Ok(Accepted::Whole), |pos| Err(format!("There is no exit, so no x may stay, but {pos} has one.")));
    }

    let is_exit = |pos: Pos| grid.is_open(pos) && maze.is_goal(pos);
    let beside_exit = |pos: Pos| pos.neighbours().into_iter().any(|next| is_exit(next) && !cells.is_open(next));
    let degree = |pos: Pos| pos.neighbours().into_iter().filter(|&next| cells.is_open(next)).count();
    let joined = joined_to(entry, &cells);
    let ends: Vec<Pos> = cells.open_cells().filter(|&pos| pos != entry && degree(pos) == 1).collect();
    let has_marked_exit = cells.open_cells().any(is_exit);
    let can_end = |pos: Pos| if has_marked_exit { is_exit(pos) } else { beside_exit(pos) };
    if first_mark.is_none() {
        Err(format!("No path is shown, but one leads from {entry} to an exit."))
    } else if let Some(stray) = cells.open_cells().find(|&pos| !joined.is_open(pos)) {
        Err(format!("The x at {stray} is not joined to the entry by moves up, down, left or right."))
    } else if let Some(end) = ends.iter().find(|&&pos| !can_end(pos)) {
        let reaches_exit = cells.open_cells().any(can_end);
        Err(if reaches_exit {
            format!("The x at {end} is in a dead end.")
        } else {
            format!("The path stops at {end}, which is not an exit.")
        })
    } else if let [first, second, ..] = ends[..] {
        Err(format!("The x's lead to both {first} and {second}, but a path has one end."))
    } else if can_be_ordered(entry, &cells, &can_end) {
        Ok(if has_marked_exit { Accepted::Whole } else { Accepted::ExitUnmarked })
    } else {
        let fork = cells.open_cells().find(|&pos| degree(pos) > 2).unwrap_or(entry);
        Err(format!("The x's do not form one path from the entry to an exit; they fork at {fork}."))
    }
}

fn joined_to(start: Pos, cells: &Grid) -> Grid {
    let mut joined = cells.with_only([start]);
    let mut waiting = vec![start];
    while let Some(pos) = waiting.pop() {
        for next in pos.neighbours() {
            if cells.is_open(next) && !joined.is_open(next) {
                joined.set(next, true);
                waiting.push(next);
            }
        }
    }
    joined
}

/// Whether all open cells are joined to one another.
pub(super) fn is_joined(cells: &Grid) -> bool {
    cells.open_cells().next().is_some_and(|first| joined_to(first, cells) == *cells)
}

/// Whether one walk from `start` can take in every cell once and stop where it may. A path may touch itself.
fn can_be_ordered(start: Pos, cells: &Grid, can_end: &dyn Fn(Pos) -> bool) -> bool {
    let (mut free, total) = (cells.clone(), cells.count_open());
    free.set(start, false);
    let mut stack = vec![(start, start.neighbours().into_iter())];
    for _ in 0..MAX_SEARCH_STEPS {
        let depth = stack.len();
        let Some((here, untried)) = stack.last_mut() else { return false };
        if depth == total && can_end(*here) {
            return true;
        }
        let is_fork = here.neighbours().into_iter().filter(|&pos| free.is_open(pos)).count() > 1;
        // At a fork, a step that cuts the remaining cells in two cannot be right.
        match untried
            .find(|&next| free.is_open(next) && (!is_fork || joined_to(next, &free).count_open() == total - depth))
        {
            Some(next) => {
                free.set(next, false);
                stack.push((next, next.neighbours().into_iter()));
            }
            None => {
                free.set(*here, true);
                stack.pop();
            }
        }
    }
    true
}
