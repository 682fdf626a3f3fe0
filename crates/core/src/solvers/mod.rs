//! The reference solvers, one a file. `grade` runs and verifies each that is in [`ALL`].

pub(crate) mod fast;

use crate::{Maze, Order, Path, Solution};

macro_rules! solvers {
    ($($file:ident),*) => {
        $(mod $file;)*
        /// Every solver. The first is the default.
        pub const ALL: &[Solver] = &[$($file::SOLVER),*];
    };
}

solvers!(walk, shortest, reach);

/// A way to answer a maze.
///
/// ```
/// use mazegrade_core::{Assignment::Rat, generate::Recipe, solvers};
///
/// let maze = Recipe::new(Rat, 9, 9, 1).generate()?;
/// assert!(solvers::ALL.iter().all(|solver| (solver.run)(&maze, Rat.order()).is_reachable()));
/// # Ok::<(), mazegrade_core::generate::RecipeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// Its name in case files and on the command line.
    pub name: &'static str,
    /// What it finds, for `--help`.
    pub about: &'static str,
    /// It may ignore the direction order.
    pub run: fn(&Maze, Order) -> Answer,
}

/// The solver of this name, in any letter case.
pub fn named(name: &str) -> Option<&'static Solver> {
    ALL.iter()
        .find(|solver| solver.name.eq_ignore_ascii_case(name.trim()))
}

/// What a solver claims. The variant says what the verifier holds it to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Only whether there is a path.
    Verdict(bool),
    /// Any simple path, if there is one.
    AnyPath(Option<Path>),
    /// A path with the fewest cells, if there is one.
    Shortest(Option<Path>),
    /// A depth-first walk, with the cells that it explored.
    Walk(Solution),
}

impl Answer {
    /// Whether it says that a goal can be reached.
    pub fn is_reachable(&self) -> bool {
        matches!(self, Self::Verdict(true)) || self.path().is_some()
    }

    /// The path, if it has one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Verdict(_) => None,
            Self::AnyPath(path) | Self::Shortest(path) | Self::Walk(Solution { path, .. }) => {
                path.as_ref()
            }
        }
    }

    /// The walk, if it is one.
    pub fn walk(&self) -> Option<&Solution> {
        match self {
            Self::Walk(solution) => Some(solution),
            _ => None,
        }
    }
}
