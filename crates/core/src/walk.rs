//! The handouts' depth-first walk, written to be read. Every faster solver is tested against it.

use crate::{CellSet, Direction, Maze, Order, Path, Pos};

/// One move of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A step onto this new cell.
    Advance(Pos),
    /// A step back out of this dead end.
    Retreat(Pos),
}

/// The walk as a stream of moves. It never enters a cell twice, so it takes linear time, and it
/// finds the same path as the handouts' walk, which reopens the cells it retreats from.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Move, Pos, Walk, read};
///
/// let maze = Maze::new(read::grid("11\n10", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(0, 1)))?;
/// let moves: Vec<Move> = Walk::new(&maze, Assignment::Rat.order()).collect();
/// let (below, food) = (Pos::new(1, 0), Pos::new(0, 1));
/// assert_eq!(moves, [Move::Advance(below), Move::Retreat(below), Move::Advance(food)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    maze: &'a Maze,
    order: Order,
    here: Pos,
    stack: Vec<Direction>,
    explored: CellSet,
    advances: usize,
}

impl<'a> Walk<'a> {
    /// A walk that stands on the start. From a wall it makes no move.
    pub fn new(maze: &'a Maze, order: Order) -> Self {
        let here = maze.start();
        let explored = maze
            .grid()
            .with_only(maze.grid().is_open(here).then_some(here));
        Self {
            maze,
            order,
            here,
            stack: Vec::new(),
            explored,
            advances: 0,
        }
    }

    /// The cell that the walker stands on.
    pub fn here(&self) -> Pos {
        self.here
    }

    /// Whether the walker stands on a goal.
    pub fn has_arrived(&self) -> bool {
        self.maze.is_goal(self.here) && self.maze.grid().is_open(self.here)
    }

    /// Makes the remaining moves.
    pub fn finish(mut self) -> Solution {
        self.by_ref().for_each(drop);
        Solution {
            advances: self.advances,
            retreats: self.advances - self.stack.len(),
            path: self.has_arrived().then_some(Path {
                start: self.maze.start(),
                steps: self.stack,
            }),
            explored: self.explored,
        }
    }

    fn can_enter(&self, pos: Pos) -> bool {
        self.maze.grid().is_open(pos) && !self.explored.contains(pos)
    }
}

impl Iterator for Walk<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let from = self.here;
        if self.maze.is_goal(from) || !self.maze.grid().is_open(from) {
            return None;
        }
        // A direction that was tried before leads to an explored cell, so the stack need not
        // remember it.
        if let Some(direction) = self
            .order
            .into_iter()
            .find(|&direction| self.can_enter(from.step(direction)))
        {
            self.here = from.step(direction);
            self.explored.insert(self.here);
            self.stack.push(direction);
            self.advances += 1;
            return Some(Move::Advance(self.here));
        }
        self.here = from.step(self.stack.pop()?.opposite());
        Some(Move::Retreat(from))
    }
}

/// How a walk ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The final stack, if the walk reached a goal.
    pub path: Option<Path>,
    /// Every cell that the walker stood on.
    pub explored: CellSet,
    /// The number of steps onto a new cell.
    pub advances: usize,
    /// The number of steps back.
    pub retreats: usize,
}

impl Solution {
    /// The path as a set of cells, empty when there is none. This is the C++ handout's visited
    /// matrix.
    pub fn on_path(&self) -> CellSet {
        self.explored
            .bits
            .with_only(self.path.iter().flat_map(Path::cells))
    }
}

/// Walks a maze to the end.
pub fn solve(maze: &Maze, order: Order) -> Solution {
    Walk::new(maze, order).finish()
}

/// The path that [`solve`] finds.
pub fn walk_path(maze: &Maze, order: Order) -> Option<Path> {
    solve(maze, order).path
}
