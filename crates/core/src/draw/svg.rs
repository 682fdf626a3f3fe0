//! A maze as a picture.

use std::fmt::Write;

use crate::{CellSet, Grid, Maze, Path, Pos};

/// A standalone SVG of the maze, with the explored cells tinted and the path as a line.
pub fn svg(maze: &Maze, path: Option<&Path>, explored: Option<&CellSet>) -> String {
    let grid = maze.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let scale = (900 / (rows.max(cols) + 1)).clamp(1, 28);
    let (width, height) = (cols + 1, rows + 1);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"-.5 -.5 \
         {width} {height}\" role=\"img\">\n<title>A {rows} x {cols} maze</title>\n<rect \
         x=\"-.5\" y=\"-.5\" width=\"{width}\" height=\"{height}\" rx=\".4\" fill=\"#e6e1d6\"/>\n\
         <rect width=\"{cols}\" height=\"{rows}\" fill=\"#fffdf8\"/>\n",
        width * scale,
        height * scale,
    );
    if let Some(explored) = explored {
        let on_path = grid.with_only(path.into_iter().flat_map(Path::cells));
        svg += &area(grid, "#f8d9b8", |pos| {
            explored.contains(pos) && !on_path.contains(pos)
        });
    }
    svg += &area(grid, "#2b3648", |pos| !grid.is_open(pos));
    svg += &path.map(line).unwrap_or_default();
    svg += &badge(maze.start(), "#2563eb", 'S');
    match (maze.goal().cell(), path) {
        (Some(food), _) => svg += &badge(food, "#d6402f", 'F'),
        (None, Some(path)) => svg += &badge(path.end(), "#d6402f", 'E'),
        (None, None) => {}
    }
    svg + "</svg>\n"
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

fn line(path: &Path) -> String {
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
        "<path fill=\"none\" stroke=\"#12a182\" stroke-width=\".36\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\" d=\"{route}\"/>\n"
    )
}

fn badge(Pos { row, col }: Pos, colour: &str, letter: char) -> String {
    format!(
        "<g transform=\"translate({col}.5 {row}.5) scale(.04)\"><circle r=\"11\" \
         fill=\"{colour}\"/><text y=\"5\" fill=\"#fff\" font-family=\"sans-serif\" \
         font-size=\"14\" font-weight=\"700\" text-anchor=\"middle\">{letter}</text></g>\n"
    )
}
