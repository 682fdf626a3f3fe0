//! A finished [`SuiteResult`] in each output format.

mod github;
mod json;
mod junit;
mod text;

pub use github::{annotations, job_summary};
pub use json::{Cells, json};
pub use junit::junit;
pub use text::text;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::text::{count, indent, printable, shell_word};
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

const RENAMED: &str = "renamed";
const KINDS: [&str; 6] = ["failed", "invalid", "changed", "new", RENAMED, "orphaned"];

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
        if let Some(old) = outcome.renamed_from.as_ref().filter(|_| !outcome.accepted) {
            return Some(Self {
                kind: RENAMED,
                name: printable(&outcome.id),
                title: None,
                file: &outcome.file,
                line: 1,
                message: format!("its snapshot is {}.", printable(&old.to_string_lossy())),
                diff: "",
                next: format!("To move that, run `{}`.", command("accept")),
            });
        }
        let problem = || describe_mistakes(outcome);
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
            line: outcome
                .mistakes
                .first()
                .map_or(1, |first| first.problem.line),
            message,
            diff: outcome.diff.as_deref().unwrap_or_default(),
            next,
        })
    }

    fn orphans(run: &'a SuiteResult, caller: &Caller) -> impl Iterator<Item = Self> {
        let renamed: HashSet<_> = run
            .outcomes
            .iter()
            .flat_map(|case| &case.renamed_from)
            .collect();
        let orphans = run
            .orphans
            .iter()
            .filter(move |orphan| !renamed.contains(&orphan.file));
        orphans.map(|orphan| Self {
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

    /// Wrong answers come first, and what only needs accepting last.
    fn all(run: &'a SuiteResult, caller: &Caller) -> Vec<Self> {
        let cases = run
            .outcomes
            .iter()
            .filter_map(|outcome| Self::of(outcome, caller));
        let mut findings: Vec<Self> = cases.chain(Self::orphans(run, caller)).collect();
        findings.sort_by_key(|finding| KINDS.iter().position(|kind| *kind == finding.kind));
        findings
    }

    fn details(&self) -> String {
        format!("{}\n{}{}", self.message, self.diff, self.next)
    }
}

fn describe_mistakes(outcome: &CaseResult) -> String {
    let mut text = String::new();
    for mistake in &outcome.mistakes {
        text += &mistake.problem.describe(&outcome.file);
        text += &format!("\n{}", indent(&mistake.picture, "  "));
    }
    text.trim_end().to_owned()
}

/// The run in one line, and then each solver that is wrong.
fn tally(run: &SuiteResult, findings: &[Finding<'_>]) -> String {
    let mut counts = vec![format!("{} passed", run.count(CaseStatus::Passed))];
    for kind in KINDS {
        let number = findings
            .iter()
            .filter(|finding| finding.kind == kind)
            .count();
        counts.extend((number > 0).then(|| format!("{number} {kind}")));
    }
    let cases = count(run.outcomes.len(), "case");
    let mut text = format!("{cases} from {}: {}", run.origin, counts.join(", "));
    let mut failures: BTreeMap<&str, usize> = BTreeMap::new();
    let mistakes = run.outcomes.iter().flat_map(|outcome| &outcome.mistakes);
    for solver in mistakes.filter_map(|mistake| mistake.solver) {
        *failures.entry(solver).or_default() += 1;
    }
    for (solver, number) in failures {
        text += &format!("\nThe solver `{solver}` fails {}.", count(number, "case"));
    }
    text
}
