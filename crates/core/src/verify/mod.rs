//! Checks an answer with code that shares no search with the solvers, so that a fault in them cannot
//! hide here too.

mod distances;
mod listing;

pub use distances::Distances;
pub use listing::{every_route, one_way_count};

use crate::solvers::Answer;
use crate::{CellSet, Maze, Moves, Pos, Solution};

/// Why an answer is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Flaw {
    #[error("the path does not begin at the start, {0}")]
    WrongStart(Pos),
    #[error("the path steps onto {0}, which is not an open cell")]
    NotOpen(Pos),
    #[error("the path jumps from {0} to {1}")]
    Jump(Pos, Pos),
    #[error("the path enters {0} twice")]
    Repeat(Pos),
    #[error("the path ends at {0}, which is not a goal")]
    WrongEnd(Pos),
    #[error("the answer is \"no path\", but the explored cells leave out the start, {0}")]
    StartLeftOut(Pos),
    #[error("the answer is \"no path\", but the explored cells hold the goal {0}")]
    GoalInside(Pos),
    #[error("the answer is \"no path\", but the open cell {1} beside {0} was never explored")]
    Leak(Pos, Pos),
    #[error("the explored cells hold {0}, which is not an open cell")]
    WallExplored(Pos),
    #[error("the answer is \"no path\", but one leads to {0}")]
    MissedGoal(Pos),
    #[error("the answer is that there is a path, but there is none")]
    NoSuchPath,
    #[error("the path goes on past the goal at {0}")]
    PastGoal(Pos),
    #[error("a path is listed twice")]
    ListedTwice,
    #[error("a path that branches off through {0} is not listed")]
    RouteLeftOut(Pos),
    #[error("the count is {found}, but there are {right} paths")]
    Miscounted { found: u64, right: u64 },
    #[error("the path has {found} cells, but one of {fewest} leads to {goal}")]
    NotShortest {
        found: usize,
        fewest: usize,
        goal: Pos,
    },
}

impl Flaw {
    /// The cell at which it shows, if there is one.
    pub fn cell(self) -> Option<Pos> {
        match self {
            Self::WrongStart(cell)
            | Self::NotOpen(cell)
            | Self::Jump(_, cell)
            | Self::Repeat(cell)
            | Self::WrongEnd(cell)
            | Self::StartLeftOut(cell)
            | Self::GoalInside(cell)
            | Self::Leak(_, cell)
            | Self::PastGoal(cell)
            | Self::RouteLeftOut(cell)
            | Self::WallExplored(cell) => Some(cell),
            _ => None,
        }
    }
}

/// Checks any solver's answer for the maze that the distances are of.
pub fn answer(distances: &Distances<'_>, answer: &Answer) -> Result<(), Flaw> {
    let maze = distances.maze();
    if let Some(walk) = answer.walk() {
        return solution(maze, walk);
    }
    if let Some(found) = answer.path() {
        path(maze, found.cells())?;
    }
    let Some((goal, fewest)) = distances.nearest_goal().zip(distances.fewest_cells()) else {
        return if answer.is_reachable() {
            Err(Flaw::NoSuchPath)
        } else {
            Ok(())
        };
    };
    match answer {
        _ if !answer.is_reachable() => Err(Flaw::MissedGoal(goal)),
        Answer::Shortest(Some(path)) if path.cell_count() > fewest => Err(Flaw::NotShortest {
            found: path.cell_count(),
            fewest,
            goal,
        }),
        _ => Ok(()),
    }
}

/// Checks "here is a path", step by step.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Pos, read, verify};
///
/// let [start, wall, food] = [0, 1, 2].map(|col| Pos::new(0, col));
/// let maze = Maze::new(read::grid("101", Assignment::Rat)?, start, Goal::Cell(food))?;
/// assert_eq!(verify::path(&maze, [start, wall, food]), Err(verify::Flaw::NotOpen(wall)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn path(maze: &Maze, cells: impl IntoIterator<Item = Pos>) -> Result<(), Flaw> {
    route(maze, Moves::FOUR, cells)
}

/// Checks a path under any moves.
pub fn route(maze: &Maze, moves: Moves, cells: impl IntoIterator<Item = Pos>) -> Result<(), Flaw> {
    let mut seen = maze.grid().blank();
    let mut last = None;
    for cell in cells {
        match last {
            None if cell != maze.start() => break,
            Some(before) if maze.is_goal(before) => return Err(Flaw::PastGoal(before)),
            _ if !maze.grid().is_open(cell) => return Err(Flaw::NotOpen(cell)),
            Some(before) if !moves.joins(before, cell) => return Err(Flaw::Jump(before, cell)),
            _ if seen.contains(cell) => return Err(Flaw::Repeat(cell)),
            _ => seen.insert(cell),
        }
        last = Some(cell);
    }
    let end = last.ok_or(Flaw::WrongStart(maze.start()))?;
    if maze.is_goal(end) {
        Ok(())
    } else {
        Err(Flaw::WrongEnd(end))
    }
}

/// Checks "there is no path": `region` holds the start, holds no goal, and has no open neighbour
/// outside it.
pub fn no_path(maze: &Maze, region: &CellSet) -> Result<(), Flaw> {
    let grid = maze.grid();
    if grid.is_open(maze.start()) && !region.contains(maze.start()) {
        return Err(Flaw::StartLeftOut(maze.start()));
    }
    for cell in region.iter() {
        if maze.is_goal(cell) {
            return Err(Flaw::GoalInside(cell));
        }
        if let Some(outside) = cell
            .neighbours()
            .into_iter()
            .find(|&pos| grid.is_open(pos) && !region.contains(pos))
        {
            return Err(Flaw::Leak(cell, outside));
        }
    }
    Ok(())
}

/// Checks a walk's answer, whichever it is, and that it explored no wall on the way.
pub fn solution(maze: &Maze, solution: &Solution) -> Result<(), Flaw> {
    match &solution.path {
        Some(found) => path(maze, found.cells())?,
        None => no_path(maze, &solution.explored)?,
    }
    let wall = solution
        .explored
        .iter()
        .find(|&pos| !maze.grid().is_open(pos));
    wall.map_or(Ok(()), |pos| Err(Flaw::WallExplored(pos)))
}
