//! What the fast searches share: cells as bit numbers, and the set of those not yet entered.

use crate::{Direction, Goal, Grid, Maze};

/// A search used up its steps before it knew the answer.
pub(crate) struct OutOfSteps;

pub(crate) struct Search<'a> {
    grid: &'a Grid,
    /// The open cells that have not been entered.
    pub(crate) free: Vec<u64>,
    pub(crate) start: usize,
    /// What each direction adds to a bit's number, by its discriminant.
    pub(crate) steps: [usize; 4],
    /// The food, or else a bit of the padding.
    pub(crate) food: usize,
    exits: Option<Grid>,
}

impl<'a> Search<'a> {
    /// `grid` is the maze's, perhaps with some cells closed.
    pub(crate) fn new(maze: &Maze, grid: &'a Grid) -> Self {
        Self {
            grid,
            start: grid.index(maze.start()),
            steps: Direction::ALL.map(|direction| grid.index_step(direction)),
            food: maze.goal().cell().map_or(0, |food| grid.index(food)),
            exits: (maze.goal() == Goal::Exit).then(|| grid.with_only(maze.goals()).bits),
            free: grid.words.clone(),
        }
    }

    #[inline]
    pub(crate) fn is_goal(&self, cell: usize) -> bool {
        cell == self.food || self.exits.as_ref().is_some_and(|exits| exits.bit(cell))
    }

    #[inline]
    pub(crate) fn is_free(&self, cell: usize) -> bool {
        self.free[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn has_entered(&self, cell: usize) -> bool {
        self.grid.bit(cell) && !self.is_free(cell)
    }

    /// Marks a cell as entered, and says whether it was free.
    #[inline]
    pub(crate) fn take(&mut self, cell: usize) -> bool {
        let was_free = self.is_free(cell);
        self.free[cell / 64] &= !(1 << (cell % 64));
        was_free
    }
}
