//! One model of a student's program, with a knob for each way in which it can be wrong. What it
//! prints goes through the same judge as a student's output.

use std::collections::VecDeque;

use mazegrade_core::routes::{self, Route};
use mazegrade_core::{Grid, Maze, Moves, Order, Pos};
use mazegrade_grader::assignment::{Contract, Field, Key, Question};

use crate::answer::question::{Asked, Mistake, Slip};
use crate::exam::{Exam, Trial};
use crate::explain::Model;

/// A model with more moves than it should have is stopped after this many.
const MOST_STEPS: usize = 60_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    Right,
    /// It gives the first path that it finds, in an order of its own.
    FirstPath,
    /// It has a stack where a breadth-first search has its queue.
    LastFirst,
    /// It goes through the paths in an order of its own.
    OwnOrder,
    /// It stops at the first dead end.
    NeverBacktracks,
    /// A cell that it has backed out of stays closed.
    NeverReopens,
    /// Its path has every cell that it has entered.
    KeepsDeadEnds,
    AlwaysYes,
    AlwaysNo,
}

/// What it does where there is no path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WithoutPath {
    SaysSo,
    Crashes,
    PrintsMore,
}

#[derive(Clone, Copy)]
pub(super) struct Knobs {
    pub(super) moves: fn(Moves) -> Moves,
    /// The maze that it believes in. Nothing if reading that goes wrong in ways of its own.
    pub(super) sees: fn(&Maze) -> Option<Maze>,
    /// Where a step from one cell to another really leads.
    pub(super) lands: fn(Pos, Pos, &Grid) -> Option<Pos>,
    pub(super) arrives: fn(&Maze, Pos) -> bool,
    pub(super) search: Search,
    pub(super) reports: fn(&mut Route),
    pub(super) prints: fn(&mut Contract),
    pub(super) without_path: WithoutPath,
}

pub(super) const RIGHT: Knobs = Knobs {
    moves: |moves| moves,
    sees: |maze| Some(maze.clone()),
    lands: |_, to, _| Some(to),
    arrives: Maze::is_goal,
    search: Search::Right,
    reports: |_| {},
    prints: |_| {},
    without_path: WithoutPath::SaysSo,
};

/// What can be seen of a run, as far as telling bugs apart goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Seen {
    pub(super) slip: Option<Slip>,
    number: Option<i64>,
}

impl Seen {
    pub(super) fn of(mistake: Option<&Mistake>) -> Self {
        Self {
            slip: mistake.map(|it| it.slip),
            number: mistake.and_then(|it| it.number),
        }
    }

    fn slipping(slip: Slip) -> Self {
        Self {
            slip: Some(slip),
            number: None,
        }
    }
}

pub(super) struct Program<'a> {
    exam: &'a Exam,
    knobs: Knobs,
    /// As it believes the output should be.
    contract: Contract,
}

impl<'a> Program<'a> {
    pub(super) fn new(exam: &'a Exam, knobs: Knobs) -> Self {
        let mut contract = exam.contract().clone();
        (knobs.prints)(&mut contract);
        Self {
            exam,
            knobs,
            contract,
        }
    }

    /// The orders that make a difference to it.
    pub(super) fn orders(&self) -> Vec<Order> {
        let own = self.exam.rules.order;
        let others =
            mazegrade_core::all_orders().filter(|&order| order != own && self.has_own_order());
        [own].into_iter().chain(others).collect()
    }

    fn has_own_order(&self) -> bool {
        match self.knobs.search {
            Search::OwnOrder => true,
            Search::Right | Search::AlwaysYes | Search::AlwaysNo => false,
            _ => !self.contract.is_ordered,
        }
    }

    /// Nothing if the model does not say what happens.
    pub(super) fn run(&self, order: Order, trial: &Trial, key: &Key) -> Option<Seen> {
        let maze = (self.knobs.sees)(&trial.maze)?;
        let walker = Walker {
            knobs: self.knobs,
            maze: &maze,
            moves: (self.knobs.moves)(self.exam.rules.moves).in_order(order),
        };
        let mut routes = walker.routes(&self.contract)?;
        routes.iter_mut().for_each(self.knobs.reports);
        match self.knobs.without_path {
            WithoutPath::Crashes if routes.is_empty() => return Some(Seen::slipping(Slip::Crash)),
            WithoutPath::PrintsMore if routes.is_empty() => {
                return Some(Seen::slipping(Slip::Unreadable));
            }
            _ => {}
        }
        let shows_grid = self.contract.output.has(Field::Grid);
        if shows_grid
            && !routes
                .iter()
                .flatten()
                .all(|&pos| trial.maze.grid().contains(pos))
        {
            return None;
        }
        let believed = Key {
            fewest_cells: routes.first().map(Vec::len),
            count: routes.len() as u64,
            routes,
        };
        let output = self
            .contract
            .right_output(&self.exam.rules, &trial.maze, &believed);
        Some(Seen::of(
            Asked::of(self.exam, trial, key).judge(&output).mistake(),
        ))
    }

    /// A failure that the model leaves open counts as a crash.
    pub(super) fn slip(&self, order: Order, trial: &Trial, key: &Key) -> Option<Slip> {
        self.run(order, trial, key)
            .map_or(Some(Slip::Crash), |seen| seen.slip)
    }
}

impl Model for Program<'_> {
    type Seen = Seen;

    fn fails(&self, order: Order, trial: &Trial) -> bool {
        self.slip(order, trial, &self.exam.key(trial)).is_some()
    }

    fn explains(&self, order: Order, trial: &Trial, seen: &Seen) -> bool {
        let (search, is_usual_order) = (self.knobs.search, order == self.exam.rules.order);
        // A depth-first search has many forms, and any may miss the shortest of several paths.
        if search == Search::FirstPath && self.contract.question == Question::Shortest {
            let may_miss =
                || trial.reachable && !routes::is_unique(&trial.maze, self.exam.rules.moves);
            return is_usual_order
                && (seen.slip.is_none()
                    || matches!(seen.slip, Some(Slip::NotShortest | Slip::Number)) && may_miss());
        }
        if !is_usual_order && !self.has_own_order() {
            return false;
        }
        let Some(predicted) = self.run(order, trial, &self.exam.key(trial)) else {
            return true;
        };
        match (predicted.slip, seen.slip) {
            (None, _) | (_, None) => predicted.slip == seen.slip,
            // What follows the words for no path may be read as anything but a crash.
            (_, Some(slip)) if self.knobs.without_path == WithoutPath::PrintsMore => {
                !matches!(slip, Slip::Crash | Slip::Runaway)
            }
            (Some(Slip::Number), _) => predicted == *seen,
            (Some(a), Some(b)) => {
                a == b || is_bad_path(a) && is_bad_path(b) && search != Search::Right
            }
        }
    }
}

fn is_bad_path(slip: Slip) -> bool {
    matches!(
        slip,
        Slip::BadStep | Slip::BadMarks | Slip::WrongEnd | Slip::WrongStart
    )
}

struct Walker<'a> {
    knobs: Knobs,
    maze: &'a Maze,
    moves: Moves,
}

impl Walker<'_> {
    fn neighbours(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let grid = self.maze.grid();
        self.moves
            .from(from)
            .filter_map(move |to| (self.knobs.lands)(from, to, grid))
    }

    /// The paths that it finds. Nothing if it runs away.
    fn routes(&self, contract: &Contract) -> Option<Vec<Route>> {
        let start = self.maze.start();
        let is_exhaustive = contract.question.is_exhaustive();
        match self.knobs.search {
            Search::AlwaysYes => Some(vec![vec![start]]),
            Search::AlwaysNo => Some(Vec::new()),
            _ if !self.maze.grid().is_open(start) => Some(Vec::new()),
            Search::LastFirst => Some(self.breadth_first().into_iter().collect()),
            Search::Right if !is_exhaustive && !contract.is_ordered => {
                Some(self.breadth_first().into_iter().collect())
            }
            search => self.depth_first(is_exhaustive && search != Search::FirstPath),
        }
    }

    fn breadth_first(&self) -> Option<Route> {
        let mut free = self.maze.grid().open_set();
        free.remove(self.maze.start());
        let mut waiting = VecDeque::from([vec![self.maze.start()]]);
        let take = if self.knobs.search == Search::LastFirst {
            VecDeque::pop_back
        } else {
            VecDeque::pop_front
        };
        while let Some(route) = take(&mut waiting) {
            let here = route[route.len() - 1];
            if (self.knobs.arrives)(self.maze, here) {
                return Some(route);
            }
            for next in self.neighbours(here) {
                if free.contains(next) {
                    free.remove(next);
                    waiting.push_back([&route[..], &[next]].concat());
                }
            }
        }
        None
    }

    fn depth_first(&self, finds_all: bool) -> Option<Vec<Route>> {
        let (search, start) = (self.knobs.search, self.maze.start());
        let mut free = self.maze.grid().open_set();
        free.remove(start);
        let (mut found, mut entered) = (Vec::new(), vec![start]);
        let mut stack = vec![(start, self.neighbours(start))];
        for _ in 0..MOST_STEPS {
            let Some((here, untried)) = stack.last_mut() else {
                return Some(found);
            };
            let (here, has_arrived) = (*here, (self.knobs.arrives)(self.maze, *here));
            if let Some(next) = untried.find(|&next| !has_arrived && free.contains(next)) {
                free.remove(next);
                entered.push(next);
                stack.push((next, self.neighbours(next)));
                continue;
            }
            if has_arrived {
                let on_stack = stack.iter().map(|(pos, _)| *pos).collect();
                found.push(if search == Search::KeepsDeadEnds {
                    entered.clone()
                } else {
                    on_stack
                });
            }
            let gives_up = !has_arrived && search == Search::NeverBacktracks;
            if gives_up || has_arrived && !finds_all {
                return Some(found);
            }
            stack.pop();
            free.set(
                here,
                finds_all && (has_arrived || search != Search::NeverReopens),
            );
        }
        None
    }
}
