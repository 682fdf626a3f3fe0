//! A grid with a start and something to look for.

use crate::{Grid, Pos};

/// What ends a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// One cell: the rat's food.
    Cell(Pos),
    /// Any open border cell but the start.
    Exit,
}

impl Goal {
    /// The food's cell, if the goal is one.
    pub fn cell(self) -> Option<Pos> {
        match self {
            Self::Cell(pos) => Some(pos),
            Self::Exit => None,
        }
    }
}

/// Why a grid, start and goal make no maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    /// The start is not in the grid, whose last cell is given.
    #[error("the start {0} is outside the grid, which runs from (0,0) to {1}")]
    StartOutside(Pos, Pos),
    /// The goal is not in the grid, whose last cell is given.
    #[error("the goal {0} is outside the grid, which runs from (0,0) to {1}")]
    GoalOutside(Pos, Pos),
    /// The left border has this many open cells, where one would be the entry.
    #[error("the left border has {0} open cells, so the entry is not clear")]
    NoSingleEntry(usize),
}

/// A question for the solvers. A start or goal on a wall is allowed, and is not reachable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    grid: Grid,
    start: Pos,
    goal: Goal,
}

impl Maze {
    /// A maze whose start and goal are inside its grid.
    pub fn new(grid: Grid, start: Pos, goal: Goal) -> Result<Self, MazeError> {
        if !grid.contains(start) {
            return Err(MazeError::StartOutside(start, grid.last_cell()));
        }
        match goal {
            Goal::Cell(cell) if !grid.contains(cell) => {
                Err(MazeError::GoalOutside(cell, grid.last_cell()))
            }
            _ => Ok(Self { grid, start, goal }),
        }
    }

    /// Like [`Maze::new`], with the handouts' start where none is given: (0,0) for food, and the
    /// only open cell of the left border for an exit.
    pub fn with_default_start(
        grid: Grid,
        start: Option<Pos>,
        goal: Goal,
    ) -> Result<Self, MazeError> {
        let start = match (start, goal) {
            (Some(start), _) => start,
            (None, Goal::Cell(_)) => Pos::default(),
            (None, Goal::Exit) => {
                let left = (0..grid.rows()).map(|row| Pos::new(row, 0));
                match left.filter(|&pos| grid.is_open(pos)).collect::<Vec<_>>()[..] {
                    [entry] => entry,
                    ref entries => return Err(MazeError::NoSingleEntry(entries.len())),
                }
            }
        };
        Self::new(grid, start, goal)
    }

    /// Rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        let goal = self
            .goal
            .cell()
            .map_or(Goal::Exit, |cell| Goal::Cell(cell.transposed()));
        Self {
            grid: self.grid.transposed(),
            start: self.start.transposed(),
            goal,
        }
    }

    /// The open cells and walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where a walk begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// What a walk looks for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether a walk that stands on `pos` is done.
    #[inline]
    pub fn is_goal(&self, pos: Pos) -> bool {
        match self.goal {
            Goal::Cell(cell) => pos == cell,
            Goal::Exit => pos != self.start && self.grid.is_border(pos),
        }
    }

    /// The open cells on which a walk is done.
    pub fn goals(&self) -> Vec<Pos> {
        // `collect` steps through the border far more slowly than `for_each` does.
        let mut cells = Vec::new();
        let mut add = |pos| cells.extend(self.grid.is_open(pos).then_some(pos));
        match self.goal {
            Goal::Cell(cell) => add(cell),
            Goal::Exit => self
                .grid
                .border()
                .filter(|&pos| pos != self.start)
                .for_each(add),
        }
        cells
    }
}
