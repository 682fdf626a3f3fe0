//! Proof that the cases catch the known bugs.

use anyhow::Result;
use mazegrade_grader::case::Draft;
use mazegrade_grader::parallel::Jobs;
use mazegrade_grader::text::{count, indent, printable};
use serde::Serialize;

use super::bug::BugName;
use super::shrink::{Probe, shrink};
use super::small_mazes::small_trials;
use crate::exam::{Exam, Excluded, Trial};
use crate::marks::{Part, round};

/// How many random mazes are tried for a surviving bug that no built-in case catches.
const RANDOM_MAZES: usize = 2000;
const NAMED_CASES: usize = 2;

/// Marks one part of a model on some trials.
pub(crate) type PartMarker<'a> = Box<dyn Fn(&[Trial]) -> Part + Sync + 'a>;

/// What the audit needs to know about a bug.
pub(crate) struct Suspect<'a> {
    pub(crate) name: BugName,
    /// The part that it costs.
    pub(crate) part: &'static str,
    /// Whether one case's verdict depends on the others, so that a new case has to be tried among
    /// them.
    pub(crate) is_judged_across_cases: bool,
    /// Each way of writing it. The first is the typical one.
    pub(crate) variants: Vec<PartMarker<'a>>,
}

/// What one assignment's cases catch.
#[derive(Debug, Serialize)]
pub struct Audit {
    assignment: String,
    origin: String,
    bugs: Vec<BugFinding>,
    not_counted: Vec<Excluded>,
}

#[derive(Debug, Serialize)]
struct BugFinding {
    id: &'static str,
    behaviour: &'static str,
    part: &'static str,
    /// Whether some way of writing the bug loses no case.
    survives: bool,
    /// The points that the typical way of writing it loses, and on which cases.
    cost: f64,
    caught_by: Vec<String>,
    /// A case file that catches a survivor.
    suggestion: Option<String>,
}

impl Audit {
    /// `spare` is the built-in exam, whose cases seed the suggestions.
    pub(crate) fn run(
        exam: &Exam,
        spare: &Exam,
        suspects: &[Suspect<'_>],
        jobs: Jobs<'_>,
    ) -> Result<Self> {
        let findings = jobs.map(suspects, |suspect| examine(exam, spare, suspect));
        Ok(Self {
            assignment: exam.spec.name.clone(),
            origin: exam.origin.clone(),
            bugs: findings.into_iter().collect::<Result<_>>()?,
            not_counted: exam.excluded.clone(),
        })
    }

    /// Whether no bug survives.
    pub fn passes(&self) -> bool {
        self.bugs.iter().all(|bug| !bug.survives)
    }

    /// A table of the bugs, the cases that do not count, and a case for each survivor. `verbose`
    /// names every case.
    pub fn text(&self, verbose: bool) -> String {
        let mut text = format!(
            "{}\n\n{:<22}{:<11}{:>6}  caught by\n",
            self.origin, "bug", "part", "cost"
        );
        for finding @ BugFinding { id, part, cost, .. } in &self.bugs {
            let cases = finding.catchers(if verbose { usize::MAX } else { NAMED_CASES });
            text += &format!("{id:<22}{part:<11}{cost:>6.1}  {cases}\n");
        }
        if !self.not_counted.is_empty() {
            text += "\nThese do not count toward marks:\n";
        }
        for Excluded { id, reason } in &self.not_counted {
            text += &format!("  {}: {reason}\n", printable(id));
        }
        for BugFinding {
            id,
            behaviour,
            suggestion,
            ..
        } in self.bugs.iter().filter(|bug| bug.survives)
        {
            text += &format!("\nA solver that {behaviour} can pass every case. ");
            text += &match suggestion {
                Some(case) => format!(
                    "Add {}/catches-{id}.toml:\n{}",
                    self.assignment,
                    indent(case, "    ")
                ),
                None => "No one small case was found that catches it.\n".into(),
            };
        }
        let caught = self.bugs.iter().filter(|bug| !bug.survives).count();
        text + &format!(
            "\n{}: {caught} of {} caught\n",
            self.assignment,
            count(self.bugs.len(), "bug")
        )
    }
}

impl BugFinding {
    fn catchers(&self, most_named: usize) -> String {
        let named: Vec<String> = self
            .caught_by
            .iter()
            .take(most_named)
            .map(|id| printable(id))
            .collect();
        let mut cases = named.join(", ");
        if named.len() < self.caught_by.len() {
            cases += &format!(" +{}", self.caught_by.len() - named.len());
        }
        match (self.survives, named.is_empty()) {
            (true, true) => "SURVIVES".into(),
            (true, false) => format!("SURVIVES in another form; this one by {cases}"),
            (false, _) => cases,
        }
    }
}

fn examine(exam: &Exam, spare: &Exam, suspect: &Suspect<'_>) -> Result<BugFinding> {
    let BugName { id, behaviour, .. } = suspect.name;
    let typical = suspect.variants[0](&exam.trials);
    let survivors: Vec<&PartMarker<'_>> = suspect
        .variants
        .iter()
        .filter(|mark| mark(&exam.trials).failed.is_empty())
        .collect();
    let suggestion = catcher(exam, spare, suspect, &survivors)?.map(|trial| {
        let title = format!("Catches a solver that {behaviour}");
        let (maze, earlier) = (&trial.maze, trial.earlier.as_ref());
        Draft {
            title: Some(&title),
            earlier,
            ..Draft::new(&exam.spec, maze)
        }
        .to_toml()
    });
    Ok(BugFinding {
        id,
        behaviour,
        part: suspect.part,
        survives: !survivors.is_empty(),
        cost: if typical.failed.is_empty() {
            0.0
        } else {
            round(typical.max - typical.points)
        },
        caught_by: typical.failed,
        suggestion,
    })
}

/// A small case that catches as many of the surviving forms as any one that is tried.
fn catcher(
    exam: &Exam,
    spare: &Exam,
    suspect: &Suspect<'_>,
    survivors: &[&PartMarker<'_>],
) -> Result<Option<Trial>> {
    let mut trials = if suspect.is_judged_across_cases {
        exam.trials.clone()
    } else {
        Vec::new()
    };
    let mut count_caught = |trial: &Trial| {
        trials.push(trial.clone());
        let caught = survivors
            .iter()
            .filter(|mark| !mark(&trials).failed.is_empty())
            .count();
        trials.pop();
        caught
    };
    let mut best = None;
    let mut most = 0;
    let built_in = spare
        .trials
        .iter()
        .filter(|trial| exam.is_fair(trial))
        .cloned();
    for (index, trial) in built_in
        .chain(small_trials(exam).take(RANDOM_MAZES))
        .enumerate()
    {
        let is_random = index >= spare.trials.len();
        if most == survivors.len() || most > 0 && is_random {
            break;
        }
        let caught = count_caught(&trial);
        if caught > most {
            (best, most) = (Some(trial), caught);
        }
    }
    let Some(best) = best else { return Ok(None) };
    shrink(exam, &best, |smaller| {
        Ok(Probe {
            fails: count_caught(smaller) >= most,
            ran_away: false,
        })
    })
    .map(Some)
}
