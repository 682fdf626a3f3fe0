//! The bugs that the compiler or a crash shows directly, with no model to match.

use super::runner::Ran;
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
