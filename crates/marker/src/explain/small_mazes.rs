//! Fair random mazes of a few cells, the same ones for the same seed.

use std::collections::HashSet;

use mazegrade_core::generate::{Layout, Random, Sketch};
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

pub(super) fn small_trials(exam: &Exam) -> Box<dyn Iterator<Item = Trial> + '_> {
    match exam.spec.base() {
        Some(_) => Box::new(random_trials(exam, SEED, SIZES)),
        None => Box::new(promised_trials(exam, None)),
    }
}

/// For an instructor's own assignment. Scatter alone seldom needs a move up or left, so half of
/// them are corridors.
pub(crate) fn promised_trials(exam: &Exam, seed: Option<u64>) -> impl Iterator<Item = Trial> {
    const MOST_TRIALS: usize = 1500;
    const MOST_CELLS_IN_ALL: usize = 400_000;
    /// From this side on, corridors are too long to try every path in.
    const TRAIL_SIDE: usize = 20;
    let (rules, mut random) = (exam.rules, Random::new(seed.unwrap_or(SEED)));
    let [least, most] = rules.size;
    let sides = (most - least + 1).min(if rules.promises.walled || rules.goal == GoalRule::Exit {
        9
    } else {
        7
    });
    let wanted = (MOST_CELLS_IN_ALL / (least * least)).clamp(30, MOST_TRIALS);
    let draw = move |_| {
        let rows = least + random.below(sides);
        let cols = if rules.promises.square {
            rows
        } else {
            least + random.below(sides)
        };
        let layout = match random.below(6) {
            _ if least >= TRAIL_SIDE => Layout::Trail,
            0 | 1 => Layout::Scatter(55 + random.below(45)),
            2 => Layout::Trail,
            _ => Layout::Corridors(random.below(4) * (rows + cols) / 4),
        };
        let sketch = Sketch {
            rows,
            cols,
            layout,
            is_cut: random.chance(12),
            has_far_ends: random.chance(15),
        };
        let maze = sketch.draw(&rules, &mut random)?;
        let mut grid = maze.grid().clone();
        for end in [maze.start()].into_iter().chain(maze.goal().cell()) {
            grid.set(end, !random.chance(3));
        }
        Maze::new(grid, maze.start(), maze.goal()).ok()
    };
    let trials = (0..wanted * 12)
        .filter_map(draw)
        .map(|maze| exam.pose(maze, None));
    let mut seen = HashSet::new();
    trials
        .filter(move |trial| seen.insert(trial.maze.clone()) && exam.is_fair(trial))
        .take(wanted)
}

/// A side has one of the `sizes` least lengths.
pub(super) fn random_trials(exam: &Exam, seed: u64, sizes: usize) -> impl Iterator<Item = Trial> {
    let mut random = Random::new(seed);
    let mazes = (0..DRAWS).filter_map(move |_| match exam.rules.goal {
        GoalRule::Exit => {
            let side = LEAST_WALLED_SIDE + random.below(sizes);
            entry_to_exit(&mut random, side, OPEN_PERCENT)
        }
        _ => corner_to_cell(&mut random, sizes),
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
