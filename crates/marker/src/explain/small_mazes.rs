//! Fair random mazes of a few cells, the same ones every time.

use mazegrade_core::generate::Random;
use mazegrade_core::{Goal, GoalRule, Grid, Maze, Pos};

use crate::exam::{Exam, Trial};

const SEED: u64 = 205;
const DRAWS: usize = 20_000;
/// How many lengths a side may have.
const SIZES: usize = 4;
const LEAST_WALLED_SIDE: usize = 4;
const OPEN_PERCENT: usize = 70;
const EXIT_PERCENT: usize = 8;

pub(super) fn small_trials(exam: &Exam) -> impl Iterator<Item = Trial> {
    let mut random = Random::new(SEED);
    let mazes = (0..DRAWS).filter_map(move |_| match exam.rules.goal {
        GoalRule::Cell => corner_to_cell(&mut random),
        GoalRule::Exit => entry_to_exit(&mut random),
    });
    mazes
        .map(|maze| Trial::new(maze, None))
        .filter(|trial| exam.is_fair(trial))
}

fn corner_to_cell(random: &mut Random) -> Option<Maze> {
    let (rows, cols) = (1 + random.below(SIZES), 1 + random.below(SIZES));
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

fn entry_to_exit(random: &mut Random) -> Option<Maze> {
    let side = LEAST_WALLED_SIDE + random.below(SIZES);
    let inner = 1..side - 1;
    let entry = Pos::new(1 + random.below(inner.len()), 0);
    let is_open = |pos: Pos| match (inner.contains(&pos.row), inner.contains(&pos.col)) {
        (true, true) => random.chance(OPEN_PERCENT),
        (false, false) => false,
        _ => pos == entry || random.chance(EXIT_PERCENT),
    };
    Maze::new(Grid::from_fn(side, side, is_open).ok()?, entry, Goal::Exit).ok()
}
