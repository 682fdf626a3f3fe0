//! A walk as text to read in a pull request. Users store this text, so it must not change.

use mazegrade_core::{Assignment, Goal, Grid, Maze, Output, Path, Pos, Solution, draw};

use crate::text::count;

/// A maze past this many rows or columns is shown by a corner and digests.
const FULL: (usize, usize) = (40, 60);
const CORNER: (usize, usize) = (12, 32);
const LEGEND: &str = "^ < v > path   * its end   o dead end   . unexplored   # wall";

/// The body of a snapshot.
pub fn render(assignment: Assignment, maze: &Maze, solution: &Solution) -> String {
    let grid = maze.grid();
    let rules = assignment.rules();
    let mut text = summary(assignment, maze, solution);
    let is_large = grid.rows() > FULL.0 || grid.cols() > FULL.1;
    let (rows, cols) = if is_large { CORNER } else { FULL };
    let window =
        Grid::walls(grid.rows().min(rows), grid.cols().min(cols)).expect("smaller than the maze");
    if is_large {
        text += &digests(grid, solution);
        text += &format!("\ntop left {} x {}:", window.rows(), window.cols());
    }
    text += &format!(
        "\n{}{LEGEND}\n\nhandout output:\n",
        drawing(grid, solution, &window)
    );
    if rules.output == Output::VisitedMatrix {
        text += draw::rat_verdict(solution.path.is_some());
        text.push('\n');
    }
    text += &match rules.output {
        _ if is_large => "(the matrix is too large to show)\n".into(),
        Output::VisitedMatrix => draw::visited(&solution.on_path()),
        Output::MarkedMaze => draw::marked(grid, &solution.on_path(), rules.notation),
    };
    text
}

fn summary(assignment: Assignment, maze: &Maze, solution: &Solution) -> String {
    let (grid, start) = (maze.grid(), maze.start());
    let size = format!("{} x {}", grid.rows(), grid.cols());
    let question = match maze.goal() {
        Goal::Cell(food) => format!("{assignment}, {size}, start {start}, food {food}"),
        Goal::Exit => format!("{assignment}, {size}, entry {start}"),
    };
    let verdict = match (&solution.path, maze.goal()) {
        (Some(path), Goal::Cell(_)) => format!(
            "reachable, by a path of {}",
            count(path.cell_count(), "cell")
        ),
        (Some(path), Goal::Exit) => {
            format!(
                "exit at {}, by a path of {}",
                path.end(),
                count(path.cell_count(), "cell")
            )
        }
        (None, Goal::Cell(_)) => "not reachable".into(),
        (None, Goal::Exit) => "no exit".into(),
    };
    format!(
        "{question}\nverdict: {verdict}\nmoves: {}, {}, {} explored\n",
        count(solution.advances, "advance"),
        count(solution.retreats, "retreat"),
        count(solution.explored.len(), "cell"),
    )
}

fn drawing(grid: &Grid, solution: &Solution, window: &Grid) -> String {
    let mut arrows = vec![None; window.area()];
    if let Some(path) = &solution.path {
        let leaving = path
            .steps
            .iter()
            .map(|&step| ['^', '<', 'v', '>'][step as usize])
            .chain(['*']);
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
            None if solution.explored.contains(pos) => 'o',
            None if grid.is_open(pos) => '.',
            None => '#',
        }
    })
}

fn digests(grid: &Grid, solution: &Solution) -> String {
    let path = digest(solution.path.iter().flat_map(Path::cells));
    let (explored, open) = (digest(solution.explored.iter()), digest(grid.open_cells()));
    format!(
        "path digest: {path:016x}\nexplored digest: {explored:016x}\nmaze digest: {open:016x}\n"
    )
}

/// FNV-1a over whole cells, with a rotation so that the high bits reach the low ones.
fn digest(cells: impl Iterator<Item = Pos>) -> u64 {
    cells.fold(0xcbf2_9ce4_8422_2325, |hash, pos| {
        (hash ^ ((pos.row as u64) << 32 | pos.col as u64))
            .wrapping_mul(0x0100_0000_01b3)
            .rotate_left(23)
    })
}
