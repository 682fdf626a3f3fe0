//! Why a program loses points: its bug, and the smallest maze found with the input and outputs.

use anyhow::Result;
use mazegrade_core::{CellSet, Pos};
use mazegrade_grader::text::shell_word;

use super::bugs;
use super::fairness::{LARGE, is_large};
use super::judge::ANSWERS;
use super::model::Seen;
use super::runner::{Ran, Runner};
use crate::Marks;
use crate::answer::question::{Asked, Mistake, Slip};
use crate::answer::template::{Reading, Value};
use crate::exam::{Exam, Trial};
use crate::explain::{self, BugName, Diagnosis, Illustration, Probe, Subject, match_bugs};
use crate::language::Stop;
use crate::marks::{Drawing, Transcript};

/// A run on a larger maze costs shrinking as much as a hang does.
const MOST_QUICK_CELLS: usize = 2500;
/// Of what a program printed, only the end is kept.
const MOST_SHOWN_BYTES: usize = 20_000;

const TOO_SLOW: BugName = BugName {
    id: "too-slow",
    behaviour: "is right on small mazes, but too slow for large ones",
    hint: "How often can your search enter one cell?",
};
const TOO_DEEP: BugName = BugName {
    id: "too-deep",
    behaviour: "is right on small mazes, but recurses too deeply for large ones",
    hint: "A path can have thousands of cells. A loop with its own stack or queue has no such limit.",
};

pub(super) fn explain(runner: &mut Runner<'_>, runs: &[Ran<'_>], marks: &mut Marks) -> Result<()> {
    let exam = runner.exam;
    // The cases of `answers` come first, the smallest first.
    let Some(failed) = runs
        .iter()
        .find(|ran| !ran.verdict.passes())
        .filter(|_| !marks.is_full())
    else {
        return Ok(());
    };
    let part = if is_large(failed.trial) {
        LARGE
    } else {
        ANSWERS
    };
    let diagnosis = if part == ANSWERS {
        diagnose(runner, runs)?
    } else {
        Diagnosis::of(bug_of_size(failed))
    };
    diagnosis.add_to(marks);
    marks.counterexample = if part == LARGE && failed.stop == Some(Stop::Time) {
        // How much smaller it could be would depend on the machine.
        illustration(exam, failed).map(|shown| explain::describe(exam, part, failed.trial, shown))
    } else {
        let slip = failed.slip();
        explain::counterexample(exam, part, failed.trial, &mut Runs { runner, slip })?
    };
    Ok(())
}

fn bug_of_size(ran: &Ran<'_>) -> Option<BugName> {
    match ran.stop.as_ref()? {
        Stop::Time | Stop::Memory => Some(TOO_SLOW),
        Stop::Stack => Some(TOO_DEEP),
        Stop::Crash { what, .. } if what.contains("RecursionError") => Some(TOO_DEEP),
        _ => None,
    }
}

fn diagnose(runner: &mut Runner<'_>, runs: &[Ran<'_>]) -> Result<Diagnosis> {
    let exam = runner.exam;
    let small = runs.iter().filter(|ran| !is_large(ran.trial));
    // A right path that other text spoils shows no bug of the search either.
    let mut with_paths = small
        .clone()
        .filter(|ran| ran.trial.reachable)
        .filter_map(|ran| ran.verdict.mistake())
        .peekable();
    if with_paths.peek().is_some() && with_paths.all(|mistake| mistake.hides_right_answer) {
        return Ok(Diagnosis::default());
    }
    let results: Vec<(&Trial, Seen)> = small
        .map(|ran| (ran.trial, Seen::of(ran.verdict.mistake())))
        .collect();
    // A program that answers nothing shows no bug of its search.
    if results.iter().all(|(_, seen)| {
        matches!(
            seen.slip,
            Some(Slip::Crash | Slip::Runaway | Slip::Unreadable)
        )
    }) {
        return Ok(Diagnosis::default());
    }
    match_bugs(exam, &bugs::programs(exam), &results, |trial| {
        let ran = runner.probe(trial, runner.allowance.probe_ms())?;
        Ok(Seen::of(ran.verdict.mistake()))
    })
}

struct Runs<'a, 'b> {
    runner: &'a mut Runner<'b>,
    /// How the first case failed.
    slip: Option<Slip>,
}

impl Subject for Runs<'_, '_> {
    fn probe(&mut self, trial: &Trial) -> Result<Probe> {
        let allowance = &self.runner.allowance;
        let is_slow = trial.cells() > MOST_QUICK_CELLS;
        let cpu_ms = if is_slow {
            allowance.long_ms()
        } else {
            allowance.probe_ms()
        };
        let slip = self.runner.probe(trial, cpu_ms)?.slip();
        let ran_away = slip == Some(Slip::Runaway);
        // A probe has little time, so running out of it shows nothing new.
        Ok(Probe {
            fails: slip.is_some() && (!ran_away || slip == self.slip),
            ran_away: ran_away || is_slow,
        })
    }

    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>> {
        let ran = self
            .runner
            .probe(trial, self.runner.allowance.showing_ms())?;
        Ok(illustration(self.runner.exam, &ran))
    }
}

fn illustration(exam: &Exam, ran: &Ran<'_>) -> Option<Illustration> {
    let Mistake { sentence, cell, .. } = ran.verdict.mistake()?;
    let (trial, contract, key) = (ran.trial, exam.contract(), exam.key(ran.trial));
    let (grid, notation) = (trial.maze.grid(), exam.rules.notation);
    let draw = |caption: &str, marks: CellSet| {
        Drawing::new(caption, grid, |pos| {
            if marks.contains(pos) {
                'x'
            } else {
                notation.symbol(grid.is_open(pos))
            }
        })
    };
    let expected = match key.routes.first() {
        Some(route) => draw("One right path", grid.with_only(route.iter().copied())),
        None => Drawing::words("There is no path"),
    };
    let shown = shown_cells(Asked::of(exam, trial, &key), &ran.output)
        .filter(|_| ran.stop.is_none() && key.routes.len() < 2);
    let actual = shown.map(|marks| {
        draw("Yours", marks).with_wrong(cell.iter().copied().filter(|&pos| grid.contains(pos)))
    });
    let invocation = contract.invocation(&exam.rules, &trial.maze);
    let output = &ran.output;
    let transcript = Transcript {
        arguments: invocation
            .args
            .iter()
            .map(|word| shell_word(word))
            .collect::<Vec<_>>()
            .join(" "),
        file: invocation.file.map(str::to_owned),
        input: invocation.input,
        expected: contract.right_output(&exam.rules, &trial.maze, &key),
        actual: output[output.ceil_char_boundary(output.len().saturating_sub(MOST_SHOWN_BYTES))..]
            .to_owned(),
    };
    Some(Illustration {
        problem: sentence.clone(),
        marks: Some("x path"),
        expected,
        actual: actual.unwrap_or_default(),
        transcript: Some(transcript),
    })
}

/// The cells of the maze that the output has on its path.
fn shown_cells(asked: Asked<'_>, output: &str) -> Option<CellSet> {
    let Reading::Answers(answers) = asked.read(output) else {
        return None;
    };
    let grid = asked.maze.grid();
    answers.last()?.iter().find_map(|value| {
        let cells: Vec<Pos> = match value {
            Value::Grid(cells) => grid
                .cells()
                .zip(cells)
                .filter(|(_, cell)| **cell == asked.contract.mark)
                .map(|(pos, _)| pos)
                .collect(),
            _ => asked.route_in(value)?,
        };
        Some(grid.with_only(cells.into_iter().filter(|&pos| grid.contains(pos))))
    })
}
