//! One model of a student's solver, with a knob for each way in which it can be wrong.

use mazegrade_core::{Direction, Grid, Maze, Order, Pos};

use super::program::Outcome::{self, Answer};
use super::visited::{Marked, views};
use crate::catalogue::Model;
use crate::exam::Trial;

/// Up, left, down and right, as bits.
pub(super) type Sides = u8;

/// Where a step off the grid leads.
pub(super) type Wrap = fn(Pos, Direction, &Grid) -> Option<Pos>;

pub(super) const fn side(direction: Direction) -> Sides {
    1 << direction as u8
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marking {
    /// Each cell is marked, and never entered again.
    Kept,
    Absent,
    /// Nothing is marked but the start.
    StartOnly,
    /// Nothing is marked, but the walk does not step straight back.
    ParentOnly,
}

#[derive(Clone, Copy)]
pub(super) struct Solver {
    /// An answer given without a search.
    pub(super) shortcut: fn(&Maze) -> Option<Outcome>,
    /// The cell that it takes for the food.
    pub(super) aim: fn(&Maze) -> Pos,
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
    pub(super) marking: Marking,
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

pub(super) const RIGHT: Solver = Solver {
    shortcut: |_| None,
    aim: food,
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
    marking: Marking::Kept,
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

/// What overflowing a fixed array does depends on the program, so the model says only that it fails.
const OVERFLOW: Outcome = Outcome::OtherCrash;

impl Solver {
    pub(super) fn run(&self, order: Order, trial: &Trial) -> Outcome {
        let mut seen = trial.maze.grid().blank();
        if let Some(earlier) = &trial.earlier {
            let mut left = earlier.grid().blank();
            match self.search(order, earlier, &mut left) {
                Answer(true) if self.keeps_answer => return Answer(true),
                Answer(_) if self.keeps_marks => {
                    seen = seen.with_only(left.open_cells().filter(|&pos| seen.contains(pos)))
                }
                Answer(_) => {}
                failure => return failure,
            }
        }
        self.search(order, &trial.maze, &mut seen)
    }

    fn search(&self, order: Order, maze: &Maze, seen: &mut Grid) -> Outcome {
        let grid = maze.grid();
        let (rows, cols) = (self.size)(grid.rows(), grid.cols());
        if let Some(outcome) = (self.shortcut)(maze) {
            return outcome;
        } else if self.copies && (rows > grid.rows() || cols > grid.cols()) {
            return Outcome::OutOfRange;
        } else if rows.max(cols) > self.most_side {
            return OVERFLOW;
        }
        let aim = (self.aim)(maze);
        let mut stack = vec![(maze.start(), 0)];
        seen.set(maze.start(), true);
        while let Some(&(here, tried)) = stack.last() {
            let depth = stack.len();
            if here == aim && (self.notices_food_at_start || depth > 1) {
                return Answer(true);
            } else if depth > self.most_depth {
                return OVERFLOW;
            } else if tried == order.len() + self.diagonals.len() {
                if let Some(outcome) = self.at_dead_end.filter(|_| depth > 1) {
                    return outcome;
                }
                seen.set(here, self.marking == Marking::Kept);
                stack.pop();
                continue;
            }
            stack[depth - 1].1 += 1;
            let next = match order.get(tried) {
                Some(&direction) => self.step(here, direction, Pos::new(rows - 1, cols - 1), grid),
                None => Some(here.offset(self.diagonals[tried - 4].0, self.diagonals[tried - 4].1))
                    .filter(|&pos| grid.contains(pos)),
            };
            let Some(next) = next else { continue };
            if !grid.contains(next) {
                return Outcome::OutOfRange;
            } else if grid.is_open(next) == self.walls_are_open && !(self.enters_food_wall && next == aim) {
                continue;
            } else if !seen.is_open(next) {
                seen.set(next, true);
                stack.push((next, 0));
            } else if self.marking == Marking::Absent
                || self.marking == Marking::StartOnly && next != maze.start()
                || self.marking == Marking::ParentOnly && stack[depth - 2].0 != next
            {
                return Outcome::Runaway;
            }
        }
        self.when_exhausted
    }

    /// The cell that a move looks at, which may be outside the matrix. Nothing if its bounds refuse the move.
    fn step(&self, here: Pos, direction: Direction, last: Pos, grid: &Grid) -> Option<Pos> {
        let next = here.step(direction);
        let on_edges = [next.row == 0, next.col == 0, next.row == last.row, next.col == last.col];
        let refused_edges = if self.shuns_edge { self.stops_short } else { self.stops_short & side(direction) };
        if self.never_moves & side(direction) != 0
            || Direction::ALL.iter().any(|&edge| on_edges[edge as usize] && refused_edges & side(edge) != 0)
        {
            None
        } else if next.row <= last.row && next.col <= last.col || self.overshoots & side(direction) != 0 {
            Some(next)
        } else {
            (self.wrap)(here, direction, grid).filter(|&pos| grid.contains(pos))
        }
    }
}

impl Model for Solver {
    type Seen = Outcome;

    fn fails(&self, order: Order, trial: &Trial) -> bool {
        !self.run(order, trial).is_right(trial)
    }

    fn explains(&self, order: Order, trial: &Trial, &seen: &Outcome) -> bool {
        let maze = &trial.maze;
        // Many solvers settle these before they search, whatever else is wrong with them.
        let searches = !matches!((self.shortcut)(maze), Some(Answer(_)));
        let is_settled_early =
            searches && trial.earlier.is_none() && (food(maze) == maze.start() || maze.goals().is_empty());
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

/// The stack and the explored cells of the common tutorial, which does not mark the start.
pub(super) fn marked_without_start(maze: &Maze, order: Order) -> Marked {
    const MAX_STEPS: usize = 1_000_000;
    let (mut on_stack, mut explored) = (maze.grid().blank(), maze.grid().blank());
    let mut stack = vec![(maze.start(), order.into_iter())];
    for _ in 0..MAX_STEPS {
        let Some((here, untried)) = stack.last_mut().filter(|(here, _)| !maze.is_goal(*here)) else { break };
        if let Some(next) =
            untried.map(|way| here.step(way)).find(|&next| maze.grid().is_open(next) && !on_stack.is_open(next))
        {
            on_stack.set(next, true);
            explored.set(next, true);
            stack.push((next, order.into_iter()));
        } else {
            on_stack.set(*here, false);
            stack.pop();
        }
    }
    views(maze, on_stack, explored)
}
