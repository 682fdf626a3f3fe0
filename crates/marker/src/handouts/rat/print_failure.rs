//! The smallest maze on which `print_visited` is wrong.

use anyhow::Result;
use mazegrade_core::Order;

use super::judge::{PrintedMatrices, VISITED};
use super::runner::{Ran, Runner, Setup};
use crate::answer::visited::{self, Convention, Matrices, Visits};
use crate::answer::{Layout, quote};
use crate::exam::Trial;
use crate::explain::{self, Illustration, Probe, Subject};
use crate::marks::{Counterexample, Drawing};

pub(super) fn counterexample(
    runner: &mut Runner<'_>,
    failing: &Trial,
    judged: &[&Ran<'_>],
    reading: &PrintedMatrices<'_>,
) -> Result<Option<Counterexample>> {
    let exam = runner.exam;
    let mut printing = Printing {
        runner,
        order: exam.rules.order,
        layout: reading.layout,
        convention: reading.convention,
        never_prints: judged.iter().all(|ran| ran.trace.printed.trim().is_empty()),
        must_fail_alone: false,
    };
    // The convention is judged across cases. A maze that fails under any of them can be replayed by
    // itself.
    let plainest = judged
        .iter()
        .find(|ran| printing.is_wrong(ran) && printing.fails_alone(ran));
    let failing = plainest.map_or(failing, |ran| ran.trial);
    let ran = printing.runner.probe(failing, Setup::Standard)?;
    printing.must_fail_alone = printing.fails_alone(&ran);
    explain::counterexample(exam, VISITED, failing, &mut printing)
}

struct Printing<'a, 'b> {
    runner: &'a mut Runner<'b>,
    order: Order,
    layout: Layout,
    convention: Convention,
    never_prints: bool,
    must_fail_alone: bool,
}

impl Printing<'_, '_> {
    /// A maze for which nothing is printed shows little, unless that is so for all.
    fn is_wrong(&self, ran: &Ran<'_>) -> bool {
        let maze = &ran.trial.maze;
        let printed = Matrices::read(maze, ran.output(), self.layout);
        let is_telling =
            self.never_prints || !ran.trace.printed.trim().is_empty() || ran.stop.is_some();
        ran.is_right()
            && is_telling
            && !self
                .convention
                .accepts(&printed, &Visits::of_search(maze, self.order))
    }

    fn fails_alone(&self, ran: &Ran<'_>) -> bool {
        let maze = &ran.trial.maze;
        let layout = visited::choose_layout(&[(maze, ran.output())], self.order);
        !visited::all_match(&[Matrices::read(maze, ran.output(), layout)], |maze| {
            Visits::of_search(maze, self.order)
        })
    }
}

impl Subject for Printing<'_, '_> {
    fn probe(&mut self, trial: &Trial) -> Result<Probe> {
        let ran = self.runner.probe(trial, Setup::Standard)?;
        let fails = self.is_wrong(&ran) && (!self.must_fail_alone || self.fails_alone(&ran));
        Ok(Probe {
            fails,
            ran_away: ran.ran_away(),
        })
    }

    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>> {
        let ran = self.runner.probe(trial, Setup::Patient)?;
        if !self.is_wrong(&ran) {
            return Ok(None);
        }
        let (maze, grid, convention) = (&trial.maze, trial.maze.grid(), self.convention);
        let visits = Visits::of_search(maze, self.order);
        let digit = |is_marked| if is_marked { '1' } else { '0' };
        let expected = Drawing::new("Expected visited", grid, |pos| {
            digit(convention.should_mark(&visits, pos))
        });

        let printed = Matrices::read(maze, ran.output(), self.layout);
        let mut actual = Drawing::words("Yours: no matrix");
        let problem = if ran.stop.is_some() {
            self.runner.stop_sentence("print_visited", &ran)
        } else if let Some(picture) = printed.pictures.first()
            && let Some(pos) = convention.first_wrong(maze, &visits, picture)
        {
            let wrong = convention.wrong_cells(maze, &visits, picture);
            actual = Drawing::new("Yours", grid, |pos| picture.shown(pos)).with_wrong(wrong);
            let is_missing = convention.should_mark(&visits, pos);
            let flaw = if is_missing {
                "should be marked, but is not"
            } else {
                "is marked, but should not be"
            };
            format!("In the visited matrix, {pos} {flaw}.")
        } else {
            format!(
                "print_visited does not print a {} x {} matrix. {}",
                grid.rows(),
                grid.cols(),
                quote(ran.output())
            )
        };
        Ok(Some(Illustration {
            transcript: None,
            problem,
            marks: Some("expected: 1 visited, 0 not"),
            expected,
            actual,
        }))
    }
}
