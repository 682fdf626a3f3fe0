//! Gives mazes to a program, and has its output judged.

use anyhow::Result;
use mazegrade_grader::assignment::Invocation;

use super::fairness::{LARGE, is_large};
use super::runtimes::{language, source_of};
use crate::Submission;
use crate::answer::plain_text;
use crate::answer::question::{Asked, Mistake, Slip, Verdict};
use crate::exam::{Exam, Trial};
use crate::language::whole::{Call, Running};
use crate::language::{Allowance, Observation, Stop};
use crate::source::SourceFile;

/// What the program did on one trial.
pub(super) struct Ran<'a> {
    pub(super) trial: &'a Trial,
    pub(super) stop: Option<Stop>,
    pub(super) output: String,
    pub(super) verdict: Verdict,
}

impl<'a> Ran<'a> {
    fn new(exam: &Exam, trial: &'a Trial, observation: Observation<String>) -> Self {
        let Observation {
            stop, seen: output, ..
        } = observation;
        let verdict = match &stop {
            Some(stop) => {
                let slip = if stop.is_runaway() {
                    Slip::Runaway
                } else {
                    Slip::Crash
                };
                Verdict::Wrong(Mistake::new(slip, format!("The program {stop}.")))
            }
            None => Asked::of(exam, trial, &exam.key(trial)).judge_closely(&output),
        };
        Self {
            trial,
            stop,
            output,
            verdict,
        }
    }

    pub(super) fn slip(&self) -> Option<Slip> {
        self.verdict.mistake().map(|mistake| mistake.slip)
    }
}

pub(super) struct Runner<'a> {
    pub(super) exam: &'a Exam,
    /// For the cases of `answers`, and the mazes that explain them.
    pub(super) allowance: Allowance,
    program: Program<'a>,
}

struct Program<'a> {
    running: Box<dyn Running + 'a>,
    /// The course's data files, and then the student's.
    data: Vec<SourceFile>,
}

impl Program<'_> {
    fn run(&mut self, invocation: &Invocation, cpu_ms: u64) -> Result<Observation<String>> {
        let Invocation { input, file, args } = invocation;
        let input_file = file.map(|path| SourceFile {
            path: path.into(),
            text: input.clone(),
        });
        // Of two files with one name, the first is laid out.
        let files: Vec<SourceFile> = input_file.into_iter().chain(self.data.clone()).collect();
        let stdin = if file.is_some() { "" } else { input };
        let mut observation = self.running.run(&Call {
            stdin,
            args,
            files: &files,
            cpu_ms,
        })?;
        observation.seen = plain_text(&observation.seen);
        Ok(observation)
    }
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        exam: &'a Exam,
        running: Box<dyn Running + 'a>,
        submission: &Submission,
    ) -> Self {
        let provided = exam.contract().provided.iter().map(source_of);
        let data = provided.filter(|file| !file.has_extension(language(&exam.spec).extensions));
        let data = data.chain(submission.data.clone()).collect();
        let allowance = Allowance::new(exam.rubric.limits.cpu_seconds, exam.trials.len());
        Self {
            exam,
            allowance,
            program: Program { running, data },
        }
    }

    /// The cases of `answers`, and then those of `large`.
    pub(super) fn run_all(&mut self) -> Result<Vec<Ran<'a>>> {
        let exam = self.exam;
        let (mut large, small): (Vec<&Trial>, Vec<&Trial>) =
            exam.trials.iter().partition(|trial| is_large(trial));
        large.retain(|_| exam.rubric.counts(LARGE) || small.is_empty());
        let mut run = |trial: &&Trial, cpu_ms| {
            self.program.run(
                &exam.contract().invocation(&exam.rules, &trial.maze),
                cpu_ms,
            )
        };
        let mut observations = self
            .allowance
            .run_all(&small, |trial| trial.reachable, &mut run)?;
        // These need their full time, so one that is too slow decides those that are no smaller.
        let mut too_slow: Option<Stop> = None;
        for trial in &large {
            let observation = match &too_slow {
                Some(stop) => Observation::stopped(stop.clone()),
                None => self.allowance.run_long(|cpu_ms| run(trial, cpu_ms))?,
            };
            too_slow = observation.stop.clone().filter(|stop| *stop == Stop::Time);
            observations.push(observation);
        }
        let runs = small.into_iter().chain(large).zip(observations);
        Ok(runs
            .map(|(trial, observation)| Ran::new(exam, trial, observation))
            .collect())
    }

    /// A run that cannot change the mark.
    pub(super) fn probe<'t>(&mut self, trial: &'t Trial, cpu_ms: u64) -> Result<Ran<'t>> {
        let invocation = self
            .exam
            .contract()
            .invocation(&self.exam.rules, &trial.maze);
        Ok(Ran::new(
            self.exam,
            trial,
            self.program.run(&invocation, cpu_ms)?,
        ))
    }

    /// What it prints for any input, if it finishes.
    pub(super) fn output_for(&mut self, invocation: &Invocation) -> Result<Option<String>> {
        let observation = self.program.run(invocation, self.allowance.probe_ms())?;
        Ok(observation.stop.is_none().then_some(observation.seen))
    }
}
