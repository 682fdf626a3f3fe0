use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use mazegrade_grader::snapshot::Update;
use mazegrade_grader::{CaseStatus, SuiteResult, grade, report};

use crate::exit::Exit;
use crate::options::{CasesOption, JobsOption};
use crate::terminal;

/// Run cases against the reference solvers, and check answers and snapshots
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade grade
  mazegrade grade handout --verbose
  mazegrade grade --format junit")]
pub(super) struct Grade {
    /// Run only the cases whose id contains one of these
    filter: Vec<String>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List the cases that pass too
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    cases: CasesOption,
    #[command(flatten)]
    jobs: JobsOption,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Github,
}

impl Grade {
    pub(super) fn run(self) -> Result<Exit> {
        let (suite, caller, update) = (
            self.cases.suite()?,
            self.cases.caller(),
            Update::from_env()?,
        );
        let run = self
            .jobs
            .run("cases", |jobs| grade(&suite, &self.filter, update, jobs))?;
        match self.format {
            Format::Text => terminal::print_styled(&report::text(&run, &caller, self.verbose))?,
            Format::Json => terminal::print(&report::json(&run))?,
            Format::Junit => terminal::print(&report::junit(&run, &caller))?,
            Format::Github => {
                terminal::print(&report::annotations(&run, &caller))?;
                if let Some(path) =
                    std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
                {
                    let summary = File::options().create(true).append(true).open(path);
                    let written = summary.and_then(|mut file| {
                        file.write_all(report::job_summary(&run, &caller).as_bytes())
                    });
                    written.context("cannot write the job summary")?;
                }
            }
        }
        let exit = exit_of(&run);
        // The program ends here, and freeing thousands of results one by one would only delay that.
        std::mem::forget((suite, run));
        Ok(exit)
    }
}

pub(super) fn exit_of(run: &SuiteResult) -> Exit {
    if run.count(CaseStatus::Invalid) > 0 {
        Exit::BadInput
    } else {
        Exit::done_if(run.is_clean())
    }
}
