//! Judges whether `TestMaze` traverses its three mazes.

use anyhow::Result;
use mazegrade_core::{Goal, Grid, Maze, Pos, is_reachable};

use super::generator::{self, square};
use super::judge::TEST_MAZE;
use super::program::{Program, Run, StandIns};
use crate::Part;
use crate::rubric::Rubric;

const FIGURE: &str = "\
############\n#000#000000#\n00#0#0####0#\n###0#0000#0#\n#0000###0#00\n####0#0#0#0#\n\
#00#0#0#0#0#\n##0#0#0#0#0#\n#00000000#0#\n######0###0#\n#000000#000#\n############";
/// The side of the figure, and of the student's own maze.
pub(super) const SIZE: usize = 12;
/// Students copy the figure by hand.
const MOST_TYPOS: usize = 6;

/// One call of `mazeTraversal` from `main`.
struct Call {
    grid: Option<Grid>,
    start: Option<Pos>,
    is_generated: bool,
    generator_has_run: bool,
}

impl Call {
    fn parse(record: &str) -> Option<Self> {
        let [row, col, is_generated, generator_has_run, cells] = record.splitn(5, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let start = row.parse().ok().zip(col.parse().ok()).map(|(row, col)| Pos::new(row, col));
        Some(Self {
            grid: square(cells),
            start,
            is_generated: is_generated == "true",
            generator_has_run: generator_has_run == "true",
        })
    }

    /// A 12 x 12 of the student's own writing.
    fn written_maze(&self) -> Option<Maze> {
        self.maze().filter(|maze| maze.grid().rows() == SIZE && !self.is_generated)
    }

    /// Nothing unless it is entered on its border. A swapped row and column has cost `path`.
    fn maze(&self) -> Option<Maze> {
        let grid = self.grid.as_ref()?;
        let entry = [self.start?, self.start?.transposed()]
            .into_iter()
            .find(|&pos| grid.is_open(pos) && grid.is_border(pos))?;
        Maze::new(grid.clone(), entry, Goal::Exit).ok()
    }
}

/// What is missing from a run.
fn missing(run: &Run, generator_is_right: bool) -> Vec<&'static str> {
    let figure = square(FIGURE).expect("a square");
    let mut calls: Vec<Call> = run.results.iter().filter_map(|record| Call::parse(record)).collect();
    let mut take =
        |wanted: &dyn Fn(&Call) -> bool| calls.iter().position(wanted).map(|index| calls.remove(index)).is_some();
    let is_figure = |maze: Maze| {
        figure.cells().filter(|&pos| figure.is_open(pos) != maze.grid().is_open(pos)).count() <= MOST_TYPOS
    };
    let found = [
        (take(&|call| call.written_maze().is_some_and(|maze| is_reachable(&maze) && is_figure(maze))), "the figure"),
        (
            take(&|call| call.written_maze().is_some_and(|maze| !is_reachable(&maze))),
            "a 12 x 12 with an entry and no exit",
        ),
        (
            take(&|call| {
                call.generator_has_run
                    && (call.maze().is_some() || !generator_is_right)
                    && call.written_maze().is_none_or(|maze| !is_figure(maze))
            }),
            "a generated maze, from its entry",
        ),
    ];
    found.into_iter().filter(|(found, _)| !found).map(|(_, what)| what).collect()
}

/// The walk has been judged on mazes of our choosing, so here it is skipped: a slow or broken one costs nothing
/// more. Only a `main` that needs the walk's result is run again with it.
pub(super) fn judge(
    rubric: &Rubric,
    program: &mut Program<'_>,
    generated: &generator::Verdict,
    cpu_ms: u64,
) -> Result<Part> {
    let missing = |run: &Run| missing(run, generated.part.points == generated.part.max);
    let skipping = StandIns { print: program.replaces_print, walk: true, generator: !generated.constructs };
    let mut run = program.test_maze(skipping, cpu_ms)?;
    if !missing(&run).is_empty() {
        let walking = program.test_maze(StandIns { walk: false, ..skipping }, cpu_ms / 4)?;
        run = std::cmp::min_by_key(run, walking, |run| missing(run).len());
    }
    let missing = missing(&run);
    let summary = match (missing.is_empty(), &run.stop) {
        (true, _) => "main traverses all three mazes".into(),
        (false, None) => format!("main does not traverse {}", missing.join(", nor ")),
        (false, Some(stop)) => format!("main does not traverse {}; it {stop}", missing.join(", nor ")),
    };
    Ok(rubric.share(TEST_MAZE, 3 - missing.len(), 3, summary))
}
