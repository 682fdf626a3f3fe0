//! Runs the cases on a Java submission and reads what it printed.

use std::collections::BTreeSet;

use anyhow::Result;
use mazegrade_core::{Maze, Pos};

use super::frames::{Style, Styles};
use super::judge::Walked;
use super::program::{Program, Run, Setup};
use super::test_maze;
use crate::Exam;
use crate::exam::Trial;
use crate::verdict::{Allowance, Stop};

pub(super) struct Examiner<'a> {
    pub(super) exam: &'a Exam,
    pub(super) program: Program<'a>,
    pub(super) allowance: Allowance,
    styles: Styles,
    /// The symbols that this program draws its path with.
    pub(super) symbols: Vec<char>,
}

/// A JVM that has to be stopped from outside is slow to replace. So once a walk has run away on each of the
/// smallest mazes, with an exit and without, it is taken to do so on the rest.
fn always_runs_away<'a>(walks: impl Iterator<Item = (bool, Option<&'a Stop>)>) -> Option<Stop> {
    const ENOUGH: usize = 10;
    let runaways: Vec<(bool, &Stop)> = walks
        .map(|(has_exit, stop)| Some((has_exit, stop.filter(|stop| stop.is_runaway())?)))
        .collect::<Option<_>>()?;
    let (has_exit, stop) = *runaways.get(ENOUGH - 1)?;
    runaways.iter().any(|(other, _)| *other != has_exit).then(|| stop.clone())
}

/// What `print()` printed of an unsolved maze.
#[derive(Clone)]
pub(super) struct Printout {
    pub(super) run: Run,
    pub(super) is_right: bool,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(exam: &'a Exam, program: Program<'a>) -> Self {
        let allowance = Allowance::new(&exam.rubric.limits, exam.trials.len());
        Self { exam, program, allowance, styles: Styles::default(), symbols: vec!['x', 'X'] }
    }

    pub(super) fn print(&mut self, maze: &Maze, cpu_ms: u64) -> Result<Printout> {
        let run = self.program.print(maze, cpu_ms)?;
        let is_right = run.stop.is_none() && Style::showing(&run.printed(0), maze.grid()).next().is_some();
        Ok(Printout { run, is_right })
    }

    /// Runs `print()` on every case. The walks are then read in its style, or get ours if it is wrong.
    pub(super) fn print_all(&mut self) -> Result<Vec<Printout>> {
        let mut printouts: Vec<Printout> = Vec::new();
        for trial in &self.exam.trials {
            // A print() that never ends on the smallest mazes will not on larger ones, and the walks need the time.
            let printout = match &printouts[..] {
                [first, second, ..] if first.run.ran_away() && second.run.ran_away() => first.clone(),
                _ => self.print(&trial.maze, self.allowance.next_ms())?,
            };
            self.allowance.record(printout.run.cpu_ms, printout.run.stop.as_ref());
            printouts.push(printout);
        }
        self.program.replaces_print = printouts.iter().any(|printout| !printout.is_right);
        let examples = self.exam.trials.iter().zip(&printouts).rev().filter(|(_, printout)| printout.is_right);
        if let Some((trial, printout)) =
            examples.min_by_key(|(trial, _)| trial.maze.grid().rows().abs_diff(test_maze::SIZE))
        {
            self.styles = Styles::learn(&printout.run.printed(0), trial.maze.grid());
        }
        Ok(printouts)
    }

    fn read(&self, trial: &Trial, run: Run) -> Walked {
        Walked {
            shown: self.styles.read(&run.printed(0), &run.printed(1), trial.maze.grid()),
            returned_true: run.printed(2) == "true",
            stop: run.stop,
        }
    }

    /// A walk that cannot change the mark.
    pub(super) fn probe(&mut self, trial: &Trial, setup: Setup) -> Result<Walked> {
        let run = self.program.walk(trial, self.allowance.probe_ms(), setup)?;
        Ok(self.read(trial, run))
    }

    pub(super) fn walk_all(&mut self) -> Result<Vec<(&'a Trial, Walked)>> {
        let mut walks: Vec<(&Trial, Walked)> = Vec::new();
        for trial in &self.exam.trials {
            if let Some(stop) =
                always_runs_away(walks.iter().map(|(trial, walked)| (trial.reachable, walked.stop.as_ref())))
            {
                walks.push((trial, self.read(trial, Run { stop: Some(stop), results: Vec::new(), cpu_ms: 0 })));
                continue;
            }
            let run = self.program.walk(trial, self.allowance.next_ms(), Setup::Standard)?;
            self.allowance.record(run.cpu_ms, run.stop.as_ref());
            walks.push((trial, self.read(trial, run)));
        }
        self.choose_symbols(&walks);
        Ok(walks)
    }

    /// The path is x or X. A program that uses both may keep one for dead ends, and one that uses neither has its own.
    fn choose_symbols(&mut self, walks: &[(&Trial, Walked)]) {
        let mut used = BTreeSet::new();
        for (trial, Walked { shown, .. }) in walks {
            let cells: Vec<Pos> = trial.maze.grid().open_cells().collect();
            let symbols = shown.all().flat_map(|picture| cells.iter().map(|&pos| picture.at(pos)));
            used.extend(symbols.filter(|&symbol| symbol != shown.style.open && symbol != shown.style.wall));
        }
        let choices: Vec<Vec<char>> = match (used.contains(&'x'), used.contains(&'X')) {
            (true, true) => vec![vec!['X'], vec!['x'], vec!['x', 'X']],
            (false, false) => used.into_iter().take(8).map(|symbol| vec![symbol]).collect(),
            _ => return,
        };
        let paths_shown = |symbols: &Vec<char>| {
            walks.iter().filter(|(trial, walked)| trial.reachable && walked.path(trial, symbols).is_ok()).count()
        };
        if let Some(symbols) = choices.into_iter().max_by_key(paths_shown) {
            self.symbols = symbols;
        }
    }
}
