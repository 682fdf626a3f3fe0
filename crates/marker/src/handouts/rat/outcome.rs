//! What a search did on one maze, as far as marking it and telling bugs apart goes.

use crate::exam::Trial;
use crate::language::{CrashKind, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Answer(bool),
    OutOfRange,
    EmptyStack,
    MissingReturn,
    Uninitialised,
    Runaway,
    OtherCrash,
}

impl Outcome {
    /// For a search that gave no answer.
    pub(super) fn of_stop(stop: Option<&Stop>, has_static_matrix: bool) -> Self {
        let kind = match stop {
            Some(Stop::Crash { kind, .. }) => kind,
            Some(_) => return Self::Runaway,
            None => return Self::OtherCrash,
        };
        match kind {
            CrashKind::OutOfRange | CrashKind::Overrun => Self::OutOfRange,
            // Only where the matrices are static can this be a step off the maze.
            CrashKind::OutOfFixedArray if has_static_matrix => Self::OutOfRange,
            CrashKind::EmptyStack => Self::EmptyStack,
            CrashKind::MissingReturn => Self::MissingReturn,
            CrashKind::Uninitialised => Self::Uninitialised,
            CrashKind::OutOfFixedArray | CrashKind::Freed | CrashKind::Other => Self::OtherCrash,
        }
    }

    pub(super) fn is_right(self, trial: &Trial) -> bool {
        self == Self::Answer(trial.reachable)
    }
}
