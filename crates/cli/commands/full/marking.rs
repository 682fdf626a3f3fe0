//! What `check` and `class` share.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use mazegrade_grader::Suite;
use mazegrade_marker::{Exam, Sandbox};

use crate::options::{BUILT_IN, CasesOption, find_assignment};
use crate::terminal;

#[derive(Args)]
pub(super) struct MarkingOptions {
    #[command(flatten)]
    pub(super) cases: CasesOption,
    /// Run students' code with your own rights, where confinement is not available
    #[arg(long)]
    pub(super) unconfined: bool,
}

pub(super) fn read_exam(mut suite: Suite, assignment: &str) -> Result<Exam> {
    let spec = find_assignment(&mut suite, assignment)?;
    let exam = mazegrade_marker::load_exam(&suite, &Suite::built_in(BUILT_IN), &spec)?;
    exam.check_usable()?;
    Ok(exam)
}

/// It also says which cases and rubric those are.
pub(super) fn load_exam(suite: Suite, assignment: &str) -> Result<Exam> {
    let exam = read_exam(suite, assignment)?;
    terminal::note(&format!("Marking with {}", exam.origin));
    Ok(exam)
}

/// A sandbox that Ctrl-C stops, so that marking unwinds and leaves no process or scratch file.
pub(super) fn sandbox(is_confined: bool) -> Result<Arc<Sandbox>> {
    let sandbox = Arc::new(Sandbox::new(is_confined)?);
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        let watched = Arc::downgrade(&sandbox);
        std::thread::spawn(move || {
            signals
                .forever()
                .filter_map(|_| watched.upgrade())
                .for_each(|sandbox| sandbox.stop())
        });
    }
    Ok(sandbox)
}

#[derive(Args)]
pub(super) struct PointsOption {
    /// What the autograder is worth on Gradescope [default: the assignment's total there]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(super) points: Option<f64>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("it must be a number above 0")
}
