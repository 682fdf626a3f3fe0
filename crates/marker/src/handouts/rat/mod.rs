//! Everything that is particular to Rat in a Maze, in C++.

#[path = "allocation.rs"]
mod allocation;
#[path = "bugs.rs"]
mod bugs;
#[path = "../../language/cpp/build.rs"]
mod build;
#[path = "../../language/cpp/debug_info.rs"]
mod debug_info;
#[path = "explain.rs"]
mod explain;
#[path = "../../language/cpp/hoist.rs"]
mod hoist;
#[path = "judge.rs"]
mod judge;
#[path = "model.rs"]
mod model;
#[path = "../../language/cpp/program.rs"]
mod program;
#[path = "../../language/cpp/toolchain.rs"]
mod toolchain;
#[path = "../../language/cpp/units.rs"]
mod units;
#[path = "../../answer/visited.rs"]
mod visited;

use anyhow::Result;
pub(crate) use bugs::suspects;
pub(crate) use toolchain::Toolchain;
pub(crate) use units::{HEADERS, SOURCES};

use crate::exam::Trial;
use crate::picture::quote;
use crate::rubric::Rubric;
use crate::score::weightiest_failed;
use crate::source::SourceFile;
use crate::verdict::{Allowance, Marked, Stop, runaway_review};
use crate::{Exam, Marks, Part};
use debug_info::FixedArray;
use explain::Explainer;
pub(crate) use judge::VISITED;
use judge::{ALLOCATION, REACHABLE};
use program::{Program, Run, Setup};

pub(crate) const PARTS: [&str; 3] = [ALLOCATION, REACHABLE, VISITED];
pub(crate) const MAIN_PART: &str = REACHABLE;
pub(crate) const KNOWN_GOOD: (&str, &str) = ("known_good.cpp", include_str!("driver/known_good.cpp"));

pub(crate) fn mark(toolchain: &Toolchain, exam: &Exam, files: &[SourceFile]) -> Result<Marked> {
    let rubric = &exam.rubric;
    let built = std::thread::scope(|scope| {
        scope.spawn(|| toolchain.host().is_ok());
        build::build(toolchain, files)
    });
    let built = match built? {
        Ok(built) => built,
        Err(error) => return Ok(Marked::Unbuildable(error)),
    };
    let mut program = Program::new(toolchain, &built, rubric.limits)?;
    let mut allowance = Allowance::new(&rubric.limits, exam.trials.len());
    let mut runs: Vec<(&Trial, Run)> = Vec::new();
    for trial in &exam.trials {
        let run = program.run(trial, allowance.next_ms(), Setup::Standard)?;
        if let Some(error) = program.load_error.take() {
            return Ok(Marked::Unbuildable(error));
        }
        allowance.record(run.cpu_ms, run.stop.as_ref());
        runs.push((trial, run));
    }

    let statics = allocation::static_matrices(&built.debug);
    let mut review = built.review.clone();
    let allocation = allocation_part(rubric, &statics, &runs, files, &mut review);
    let is_too_large =
        |trial: &Trial| trial.mazes().any(|maze| statics.iter().any(|array| array.is_too_small_for(maze.grid())));
    if runs.iter().any(|(trial, _)| !is_too_large(trial)) {
        runs.retain(|(trial, _)| !is_too_large(trial));
    }
    review.extend(runaway_review(runs.iter().filter_map(|(trial, run)| Some((trial.id.as_str(), run.stop.as_ref()?)))));

    let reachable =
        judge::reachable(rubric, &runs.iter().map(|(trial, run)| (*trial, run.outcome)).collect::<Vec<_>>());
    let search_is_faulty = !reachable.failed.is_empty();
    // A `print_visited` that trips over the same thing as the search has been paid for there.
    let is_search_fault =
        |stop: &Stop| runs.iter().any(|(trial, run)| !run.outcome.is_right(trial) && run.stop.as_ref() == Some(stop));
    let answered = runs
        .iter()
        .filter(|(trial, run)| run.outcome.is_right(trial) && !run.stop.as_ref().is_some_and(is_search_fault));
    let outputs: Vec<(&Trial, &str)> =
        answered.map(|(trial, run)| (*trial, if run.stop.is_some() { "" } else { &*run.printed })).collect();
    let (layout, printed) = visited::read(&outputs);
    let verdict = judge::visited(rubric, &printed, search_is_faulty);

    let names = &built.names;
    if verdict.is_unreadable && names.print.found.is_some() {
        let answered = runs.iter().filter(|(trial, run)| run.outcome.is_right(trial));
        let (trial, run) = answered
            .min_by_key(|(trial, run)| (run.printed.is_empty(), trial.cells().abs_diff(20)))
            .expect("some case was unreadable");
        let evidence = run.stop.as_ref().map_or_else(|| quote(&run.printed), |stop| format!("It {stop}."));
        review.push(format!(
            "The output of `{}` cannot be read as a grid. The case is {}. {evidence}",
            names.print.name(),
            trial.id
        ));
    }
    if !allocation::uses_stack(&built.debug) {
        review.push("No stack was found in the code that `isReachable` runs, and the handout asks for one.".into());
    }
    let reachable = if names.has_no_answer {
        Part { failed: Vec::new(), ..reachable.forfeit("`isReachable` is void, so it gives no answer") }
    } else {
        reachable
    };
    let members = [&names.class, &names.maze, &names.food, &names.reachable];
    let reachable = members.into_iter().fold(reachable, |part, member| member.charge(part, &mut review));
    let visited = if built.print_is_broken {
        rubric.zero(VISITED, "`print_visited` does not build")
    } else {
        names.print.charge(verdict.part, &mut review)
    };
    let mut parts = vec![allocation, reachable, visited];
    if !statics.is_empty() && rubric.static_array_costs_everything() {
        parts =
            parts.into_iter().map(|part| part.forfeit("a static array costs everything under this rubric")).collect();
    }

    let mut marks = Marks::new(exam.assignment, parts);
    review.into_iter().for_each(|reason| marks.flag(reason));
    if runs.len() < exam.trials.len() {
        marks.notes.push(format!(
            "{} of the cases were too large for the static array, and cost nothing more.",
            exam.trials.len() - runs.len()
        ));
    }
    if let Some(part) = weightiest_failed(&marks.parts).cloned() {
        let mut explainer = Explainer { exam, files, program: &mut program, cpu_ms: allowance.probe_ms(), runs: &runs };
        let failing = exam.trial(&part.failed[0]);
        let is_repeatable = explainer.check_repeatable(&part.failed, &mut marks)?;
        let (names, counterexample) = if part.id == REACHABLE {
            (explainer.name_search_bug(&mut marks)?, explainer.search_counterexample(failing)?)
        } else {
            (
                explainer.name_print_bug(&printed, &mut marks),
                explainer.print_counterexample(failing, layout, verdict.convention)?,
            )
        };
        if part.id == VISITED && names.is_empty() && marks.review.is_empty() {
            marks.flag("The visited matrix follows no convention or bug that we know, so we may be misreading it.");
        }
        marks.diagnose(if is_repeatable { &names } else { &[] });
        marks.counterexample = counterexample;
    }
    Ok(Marked::Built { marks: Box::new(marks), hit_limit: allowance.has_run_away() })
}

fn allocation_part(
    rubric: &Rubric,
    statics: &[&FixedArray],
    runs: &[(&Trial, Run)],
    files: &[SourceFile],
    review: &mut Vec<String>,
) -> Part {
    if let Some(first) = statics.first() {
        review.extend(statics.iter().take(3).map(|array| format!("{}.", array.describe(files))));
        return rubric.zero(ALLOCATION, first.describe(files));
    }
    // An empty class with a std::stack takes some memory too, but the same for every maze, and under a kilobyte.
    const EMPTY_OBJECT_BYTES: usize = 1000;
    /// Even at one bit a cell, so many more cells must take more memory.
    const TELLING_CELLS: usize = 512;
    let alone: Vec<_> = runs.iter().filter(|(trial, _)| trial.earlier.is_none()).collect();
    if let [(smallest, first), .., (largest, _)] = alone[..]
        && largest.cells() >= smallest.cells() + TELLING_CELLS
        && first.allocated < EMPTY_OBJECT_BYTES
        && alone.iter().all(|(_, run)| run.stop.is_none() && run.allocated == first.allocated)
    {
        review.push("No memory is allocated for the matrices, however large the maze.".into());
        return rubric.zero(ALLOCATION, "no matrix is allocated");
    }
    rubric.full(ALLOCATION, "the matrices are allocated dynamically")
}
