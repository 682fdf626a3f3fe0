//! The built-in handouts. Each folder has only the checks that are particular to one, and its
//! driver.

mod handout;
mod member;
mod rat;
mod traversal;

use anyhow::Result;
pub(crate) use handout::{Checked, Checker, Handout};
use mazegrade_core::Assignment;
use mazegrade_grader::Suite;
use mazegrade_grader::parallel::Jobs;

use crate::exam::Exam;
use crate::explain::Audit;

/// The one list of them.
pub(crate) fn of(assignment: Assignment) -> &'static Handout {
    match assignment {
        Assignment::Rat => &rat::HANDOUT,
        Assignment::Traversal => &traversal::HANDOUT,
    }
}

/// Reads a suite's cases and rubric for one assignment. A case that is invalid or claims a wrong
/// answer is an error.
pub fn load_exam(suite: &Suite, built_in: &Suite, assignment: Assignment) -> Result<Exam> {
    Exam::load(suite, built_in, assignment, &of(assignment).outline)
}

/// Runs the known bugs against an exam. `spare` is the built-in exam, whose cases seed the
/// suggestions.
pub fn audit(exam: &Exam, spare: &Exam, jobs: Jobs<'_>) -> Result<Audit> {
    Audit::run(exam, spare, &(of(exam.assignment).suspects)(exam), jobs)
}
