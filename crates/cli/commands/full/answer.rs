//! The words and picture that `solve`, `watch` and `demo` end with.

use anstyle::AnsiColor;
use mazegrade_core::{Goal, Maze, Notation, Path, draw};

use crate::terminal;

/// `path` is missing for a solver that finds none, even when the goal is `reachable`.
pub(super) fn verdict(maze: &Maze, reachable: bool, path: Option<&Path>) -> String {
    match (maze.goal(), reachable, path) {
        (Goal::Cell(_), ..) => draw::rat_verdict(reachable).into(),
        (Goal::Exit, true, Some(path)) => format!("Exit found at {}.", path.end()),
        (Goal::Exit, true, None) => "Exit found.".into(),
        (Goal::Exit, false, _) => "No exit.".into(),
    }
}

/// The maze with only the path marked, in colour where that is wanted.
pub(super) fn picture(maze: &Maze, path: Option<&Path>, notation: Notation) -> String {
    let grid = maze.grid();
    let plain = draw::marked(
        grid,
        &grid.with_only(path.into_iter().flat_map(Path::cells)),
        notation,
    );
    let green = AnsiColor::Green.on_default().bold();
    if terminal::has_colour() && fits_terminal(maze) {
        plain.replace('x', &format!("{green}x{green:#}"))
    } else {
        plain
    }
}

pub(super) fn fits_terminal(maze: &Maze) -> bool {
    use std::io::IsTerminal;
    const MAX_ROWS: usize = 100;
    const PIPE_WIDTH: usize = 200;
    let window = std::io::stdout()
        .is_terminal()
        .then(crossterm::terminal::size)
        .and_then(Result::ok);
    let width = window
        .map(|(width, _)| usize::from(width))
        .filter(|&width| width > 0)
        .unwrap_or(PIPE_WIDTH);
    maze.grid().rows() <= MAX_ROWS && maze.grid().cols() * 2 <= width + 1
}
