//! An answer as text to read in a pull request. Users store this text, so it must not change.

use mazegrade_core::solvers::Answer;
use mazegrade_core::{CellSet, Goal, Grid, Maze, Output, Path, Pos, Solution, draw};

use crate::assignment::Spec;
use crate::text::count;
use crate::{Case, Judgement};

/// A maze past this many rows or columns is shown by a corner and digests.
const FULL: (usize, usize) = (40, 60);
const CORNER: (usize, usize) = (12, 32);
const LEGEND: &str = "^ < v > path   * its end   o dead end   . unexplored   # wall";
const PATH_LEGEND: &str = "^ < v > path   * its end   . open   # wall";
const MAZE_LEGEND: &str = ". open   # wall";

/// The body of a case's snapshot. Nothing unless every answer and claim is right.
pub fn render(case: &Case, judgement: &Judgement) -> Option<String> {
    let spec = &case.assignment;
    match (&judgement.answer, &judgement.key) {
        _ if !judgement.disagreements.is_empty() => None,
        (Some(answer), _) => Some(render_answer(case, answer)),
        (None, key) => Some(super::own::render(
            spec,
            spec.contract()?,
            &case.maze,
            key.as_ref()?,
        )),
    }
}

/// The body for the answer of the case's solver.
pub fn render_answer(case: &Case, answer: &Answer) -> String {
    let (maze, grid) = (&case.maze, case.maze.grid());
    let mut text = question(&case.assignment, maze);
    let default = &mazegrade_core::solvers::ALL[0];
    if let Some(solver) = case.solver.filter(|solver| solver.name != default.name) {
        text += &format!("solver: {}\n", solver.name);
    }
    text += &format!("verdict: {}\n", verdict(maze, answer));
    if let Some(walk) = answer.walk() {
        text += &format!(
            "moves: {}, {}, {} explored\n",
            count(walk.advances, "advance"),
            count(walk.retreats, "retreat"),
            count(walk.explored.len(), "cell"),
        );
    }
    let is_large = grid.rows() > FULL.0 || grid.cols() > FULL.1;
    let (rows, cols) = if is_large { CORNER } else { FULL };
    let window =
        Grid::walls(grid.rows().min(rows), grid.cols().min(cols)).expect("smaller than the maze");
    let explored = answer.walk().map(|walk| &walk.explored);
    if is_large {
        text += &digests(grid, answer.path(), explored);
        text += &format!("\ntop left {} x {}:", window.rows(), window.cols());
    }
    text += &format!("\n{}", drawing(grid, answer.path(), explored, &window));
    text + &match answer.walk() {
        Some(walk) => format!(
            "{LEGEND}\n\nhandout output:\n{}",
            output(case, walk, is_large)
        ),
        None if answer.path().is_some() => format!("{PATH_LEGEND}\n"),
        None => format!("{MAZE_LEGEND}\n"),
    }
}

fn question(assignment: &Spec, maze: &Maze) -> String {
    let (grid, start) = (maze.grid(), maze.start());
    let size = format!("{} x {}", grid.rows(), grid.cols());
    match maze.goal() {
        Goal::Cell(food) => format!("{assignment}, {size}, start {start}, food {food}\n"),
        Goal::Exit => format!("{assignment}, {size}, entry {start}\n"),
    }
}

fn verdict(maze: &Maze, answer: &Answer) -> String {
    let by = |path: &Path| format!("by a path of {}", count(path.cell_count(), "cell"));
    match (answer.path(), maze.goal(), answer.is_reachable()) {
        (Some(path), Goal::Cell(_), _) => format!("reachable, {}", by(path)),
        (Some(path), Goal::Exit, _) => format!("exit at {}, {}", path.end(), by(path)),
        (None, Goal::Cell(_), true) => "reachable".into(),
        (None, Goal::Exit, true) => "there is an exit".into(),
        (None, Goal::Cell(_), false) => "not reachable".into(),
        (None, Goal::Exit, false) => "no exit".into(),
    }
}

fn output(case: &Case, walk: &Solution, is_large: bool) -> String {
    let rules = case.assignment.rules;
    let kind = case
        .assignment
        .base()
        .map_or(Output::MarkedMaze, |base| base.output());
    let matrix = match kind {
        _ if is_large => "(the matrix is too large to show)\n".into(),
        Output::VisitedMatrix => draw::visited(&walk.on_path()),
        Output::MarkedMaze => draw::marked(case.maze.grid(), &walk.on_path(), rules.notation),
    };
    match kind {
        Output::VisitedMatrix => format!("{}\n{matrix}", draw::rat_verdict(walk.path.is_some())),
        Output::MarkedMaze => matrix,
    }
}

fn drawing(grid: &Grid, path: Option<&Path>, explored: Option<&CellSet>, window: &Grid) -> String {
    let mut arrows = vec![None; window.area()];
    if let Some(path) = path {
        let leaving = path.steps.iter().map(|step| step.arrow()).chain(['*']);
        for (pos, arrow) in path
            .cells()
            .zip(leaving)
            .filter(|(pos, _)| window.contains(*pos))
        {
            arrows[pos.row * window.cols() + pos.col] = Some(arrow);
        }
    }
    draw::table(window, |pos| {
        match arrows[pos.row * window.cols() + pos.col] {
            Some(arrow) => arrow,
            None if explored.is_some_and(|cells| cells.contains(pos)) => 'o',
            None if grid.is_open(pos) => '.',
            None => '#',
        }
    })
}

fn digests(grid: &Grid, path: Option<&Path>, explored: Option<&CellSet>) -> String {
    let mut text = format!(
        "path digest: {:016x}\n",
        cell_digest(path.into_iter().flat_map(Path::cells))
    );
    if let Some(explored) = explored {
        text += &format!("explored digest: {:016x}\n", cell_digest(explored.iter()));
    }
    text + &format!("maze digest: {:016x}\n", cell_digest(grid.open_cells()))
}

fn cell_digest(cells: impl Iterator<Item = Pos>) -> u64 {
    digest(cells.map(|pos| (pos.row as u64) << 32 | pos.col as u64))
}

/// FNV-1a over whole words, with a rotation so that the high bits reach the low ones.
pub(crate) fn digest(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
        (hash ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(23)
    })
}
