//! What the marker needs of a handout.

use std::sync::Arc;

use anyhow::Result;
use mazegrade_grader::assignment::Spec;

use super::names;
use crate::exam::{Exam, Outline, Trial};
use crate::explain::{NewCase, Suspect};
use crate::language::{Installation, Refusal};
use crate::selftest::{Harness, Sample};
use crate::{Counterexample, Marks, Sandbox, SourceFile, Submission};

type FindCompiler = fn(Arc<Sandbox>, &Spec) -> Result<Box<dyn Checker>>;

pub(crate) struct Handout {
    pub(crate) outline: Outline,
    pub(crate) checker: FindCompiler,
    /// The known bugs, for the audit.
    pub(crate) suspects: fn(&Exam) -> Vec<Suspect<'_>>,
    /// Writes cases from a seed. The exam has the built-in ones, if there are any.
    pub(crate) suite: fn(&Exam, Option<u64>) -> Result<Vec<NewCase>>,
    /// The files that a student starts from.
    pub(crate) starter: fn(&Exam) -> Vec<SourceFile>,
    /// What students build their code with, to try it themselves.
    pub(crate) harness: fn(&Exam) -> Harness,
    /// A maze for that. If it is a counterexample, only its part is checked.
    pub(crate) sample: fn(&Exam, &Trial, Option<&Counterexample>) -> Sample,
}

/// Builds, runs, judges and explains one submission after another, from any number of threads.
pub(crate) trait Checker: Send + Sync {
    fn installation(&self) -> &Installation;

    /// There is at least one file.
    fn check(&self, exam: &Exam, submission: &Submission) -> Result<Checked>;

    /// Why a right program in the submission's language fails here, if it does. The machine or the
    /// rubric is then at fault.
    fn baseline_failure(&self, exam: &Exam, submission: &Submission) -> Result<Option<String>>;
}

/// Marks a right answer to a built-in handout, under the course's names.
pub(super) fn known_good_failure(
    checker: &dyn Checker,
    exam: &Exam,
    path: &str,
    text: &str,
) -> Result<Option<String>> {
    let file = SourceFile {
        path: path.into(),
        text: names::in_code(text, &exam.spec),
    };
    let submission = Submission {
        files: vec![file],
        ..Submission::default()
    };
    Ok(match checker.check(exam, &submission)? {
        Checked::Ran { marks, .. } if marks.is_full() => None,
        Checked::Ran { marks, .. } => {
            let mut sentences = marks.review;
            let lost = marks.parts.iter().filter(|part| part.points < part.max);
            sentences.extend(lost.map(|part| format!("{}: {}.", part.id, part.summary)));
            Some(sentences.join(" "))
        }
        Checked::Unbuildable(refusal) => Some(refusal.error),
        Checked::NoClass(class) => Some(format!("its class `{class}` is not found")),
    })
}

pub(crate) enum Checked {
    Unbuildable(Refusal),
    /// It lacks the class of this name.
    NoClass(String),
    Ran {
        marks: Box<Marks>,
        hit_limit: bool,
    },
}
