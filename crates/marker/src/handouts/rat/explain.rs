//! Why a C++ submission loses points: the smallest maze, its drawing, and the bug's name.

use anyhow::Result;
use mazegrade_core::{Assignment, Direction, Goal, Grid, Maze, Pos, draw, shortest_path, solve};

use super::bugs::{PRINTS_CONSTANT, print_bugs, search_bugs};
use super::judge::{REACHABLE, VISITED};
use super::model::food;
use super::program::{Outcome, Program, Run, Setup};
use super::visited::{self, Convention, Printed};
use crate::catalogue::{Name, diagnose, named};
use crate::exam::Trial;
use crate::marks::Drawing;
use crate::picture::{Layout, Picture, quote};
use crate::shrink::{Attempt, shrink};
use crate::source::SourceFile;
use crate::verdict::Stop;
use crate::{Counterexample, Exam, Marks};

/// The most cases that are run again to test a suspicion.
const RERUNS: usize = 12;
/// A larger counterexample is not asked about cell by cell.
const MAX_ASKED_CELLS: usize = 40;

pub(super) struct Explainer<'a, 'b> {
    pub(super) exam: &'a Exam,
    pub(super) files: &'a [SourceFile],
    pub(super) program: &'a mut Program<'b>,
    pub(super) cpu_ms: u64,
    /// The cases that were judged, smallest first.
    pub(super) runs: &'a [(&'a Trial, Run)],
}

impl Explainer<'_, '_> {
    fn run(&mut self, trial: &Trial) -> Result<Run> {
        self.program.run(trial, self.cpu_ms, Setup::Standard)
    }

    /// Whether another setup makes the program right. The failed cases go first, since they usually settle it.
    fn is_cured_by(&mut self, setup: Setup) -> Result<bool> {
        let (right, wrong): (Vec<_>, Vec<_>) = self.runs.iter().partition(|(trial, run)| run.outcome.is_right(trial));
        for (trial, _) in wrong.into_iter().take(2 * RERUNS).chain(right.into_iter().take(2 * RERUNS)) {
            if !self.program.run(trial, self.cpu_ms, setup)?.outcome.is_right(trial) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Asks for a person if a failed case ends differently with other random numbers and another clock.
    pub(super) fn check_repeatable(&mut self, failed: &[String], marks: &mut Marks) -> Result<bool> {
        let finished = self.runs.iter().filter(|(trial, run)| failed.contains(&trial.id) && !run.ran_away());
        for ((trial, first), seed) in finished.cycle().take(RERUNS).zip(2..) {
            let again = self.program.run(trial, self.cpu_ms, Setup::Seed(seed))?;
            if again.outcome != Outcome::Runaway
                && (again.outcome != first.outcome || first.outcome.is_right(trial) && again.printed != first.printed)
            {
                marks.flag(format!(
                    "The result on {} changes between runs, with the random numbers or the clock.",
                    trial.id
                ));
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn name_search_bug(&mut self, marks: &mut Marks) -> Result<Vec<Name>> {
        let bugs = search_bugs();
        for (setup, id, what) in [
            (Setup::FoodSwapped, "food-swapped", "the food's row and column"),
            (Setup::SizesSwapped, "sizes-swapped", "m and n"),
        ] {
            if self.is_cured_by(setup)? {
                marks.flag(format!("The answers are right only when transposed: with {what} exchanged."));
                return Ok(named(&bugs, id));
            }
        }
        let outcomes: Vec<(&Trial, Outcome)> = self.runs.iter().map(|(trial, run)| (*trial, run.outcome)).collect();
        let failures = || outcomes.iter().filter(|(trial, outcome)| !outcome.is_right(trial));
        let each_failure_read_unset_int =
            self.runs.iter().all(|(trial, run)| run.outcome.is_right(trial) || run.read_unset_int);
        let solves_any = outcomes.iter().any(|(trial, outcome)| {
            *outcome == Outcome::Answer(true) && trial.reachable && food(&trial.maze).distance(trial.maze.start()) > 1
        });

        let evident = [
            (Outcome::EmptyStack, "empty-stack"),
            (Outcome::MissingReturn, "missing-return"),
            (Outcome::Uninitialised, "uninitialised"),
        ];
        if let Some((_, id)) = evident.iter().find(|(kind, _)| failures().all(|(_, outcome)| outcome == kind)) {
            return Ok(named(&bugs, id));
        } else if each_failure_read_unset_int && !solves_any || self.is_cured_by(Setup::ZeroedMemory)? {
            return Ok(named(&bugs, "uninitialised"));
        }
        diagnose(self.exam, &bugs, &outcomes, |trial| Ok(self.run(trial)?.outcome))
    }

    pub(super) fn search_counterexample(&mut self, failing: &Trial) -> Result<Option<Counterexample>> {
        let trial = shrink(self.exam, failing, |trial| {
            let outcome = self.run(trial)?.outcome;
            Ok(Attempt { fails: !outcome.is_right(trial), ran_away: outcome == Outcome::Runaway })
        })?;
        let (run, maze) = (self.run(&trial)?, &trial.maze);
        let path = shortest_path(maze);
        let shown = path
            .as_ref()
            .map_or_else(|| solve(maze, Direction::ALL).explored, |path| maze.grid().with_only(path.cells()));
        let expected = cells_drawing(format!("Expected: {}", draw::rat_verdict(trial.reachable)), maze, &shown);
        let (problem, actual) = match run.outcome {
            outcome if outcome.is_right(&trial) => return Ok(None),
            Outcome::Answer(answer) => {
                let said = self.cells_said_reachable(&trial)?;
                let problem = match &path {
                    None if maze.goals().is_empty() => {
                        format!("isReachable says yes, but the food at {} is on a wall.", food(maze))
                    }
                    None => {
                        format!("isReachable says yes, but walls cut the food at {} off from the start.", food(maze))
                    }
                    Some(path) => {
                        let missed = path
                            .cells()
                            .zip(&path.steps)
                            .find(|&(pos, &way)| said.as_ref().is_some_and(|said| !said.is_open(pos.step(way))));
                        let step = missed.map(|(pos, &way)| {
                            format!(" The first step that it misses is {way}, from {pos} to {}.", pos.step(way))
                        });
                        format!(
                            "isReachable says no, but the food at {} can be reached.{}",
                            food(maze),
                            step.unwrap_or_default()
                        )
                    }
                };
                let caption = format!("Yours: {}", draw::rat_verdict(answer));
                (problem, said.map_or(Drawing::words(&caption), |said| cells_drawing(caption, maze, &said)))
            }
            _ => (self.stop_sentence("The program", &run), Drawing::words("Yours: no answer")),
        };
        let legend = if actual.rows.is_empty() { "" } else { " On the right, x is each cell for which it says yes." };
        Ok(Some(Counterexample::new(
            self.exam.assignment,
            &trial,
            REACHABLE,
            format!("{problem}{legend}"),
            expected,
            actual,
        )))
    }

    /// Puts the food on each cell in turn, which shows where the program's rat gets to.
    fn cells_said_reachable(&mut self, trial: &Trial) -> Result<Option<Grid>> {
        let grid = trial.maze.grid();
        if grid.area() > MAX_ASKED_CELLS {
            return Ok(None);
        }
        let mut said = grid.blank();
        for pos in grid.cells().filter(|&pos| grid.is_open(pos) || trial.maze.is_goal(pos)) {
            let asked =
                Trial::new(Maze::new(grid.clone(), trial.maze.start(), Goal::Cell(pos))?, trial.earlier.clone());
            let Outcome::Answer(answer) = self.run(&asked)?.outcome else { return Ok(None) };
            said.set(pos, answer);
        }
        Ok(Some(said))
    }

    fn stop_sentence(&self, subject: &str, run: &Run) -> String {
        let place = run.place.and_then(|(file, line)| Some(format!(", at {}", self.files.get(file)?.quote(line))));
        format!(
            "{subject} {}{}.",
            run.stop.as_ref().map(Stop::to_string).unwrap_or_default(),
            place.unwrap_or_default()
        )
    }

    pub(super) fn name_print_bug(&self, cases: &[Printed<'_>], marks: &mut Marks) -> Vec<Name> {
        // Only a square keeps its shape when transposed, so those cases alone are read again.
        let transposed: Vec<Printed<'_>> = cases
            .iter()
            .filter(|case| case.trial.maze.grid().rows() == case.trial.maze.grid().cols())
            .map(|&Printed { trial, ref pictures }| {
                let flip = |picture: &Picture| Picture::from_fn(trial.maze.grid(), |pos| picture.at(pos.transposed()));
                Printed { trial, pictures: pictures.iter().map(flip).collect() }
            })
            .collect();
        let is_transposed = transposed.len() > 2 && !visited::is_constant(&transposed);
        let found = print_bugs().into_iter().find(|bug| {
            bug.variants.iter().any(|printer| match printer.is_transposed {
                _ if bug.name.id == PRINTS_CONSTANT => visited::is_constant(cases),
                true => is_transposed && visited::all_match(&transposed, |maze| printer.marks(maze)),
                false => visited::all_match(cases, |maze| printer.marks(maze)),
            })
        });
        if found.as_ref().is_some_and(|bug| bug.variants[0].is_transposed) {
            marks.flag("The visited matrix is right only when transposed.");
        }
        found.into_iter().map(|bug| bug.name).collect()
    }

    pub(super) fn print_counterexample(
        &mut self,
        failing: &Trial,
        layout: Layout,
        convention: Convention,
    ) -> Result<Option<Counterexample>> {
        let prints_nothing = self.runs.iter().all(|(_, run)| run.printed.trim().is_empty());
        // The convention is judged across cases, so a maze is kept only if it fails under any of them too.
        let fails = |trial: &Trial, run: &Run| {
            let pictures = if run.stop.is_some() {
                Vec::new()
            } else {
                visited::pictures(&run.printed, layout, trial.maze.grid())
            };
            let is_wrong = !convention.accepts(&trial.maze, &visited::marked_by_handout(&trial.maze), &pictures);
            let fails_alone = run.stop.is_some()
                || !visited::all_match(&visited::read(&[(trial, &run.printed)]).1, visited::marked_by_handout);
            (
                run.outcome.is_right(trial)
                    && is_wrong
                    && (prints_nothing || !run.printed.trim().is_empty() || run.stop.is_some()),
                fails_alone,
            )
        };
        let failing =
            self.runs.iter().find(|(trial, run)| fails(trial, run) == (true, true)).map_or(failing, |(trial, _)| trial);
        let (_, must_fail_alone) = fails(failing, &self.run(failing)?);
        let trial = shrink(self.exam, failing, |trial| {
            let run = self.run(trial)?;
            let (is_wrong, fails_alone) = fails(trial, &run);
            Ok(Attempt { fails: is_wrong && (fails_alone || !must_fail_alone), ran_away: run.ran_away() })
        })?;
        let (run, maze) = (self.run(&trial)?, &trial.maze);
        if !fails(&trial, &run).0 {
            return Ok(None);
        }
        let (grid, marked) = (maze.grid(), visited::marked_by_handout(maze));
        let digit = |is_marked| Assignment::Rat.rules().notation.symbol(is_marked);
        let expected = Drawing::new("Expected visited", grid, |pos| digit(convention.should_mark(&marked, pos)));
        let picture = visited::pictures(&run.printed, layout, grid).into_iter().next();
        let (problem, actual) = match picture
            .and_then(|picture| Some((convention.first_wrong(maze, &marked, &picture)?, picture)))
        {
            _ if run.stop.is_some() => (self.stop_sentence("print_visited", &run), Drawing::words("Yours: no matrix")),
            Some((pos, picture)) => {
                let should = if convention.should_mark(&marked, pos) {
                    "should be marked, but is not"
                } else {
                    "is marked, but should not be"
                };
                let actual = Drawing::new("Yours", grid, |pos| digit(convention.is_marked(&picture, pos)));
                (format!("In the visited matrix, {pos} {should}. Here 1 is a marked cell."), actual)
            }
            None => {
                let problem = format!(
                    "print_visited does not print a {} x {} matrix. {}",
                    grid.rows(),
                    grid.cols(),
                    quote(&run.printed)
                );
                (problem, Drawing::words("Yours: no matrix"))
            }
        };
        Ok(Some(Counterexample::new(self.exam.assignment, &trial, VISITED, problem, expected, actual)))
    }
}

/// The maze with `x` on some cells, and `F` on the food if it is not one of them.
fn cells_drawing(caption: String, maze: &Maze, cells: &Grid) -> Drawing {
    Drawing::new(caption, maze.grid(), |pos: Pos| match (cells.is_open(pos), maze.is_goal(pos)) {
        (true, _) => 'x',
        (false, true) => 'F',
        (false, false) => Assignment::Rat.rules().notation.symbol(maze.grid().is_open(pos)),
    })
}
