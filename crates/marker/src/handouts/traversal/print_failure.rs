//! Why `print()` loses points.

use anyhow::Result;

use super::bugs::{PRINT_INCOMPLETE, PRINT_TRANSPOSED};
use super::judge::PRINT;
use super::runner::{Printout, Runner};
use crate::answer::frames::{Appearance, has_table};
use crate::answer::quote;
use crate::exam::{Exam, Trial};
use crate::explain::{self, Diagnosis, Illustration, Probe, Subject};
use crate::language::Stop;
use crate::marks::{Counterexample, Drawing};

pub(super) fn diagnose(exam: &Exam, printouts: &[Printout]) -> Diagnosis {
    let notation = exam.rules.notation;
    let cases = || {
        exam.trials
            .iter()
            .map(|trial| trial.maze.grid())
            .zip(printouts)
    };
    if cases().all(|(grid, printout)| {
        Appearance::showing(&printout.text, &grid.transposed(), notation)
            .next()
            .is_some()
    }) {
        return Diagnosis::of([PRINT_TRANSPOSED])
            .for_review("print() is right only when transposed.");
    }
    let shows_walls = printouts
        .iter()
        .all(|printout| printout.stop.is_none() && printout.text.contains(notation.wall));
    let lacks_table = cases().any(|(grid, printout)| !has_table(&printout.text, grid));
    Diagnosis::of((shows_walls && lacks_table).then_some(PRINT_INCOMPLETE))
}

pub(super) fn counterexample(
    runner: &mut Runner<'_>,
    failing: &Trial,
) -> Result<Option<Counterexample>> {
    explain::counterexample(runner.exam, PRINT, failing, &mut UnsolvedPrint { runner })
}

struct UnsolvedPrint<'a, 'b> {
    runner: &'a mut Runner<'b>,
}

impl Subject for UnsolvedPrint<'_, '_> {
    fn probe(&mut self, trial: &Trial) -> Result<Probe> {
        let printout = self.runner.probe_print(trial)?;
        Ok(Probe {
            fails: !printout.is_right,
            ran_away: printout.stop.as_ref().is_some_and(Stop::is_runaway),
        })
    }

    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>> {
        let Printout {
            stop,
            text,
            is_right,
        } = self.runner.probe_print(trial)?;
        if is_right {
            return Ok(None);
        }
        let (grid, notation) = (trial.maze.grid(), self.runner.exam.rules.notation);
        let symbol = |pos| notation.symbol(grid.is_open(pos));
        let mut actual = Drawing::words("Yours: no picture");
        let problem = if let Some(stop) = stop {
            format!("Before any walk, print() {stop}.")
        } else if let Some(picture) = Appearance::plain(notation).frames(&text, grid).pop()
            && let Some(pos) = grid.cells().find(|&pos| picture.at(pos) != symbol(pos))
        {
            let wrong = grid.cells().filter(|&pos| picture.at(pos) != symbol(pos));
            actual = Drawing::new("Yours", grid, |pos| picture.shown(pos)).with_wrong(wrong);
            format!(
                "Before any walk, print() shows `{}` at {pos}, where the maze has `{}`.",
                picture.shown(pos),
                symbol(pos)
            )
        } else {
            format!(
                "print() does not show a table of {} x {}. {}",
                grid.rows(),
                grid.cols(),
                quote(&text)
            )
        };
        Ok(Some(Illustration {
            transcript: None,
            problem,
            marks: None,
            expected: Drawing::new("Expected", grid, symbol),
            actual,
        }))
    }
}
