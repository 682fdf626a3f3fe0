//! A finished [`SuiteResult`] in each output format.

mod github;
mod json;
mod junit;
mod text;

pub use github::{annotations, job_summary};
pub use json::{Cells, json};
pub use junit::junit;
pub use text::text;

use std::path::Path;

use crate::text::{count, printable, shell_word};
use crate::{CaseResult, CaseStatus, SuiteResult};

/// How the user calls the program, for the commands that reports suggest.
#[derive(Clone, Debug)]
pub struct Caller {
    /// `mazegrade`, or `cargo xtask`.
    pub program: String,
    /// The `--cases` folder, if one was given.
    pub cases: Option<String>,
}

impl Caller {
    /// A command line to copy.
    pub fn command(&self, name: &str, arguments: &[&str]) -> String {
        let cases = self.cases.iter().flat_map(|cases| ["--cases", cases]);
        let words: String = cases
            .chain(arguments.iter().copied())
            .map(|word| format!(" {}", shell_word(word)))
            .collect();
        format!("{} {name}{words}", self.program)
    }
}

/// Something that fails the run, worded once for every format.
struct Finding<'a> {
    kind: &'static str,
    name: String,
    title: Option<String>,
    file: &'a Path,
    line: usize,
    message: String,
    diff: &'a str,
    next: String,
}

impl<'a> Finding<'a> {
    fn of(outcome: &'a CaseResult, caller: &Caller) -> Option<Self> {
        let command = |name| caller.command(name, &[outcome.id.trim_start_matches('-')]);
        let problem = || {
            outcome
                .problem
                .as_ref()
                .map(|problem| problem.describe(&outcome.file))
                .unwrap_or_default()
        };
        let (message, next) = match outcome.status {
            CaseStatus::Passed => return None,
            CaseStatus::Failed => (
                problem(),
                format!(
                    "Fix the solver or the case, then run `{}`.",
                    command("grade")
                ),
            ),
            CaseStatus::Invalid => (
                problem(),
                format!("Fix the file, then run `{}`.", command("grade")),
            ),
            CaseStatus::Changed => (
                "The answer is right, but the snapshot differs.".into(),
                format!("If you meant this, run `{}`.", command("accept")),
            ),
            CaseStatus::New => (
                "The answer is right, but there is no snapshot yet.".into(),
                format!("To keep it, run `{}`.", command("accept")),
            ),
        };
        Some(Self {
            kind: outcome.status.name(),
            name: printable(&outcome.id),
            title: outcome.title.as_deref().map(printable),
            file: &outcome.file,
            line: outcome.problem.as_ref().map_or(1, |problem| problem.line),
            message,
            diff: outcome.diff.as_deref().unwrap_or_default(),
            next,
        })
    }

    fn orphans(run: &'a SuiteResult, caller: &Caller) -> impl Iterator<Item = Self> {
        run.orphans.iter().map(|orphan| Self {
            kind: "orphaned",
            name: printable(&orphan.file.to_string_lossy()),
            title: None,
            file: &orphan.file,
            line: 1,
            message: "This snapshot has no case file.".into(),
            diff: &orphan.diff,
            next: format!(
                "Restore the case, or remove the snapshot with `{}`.",
                caller.command("accept", &["--prune"])
            ),
        })
    }

    fn all(run: &'a SuiteResult, caller: &Caller) -> impl Iterator<Item = Self> {
        run.outcomes
            .iter()
            .filter_map(|outcome| Self::of(outcome, caller))
            .chain(Self::orphans(run, caller))
    }

    fn details(&self) -> String {
        format!("{}\n{}{}", self.message, self.diff, self.next)
    }
}

/// The run in one line.
fn tally(run: &SuiteResult) -> String {
    let statuses = CaseStatus::ALL
        .into_iter()
        .map(|status| (run.count(status), status.name()));
    let counts = statuses
        .chain([(run.orphans.len(), "orphaned")])
        .filter(|&(number, name)| number > 0 || name == "passed");
    let counts: Vec<String> = counts
        .map(|(number, name)| format!("{number} {name}"))
        .collect();
    format!(
        "{} from {}: {}",
        count(run.outcomes.len(), "case"),
        run.origin,
        counts.join(", ")
    )
}
