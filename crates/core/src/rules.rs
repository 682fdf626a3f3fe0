//! The rules of a maze assignment, as a value.

use crate::{Goal, Maze, Moves, Order, Pos, routes};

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
    /// At the one opening of the left border, which is never a corner.
    Left,
    /// At a cell that each maze names.
    Anywhere,
    /// At an open cell that is drawn as this symbol.
    Marker(char),
}

/// What ends a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalRule {
    /// The bottom right.
    Corner,
    /// An open cell that is drawn as this symbol.
    Marker(char),
    /// One cell, which each maze names.
    Cell,
    /// Any open border cell but the start.
    Exit,
}

/// What a program may count on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promises {
    /// As many rows as columns.
    pub square: bool,
    /// A ring of walls, but for a start on the left and exits.
    pub walled: bool,
    /// At least one path.
    pub solvable: bool,
    /// Neither the start nor the goal is a wall.
    pub open_ends: bool,
    /// Exactly one simple path.
    pub one_path: bool,
}

impl Promises {
    /// Nothing.
    pub const NONE: Self = Self {
        square: false,
        walled: false,
        solvable: false,
        open_ends: false,
        one_path: false,
    };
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
    /// The steps that are allowed.
    pub moves: Moves,
    /// The order in which the directions are tried.
    pub order: Order,
    /// Where a walk begins.
    pub start: StartRule,
    /// What ends it.
    pub goal: GoalRule,
    /// The least and the most, for rows and for columns.
    pub size: [usize; 2],
    /// What a program may count on.
    pub promises: Promises,
}

impl Rules {
    /// The moves, in the order in which they are tried.
    pub const fn ordered_moves(&self) -> Moves {
        self.moves.in_order(self.order)
    }

    /// The start's marker and the goal's.
    pub const fn markers(&self) -> [Option<char>; 2] {
        let start = match self.start {
            StartRule::Marker(symbol) => Some(symbol),
            _ => None,
        };
        let goal = match self.goal {
            GoalRule::Marker(symbol) => Some(symbol),
            _ => None,
        };
        [start, goal]
    }

    /// The first rule that a maze breaks, in words.
    pub fn broken_by(&self, maze: &Maze) -> Option<String> {
        let ([least, most], grid) = (self.size, maze.grid());
        let (rows, cols) = (grid.rows(), grid.cols());
        if rows.min(cols) < least || rows.max(cols) > most {
            return Some(format!(
                "it is {rows} x {cols}, but the `size` is from {least} to {most}"
            ));
        }
        let broken = self
            .misplaced_end(maze)
            .or_else(|| self.broken_promise(maze));
        broken.map(str::to_owned)
    }

    fn misplaced_end(&self, maze: &Maze) -> Option<&'static str> {
        let (grid, start, goal) = (maze.grid(), maze.start(), maze.goal().cell());
        let [start_marker, goal_marker] = self.markers();
        let left_openings = || {
            (0..grid.rows())
                .map(|row| Pos::new(row, 0))
                .filter(|&pos| grid.is_open(pos))
        };
        let is_corner_row = start.row == 0 || start.row + 1 == grid.rows();
        Some(match (self.start, self.goal) {
            (StartRule::Corner, _) if start != Pos::default() => "the start must be (0,0)",
            (StartRule::Border, _) if !grid.is_border(start) => "the start must be on the border",
            (StartRule::Left, _) if is_corner_row || !left_openings().eq([start]) => {
                "the start must be the one opening of the left border, and no corner"
            }
            (_, GoalRule::Corner) if goal != Some(grid.last_cell()) => {
                "the goal must be the bottom right"
            }
            _ if start_marker.is_some() && !grid.is_open(start) => {
                "the start's marker is on a wall"
            }
            _ if goal_marker.is_some() && maze.goals().is_empty() => {
                "the goal's marker is on a wall"
            }
            _ if start_marker.or(goal_marker).is_some() && goal == Some(start) => {
                "an end with a marker needs a cell of its own"
            }
            _ => return None,
        })
    }

    fn broken_promise(&self, maze: &Maze) -> Option<&'static str> {
        let (grid, start, promises) = (maze.grid(), maze.start(), self.promises);
        let is_gap = |pos: Pos| {
            let is_door = if pos == start {
                self.start == StartRule::Left
            } else {
                maze.goal() == Goal::Exit
            };
            grid.is_open(pos) && !is_door
        };
        let ends = || [start].into_iter().chain(maze.goal().cell());
        let is_end_in_ring = || ends().any(|end| grid.is_border(end) && !grid.is_open(end));
        Some(if promises.square && grid.rows() != grid.cols() {
            "it breaks the promise `square`"
        } else if promises.walled && (grid.border().any(is_gap) || is_end_in_ring()) {
            "it breaks the promise `walled`"
        } else if promises.open_ends && !ends().all(|end| grid.is_open(end)) {
            "it breaks the promise `open-ends`"
        } else if promises.solvable && routes::first(maze, self.moves).is_none() {
            "it breaks the promise `solvable`"
        } else if promises.one_path && !routes::is_unique(maze, self.moves) {
            "it breaks the promise `one-path`"
        } else {
            return None;
        })
    }
}
