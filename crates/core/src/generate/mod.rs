//! Seeded maze generators.

mod carve;
mod dig;
mod promised;
mod random;

use std::fmt;
use std::str::FromStr;

use carve::Rooms;
pub use dig::dig;
pub use promised::{Layout, Sketch};
pub use random::Random;

use crate::{Assignment, Goal, GoalRule, Grid, Maze, Pos, SizeError, is_reachable, shortest_path};

const SCATTER_OPEN_PERCENT: usize = 70;
/// A recipe is given up after this many draws, or this many cells in all, but not before
/// `MIN_DRAWS`.
const MAX_DRAWS: usize = 200_000;
const MAX_CELLS_DRAWN: usize = 40_000_000;
const MIN_DRAWS: usize = 3;

/// How a maze is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The Java handout's random dig.
    #[default]
    Dig,
    /// Corridors with exactly one way between any two cells.
    Perfect,
    /// Corridors with loops.
    Braid,
    /// Three cells in ten are walls, at random.
    Scatter,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Dig, Self::Perfect, Self::Braid, Self::Scatter];

    /// The name used in case files and on the command line.
    pub const fn name(self) -> &'static str {
        ["dig", "perfect", "braid", "scatter"][self as usize]
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Style {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |style: &Self| text.trim().eq_ignore_ascii_case(style.name());
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or("the styles are `dig`, `perfect`, `braid` and `scatter`")
    }
}

/// Why a recipe gives no maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RecipeError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("a traversal maze needs at least 3 rows and 3 columns, for its border")]
    NoRoomForBorder,
    #[error("a maze with no exit has no path, so it cannot have a least path length")]
    PathWithoutExit,
    #[error("a path of {0} cells does not fit in a maze of this size")]
    PathTooLong(usize),
    #[error(
        "none of {0} mazes drawn had a long enough path; ask for a shorter one, or a larger or \
         `perfect` maze"
    )]
    NotFound(usize),
}

/// Everything that decides a generated maze.
///
/// A rat's maze runs from (0,0) to the bottom right. A traversal's has one open cell on the left
/// border, so both can be solved from the grid alone.
///
/// ```
/// use mazegrade_core::{Assignment, generate::{Recipe, Style}, shortest_path};
///
/// let recipe = Recipe { style: Style::Perfect, min_path: 30, ..Recipe::new(Assignment::Traversal, 13, 13, 1) };
/// assert!(shortest_path(&recipe.generate()?).is_some_and(|path| path.cell_count() >= 30));
/// # Ok::<(), mazegrade_core::generate::RecipeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// Whose start and goal the maze has.
    pub assignment: Assignment,
    /// How it is made.
    pub style: Style,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// The seed of the random stream.
    pub seed: u64,
    /// Whether the goal is cut off. Otherwise it is always reachable.
    pub no_exit: bool,
    /// The fewest cells that the shortest path may have.
    pub min_path: usize,
}

impl Recipe {
    /// A dig with an exit and no least path length.
    pub const fn new(assignment: Assignment, rows: usize, cols: usize, seed: u64) -> Self {
        Self {
            assignment,
            style: Style::Dig,
            rows,
            cols,
            seed,
            no_exit: false,
            min_path: 0,
        }
    }

    /// Draws mazes from the seed's stream until one meets the recipe.
    pub fn generate(&self) -> Result<Maze, RecipeError> {
        let goal = self.assignment.rules().goal;
        let area = Grid::walls(self.rows, self.cols)?.area();
        if goal == GoalRule::Exit && self.rows.min(self.cols) < 3 {
            return Err(RecipeError::NoRoomForBorder);
        }
        if self.no_exit && self.min_path > 0 {
            return Err(RecipeError::PathWithoutExit);
        }
        if self.min_path > area {
            return Err(RecipeError::PathTooLong(self.min_path));
        }
        let mut random = Random::new(self.seed);
        // Only a least path length can be out of reach for good; the other conditions hold in most
        // draws.
        let budget = if self.min_path > 0 {
            MAX_CELLS_DRAWN
        } else {
            10 * crate::MAX_CELLS
        };
        let draws = (budget / area)
            .clamp(MIN_DRAWS, MAX_DRAWS)
            .max(if self.min_path > 0 { 0 } else { 60 });
        for _ in 0..draws {
            let maze = match goal {
                GoalRule::Exit => self.draw_entry_to_exit(&mut random)?,
                _ => Some(self.draw_corner_to_corner(&mut random)?),
            };
            if let Some(maze) = maze.filter(|maze| self.is_met_by(maze)) {
                return Ok(if self.no_exit { cut_off(&maze) } else { maze });
            }
        }
        Err(RecipeError::NotFound(draws))
    }

    fn is_met_by(&self, maze: &Maze) -> bool {
        match self.min_path {
            0 => self.style != Style::Scatter || is_reachable(maze),
            least => shortest_path(maze).is_some_and(|path| path.cell_count() >= least),
        }
    }

    /// Fills the grid inside `margin` with corridors or scatter, and gives the last cell that is
    /// sure to be open.
    fn fill(&self, grid: &mut Grid, margin: usize, random: &mut Random) -> Pos {
        if self.style == Style::Scatter {
            let last = Pos::new(self.rows - 1 - margin, self.cols - 1 - margin);
            for pos in grid.cells() {
                let inside = (margin..=last.row).contains(&pos.row)
                    && (margin..=last.col).contains(&pos.col);
                grid.set(pos, inside && random.chance(SCATTER_OPEN_PERCENT));
            }
            // One wall would cut a single row or column in two, so it has none.
            if last.row == margin || last.col == margin {
                (margin..=last.row).for_each(|row| grid.set(Pos::new(row, margin), true));
                (margin..=last.col).for_each(|col| grid.set(Pos::new(margin, col), true));
            }
            grid.set(last, true);
            return last;
        }
        let rooms = Rooms::of(grid, margin);
        rooms.carve(grid, random);
        if self.style == Style::Braid {
            rooms.braid(grid, random);
        }
        rooms.last
    }

    fn draw_corner_to_corner(&self, random: &mut Random) -> Result<Maze, SizeError> {
        let mut grid = Grid::walls(self.rows, self.cols)?;
        if self.style == Style::Dig {
            dig::dig_to_corner(&mut grid, random);
        } else {
            let last = self.fill(&mut grid, 0, random);
            grid.set(Pos::default(), true);
            dig::open_to_corner(&mut grid, last);
        }
        let goal = Goal::Cell(grid.last_cell());
        Ok(Maze::new(grid, Pos::default(), goal).expect("both corners are inside"))
    }

    /// Gives nothing for a dig that came out on the left border, whose entry could not be told from
    /// its exit.
    fn draw_entry_to_exit(&self, random: &mut Random) -> Result<Option<Maze>, SizeError> {
        let grid = if self.style == Style::Dig {
            dig(self.rows, self.cols, random)?
        } else {
            let mut grid = Grid::walls(self.rows, self.cols)?;
            let last = self.fill(&mut grid, 1, random);
            (0..2).for_each(|col| grid.set(Pos::new(1, col), true));
            (last.col..self.cols).for_each(|col| grid.set(Pos::new(last.row, col), true));
            grid
        };
        Ok(Maze::with_default_start(grid, None, Goal::Exit).ok())
    }
}

/// Closes a traversal's exits. For the rat, closes every cell that is half way to the food.
fn cut_off(maze: &Maze) -> Maze {
    let mut grid = maze.grid().clone();
    let cut = match (maze.goal(), shortest_path(maze)) {
        (Goal::Cell(_), Some(path)) => ring(maze, path.cell_count() / 2),
        _ => maze.goals(),
    };
    cut.into_iter().for_each(|pos| grid.set(pos, false));
    Maze::new(grid, maze.start(), maze.goal()).expect("the size is unchanged")
}

/// The cells that are exactly `distance` moves from the start.
fn ring(maze: &Maze, distance: usize) -> Vec<Pos> {
    let mut unseen = maze.grid().clone();
    unseen.set(maze.start(), false);
    (0..distance).fold(vec![maze.start()], |ring, _| {
        let mut claim = |&pos: &Pos| {
            unseen
                .is_open(pos)
                .then(|| unseen.set(pos, false))
                .is_some()
        };
        ring.into_iter()
            .flat_map(Pos::neighbours)
            .filter(&mut claim)
            .collect()
    })
}
