//! A maze with a wrong answer drawn in.

use std::collections::HashMap;

use mazegrade_core::{Direction, Grid, Maze, Pos, draw};

/// Of a larger maze, this many rows and columns around the flaw are drawn.
const WINDOW: (usize, usize) = (20, 36);

/// The route as arrows, and `!` on the flaw.
pub(crate) fn picture(maze: &Maze, route: &[Pos], flaw: Option<Pos>) -> String {
    let grid = maze.grid();
    let (rows, cols) = (grid.rows().min(WINDOW.0), grid.cols().min(WINDOW.1));
    let window = Grid::walls(rows, cols).expect("no larger than the maze");
    let last_inside = route.iter().copied().rfind(|&pos| grid.contains(pos));
    let focus = flaw.filter(|&pos| grid.contains(pos)).or(last_inside);
    let focus = focus.unwrap_or(maze.start());
    let top = focus.row.saturating_sub(rows / 2).min(grid.rows() - rows);
    let left = focus.col.saturating_sub(cols / 2).min(grid.cols() - cols);

    let mut arrows = HashMap::new();
    for (index, &pos) in route.iter().enumerate() {
        if pos.distance(focus) <= rows + cols {
            let next = route.get(index + 1);
            let way = next.and_then(|&next| Direction::between(pos, next));
            let other = if next.is_some() { 'x' } else { '*' };
            arrows.insert(pos, way.map_or(other, Direction::arrow));
        }
    }
    let table = draw::table(&window, |pos| {
        let pos = Pos::new(top + pos.row, left + pos.col);
        match arrows.get(&pos) {
            _ if flaw == Some(pos) => '!',
            Some(&arrow) => arrow,
            None if pos == maze.start() => 'S',
            None if maze.goal().cell() == Some(pos) => 'F',
            None if grid.is_open(pos) => '.',
            None => '#',
        }
    });
    let meanings = [
        ("^<v>", "^ < v > path"),
        ("x", "x a diagonal step"),
        ("*", "* its end"),
        ("!", "! the flaw"),
        ("S", "S start"),
        ("F", "F goal"),
        (".", ". open"),
        ("#", "# wall"),
    ];
    let legend: Vec<&str> = meanings
        .into_iter()
        .filter(|(symbols, _)| symbols.chars().any(|symbol| table.contains(symbol)))
        .map(|(_, meaning)| meaning)
        .collect();
    let heading = if window.area() < grid.area() {
        format!("{rows} x {cols} cells from {}:\n", Pos::new(top, left))
    } else {
        String::new()
    };
    format!("{heading}{table}{}\n", legend.join("   "))
}
