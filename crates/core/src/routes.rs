//! Plain searches under any set of moves. A route is its cells, and ends at the first goal on it.

use std::collections::VecDeque;

use crate::{Direction, Maze, Moves, Pos};

/// The cells of a path, from the start.
pub type Route = Vec<Pos>;

/// What a backtracking search does after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// It goes on from the new cell.
    Onward,
    /// It takes the step back.
    Back,
    /// It ends.
    Stop,
}

/// Whether a cell that a search has backed out of may be entered again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revisits {
    /// No, which takes linear time.
    Never,
    /// Yes, which tries every simple path.
    Allowed,
}

/// A depth-first search, which shows `visit` the route so far at the start and after each step.
pub fn backtrack(
    maze: &Maze,
    moves: Moves,
    revisits: Revisits,
    mut visit: impl FnMut(&[Pos]) -> Next,
) {
    let steps: Vec<_> = moves.steps().collect();
    let mut free = maze.grid().open_set();
    let (mut route, mut tried) = (Vec::new(), Vec::new());
    let mut candidate = maze.start();
    loop {
        if free.contains(candidate) {
            free.remove(candidate);
            route.push(candidate);
            match visit(&route) {
                Next::Onward => tried.push(0),
                Next::Back => tried.push(steps.len()),
                Next::Stop => return,
            }
        }
        while tried.pop_if(|count| *count == steps.len()).is_some()
            && let Some(left) = route.pop()
        {
            free.set(left, revisits == Revisits::Allowed);
        }
        let (Some(here), Some(count)) = (route.last(), tried.last_mut()) else {
            return;
        };
        let (down, right) = steps[*count];
        candidate = here.offset(down, right);
        *count += 1;
    }
}

fn has_arrived(maze: &Maze, route: &[Pos]) -> bool {
    route.last().is_some_and(|&end| maze.is_goal(end))
}

/// The route that a recursive search in the moves' order finds.
pub fn first(maze: &Maze, moves: Moves) -> Option<Route> {
    let mut found = None;
    backtrack(maze, moves, Revisits::Never, |route| {
        if has_arrived(maze, route) {
            found = Some(route.to_vec());
            return Next::Stop;
        }
        Next::Onward
    });
    found
}

/// A route with the fewest cells.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Moves, Pos, read, routes};
///
/// let maze = Maze::new(read::grid("10\n01", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(1, 1)))?;
/// assert_eq!(routes::shortest(&maze, Moves::FOUR), None);
/// assert_eq!(routes::shortest(&maze, Moves::EIGHT).map(|route| route.len()), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shortest(maze: &Maze, moves: Moves) -> Option<Route> {
    let mut free = maze.grid().open_set();
    // Each cell that was entered, with the index of the one that it was entered from.
    let mut entered: Vec<(Pos, Option<usize>)> = Vec::new();
    let mut waiting = VecDeque::from([(maze.start(), None)]);
    while let Some((here, parent)) = waiting.pop_front() {
        if !free.contains(here) {
            continue;
        }
        free.remove(here);
        let index = entered.len();
        entered.push((here, parent));
        if maze.is_goal(here) {
            let indices = std::iter::successors(Some(index), |&index| entered[index].1);
            let mut route: Route = indices.map(|index| entered[index].0).collect();
            route.reverse();
            return Some(route);
        }
        waiting.extend(moves.from(here).map(|next| (next, Some(index))));
    }
    None
}

/// Every route, in the order of a recursive search. Nothing if the steps made and the cells listed
/// would come to more than `budget`.
pub fn every(maze: &Maze, moves: Moves, budget: usize) -> Option<Vec<Route>> {
    let (mut found, mut work) = (Vec::new(), 0);
    backtrack(maze, moves, Revisits::Allowed, |route| {
        let is_done = has_arrived(maze, route);
        work += if is_done { route.len() } else { 1 };
        if work > budget {
            Next::Stop
        } else if is_done {
            found.push(route.to_vec());
            Next::Back
        } else {
            Next::Onward
        }
    });
    (work <= budget).then_some(found)
}

/// The number of routes under moves that are one-way, in linear time. It stops at `u64::MAX`.
pub fn count_one_way(maze: &Maze, moves: Moves) -> u64 {
    let grid = maze.grid();
    let index = |pos: Pos| pos.row * grid.cols() + pos.col;
    let (mut ways_to, mut total) = (vec![0_u64; grid.area()], 0_u64);
    for pos in grid.cells().map(|pos| downstream(maze, moves, pos)) {
        let before = moves
            .onto(pos)
            .filter(|&from| grid.is_open(from) && !maze.is_goal(from));
        let ways = before.fold(u64::from(pos == maze.start()), |sum, from| {
            sum.saturating_add(ways_to[index(from)])
        });
        ways_to[index(pos)] = ways;
        if grid.is_open(pos) && maze.is_goal(pos) {
            total = total.saturating_add(ways);
        }
    }
    total
}

/// Mirrors a position so that the grid's own order follows one-way moves.
pub(crate) fn downstream(maze: &Maze, moves: Moves, pos: Pos) -> Pos {
    let last = maze.grid().last_cell();
    let mirror = |way, index, last| if moves.has(way) { last - index } else { index };
    Pos::new(
        mirror(Direction::Up, pos.row, last.row),
        mirror(Direction::Left, pos.col, last.col),
    )
}

/// Whether there is exactly one route, in linear time. A second one would have to leave the first,
/// and then meet it further on or reach another goal.
pub fn is_unique(maze: &Maze, moves: Moves) -> bool {
    let Some(route) = shortest(maze, moves) else {
        return false;
    };
    let mut ahead = maze.grid().with_only(route.iter().copied());
    let mut free = maze.grid().open_set();
    route.iter().for_each(|&pos| free.remove(pos));
    for pair in route.windows(2) {
        ahead.remove(pair[0]);
        let mut waiting: Vec<Pos> = moves
            .from(pair[0])
            .filter(|&next| next != pair[1])
            .collect();
        while let Some(pos) = waiting.pop() {
            if ahead.contains(pos) || free.contains(pos) && maze.is_goal(pos) {
                return false;
            }
            if free.contains(pos) {
                free.remove(pos);
                waiting.extend(moves.from(pos));
            }
        }
    }
    true
}
