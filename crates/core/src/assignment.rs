//! The list of the built-in handouts, with their rules.

use std::fmt;
use std::str::FromStr;

use crate::Direction::{Down, Left, Right, Up};
use crate::{GoalRule, MAX_SIDE, Moves, Notation, Order, Promises, Rules, StartRule};

const RAT: Rules = Rules {
    notation: Notation {
        wall: '0',
        open: '1',
    },
    order: [Up, Left, Down, Right],
    start: StartRule::Corner,
    goal: GoalRule::Cell,
    moves: Moves::FOUR,
    size: [1, MAX_SIDE],
    promises: Promises::NONE,
};

const TRAVERSAL: Rules = Rules {
    notation: Notation {
        wall: '#',
        open: '0',
    },
    order: [Down, Right, Up, Left],
    start: StartRule::Border,
    goal: GoalRule::Exit,
    moves: Moves::FOUR,
    size: [1, MAX_SIDE],
    promises: Promises {
        square: true,
        ..Promises::NONE
    },
};

/// What a program prints at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Whether there is a path, and a matrix with 1 on its cells.
    VisitedMatrix,
    /// The maze with `x` on the path.
    MarkedMaze,
}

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

    /// What the handout says about its mazes.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Rat => RAT,
            Self::Traversal => TRAVERSAL,
        }
    }

    /// What a program prints at the end.
    pub const fn output(self) -> Output {
        match self {
            Self::Rat => Output::VisitedMatrix,
            Self::Traversal => Output::MarkedMaze,
        }
    }

    /// The name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Rat => "Rat in a Maze",
            Self::Traversal => "Maze traversal",
        }
    }

    /// The classes and methods that the handout names.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Rat => &[
                "RatInMaze",
                "get_maze",
                "get_food_coordinate",
                "isReachable",
                "print_visited",
            ],
            Self::Traversal => &[
                "Maze",
                "mazeTraversal",
                "print",
                "mazeGenerator",
                "TestMaze",
            ],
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
        self.rules().order
    }
}

impl From<Assignment> for Notation {
    fn from(assignment: Assignment) -> Self {
        assignment.rules().notation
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
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or("the assignments are `rat` and `traversal`")
    }
}
