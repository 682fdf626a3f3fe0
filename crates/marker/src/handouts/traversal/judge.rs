//! From what the runs showed to the marks. Everything here is a pure function.

use super::generator::Generated;
use super::members::MazeMembers;
use super::runner::{FIGURE_SIDE, Printout};
use crate::answer::marked_path::PathVerdict;
use crate::answer::quote;
use crate::answer::walk::{MovesVerdict, Walked, can_show_moves};
use crate::exam::{Exam, Rubric, Trial};
use crate::language::runaway_review;
use crate::{Marks, Part};

pub(super) use super::generator::GENERATOR;
pub(super) use super::test_maze::TEST_MAZE;
pub(super) const PATH: &str = "path";
pub(super) const MOVES: &str = "moves";
pub(super) const PRINT: &str = "print";

const FIXED_SIZE_LOSS_PERCENT: f64 = 20.0;

/// What the runs showed. There is a printout and a walk for each of the exam's trials.
pub(super) struct Evidence {
    pub(super) printouts: Vec<Printout>,
    pub(super) walks: Vec<Walked>,
    /// What this program draws its path with.
    pub(super) symbols: Vec<char>,
    pub(super) generated: Generated,
    pub(super) test_maze: Part,
    pub(super) saw_recursion: bool,
    /// Whether the walk is right on mazes of the figure's size, and only on those.
    pub(super) has_fixed_size: bool,
}

/// One trial with what the program did on it.
struct Judged<'a> {
    trial: &'a Trial,
    printout: &'a Printout,
    walked: &'a Walked,
    path: PathVerdict,
}

pub(super) fn judge(
    exam: &Exam,
    members: &MazeMembers,
    evidence: &Evidence,
    build_review: &[String],
) -> Marks {
    let rubric = &exam.rubric;
    let mut cases = Vec::new();
    for ((trial, walked), printout) in exam
        .trials
        .iter()
        .zip(&evidence.walks)
        .zip(&evidence.printouts)
    {
        cases.push(Judged {
            trial,
            printout,
            walked,
            path: walked.path(trial, &evidence.symbols),
        });
    }
    let mut review = [build_review, &doubts(rubric, &cases, evidence)].concat();
    let path = path_part(
        rubric,
        &cases
            .iter()
            .map(|case| (case.trial, case.path.is_right()))
            .collect::<Vec<_>>(),
    );
    let path = if evidence.has_fixed_size {
        for_fixed_size(rubric, path)
    } else {
        path
    };
    let path = members.walk.charge(path, &mut review);
    let parts = vec![
        members.class.charge(path, &mut review),
        moves_part(rubric, &cases),
        members
            .print
            .charge(print_part(rubric, &cases), &mut review),
        members
            .generator
            .charge(evidence.generated.part.clone(), &mut review),
        members.test.charge(evidence.test_maze.clone(), &mut review),
    ];

    let mut marks = Marks::new(&exam.spec, parts);
    review.into_iter().for_each(|reason| marks.flag(reason));
    let ends = |verdict: PathVerdict| {
        cases
            .iter()
            .any(|case| case.trial.reachable && case.path == verdict)
    };
    if ends(PathVerdict::ExitUnmarked) && !ends(PathVerdict::Right) {
        marks.notes.push(
            "The last picture leaves the exit cell itself unmarked. That costs nothing.".into(),
        );
    }
    marks
}

/// One mistake spoils nearly every case, but the walk itself is right.
fn for_fixed_size(rubric: &Rubric, by_skills: Part) -> Part {
    let summary = format!("right only on mazes of {FIGURE_SIDE} x {FIGURE_SIDE}");
    let charged = rubric
        .full(PATH, summary)
        .losing_at_least(FIXED_SIZE_LOSS_PERCENT, "for other sizes");
    Part {
        failed: by_skills.failed,
        ..charged
    }
}

fn doubts(rubric: &Rubric, cases: &[Judged<'_>], evidence: &Evidence) -> Vec<String> {
    let walk_stops = cases
        .iter()
        .map(|case| (case.trial.id.as_str(), case.walked.stop.as_ref()));
    let print_stops = cases
        .iter()
        .map(|case| ("print()", case.printout.stop.as_ref()));
    let generator_stop = ("the generator", evidence.generated.stop.as_ref());
    let mut doubts = Vec::from_iter(runaway_review(
        walk_stops
            .chain(print_stops)
            .chain(rubric.counts(GENERATOR).then_some(generator_stop)),
    ));

    let unreadable: Vec<&Printout> = evidence
        .printouts
        .iter()
        .filter(|printout| !printout.is_right && printout.stop.is_none())
        .collect();
    if 2 * unreadable.len() > cases.len() && rubric.counts(PRINT) {
        doubts.push(format!(
            "The output of print() cannot be read as the maze. {}",
            quote(&unreadable[0].text)
        ));
    }
    let needs_recursion = |case: &Judged<'_>| {
        case.trial.reachable && case.path.is_right() && can_show_moves(case.trial)
    };
    if !evidence.saw_recursion && cases.iter().any(needs_recursion) {
        doubts.push(
            "No recursion was seen during `mazeTraversal`, and the handout asks for it.".into(),
        );
    }
    if cases.iter().all(|case| case.path.is_right())
        && let Some(case) = cases
            .iter()
            .find(|case| !case.trial.reachable && case.walked.returned_true)
    {
        let id = &case.trial.id;
        doubts.push(format!(
            "On {id}, which has no exit, the pictures are right but the walk returns true."
        ));
    }
    doubts
}

/// A program that never shows a path passes the cases with no exit by doing nothing, which earns
/// nothing. Students and model bugs go through this same function.
pub(super) fn path_part(rubric: &Rubric, verdicts: &[(&Trial, bool)]) -> Part {
    let part = rubric.by_group(PATH, verdicts.iter().copied());
    let with_exit = || verdicts.iter().filter(|(trial, _)| trial.reachable);
    if with_exit().next().is_some() && with_exit().all(|(_, is_right)| !is_right) {
        return part.forfeit("no maze with an exit ends with its path shown, which earns nothing");
    }
    part
}

/// A wrong walk has cost `path`, so it is judged here only if there is no right one, and then if it
/// shows anything. State left by an earlier maze is for `path` too.
fn moves_part(rubric: &Rubric, cases: &[Judged<'_>]) -> Part {
    let verdicts_of = |is_judged: fn(&Judged<'_>) -> bool| {
        let mut verdicts = Vec::new();
        for case in cases
            .iter()
            .filter(|case| case.trial.earlier.is_none() && is_judged(case))
        {
            match case.walked.moves(case.trial) {
                MovesVerdict::Unknown => {}
                verdict => verdicts.push((case.trial, verdict == MovesVerdict::Right)),
            }
        }
        verdicts
    };
    let shows_frames = |case: &Judged<'_>| !case.walked.shown.frames.is_empty();
    let of_right_walks = verdicts_of(|case| case.path.is_right());
    // A faulty walk that stays where it is has no move to show.
    let of_moving_walks = verdicts_of(|case| {
        let steps = case.walked.shown.newly_touched(case.trial.maze.grid());
        steps.iter().flatten().count() > 1
    });
    if of_right_walks.iter().any(|(trial, _)| trial.reachable) {
        rubric.by_case(MOVES, of_right_walks)
    } else if !of_moving_walks.is_empty() {
        rubric.by_case(MOVES, of_moving_walks)
    } else if cases.iter().any(shows_frames) {
        rubric.by_case(MOVES, verdicts_of(shows_frames))
    } else {
        rubric
            .by_case(MOVES, verdicts_of(|_| true))
            .forfeit("no walk that ends shows a picture")
    }
}

/// A size fixed at the figure's breaks both `print` and the walk. It has cost `path`, so it costs
/// nothing here.
fn print_part(rubric: &Rubric, cases: &[Judged<'_>]) -> Part {
    let (figure_sized, others): (Vec<_>, Vec<_>) = cases
        .iter()
        .partition(|case| case.trial.maze.grid().rows() == FIGURE_SIDE);
    let size_is_fixed = !figure_sized.is_empty()
        && figure_sized
            .iter()
            .all(|case| case.path.is_right() && case.printout.is_right)
        && others
            .iter()
            .any(|case| !case.path.is_right() && !case.printout.is_right);
    let judged = if size_is_fixed {
        figure_sized
    } else {
        cases.iter().collect()
    };
    rubric.by_case(
        PRINT,
        judged
            .into_iter()
            .map(|case| (case.trial, case.printout.is_right)),
    )
}
