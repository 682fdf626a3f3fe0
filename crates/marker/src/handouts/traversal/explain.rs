//! Why a Java submission loses points: the smallest maze, its drawing, and the bug's name.

use anyhow::Result;
use mazegrade_core::{Assignment, Grid, Pos, solve};

use super::bugs::{PRINT_INCOMPLETE, PRINT_TRANSPOSED, walk_bugs};
use super::examiner::{Examiner, Printout};
use super::frames::{Style, has_table};
use super::judge::{self, MOVES, PATH, PRINT, Walked};
use super::last_picture;
use super::model::{Ending, Seen};
use super::program::Setup;
use crate::catalogue::{Name, diagnose, named};
use crate::exam::Trial;
use crate::marks::Drawing;
use crate::picture::{Picture, quote};
use crate::shrink::{Attempt, shrink};
use crate::verdict::Stop;
use crate::{Counterexample, Marks};

/// The most cases that are run again to test a suspicion.
const RERUNS: usize = 6;

type Walks<'a> = [(&'a Trial, Walked)];

impl Examiner<'_> {
    fn is_right(&self, trial: &Trial, walked: &Walked) -> bool {
        walked.path(trial, &self.symbols).is_ok()
    }

    /// Whether another setup makes the program right on the failed cases, and on those with a path to show.
    fn is_cured_by(&mut self, walks: &Walks<'_>, setup: Setup) -> Result<bool> {
        let (right, wrong): (Vec<_>, Vec<_>) = walks.iter().partition(|(trial, walked)| self.is_right(trial, walked));
        let with_exit = right.into_iter().filter(|(trial, _)| trial.reachable);
        let cases: Vec<&Trial> =
            wrong.into_iter().take(2 * RERUNS).chain(with_exit.take(RERUNS)).map(|(trial, _)| *trial).collect();
        for trial in &cases {
            let walked = self.probe(trial, setup)?;
            if !self.is_right(trial, &walked) {
                return Ok(false);
            }
        }
        Ok(cases.iter().any(|trial| trial.reachable))
    }

    /// Asks for a person if a failed case passes with other random numbers and another clock.
    pub(super) fn check_repeatable(&mut self, walks: &Walks<'_>, marks: &mut Marks) -> Result<bool> {
        let failed = walks.iter().filter(|(trial, walked)| !self.is_right(trial, walked) && !walked.ran_away());
        for ((trial, _), seed) in failed.cycle().take(RERUNS).zip(2..).collect::<Vec<_>>() {
            let again = self.probe(trial, Setup::Seed(seed))?;
            if self.is_right(trial, &again) {
                marks.flag(format!(
                    "The result on {} changes between runs, with the random numbers or the clock.",
                    trial.id
                ));
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn seen(&self, trial: &Trial, walked: &Walked) -> Seen {
        let (grid, shown) = (trial.maze.grid(), &walked.shown);
        let has_moved = || shown.newly_touched(grid).concat().iter().any(|&pos| pos != trial.maze.start());
        let marks = shown.all().next_back().map(|last| judge::marks(last, grid, &self.symbols));
        let shows_path = |marks: &Grid| last_picture::check(&trial.maze, trial.reachable, marks).is_ok();
        Seen {
            is_right: self.is_right(trial, walked),
            ends_right: walked.stop.is_none() && marks.as_ref().is_some_and(shows_path),
            ending: match &walked.stop {
                None => Ending::Finished,
                Some(Stop::Crash(what)) if what.contains("IndexOutOfBounds") => Ending::IndexError,
                Some(Stop::Crash(_)) => Ending::OtherCrash,
                Some(_) => Ending::Runaway,
            },
            marks,
            has_moved: (!shown.frames.is_empty()).then(has_moved),
        }
    }

    pub(super) fn name_walk_bug(&mut self, walks: &Walks<'_>, marks: &mut Marks) -> Result<Vec<Name>> {
        let mut bugs = walk_bugs();
        let evident = [
            (
                Setup::StartSwapped,
                "swapped",
                "The walk is right only when transposed: with the entry's row and column exchanged.",
            ),
            (
                Setup::DotIsOpen,
                "tests-for-dot",
                "The walk is right only with `.` as the open cell, where the handout has `0`.",
            ),
        ];
        for (setup, id, reason) in evident {
            if self.is_cured_by(walks, setup)? {
                marks.flag(reason);
                return Ok(named(&bugs, id));
            }
        }
        if walks.iter().any(|(trial, walked)| crosses_corner(trial, walked)) {
            return Ok(named(&bugs, "diagonal"));
        } else if walks.iter().any(|(trial, walked)| trial.earlier.is_none() && marks_a_wall(trial, walked)) {
            return Ok(named(&bugs, "overwrites-walls"));
        }
        // These would have shown above, and their models are too loose to match on.
        bugs.retain(|bug| !["swapped", "tests-for-dot", "diagonal", "overwrites-walls"].contains(&bug.name.id));
        let results: Vec<(&Trial, Seen)> =
            walks.iter().map(|(trial, walked)| (*trial, self.seen(trial, walked))).collect();
        diagnose(self.exam, &bugs, &results, |trial| {
            self.probe(trial, Setup::Standard).map(|walked| self.seen(trial, &walked))
        })
    }

    /// The smallest maze on which `part`, which is `path` or `moves`, fails.
    pub(super) fn walk_counterexample(&mut self, failing: &Trial, part: &str) -> Result<Option<Counterexample>> {
        let symbols = &self.symbols.clone();
        let problem = |trial: &Trial, walked: &Walked| {
            if part == PATH { walked.path(trial, symbols).err() } else { walked.moves(trial)?.err() }
        };
        let trial = shrink(self.exam, failing, |trial| {
            self.probe(trial, Setup::Standard)
                .map(|walked| Attempt { fails: problem(trial, &walked).is_some(), ran_away: walked.ran_away() })
        })?;
        let walked = self.probe(&trial, Setup::Standard)?;
        let Some(problem) = problem(&trial, &walked) else { return Ok(None) };

        let (maze, grid) = (&trial.maze, trial.maze.grid());
        let second = maze.start().neighbours().into_iter().find(|&pos| grid.is_open(pos));
        let (caption, shown) = match part {
            MOVES => ("Expected after one move", grid.with_only(second.into_iter().chain([maze.start()]))),
            _ => ("Expected last picture", solve(maze, Assignment::Traversal.order()).on_path()),
        };
        let expected = Drawing::new(caption, grid, |pos| {
            if shown.is_open(pos) { 'x' } else { Assignment::Traversal.rules().notation.symbol(grid.is_open(pos)) }
        });
        let has_lost_wall = |picture: &&Picture| {
            grid.cells().any(|pos| !grid.is_open(pos) && picture.at(pos) != walked.shown.style.wall)
        };
        let picture = walked.shown.all().find(has_lost_wall).or(walked.shown.all().next_back());
        let caption = if walked.stop.is_some() { "Yours, when it stopped" } else { "Yours" };
        let actual = picture.map_or(Drawing::words("Yours: no picture"), |picture| {
            Drawing::new(caption, grid, |pos| picture.shown(pos))
        });
        Ok(Some(Counterexample::new(self.exam.assignment, &trial, part, problem, expected, actual)))
    }

    pub(super) fn name_print_bug(&self, printouts: &[Printout], marks: &mut Marks) -> Vec<Name> {
        let mut cases = self.exam.trials.iter().zip(printouts);
        if cases.clone().all(|(trial, printout)| {
            Style::showing(&printout.run.printed(0), &trial.maze.grid().transposed()).next().is_some()
        }) {
            marks.flag("print() is right only when transposed.");
            return vec![PRINT_TRANSPOSED];
        }
        let is_partial =
            |(_, printout): (&Trial, &Printout)| printout.run.stop.is_none() && printout.run.printed(0).contains('#');
        let has_no_table =
            |(trial, printout): (&Trial, &Printout)| !has_table(&printout.run.printed(0), trial.maze.grid());
        if cases.clone().all(is_partial) && cases.any(has_no_table) { vec![PRINT_INCOMPLETE] } else { Vec::new() }
    }

    pub(super) fn print_counterexample(&mut self, failing: &Trial) -> Result<Option<Counterexample>> {
        let cpu_ms = self.allowance.probe_ms();
        let trial = shrink(self.exam, failing, |trial| {
            self.print(&trial.maze, cpu_ms)
                .map(|printout| Attempt { fails: !printout.is_right, ran_away: printout.run.ran_away() })
        })?;
        let (Printout { run, is_right }, grid) = (self.print(&trial.maze, cpu_ms)?, trial.maze.grid());
        let symbol = |pos| Assignment::Traversal.rules().notation.symbol(grid.is_open(pos));
        let picture = Style::HANDOUT.frames(&run.printed(0), grid).pop();
        let wrong = picture
            .as_ref()
            .and_then(|picture| Some((grid.cells().find(|&pos| picture.at(pos) != symbol(pos))?, picture)));
        let (problem, actual) = match (&run.stop, wrong) {
            (Some(stop), _) => (format!("Before any walk, print() {stop}."), Drawing::words("Yours: no picture")),
            (None, Some((pos, picture))) => (
                format!(
                    "Before any walk, print() shows `{}` at {pos}, where the maze has `{}`.",
                    picture.shown(pos),
                    symbol(pos)
                ),
                Drawing::new("Yours", grid, |pos| picture.shown(pos)),
            ),
            (None, None) => {
                let problem = format!(
                    "print() does not show a table of {} x {}. {}",
                    grid.rows(),
                    grid.cols(),
                    quote(&run.printed(0))
                );
                (problem, Drawing::words("Yours: no picture"))
            }
        };
        Ok((!is_right).then(|| {
            Counterexample::new(
                self.exam.assignment,
                &trial,
                PRINT,
                problem,
                Drawing::new("Expected", grid, symbol),
                actual,
            )
        }))
    }
}

/// Whether some picture has an x on a wall, or a wall cleared, while the rest of the maze is in its place.
fn marks_a_wall(trial: &Trial, walked: &Walked) -> bool {
    let grid = trial.maze.grid();
    let is_in_place = |picture: &Picture| grid.open_cells().all(|pos| picture.at(pos) != walked.shown.style.wall);
    walked.shown.overwritten_wall(grid).is_some() && walked.shown.all().all(is_in_place)
}

/// Whether a single move reached a cell that touches the earlier ones only at a corner.
fn crosses_corner(trial: &Trial, walked: &Walked) -> bool {
    let mut earlier = vec![trial.maze.start()];
    let steps = walked.shown.newly_touched(trial.maze.grid());
    walked.shown.overwritten_wall(trial.maze.grid()).is_none()
        && steps.iter().take_while(|cells| cells.len() <= 1).flatten().any(|&pos: &Pos| {
            let is_corner = |other: &Pos| other.row.abs_diff(pos.row) == 1 && other.col.abs_diff(pos.col) == 1;
            let crosses = earlier.len() > 1
                && earlier.iter().any(is_corner)
                && earlier.iter().all(|other| other.distance(pos) > 1);
            earlier.push(pos);
            crosses
        })
}
