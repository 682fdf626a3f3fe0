//! Runs the cases on a Java submission and reads what it printed.

use anyhow::Result;
use mazegrade_core::Maze;

use super::frames::{Style, Styles};
use super::judge::{PATH_SYMBOLS, Walked};
use super::program::{Program, Run, Setup};
use super::test_maze;
use crate::Exam;
use crate::exam::Trial;
use crate::verdict::Allowance;

pub(super) struct Examiner<'a> {
    pub(super) exam: &'a Exam,
    pub(super) program: Program<'a>,
    pub(super) allowance: Allowance,
    styles: Styles,
    /// The symbols that this program draws its path with.
    pub(super) symbols: &'static [char],
}

/// What `print()` printed of an unsolved maze.
pub(super) struct Printout {
    pub(super) run: Run,
    pub(super) is_right: bool,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(exam: &'a Exam, program: Program<'a>) -> Self {
        let allowance = Allowance::new(&exam.rubric.limits, exam.trials.len());
        Self { exam, program, allowance, styles: Styles::default(), symbols: PATH_SYMBOLS[0] }
    }

    pub(super) fn print(&mut self, maze: &Maze, cpu_ms: u64) -> Result<Printout> {
        let run = self.program.print(maze, cpu_ms)?;
        let is_right = run.stop.is_none() && Style::showing(&run.printed(0), maze.grid()).next().is_some();
        Ok(Printout { run, is_right })
    }

    /// Runs `print()` on every case. The walks are then read in its style, or get ours if it is wrong.
    pub(super) fn print_all(&mut self) -> Result<Vec<Printout>> {
        let mut printouts = Vec::new();
        for trial in &self.exam.trials {
            // A print() that never ends is as wrong on the next maze, and the walks need the time.
            let cpu_ms =
                if self.allowance.has_run_away() { self.allowance.probe_ms() } else { self.allowance.next_ms() };
            let printout = self.print(&trial.maze, cpu_ms)?;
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
        Walked { shown: self.styles.read(&run.printed(0), &run.printed(1), trial.maze.grid()), stop: run.stop }
    }

    /// A walk that cannot change the mark.
    pub(super) fn probe(&mut self, trial: &Trial, setup: Setup) -> Result<Walked> {
        let run = self.program.walk(trial, self.allowance.probe_ms(), setup)?;
        Ok(self.read(trial, run))
    }

    pub(super) fn walk_all(&mut self) -> Result<Vec<(&'a Trial, Walked)>> {
        let mut walks = Vec::new();
        for trial in &self.exam.trials {
            let run = self.program.walk(trial, self.allowance.next_ms(), Setup::Standard)?;
            self.allowance.record(run.cpu_ms, run.stop.as_ref());
            walks.push((trial, self.read(trial, run)));
        }
        let uses = |symbol| {
            walks.iter().any(|(trial, walked)| {
                walked
                    .shown
                    .all()
                    .next_back()
                    .is_some_and(|last| trial.maze.grid().cells().any(|pos| last.at(pos) == symbol))
            })
        };
        if uses('x') && uses('X') {
            let paths_shown = |symbols| {
                walks.iter().filter(|(trial, walked)| trial.reachable && walked.path(trial, symbols).is_ok()).count()
            };
            self.symbols =
                PATH_SYMBOLS.into_iter().rev().max_by_key(|symbols| paths_shown(symbols)).unwrap_or(self.symbols);
        }
        Ok(walks)
    }
}
