//! Fair random mazes of a few cells, the same ones for the same seed.

use mazegrade_core::generate::Random;
use mazegrade_core::{Goal, GoalRule, Grid, Maze, Pos};

use crate::exam::{Exam, Trial};

const SEED: u64 = 205;
const DRAWS: usize = 20_000;
/// How many lengths a side may have, in the smallest mazes.
const SIZES: usize = 4;
const LEAST_WALLED_SIDE: usize = 4;
const OPEN_PERCENT: usize = 70;
/// In a larger maze with more room, the handout's walk is seldom quick enough.
const LARGE_OPEN_PERCENT: usize = 55;
const EXIT_PERCENT: usize = 8;

pub(super) fn small_trials(exam: &Exam) -> impl Iterator<Item = Trial> {
    random_trials(exam, SEED, SIZES)
}

/// A side has one of the `sizes` least lengths.
pub(super) fn random_trials(exam: &Exam, seed: u64, sizes: usize) -> impl Iterator<Item = Trial> {
    let mut random = Random::new(seed);
    let mazes = (0..DRAWS).filter_map(move |_| match exam.rules.goal {
        GoalRule::Cell => corner_to_cell(&mut random, sizes),
        GoalRule::Exit => {
            let side = LEAST_WALLED_SIDE + random.below(sizes);
            entry_to_exit(&mut random, side, OPEN_PERCENT)
        }
    });
    mazes
        .map(|maze| Trial::new(maze, None))
        .filter(|trial| exam.is_fair(trial))
}

/// Walled squares of one size.
pub(crate) fn trials_of_side(exam: &Exam, side: usize) -> impl Iterator<Item = Trial> {
    let mut random = Random::new(SEED);
    let mazes =
        (0..DRAWS).filter_map(move |_| entry_to_exit(&mut random, side, LARGE_OPEN_PERCENT));
    mazes
        .map(|maze| Trial::new(maze, None))
        .filter(|trial| exam.is_fair(trial))
}

fn corner_to_cell(random: &mut Random, sizes: usize) -> Option<Maze> {
    let (rows, cols) = (1 + random.below(sizes), 1 + random.below(sizes));
    let start = Pos::default();
    let grid = Grid::from_fn(rows, cols, |pos| {
        pos == start || random.chance(OPEN_PERCENT)
    })
    .ok()?;
    Maze::new(
        grid,
        start,
        Goal::Cell(Pos::new(random.below(rows), random.below(cols))),
    )
    .ok()
}

fn entry_to_exit(random: &mut Random, side: usize, open_percent: usize) -> Option<Maze> {
    let inner = 1..side - 1;
    let entry = Pos::new(1 + random.below(inner.len()), 0);
    let is_open = |pos: Pos| match (inner.contains(&pos.row), inner.contains(&pos.col)) {
        (true, true) => random.chance(open_percent),
        (false, false) => false,
        _ => pos == entry || random.chance(EXIT_PERCENT),
    };
    Maze::new(Grid::from_fn(side, side, is_open).ok()?, entry, Goal::Exit).ok()
}
