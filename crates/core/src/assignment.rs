//! What differs between the two handouts.

use std::fmt;
use std::str::FromStr;

use crate::Direction::{Down, Left, Right, Up};
use crate::{Goal, Order};

/// One of the two handouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Assignment {
    /// Rat in a Maze, in C++: can the rat reach the food?
    Rat,
    /// Maze traversal, in Java: walk from the entry to an exit.
    Traversal,
}

impl Assignment {
    /// Both assignments.
    pub const ALL: [Self; 2] = [Self::Rat, Self::Traversal];

    /// The assignment whose walk looks for this kind of goal.
    pub const fn seeking(goal: Goal) -> Self {
        match goal {
            Goal::Cell(_) => Self::Rat,
            Goal::Exit => Self::Traversal,
        }
    }

    /// The name used in case files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rat => "rat",
            Self::Traversal => "traversal",
        }
    }

    /// The direction order that the handout prescribes.
    pub const fn order(self) -> Order {
        match self {
            Self::Rat => [Up, Left, Down, Right],
            Self::Traversal => [Down, Right, Up, Left],
        }
    }

    /// The handout's symbol for an open cell or a wall.
    pub const fn symbol(self, open: bool) -> char {
        match (self, open) {
            (Self::Rat, true) => '1',
            (Self::Rat, false) | (Self::Traversal, true) => '0',
            (Self::Traversal, false) => '#',
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |assignment: &Self| text.trim().eq_ignore_ascii_case(assignment.name());
        Self::ALL.into_iter().find(named).ok_or("the assignments are `rat` and `traversal`")
    }
}
