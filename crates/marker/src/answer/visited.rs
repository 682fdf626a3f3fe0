//! A printed matrix of the visited cells. Any convention is right if it holds across all cases.

use mazegrade_core::{CellSet, Grid, Maze, Order, Pos, solve};

use super::layout::Layout;
use super::picture::{CutLines, Picture};
use super::searched::could_be_searched;

/// A matrix has two symbols, and perhaps others for walls, the start and the goal.
const MAX_SYMBOLS: usize = 5;
const MAX_PICTURES: usize = 50;
/// The symbols that may mean "visited" are taken from this many of the largest cases.
const CASES_FOR_SYMBOLS: usize = 8;
/// The layout is chosen on the mazes of up to this many cells.
const CELLS_FOR_LAYOUT: usize = 200;

/// Which cells a matrix shows as marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Stack,
    Explored,
    StackAndWalls,
    ExploredAndWalls,
}

impl View {
    const ALL: [Self; 4] = [
        Self::Stack,
        Self::Explored,
        Self::StackAndWalls,
        Self::ExploredAndWalls,
    ];
}

/// The cells that a search has marked when it ends.
pub(crate) struct Visits {
    pub(crate) stack: CellSet,
    explored: CellSet,
    walls: CellSet,
}

impl Visits {
    pub(crate) fn new(maze: &Maze, stack: CellSet, explored: CellSet) -> Self {
        let grid = maze.grid();
        Self {
            stack,
            explored,
            walls: grid.with_only(grid.cells().filter(|&pos| !grid.is_open(pos))),
        }
    }

    /// Those of a right search in this order.
    pub(crate) fn of_search(maze: &Maze, order: Order) -> Self {
        let solution = solve(maze, order);
        Self::new(maze, solution.on_path(), solution.explored)
    }

    /// Exactly these cells, in every view.
    pub(crate) fn just(grid: &Grid, cells: CellSet) -> Self {
        Self {
            stack: cells.clone(),
            explored: cells,
            walls: grid.blank(),
        }
    }

    /// What a program shows that prints the maze itself.
    pub(crate) fn whole_maze(maze: &Maze) -> Self {
        Self::just(maze.grid(), maze.grid().open_set())
    }

    fn has(&self, view: View, pos: Pos) -> bool {
        match view {
            View::Stack => self.stack.contains(pos),
            View::Explored => self.explored.contains(pos),
            View::StackAndWalls => self.stack.contains(pos) || self.walls.contains(pos),
            View::ExploredAndWalls => self.explored.contains(pos) || self.walls.contains(pos),
        }
    }
}

/// One way of printing the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Convention {
    view: View,
    symbol: char,
    /// Whether `symbol` stands on the marked cells or on the others.
    symbol_marks: bool,
}

impl Convention {
    const HANDOUT: Self = Self {
        view: View::Stack,
        symbol: '1',
        symbol_marks: true,
    };

    /// The likeliest first.
    fn all_with(symbol: char) -> impl Iterator<Item = Self> {
        View::ALL.into_iter().flat_map(move |view| {
            [true, false].map(|symbol_marks| Self {
                view,
                symbol,
                symbol_marks,
            })
        })
    }

    pub(crate) fn is_marked(self, picture: &Picture, pos: Pos) -> bool {
        (picture.at(pos) == self.symbol) == self.symbol_marks
    }

    pub(crate) fn should_mark(self, visits: &Visits, pos: Pos) -> bool {
        visits.has(self.view, pos)
    }

    pub(crate) fn wrong_cells(
        self,
        maze: &Maze,
        visits: &Visits,
        picture: &Picture,
    ) -> impl Iterator<Item = Pos> {
        cells_that_matter(maze)
            .filter(move |&pos| self.is_marked(picture, pos) != self.should_mark(visits, pos))
    }

    pub(crate) fn first_wrong(
        self,
        maze: &Maze,
        visits: &Visits,
        picture: &Picture,
    ) -> Option<Pos> {
        self.wrong_cells(maze, visits, picture).next()
    }

    pub(crate) fn accepts(self, printed: &Matrices<'_>, visits: &Visits) -> bool {
        let Matrices { maze, pictures } = printed;
        let shows = |visits: &Visits| {
            pictures
                .iter()
                .any(|picture| self.first_wrong(maze, visits, picture).is_none())
        };
        // A solver may see that the goal is a wall and not search at all.
        let no_search = || Visits::new(maze, maze.grid().blank(), maze.grid().blank());
        shows(visits) || maze.goals().is_empty() && shows(&no_search())
    }
}

/// The matrices printed for one maze, the last first.
pub(crate) struct Matrices<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) pictures: Vec<Picture>,
}

impl<'a> Matrices<'a> {
    pub(crate) fn read(maze: &'a Maze, output: &str, layout: Layout) -> Self {
        let lines = CutLines::new(output, layout, maze.grid());
        let is_visible_matrix = |picture: &Picture| {
            picture
                .symbols(MAX_SYMBOLS)
                .is_some_and(|symbols| !symbols.iter().any(|symbol| symbol.is_control()))
        };
        let last = lines.pictures().rev().take(MAX_PICTURES);
        Self {
            maze,
            pictures: last.filter(is_visible_matrix).collect(),
        }
    }

    pub(crate) fn is_readable(&self) -> bool {
        !self.pictures.is_empty()
    }
}

/// A convention, and whether each case is right under it.
pub(crate) struct Fit {
    pub(crate) convention: Convention,
    pub(crate) verdicts: Vec<bool>,
}

impl Fit {
    fn right(&self) -> usize {
        self.verdicts.iter().filter(|&&is_right| is_right).count()
    }

    pub(crate) fn wrong(&self) -> usize {
        self.verdicts.len() - self.right()
    }
}

fn symbols_used(cases: &[Matrices<'_>]) -> Vec<char> {
    let mut symbols = Vec::new();
    for picture in cases
        .iter()
        .rev()
        .filter_map(|case| case.pictures.first())
        .take(CASES_FOR_SYMBOLS)
    {
        for symbol in picture.symbols(MAX_SYMBOLS).unwrap_or_default() {
            if !symbols.contains(&symbol) {
                symbols.push(symbol);
            }
        }
    }
    symbols
}

/// For each case, whether some search, however faulty, could have marked those cells. One convention must serve for all.
pub(crate) fn plausible_verdicts(cases: &[Matrices<'_>]) -> Vec<bool> {
    let verdicts_under = |convention: Convention| -> Vec<bool> {
        let is_plausible = |case: &Matrices<'_>| {
            case.pictures.iter().any(|picture| {
                let grid = case.maze.grid();
                let marked = grid
                    .cells()
                    .filter(|&pos| convention.is_marked(picture, pos));
                could_be_searched(case.maze, grid.with_only(marked))
            })
        };
        cases.iter().map(is_plausible).collect()
    };
    let conventions = symbols_used(cases)
        .into_iter()
        .flat_map(Convention::all_with);
    let all = conventions
        .filter(|convention| convention.view == View::Stack)
        .map(verdicts_under);
    all.max_by_key(|verdicts| {
        verdicts
            .iter()
            .filter(|&&is_plausible| is_plausible)
            .count()
    })
    .unwrap_or_else(|| vec![false; cases.len()])
}

/// The convention under which the most cases are right.
pub(crate) fn best_fit(cases: &[Matrices<'_>], expected: impl Fn(&Maze) -> Visits) -> Fit {
    let expected: Vec<Visits> = cases.iter().map(|case| expected(case.maze)).collect();
    let mut symbols = symbols_used(cases);
    symbols.retain(|&symbol| symbol != Convention::HANDOUT.symbol);
    symbols.insert(0, Convention::HANDOUT.symbol);
    let mut best = Fit {
        convention: Convention::HANDOUT,
        verdicts: vec![false; cases.len()],
    };
    for convention in symbols.into_iter().flat_map(Convention::all_with) {
        let verdicts = cases
            .iter()
            .zip(&expected)
            .map(|(case, visits)| convention.accepts(case, visits))
            .collect();
        let fit = Fit {
            convention,
            verdicts,
        };
        if fit.right() > best.right() {
            best = fit;
        }
        if best.wrong() == 0 {
            break;
        }
    }
    best
}

/// Whether every case is right under one convention.
pub(crate) fn all_match(cases: &[Matrices<'_>], expected: impl Fn(&Maze) -> Visits) -> bool {
    !cases.is_empty() && best_fit(cases, expected).wrong() == 0
}

/// Whether every matrix has one symbol throughout, the start and the goal aside.
pub(crate) fn is_constant(cases: &[Matrices<'_>]) -> bool {
    let is_uniform = |case: &Matrices<'_>| {
        let Some(picture) = case.pictures.first() else {
            return false;
        };
        let mut symbols = cells_that_matter(case.maze).map(|pos| picture.at(pos));
        symbols
            .next()
            .is_none_or(|first| symbols.all(|symbol| symbol == first))
    };
    !cases.is_empty() && cases.iter().all(is_uniform)
}

/// The start and the goal may be marked or not.
fn cells_that_matter(maze: &Maze) -> impl Iterator<Item = Pos> {
    maze.grid()
        .cells()
        .filter(|&pos| pos != maze.start() && !maze.is_goal(pos))
}

/// A layout that makes every case right, or else the plainest that reads the most.
pub(crate) fn choose_layout(outputs: &[(&Maze, &str)], order: Order) -> Layout {
    let small = outputs
        .iter()
        .filter(|(maze, _)| maze.grid().area() <= CELLS_FOR_LAYOUT);
    let mut best = Layout::Characters;
    let mut most_readable = 0;
    for layout in Layout::all() {
        let cases: Vec<Matrices<'_>> = small
            .clone()
            .map(|(maze, output)| Matrices::read(maze, output, layout))
            .collect();
        let readable = cases.iter().filter(|case| case.is_readable()).count();
        if readable == cases.len() && all_match(&cases, |maze| Visits::of_search(maze, order)) {
            return layout;
        }
        if readable > most_readable {
            (best, most_readable) = (layout, readable);
        }
    }
    best
}

#[test]
fn a_matrix_is_right_in_any_layout_and_convention() {
    let maze = crate::fixtures::trial("..#./#.#./#...").maze;
    let order = mazegrade_core::Assignment::Rat.rules().order;
    let table = [
        ("1100\n0100\n0111\n", true),
        (
            "Visited:\r\n1, 1, 0, 0\r\n0, 1, 0, 0\r\n0, 1, 1, 1\r\n",
            true,
        ),
        ("row 1: 1 1 0 0\nrow 2: 0 1 0 0\nrow 3: 0 1 1 1\n", true),
        (
            "true true false false\nfalse true false false\nfalse true true true",
            true,
        ),
        (
            "|*|*| | |\n+-+-+-+-+\n| |*| | |\n+-+-+-+-+\n| |*|*|*|\n",
            true,
        ),
        ("0011\n1011\n1000\n", true),
        ("1110\n1110\n1111\n", true),
        ("1100\n0000\n0111\n", false),
        ("1101\n0101\n0111\n", false),
        ("110001000111", false),
        ("", false),
    ];
    for (output, is_right) in table {
        let layout = choose_layout(&[(&maze, output)], order);
        let cases = [Matrices::read(&maze, output, layout)];
        assert_eq!(
            all_match(&cases, |maze| Visits::of_search(maze, order)),
            is_right,
            "{output}"
        );
    }
}
