//! Judges what `print_visited` printed. Any convention is right if it holds across all cases.

use mazegrade_core::{Assignment, Grid, Maze, Order, Pos, solve};

use crate::exam::Trial;
use crate::picture::{Layout, Picture, Sheet};

/// A matrix has two symbols, and perhaps others for walls, the start and the food.
const MAX_SYMBOLS: usize = 5;
const MAX_PICTURES: usize = 50;

/// The cells that a solver may show as marked, under each view. The first is its final stack.
pub(super) type Marked = [Grid; 4];

/// The stack or every explored cell, each without the walls and with them.
pub(super) fn views(maze: &Maze, stack: Grid, explored: Grid) -> Marked {
    let grid = maze.grid();
    let with_walls =
        |cells: &Grid| grid.with_only(grid.cells().filter(|&pos| cells.is_open(pos) || !grid.is_open(pos)));
    let (walled_stack, walled_explored) = (with_walls(&stack), with_walls(&explored));
    [stack, explored, walled_stack, walled_explored]
}

pub(super) fn marked_by(maze: &Maze, order: Order) -> Marked {
    let solution = solve(maze, order);
    views(maze, solution.on_path(), solution.explored)
}

pub(super) fn marked_by_handout(maze: &Maze) -> Marked {
    marked_by(maze, Assignment::Rat.order())
}

/// Every matrix of the maze's size in some output.
pub(super) fn pictures(printed: &str, layout: Layout, grid: &Grid) -> Vec<Picture> {
    let sheet = Sheet::new(printed, layout, grid.rows(), grid.cols());
    let found = (0..sheet.line_count()).rev().filter_map(|line| Some(sheet.picture_at(line, |_, _| true)?.0));
    found.take(MAX_PICTURES).filter(|picture| picture.symbols(MAX_SYMBOLS).is_some()).collect()
}

/// One way of printing the visited matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Convention {
    /// An index into [`Marked`].
    view: usize,
    symbol: char,
    /// Whether `symbol` stands on the marked cells or on the others.
    symbol_marks: bool,
}

impl Convention {
    pub(super) const HANDOUT: Self = Self { view: 0, symbol: '1', symbol_marks: true };

    pub(super) fn is_marked(self, picture: &Picture, pos: Pos) -> bool {
        (picture.at(pos) == self.symbol) == self.symbol_marks
    }

    pub(super) fn should_mark(self, marked: &Marked, pos: Pos) -> bool {
        marked[self.view].is_open(pos)
    }

    pub(super) fn first_wrong(self, maze: &Maze, marked: &Marked, picture: &Picture) -> Option<Pos> {
        cells_that_matter(maze).find(|&pos| self.is_marked(picture, pos) != self.should_mark(marked, pos))
    }

    pub(super) fn accepts(self, maze: &Maze, marked: &Marked, pictures: &[Picture]) -> bool {
        // A solver may see that the food is a wall and not search at all.
        let skipped = maze.goals().is_empty().then(|| views(maze, maze.grid().blank(), maze.grid().blank()));
        let fits = |marked: &Marked| pictures.iter().any(|picture| self.first_wrong(maze, marked, picture).is_none());
        fits(marked) || skipped.as_ref().is_some_and(fits)
    }
}

/// The matrices printed for one case.
pub(super) struct Printed<'a> {
    pub(super) trial: &'a Trial,
    pub(super) pictures: Vec<Picture>,
}

/// The convention under which the most cases are right, and which those are.
pub(super) fn best_convention(cases: &[Printed<'_>], expected: impl Fn(&Maze) -> Marked) -> (Convention, Vec<bool>) {
    let expected: Vec<Marked> = cases.iter().map(|case| expected(&case.trial.maze)).collect();
    let mut symbols = vec!['1'];
    for picture in cases.iter().rev().filter_map(|case| case.pictures.first()).take(8) {
        let new: Vec<char> =
            picture.symbols(MAX_SYMBOLS).into_iter().flatten().filter(|symbol| !symbols.contains(symbol)).collect();
        symbols.extend(new);
    }
    let mut best = (Convention::HANDOUT, vec![false; cases.len()]);
    let count = |verdicts: &[bool]| verdicts.iter().filter(|&&right| right).count();
    for (&symbol, flags) in symbols.iter().flat_map(|symbol| (0..8).map(move |flags| (symbol, flags))) {
        let convention = Convention { symbol, view: flags / 2, symbol_marks: flags % 2 == 0 };
        let verdicts: Vec<bool> = cases
            .iter()
            .zip(&expected)
            .map(|(case, marked)| convention.accepts(&case.trial.maze, marked, &case.pictures))
            .collect();
        if count(&verdicts) > count(&best.1) {
            best = (convention, verdicts);
        }
        if count(&best.1) == cases.len() {
            break;
        }
    }
    best
}

/// Whether every case is right under one convention.
pub(super) fn all_match(cases: &[Printed<'_>], expected: impl Fn(&Maze) -> Marked) -> bool {
    !cases.is_empty() && !best_convention(cases, expected).1.contains(&false)
}

/// What a solver marks that prints the maze itself.
pub(super) fn whole_maze(maze: &Maze) -> Marked {
    std::array::from_fn(|_| maze.grid().clone())
}

/// Whether every matrix has one symbol throughout, the start and the food aside.
pub(super) fn is_constant(cases: &[Printed<'_>]) -> bool {
    let is_uniform = |Printed { trial, pictures }: &Printed<'_>| {
        pictures.first().is_some_and(|picture| {
            let mut symbols = cells_that_matter(&trial.maze).map(|pos| picture.at(pos));
            symbols.next().is_none_or(|first| symbols.all(|symbol| symbol == first))
        })
    };
    !cases.is_empty() && cases.iter().all(is_uniform)
}

/// The start and the food may be marked or not.
fn cells_that_matter(maze: &Maze) -> impl Iterator<Item = Pos> {
    maze.grid().cells().filter(|&pos| pos != maze.start() && !maze.is_goal(pos))
}

/// A layout that makes every case right, or else the plainest that reads the most, and the cases as read with it.
pub(super) fn read<'a>(outputs: &[(&'a Trial, &str)]) -> (Layout, Vec<Printed<'a>>) {
    const SMALL_CELLS: usize = 200;
    let read_with = |layout, most_cells| -> Vec<Printed<'a>> {
        let small = outputs.iter().filter(|(trial, _)| trial.maze.grid().area() <= most_cells);
        small
            .map(|&(trial, printed)| Printed { trial, pictures: pictures(printed, layout, trial.maze.grid()) })
            .collect()
    };
    let mut best = (0, Layout::Characters);
    for layout in Layout::all() {
        let cases = read_with(layout, SMALL_CELLS);
        let readable = cases.iter().filter(|case| !case.pictures.is_empty()).count();
        if readable == cases.len() && all_match(&cases, marked_by_handout) {
            best.1 = layout;
            break;
        } else if readable > best.0 {
            best = (readable, layout);
        }
    }
    (best.1, read_with(best.1, usize::MAX))
}
