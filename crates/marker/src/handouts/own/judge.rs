//! From verdicts to the marks. Everything here is a pure function.

use mazegrade_grader::assignment::Question;
use mazegrade_grader::text::{count, printable};

use super::fairness::{LARGE, is_large};
use super::runner::Ran;
use crate::answer::question::{Slip, Verdict};
use crate::exam::{Exam, Trial};
use crate::language::runaway_review;
use crate::{Marks, Part};

pub(super) const ANSWERS: &str = "answers";

/// A trial, and how it was failed if it was.
pub(super) type Outcome<'a> = (&'a Trial, Option<Slip>);

pub(super) fn judge(exam: &Exam, runs: &[Ran<'_>]) -> Marks {
    let outcomes: Vec<Outcome<'_>> = runs.iter().map(|ran| (ran.trial, ran.slip())).collect();
    let (large, small): (Vec<_>, Vec<_>) = outcomes.iter().partition(|(trial, _)| is_large(trial));
    // A part with no case of its own is judged on the other's.
    let or_all = |some: Vec<_>| {
        if some.is_empty() {
            outcomes.clone()
        } else {
            some
        }
    };
    let runs_away = |(_, slip): &Outcome<'_>| *slip == Some(Slip::Runaway);
    let limit_summary = if small.iter().any(runs_away) {
        "it runs into a limit"
    } else {
        "a large maze is too much for it"
    };
    let answers = answers_part(exam, &or_all(small));
    let large = or_all(large);
    let mut large_part = exam.rubric.by_case(
        LARGE,
        large.iter().map(|(trial, slip)| (*trial, slip.is_none())),
    );
    if large.iter().any(runs_away) {
        large_part = large_part.forfeit(limit_summary);
    } else if is_constant(exam, &outcomes) {
        large_part = large_part.forfeit(CONSTANT);
    }
    Marks::new(&exam.spec, vec![answers, large_part])
}

const CONSTANT: &str =
    "it is right on no maze that has a path, or says yes to all, which earns nothing";

fn is_constant(exam: &Exam, outcomes: &[Outcome<'_>]) -> bool {
    let is_yes_or_no = exam.contract().question == Question::Reachable;
    const NO_ANSWER: [Slip; 4] = [Slip::SaysNo, Slip::Unreadable, Slip::Crash, Slip::Runaway];
    let all_slip = |reachable: bool, is_fitting: &dyn Fn(Option<Slip>) -> bool| {
        let mut some = outcomes
            .iter()
            .filter(|(trial, _)| trial.reachable == reachable)
            .peekable();
        some.peek().is_some() && some.all(|(_, slip)| is_fitting(*slip))
    };
    let never_finds = all_slip(true, &|slip| {
        slip.is_some_and(|slip| NO_ANSWER.contains(&slip))
    });
    never_finds || all_slip(false, &|slip| slip == Some(Slip::SaysYes)) && is_yes_or_no
}

/// Students and model bugs go through this same function.
pub(super) fn answers_part(exam: &Exam, outcomes: &[Outcome<'_>]) -> Part {
    let part = exam.rubric.by_group(
        ANSWERS,
        outcomes
            .iter()
            .map(|(trial, slip)| (*trial, slip.is_none())),
    );
    if is_constant(exam, outcomes) {
        part.forfeit(CONSTANT)
    } else {
        part
    }
}

/// Asks for review where we may be misreading the program. It needs the diagnosis.
pub(super) fn add_doubts(runs: &[Ran<'_>], marks: &mut Marks) {
    let small = runs.iter().filter(|ran| !is_large(ran.trial));
    if let Some(reason) = runaway_review(
        small
            .clone()
            .map(|ran| (ran.trial.id.as_str(), ran.stop.as_ref())),
    ) {
        marks.flag(reason);
    }
    if let Some(ran) = runs.iter().find(|ran| ran.verdict == Verdict::Unproved) {
        let id = printable(&ran.trial.id);
        marks.flag(format!("On {id} it marks so many cells that we could not tell whether they are one path. The case was passed."));
    }
    let mistakes: Vec<_> = runs
        .iter()
        .filter_map(|ran| ran.verdict.mistake())
        .collect();
    let unreadable = mistakes
        .iter()
        .filter(|mistake| mistake.slip == Slip::Unreadable)
        .count();
    let mut solvable = small
        .filter(|ran| ran.trial.reachable && ran.trial.maze.grid().area() > 4)
        .peekable();
    if mistakes.iter().any(|it| it.hides_right_answer)
        && mistakes
            .iter()
            .all(|it| it.hides_right_answer || it.slip == Slip::Runaway)
    {
        marks.flag("Every answer is right, but other text follows it or runs into it.");
    } else if marks.diagnosis.is_some() {
        // A known bug explains the rest.
    } else if unreadable > 0 {
        marks.flag(format!(
            "On {} its output has no answer in the form that is asked for.",
            count(unreadable, "case")
        ));
    } else if solvable.peek().is_some() && solvable.all(|ran| !ran.verdict.passes()) {
        marks.flag("It is wrong on every maze that has a path, and by no bug that we know.");
    }
}
