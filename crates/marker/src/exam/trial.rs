//! One run of a student's program.

use mazegrade_core::{Maze, is_reachable};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trial {
    /// The case's id. Empty for a maze of our own making.
    pub(crate) id: String,
    pub(crate) maze: Maze,
    /// A maze that another object solves first, in the same process.
    pub(crate) earlier: Option<Maze>,
    pub(crate) reachable: bool,
    /// The skill that it tests.
    pub(crate) group: Option<String>,
    /// Whether the handout prints it.
    pub(crate) is_example: bool,
}

impl Trial {
    pub(crate) fn new(maze: Maze, earlier: Option<Maze>) -> Self {
        Self {
            id: String::new(),
            reachable: is_reachable(&maze),
            maze,
            earlier,
            group: None,
            is_example: false,
        }
    }

    /// In the order in which they are solved.
    pub(crate) fn mazes(&self) -> impl Iterator<Item = &Maze> {
        self.earlier.iter().chain([&self.maze])
    }

    pub(crate) fn cells(&self) -> usize {
        self.mazes().map(|maze| maze.grid().area()).sum()
    }
}
