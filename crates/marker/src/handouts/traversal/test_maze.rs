//! Judges whether `TestMaze` traverses its three mazes.

use anyhow::Result;
use mazegrade_core::{Goal, Grid, Maze, Pos, is_reachable};

use super::generator::{Generated, square};
use super::runner::{FIGURE_SIDE, Runner, StandIns};
use crate::Part;
use crate::answer::walk::Walked;
use crate::explain::BugName;
use crate::language::java::Results;

pub(super) const TEST_MAZE: &str = "test-maze";
const FIGURE: [&str; FIGURE_SIDE] = [
    "############",
    "#000#000000#",
    "00#0#0####0#",
    "###0#0000#0#",
    "#0000###0#00",
    "####0#0#0#0#",
    "#00#0#0#0#0#",
    "##0#0#0#0#0#",
    "#00000000#0#",
    "######0###0#",
    "#000000#000#",
    "############",
];
/// Students copy the figure by hand.
const MOST_TYPOS: usize = 6;
const MAZES: usize = 3;

pub(super) const MISSES_A_MAZE: BugName = BugName {
    id: "misses-a-maze",
    behaviour: "has a `TestMaze` that does not walk all three mazes",
    hint: "Walk the figure, a maze with no exit and a generated maze, each from its own entry.",
};

/// One call of `mazeTraversal` from `main`.
struct WalkCall {
    /// Nothing unless it is a square that is entered on its border.
    maze: Option<Maze>,
    is_generated: bool,
    generator_has_run: bool,
}

impl WalkCall {
    fn parse(record: &str, wall: char, excuses: Excuses) -> Option<Self> {
        let [row, col, is_generated, generator_has_run, cells] =
            record.splitn(5, ' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let maze = || {
            entered_at(
                square(cells, wall)?,
                Pos::new(row.parse().ok()?, col.parse().ok()?),
                excuses,
            )
        };
        Some(Self {
            maze: maze(),
            is_generated: is_generated == "true",
            generator_has_run: generator_has_run == "true",
        })
    }

    /// A 12 x 12 of the student's own writing.
    fn written_maze(&self) -> Option<&Maze> {
        self.maze
            .as_ref()
            .filter(|maze| maze.grid().rows() == FIGURE_SIDE && !self.is_generated)
    }

    fn is_like_figure(&self) -> bool {
        let Some(maze) = self.written_maze() else {
            return false;
        };
        let is_typo =
            |&pos: &Pos| maze.grid().is_open(pos) == (FIGURE[pos.row].as_bytes()[pos.col] == b'#');
        maze.grid().cells().filter(is_typo).count() <= MOST_TYPOS
    }

    fn has_exit(&self) -> bool {
        self.maze.as_ref().is_some_and(is_reachable)
    }
}

/// Faults that have cost another part already.
#[derive(Clone, Copy)]
struct Excuses {
    /// A walk that takes its column first is called that way too.
    wrong_walk: bool,
    wrong_generator: bool,
}

fn entered_at(grid: Grid, start: Pos, excuses: Excuses) -> Option<Maze> {
    let mut starts = [start]
        .into_iter()
        .chain(excuses.wrong_walk.then_some(start.transposed()));
    let entry = starts.find(|&pos| grid.is_open(pos) && grid.is_border(pos))?;
    Maze::new(grid, entry, Goal::Exit).ok()
}

/// The mazes that `main` did not walk. A call counts for only one of them.
fn missing(records: &Results, wall: char, excuses: Excuses) -> Vec<&'static str> {
    let is_figure = |call: &WalkCall| call.is_like_figure() && call.has_exit();
    let is_sealed = |call: &WalkCall| call.written_maze().is_some() && !call.has_exit();
    let is_generated = |call: &WalkCall| {
        call.generator_has_run
            && (call.maze.is_some() || excuses.wrong_generator)
            && !call.is_like_figure()
    };

    let mut calls: Vec<WalkCall> = records
        .iter()
        .filter_map(|record| WalkCall::parse(record, wall, excuses))
        .collect();
    let mut missing = Vec::new();
    let mut require = |fits: &dyn Fn(&WalkCall) -> bool, what| match calls.iter().position(fits) {
        Some(index) => _ = calls.remove(index),
        None => missing.push(what),
    };
    require(&is_figure, "the figure");
    require(&is_sealed, "a 12 x 12 with an entry and no exit");
    require(&is_generated, "a generated maze, from its entry");
    missing
}

/// The walk has been judged on mazes of our choosing, so here it is skipped: a slow or broken one
/// costs nothing more. A `main` that needs the walk's result is run again with it. So is one whose walk ends the whole program.
pub(super) fn examine(
    runner: &mut Runner<'_>,
    generated: &Generated,
    walks: &[Walked],
    symbols: &[char],
) -> Result<Part> {
    let walk_exits = walks.iter().any(|walked| walked.has_exited);
    let mut cases = runner.exam.trials.iter().zip(walks);
    let excuses = Excuses {
        wrong_walk: cases.any(|(trial, walked)| !walked.path(trial, symbols).is_right()),
        wrong_generator: generated.part.points < generated.part.max,
    };
    let wall = runner.exam.rules.notation.wall;
    let missing = |records: &Results| missing(records, wall, excuses);
    let cpu_ms = runner.allowance.long_ms() / 2;
    let skipping = StandIns {
        walk: true,
        generator: !generated.constructs,
        ..runner.stand_ins()
    };
    let mut best = runner.test_maze(skipping, cpu_ms)?;
    let mut is_cut_short = false;
    if walk_exits || !missing(&best.seen).is_empty() {
        let walking = runner.test_maze(
            StandIns {
                walk: false,
                ..skipping
            },
            cpu_ms / 4,
        )?;
        let (with_walk, without) = (missing(&walking.seen).len(), missing(&best.seen).len());
        is_cut_short = walk_exits && walking.stop.is_none() && with_walk > without;
        if is_cut_short || with_walk < without {
            best = walking;
        }
    }
    let missing = missing(&best.seen);
    let summary = match (missing.is_empty(), &best.stop) {
        (true, _) => "main traverses all three mazes".into(),
        (false, None) if is_cut_short => format!(
            "System.exit ends the program before main traverses {}",
            missing.join(", or ")
        ),
        (false, None) => format!("main does not traverse {}", missing.join(", nor ")),
        (false, Some(stop)) => format!(
            "main does not traverse {}; it {stop}",
            missing.join(", nor ")
        ),
    };
    Ok(runner
        .exam
        .rubric
        .share(TEST_MAZE, MAZES - missing.len(), MAZES, summary))
}
