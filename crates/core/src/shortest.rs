//! Breadth-first search, at two bits a cell.

use crate::search::{SHARE_BEFORE_ASKING, Search};
use crate::{Direction, Maze, Path, Pos, is_reachable};

/// A path with the fewest cells.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Pos, read, shortest_path};
///
/// let maze = Maze::new(read::grid("111\n111", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(0, 2)))?;
/// assert_eq!(shortest_path(&maze).map(|path| path.cell_count()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shortest_path(maze: &Maze) -> Option<Path> {
    maze.goal().cell().and_then(|food| direct_path(maze, food)).or_else(|| breadth_first(maze))
}

/// A path on which every move nears the food, if a short look finds one. None can be shorter.
fn direct_path(maze: &Maze, food: Pos) -> Option<Path> {
    let (grid, start) = (maze.grid(), maze.start());
    let vertical = if food.row < start.row { Direction::Up } else { Direction::Down };
    let horizontal = if food.col < start.col { Direction::Left } else { Direction::Right };
    let mut dead_ends = std::collections::HashSet::new();
    let (mut here, mut steps) = (start, Vec::new());
    while here != food || !grid.is_open(start) {
        let nears = |&way: &Direction| {
            let next = here.step(way);
            grid.is_open(next) && next.distance(food) < here.distance(food) && !dead_ends.contains(&next)
        };
        // The longer way first keeps both ways open for as long as possible.
        let ways = if here.row.abs_diff(food.row) > here.col.abs_diff(food.col) {
            [vertical, horizontal]
        } else {
            [horizontal, vertical]
        };
        if !grid.is_open(start) || dead_ends.len() > start.distance(food) {
            return None;
        } else if let Some(way) = ways.into_iter().find(nears) {
            steps.push(way);
            here = here.step(way);
        } else {
            dead_ends.insert(here);
            here = here.step(steps.pop()?.opposite());
        }
    }
    Some(Path { start, steps })
}

fn breadth_first(maze: &Maze) -> Option<Path> {
    let mut search = Search::new(maze)?;
    // Bit 1 of each cell's distance. A neighbour is one nearer or one further, and those two differ in it.
    let mut phases = vec![0_u64; search.free.len()];
    let (mut ring, mut next) = (vec![search.start as u32], Vec::new());
    let mut count = 1;
    let mut until_asking = Some(maze.grid().area() / SHARE_BEFORE_ASKING);
    for distance in 0.. {
        if next.len() < 4 * count {
            next.resize(4 * count, 0);
        }
        let cells = ring[..count].iter().map(|&cell| cell as usize);
        if distance & 2 != 0 {
            cells.clone().for_each(|cell| phases[cell / 64] |= 1 << (cell % 64));
        }
        if let Some(goal) = cells.clone().find(|&cell| search.is_goal(cell)) {
            return Some(trace_back(maze, &search, &phases, goal, distance));
        }
        let mut found = 0;
        for cell in cells {
            for step in search.steps {
                // Written whether or not it is kept, which spares a branch that could not be predicted.
                next[found] = cell.wrapping_add(step) as u32;
                found += usize::from(search.take(cell.wrapping_add(step)));
            }
        }
        if let Some(left) = until_asking {
            until_asking = left.checked_sub(count);
            if until_asking.is_none() && !is_reachable(maze) {
                break;
            }
        }
        if found == 0 {
            break;
        }
        count = found;
        std::mem::swap(&mut ring, &mut next);
    }
    None
}

fn trace_back(maze: &Maze, search: &Search, phases: &[u64], mut cell: usize, distance: usize) -> Path {
    let mut steps = vec![Direction::Up; distance];
    for (nearer, step) in steps.iter_mut().enumerate().rev() {
        let came_by = |&way: &Direction| {
            let from = cell.wrapping_sub(search.steps[way as usize]);
            maze.grid().bit(from)
                && !search.is_free(from)
                && phases[from / 64] >> (from % 64) & 1 == nearer as u64 >> 1 & 1
        };
        *step = Direction::ALL.into_iter().find(came_by).expect("the search came from a neighbour");
        cell = cell.wrapping_sub(search.steps[*step as usize]);
    }
    Path { start: maze.start(), steps }
}
