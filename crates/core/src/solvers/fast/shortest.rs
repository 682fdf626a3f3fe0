//! The shortest path, at two bits a cell.

use std::cell::Cell;

use multiversion::multiversion;

use super::search::{OutOfSteps, Search};
use super::staged::staged;
use crate::{Direction, Maze, Path};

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
    // A* that got a good part of the way in its brief try will finish sooner than a search in all
    // directions.
    let headway = Cell::new(0);
    let is_going_well = || {
        maze.goal()
            .cell()
            .is_some_and(|food| 4 * headway.get() >= food.distance(maze.start()))
    };
    let full = |search: Search<'_>| {
        if is_going_well() {
            fewest_detours(maze, search, usize::MAX, &headway)
                .ok()
                .flatten()
        } else {
            breadth_first(maze, search)
        }
    };
    staged(
        maze,
        |search, most_steps| fewest_detours(maze, search, most_steps, &headway),
        full,
    )
}

#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    col: u32,
    distance: u32,
}

/// A* with two stacks in place of a heap: a move toward the food keeps the estimate, and any other
/// raises it by two. With exits in place of food no move counts as toward, and this is
/// breadth-first search.
/// `headway` is set to how much nearer than the start it has come, less its detours.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fewest_detours(
    maze: &Maze,
    mut search: Search,
    mut steps_left: usize,
    headway: &Cell<usize>,
) -> Result<Option<Path>, OutOfSteps> {
    let mut phases = Phases::new(&search);
    let (row_bits, food_col) = (
        search.steps[Direction::Down as usize],
        maze.goal().cell().map(|food| food.col),
    );
    let food_row = food_col.map_or(0..usize::MAX, |col| {
        search.food - col..search.food - col + row_bits
    });
    let food_col = food_col.map_or(0..usize::MAX, |col| col..col + 1);
    let (mut now, mut later) = (
        vec![Visit {
            cell: search.start as u32,
            col: maze.start().col as u32,
            distance: 0,
        }],
        Vec::new(),
    );
    let mut detours = 0;
    while !now.is_empty() {
        while let Some(visit) = now.pop() {
            let (cell, col, distance) = (visit.cell as usize, visit.col as usize, visit.distance);
            if !search.take(cell) {
                continue;
            }
            phases.note(cell, distance as usize);
            if search.is_goal(cell) {
                return Ok(Some(phases.trace_back(
                    maze,
                    &search,
                    cell,
                    distance as usize,
                )));
            }
            if steps_left == 0 {
                headway.set(headway.get().saturating_sub(detours));
                return Err(OutOfSteps);
            }
            steps_left -= 1;
            headway.set(
                headway
                    .get()
                    .max((distance as usize).saturating_sub(2 * detours)),
            );
            let is_toward = [
                cell >= food_row.end,
                col >= food_col.end,
                cell < food_row.start,
                col < food_col.start,
            ];
            for (way, is_toward) in Direction::ALL.into_iter().zip(is_toward) {
                let next = cell.wrapping_add(search.steps[way as usize]);
                if search.is_free(next) {
                    let col = col.wrapping_add_signed(way.delta().1) as u32;
                    (if is_toward { &mut now } else { &mut later }).push(Visit {
                        cell: next as u32,
                        col,
                        distance: distance + 1,
                    });
                }
            }
        }
        std::mem::swap(&mut now, &mut later);
        detours += 1;
    }
    Ok(None)
}

/// In a maze A* enters nearly as many cells, and this takes half the time for each.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn breadth_first(maze: &Maze, mut search: Search) -> Option<Path> {
    let mut phases = Phases::new(&search);
    let (mut ring, mut next, mut count) = (vec![search.start as u32], Vec::new(), 1);
    search.take(search.start);
    let mut distance = 0;
    while count > 0 {
        if count == 1 {
            ring[0] =
                follow_corridor(&mut search, &mut phases, ring[0] as usize, &mut distance) as u32;
        }
        if next.len() < 4 * count {
            next.resize(4 * count, 0);
        }
        let cells = ring[..count].iter().map(|&cell| cell as usize);
        if distance & 2 != 0 {
            cells.clone().for_each(|cell| phases.note(cell, distance));
        }
        if let Some(goal) = cells.clone().find(|&cell| search.is_goal(cell)) {
            return Some(phases.trace_back(maze, &search, goal, distance));
        }
        count = 0;
        for cell in cells {
            for neighbour in search.steps.map(|step| cell.wrapping_add(step)) {
                // Written whether or not it is kept, which spares a branch that could not be
                // predicted.
                next[count] = neighbour as u32;
                count += usize::from(search.take(neighbour));
            }
        }
        std::mem::swap(&mut ring, &mut next);
        distance += 1;
    }
    None
}

/// Moves a search that has only one cell to go on from to the next fork, dead end or goal.
#[inline(always)]
fn follow_corridor(
    search: &mut Search<'_>,
    phases: &mut Phases,
    mut cell: usize,
    distance: &mut usize,
) -> usize {
    while !search.is_goal(cell) {
        let [up, left, down, right] = search.steps;
        let step = match search
            .steps
            .map(|step| search.is_free(cell.wrapping_add(step)))
        {
            [true, false, false, false] => up,
            [false, true, false, false] => left,
            [false, false, true, false] => down,
            [false, false, false, true] => right,
            _ => break,
        };
        phases.note(cell, *distance);
        (cell, *distance) = (cell.wrapping_add(step), *distance + 1);
        search.take(cell);
    }
    cell
}

/// Bit 1 of each cell's distance. A neighbour is one nearer or one further, and those two differ in
/// it.
struct Phases(Vec<u64>);

impl Phases {
    fn new(search: &Search<'_>) -> Self {
        Self(vec![0; search.free.len()])
    }

    #[inline]
    fn note(&mut self, cell: usize, distance: usize) {
        self.0[cell / 64] |= (distance as u64 >> 1 & 1) << (cell % 64);
    }

    #[inline(always)]
    fn trace_back(
        &self,
        maze: &Maze,
        search: &Search<'_>,
        mut cell: usize,
        distance: usize,
    ) -> Path {
        let (mut steps, mut last) = (vec![Direction::Up; distance], Direction::Up);
        for (nearer, step) in steps.iter_mut().enumerate().rev() {
            let came_by = |&way: &Direction| {
                let from = cell.wrapping_sub(search.steps[way as usize]);
                search.has_entered(from)
                    && self.0[from / 64] >> (from % 64) & 1 == nearer as u64 >> 1 & 1
            };
            if !came_by(&last) {
                last = Direction::ALL
                    .into_iter()
                    .find(came_by)
                    .expect("the search came from a neighbour");
            }
            *step = last;
            cell = cell.wrapping_sub(search.steps[*step as usize]);
        }
        Path {
            start: maze.start(),
            steps,
        }
    }
}
