//! From a failed case to the smallest maze found that fails, with its drawings.

use anyhow::Result;
use mazegrade_core::{Maze, Notation};
use mazegrade_grader::case::short_toml;

use super::shrink::{Probe, shrink};
use crate::exam::{Exam, Trial};
use crate::marks::{Counterexample, Drawing, MazeRecord, Transcript};

/// How a program fails on one maze.
pub(crate) struct Illustration {
    /// It names the first wrong cell or step.
    pub(crate) problem: String,
    /// What the marks in the two drawings mean, if they have any.
    pub(crate) marks: Option<&'static str>,
    pub(crate) expected: Drawing,
    pub(crate) actual: Drawing,
    pub(crate) transcript: Option<Transcript>,
}

/// A student's program, as one part of the rubric sees it.
pub(crate) trait Subject {
    fn probe(&mut self, trial: &Trial) -> Result<Probe>;

    /// Runs the trial again. Nothing if it does not fail this time.
    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>>;
}

pub(crate) fn counterexample(
    exam: &Exam,
    part: &str,
    failing: &Trial,
    subject: &mut impl Subject,
) -> Result<Option<Counterexample>> {
    let trial = shrink(exam, failing, |trial| subject.probe(trial))?;
    let illustration = subject.illustrate(&trial)?;
    Ok(illustration.map(|shown| describe(exam, part, &trial, shown)))
}

/// The counterexample for a trial as it is.
pub(crate) fn describe(
    exam: &Exam,
    part: &str,
    trial: &Trial,
    illustration: Illustration,
) -> Counterexample {
    let Illustration {
        problem,
        marks,
        expected,
        actual,
        transcript,
    } = illustration;
    let Notation { wall, open } = exam.rules.notation;
    let [wall, open] = [wall, open].map(|symbol| {
        if symbol == ' ' {
            "space".into()
        } else {
            symbol.to_string()
        }
    });
    let ends = match (trial.maze.goal().cell(), &transcript) {
        (Some(_), None) => "S start, F food",
        (None, None) => "S entry",
        (Some(_), Some(_)) => "S start, F goal",
        (None, Some(_)) => "S start",
    };
    let marks = marks.map(|marks| format!("; {marks}")).unwrap_or_default();
    let record = |maze: &Maze| MazeRecord::new(maze, exam.rules.notation);
    Counterexample {
        transcript,
        maze: record(&trial.maze),
        earlier: trial.earlier.as_ref().map(record),
        part: part.into(),
        legend: format!("{wall} wall, {open} open, {ends}{marks}"),
        problem,
        expected,
        actual,
        case_file: short_toml(&exam.spec, &trial.maze, trial.earlier.as_ref()),
    }
}
