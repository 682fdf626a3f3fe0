//! Rat in a Maze, in C++.

mod allocation;
mod bugs;
mod evident;
mod judge;
mod kit;
mod members;
mod model;
mod outcome;
mod print_bugs;
mod print_failure;
mod runner;
mod search_failure;
mod stack;
mod suspects;

use std::sync::Arc;

use anyhow::Result;
use judge::{ALLOCATION, Facts, Judgement, REACHABLE, VISITED};
use mazegrade_grader::assignment::Spec;
use members::RatMembers;
use runner::{Ran, Runner, Setup};

use super::handout::{Checked, Checker, Handout, known_good_failure};
use crate::exam::{Exam, Outline, Trial, for_handout, weightiest_failed};
use crate::explain::{Diagnosis, Suspect, doubt_a_near_miss, further_trials, private_cases};
use crate::language::cpp::{self, Brief, Sources, Toolchain};
use crate::language::{Build, Installation, Refusal};
use crate::{Marks, Sandbox, Submission};

pub(super) static HANDOUT: Handout = Handout {
    outline: Outline {
        language: |_| &cpp::LANGUAGE,
        parts: &[ALLOCATION, REACHABLE, VISITED],
        main_part: REACHABLE,
        objection: for_handout,
        overflow_group: None,
        default_rubric: None,
    },
    checker,
    suspects,
    suite: |public, seed| private_cases(public, &suspects(public), seed),
    starter: kit::starter,
    harness: kit::harness,
    sample: kit::sample,
};

fn checker(sandbox: Arc<Sandbox>, spec: &Spec) -> Result<Box<dyn Checker>> {
    let brief = Brief {
        class: spec.name_for(members::CLASS).into(),
        key_function: spec.name_for(members::IS_REACHABLE).into(),
        driver: include_str!("driver/driver.h"),
        checks_memory: true,
    };
    Ok(Box::new(RatChecker(Toolchain::find(sandbox, brief)?)))
}

fn suspects(exam: &Exam) -> Vec<Suspect<'_>> {
    suspects::suspects(exam)
        .chain(print_bugs::suspects(exam))
        .collect()
}

struct RatChecker(Toolchain);

impl Checker for RatChecker {
    fn installation(&self) -> &Installation {
        &self.0.installation
    }

    fn baseline_failure(&self, exam: &Exam, _: &Submission) -> Result<Option<String>> {
        let steps = exam
            .rules
            .order
            .map(|way| format!("{{{}, {}}}", way.delta().0, way.delta().1));
        let (open, steps) = (exam.rules.notation.open, steps.join(", "));
        let text = format!(
            "const int kOpen = {open}, kSteps[4][2] = {{{steps}}};\n{}",
            include_str!("driver/known_good.cpp")
        );
        known_good_failure(self, exam, "known_good.cpp", &text)
    }

    fn check(&self, exam: &Exam, submission: &Submission) -> Result<Checked> {
        let files = &submission.files;
        let toolchain = &self.0;
        let sources = Sources::new(toolchain, files);
        let mut members = RatMembers::find(&exam.spec, &sources.declarations());
        let build = std::thread::scope(|scope| {
            scope.spawn(|| toolchain.host().is_ok());
            sources.build(members.adapter(&exam.spec))
        });
        let (library, build_review) = match build? {
            Build::Built { program, review } => (program, review),
            Build::Refused(refusal)
                if members.class.found.is_none()
                    && refusal.error.contains(&members.class.required) =>
            {
                return Ok(Checked::NoClass(members.class.required));
            }
            Build::Refused(refusal) => return Ok(Checked::Unbuildable(refusal)),
        };
        members.confirm();
        let mut runner = Runner::new(exam, files, toolchain, &library)?;
        let allocation = allocation::examine(&library.debug, &mut runner)?;
        runner.has_static_matrix = !allocation.static_matrices.is_empty();
        let facts = Facts {
            members,
            allocation,
            has_stack_call: stack::has_stack_call(&library.debug),
            has_no_answer: members::has_no_answer(&library.debug),
            print_is_broken: library.lacks_spare,
            build_review,
        };

        let runs = runner.run_all(Setup::Standard)?;
        if let Some(error) = runs.iter().find_map(|ran| ran.trace.load_error.clone()) {
            return Ok(Checked::Unbuildable(Refusal {
                error,
                suggestion: None,
            }));
        }
        let suspects: Vec<&Ran<'_>> = runs
            .iter()
            .filter(|ran| ran.may_trip_over_memory())
            .collect();
        // Only a check that has fired is worth a second build.
        let needs_rebuild = suspects
            .iter()
            .any(|ran| ran.stop.is_some() || ran.trace.read_unset_int);
        let rebuilt = if needs_rebuild {
            library.forgiving(toolchain)?
        } else {
            None
        };
        let lenient = Runner::new(exam, files, toolchain, rebuilt.as_ref().unwrap_or(&library))?;
        let forgiven = forgiving_runs(lenient, &suspects)?;
        let judgement = judge::judge(exam, &facts, &runs, forgiven.as_deref());
        let mut marks = explained(judgement, &mut runner)?;
        if marks.diagnosis.is_none() && runner.has_static_matrix && exam.rubric.counts(ALLOCATION) {
            Diagnosis::of([evident::STATIC_MATRIX]).add_to(&mut marks);
        }
        if marks.has_all_of(REACHABLE) {
            let fits = |trial: &Trial| {
                facts
                    .allocation
                    .static_matrices
                    .iter()
                    .all(|matrix| matrix.holds(trial.maze.grid()))
            };
            let further: Vec<Trial> = further_trials(exam, files)
                .into_iter()
                .filter(fits)
                .collect();
            search_failure::try_further(&mut runner, &further, &mut marks)?;
        }
        doubt_a_near_miss(runner.exam, files, &mut marks, |trial| {
            Ok(runner.probe(trial, Setup::Standard)?.is_right())
        })?;
        if let Some(reason) = runner.allowance.close_call() {
            marks.flag(reason);
        }
        Ok(Checked::Ran {
            marks: Box::new(marks),
            hit_limit: runner.allowance.has_run_away(),
        })
    }
}

/// All the cases again, if zeroed memory and no check of reads mend any that failed.
fn forgiving_runs<'a>(
    mut runner: Runner<'a>,
    suspects: &[&Ran<'_>],
) -> Result<Option<Vec<Ran<'a>>>> {
    for ran in suspects {
        if runner.probe(ran.trial, Setup::Forgiving)?.is_right() {
            return runner.run_all(Setup::Forgiving).map(Some);
        }
    }
    Ok(None)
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
        if diagnosis.bugs.is_empty() && evident::prints_too_little(&failed, runner.exam.rules.order)
        {
            diagnosis.bugs.push(evident::PRINTS_TOO_LITTLE);
        }
        if diagnosis.bugs.is_empty() && marks.review.is_empty() && changes.is_none() {
            diagnosis = diagnosis.for_review(
                "The visited matrix follows no convention or bug that we know, so we may be \
                 misreading it.",
            );
        }
    }
    if diagnosis.bugs.is_empty() {
        diagnosis.bugs.extend(evident::bug_of(&failed));
    }
    if let Some(reason) = changes {
        marks.flag(reason);
        diagnosis.bugs.clear();
    }
    diagnosis.add_to(&mut marks);
    Ok(marks)
}
