//! Mazes beyond the cases, which are public and can be learnt by heart. They never change a score.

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
