//! The verified answer to one maze of an instructor's own assignment.

use mazegrade_core::routes::{self, Route};
use mazegrade_core::verify::{self, Distances, Flaw};
use mazegrade_core::{Maze, Rules};

use super::{Contract, Question};

/// The steps and listed cells after which counting or listing is given up.
const WORK_BUDGET: usize = 3_000_000;
/// Students count in an `int`.
const MOST_PATHS: u64 = i32::MAX as u64;

/// What is needed to write one right answer, and to judge any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// The cells of a shortest path, if there is a path.
    pub fewest_cells: Option<usize>,
    /// For `all`, every path in order. Otherwise one right path, if there is one.
    pub routes: Vec<Route>,
    /// For `count` and `all`, the number of paths.
    pub count: u64,
}

/// Why a maze has no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyError {
    /// Its paths cannot be counted or listed within the budget.
    TooManyPaths,
    /// The verifier rejects what our search found.
    Wrong(Flaw),
}

impl From<Flaw> for KeyError {
    fn from(flaw: Flaw) -> Self {
        Self::Wrong(flaw)
    }
}

impl Key {
    /// Solves the maze, and has the verifier check the result.
    pub fn of(rules: &Rules, contract: &Contract, maze: &Maze) -> Result<Self, KeyError> {
        let moves = rules.ordered_moves();
        let distances = Distances::proved(maze, moves);
        let fewest_cells = distances.fewest_cells();
        let is_first = contract.is_ordered && contract.question == Question::Path;
        let route = if is_first {
            routes::first(maze, moves)
        } else {
            routes::shortest(maze, moves)
        };
        match (&route, distances.nearest_goal().zip(fewest_cells)) {
            (None, Some((goal, _))) => return Err(Flaw::MissedGoal(goal).into()),
            (Some(route), Some((goal, fewest))) if !is_first && route.len() > fewest => {
                let found = route.len();
                return Err(Flaw::NotShortest {
                    found,
                    fewest,
                    goal,
                }
                .into());
            }
            (Some(route), _) => verify::route(maze, moves, route.iter().copied())?,
            (None, None) => {}
        }
        let mut key = Self {
            fewest_cells,
            routes: route.into_iter().collect(),
            count: 0,
        };
        if contract.question == Question::Count && moves.is_one_way() {
            key.count = routes::count_one_way(maze, moves);
            verify::one_way_count(maze, moves, key.count)?;
        } else if contract.question.is_exhaustive() && fewest_cells.is_some() {
            let every = routes::every(maze, moves, WORK_BUDGET).ok_or(KeyError::TooManyPaths)?;
            verify::every_route(maze, moves, &every)?;
            key.count = every.len() as u64;
            if contract.question == Question::All {
                key.routes = every;
            }
        }
        if key.count > MOST_PATHS {
            return Err(KeyError::TooManyPaths);
        }
        Ok(key)
    }
}
