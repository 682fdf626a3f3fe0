//! Whether the x's of a picture are a path from the entry to an exit. Any such path is right.

use mazegrade_core::{CellSet, Maze, Pos};

/// Steps after which the search for an order of the x's gives the student the benefit of the doubt.
const MAX_SEARCH_STEPS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PathVerdict {
    Right,
    /// Right, but the path stops beside the exit.
    ExitUnmarked,
    /// A sentence that names the first wrong cell.
    Wrong(String),
}

impl PathVerdict {
    pub(crate) fn is_right(&self) -> bool {
        !matches!(self, Self::Wrong(_))
    }
}

pub(crate) fn judge(maze: &Maze, has_exit: bool, marks: &CellSet) -> PathVerdict {
    let entry = maze.start();
    if let Some(wall) = marks.iter().find(|&pos| !maze.grid().is_open(pos)) {
        return PathVerdict::Wrong(format!("The wall at {wall} has been overwritten."));
    }
    let first_mark = marks
        .iter()
        .filter(|&pos| pos != entry)
        .min_by_key(|pos| pos.distance(entry));
    match (has_exit, first_mark) {
        (false, None) => PathVerdict::Right,
        (false, Some(pos)) => PathVerdict::Wrong(format!(
            "There is no exit, so no x may stay, but {pos} has one."
        )),
        (true, None) => PathVerdict::Wrong(format!(
            "No path is shown, but one leads from {entry} to an exit."
        )),
        (true, Some(_)) => Trail::new(maze, marks).judge(),
    }
}

/// Marked cells that should be a path.
struct Trail<'a> {
    maze: &'a Maze,
    /// With the entry, which may be left unmarked.
    cells: CellSet,
    has_marked_exit: bool,
}

impl<'a> Trail<'a> {
    fn new(maze: &'a Maze, marks: &CellSet) -> Self {
        let mut cells = marks.clone();
        cells.insert(maze.start());
        let has_marked_exit = cells.iter().any(|pos| maze.is_goal(pos));
        Self {
            maze,
            cells,
            has_marked_exit,
        }
    }

    fn can_end(&self, pos: Pos) -> bool {
        let is_exit = |pos: Pos| self.maze.grid().is_open(pos) && self.maze.is_goal(pos);
        if self.has_marked_exit {
            is_exit(pos)
        } else {
            pos.neighbours().into_iter().any(is_exit)
        }
    }

    fn degree(&self, pos: Pos) -> usize {
        pos.neighbours()
            .into_iter()
            .filter(|&next| self.cells.contains(next))
            .count()
    }

    fn judge(&self) -> PathVerdict {
        match self.flaw() {
            Some(flaw) => PathVerdict::Wrong(flaw),
            None if self.has_marked_exit => PathVerdict::Right,
            None => PathVerdict::ExitUnmarked,
        }
    }

    fn flaw(&self) -> Option<String> {
        let (cells, entry) = (&self.cells, self.maze.start());
        if let Some(stray) = cut_off_from(entry, cells).iter().next() {
            return Some(format!(
                "The x at {stray} is not joined to the entry by moves up, down, left or right."
            ));
        }
        let ends: Vec<Pos> = cells
            .iter()
            .filter(|&pos| pos != entry && self.degree(pos) == 1)
            .collect();
        if let Some(end) = ends.iter().find(|&&pos| !self.can_end(pos)) {
            return Some(if cells.iter().any(|pos| self.can_end(pos)) {
                format!("The x at {end} is in a dead end.")
            } else {
                format!("The path stops at {end}, which is not an exit.")
            });
        }
        if let [first, second, ..] = ends[..] {
            return Some(format!(
                "The x's lead to both {first} and {second}, but a path has one end."
            ));
        }
        if self.can_be_ordered() {
            return None;
        }
        let fork = cells
            .iter()
            .find(|&pos| self.degree(pos) > 2)
            .unwrap_or(entry);
        Some(format!(
            "The x's do not form one path from the entry to an exit; they fork at {fork}."
        ))
    }

    /// Whether one walk from the entry can take in every cell once and stop where it may. A path
    /// may touch itself.
    fn can_be_ordered(&self) -> bool {
        let (entry, total) = (self.maze.start(), self.cells.len());
        let mut free = self.cells.clone();
        free.remove(entry);
        let mut stack = vec![(entry, entry.neighbours().into_iter())];
        for _ in 0..MAX_SEARCH_STEPS {
            let depth = stack.len();
            let Some((here, untried)) = stack.last_mut() else {
                return false;
            };
            if depth == total && self.can_end(*here) {
                return true;
            }
            // At a fork, a step that cuts the remaining cells in two cannot be right.
            let is_fork = here
                .neighbours()
                .into_iter()
                .filter(|&pos| free.contains(pos))
                .count()
                > 1;
            let is_promising = |&next: &Pos| {
                free.contains(next) && (!is_fork || cut_off_from(next, &free).is_empty())
            };
            if let Some(next) = untried.find(is_promising) {
                free.remove(next);
                stack.push((next, next.neighbours().into_iter()));
            } else {
                free.insert(*here);
                stack.pop();
            }
        }
        true
    }
}

/// Those of the cells that cannot be reached from `start` through the others.
pub(crate) fn cut_off_from(start: Pos, cells: &CellSet) -> CellSet {
    let mut unreached = cells.clone();
    unreached.remove(start);
    let mut waiting = vec![start];
    while let Some(pos) = waiting.pop() {
        for next in pos.neighbours() {
            if unreached.contains(next) {
                unreached.remove(next);
                waiting.push(next);
            }
        }
    }
    unreached
}

#[test]
fn any_one_path_is_right_and_a_flaw_names_its_cell() {
    let verdict = |drawing: &str| {
        let grid = crate::fixtures::grid(drawing);
        let symbols: Vec<char> = drawing.replace('/', "").chars().collect();
        let marks = grid.with_only(
            grid.cells()
                .filter(|pos| symbols[pos.row * grid.cols() + pos.col] == 'x'),
        );
        let maze = Maze::new(grid, Pos::new(1, 0), mazegrade_core::Goal::Exit).unwrap();
        match judge(&maze, mazegrade_core::is_reachable(&maze), &marks) {
            PathVerdict::Wrong(flaw) => flaw,
            right => format!("{right:?}"),
        }
    };
    let table = [
        ("#####/xxxxx/#...#/#####", "Right"),
        ("#####/.xxxx/#...#/#####", "Right"),
        ("#####/xxxxx/#xx.#/#####", "Right"),
        ("#####/xxxx./#...#/#####", "ExitUnmarked"),
        (
            "#####/xx.../#...#/#####",
            "The path stops at (1,1), which is not an exit.",
        ),
        (
            "#####/xxxxx/#.x.#/#####",
            "The x at (2,2) is in a dead end.",
        ),
        ("#####/xx.xx/#...#/#####", "The x at (1,3) is not joined"),
        ("#####/x..../#...#/#####", "No path is shown"),
        ("#####/x...#/#...#/#####", "Right"),
        (
            "#####/xx..#/#...#/#####",
            "There is no exit, so no x may stay, but (1,1) has one.",
        ),
    ];
    for (drawing, expected) in table {
        assert!(
            verdict(drawing).starts_with(expected),
            "{drawing}: {}",
            verdict(drawing)
        );
    }
}
