//! Cases that we write for a course.

use anyhow::{Result, bail};
use mazegrade_core::generate::Random;
use mazegrade_core::{Goal, Grid, Maze, Pos};
use mazegrade_grader::assignment::Spec;
use mazegrade_grader::case::Draft;

use super::audit::Suspect;
use super::shrink::keeps_its_frame;
use crate::exam::{Exam, Trial};

/// The changes that are tried on each public case.
const CHANGES: usize = 40;
const MOST_ADDED_LINES: usize = 2;

/// A case that is still to be written.
pub struct NewCase {
    /// Its file's name, without `.toml`.
    pub name: String,
    pub(crate) title: String,
    pub(crate) trial: Trial,
}

impl NewCase {
    /// The text of its file.
    pub fn to_toml(&self, spec: &Spec) -> String {
        let trial = &self.trial;
        let draft = Draft {
            title: Some(&self.title),
            group: trial.group.as_deref(),
            is_example: trial.is_example,
            earlier: trial.earlier.as_ref(),
            ..Draft::new(spec, &trial.maze)
        };
        draft.to_toml()
    }
}

/// A handout's public cases, each changed at random in ways that leave it catching the same bugs.
/// So the groups keep their meaning, and the marks their proportions.
pub(crate) fn private_cases(
    public: &Exam,
    suspects: &[Suspect<'_>],
    seed: Option<u64>,
) -> Result<Vec<NewCase>> {
    let Some(seed) = seed else {
        bail!(
            "give --seed N for private cases of {}. `init` copies the public ones",
            public.spec
        );
    };
    let mut random = Random::new(seed);
    let typical = suspects
        .iter()
        .filter(|suspect| !suspect.is_judged_across_cases);
    let catches = |trial: &Trial| -> Vec<bool> {
        let fails = |suspect: &Suspect<'_>| {
            !suspect.variants[0](std::slice::from_ref(trial))
                .failed
                .is_empty()
        };
        typical.clone().map(fails).collect()
    };
    let mut trials = public.trials.clone();
    for trial in trials
        .iter_mut()
        .filter(|trial| !trial.is_example && trial.earlier.is_none())
    {
        let (caught, most_rows) = (catches(trial), trial.maze.grid().rows() + MOST_ADDED_LINES);
        let most_cols = trial.maze.grid().cols() + MOST_ADDED_LINES;
        for _ in 0..CHANGES {
            let Some(maze) = changed(&trial.maze, public.rules.promises.square, &mut random) else {
                continue;
            };
            let fits = maze.grid().rows() <= most_rows
                && maze.grid().cols() <= most_cols
                && keeps_its_frame(&maze);
            let other = public.pose(maze, None);
            if fits
                && other.reachable == trial.reachable
                && public.is_fair(&other)
                && catches(&other) == caught
            {
                trial.maze = other.maze;
            }
        }
    }
    // A rare form of a bug may have needed just the public maze.
    for mark in suspects.iter().flat_map(|suspect| &suspect.variants) {
        if mark(&trials).failed.is_empty()
            && let Some(id) = mark(&public.trials).failed.first()
        {
            trials.push(Trial {
                id: format!("{id}-public"),
                ..public.trial(id).clone()
            });
        }
    }
    let new_case = |trial: Trial| {
        let name = trial.id.rsplit('/').next().unwrap_or_default().to_owned();
        let title = if trial.is_example {
            "A maze of the handout".into()
        } else {
            format!("A private form of {name}")
        };
        NewCase { name, title, trial }
    };
    Ok(trials.into_iter().map(new_case).collect())
}

/// With one cell opened or closed, or with a row or a column doubled.
fn changed(maze: &Maze, is_square: bool, random: &mut Random) -> Option<Maze> {
    let grid = maze.grid();
    let at = Pos::new(random.below(grid.rows()), random.below(grid.cols()));
    if random.chance(75) {
        let mut grid = grid.clone();
        grid.set(at, !grid.is_open(at));
        return Maze::new(grid, maze.start(), maze.goal()).ok();
    }
    let adds_row = random.chance(50);
    let [rows, cols] = [adds_row, !adds_row].map(|is_added| usize::from(is_added || is_square));
    let shift = |pos: Pos, sign: isize| {
        let by = |is_past, added: usize| if is_past { sign * added as isize } else { 0 };
        pos.offset(by(pos.row > at.row, rows), by(pos.col > at.col, cols))
    };
    let larger = Grid::from_fn(grid.rows() + rows, grid.cols() + cols, |pos| {
        grid.is_open(shift(pos, -1))
    })
    .ok()?;
    let goal = maze
        .goal()
        .cell()
        .map_or(Goal::Exit, |goal| Goal::Cell(shift(goal, 1)));
    Maze::new(larger, shift(maze.start(), 1), goal).ok()
}
