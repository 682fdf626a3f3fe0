//! Mazes and the reference solvers for two assignments: Rat in a Maze (C++) and maze traversal
//! (Java).
//!
//! Both assignments are one depth-first [`Walk`] with another direction order and [`Goal`].
//! The crate touches no file, clock or terminal.
//!
//! ```
//! use mazegrade_core::{Assignment, Goal, Maze, Pos, read, solve, verify};
//!
//! let grid = read::grid("10110\n11101\n01011\n11111", Assignment::Rat)?;
//! let maze = Maze::new(grid, Pos::new(0, 0), Goal::Cell(Pos::new(2, 3)))?;
//! let solution = solve(&maze, Assignment::Rat.order());
//!
//! assert_eq!((solution.advances, solution.retreats), (8, 1));
//! assert_eq!(verify::solution(&maze, &solution), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod assignment;
mod cell_set;
pub mod draw;
pub mod generate;
mod geometry;
mod grid;
mod maze;
mod moves;
mod path;
pub mod read;
pub mod routes;
mod rules;
pub mod solvers;
pub mod verify;
mod walk;

pub use assignment::{Assignment, Output};
pub use cell_set::CellSet;
pub use geometry::{Direction, Order, Pos, all_orders};
pub use grid::{Grid, MAX_CELLS, MAX_SIDE, SizeError};
pub use maze::{Goal, Maze, MazeError};
pub use moves::Moves;
pub use path::Path;
pub use rules::{GoalRule, Notation, Promises, Rules, StartRule};
pub use solvers::fast::{is_reachable, shortest_path};
pub use walk::{Move, Solution, Walk, solve, walk_path};
