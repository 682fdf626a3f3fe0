//! Proof that the cases catch the known bugs.

use anyhow::Result;
use mazegrade_core::Assignment;
use mazegrade_grader::case::Draft;
use mazegrade_grader::parallel::Jobs;
use mazegrade_grader::text::{count, indent, printable};
use serde::Serialize;

use crate::catalogue::{Judge, Suspect, small_trials};
use crate::exam::Trial;
use crate::marks::round;
use crate::shrink::{Attempt, shrink};
use crate::{Exam, rat, traversal};

/// How many random mazes are tried for a surviving bug that no built-in case catches.
const RANDOM_MAZES: usize = 2000;
const NAMED_CASES: usize = 2;

/// What one assignment's cases catch.
#[derive(Debug, Serialize)]
pub struct Audit {
    assignment: &'static str,
    origin: String,
    bugs: Vec<Finding>,
    not_counted: Vec<Excluded>,
}

#[derive(Debug, Serialize)]
struct Finding {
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

#[derive(Debug, Serialize)]
struct Excluded {
    id: String,
    reason: String,
}

impl Audit {
    /// Runs the catalogue against an exam. `spare` is the built-in exam, whose cases seed the suggestions.
    pub fn run(exam: &Exam, spare: &Exam, jobs: Jobs<'_>) -> Result<Self> {
        let suspects = match exam.assignment {
            Assignment::Rat => rat::suspects(&exam.rubric),
            Assignment::Traversal => traversal::suspects(&exam.rubric),
        };
        Ok(Self {
            assignment: exam.assignment.name(),
            origin: exam.origin().to_owned(),
            bugs: jobs.map(&suspects, |suspect| examine(exam, spare, suspect)).into_iter().collect::<Result<_>>()?,
            not_counted: exam
                .excluded
                .iter()
                .map(|(id, reason)| Excluded { id: id.clone(), reason: reason.clone() })
                .collect(),
        })
    }

    /// Whether no bug survives.
    pub fn passes(&self) -> bool {
        self.bugs.iter().all(|bug| !bug.survives)
    }

    /// A table of the bugs, the cases that do not count, and a case for each survivor. `verbose` names every case.
    pub fn text(&self, verbose: bool) -> String {
        let mut text = format!("{}\n\n{:<22}{:<11}{:>6}  caught by\n", self.origin, "bug", "part", "cost");
        for Finding { id, part, cost, caught_by, survives, .. } in &self.bugs {
            let named: Vec<String> =
                caught_by.iter().take(if verbose { usize::MAX } else { NAMED_CASES }).map(|id| printable(id)).collect();
            let more = Some(caught_by.len() - named.len())
                .filter(|&more| more > 0)
                .map(|more| format!(" +{more}"))
                .unwrap_or_default();
            let cases = match (survives, named.is_empty()) {
                (true, true) => "SURVIVES".into(),
                (true, false) => format!("SURVIVES in another form; this one by {}{more}", named.join(", ")),
                (false, _) => named.join(", ") + &more,
            };
            text += &format!("{id:<22}{part:<11}{cost:>6.1}  {cases}\n");
        }
        if !self.not_counted.is_empty() {
            text += "\nThese do not count toward marks:\n";
            text.extend(
                self.not_counted.iter().map(|Excluded { id, reason }| format!("  {}: {reason}\n", printable(id))),
            );
        }
        let survivors: Vec<&Finding> = self.bugs.iter().filter(|bug| bug.survives).collect();
        for Finding { id, behaviour, suggestion, .. } in &survivors {
            text += &format!("\nA solver that {behaviour} can pass every case. ");
            text += &match suggestion {
                Some(case) => format!("Add {}/catches-{id}.toml:\n{}", self.assignment, indent(case, "    ")),
                None => "No one small case was found that catches it.\n".into(),
            };
        }
        text + &format!(
            "\n{}: {} of {} caught\n",
            self.assignment,
            self.bugs.len() - survivors.len(),
            count(self.bugs.len(), "bug")
        )
    }
}

fn examine(exam: &Exam, spare: &Exam, suspect: &Suspect<'_>) -> Result<Finding> {
    let typical = suspect.variants[0](&exam.trials);
    let survivors: Vec<&Judge<'_>> =
        suspect.variants.iter().filter(|judge| judge(&exam.trials).failed.is_empty()).collect();
    let title = format!("Catches a solver that {}", suspect.name.behaviour);
    let draft = |trial: Trial| {
        Draft {
            assignment: exam.assignment,
            title: Some(&title),
            maze: &trial.maze,
            recipe: None,
            earlier: trial.earlier.as_ref(),
        }
        .to_toml()
    };
    Ok(Finding {
        id: suspect.name.id,
        behaviour: suspect.name.behaviour,
        part: suspect.part,
        survives: !survivors.is_empty(),
        cost: if typical.failed.is_empty() { 0.0 } else { round(typical.max - typical.points) },
        caught_by: typical.failed,
        suggestion: if survivors.is_empty() { None } else { catcher(exam, spare, suspect, &survivors)?.map(draft) },
    })
}

/// A small case that catches as many of the surviving forms as any one that is tried.
fn catcher(exam: &Exam, spare: &Exam, suspect: &Suspect<'_>, survivors: &[&Judge<'_>]) -> Result<Option<Trial>> {
    // The visited matrix is judged across cases, so there a new case has to be tried among the others.
    let mut trials = if suspect.part == rat::VISITED { exam.trials.clone() } else { Vec::new() };
    let mut caught = |trial: &Trial| {
        trials.push(trial.clone());
        let caught = survivors.iter().filter(|judge| !judge(&trials).failed.is_empty()).count();
        trials.pop();
        caught
    };
    let mut best: Option<(usize, Trial)> = None;
    let built_in = spare.trials.iter().filter(|trial| exam.is_fair(trial)).cloned();
    for (index, trial) in built_in.chain(small_trials(exam).take(RANDOM_MAZES)).enumerate() {
        let most = best.as_ref().map_or(0, |(most, _)| *most);
        if most == survivors.len() || most > 0 && index >= spare.trials.len() {
            break;
        }
        best = Some((caught(&trial), trial)).filter(|(count, _)| *count > most).or(best);
    }
    best.map(|(most, trial)| {
        shrink(exam, &trial, |smaller| Ok(Attempt { fails: caught(smaller) >= most, ran_away: false }))
    })
    .transpose()
}
