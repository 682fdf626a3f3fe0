//! One student: their attempts are marked and graded, and their files are written.

use anyhow::{Result, anyhow, ensure};
use jiff::Timestamp;
use mazegrade_marker::feedback::CASE_FILE;
use mazegrade_marker::{Exam, Marks, SCRIPT};

use crate::choice::Candidate;
use crate::decision::{Settled, Stood};
use crate::delivery::mail;
use crate::examiner::{Examiner, Tools};
use crate::folder::layout::{self, FEEDBACK, RESULT};
use crate::folder::{Saved, Writer};
use crate::grading::{Grading, Ruling};
use crate::letter::Letter;
use crate::options::Plan;
use crate::outcome::Graded;
use crate::preparation::{Bound, Prepared};
use crate::roster::{Attempt, Student};
use crate::sheets::Settlement;

/// What marking each student needs.
pub(crate) struct Marking<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) exam: &'a Exam,
    /// Nothing at the desk, which runs no code.
    pub(crate) examiner: Option<&'a dyn Examiner>,
    pub(crate) tools: &'a Tools,
    pub(crate) prepared: &'a Prepared,
    pub(crate) saved: &'a Saved,
}

/// A student's result, before anything is written.
pub(crate) struct Assessment<'a> {
    pub(crate) marks: Marks,
    pub(crate) candidates: Vec<Candidate<'a>>,
    /// The number of the attempt that counts. Nothing if the folder has no work of theirs.
    pub(crate) counted: Option<usize>,
    /// The score, if a person has let it stand.
    stood: Option<Stood>,
}

impl Marking<'_> {
    /// The marks under a row of `adjustments.csv`.
    pub(crate) fn assess<'s>(
        &self,
        student: &'s Student,
        bound: Option<&Bound>,
    ) -> Result<Assessment<'s>> {
        let grading = Grading {
            student,
            rubric: &self.exam.rubric,
            deadline: self.plan.options.due.as_ref(),
            ruling: bound.map(|bound| Ruling {
                adjustment: &bound.adjustment,
                reopened_by: bound.reopened_by,
            }),
            doubts: self
                .prepared
                .doubts
                .get(&student.id)
                .map_or(&[], Vec::as_slice),
        };
        let decision = grading.decision();
        let candidates =
            self.candidates(student, decision.and_then(|decision| decision.attempt))?;
        let (mut marks, counted) = if let Some(stored) = &student.marks_without_work {
            (grading.grade_without_work(stored), None)
        } else {
            let stood = bound.and_then(|bound| bound.binding.as_ref()?.stood.as_ref());
            let (marks, number) = grading.grade_against(&candidates, stood, &self.tools.build);
            (marks, Some(number))
        };
        // A set score is final, whatever else comes to light.
        let is_set = decision.is_some_and(|it| matches!(it.settlement, Some(Settlement::Set(_))));
        let settled = bound.and_then(|bound| bound.binding.as_ref()?.settled.as_ref());
        if let Some(settled) = settled.filter(|it| !is_set && it.build == self.tools.build) {
            reopen_for_new_doubts(&mut marks, settled, &candidates);
        }
        let stands =
            decision.is_some_and(|decision| decision.settlement == Some(Settlement::Stands));
        let stood = marks.score.filter(|_| stands).map(|score| Stood {
            score,
            build: self.tools.build.clone(),
        });
        Ok(Assessment {
            marks,
            candidates,
            counted,
            stood,
        })
    }

    /// Marks a student and writes their files. `date` is for a draft of their mail.
    pub(crate) fn finish(
        &self,
        student: &Student,
        writer: &Writer,
        date: Timestamp,
    ) -> Result<Graded> {
        let Student {
            id, name, folder, ..
        } = student;
        let bound = self.prepared.adjustments.get(id);
        let Assessment {
            mut marks,
            candidates,
            counted,
            stood,
        } = self.assess(student, bound)?;
        let letter = Letter::new(self.exam, student, &for_student(&marks, &candidates))?;
        marks.notes.extend(
            self.prepared
                .copy_notes
                .get(id)
                .into_iter()
                .flatten()
                .cloned(),
        );

        if let Some(number) = counted {
            let submission = self.prepared.submission(&student.attempts[number - 1])?;
            for (path, text) in layout::source_files(folder, &submission) {
                writer.write(&path, text)?;
            }
        }
        writer.write(
            &layout::student_file(folder, FEEDBACK),
            letter.text_with_directions(),
        )?;
        if let Some(example) = &marks.counterexample {
            writer.write(&layout::student_file(folder, CASE_FILE), &example.case_file)?;
        }
        for file in &letter.reproduction {
            let path = layout::reproduction_file(folder, &file.path);
            writer.write(&path, &file.text)?;
            if file.path == SCRIPT {
                writer.make_executable(&path)?;
            }
        }
        if let Some(addresses) = self
            .prepared
            .addresses
            .get(id)
            .filter(|_| marks.score.is_some())
        {
            let draft = mail::draft(&letter, addresses, self.exam.title(), date)?;
            writer.write(&layout::mail_file(folder), draft)?;
        }
        writer.write(&layout::student_file(folder, RESULT), marks.to_json())?;

        let is_called_late = student
            .attempts
            .iter()
            .any(|attempt| attempt.envelope.is_called_late);
        Ok(Graded {
            id: id.clone(),
            name: name.clone(),
            folder: folder.clone(),
            is_late: marks.days_late.map_or(is_called_late, |days| days > 0),
            marks,
            is_reused: candidates
                .iter()
                .all(|candidate| self.saved.was_there(&candidate.attempt.work)),
            letter,
            stood,
            row: bound.map(|bound| bound.adjustment.digest()),
        })
    }

    /// The attempts that could count, marked. `picked` is the number of one that a person has
    /// chosen.
    fn candidates<'a>(
        &self,
        student: &'a Student,
        picked: Option<usize>,
    ) -> Result<Vec<Candidate<'a>>> {
        let has_code = student.attempts.iter().any(|attempt| attempt.has_code);
        let mut candidates = Vec::new();
        for (number, attempt) in (1..).zip(&student.attempts) {
            if attempt.has_code || !has_code || picked == Some(number) {
                candidates.push(Candidate {
                    number,
                    attempt,
                    marks: self.marks_of(attempt)?,
                });
            }
        }
        Ok(candidates)
    }

    fn marks_of(&self, attempt: &Attempt) -> Result<Marks> {
        let is_stopped = || self.examiner.is_some_and(Examiner::is_stopped);
        ensure!(!is_stopped(), "interrupted");
        if let Some(marks) = self.saved.load(&attempt.work) {
            return Ok(marks);
        }
        // Only a fault has no saved result.
        let Some(examiner) = self.examiner else {
            return Ok(self.exam.fault(&anyhow!(
                "the machine failed on the last run. Run `class` again, or set a score"
            )));
        };
        let marks = examiner.mark(&self.prepared.submission(attempt)?);
        ensure!(!is_stopped(), "interrupted");
        self.saved.save(&attempt.work, &marks)?;
        Ok(marks)
    }
}

/// A decision ends only the doubts that were there to be seen, and not one that a later deadline or
/// download gives rise to.
fn reopen_for_new_doubts(marks: &mut Marks, settled: &Settled, candidates: &[Candidate<'_>]) {
    let is_about_the_code = |reason: &String| {
        candidates
            .iter()
            .any(|candidate| candidate.marks.review.contains(reason))
    };
    for reason in marks.settled.clone() {
        if !settled.reasons.contains(&reason) && !is_about_the_code(&reason) {
            marks.notes.retain(|note| *note != reason);
            marks.flag(format!(
                "This is new since a person decided the mark: {reason}"
            ));
        }
    }
}

/// Without what the download and the sheets gave rise to. That is for the assistant, and may name other people.
fn for_student(marks: &Marks, candidates: &[Candidate<'_>]) -> Marks {
    let is_about_the_code = |line: &String| {
        let mut own = candidates.iter().map(|candidate| &candidate.marks);
        candidates.is_empty()
            || own.any(|own| own.review.contains(line) || own.notes.contains(line))
    };
    let was_flagged = |line: &String| marks.settled.contains(line);
    let mut shown = marks.clone();
    shown.review.retain(is_about_the_code);
    // A settled review has become a note.
    shown
        .notes
        .retain(|line| is_about_the_code(line) || !was_flagged(line));
    shown
}
