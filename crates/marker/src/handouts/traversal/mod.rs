//! The recursive maze traversal, in Java.

mod bugs;
mod further;
mod generator;
mod judge;
mod kit;
mod members;
mod model;
mod print_failure;
mod runner;
mod test_maze;
mod walk_failure;

use std::sync::Arc;

use anyhow::Result;
use judge::{Evidence, GENERATOR, MOVES, PATH, PRINT, TEST_MAZE};
use mazegrade_core::Notation;
use mazegrade_grader::assignment::Spec;
use members::MazeMembers;
use runner::{Runner, Setup};

use super::handout::{Checked, Checker, Handout, known_good_failure};
use crate::answer::walk::{Walked, path_symbols};
use crate::exam::{Exam, Outline, for_handout, weightiest_failed};
use crate::explain::{Diagnosis, doubt_a_near_miss, further_trials, private_cases};
use crate::language::java::{self, Built, Toolchain};
use crate::language::{Build, Installation};
use crate::source::SourceFile;
use crate::{Marks, Sandbox, Submission};

pub(super) static HANDOUT: Handout = Handout {
    outline: Outline {
        language: |_| &java::LANGUAGE,
        parts: &[PATH, MOVES, PRINT, GENERATOR, TEST_MAZE],
        main_part: PATH,
        objection: for_handout,
        overflow_group: None,
        default_rubric: None,
    },
    checker,
    suspects: bugs::suspects,
    suite: |public, seed| private_cases(public, &bugs::suspects(public), seed),
    starter: kit::starter,
    harness: kit::harness,
    sample: kit::sample,
};

/// What prompts are answered with. A program that reads input and loses points is marked with each
/// in turn.
const ANSWERS: [&str; 4] = ["y", "", "1", "12"];
/// After this many answers under which the program ran away, no other is tried.
const MOST_RUNAWAY_ANSWERS: usize = 2;

fn checker(sandbox: Arc<Sandbox>, spec: &Spec) -> Result<Box<dyn Checker>> {
    Ok(Box::new(TraversalChecker(Toolchain::find(
        sandbox,
        members::brief(spec),
    )?)))
}

struct TraversalChecker(Toolchain);

impl Checker for TraversalChecker {
    fn installation(&self) -> &Installation {
        &self.0.installation
    }

    fn baseline_failure(&self, exam: &Exam, _: &Submission) -> Result<Option<String>> {
        let Notation { wall, open } = exam.rules.notation;
        let symbols = format!("WALL = {}, OPEN = {}", u32::from(wall), u32::from(open));
        let text =
            include_str!("driver/KnownGood.java").replace("WALL = '#', OPEN = '0'", &symbols);
        known_good_failure(self, exam, "KnownGood.java", &text)
    }

    fn check(&self, exam: &Exam, submission: &Submission) -> Result<Checked> {
        let files = &submission.files;
        let (built, review): (Built<MazeMembers>, _) =
            match java::build(&self.0, files, |files| MazeMembers::find(&exam.spec, files))? {
                Build::Built { program, review } => (program, review),
                Build::Refused(refusal) => return Ok(Checked::Unbuildable(refusal)),
            };
        let members = &built.roles;
        if members.class.found.is_none() {
            return Ok(Checked::NoClass(members.class.required.clone()));
        }
        let sit = |answer| {
            Sitting::hold(
                Runner::new(exam, &self.0, &built, submission, answer)?,
                members,
                &review,
            )
        };
        let sitting = best_sitting(sit)?;
        let hit_limit = sitting.hit_limit();
        Ok(Checked::Ran {
            marks: Box::new(sitting.explained(members, files)?),
            hit_limit,
        })
    }
}

/// All the cases, run with one answer to prompts.
struct Sitting<'a> {
    runner: Runner<'a>,
    evidence: Evidence,
    marks: Marks,
}

fn best_sitting<'a>(sit: impl Fn(&'static str) -> Result<Sitting<'a>>) -> Result<Sitting<'a>> {
    let mut best = sit(ANSWERS[0])?;
    let mut runaways = usize::from(best.hit_limit());
    for answer in &ANSWERS[1..] {
        let may_need_another = best.runner.program.has_prompted && !best.marks.is_full();
        // A bug that has nothing to do with input fails the same way under any answer.
        let is_walks_own_runaway = best.hit_limit() && best.evidence.saw_recursion;
        if !may_need_another || is_walks_own_runaway || runaways >= MOST_RUNAWAY_ANSWERS {
            break;
        }
        let other = sit(answer)?;
        runaways += usize::from(other.hit_limit());
        if other.marks.score > best.marks.score {
            best = other;
        }
    }
    Ok(best)
}

/// False if a walk that moves in the handout's notation makes no move with this symbol for open cells.
fn walks_on(open: char, runner: &mut Runner<'_>, walks: &[Walked]) -> Result<bool> {
    let pictures = |walked: &Walked| walked.shown.frames.len();
    let trials = runner.exam.trials.iter().zip(walks);
    let Some((trial, usual)) = trials
        .filter(|(trial, _)| trial.reachable)
        .find(|(_, walked)| pictures(walked) > 3)
    else {
        return Ok(true);
    };
    let walked = runner.probe_walk(trial, Setup::OpenIs(open))?;
    Ok(2 * pictures(&walked) > pictures(usual))
}

impl<'a> Sitting<'a> {
    fn hold(
        mut runner: Runner<'a>,
        members: &MazeMembers,
        build_review: &[String],
    ) -> Result<Self> {
        let exam = runner.exam;
        let printouts = runner.print_all()?;
        let walks = runner.walk_all()?;
        let symbols = path_symbols(&exam.trials, &walks);
        let samples = runner.generate(generator::SAMPLES)?;
        let is_walkable = match generator::own_open_symbol(&samples.seen, exam.rules.notation) {
            Some(open) => walks_on(open, &mut runner, &walks)?,
            None => true,
        };
        let generated = generator::judge(exam, samples, is_walkable);
        let test_maze = test_maze::examine(&mut runner, &generated, &walks, &symbols)?;
        let has_fixed_size = further::has_fixed_size(&mut runner, &symbols, &walks)?;
        let saw_recursion = runner.program.saw_recursion;
        let evidence = Evidence {
            printouts,
            walks,
            symbols,
            generated,
            test_maze,
            saw_recursion,
            has_fixed_size,
        };
        let marks = judge::judge(exam, members, &evidence, build_review);
        Ok(Self {
            runner,
            evidence,
            marks,
        })
    }

    fn hit_limit(&self) -> bool {
        self.runner.allowance.has_run_away()
            || self
                .evidence
                .generated
                .stop
                .as_ref()
                .is_some_and(|stop| stop.is_runaway())
    }

    /// The marks, with the bug's name and a counterexample for the weightiest part that fails a
    /// case.
    fn explained(self, members: &MazeMembers, files: &[SourceFile]) -> Result<Marks> {
        let Self {
            mut runner,
            evidence,
            mut marks,
        } = self;
        let generator_flaw = evidence
            .generated
            .flaw
            .filter(|_| runner.exam.rubric.counts(GENERATOR));
        let misses_a_maze =
            evidence.test_maze.points < evidence.test_maze.max && marks.review.is_empty();
        let mut diagnosis =
            Diagnosis::of(generator_flaw.or(misses_a_maze.then_some(test_maze::MISSES_A_MAZE)));
        if let Some(part) = weightiest_failed(&marks.parts).cloned() {
            let failing = runner.exam.trial(&part.failed[0]);
            diagnosis = match part.id.as_str() {
                PATH => walk_failure::diagnose(&mut runner, &evidence, members)?,
                // With a print() that we cannot read, there may be pictures that we cannot see.
                MOVES => Diagnosis::of((!runner.replaces_print).then_some(bugs::NO_PICTURES)),
                _ => print_failure::diagnose(runner.exam, &evidence.printouts),
            };
            marks.counterexample = match part.id.as_str() {
                PRINT => print_failure::counterexample(&mut runner, failing)?,
                part => {
                    walk_failure::counterexample(&mut runner, &evidence.symbols, part, failing)?
                }
            };
        }
        diagnosis.add_to(&mut marks);

        if marks.has_all_of(PATH) {
            let trials = further_trials(runner.exam, files);
            further::try_further(&mut runner, &evidence.symbols, &trials, &mut marks)?;
        }
        doubt_a_near_miss(runner.exam, files, &mut marks, |trial| {
            let walked = runner.probe_walk(trial, Setup::Standard)?;
            Ok(walked.path(trial, &evidence.symbols).is_right())
        })?;
        if let Some(reason) = runner.allowance.close_call() {
            marks.flag(reason);
        }

        let program = &runner.program;
        if program.wanted_window && !marks.is_full() {
            marks.flag("The program seems to open a window, and none can open here.");
        }
        let is_explained = marks.diagnosis.is_some() && program.saw_recursion;
        if program.has_prompted && !marks.is_full() && !is_explained {
            marks.flag(
                "The program reads input. It may want an answer other than y, Enter, 1 or 12.",
            );
        }
        Ok(marks)
    }
}
