//! Mazes beyond the cases, which are public and can be learnt by heart. They never change a score.

use anyhow::Result;

use super::small_mazes::random_trials;
use crate::exam::{Exam, Trial};
use crate::source::SourceFile;
use crate::{Counterexample, Marks};

const TRIALS: usize = 200;
const SIZES: usize = 6;

/// The same submission always gets the same ones. The smallest come first.
pub(crate) fn further_trials(exam: &Exam, files: &[SourceFile]) -> Vec<Trial> {
    let bytes = files.iter().flat_map(|file| file.text.bytes());
    let seed = bytes.fold(0_u64, |hash, byte| {
        hash.wrapping_mul(131).wrapping_add(byte.into())
    });
    let mut trials: Vec<Trial> = random_trials(exam, seed, SIZES).take(TRIALS).collect();
    trials.sort_by_key(Trial::cells);
    trials
}

pub(crate) fn report_further_failure(marks: &mut Marks, counterexample: Option<Counterexample>) {
    marks.flag("The search passes every case, but fails a maze that is not among them. That has cost no points.");
    if counterexample.is_some() {
        marks.counterexample = counterexample;
    }
}

/// Asks for review if a search that passes most cases, and has no known bug, fails many other mazes.
pub(crate) fn doubt_a_near_miss(
    exam: &Exam,
    files: &[SourceFile],
    marks: &mut Marks,
    mut passes: impl FnMut(&Trial) -> Result<bool>,
) -> Result<()> {
    const NEAR_SHARE: f64 = 0.75;
    const ONE_TRIED_IN: usize = 5;
    const ONE_FAILED_IN: usize = 4;
    let is_near_miss = marks.parts.iter().any(|part| {
        part.id == exam.outline.main_part
            && (NEAR_SHARE * part.max..part.max).contains(&part.points)
    });
    if !is_near_miss || marks.diagnosis.is_some() || !marks.review.is_empty() {
        return Ok(());
    }
    let (mut tried, mut failed) = (0, 0);
    for trial in further_trials(exam, files).iter().step_by(ONE_TRIED_IN) {
        tried += 1;
        failed += usize::from(!passes(trial)?);
    }
    if failed * ONE_FAILED_IN > tried {
        marks.flag(format!(
            "The search passes most cases, but fails {failed} of {tried} other mazes. Those have \
             cost no points."
        ));
    }
    Ok(())
}
