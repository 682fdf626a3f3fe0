//! The rules of a maze assignment, as a value.

use crate::Order;

/// The symbols that a grid is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    /// A cell that cannot be entered.
    pub wall: char,
    /// A cell that can.
    pub open: char,
}

impl Notation {
    /// The symbol for an open cell or a wall.
    pub const fn symbol(self, is_open: bool) -> char {
        if is_open { self.open } else { self.wall }
    }
}

/// Where a walk begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartRule {
    /// At the top left.
    Corner,
    /// At an entry on the border.
    Border,
}

/// What ends a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalRule {
    /// One cell, which each maze names.
    Cell,
    /// Any open border cell but the start.
    Exit,
}

/// What a program prints at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Whether there is a path, and a matrix with 1 on its cells.
    VisitedMatrix,
    /// The maze with `x` on the path.
    MarkedMaze,
}

/// What an assignment says about its mazes.
///
/// ```
/// use mazegrade_core::{Assignment, GoalRule};
/// assert_eq!(Assignment::Traversal.rules().goal, GoalRule::Exit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How a grid is written.
    pub notation: Notation,
    /// The moves, in the order in which they are tried.
    pub order: Order,
    /// Where a walk begins.
    pub start: StartRule,
    /// What ends it.
    pub goal: GoalRule,
    /// Whether a program may count on as many rows as columns.
    pub is_square: bool,
    /// What a program prints at the end.
    pub output: Output,
}
