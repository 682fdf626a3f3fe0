//! The solvers' inputs: square mazes from the top left to the bottom right.

use anyhow::Result;
use mazegrade_core::generate::{Random, Recipe, Style};
use mazegrade_core::{Assignment, Goal, Grid, Maze, Pos, is_reachable};

type Make = fn(usize, u64) -> Result<Grid>;

const KINDS: [(&str, Make); 8] = [
    ("long corridors", |side, seed| {
        generated(Style::Perfect, side, seed)
    }),
    ("Kruskal", kruskal),
    ("loops", |side, seed| generated(Style::Braid, side, seed)),
    ("scatter 60%", |side, seed| scatter(60, side, seed)),
    ("scatter 70%", |side, seed| scatter(70, side, seed)),
    ("open room", |side, _| {
        Ok(Grid::from_fn(side, side, |_| true)?)
    }),
    ("snake across", |side, _| snake(side)),
    ("snake down", |side, _| Ok(snake(side)?.transposed())),
];

/// Each kind whole, and split by a wall down the middle.
pub(crate) fn for_each(
    side: usize,
    seed: u64,
    mut visit: impl FnMut(&str, &Maze) -> Result<()>,
) -> Result<()> {
    for (name, make) in KINDS {
        let mut grid = make(side, seed)?;
        visit(&format!("{side} {name}"), &corner_to_corner(grid.clone())?)?;
        (0..side).for_each(|row| grid.set(Pos::new(row, side / 2), false));
        visit(&format!("{side} {name}, split"), &corner_to_corner(grid)?)?;
    }
    Ok(())
}

fn corner_to_corner(grid: Grid) -> Result<Maze> {
    let goal = Goal::Cell(grid.last_cell());
    Ok(Maze::new(grid, Pos::default(), goal)?)
}

fn generated(style: Style, side: usize, seed: u64) -> Result<Grid> {
    Ok(Recipe {
        style,
        ..Recipe::new(Assignment::Rat, side, side, seed)
    }
    .generate()?
    .grid()
    .clone())
}

fn snake(side: usize) -> Result<Grid> {
    Ok(Grid::from_fn(side, side, |pos| {
        pos.row % 2 == 0 || pos.col == if pos.row % 4 == 1 { side - 1 } else { 0 }
    })?)
}

/// Site percolation sets in at 59.3% open. The corners are cleared so that they can join the
/// spanning cluster.
fn scatter(open_percent: usize, side: usize, seed: u64) -> Result<Grid> {
    let mut random = Random::new(seed);
    let is_corner =
        |pos: Pos| pos.row.max(pos.col) < side / 32 || pos.row.min(pos.col) >= side - side / 32;
    loop {
        let maze = corner_to_corner(Grid::from_fn(side, side, |pos| {
            is_corner(pos) || random.chance(open_percent)
        })?)?;
        if is_reachable(&maze) {
            return Ok(maze.grid().clone());
        }
    }
}

fn kruskal(side: usize, seed: u64) -> Result<Grid> {
    let mut grid = Grid::from_fn(side, side, |pos| pos.row % 2 == 0 && pos.col % 2 == 0)?;
    let mut doors: Vec<Pos> = grid
        .cells()
        .filter(|pos| (pos.row + pos.col) % 2 == 1)
        .collect();
    let mut parents: Vec<u32> = (0..grid.area() as u32).collect();
    let mut random = Random::new(seed);
    while !doors.is_empty() {
        let door = doors.swap_remove(random.below(doors.len()));
        let [a, b] = [0, 1].map(|after| {
            let mut room = (door.row + after) / 2 * side + (door.col + after) / 2;
            while parents[room] as usize != room {
                parents[room] = parents[parents[room] as usize];
                room = parents[room] as usize;
            }
            room
        });
        parents[a] = b as u32;
        grid.set(door, a != b);
    }
    Ok(grid)
}
