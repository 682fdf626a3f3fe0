use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use mazegrade_grader::Suite;
use mazegrade_marker::{audit, load_exam};

use crate::exit::Exit;
use crate::options::{BUILT_IN, CasesOption, JobsOption, find_assignment};
use crate::terminal;

/// Show which known bugs the cases catch, and what each bug costs
#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazegrade audit\n  mazegrade audit --assignment rat --verbose"
)]
pub(in crate::commands) struct Audit {
    /// Audit only this assignment [default: each that has cases]
    #[arg(long, short, value_name = "NAME")]
    assignment: Option<String>,
    #[command(flatten)]
    cases: CasesOption,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Name every case that catches a bug
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    jobs: JobsOption,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Audit {
    pub(super) fn run(self) -> Result<Exit> {
        let (mut suite, built_in) = (self.cases.suite()?, Suite::built_in(BUILT_IN));
        let mut audits = Vec::new();
        let specs = match &self.assignment {
            Some(name) => vec![find_assignment(&mut suite, name)?],
            None => suite.specs.iter().cloned().collect(),
        };
        for assignment in &specs {
            let exam = load_exam(&suite, &built_in, assignment)?;
            if !exam.is_empty() {
                let spare = load_exam(&built_in, &built_in, assignment)?;
                audits.push(self.jobs.run("bugs", |jobs| audit(&exam, &spare, jobs))?);
            }
        }
        ensure!(
            !audits.is_empty(),
            "there is no case to audit in {}",
            suite.origin()
        );
        terminal::print(&match self.format {
            Format::Text => audits
                .iter()
                .map(|audit| audit.text(self.verbose))
                .collect::<Vec<_>>()
                .join("\n"),
            Format::Json => format!(
                "{:#}\n",
                serde_json::json!({ "format": 1, "audits": audits })
            ),
        })?;
        Ok(Exit::done_if(
            audits.iter().all(mazegrade_marker::Audit::passes),
        ))
    }
}
