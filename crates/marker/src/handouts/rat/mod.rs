//! Rat in a Maze, in C++.

mod allocation;
mod bugs;
mod judge;
mod members;
mod model;
mod outcome;
mod print_bugs;
mod print_failure;
mod runner;
mod search_failure;

use std::sync::Arc;

use anyhow::Result;
use judge::{ALLOCATION, Facts, Judgement, REACHABLE, VISITED};
use members::RatMembers;
use runner::{Ran, Runner};

use super::handout::{Checked, Checker, Handout};
use crate::exam::{Exam, Outline, weightiest_failed};
use crate::explain::Suspect;
use crate::language::cpp::{self, Brief, Sources, Toolchain};
use crate::language::{Build, Installation};
use crate::source::SourceFile;
use crate::{Marks, Sandbox};

pub(super) static HANDOUT: Handout = Handout {
    outline: Outline {
        title: "Rat in a Maze",
        language: &cpp::LANGUAGE,
        parts: &[ALLOCATION, REACHABLE, VISITED],
        main_part: REACHABLE,
    },
    known_good: ("known_good.cpp", include_str!("driver/known_good.cpp")),
    checker,
    suspects,
};

static BRIEF: Brief = Brief {
    class: members::CLASS,
    key_function: members::IS_REACHABLE,
    vocabulary: &["node", "dir", "maze", "visited", "mz"],
    driver: include_str!("driver/driver.h"),
};

fn checker(sandbox: Arc<Sandbox>) -> Result<Box<dyn Checker>> {
    Ok(Box::new(RatChecker(Toolchain::find(sandbox, &BRIEF)?)))
}

fn suspects(exam: &Exam) -> Vec<Suspect<'_>> {
    bugs::suspects(exam)
        .chain(print_bugs::suspects(exam))
        .collect()
}

struct RatChecker(Toolchain);

impl Checker for RatChecker {
    fn installation(&self) -> &Installation {
        &self.0.installation
    }

    fn check(&self, exam: &Exam, files: &[SourceFile]) -> Result<Checked> {
        let toolchain = &self.0;
        let sources = Sources::new(toolchain, files);
        let mut members = RatMembers::find(&sources.declarations());
        let build = std::thread::scope(|scope| {
            scope.spawn(|| toolchain.host().is_ok());
            sources.build(members.adapter())
        });
        let (library, build_review) = match build? {
            Build::Built { program, review } => (program, review),
            Build::Refused(error)
                if members.class.found.is_none() && error.contains(members::CLASS) =>
            {
                return Ok(Checked::NoClass(members::CLASS));
            }
            Build::Refused(error) => return Ok(Checked::Unbuildable(error)),
        };
        members.confirm();
        let facts = Facts {
            members,
            static_matrices: allocation::static_matrices(&library.debug, files),
            uses_stack: allocation::uses_stack(&library.debug),
            has_no_answer: members::has_no_answer(&library.debug),
            print_is_broken: library.lacks_spare,
            build_review,
        };

        let mut runner = Runner::new(
            exam,
            files,
            toolchain,
            &library,
            !facts.static_matrices.is_empty(),
        )?;
        let runs = runner.run_all()?;
        if let Some(error) = runs.iter().find_map(|ran| ran.trace.load_error.clone()) {
            return Ok(Checked::Unbuildable(error));
        }
        let judgement = judge::judge(exam, &facts, &runs);
        let marks = explained(judgement, &mut runner)?;
        Ok(Checked::Ran {
            marks: Box::new(marks),
            hit_limit: runner.allowance.has_run_away(),
        })
    }
}

/// The marks, with the bug's name and a counterexample for the weightiest part that fails a case.
fn explained(judgement: Judgement<'_>, runner: &mut Runner<'_>) -> Result<Marks> {
    let Judgement {
        mut marks,
        judged,
        matrices,
    } = judgement;
    let Some(part) = weightiest_failed(&marks.parts).cloned() else {
        return Ok(marks);
    };
    let failing = runner.exam.trial(&part.failed[0]);
    let failed: Vec<&Ran<'_>> = judged
        .iter()
        .copied()
        .filter(|ran| part.failed.contains(&ran.trial.id))
        .collect();
    let changes = runner.changeable_case(&failed)?;

    let mut diagnosis;
    if part.id == REACHABLE {
        diagnosis = search_failure::diagnose(runner, &judged)?;
        marks.counterexample = search_failure::counterexample(runner, failing)?;
    } else {
        diagnosis = print_bugs::diagnose(&matrices.cases, runner.exam.rules.order);
        marks.counterexample = print_failure::counterexample(runner, failing, &judged, &matrices)?;
        if diagnosis.bugs.is_empty() && marks.review.is_empty() && changes.is_none() {
            diagnosis = diagnosis.for_review(
                "The visited matrix follows no convention or bug that we know, so we may be \
                 misreading it.",
            );
        }
    }
    if let Some(reason) = changes {
        marks.flag(reason);
        diagnosis.bugs.clear();
    }
    diagnosis.add_to(&mut marks);
    Ok(marks)
}
