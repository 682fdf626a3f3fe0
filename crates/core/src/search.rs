//! What the two fast path searches share: cells as bit numbers, and a set of those not yet entered.

use crate::{Direction, Goal, Grid, Maze};

/// A search that has done this share of the grid asks [`crate::is_reachable`], which is far quicker at "no".
pub(crate) const SHARE_BEFORE_ASKING: usize = 32;

pub(crate) struct Search {
    /// The open cells that have not been entered.
    pub(crate) free: Vec<u64>,
    pub(crate) start: usize,
    /// What each direction adds to a bit's number, by its discriminant.
    pub(crate) steps: [usize; 4],
    food: usize,
    exits: Option<Grid>,
}

impl Search {
    /// Nothing if the start is a wall.
    pub(crate) fn new(maze: &Maze) -> Option<Self> {
        let grid = maze.grid();
        let mut search = grid.is_open(maze.start()).then(|| Self {
            free: grid.words.clone(),
            start: grid.index(maze.start()),
            steps: Direction::ALL.map(|direction| grid.index_step(direction)),
            food: maze.goal().cell().map_or(0, |food| grid.index(food)),
            exits: (maze.goal() == Goal::Exit).then(|| grid.with_only(maze.goals())),
        })?;
        search.take(search.start);
        Some(search)
    }

    #[inline]
    pub(crate) fn is_goal(&self, cell: usize) -> bool {
        cell == self.food || self.exits.as_ref().is_some_and(|exits| exits.bit(cell))
    }

    #[inline]
    pub(crate) fn is_free(&self, cell: usize) -> bool {
        self.free[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Marks a cell as entered, and says whether it was free.
    #[inline]
    pub(crate) fn take(&mut self, cell: usize) -> bool {
        let (word, bit) = (&mut self.free[cell / 64], 1 << (cell % 64));
        let was_free = *word & bit != 0;
        *word &= !bit;
        was_free
    }
}
