//! The built-in handouts, and an instructor's `own`. Each folder has only the checks that are
//! particular to one, and its driver.

mod handout;
mod kit;
mod member;
pub(crate) mod names;
mod own;
mod rat;
mod traversal;

use std::sync::Arc;

use anyhow::Result;
pub(crate) use handout::{Checked, Checker, Handout};
pub use kit::{kit, reproduction, reproduction_paths};
use mazegrade_core::Assignment;
use mazegrade_grader::Suite;
use mazegrade_grader::assignment::Spec;
use mazegrade_grader::parallel::Jobs;

use crate::exam::Exam;
use crate::explain::{Audit, NewCase};

/// The one list of them.
pub(crate) fn of(spec: &Spec) -> &'static Handout {
    match spec.base() {
        Some(Assignment::Rat) => &rat::HANDOUT,
        Some(Assignment::Traversal) => &traversal::HANDOUT,
        None => &own::HANDOUT,
    }
}

/// Reads a suite's cases and rubric for one assignment. A case that is invalid or claims a wrong
/// answer is an error.
pub fn load_exam(suite: &Suite, built_in: &Suite, spec: &Arc<Spec>) -> Result<Exam> {
    Exam::load(suite, built_in, spec, &of(spec).outline)
}

/// Runs the known bugs against an exam. `spare` is the built-in exam, whose cases seed the
/// suggestions.
pub fn audit(exam: &Exam, spare: &Exam, jobs: Jobs<'_>) -> Result<Audit> {
    Audit::run(exam, spare, &(of(&exam.spec).suspects)(exam), jobs)
}

/// New cases for an assignment, within the suite's rubric. Its present cases are not read.
pub fn write_suite(
    suite: &Suite,
    built_in: &Suite,
    spec: &Arc<Spec>,
    seed: Option<u64>,
) -> Result<Vec<NewCase>> {
    let handout = of(spec);
    let exam = match spec.base() {
        Some(_) => load_exam(built_in, built_in, spec)?,
        None => Exam::blank(suite, built_in, spec, &handout.outline)?,
    };
    (handout.suite)(&exam, seed)
}
