//! Runs cases: solve, verify, compare with `[expect]`, and only then look at the snapshot.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mazegrade_core::Path;
use mazegrade_core::routes::Route;
use mazegrade_core::solvers::Answer;

use crate::parallel::Jobs;
use crate::snapshot::{self, Update};
use crate::{Problem, Suite, files, judge};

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
    /// What the case's solver says. Nothing if the case is invalid.
    pub reachable: Option<bool>,
    /// The path that it gives.
    pub path: Option<Trail>,
    /// Why it is failed or invalid.
    pub mistakes: Vec<Mistake>,
    /// The snapshot with no case that has this new case's very text.
    pub renamed_from: Option<PathBuf>,
    /// How long it took.
    pub time: Duration,
    /// How the snapshot differs, when it is changed or new.
    pub diff: Option<String>,
    /// Whether this run wrote the accepted snapshot.
    pub accepted: bool,
}

/// A path, in the form in which its solver gave it.
#[derive(Debug)]
pub enum Trail {
    /// By the four moves, at a byte a step.
    Straight(Path),
    /// By any moves.
    Any(Route),
}

/// One thing that is wrong with a case or with a solver's answer to it.
#[derive(Debug)]
pub struct Mistake {
    /// The line and the message.
    pub problem: Problem,
    /// The solver that is to blame, if one is.
    pub solver: Option<&'static str>,
    /// The maze with the flaw, or nothing.
    pub picture: String,
}

impl From<Problem> for Mistake {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            solver: None,
            picture: String::new(),
        }
    }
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
    /// How long the run took.
    pub time: Duration,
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
    let started = Instant::now();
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
    // A filter that selects a renamed case seldom selects its old name too.
    let mut orphans_by_body: HashMap<String, Vec<&str>> = HashMap::new();
    let mut orphans = suite.orphans(&[]);
    for name in orphans.iter().rev().filter(|name| name.ends_with(".snap")) {
        let body = snapshot::stored(suite, name).unwrap_or_default();
        orphans_by_body.entry(body).or_default().push(name);
    }
    let is_orphaned = |body: &str| orphans_by_body.contains_key(body);
    let results = jobs.map(&cases, |(id, name)| {
        run_case(suite, id, name, update, &is_orphaned)
    });

    let (mut outcomes, mut moved) = (Vec::new(), Vec::new());
    for result in results {
        let (mut outcome, body) = result?;
        if let Some(old) = body.and_then(|body| orphans_by_body.get_mut(&body)?.pop()) {
            outcome.renamed_from = Some(suite.path(old));
            if outcome.accepted {
                files::remove(&suite.path(old))?;
                moved.push(old);
            }
        }
        outcomes.push(outcome);
    }
    moved.sort_unstable();
    if !filters.is_empty() {
        orphans = suite.orphans(filters);
    }
    orphans.retain(|name| moved.binary_search(name).is_err());
    let orphan = |name| Orphan {
        file: suite.path(name),
        diff: snapshot::diff(&snapshot::stored(suite, name).unwrap_or_default(), ""),
    };
    Ok(SuiteResult {
        origin: suite.origin(),
        outcomes,
        orphans: orphans.into_iter().map(orphan).collect(),
        time: started.elapsed(),
    })
}

/// It also gives the snapshot's body, if the case had none and some orphan has the same.
fn run_case(
    suite: &Suite,
    id: &str,
    name: &str,
    update: Update,
    is_orphaned: &impl Fn(&str) -> bool,
) -> Result<(CaseResult, Option<String>)> {
    let started = Instant::now();
    let mut outcome = CaseResult {
        id: id.to_owned(),
        file: suite.path(name),
        title: None,
        status: CaseStatus::Invalid,
        reachable: None,
        path: None,
        mistakes: Vec::new(),
        renamed_from: None,
        time: Duration::ZERO,
        diff: None,
        accepted: false,
    };
    let mut orphaned_body = None;
    if let Some(body) = answer(suite, name, &mut outcome) {
        let stored = snapshot::stored_for(suite, id, name, &body);
        if stored.is_none() && is_orphaned(body.trim_end()) {
            orphaned_body = Some(body.trim_end().to_owned());
        }
        compare(suite, name, stored, &body, update, &mut outcome)?;
    }
    // A pending file that is out of date must not be left for `cargo insta accept`.
    let pending = format!("{id}.snap.new");
    if outcome.diff.is_none() && suite.has(&pending) {
        files::remove(&suite.path(&pending))?;
    }
    outcome.time = started.elapsed();
    Ok((outcome, orphaned_body))
}

/// Sets the status of a right answer, and writes what `update` asks for.
fn compare(
    suite: &Suite,
    name: &str,
    stored: Option<String>,
    body: &str,
    update: Update,
    outcome: &mut CaseResult,
) -> Result<()> {
    outcome.status = match &stored {
        Some(stored) if stored == body.trim_end() => CaseStatus::Passed,
        Some(_) => CaseStatus::Changed,
        None => CaseStatus::New,
    };
    let ending = match (outcome.status, update) {
        (_, Update::Force)
        | (CaseStatus::Changed | CaseStatus::New, Update::Always)
        | (CaseStatus::New, Update::Unseen) => {
            (outcome.status, outcome.accepted) = (CaseStatus::Passed, true);
            "snap"
        }
        (CaseStatus::Passed, _) => return Ok(()),
        _ => {
            outcome.diff = Some(snapshot::diff(&stored.unwrap_or_default(), body));
            if update == Update::No {
                return Ok(());
            }
            "snap.new"
        }
    };
    let file = suite.path(&format!("{}.{ending}", outcome.id));
    let written = files::write(&file, snapshot::file_text(name, body));
    if written.is_err() && file.is_dir() {
        let message = format!(
            "the folder {} stands where its snapshot goes",
            file.display()
        );
        outcome.mistakes.push(Problem::at("", 0, message).into());
        (outcome.status, outcome.accepted, outcome.diff) = (CaseStatus::Invalid, false, None);
        return Ok(());
    }
    written
}

/// The snapshot's body, which exists only if every answer and claim is right.
fn answer(suite: &Suite, name: &str, outcome: &mut CaseResult) -> Option<String> {
    let case = match suite.load(name) {
        Ok(case) => case,
        Err(problems) => {
            outcome
                .mistakes
                .extend(problems.0.into_iter().map(Mistake::from));
            return None;
        }
    };
    let judgement = judge(&case);
    outcome.status = CaseStatus::Failed;
    outcome.title = case.title.clone();
    let answer = judgement.answer.as_ref();
    let route = judgement.key.as_ref().and_then(|key| key.routes.first());
    outcome.reachable = Some(answer.map_or(route.is_some(), Answer::is_reachable));
    outcome.path = match answer {
        Some(answer) => answer.path().cloned().map(Trail::Straight),
        None => route.cloned().map(Trail::Any),
    };
    if let Some(body) = snapshot::render(&case, &judgement) {
        return Some(body);
    }
    let source = suite.text(name).unwrap_or_default();
    for wrong in judgement.disagreements {
        outcome.mistakes.push(Mistake {
            problem: Problem::on_line(&source, wrong.line, wrong.message),
            solver: wrong.solver,
            picture: wrong.picture,
        });
    }
    None
}
