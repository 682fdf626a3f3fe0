//! The known bugs of a program for an instructor's own assignment.

mod moving;
mod notation;
mod searching;

use mazegrade_core::Order;
use mazegrade_grader::assignment::Key;

use self::moving::{edges, moving};
use self::notation::{reading, reporting};
use self::searching::{ends, searching};
use super::fairness::is_large;
use super::judge::{ANSWERS, answers_part};
use super::model::{Knobs, Program};
use crate::exam::{Exam, Trial};
use crate::explain::{Bug, BugName, PartMarker, Suspect, promised_trials};

/// The bugs that are one skill's. Its name is the group of the cases that catch them.
pub(super) struct Skill {
    pub(super) name: &'static str,
    pub(super) bugs: Vec<Bug<Knobs>>,
}

/// Those that the assignment has room for. Its promises may still make some harmless.
pub(super) fn skills(exam: &Exam) -> [Skill; 6] {
    let skill = |name, bugs: Vec<(bool, Bug<Knobs>)>| Skill {
        name,
        bugs: bugs
            .into_iter()
            .filter_map(|(applies, bug)| applies.then_some(bug))
            .collect(),
    };
    [
        skill("short paths", reporting(exam)),
        skill("reading the maze", reading(exam)),
        skill("moving every way", moving(exam)),
        skill("the edges of the grid", edges(exam)),
        skill("dead ends and loops", searching(exam)),
        skill("the ends", ends(exam)),
    ]
}

/// For naming a student's bug.
pub(super) fn programs(exam: &Exam) -> Vec<Bug<Program<'_>>> {
    let bugs = skills(exam).into_iter().flat_map(|skill| skill.bugs);
    bugs.map(|Bug { name, variants }| Bug {
        name,
        variants: variants
            .into_iter()
            .map(|knobs| Program::new(exam, knobs))
            .collect(),
    })
    .collect()
}

/// Small mazes within the promises, the smallest first, each with its key.
pub(super) fn pool(exam: &Exam, seed: Option<u64>) -> Vec<(Trial, Key)> {
    let mut trials: Vec<Trial> = promised_trials(exam, seed).collect();
    trials.sort_by_key(Trial::cells);
    let keyed = |trial: Trial| (exam.key(&trial).into_owned(), trial);
    trials
        .into_iter()
        .map(keyed)
        .map(|(key, trial)| (trial, key))
        .collect()
}

/// Without the forms that no maze within the promises shows.
pub(super) fn suspects(exam: &Exam) -> Vec<Suspect<'_>> {
    let pool = pool(exam, None);
    let suspect = |name: BugName, variants: Vec<Knobs>| {
        let mut forms = Vec::new();
        for knobs in variants {
            let program = Program::new(exam, knobs);
            let is_harmful = |&order: &Order| {
                pool.iter()
                    .any(|(trial, key)| program.slip(order, trial, key).is_some())
            };
            forms.extend(
                program
                    .orders()
                    .into_iter()
                    .filter(is_harmful)
                    .map(|order| marker(exam, knobs, order)),
            );
        }
        (!forms.is_empty()).then_some(Suspect {
            name,
            part: ANSWERS,
            is_judged_across_cases: false,
            variants: forms,
        })
    };
    let bugs = skills(exam).into_iter().flat_map(|skill| skill.bugs);
    bugs.filter_map(|bug| suspect(bug.name, bug.variants))
        .collect()
}

fn marker(exam: &Exam, knobs: Knobs, order: Order) -> PartMarker<'_> {
    let program = Program::new(exam, knobs);
    Box::new(move |trials: &[Trial]| {
        let small = trials.iter().filter(|trial| !is_large(trial));
        let outcomes: Vec<_> = small
            .map(|trial| (trial, program.slip(order, trial, &exam.key(trial))))
            .collect();
        answers_part(exam, &outcomes)
    })
}
