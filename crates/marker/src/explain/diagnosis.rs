//! Matches a student's results against the known bugs.

use anyhow::Result;
use mazegrade_core::{Order, all_orders};

use super::bug::{Bug, BugName, Model};
use super::small_mazes::small_trials;
use crate::Marks;
use crate::exam::{Exam, Trial};

/// How many further mazes a student's program is given to tell bugs apart, and how many are
/// considered.
const TIE_BREAK_RUNS: usize = 10;
const TIE_BREAK_MAZES: usize = 150;
/// More bugs than this that all fit say nothing.
const MAX_NAMED: usize = 3;

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// The bug, or those that could not be told apart.
    pub(crate) bugs: Vec<BugName>,
    /// Why a person should look.
    pub(crate) review: Option<String>,
}

impl Diagnosis {
    pub(crate) fn of(bugs: impl IntoIterator<Item = BugName>) -> Self {
        Self {
            bugs: bugs.into_iter().collect(),
            review: None,
        }
    }

    /// A bug that direct evidence has shown.
    pub(crate) fn evident<M>(catalogue: &[Bug<M>], id: &str) -> Self {
        Self::of([catalogue
            .iter()
            .find(|bug| bug.name.id == id)
            .expect("the id is in the catalogue")
            .name])
    }

    pub(crate) fn for_review(self, reason: impl Into<String>) -> Self {
        Self {
            review: Some(reason.into()),
            ..self
        }
    }

    pub(crate) fn add_to(self, marks: &mut Marks) {
        if let Some(reason) = self.review {
            marks.flag(reason);
        }
        if self.bugs.is_empty() || self.bugs.len() > MAX_NAMED {
            return;
        }
        let clause = |bug: &BugName| match bug.behaviour.strip_prefix("has a ") {
            Some(what) => format!("with a {what}"),
            None => format!("that {}", bug.behaviour),
        };
        let clauses = self
            .bugs
            .iter()
            .map(clause)
            .collect::<Vec<_>>()
            .join(", or one ");
        let doubt = if self.bugs.len() > 1 {
            "; the results cannot tell which"
        } else {
            ""
        };
        marks.diagnosis = Some(format!("Behaves like a solver {clauses}{doubt}."));
        marks.hint = Some(
            self.bugs
                .iter()
                .map(|bug| bug.hint)
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
}

/// Runs failed cases again, `reruns` times in all, with other seeds. It gives the reason for review
/// if one `changes`.
pub(crate) fn changeable_case<Case>(
    failed: &[(&Trial, Case)],
    reruns: usize,
    mut changes: impl FnMut(&Trial, &Case, u64) -> Result<bool>,
) -> Result<Option<String>> {
    const FIRST_OTHER_SEED: u64 = 2;
    for ((trial, case), seed) in failed.iter().cycle().take(reruns).zip(FIRST_OTHER_SEED..) {
        if changes(trial, case, seed)? {
            return Ok(Some(format!(
                "The result on {} changes between runs, with the random numbers or the clock.",
                trial.id
            )));
        }
    }
    Ok(None)
}

/// One way in which a student may have written a bug.
struct Hypothesis<'a, M> {
    name: BugName,
    model: &'a M,
    order: Order,
}

/// The bugs that explain every result. Where several do, `run` is given mazes on which they differ.
pub(crate) fn match_bugs<M: Model>(
    exam: &Exam,
    bugs: &[Bug<M>],
    results: &[(&Trial, M::Seen)],
    mut run: impl FnMut(&Trial) -> Result<M::Seen>,
) -> Result<Diagnosis> {
    let mut left = Vec::new();
    for bug in bugs {
        for model in &bug.variants {
            left.extend(all_orders().map(|order| Hypothesis {
                name: bug.name,
                model,
                order,
            }));
        }
    }
    left.retain(|it| {
        results
            .iter()
            .all(|(trial, seen)| it.model.explains(it.order, trial, seen))
    });

    // Transposed, a traversal is entered from the top, which alone tells "never moves right" from
    // "never moves".
    let both_ways = |trial: Trial| [exam.pose(trial.maze.transposed(), None), trial];
    let is_allowed = |trial: &Trial| exam.spec.base().is_some() || exam.is_fair(trial);
    let mut trials = small_trials(exam)
        .take(TIE_BREAK_MAZES)
        .flat_map(both_ways)
        .filter(is_allowed);
    for _ in 0..TIE_BREAK_RUNS {
        let rivals: Vec<_> = left
            .windows(2)
            .filter(|pair| pair[0].name != pair[1].name)
            .collect();
        if rivals.is_empty() {
            break;
        }
        let tells_apart = |trial: &Trial| {
            let fails = |it: &Hypothesis<'_, M>| it.model.fails(it.order, trial);
            rivals.iter().any(|pair| fails(&pair[0]) != fails(&pair[1]))
        };
        let Some(trial) = trials.find(tells_apart) else {
            break;
        };
        let seen = run(&trial)?;
        left.retain(|it| it.model.explains(it.order, &trial, &seen));
    }
    let mut diagnosis = Diagnosis::of(left.iter().map(|it| it.name));
    diagnosis.bugs.dedup();
    Ok(diagnosis)
}
