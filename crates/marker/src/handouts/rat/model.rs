//! One model of a student's solver, with a knob for each way in which it can be wrong.

use mazegrade_core::{CellSet, Direction, Grid, Maze, Order, Pos};

use super::outcome::Outcome::{self, Answer};
use crate::exam::Trial;
use crate::explain::Model;
use crate::explain::sides::{Sides, borders_at, side};

/// Where a step off the grid leads.
pub(super) type Wrap = fn(Pos, Direction, &Grid) -> Option<Pos>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellMarks {
    /// Each cell is marked, and never entered again.
    Kept,
    Absent,
    /// Nothing is marked but the start.
    StartOnly,
    /// Nothing is marked, but the walk does not step straight back.
    ParentOnly,
}

#[derive(Clone, Copy)]
pub(super) struct Rat {
    /// An answer given without a search.
    pub(super) shortcut: fn(&Maze) -> Option<Outcome>,
    /// The cell that it takes for the food.
    pub(super) aim: fn(&Maze) -> Pos,
    /// Whether a cell passes its test for being that one.
    pub(super) has_arrived: fn(Pos, Pos, &Grid) -> bool,
    /// Whether it tries a direction from a cell at all.
    pub(super) tries: fn(Pos, Direction, &Grid) -> bool,
    /// The rows and columns that it believes in.
    pub(super) size: fn(usize, usize) -> (usize, usize),
    /// Whether it copies the matrix at that size before it searches.
    pub(super) copies: bool,
    pub(super) never_moves: Sides,
    /// Edges whose last line it never enters by moving toward them.
    pub(super) stops_short: Sides,
    /// Whether moves along such a line are refused too, as one test for all directions does.
    pub(super) shuns_edge: bool,
    /// Edges that it looks past.
    pub(super) overshoots: Sides,
    pub(super) wrap: Wrap,
    pub(super) diagonals: &'static [(isize, isize)],
    pub(super) walls_are_open: bool,
    pub(super) enters_food_wall: bool,
    pub(super) notices_food_at_start: bool,
    pub(super) marking: CellMarks,
    /// What happens in place of the first retreat.
    pub(super) at_dead_end: Option<Outcome>,
    /// What happens when the search has tried everything.
    pub(super) when_exhausted: Outcome,
    pub(super) most_side: usize,
    pub(super) most_depth: usize,
    /// Whether the marks of an earlier maze are still there.
    pub(super) keeps_marks: bool,
    /// Whether an earlier yes is still there.
    pub(super) keeps_answer: bool,
}

pub(super) const RIGHT: Rat = Rat {
    shortcut: |_| None,
    aim: food,
    has_arrived: |here, aim, _| here == aim,
    tries: |_, _, _| true,
    size: |rows, cols| (rows, cols),
    copies: false,
    never_moves: 0,
    stops_short: 0,
    shuns_edge: false,
    overshoots: 0,
    wrap: |_, _, _| None,
    diagonals: &[],
    walls_are_open: false,
    enters_food_wall: false,
    notices_food_at_start: true,
    marking: CellMarks::Kept,
    at_dead_end: None,
    when_exhausted: Answer(false),
    most_side: usize::MAX,
    most_depth: usize::MAX,
    keeps_marks: false,
    keeps_answer: false,
};

pub(super) fn food(maze: &Maze) -> Pos {
    maze.goal().cell().unwrap_or_default()
}

/// What overflowing a fixed array does depends on the program, so the model says only that it
/// fails.
const OVERFLOW: Outcome = Outcome::OtherCrash;

impl Rat {
    pub(super) fn run(&self, order: Order, trial: &Trial) -> Outcome {
        let grid = trial.maze.grid();
        let mut marks = grid.blank();
        if let Some(earlier) = &trial.earlier {
            let mut earlier_marks = earlier.grid().blank();
            match self.search(order, earlier, &mut earlier_marks) {
                Answer(true) if self.keeps_answer => return Answer(true),
                Answer(_) if self.keeps_marks => {
                    marks = grid.with_only(earlier_marks.iter().filter(|&pos| grid.contains(pos)))
                }
                Answer(_) => {}
                failure => return failure,
            }
        }
        self.search(order, &trial.maze, &mut marks)
    }

    /// What happens before the first move, if the search never gets that far.
    fn before_search(&self, maze: &Maze) -> Option<Outcome> {
        let grid = maze.grid();
        let (rows, cols) = (self.size)(grid.rows(), grid.cols());
        if let Some(outcome) = (self.shortcut)(maze) {
            Some(outcome)
        } else if self.copies && (rows > grid.rows() || cols > grid.cols()) {
            Some(Outcome::OutOfRange)
        } else {
            (rows.max(cols) > self.most_side).then_some(OVERFLOW)
        }
    }

    fn search(&self, order: Order, maze: &Maze, marks: &mut CellSet) -> Outcome {
        if let Some(outcome) = self.before_search(maze) {
            return outcome;
        }
        let (grid, aim) = (maze.grid(), (self.aim)(maze));
        // Each cell, and how many moves it has tried.
        let mut stack = vec![(maze.start(), 0)];
        marks.insert(maze.start());
        while let Some((here, tried)) = stack.pop() {
            let parent = stack.last().map(|&(parent, _)| parent);
            if (self.has_arrived)(here, aim, grid)
                && (self.notices_food_at_start || parent.is_some())
            {
                return Answer(true);
            }
            if stack.len() >= self.most_depth {
                return OVERFLOW;
            }
            if tried == order.len() + self.diagonals.len() {
                if let Some(outcome) = self.at_dead_end.filter(|_| parent.is_some()) {
                    return outcome;
                }
                marks.set(here, self.marking == CellMarks::Kept);
                continue;
            }
            stack.push((here, tried + 1));

            let Some(next) = self.look(here, order, tried, grid) else {
                continue;
            };
            if !grid.contains(next) {
                return Outcome::OutOfRange;
            }
            let can_enter =
                grid.is_open(next) != self.walls_are_open || self.enters_food_wall && next == aim;
            if can_enter && !marks.contains(next) {
                marks.insert(next);
                stack.push((next, 0));
            } else if can_enter && self.marking.lets_in_again(next, parent, maze.start()) {
                return Outcome::Runaway;
            }
        }
        self.when_exhausted
    }

    /// The cell that a cell's next move looks at, which may be outside the matrix. Nothing if its
    /// bounds refuse the move.
    fn look(&self, here: Pos, order: Order, tried: usize, grid: &Grid) -> Option<Pos> {
        let Some(&direction) = order.get(tried) else {
            let (down, right) = self.diagonals[tried - order.len()];
            return Some(here.offset(down, right)).filter(|&pos| grid.contains(pos));
        };
        let (rows, cols) = (self.size)(grid.rows(), grid.cols());
        let next = here.step(direction);
        let refused_borders = if self.shuns_edge {
            self.stops_short
        } else {
            self.stops_short & side(direction)
        };
        let is_on_refused_border =
            borders_at(next, Pos::new(rows - 1, cols - 1)) & refused_borders != 0;
        let is_tried =
            self.never_moves & side(direction) == 0 && (self.tries)(here, direction, grid);
        if !is_tried || is_on_refused_border {
            None
        } else if next.row < rows && next.col < cols || self.overshoots & side(direction) != 0 {
            Some(next)
        } else {
            (self.wrap)(here, direction, grid).filter(|&pos| grid.contains(pos))
        }
    }
}

impl CellMarks {
    /// Whether a cell that is on the stack is entered again, after which the walk circles for ever.
    fn lets_in_again(self, next: Pos, parent: Option<Pos>, start: Pos) -> bool {
        match self {
            Self::Kept => false,
            Self::Absent => true,
            Self::StartOnly => next != start,
            Self::ParentOnly => Some(next) != parent,
        }
    }
}

impl Model for Rat {
    type Seen = Outcome;

    fn fails(&self, order: Order, trial: &Trial) -> bool {
        !self.run(order, trial).is_right(trial)
    }

    fn explains(&self, order: Order, trial: &Trial, &seen: &Outcome) -> bool {
        let maze = &trial.maze;
        // Many solvers settle these before they search, whatever else is wrong with them.
        let searches = !matches!((self.shortcut)(maze), Some(Answer(_)));
        let is_settled_early = searches
            && trial.earlier.is_none()
            && (food(maze) == maze.start() || maze.goals().is_empty());
        let aim = (self.aim)(maze);
        match self.run(order, trial) {
            predicted if predicted == seen => true,
            _ if trial.earlier.is_some() && (self.keeps_marks || self.keeps_answer) => true,
            _ if is_settled_early && seen.is_right(trial) => true,
            OVERFLOW => !seen.is_right(trial) && seen != Outcome::Runaway,
            _ => !maze.grid().contains(aim) && seen == Outcome::OutOfRange,
        }
    }
}
