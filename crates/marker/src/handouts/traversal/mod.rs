//! Everything that is particular to the maze traversal, in Java.

#[path = "bugs.rs"]
mod bugs;
#[path = "../../language/java/build.rs"]
mod build;
#[path = "examiner.rs"]
mod examiner;
#[path = "explain.rs"]
mod explain;
#[path = "../../answer/frames.rs"]
mod frames;
#[path = "generator.rs"]
mod generator;
#[path = "../../language/java/instrument.rs"]
mod instrument;
#[path = "judge.rs"]
mod judge;
#[path = "../../answer/last_picture.rs"]
mod last_picture;
#[path = "model.rs"]
mod model;
#[path = "../../language/java/program.rs"]
mod program;
#[path = "test_maze.rs"]
mod test_maze;
#[path = "../../language/java/toolchain.rs"]
mod toolchain;

use anyhow::Result;
pub(crate) use bugs::suspects;
pub(crate) use toolchain::Toolchain;

use crate::catalogue::Name;
use crate::exam::Trial;
use crate::picture::quote;
use crate::rubric::Rubric;
use crate::score::weightiest_failed;
use crate::source::SourceFile;
use crate::verdict::{Marked, runaway_review};
use crate::{Exam, Marks, Part};
use build::Built;
use examiner::{Examiner, Printout};
use judge::{GENERATOR, MOVES, PATH, PRINT, TEST_MAZE, Walked};
use last_picture::Accepted;
use program::Program;

pub(crate) const PARTS: [&str; 5] = [PATH, MOVES, PRINT, GENERATOR, TEST_MAZE];
pub(crate) const MAIN_PART: &str = PATH;
pub(crate) const SOURCES: [&str; 1] = ["java"];
pub(crate) const KNOWN_GOOD: (&str, &str) = ("KnownGood.java", include_str!("driver/KnownGood.java"));

/// What prompts are answered with. A program that reads input and loses points is marked with each in turn.
const ANSWERS: [&str; 4] = ["y", "", "1", "12"];

/// A marked submission, with what is needed to explain it.
struct Examined<'a> {
    marks: Marks,
    examiner: Examiner<'a>,
    printouts: Vec<Printout>,
    walks: Vec<(&'a Trial, Walked)>,
    generator_flaw: Option<Name>,
    hit_limit: bool,
}

pub(crate) fn mark(toolchain: &Toolchain, exam: &Exam, files: &[SourceFile]) -> Result<Marked> {
    let built = match build::build(toolchain, files)? {
        Ok(built) if built.names.class.found.is_none() => {
            return Ok(Marked::Unbuildable("there is no class `Maze`".into()));
        }
        Ok(built) => built,
        Err(error) => return Ok(Marked::Unbuildable(error)),
    };
    let with_answer =
        |answer| examine(exam, &built, Program::new(toolchain, &built, files, exam.rubric.limits, answer)?);
    let mut best = with_answer(ANSWERS[0])?;
    let mut runaways = usize::from(best.hit_limit);
    for answer in &ANSWERS[1..] {
        let may_need_another = best.examiner.program.has_prompted && !best.marks.is_full();
        // A bug that has nothing to do with input fails the same way under any answer.
        if !may_need_another || runaways > 1 || best.hit_limit && best.examiner.program.saw_recursion {
            break;
        }
        let other = with_answer(answer)?;
        runaways += usize::from(other.hit_limit);
        if other.marks.score > best.marks.score {
            best = other;
        }
    }
    explain(&mut best, &built)?;
    let Examined { mut marks, examiner, hit_limit, .. } = best;
    if examiner.program.has_prompted
        && !marks.is_full()
        && (marks.diagnosis.is_none() || !examiner.program.saw_recursion)
    {
        marks.flag("The program reads input. It may want an answer other than y, Enter, 1 or 12.");
    }
    Ok(Marked::Built { marks: Box::new(marks), hit_limit })
}

fn examine<'a>(exam: &'a Exam, built: &Built, program: Program<'a>) -> Result<Examined<'a>> {
    let (rubric, names) = (&exam.rubric, &built.names);
    let mut examiner = Examiner::new(exam, program);
    let printouts = examiner.print_all()?;
    let walks = examiner.walk_all()?;
    let full_ms = examiner.allowance.full_ms() / if examiner.allowance.has_run_away() { 4 } else { 1 };
    let samples = examiner.program.generate(generator::SAMPLES, full_ms)?;
    let generated = generator::judge(rubric, &samples);
    let test = test_maze::judge(rubric, &mut examiner.program, &generated, full_ms / 2)?;

    let verdicts: Vec<_> = walks.iter().map(|(trial, walked)| walked.path(trial, &examiner.symbols)).collect();
    let paths: Vec<(&Trial, bool)> = exam.trials.iter().zip(verdicts.iter().map(Result::is_ok)).collect();
    let mut review = built.review.clone();
    let walk_stops = walks.iter().filter_map(|(trial, walked)| Some((trial.id.as_str(), walked.stop.as_ref()?)));
    let print_stops = printouts.iter().filter_map(|printout| Some(("print()", printout.run.stop.as_ref()?)));
    review.extend(runaway_review(
        walk_stops.chain(print_stops).chain(samples.stop.iter().map(|stop| ("the generator", stop))),
    ));
    let unreadable: Vec<_> =
        printouts.iter().filter(|printout| !printout.is_right && printout.run.stop.is_none()).collect();
    if let Some(printout) = unreadable.first().filter(|_| 2 * unreadable.len() > printouts.len()) {
        review.push(format!("The output of print() cannot be read as the maze. {}", quote(&printout.run.printed(0))));
    }
    if paths.iter().any(|(trial, right)| trial.reachable && *right && judge::can_show_moves(trial))
        && !examiner.program.saw_recursion
    {
        review.push("No recursion was seen during `mazeTraversal`, and the handout asks for it.".into());
    }
    let claims_exit = walks.iter().find(|(trial, walked)| !trial.reachable && walked.returned_true);
    if let Some((trial, _)) = claims_exit.filter(|_| verdicts.iter().all(Result::is_ok)) {
        review.push(format!("On {}, which has no exit, the pictures are right but the walk returns true.", trial.id));
    }
    let parts = vec![
        names.class.charge(names.walk.charge(judge::path(rubric, &paths), &mut review), &mut review),
        moves_part(rubric, &walks, &paths),
        names.print.charge(print_part(rubric, &paths, &printouts), &mut review),
        names.generator.charge(generated.part, &mut review),
        names.test.charge(test, &mut review),
    ];

    let mut marks = Marks::new(exam.assignment, parts);
    review.into_iter().for_each(|reason| marks.flag(reason));
    let paths_shown: Vec<_> = exam
        .trials
        .iter()
        .zip(&verdicts)
        .filter(|(trial, _)| trial.reachable)
        .filter_map(|(_, verdict)| verdict.as_ref().ok())
        .collect();
    if !paths_shown.is_empty() && paths_shown.iter().all(|&&shown| shown == Accepted::ExitUnmarked) {
        marks.notes.push("The last picture leaves the exit cell itself unmarked. That costs nothing.".into());
    }
    let hit_limit = examiner.allowance.has_run_away() || samples.ran_away();
    Ok(Examined { marks, examiner, printouts, walks, generator_flaw: generated.flaw, hit_limit })
}

fn explain(examined: &mut Examined<'_>, built: &Built) -> Result<()> {
    let Examined { marks, examiner, printouts, walks, generator_flaw, .. } = examined;
    let failed = weightiest_failed(&marks.parts).map(|part| (part.id.clone(), examiner.exam.trial(&part.failed[0])));
    let (bug, counterexample) = match failed.as_ref().map(|(part, failing)| (part.as_str(), *failing)) {
        Some((PATH, failing)) => {
            // A walk that stops at its first prompt may only be waiting for another answer.
            let has_walked =
                !built.names.walk_is_stub && (examiner.program.saw_recursion || !examiner.program.has_prompted);
            let can_be_named = examiner.check_repeatable(walks, marks)? && has_walked;
            let bug = if can_be_named { examiner.name_walk_bug(walks, marks)? } else { Vec::new() };
            (bug, examiner.walk_counterexample(failing, PATH)?)
        }
        // With a print() that we cannot read, there may be pictures that we cannot see.
        Some((MOVES, failing)) => (
            Vec::from_iter((!examiner.program.replaces_print).then_some(bugs::NO_PICTURES)),
            examiner.walk_counterexample(failing, MOVES)?,
        ),
        Some((_, failing)) => (examiner.name_print_bug(printouts, marks), examiner.print_counterexample(failing)?),
        None => (Vec::from_iter(*generator_flaw), None),
    };
    marks.diagnose(&bug);
    marks.counterexample = counterexample;
    Ok(())
}

/// A wrong walk has cost `path`, so it is judged here only if there is no right one, and then if it shows anything.
/// State left by an earlier maze is for `path` too.
fn moves_part(rubric: &Rubric, walks: &[(&Trial, Walked)], paths: &[(&Trial, bool)]) -> Part {
    let verdicts = |is_judged: &dyn Fn(&Walked, bool) -> bool| -> Vec<(&Trial, bool)> {
        let judged = walks
            .iter()
            .zip(paths)
            .filter(|((trial, walked), (_, is_right))| trial.earlier.is_none() && is_judged(walked, *is_right));
        judged.filter_map(|((trial, walked), _)| Some((*trial, walked.moves(trial)?.is_ok()))).collect()
    };
    let right = verdicts(&|_, is_right| is_right);
    let shows_frames = |walked: &Walked| !walked.shown.frames.is_empty();
    match () {
        () if right.iter().any(|(trial, _)| trial.reachable) => rubric.by_case(MOVES, right),
        () if walks.iter().any(|(_, walked)| shows_frames(walked)) => {
            rubric.by_case(MOVES, verdicts(&|walked, _| shows_frames(walked)))
        }
        () => rubric.by_case(MOVES, verdicts(&|_, _| true)).forfeit("no walk that ends shows a picture"),
    }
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
