//! Walks on mazes that are not among the cases.

use anyhow::Result;
use mazegrade_core::{Goal, Grid, Maze, Pos};

use super::judge::PATH;
use super::runner::{FIGURE_SIDE, Pictures, Runner, Setup};
use super::walk_failure;
use crate::Marks;
use crate::answer::walk::Walked;
use crate::exam::Trial;
use crate::explain::{report_further_failure, trials_of_side};

const FIGURE_SIZED_TRIALS: usize = 20;

/// The first of the trials that the walk fails.
fn first_failed<'t>(
    runner: &mut Runner<'_>,
    symbols: &[char],
    trials: &'t [Trial],
) -> Result<Option<&'t Trial>> {
    // Each way to run them is slower and surer than the one before.
    let mut doubtful: Vec<&Trial> = trials.iter().collect();
    for pictures in [Pictures::OursAtTheEnd, Pictures::All] {
        if doubtful.is_empty() {
            break;
        }
        let mut walks = runner.walk_each(&doubtful, pictures)?.into_iter();
        doubtful.retain(|trial| {
            !walks
                .next()
                .is_some_and(|walked| walked.path(trial, symbols).is_right())
        });
    }
    for trial in doubtful {
        if !runner
            .probe_walk(trial, Setup::Patient)?
            .path(trial, symbols)
            .is_right()
        {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}

/// Asks for review if a walk that has passed every case fails one of these trials.
pub(super) fn try_further(
    runner: &mut Runner<'_>,
    symbols: &[char],
    trials: &[Trial],
    marks: &mut Marks,
) -> Result<()> {
    if let Some(failing) = first_failed(runner, symbols, trials)? {
        report_further_failure(
            marks,
            walk_failure::counterexample(runner, symbols, PATH, failing)?,
        );
    } else if ignores_column(runner)? {
        marks.flag("Told to enter on the right, the walk enters on the left. It seems to ignore its column. That has cost no points.");
    }
    Ok(())
}

/// The handout only enters from the left, so nothing is asked of this walk but to keep out of the other door.
fn ignores_column(runner: &mut Runner<'_>) -> Result<bool> {
    let grid = Grid::from_fn(7, 7, |pos| pos.row == 3 && pos.col != 3)?;
    let trial = Trial::new(Maze::new(grid.clone(), Pos::new(3, 6), Goal::Exit)?, None);
    let touched = runner
        .probe_walk(&trial, Setup::Standard)?
        .shown
        .newly_touched(&grid)
        .concat();
    Ok(touched.contains(&Pos::new(3, 1)) && !touched.contains(&Pos::new(3, 5)))
}

/// Whether the walk is right at the figure's size, and wrong at most others.
pub(super) fn has_fixed_size(
    runner: &mut Runner<'_>,
    symbols: &[char],
    walks: &[Walked],
) -> Result<bool> {
    let exam = runner.exam;
    let is_figure_sized =
        |trial: &Trial| trial.mazes().all(|maze| maze.grid().rows() == FIGURE_SIDE);
    let (sized, others): (Vec<_>, Vec<_>) = exam
        .trials
        .iter()
        .zip(walks)
        .partition(|(trial, _)| is_figure_sized(trial));
    let is_right = |(trial, walked): &(&Trial, &Walked)| walked.path(trial, symbols).is_right();
    let others_right = others.iter().filter(|case| is_right(case)).count();
    if sized.is_empty() || !sized.iter().all(is_right) || 2 * others_right >= others.len() {
        return Ok(false);
    }
    let trials: Vec<Trial> = trials_of_side(exam, FIGURE_SIDE)
        .take(FIGURE_SIZED_TRIALS)
        .collect();
    Ok(first_failed(runner, symbols, &trials)?.is_none())
}
