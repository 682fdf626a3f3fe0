//! Why `isReachable` loses points.

use anyhow::Result;
use mazegrade_core::{
    CellSet, Direction, Goal, Maze, Notation, Path, Pos, draw, shortest_path, solve,
};

use super::bugs::search_bugs;
use super::judge::REACHABLE;
use super::model::food;
use super::outcome::Outcome;
use super::runner::{RERUNS, Ran, Runner, Setup};
use crate::answer::marked_path::cut_off_from;
use crate::exam::Trial;
use crate::explain::{self, Diagnosis, Illustration, Probe, Subject, match_bugs};
use crate::marks::{Counterexample, Drawing, Marks};

/// A larger counterexample is not asked about cell by cell.
const MAX_ASKED_CELLS: usize = 40;

/// A setup that cures a bug, the bug's id, and what is exchanged.
const SWAPS: [(Setup, &str, &str); 2] = [
    (
        Setup::FoodSwapped,
        "food-swapped",
        "the food's row and column",
    ),
    (Setup::SizesSwapped, "sizes-swapped", "m and n"),
];
/// A crash that names its bug, if every failure is of its kind.
const TELLING_CRASHES: [(Outcome, &str); 3] = [
    (Outcome::EmptyStack, "empty-stack"),
    (Outcome::MissingReturn, "missing-return"),
    (Outcome::Uninitialised, "uninitialised"),
];

pub(super) fn diagnose(runner: &mut Runner<'_>, judged: &[&Ran<'_>]) -> Result<Diagnosis> {
    let bugs = search_bugs();
    for (setup, id, what) in SWAPS {
        if is_cured_by(runner, judged, setup)? {
            let reason =
                format!("The answers are right only when transposed: with {what} exchanged.");
            return Ok(Diagnosis::evident(&bugs, id).for_review(reason));
        }
    }
    let failures = || judged.iter().filter(|ran| !ran.is_right());
    for (crash, id) in TELLING_CRASHES {
        if failures().all(|ran| ran.outcome == crash) {
            return Ok(Diagnosis::evident(&bugs, id));
        }
    }
    let finds_far_food = |ran: &&Ran<'_>| {
        let maze = &ran.trial.maze;
        ran.is_right() && ran.trial.reachable && food(maze).distance(maze.start()) > 1
    };
    let is_stuck_on_unset_int =
        failures().all(|ran| ran.trace.read_unset_int) && !judged.iter().any(finds_far_food);
    if is_stuck_on_unset_int || is_cured_by(runner, judged, Setup::ZeroedMemory)? {
        return Ok(Diagnosis::evident(&bugs, "uninitialised"));
    }
    let outcomes: Vec<(&Trial, Outcome)> =
        judged.iter().map(|ran| (ran.trial, ran.outcome)).collect();
    match_bugs(runner.exam, &bugs, &outcomes, |trial| {
        Ok(runner.probe(trial, Setup::Standard)?.outcome)
    })
}

/// Whether another setup makes the program right. The failed cases go first, since they usually
/// settle it.
fn is_cured_by(runner: &mut Runner<'_>, judged: &[&Ran<'_>], setup: Setup) -> Result<bool> {
    let some = |are_right: bool| {
        judged
            .iter()
            .filter(move |ran| ran.is_right() == are_right)
            .take(2 * RERUNS)
    };
    for ran in some(false).chain(some(true)) {
        if !runner.probe(ran.trial, setup)?.is_right() {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn counterexample(
    runner: &mut Runner<'_>,
    failing: &Trial,
) -> Result<Option<Counterexample>> {
    explain::counterexample(runner.exam, REACHABLE, failing, &mut SearchRuns { runner })
}

/// Asks for review if a program that has passed every case fails one of these trials.
pub(super) fn try_further(
    runner: &mut Runner<'_>,
    trials: &[Trial],
    marks: &mut Marks,
) -> Result<()> {
    if runner.solves_all(trials)? {
        return Ok(());
    }
    for trial in trials {
        if !runner.probe(trial, Setup::Patient)?.is_right() {
            explain::report_further_failure(marks, counterexample(runner, trial)?);
            break;
        }
    }
    Ok(())
}

struct SearchRuns<'a, 'b> {
    runner: &'a mut Runner<'b>,
}

impl Subject for SearchRuns<'_, '_> {
    fn probe(&mut self, trial: &Trial) -> Result<Probe> {
        let ran = self.runner.probe(trial, Setup::Standard)?;
        Ok(Probe {
            fails: !ran.is_right(),
            ran_away: ran.outcome == Outcome::Runaway,
        })
    }

    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>> {
        let ran = self.runner.probe(trial, Setup::Patient)?;
        if ran.is_right() {
            return Ok(None);
        }
        let (maze, notation) = (&trial.maze, self.runner.exam.rules.notation);
        let path = shortest_path(maze);
        let shown = match &path {
            Some(path) => maze.grid().with_only(path.cells()),
            None => solve(maze, Direction::ALL).explored,
        };
        let expected = drawing(
            format!("Expected: {}", draw::rat_verdict(trial.reachable)),
            maze,
            notation,
            &shown,
        );
        let Outcome::Answer(answer) = ran.outcome else {
            let problem = self.runner.stop_sentence("The program", &ran);
            return Ok(Some(Illustration {
                transcript: None,
                problem,
                marks: Some("x reached"),
                expected,
                actual: Drawing::words("Yours: no answer"),
            }));
        };

        let said = self.cells_said_reachable(trial)?;
        let problem = wrong_answer(maze, path.as_ref(), said.as_ref());
        let caption = format!("Yours: {}", draw::rat_verdict(answer));
        let mut actual = Drawing::words(&caption);
        if let Some(said) = said {
            let cut_off = cut_off_from(maze.start(), &maze.grid().open_set());
            let is_reachable = |pos| maze.grid().is_open(pos) && !cut_off.contains(pos);
            let wrong = maze
                .grid()
                .cells()
                .filter(|&pos| said.contains(pos) != is_reachable(pos));
            actual = drawing(caption, maze, notation, &said).with_wrong(wrong);
        }
        Ok(Some(Illustration {
            transcript: None,
            problem,
            marks: Some("x reached (yours: where you say yes)"),
            expected,
            actual,
        }))
    }
}

impl SearchRuns<'_, '_> {
    /// Puts the food on each cell in turn, which shows where the program's rat gets to.
    fn cells_said_reachable(&mut self, trial: &Trial) -> Result<Option<CellSet>> {
        let grid = trial.maze.grid();
        if grid.area() > MAX_ASKED_CELLS {
            return Ok(None);
        }
        let mut said = grid.blank();
        for pos in grid
            .cells()
            .filter(|&pos| grid.is_open(pos) || trial.maze.is_goal(pos))
        {
            let asked = Trial::new(
                Maze::new(grid.clone(), trial.maze.start(), Goal::Cell(pos))?,
                trial.earlier.clone(),
            );
            let Outcome::Answer(answer) = self.runner.probe(&asked, Setup::Standard)?.outcome
            else {
                return Ok(None);
            };
            said.set(pos, answer);
        }
        Ok(Some(said))
    }
}

fn wrong_answer(maze: &Maze, path: Option<&Path>, said: Option<&CellSet>) -> String {
    let food = food(maze);
    let Some(path) = path else {
        return if maze.grid().is_open(food) {
            format!("isReachable says yes, but walls cut the food at {food} off from the start.")
        } else {
            format!("isReachable says yes, but the food at {food} is on a wall.")
        };
    };
    let mut problem = format!("isReachable says no, but the food at {food} can be reached.");
    let is_missed = |pos: Pos| said.is_some_and(|said| !said.contains(pos));
    if let Some((from, &way)) = path
        .cells()
        .zip(&path.steps)
        .find(|&(from, &way)| is_missed(from.step(way)))
    {
        problem += &format!(
            " The first step that it misses is {way}, from {from} to {}.",
            from.step(way)
        );
    }
    problem
}

/// The maze with `x` on some cells, and `F` on the food if it is not one of them.
fn drawing(caption: String, maze: &Maze, notation: Notation, cells: &CellSet) -> Drawing {
    Drawing::new(caption, maze.grid(), |pos| {
        match (cells.contains(pos), maze.is_goal(pos)) {
            (true, _) => 'x',
            (false, true) => 'F',
            (false, false) => notation.symbol(maze.grid().is_open(pos)),
        }
    })
}
