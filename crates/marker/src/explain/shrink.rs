//! Makes a failing maze smaller while it stays fair and still fails.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use mazegrade_core::{Goal, Grid, Maze, Pos};

use crate::Exam;
use crate::exam::Trial;

/// The most runs that shrinking may make, and how many of them one runaway counts as.
const RUN_BUDGET: usize = 120;
const RUNAWAY_COST: usize = 10;
/// Candidates that are looked at, run or not, so that a huge maze cannot make shrinking slow.
const CANDIDATE_BUDGET: usize = 3000;

/// What a run on a candidate showed.
pub(crate) struct Attempt {
    pub(crate) fails: bool,
    pub(crate) ran_away: bool,
}

/// The same trial and results always give the same maze.
pub(crate) fn shrink(exam: &Exam, failing: &Trial, mut run: impl FnMut(&Trial) -> Result<Attempt>) -> Result<Trial> {
    let mut best = Trial { id: String::new(), ..failing.clone() };
    let mut tried = HashSet::new();
    let (mut runs, mut looked_at) = (0, 0);
    'smaller: loop {
        for candidate in candidates(&best.clone()) {
            looked_at += 1;
            if runs >= RUN_BUDGET || looked_at > CANDIDATE_BUDGET {
                break 'smaller;
            }
            if !tried.insert(candidate.clone()) || !exam.is_fair(&candidate) {
                continue;
            }
            let attempt = run(&candidate)?;
            runs += if attempt.ran_away { RUNAWAY_COST } else { 1 };
            if attempt.fails {
                best = candidate;
                continue 'smaller;
            }
        }
        break;
    }
    Ok(best)
}

fn candidates(trial: &Trial) -> impl Iterator<Item = Trial> {
    let alone =
        trial.earlier.iter().flat_map(|earlier| [&trial.maze, earlier]).map(|maze| Trial::new(maze.clone(), None));
    let last = smaller(&trial.maze).map(|maze| Trial::new(maze, trial.earlier.clone()));
    let first = trial.earlier.iter().flat_map(smaller).map(|earlier| Trial::new(trial.maze.clone(), Some(earlier)));
    alone.chain(last).chain(first)
}

/// Rows and columns dropped, the largest cuts first; then one cell closed; then the food moved nearer.
fn smaller(maze: &Maze) -> impl Iterator<Item = Maze> {
    let grid = maze.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let lengths =
        std::iter::successors(Some(rows.max(cols) / 2), |length| Some(length / 2)).take_while(|&length| length > 0);
    let cuts = lengths.flat_map(move |length| {
        let spans = move |side: usize| {
            (0..(side + 1).saturating_sub(length)).rev().step_by(length).map(move |from| from..from + length)
        };
        let cuts: Vec<_> = match maze.goal() {
            Goal::Cell(_) => spans(rows).map(|span| (span, 0..0)).chain(spans(cols).map(|span| (0..0, span))).collect(),
            Goal::Exit => spans(rows).flat_map(|down| spans(cols).map(move |across| (down.clone(), across))).collect(),
        };
        cuts.into_iter().filter_map(|(down, across)| without(maze, down, across)).filter(keeps_its_frame)
    });
    let closed = grid.open_cells().filter_map(|pos| {
        let mut closed = grid.clone();
        closed.set(pos, false);
        Maze::new(closed, maze.start(), maze.goal()).ok()
    });
    let nearer = maze.goal().cell().into_iter().flat_map(|food| [food.offset(-1, 0), food.offset(0, -1)]);
    cuts.chain(nearer.filter_map(|food| Maze::new(grid.clone(), maze.start(), Goal::Cell(food)).ok())).chain(closed)
}

/// Whether a traversal still looks like the handout's: no two open cells of its border touch, and no corner is open.
fn keeps_its_frame(maze: &Maze) -> bool {
    let grid = maze.grid();
    let is_gap = |pos: Pos| grid.is_border(pos) && grid.is_open(pos);
    let is_door = |pos: Pos| {
        pos.neighbours().into_iter().any(|next| grid.contains(next) && !grid.is_border(next))
            && !pos.neighbours().into_iter().any(is_gap)
    };
    maze.goal() != Goal::Exit || grid.border().filter(|&pos| is_gap(pos)).all(is_door)
}

/// The maze without some rows and columns. A start or food inside them moves to the nearest line that stays.
fn without(maze: &Maze, down: Range<usize>, across: Range<usize>) -> Option<Maze> {
    let old = |new: usize, cut: &Range<usize>| if new < cut.start { new } else { new + cut.len() };
    let (rows, cols) = (maze.grid().rows() - down.len(), maze.grid().cols() - across.len());
    let grid =
        Grid::from_fn(rows, cols, |pos| maze.grid().is_open(Pos::new(old(pos.row, &down), old(pos.col, &across))))
            .ok()?;
    let new =
        |old: usize, cut: &Range<usize>, side: usize| (old - (old.clamp(cut.start, cut.end) - cut.start)).min(side - 1);
    let moved = |pos: Pos| Pos::new(new(pos.row, &down, rows), new(pos.col, &across, cols));
    Maze::new(grid, moved(maze.start()), maze.goal().cell().map_or(Goal::Exit, |food| Goal::Cell(moved(food)))).ok()
}
