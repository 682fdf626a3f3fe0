//! From the marks of a student's attempts to their final mark: the choice, lateness, and a person's
//! decision.

use mazegrade_marker::{Marks, Rubric, Status, round};

use crate::choice::{Candidate, Chooser};
use crate::decision::Stood;
use crate::lateness::{Deadline, Lateness};
use crate::roster::Student;
use crate::sheets::{Adjustment, Settlement};

/// How the lines begin that `Marks::adjustments` has for an extension and a set score. Format 1 has
/// the same.
const EXTENSION_START: &str = "Extension of";
const SET_START: &str = "A person set the score to";

/// A student's row of `adjustments.csv`, as far as it applies.
#[derive(Clone, Copy)]
pub(crate) struct Ruling<'a> {
    pub(crate) adjustment: &'a Adjustment,
    /// What has changed since its decision was made. Only its extension still applies then.
    pub(crate) reopened_by: Option<&'a str>,
}

/// Everything but the marks that decides one student's result.
#[derive(Clone, Copy)]
pub(crate) struct Grading<'a> {
    pub(crate) student: &'a Student,
    pub(crate) rubric: &'a Rubric,
    pub(crate) deadline: Option<&'a Deadline>,
    pub(crate) ruling: Option<Ruling<'a>>,
    /// Reasons for review that come from the rest of the class, or from a sheet.
    pub(crate) doubts: &'a [String],
}

impl<'a> Grading<'a> {
    /// The row, if its decision applies.
    pub(crate) fn decision(&self) -> Option<&'a Adjustment> {
        self.ruling
            .filter(|ruling| ruling.reopened_by.is_none())
            .map(|ruling| ruling.adjustment)
    }

    fn extra_days(&self) -> Option<f64> {
        self.ruling?.adjustment.extra_days
    }

    /// The final marks, and the number of the attempt that they are for. If a score has `stood` and is no longer
    /// what the work earns, a person must look again, unless that is because `build` is a later
    /// one.
    pub(crate) fn grade_against(
        &self,
        candidates: &'a [Candidate<'a>],
        stood: Option<&Stood>,
        build: &str,
    ) -> (Marks, usize) {
        let (mut marks, attempt) = self.grade(candidates);
        let (Some(stood), Some(score), Some(adjustment)) = (stood, marks.score, self.decision())
        else {
            return (marks, attempt);
        };
        if score != stood.score && build == stood.build {
            let ruling = Some(Ruling {
                adjustment,
                reopened_by: Some("The score"),
            });
            return Self { ruling, ..*self }.grade(candidates);
        }
        if score != stood.score {
            marks.adjustments.push(format!(
                "The score that stood is {}. This release would give {score}.",
                stood.score
            ));
            marks.score = Some(stood.score);
        }
        (marks, attempt)
    }

    fn grade(&self, candidates: &'a [Candidate<'a>]) -> (Marks, usize) {
        let extra_days = self.extra_days().unwrap_or(0.0);
        let lateness = self.deadline.map(|deadline| Lateness {
            rule: self.rubric.late,
            deadline,
            extra_days,
        });
        let chooser = Chooser {
            student: self.student,
            candidates,
            lateness,
        };
        let picked = self
            .decision()
            .and_then(|decision| chooser.picked(decision.attempt?));
        let is_picked = picked.is_some();
        let choice = picked.unwrap_or_else(|| chooser.by_rule(self.rubric.attempt));
        let attempt = choice.chosen.attempt;

        // No choice can be made among attempts while one of them has no mark.
        let fault = candidates
            .iter()
            .find(|candidate| candidate.marks.status == Status::Fault && !is_picked);
        let mut marks = fault.unwrap_or(choice.chosen).marks.clone();
        if fault.is_none() {
            choice.doubts.iter().for_each(|doubt| marks.flag(doubt));
            marks
                .notes
                .extend(attempt.envelope.notes.iter().cloned().chain(choice.note));
        }
        let own_doubts = self
            .student
            .attempts
            .iter()
            .flat_map(|attempt| &attempt.envelope.doubts);
        own_doubts
            .chain(self.doubts)
            .for_each(|doubt| marks.flag(doubt));

        self.apply_before_lateness(&mut marks);
        match (lateness, chooser.time(choice.chosen)) {
            (Some(lateness), Some(time)) => {
                if attempt.listed_before == Some(time) {
                    marks.flag(
                        "This is new work, but --times still has the time of the old. Give a \
                         newer file, or let the mark stand if you only repaired the code.",
                    );
                }
                lateness.apply(&mut marks, time);
            }
            (Some(_), None) => {
                marks.flag(
                    "There is a deadline but no trusted time for this submission, so no late \
                     penalty was applied.",
                );
            }
            (None, _) => {}
        }
        self.settle(&mut marks);
        (marks, choice.chosen.number)
    }

    /// For a student of whom a folder of format 1 has only the final marks, which cannot be worked
    /// out again.
    pub(crate) fn grade_without_work(&self, stored: &Marks) -> Marks {
        let mut marks = stored.clone();
        let shown = |start: &str| {
            marks
                .adjustments
                .iter()
                .find(|line| line.starts_with(start))
                .cloned()
        };
        let (extension, set) = (shown(EXTENSION_START), shown(SET_START));
        let settlement = self.decision().and_then(|decision| decision.settlement);

        let has_same_points = marks
            .parts
            .iter()
            .all(|part| self.rubric.points(&part.id) == Some(part.max));
        let has_same_extension = match (extension, self.extra_days()) {
            (Some(line), Some(days)) => line.starts_with(&format!("{EXTENSION_START} {days} ")),
            (line, days) => line.is_none() && days.is_none(),
        };
        let has_same_lateness =
            has_same_extension && (self.deadline.is_some() || marks.days_late.unwrap_or(0) == 0);
        let needs_work = self
            .decision()
            .is_some_and(|decision| decision.attempt.is_some())
            || matches!(settlement, Some(Settlement::Change(_)));
        let is_set = matches!(settlement, Some(Settlement::Set(_)));
        if set.is_some() {
            marks
                .adjustments
                .retain(|line| !line.starts_with(SET_START));
        }
        if is_set {
            marks.score = marks.score.filter(|_| set.is_none());
            marks.max = round(self.rubric.total());
        } else if !has_same_points || !has_same_lateness || needs_work || set.is_some() {
            marks.flag(
                "This mark is out of date, and its files are not in the folder. Give their \
                 download again.",
            );
            return marks;
        }
        self.report_reopening(&mut marks);
        self.settle(&mut marks);
        marks
    }

    fn report_reopening(&self, marks: &mut Marks) {
        let Some(change) = self.ruling.and_then(|ruling| ruling.reopened_by) else {
            return;
        };
        marks.flag(format!(
            "{change} has changed since a person decided this mark. The decision is set aside \
             until it is made again, with `review` or in adjustments.csv."
        ));
        if marks.score.is_some() {
            marks.review.rotate_right(1);
        }
    }

    fn apply_before_lateness(&self, marks: &mut Marks) {
        self.report_reopening(marks);
        // The reason of a decision that has been set aside may be about other work, or another
        // person.
        let because = self
            .decision()
            .map_or(".".into(), |decision| format!(": {}", decision.reason));
        if let Some(days) = self.extra_days() {
            marks
                .adjustments
                .push(format!("{EXTENSION_START} {days} day(s){because}"));
        }
        let Some(decision) = self.decision() else {
            return;
        };
        if let Some(number) = decision.attempt {
            marks
                .adjustments
                .push(format!("A person chose attempt {number}{because}"));
        }
        if let (Some(Settlement::Change(points)), Some(earned)) = (decision.settlement, marks.score)
        {
            let changed = round((earned + points).clamp(0.0, marks.max));
            marks.adjustments.push(format!(
                "A person changed {earned} by {points:+}, to {changed}{because}"
            ));
            marks.score = Some(changed);
        }
    }

    /// A person's decision ends the review. Only a set score can stand in for a mark that a fault
    /// prevented.
    fn settle(&self, marks: &mut Marks) {
        let Some(Adjustment {
            settlement: Some(settlement),
            reason,
            ..
        }) = self.decision()
        else {
            return;
        };
        match (*settlement, marks.score) {
            (Settlement::Set(score), before) => {
                let before = before
                    .map(|before| format!(", in place of {before}"))
                    .unwrap_or_default();
                marks
                    .adjustments
                    .push(format!("{SET_START} {}{before}: {reason}", round(score)));
                marks.score = Some(round(score));
            }
            (_, None) => return,
            (Settlement::Stands, Some(_)) => marks
                .adjustments
                .push(format!("A person let the score stand: {reason}")),
            (Settlement::Change(_), Some(_)) => {}
        }
        marks.settled.clone_from(&marks.review);
        marks.notes.append(&mut marks.review);
        marks.status = Status::Marked;
    }
}
