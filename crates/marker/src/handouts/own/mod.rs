//! An instructor's own assignment, in any of our languages.

mod advice;
mod bugs;
mod failure;
mod fairness;
mod judge;
mod kit;
mod model;
mod runner;
mod runtimes;
mod suite;

use std::sync::Arc;

use anyhow::Result;
use judge::ANSWERS;
use mazegrade_grader::assignment::Spec;
use runner::Runner;
use runtimes::Runtimes;

use super::handout::{Checked, Checker, Handout};
use crate::exam::{Exam, Outline};
use crate::language::whole::Call;
use crate::language::{Build, Installation};
use crate::{Sandbox, Submission};

pub(super) static HANDOUT: Handout = Handout {
    outline: Outline {
        language: runtimes::language,
        parts: &[ANSWERS, fairness::LARGE],
        main_part: ANSWERS,
        objection: fairness::objection,
        overflow_group: Some(fairness::LARGE),
        default_rubric: Some(default_rubric),
    },
    checker,
    suspects: bugs::suspects,
    suite: suite::write,
    starter: kit::starter,
    harness: kit::harness,
    sample: kit::sample,
};

/// Larger mazes get more time, and mazes that are never small get longer paths.
fn default_rubric(spec: &Spec) -> String {
    const CELLS_PER_SECOND: usize = 100_000;
    let [least, most] = spec.rules.size;
    include_str!("rubric.toml")
        .replace(
            "@CPU_SECONDS@",
            &(most * most / CELLS_PER_SECOND).max(2).to_string(),
        )
        .replace("@DEPTH@", &(3 * least).max(300).to_string())
}

fn checker(sandbox: Arc<Sandbox>, spec: &Spec) -> Result<Box<dyn Checker>> {
    Ok(Box::new(Runtimes::find(&sandbox, spec)?))
}

impl Checker for Runtimes {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn check(&self, exam: &Exam, submission: &Submission) -> Result<Checked> {
        let (runtime, job, mut doubts) = self.job(exam, submission)?;
        let mut program = match runtime.build(&job)? {
            Build::Built { program, review } => {
                doubts.extend(review);
                program
            }
            Build::Refused(refusal) => return Ok(Checked::Unbuildable(refusal)),
        };
        let mut runner = Runner::new(exam, program.start()?, submission);
        let runs = runner.run_all()?;
        let mut marks = judge::judge(exam, &runs);
        failure::explain(&mut runner, &runs, &mut marks)?;
        judge::add_doubts(&runs, &mut marks);
        // A choice of files that gives full marks needs no second look.
        if !marks.is_full() {
            doubts.into_iter().for_each(|doubt| marks.flag(doubt));
        }
        if let Some(reason) = runner.allowance.close_call() {
            marks.flag(reason);
        }
        if exam.advises_author {
            marks.notes.extend(advice::for_author(&mut runner, &runs)?);
        }
        Ok(Checked::Ran {
            marks: Box::new(marks),
            hit_limit: runner.allowance.has_run_away(),
        })
    }

    fn baseline_failure(&self, exam: &Exam, submission: &Submission) -> Result<Option<String>> {
        let (runtime, job) = self.greeting(exam, submission)?;
        let mut program = match runtime.build(&job)? {
            Build::Built { program, .. } => program,
            Build::Refused(refusal) => return Ok(Some(refusal.error)),
        };
        let cpu_ms = (job.limits.cpu_seconds * 1000.0) as u64;
        let seen = program.start()?.run(&Call {
            stdin: "",
            args: &[],
            files: &[],
            cpu_ms,
        })?;
        Ok(match seen.stop {
            Some(stop) => Some(format!("it {stop}")),
            None => (!seen.seen.contains("hello")).then(|| "its output is lost".into()),
        })
    }
}
