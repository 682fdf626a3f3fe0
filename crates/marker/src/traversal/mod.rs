//! Everything that is particular to the maze traversal, in Java.

mod bugs;
mod build;
mod examiner;
mod explain;
mod frames;
mod generator;
mod instrument;
mod judge;
mod last_picture;
mod model;
mod program;
mod test_maze;
mod toolchain;

use anyhow::Result;
pub(crate) use bugs::suspects;
pub(crate) use toolchain::Toolchain;

use crate::exam::Trial;
use crate::picture::quote;
use crate::rubric::Rubric;
use crate::score::weightiest_failed;
use crate::source::SourceFile;
use crate::verdict::{Marked, runaway_review};
use crate::{Exam, Marks, Part};
use examiner::{Examiner, Printout};
use judge::{GENERATOR, MOVES, PATH, PRINT, TEST_MAZE, Walked};
use last_picture::Accepted;
use program::Program;

pub(crate) const PARTS: [&str; 5] = [PATH, MOVES, PRINT, GENERATOR, TEST_MAZE];
pub(crate) const MAIN_PART: &str = PATH;
pub(crate) const SOURCES: [&str; 1] = ["java"];
pub(crate) const KNOWN_GOOD: (&str, &str) = ("KnownGood.java", include_str!("driver/KnownGood.java"));

pub(crate) fn mark(toolchain: &Toolchain, exam: &Exam, files: &[SourceFile]) -> Result<Marked> {
    let rubric = &exam.rubric;
    let built = match build::build(toolchain, files)? {
        Ok(built) if built.names.class.found.is_none() => {
            return Ok(Marked::Unbuildable("there is no class `Maze`".into()));
        }
        Ok(built) => built,
        Err(error) => return Ok(Marked::Unbuildable(error)),
    };
    let mut examiner = Examiner::new(exam, Program::new(toolchain, &built, files, rubric.limits)?);
    let printouts = examiner.print_all()?;
    let walks = examiner.walk_all()?;
    let full_ms = examiner.allowance.full_ms();
    let samples = examiner.program.generate(generator::SAMPLES, full_ms)?;
    let generated = generator::judge(rubric, &samples);
    let test = test_maze::judge(rubric, &mut examiner.program, generated.constructs, full_ms / 2)?;

    let verdicts: Vec<_> = walks.iter().map(|(trial, walked)| walked.path(trial, examiner.symbols)).collect();
    let paths: Vec<(&Trial, bool)> = exam.trials.iter().zip(verdicts.iter().map(Result::is_ok)).collect();
    let mut review = built.review.clone();
    let walk_stops = walks.iter().filter_map(|(trial, walked)| Some((trial.id.as_str(), walked.stop.as_ref()?)));
    let print_stops = printouts.iter().filter_map(|printout| Some(("print()", printout.run.stop.as_ref()?)));
    review.extend(runaway_review(
        walk_stops.chain(print_stops).chain(samples.stop.iter().map(|stop| ("the generator", stop))),
    ));
    if let Some(printout) =
        printouts.last().filter(|last| last.run.stop.is_none() && printouts.iter().all(|printout| !printout.is_right))
    {
        review.push(format!("The output of print() cannot be read as the maze. {}", quote(&printout.run.printed(0))));
    }
    if paths.iter().any(|(trial, right)| trial.reachable && *right && judge::can_show_moves(trial))
        && !examiner.program.saw_recursion
    {
        review.push("No recursion was seen during `mazeTraversal`, and the handout asks for it.".into());
    }
    let names = &built.names;
    let parts = vec![
        names.class.charge(names.walk.charge(judge::path(rubric, &paths), &mut review), &mut review),
        moves_part(rubric, &walks),
        names.print.charge(print_part(rubric, &paths, &printouts), &mut review),
        names.generator.charge(generated.part, &mut review),
        names.test.charge(test, &mut review),
    ];

    let mut marks = Marks::new(exam.assignment, parts);
    review.into_iter().for_each(|reason| marks.flag(reason));
    if verdicts.contains(&Ok(Accepted::ExitUnmarked)) {
        marks.notes.push("The last picture leaves the exit cell itself unmarked. That costs nothing.".into());
    }
    let failed = weightiest_failed(&marks.parts).map(|part| (part.id.clone(), exam.trial(&part.failed[0])));
    let (bug, counterexample) = match failed.as_ref().map(|(part, failing)| (part.as_str(), *failing)) {
        Some((PATH, failing)) => {
            let can_be_named = examiner.check_repeatable(&walks, &mut marks)? && !names.walk_is_stub;
            let bug = if can_be_named { examiner.name_walk_bug(&walks, &mut marks)? } else { Vec::new() };
            (bug, examiner.walk_counterexample(failing, PATH)?)
        }
        Some((MOVES, failing)) => (vec![bugs::NO_PICTURES], examiner.walk_counterexample(failing, MOVES)?),
        Some((_, failing)) => {
            (examiner.name_print_bug(&printouts, &mut marks), examiner.print_counterexample(failing)?)
        }
        None => (Vec::from_iter(generated.flaw), None),
    };
    marks.diagnose(&bug);
    marks.counterexample = counterexample;
    Ok(Marked::Built { marks: Box::new(marks), hit_limit: examiner.allowance.has_run_away() || samples.ran_away() })
}

fn moves_part(rubric: &Rubric, walks: &[(&Trial, Walked)]) -> Part {
    let verdicts: Vec<_> =
        walks.iter().filter_map(|(trial, walked)| Some((*trial, walked.moves(trial)?.is_ok()))).collect();
    if verdicts.is_empty() && walks.iter().all(|(_, walked)| walked.shown.frames.is_empty()) {
        return rubric.zero(MOVES, "no walk shows a picture");
    }
    rubric.by_case(MOVES, verdicts)
}

/// A size fixed at the figure's breaks both `print` and the walk. It has cost `path`, so it costs nothing here.
fn print_part(rubric: &Rubric, paths: &[(&Trial, bool)], printouts: &[Printout]) -> Part {
    let cases = || paths.iter().zip(printouts).map(|(&(trial, path), printout)| (trial, path, printout.is_right));
    let has_figure_size = |trial: &Trial| trial.maze.grid().rows() == test_maze::SIZE;
    let (figure_sized, others): (Vec<_>, Vec<_>) = cases().partition(|(trial, ..)| has_figure_size(trial));
    let size_is_fixed = !figure_sized.is_empty()
        && figure_sized.iter().all(|&(_, path, print)| path && print)
        && others.iter().any(|&(_, path, print)| !path && !print);
    rubric.by_case(
        PRINT,
        cases().filter(|(trial, ..)| !size_is_fixed || has_figure_size(trial)).map(|(trial, _, print)| (trial, print)),
    )
}
