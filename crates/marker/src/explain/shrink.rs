//! Makes a failing maze smaller while it stays fair and still fails.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use mazegrade_core::{Goal, Grid, Maze, Pos};

use crate::exam::{Exam, Trial};

/// The most runs that shrinking may make, and how many of them one runaway counts as.
const RUN_BUDGET: usize = 120;
const RUNAWAY_COST: usize = 10;
/// Candidates that are looked at, run or not, so that a huge maze cannot make shrinking slow.
const CANDIDATE_BUDGET: usize = 3000;
const OTHER_GOALS: usize = 6;

/// What a run on a candidate showed.
pub(crate) struct Probe {
    pub(crate) fails: bool,
    pub(crate) ran_away: bool,
}

/// The same trial and results always give the same maze.
pub(crate) fn shrink(
    exam: &Exam,
    failing: &Trial,
    mut run: impl FnMut(&Trial) -> Result<Probe>,
) -> Result<Trial> {
    let mut best = Trial {
        id: String::new(),
        is_example: false,
        ..failing.clone()
    };
    let mut tried = HashSet::new();
    let (mut runs, mut looked_at) = (0, 0);
    'smaller: loop {
        for candidate in candidates(exam, &best.clone()) {
            looked_at += 1;
            if runs >= RUN_BUDGET || looked_at > CANDIDATE_BUDGET {
                return Ok(best);
            }
            if !tried.insert(candidate.clone()) || !exam.is_fair(&candidate) {
                continue;
            }
            let probe = run(&candidate)?;
            runs += if probe.ran_away { RUNAWAY_COST } else { 1 };
            if probe.fails {
                best = candidate;
                continue 'smaller;
            }
        }
        return with_clear_ends(exam, best, run);
    }
}

/// A maze is easier to think about if its goal is an open cell away from the start.
fn with_clear_ends(
    exam: &Exam,
    least: Trial,
    mut run: impl FnMut(&Trial) -> Result<Probe>,
) -> Result<Trial> {
    let (grid, start) = (least.maze.grid(), least.maze.start());
    if least
        .maze
        .goal()
        .cell()
        .is_none_or(|goal| goal != start && grid.is_open(goal))
    {
        return Ok(least);
    }
    for goal in grid.cells().filter(|&pos| pos != start).take(OTHER_GOALS) {
        let mut opened = grid.clone();
        opened.set(goal, true);
        let candidate = like(
            exam,
            &least,
            Maze::new(opened, start, Goal::Cell(goal))?,
            least.earlier.clone(),
        );
        if exam.is_fair(&candidate) && run(&candidate)?.fails {
            return Ok(candidate);
        }
    }
    Ok(least)
}

/// Each of two mazes alone, then a smaller last maze, then a smaller earlier one.
fn candidates(exam: &Exam, trial: &Trial) -> impl Iterator<Item = Trial> {
    let both = trial
        .earlier
        .iter()
        .flat_map(|earlier| [&trial.maze, earlier]);
    let alone = both.map(|maze| like(exam, trial, maze.clone(), None));
    let last =
        smaller(exam, &trial.maze).map(|maze| like(exam, trial, maze, trial.earlier.clone()));
    let first = trial
        .earlier
        .iter()
        .flat_map(|earlier| smaller(exam, earlier))
        .map(|earlier| like(exam, trial, trial.maze.clone(), Some(earlier)));
    alone.chain(last).chain(first)
}

/// Another trial in the same group, which decides what is fair.
fn like(exam: &Exam, trial: &Trial, maze: Maze, earlier: Option<Maze>) -> Trial {
    Trial {
        group: trial.group.clone(),
        ..exam.pose(maze, earlier)
    }
}

/// Rows and columns dropped, the largest cuts first; then the goal moved nearer; then one cell
/// closed.
fn smaller(exam: &Exam, maze: &Maze) -> impl Iterator<Item = Maze> {
    let grid = maze.grid();
    let halved = |length: &usize| Some(length / 2);
    let lengths = std::iter::successors(Some(grid.rows().max(grid.cols()) / 2), halved)
        .take_while(|&length| length > 0);
    let cut = lengths
        .flat_map(|length| cuts(maze, length, exam.rules.promises.square))
        .filter_map(|cut| cut.apply(maze))
        .filter(|maze| exam.spec.base().is_none() || keeps_its_frame(maze));

    let nearer_goals = maze
        .goal()
        .cell()
        .into_iter()
        .flat_map(|goal| [goal.offset(-1, 0), goal.offset(0, -1)]);
    let nearer = nearer_goals
        .filter_map(|goal| Maze::new(grid.clone(), maze.start(), Goal::Cell(goal)).ok());
    let closed = grid.open_cells().filter_map(|pos| {
        let mut closed = grid.clone();
        closed.set(pos, false);
        Maze::new(closed, maze.start(), maze.goal()).ok()
    });
    cut.chain(nearer).chain(closed)
}

/// Rows and columns to drop.
struct Cut {
    rows: Range<usize>,
    cols: Range<usize>,
}

/// A maze that must stay square loses as many columns as rows.
fn cuts(maze: &Maze, length: usize, is_square: bool) -> Vec<Cut> {
    let spans = |side: usize| {
        let starts = (0..(side + 1).saturating_sub(length)).rev().step_by(length);
        starts.map(|from| from..from + length).collect::<Vec<_>>()
    };
    let (row_spans, col_spans) = (spans(maze.grid().rows()), spans(maze.grid().cols()));
    let mut cuts = Vec::new();
    if is_square {
        for rows in row_spans {
            cuts.extend(col_spans.iter().map(|cols| Cut {
                rows: rows.clone(),
                cols: cols.clone(),
            }));
        }
    } else {
        cuts.extend(row_spans.into_iter().map(|rows| Cut { rows, cols: 0..0 }));
        cuts.extend(col_spans.into_iter().map(|cols| Cut { rows: 0..0, cols }));
    }
    cuts
}

impl Cut {
    /// A start or goal inside the cut moves to the nearest line that stays.
    fn apply(&self, maze: &Maze) -> Option<Maze> {
        let (rows, cols) = (
            maze.grid().rows() - self.rows.len(),
            maze.grid().cols() - self.cols.len(),
        );
        let before = |pos: Pos| {
            Pos::new(
                index_before(pos.row, &self.rows),
                index_before(pos.col, &self.cols),
            )
        };
        let grid = Grid::from_fn(rows, cols, |pos| maze.grid().is_open(before(pos))).ok()?;
        let after = |pos: Pos| {
            Pos::new(
                index_after(pos.row, &self.rows).min(rows - 1),
                index_after(pos.col, &self.cols).min(cols - 1),
            )
        };
        let goal = maze
            .goal()
            .cell()
            .map_or(Goal::Exit, |goal| Goal::Cell(after(goal)));
        Maze::new(grid, after(maze.start()), goal).ok()
    }
}

fn index_before(index: usize, cut: &Range<usize>) -> usize {
    if index < cut.start {
        index
    } else {
        index + cut.len()
    }
}

fn index_after(index: usize, cut: &Range<usize>) -> usize {
    let dropped_before_it = index.clamp(cut.start, cut.end) - cut.start;
    index - dropped_before_it
}

/// Whether a maze with an exit still looks like the handout's: no two open cells of its border
/// touch, and no corner is open.
pub(super) fn keeps_its_frame(maze: &Maze) -> bool {
    let grid = maze.grid();
    let is_gap = |pos: Pos| grid.is_border(pos) && grid.is_open(pos);
    let is_door = |pos: Pos| {
        let leads_inside = pos
            .neighbours()
            .into_iter()
            .any(|next| grid.contains(next) && !grid.is_border(next));
        leads_inside && !pos.neighbours().into_iter().any(is_gap)
    };
    maze.goal() != Goal::Exit || grid.border().filter(|&pos| is_gap(pos)).all(is_door)
}

#[test]
fn a_failure_shrinks_to_the_least_maze_that_shows_it() {
    type Fails = fn(&Trial) -> bool;
    let table: [(&str, Fails, (usize, usize)); 3] = [
        (
            "....../....../......",
            |trial| trial.reachable && trial.maze.grid().rows() > 1,
            (2, 1),
        ),
        (
            "....../....../......",
            |trial| trial.reachable && trial.maze.grid().cols() > 3,
            (1, 4),
        ),
        (
            "..#.../..#.../..#...",
            |trial| !trial.reachable && trial.maze.grid().count_open() > 1,
            (1, 3),
        ),
    ];
    let exam = crate::fixtures::exam();
    for (drawing, fails, size) in table {
        let run = |trial: &Trial| {
            Ok(Probe {
                fails: fails(trial),
                ran_away: false,
            })
        };
        let least = shrink(&exam, &crate::fixtures::trial(drawing), run).unwrap();
        assert!(fails(&least) && exam.is_fair(&least));
        assert_eq!(
            (least.maze.grid().rows(), least.maze.grid().cols()),
            size,
            "{drawing}"
        );
    }
}

#[test]
fn runaways_use_up_the_budget_sooner() {
    let large = crate::fixtures::trial(&vec![".".repeat(30); 30].join("/"));
    for (ran_away, expected_runs) in [(false, RUN_BUDGET), (true, RUN_BUDGET / RUNAWAY_COST)] {
        let mut runs = 0;
        let run = |_: &Trial| {
            runs += 1;
            Ok(Probe {
                fails: false,
                ran_away,
            })
        };
        assert_eq!(
            shrink(&crate::fixtures::exam(), &large, run).unwrap().maze,
            large.maze
        );
        assert_eq!(runs, expected_runs);
    }
}
