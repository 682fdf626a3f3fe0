//! The recursive maze traversal, in Java.

mod bugs;
mod generator;
mod judge;
mod members;
mod model;
mod print_failure;
mod runner;
mod test_maze;
mod walk_failure;

use std::sync::Arc;

use anyhow::Result;
use judge::{Evidence, GENERATOR, MOVES, PATH, PRINT, TEST_MAZE};
use members::MazeMembers;
use runner::Runner;

use super::handout::{Checked, Checker, Handout};
use crate::answer::walk::path_symbols;
use crate::exam::{Exam, Outline, weightiest_failed};
use crate::explain::Diagnosis;
use crate::language::java::{self, Built, Toolchain};
use crate::language::{Build, Installation};
use crate::source::SourceFile;
use crate::{Marks, Sandbox};

pub(super) static HANDOUT: Handout = Handout {
    outline: Outline {
        title: "Maze traversal",
        language: &java::LANGUAGE,
        parts: &[PATH, MOVES, PRINT, GENERATOR, TEST_MAZE],
        main_part: PATH,
    },
    known_good: ("KnownGood.java", include_str!("driver/KnownGood.java")),
    checker,
    suspects: bugs::suspects,
};

/// What prompts are answered with. A program that reads input and loses points is marked with each
/// in turn.
const ANSWERS: [&str; 4] = ["y", "", "1", "12"];
/// After this many answers under which the program ran away, no other is tried.
const MOST_RUNAWAY_ANSWERS: usize = 2;

fn checker(sandbox: Arc<Sandbox>) -> Result<Box<dyn Checker>> {
    Ok(Box::new(TraversalChecker(Toolchain::find(
        sandbox,
        &members::BRIEF,
    )?)))
}

struct TraversalChecker(Toolchain);

impl Checker for TraversalChecker {
    fn installation(&self) -> &Installation {
        &self.0.installation
    }

    fn check(&self, exam: &Exam, files: &[SourceFile]) -> Result<Checked> {
        let (built, review): (Built<MazeMembers>, _) = match java::build(&self.0, files)? {
            Build::Built { program, review } => (program, review),
            Build::Refused(error) => return Ok(Checked::Unbuildable(error)),
        };
        let members = &built.roles;
        if members.class.found.is_none() {
            return Ok(Checked::NoClass(members.class.required));
        }
        let sit = |answer| {
            Sitting::hold(
                Runner::new(exam, &self.0, &built, files, answer)?,
                members,
                &review,
            )
        };
        let sitting = best_sitting(sit)?;
        let hit_limit = sitting.hit_limit();
        Ok(Checked::Ran {
            marks: Box::new(sitting.explained(members)?),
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

impl<'a> Sitting<'a> {
    fn hold(
        mut runner: Runner<'a>,
        members: &MazeMembers,
        build_review: &[String],
    ) -> Result<Self> {
        let exam = runner.exam;
        let printouts = runner.print_all()?;
        let walks = runner.walk_all()?;
        let generated = generator::judge(&exam.rubric, runner.generate(generator::SAMPLES)?);
        let test_maze = test_maze::examine(&mut runner, &generated)?;
        let symbols = path_symbols(&exam.trials, &walks);
        let saw_recursion = runner.program.saw_recursion;
        let evidence = Evidence {
            printouts,
            walks,
            symbols,
            generated,
            test_maze,
            saw_recursion,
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
    fn explained(self, members: &MazeMembers) -> Result<Marks> {
        let Self {
            mut runner,
            evidence,
            mut marks,
        } = self;
        let mut diagnosis = Diagnosis::of(evidence.generated.flaw);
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

        let program = &runner.program;
        let is_explained = marks.diagnosis.is_some() && program.saw_recursion;
        if program.has_prompted && !marks.is_full() && !is_explained {
            marks.flag(
                "The program reads input. It may want an answer other than y, Enter, 1 or 12.",
            );
        }
        Ok(marks)
    }
}
