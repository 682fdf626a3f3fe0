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

pub(super) fn load_exam(mut suite: Suite, assignment: &str) -> Result<Exam> {
    let spec = find_assignment(&mut suite, assignment)?;
    let exam = mazegrade_marker::load_exam(&suite, &Suite::built_in(BUILT_IN), &spec)?;
    exam.check_usable()?;
    terminal::note(&format!("Marking with {}", exam.origin()));
    Ok(exam)
}

impl MarkingOptions {
    /// A sandbox that Ctrl-C stops, so that marking unwinds and leaves no process or scratch file.
    pub(super) fn sandbox(&self) -> Result<Arc<Sandbox>> {
        let sandbox = Arc::new(Sandbox::new(!self.unconfined)?);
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
}
