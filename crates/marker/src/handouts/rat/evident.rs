//! The bugs that the compiler or a crash shows directly, with no model to match.

use mazegrade_core::{Goal, Grid, Maze, Order, Pos};

use super::runner::Ran;
use crate::answer::visited::{self, Matrices};
use crate::explain::BugName;
use crate::language::{CrashKind, Stop};

pub(super) const STATIC_MATRIX: BugName = BugName {
    id: "static-matrix",
    behaviour: "keeps a matrix in a static array",
    hint: "Allocate both matrices once their size is known.",
};
const OVERRUN: BugName = BugName {
    id: "overrun",
    behaviour: "writes past the end of an array that it allocated too small",
    hint: "Compare each size that you allocate with the largest index that you use.",
};
const FREED: BugName = BugName {
    id: "freed",
    behaviour: "uses memory after freeing it",
    hint: "Which members are still needed after `isReachable` returns?",
};
const PRINTS_NOTHING: BugName = BugName {
    id: "prints-nothing",
    behaviour: "prints nothing in `print_visited`",
    hint: "It should print one line for each row of the maze.",
};

pub(super) const PRINTS_TOO_LITTLE: BugName = BugName {
    id: "prints-too-little",
    behaviour: "leaves a row or a column out of the visited matrix",
    hint: "Check the bounds of both loops in `print_visited`.",
};

/// Whether most of the larger runs print a matrix that is one row or one column short.
pub(super) fn prints_too_little(failed: &[&Ran<'_>], order: Order) -> bool {
    const LEAST_SIDE: usize = 3;
    let has_size = |ran: &Ran<'_>, rows: usize, cols: usize| {
        let grid = Grid::from_fn(rows, cols, |pos| ran.trial.maze.grid().is_open(pos));
        let maze = grid.map(|grid| Maze::new(grid, Pos::default(), Goal::Exit));
        let Ok(Ok(maze)) = maze else { return false };
        let layout = visited::choose_layout(&[(&maze, ran.output())], order);
        !Matrices::read(&maze, ran.output(), layout)
            .pictures
            .is_empty()
    };
    let mut verdicts = Vec::new();
    for ran in failed {
        let (rows, cols) = (ran.trial.maze.grid().rows(), ran.trial.maze.grid().cols());
        if rows.min(cols) >= LEAST_SIDE {
            let is_short = has_size(ran, rows - 1, cols) || has_size(ran, rows, cols - 1);
            verdicts.push(is_short && !has_size(ran, rows, cols));
        }
    }
    // A heading can pass for the missing row on a maze of its width.
    2 * verdicts.iter().filter(|&&is_short| is_short).count() > verdicts.len()
}

/// The bug that all these failed runs show, if there is one.
pub(super) fn bug_of(failed: &[&Ran<'_>]) -> Option<BugName> {
    let all_crash = |wanted: CrashKind| {
        failed
            .iter()
            .all(|ran| matches!(&ran.stop, Some(Stop::Crash { kind, .. }) if *kind == wanted))
    };
    let is_silent = |ran: &&Ran<'_>| {
        ran.is_right() && ran.stop.is_none() && ran.trace.printed.trim().is_empty()
    };
    let shown = [
        (all_crash(CrashKind::Overrun), OVERRUN),
        (all_crash(CrashKind::Freed), FREED),
        (failed.iter().all(is_silent), PRINTS_NOTHING),
    ];
    shown
        .into_iter()
        .find_map(|(is_shown, bug)| is_shown.then_some(bug))
}
