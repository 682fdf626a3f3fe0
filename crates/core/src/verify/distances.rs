//! Each cell's distance from the start, as a proof that needs no trust in the search that found it.

use std::collections::VecDeque;

use crate::{Maze, Pos};

const UNREACHED: u32 = u32::MAX;

/// The fewest moves from the start to every cell, at four bytes a cell.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Pos, read, verify::Distances};
///
/// let maze = Maze::new(read::grid("11\n01", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(1, 1)))?;
/// assert_eq!(Distances::proved(&maze).fewest_cells(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances<'a> {
    maze: &'a Maze,
    moves: Vec<u32>,
}

impl<'a> Distances<'a> {
    /// Finds the distances, and checks them cell by cell.
    ///
    /// # Panics
    /// If they fail the check, which is a fault of ours.
    pub fn proved(maze: &'a Maze) -> Self {
        let distances = Self::find(maze);
        assert!(distances.hold(), "the verifier's distances are wrong");
        distances
    }

    fn find(maze: &'a Maze) -> Self {
        let grid = maze.grid();
        let mut moves = vec![UNREACHED; grid.area()];
        let mut waiting = VecDeque::from([(maze.start(), 0)]);
        while let Some((here, distance)) = waiting.pop_front() {
            if grid.is_open(here) && moves[here.row * grid.cols() + here.col] == UNREACHED {
                moves[here.row * grid.cols() + here.col] = distance;
                waiting.extend(here.neighbours().map(|next| (next, distance + 1)));
            }
        }
        Self { maze, moves }
    }

    /// The true distances are the only ones in which the start has 0, and every other open cell
    /// has one more than its nearest neighbour.
    fn hold(&self) -> bool {
        let (grid, start) = (self.maze.grid(), self.maze.start());
        grid.open_cells().all(|cell| {
            let neighbours = cell.neighbours().into_iter();
            let nearest = neighbours.filter_map(|next| self.to(next)).min();
            let expected = if cell == start {
                Some(0)
            } else {
                nearest.map(|moves| moves + 1)
            };
            self.to(cell) == expected
        })
    }

    /// The fewest moves to an open cell, if it can be reached.
    pub fn to(&self, cell: Pos) -> Option<usize> {
        let grid = self.maze.grid();
        let moves = grid
            .is_open(cell)
            .then(|| self.moves[cell.row * grid.cols() + cell.col])?;
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// A goal that no other is nearer than.
    pub fn nearest_goal(&self) -> Option<Pos> {
        let reached = |goal| Some((self.to(goal)?, goal));
        let (_, goal) = self.maze.goals().into_iter().filter_map(reached).min()?;
        Some(goal)
    }

    /// The number of cells of a shortest path, if there is one.
    pub fn fewest_cells(&self) -> Option<usize> {
        Some(self.to(self.nearest_goal()?)? + 1)
    }

    /// The cells of a shortest path, from the start. Empty if there is none.
    pub fn shortest_route(&self) -> Vec<Pos> {
        let nearer = |&cell: &Pos| {
            let wanted = self.to(cell)?.checked_sub(1)?;
            let mut neighbours = cell.neighbours().into_iter();
            neighbours.find(|&next| self.to(next) == Some(wanted))
        };
        let mut route: Vec<Pos> = std::iter::successors(self.nearest_goal(), nearer).collect();
        route.reverse();
        route
    }

    pub(super) fn maze(&self) -> &'a Maze {
        self.maze
    }
}

#[test]
fn any_wrong_distance_fails_the_check() {
    let grid = crate::read::grid("1110\n1010\n1101", crate::Assignment::Rat).unwrap();
    let maze = Maze::new(grid, Pos::default(), crate::Goal::Exit).unwrap();
    let right = Distances::proved(&maze);
    for cell in maze.grid().open_cells() {
        let index = cell.row * 4 + cell.col;
        for moves in (0..9).chain([UNREACHED]) {
            let mut changed = right.clone();
            changed.moves[index] = moves;
            assert_eq!(changed.hold(), moves == right.moves[index]);
        }
    }
}
