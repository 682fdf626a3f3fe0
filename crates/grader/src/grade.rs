//! Runs cases: solve, verify, compare with `[expect]`, and only then look at the snapshot.

use std::path::PathBuf;

use anyhow::{Result, bail};
use mazegrade_core::{Path, Pos, Solution, solve, verify};

use crate::parallel::Jobs;
use crate::snapshot::{self, Update};
use crate::{Case, Problem, Suite, files};

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseStatus {
    /// The answer is right and the snapshot matches, or was just accepted.
    Passed,
    /// The verifier or `[expect]` rejects the answer.
    Failed,
    /// The answer is right but the snapshot differs.
    Changed,
    /// The answer is right but there is no snapshot.
    New,
    /// The case file is wrong.
    Invalid,
}

impl CaseStatus {
    /// Every status.
    pub const ALL: [Self; 5] = [
        Self::Passed,
        Self::Failed,
        Self::Changed,
        Self::New,
        Self::Invalid,
    ];

    /// The name in reports.
    pub const fn name(self) -> &'static str {
        ["passed", "failed", "changed", "new", "invalid"][self as usize]
    }
}

/// One case's result.
#[derive(Debug)]
pub struct CaseResult {
    /// The case's path under the cases folder, without `.toml`.
    pub id: String,
    /// The case file.
    pub file: PathBuf,
    /// What the case is for.
    pub title: Option<String>,
    /// How it ended.
    pub status: CaseStatus,
    /// The walk's path.
    pub path: Option<Path>,
    /// Why it is failed or invalid.
    pub problem: Option<Problem>,
    /// How the snapshot differs, when it is changed or new.
    pub diff: Option<String>,
    /// Whether this run wrote the accepted snapshot.
    pub accepted: bool,
}

/// A snapshot with no case.
#[derive(Debug)]
pub struct Orphan {
    /// The snapshot file.
    pub file: PathBuf,
    /// Its content, as removed lines.
    pub diff: String,
}

/// Everything that the reports say.
#[derive(Debug)]
pub struct SuiteResult {
    /// Where the cases came from.
    pub origin: String,
    /// Sorted by id.
    pub outcomes: Vec<CaseResult>,
    /// Sorted by name.
    pub orphans: Vec<Orphan>,
}

impl SuiteResult {
    /// The number of cases with a status.
    pub fn count(&self, status: CaseStatus) -> usize {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.status == status)
            .count()
    }

    /// Whether every case passed and no snapshot is orphaned.
    pub fn is_clean(&self) -> bool {
        self.count(CaseStatus::Passed) == self.outcomes.len() && self.orphans.is_empty()
    }
}

/// Runs the cases that the filters select. Selecting none is an error.
pub fn grade(
    suite: &Suite,
    filters: &[String],
    update: Update,
    jobs: Jobs<'_>,
) -> Result<SuiteResult> {
    let cases = suite.cases(filters);
    if cases.is_empty() && filters.is_empty() {
        bail!("there is no case file in {}", suite.origin());
    } else if cases.is_empty() {
        bail!(
            "no case in {} has `{}` in its id",
            suite.origin(),
            filters.join("` or `")
        );
    }
    let update = if suite.is_built_in() {
        Update::No
    } else {
        update
    };
    let outcomes = jobs
        .map(&cases, |(id, name)| run_case(suite, id, name, update))
        .into_iter()
        .collect::<Result<_>>()?;
    let orphan = |name| Orphan {
        file: suite.path(name),
        diff: snapshot::diff(&snapshot::stored(suite, name).unwrap_or_default(), ""),
    };
    Ok(SuiteResult {
        origin: suite.origin(),
        outcomes,
        orphans: suite.orphans(filters).into_iter().map(orphan).collect(),
    })
}

fn run_case(suite: &Suite, id: &str, name: &str, update: Update) -> Result<CaseResult> {
    let mut outcome = CaseResult {
        id: id.to_owned(),
        file: suite.path(name),
        title: None,
        status: CaseStatus::Invalid,
        path: None,
        problem: None,
        diff: None,
        accepted: false,
    };
    let (accepted, pending) = (format!("{id}.snap"), format!("{id}.snap.new"));
    let mut keep_pending = false;
    if let Some(body) = answer(suite, name, &mut outcome) {
        let stored = snapshot::stored(suite, &accepted);
        outcome.status = match &stored {
            Some(stored) if stored == body.trim_end() => CaseStatus::Passed,
            Some(_) => CaseStatus::Changed,
            None => CaseStatus::New,
        };
        match (outcome.status, update) {
            (_, Update::Force)
            | (CaseStatus::Changed | CaseStatus::New, Update::Always)
            | (CaseStatus::New, Update::Unseen) => {
                files::write(&suite.path(&accepted), snapshot::file_text(name, &body))?;
                (outcome.status, outcome.accepted) = (CaseStatus::Passed, true);
            }
            (CaseStatus::Passed, _) => {}
            _ => {
                outcome.diff = Some(snapshot::diff(&stored.unwrap_or_default(), &body));
                keep_pending = true;
                if update != Update::No {
                    files::write(&suite.path(&pending), snapshot::file_text(name, &body))?;
                }
            }
        }
    }
    // A pending file that is out of date must not be left for `cargo insta accept`.
    if !keep_pending && suite.has(&pending) {
        files::remove(&suite.path(&pending))?;
    }
    Ok(outcome)
}

/// The snapshot's body, which exists only for a right answer.
fn answer(suite: &Suite, name: &str, outcome: &mut CaseResult) -> Option<String> {
    let case = suite
        .load(name)
        .map_err(|problem| outcome.problem = Some(problem))
        .ok()?;
    let solution = solve(&case.maze, case.assignment.order());
    let body =
        judge(&case, &solution).map(|()| snapshot::render(case.assignment, &case.maze, &solution));
    (outcome.status, outcome.title, outcome.path) = (CaseStatus::Failed, case.title, solution.path);
    let problem = |Disagreement { line, message }| {
        Problem::on_line(&suite.text(name).unwrap_or_default(), line, message)
    };
    body.map_err(|wrong| outcome.problem = Some(problem(wrong)))
        .ok()
}

/// Why an answer is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// The line of the case file that it is about.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

/// Checks an answer with the verifier and against `[expect]`.
pub fn judge(case: &Case, solution: &Solution) -> Result<(), Disagreement> {
    let refuse = |line, message| Err(Disagreement { line, message });
    let line = case.reachable.line;
    if let Err(flaw) = verify::solution(&case.maze, solution) {
        return refuse(line, format!("the solver's answer is wrong: {flaw}"));
    }
    match (&solution.path, case.reachable.value) {
        (Some(path), false) => {
            return refuse(
                line,
                format!("the case expects no path, but one leads to {}", path.end()),
            );
        }
        (None, true) => return refuse(line, "the case expects a path, but there is none".into()),
        _ => {}
    }
    let Some(claim) = &case.path else {
        return Ok(());
    };
    let walked: Vec<Pos> = solution.path.iter().flat_map(Path::cells).collect();
    for step in 0..walked.len().max(claim.value.len()) {
        let (expected, found) = (claim.value.get(step), walked.get(step));
        if expected != found {
            let [expected, found] =
                [expected, found].map(|cell| cell.map_or("nothing".into(), Pos::to_string));
            let number = step + 1;
            return refuse(
                claim.line,
                format!(
                    "cell {number} of the path is expected to be {expected}, but the walk has \
                     {found}"
                ),
            );
        }
    }
    Ok(())
}
