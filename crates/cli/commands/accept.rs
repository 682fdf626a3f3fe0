use anyhow::{Result, ensure};
use clap::Args;
use mazegrade_grader::snapshot::Update;
use mazegrade_grader::text::printable;
use mazegrade_grader::{files, grade, report};

use crate::exit::Exit;
use crate::options::{CasesOption, JobsOption};
use crate::terminal;

/// Write the snapshots of the cases whose answers are right
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade accept
  mazegrade accept rat/handout-1
  mazegrade accept --prune")]
pub(super) struct Accept {
    /// Accept only the cases whose id contains one of these
    filter: Vec<String>,
    /// Also delete the snapshots that have no case file
    #[arg(long)]
    prune: bool,
    #[command(flatten)]
    cases: CasesOption,
    #[command(flatten)]
    jobs: JobsOption,
}

impl Accept {
    pub(super) fn run(self) -> Result<Exit> {
        let suite = self.cases.suite()?;
        ensure!(
            !suite.is_built_in(),
            "the built-in cases cannot be changed; copy them with `mazegrade init cases`"
        );
        let mut run = self.jobs.run("cases", |jobs| {
            grade(&suite, &self.filter, Update::Always, jobs)
        })?;
        if self.prune {
            for orphan in run.orphans.drain(..) {
                files::remove(&orphan.file)?;
                terminal::print(&format!(
                    "removed {}\n",
                    printable(&orphan.file.to_string_lossy())
                ))?;
            }
        }
        terminal::print_styled(&report::text(&run, &self.cases.caller(), false))?;
        Ok(super::grade::exit_of(&run))
    }
}
