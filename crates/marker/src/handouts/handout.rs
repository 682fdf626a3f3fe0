//! What the marker needs of a handout.

use std::sync::Arc;

use anyhow::Result;

use crate::exam::{Exam, Outline};
use crate::explain::Suspect;
use crate::language::{Installation, Refusal};
use crate::{Marks, Sandbox, Submission};

pub(crate) struct Handout {
    pub(crate) outline: Outline,
    /// The name and text of a right answer. If it loses points, the machine or the rubric is at
    /// fault.
    pub(crate) known_good: (&'static str, &'static str),
    /// Finds the compiler.
    pub(crate) checker: fn(Arc<Sandbox>) -> Result<Box<dyn Checker>>,
    /// The known bugs, for the audit.
    pub(crate) suspects: fn(&Exam) -> Vec<Suspect<'_>>,
}

/// Builds, runs, judges and explains one submission after another, from any number of threads.
pub(crate) trait Checker: Send + Sync {
    fn installation(&self) -> &Installation;

    /// There is at least one file.
    fn check(&self, exam: &Exam, submission: &Submission) -> Result<Checked>;
}

pub(crate) enum Checked {
    Unbuildable(Refusal),
    /// It lacks the class of this name.
    NoClass(&'static str),
    Ran {
        marks: Box<Marks>,
        hit_limit: bool,
    },
}
