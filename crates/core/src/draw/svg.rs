//! A maze as a picture.

use std::fmt::Write;

use crate::solvers::Answer;
use crate::{Goal, Grid, Maze, Path, Pos};

const PAPER: &str = "#e6e1d6";
const OPEN: &str = "#fffdf8";
const WALL: &str = "#2b3648";
const EXPLORED: &str = "#f8d9b8";
const PATH: &str = "#12a182";
const START: &str = "#2563eb";
const GOAL: &str = "#d6402f";

/// Everything is laid out in these units, which are pixels unless the cells would be smaller.
const MAZE_SIDE: f64 = 900.0;
const LARGEST_CELL: f64 = 28.0;
const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 56.0;
const LEGEND_ENTRY_WIDTH: f64 = 92.0;

/// A standalone SVG of the maze, with the answer drawn in, a verdict and a legend.
pub fn svg(maze: &Maze, answer: &Answer) -> String {
    let grid = maze.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let cell = (MAZE_SIDE / rows.max(cols) as f64).min(LARGEST_CELL);
    let cell = if cell > 1.0 { cell.floor() } else { cell };

    let mut legend = vec![(WALL, "wall"), (OPEN, "open")];
    let mut cells = format!("<rect width=\"{cols}\" height=\"{rows}\" fill=\"{OPEN}\"/>\n");
    if let Some(walk) = answer.walk() {
        let on_path = walk.on_path();
        cells += &area(grid, EXPLORED, |pos| {
            walk.explored.contains(pos) && !on_path.contains(pos)
        });
        legend.push((EXPLORED, "dead end"));
    }
    cells += &area(grid, WALL, |pos| !grid.is_open(pos));
    if let Some(path) = answer.path() {
        cells += &line(path, (2.0 / cell).max(0.36));
        legend.push((PATH, "path"));
    }
    legend.push((START, "S start"));
    let mut badges = String::new();
    let goal = match maze.goal() {
        Goal::Cell(food) => Some((food, 'F', "F food")),
        Goal::Exit => answer.path().map(|path| (path.end(), 'E', "E exit")),
    };
    if let Some((pos, letter, meaning)) = goal {
        // The larger one shows around the other where they meet.
        badges += &badge(pos, cell, 13, GOAL, letter);
        legend.push((GOAL, meaning));
    }
    badges += &badge(maze.start(), cell, 10, START, 'S');

    let caption_top = rows as f64 * cell;
    let width = (cols as f64 * cell).max(legend.len() as f64 * LEGEND_ENTRY_WIDTH) + 2.0 * MARGIN;
    let height = caption_top + CAPTION_HEIGHT + 2.0 * MARGIN;
    let verdict = format!("{rows} x {cols} maze: {}", verdict(maze, answer));
    let zoom = cell.recip().max(1.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"14\">\n<title>{verdict}</title>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" rx=\"10\" \
         fill=\"{PAPER}\"/>\n<g transform=\"scale({cell})\">\n{cells}</g>\n{badges}\
         <g transform=\"translate(0 {caption_top})\" fill=\"{WALL}\">\n\
         <text y=\"30\" font-weight=\"700\">{verdict}</text>\n{}</g>\n</svg>\n",
        width * zoom,
        height * zoom,
        legend_row(&legend),
    )
}

fn verdict(maze: &Maze, answer: &Answer) -> String {
    match (answer.path().map(Path::cell_count), maze.goal()) {
        (Some(1), _) => "a path of 1 cell".into(),
        (Some(cells), _) => format!("a path of {cells} cells"),
        _ if answer.is_reachable() => "there is a path".into(),
        (None, Goal::Cell(_)) => "no path".into(),
        (None, Goal::Exit) => "no exit".into(),
    }
}

fn legend_row(entries: &[(&str, &str)]) -> String {
    let mut row = String::new();
    for (index, (colour, meaning)) in entries.iter().enumerate() {
        let left = index as f64 * LEGEND_ENTRY_WIDTH;
        _ = writeln!(
            row,
            "<rect x=\"{left}\" y=\"43\" width=\"14\" height=\"14\" rx=\"3\" fill=\"{colour}\"/>\
             <text x=\"{}\" y=\"55\">{meaning}</text>",
            left + 19.0
        );
    }
    row
}

/// One shape made of each row's runs of cells.
fn area(grid: &Grid, colour: &str, inside: impl Fn(Pos) -> bool) -> String {
    let mut outline = String::new();
    for row in 0..grid.rows() {
        let mut col = 0;
        while col < grid.cols() {
            let run = (col..grid.cols())
                .take_while(|&col| inside(Pos::new(row, col)))
                .count();
            if run > 0 {
                _ = write!(outline, "M{col} {row}h{run}v1h-{run}z");
            }
            col += run + 1;
        }
    }
    format!("<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\"{outline}\"/>\n")
}

fn line(path: &Path, width: f64) -> String {
    let mut route = format!("M{}.5 {}.5", path.start.col, path.start.row);
    for run in path.steps.chunk_by(|a, b| a == b) {
        _ = write!(
            route,
            "{}{}",
            ["v-", "h-", "v", "h"][run[0] as usize],
            run.len()
        );
    }
    format!(
        "<path fill=\"none\" stroke=\"{PATH}\" stroke-width=\"{width:.2}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"{route}\"/>\n"
    )
}

/// Its size does not depend on the cells'.
fn badge(pos: Pos, cell: f64, radius: usize, colour: &str, letter: char) -> String {
    let [x, y] = [pos.col, pos.row].map(|index| (index as f64 + 0.5) * cell);
    format!(
        "<g transform=\"translate({x:.2} {y:.2})\"><circle r=\"{radius}\" fill=\"{colour}\"/><text \
         y=\"5\" fill=\"#fff\" font-weight=\"700\" text-anchor=\"middle\">{letter}</text></g>\n"
    )
}
