//! Each cell's distance from the start, as a proof that needs no trust in the search that found it.

use std::collections::VecDeque;

use crate::{Maze, Moves, Pos};

const UNREACHED: u32 = u32::MAX;

/// The fewest moves from the start to every cell, at four bytes a cell.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Moves, Pos, read, verify::Distances};
///
/// let maze = Maze::new(read::grid("11\n01", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(1, 1)))?;
/// assert_eq!(Distances::proved(&maze, Moves::FOUR).fewest_cells(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances<'a> {
    maze: &'a Maze,
    moves: Moves,
    labels: Vec<u32>,
    nearest_goal: Option<Pos>,
}

impl<'a> Distances<'a> {
    /// Finds the distances, and checks them cell by cell.
    ///
    /// # Panics
    /// If they fail the check, which is a fault of ours.
    pub fn proved(maze: &'a Maze, moves: Moves) -> Self {
        let mut distances = Self::find(maze, moves);
        assert!(distances.hold(), "the verifier's distances are wrong");
        let reached = |goal| Some((distances.to(goal)?, goal));
        let nearest = maze.goals().into_iter().filter_map(reached).min();
        distances.nearest_goal = nearest.map(|(_, goal)| goal);
        distances
    }

    fn find(maze: &'a Maze, moves: Moves) -> Self {
        let grid = maze.grid();
        let index = |pos: Pos| pos.row * grid.cols() + pos.col;
        let mut labels = vec![UNREACHED; grid.area()];
        let steps: Vec<_> = moves.steps().collect();
        let mut waiting = VecDeque::new();
        if grid.is_open(maze.start()) {
            labels[index(maze.start())] = 0;
            waiting.push_back(maze.start());
        }
        while let Some(here) = waiting.pop_front() {
            for &(down, right) in &steps {
                let next = here.offset(down, right);
                if grid.is_open(next) && labels[index(next)] == UNREACHED {
                    labels[index(next)] = labels[index(here)] + 1;
                    waiting.push_back(next);
                }
            }
        }
        Self {
            maze,
            moves,
            labels,
            nearest_goal: None,
        }
    }

    /// The true distances are the only ones in which the start has 0, and every other open cell
    /// has one more than its nearest neighbour.
    fn hold(&self) -> bool {
        let (grid, start) = (self.maze.grid(), self.maze.start());
        let steps: Vec<_> = self.moves.steps().collect();
        grid.open_cells().all(|cell| {
            let before = |&(down, right): &(isize, isize)| self.to(cell.offset(-down, -right));
            let nearest = steps.iter().filter_map(before).min();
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
            .then(|| self.labels[cell.row * grid.cols() + cell.col])?;
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// A goal that no other is nearer than.
    pub fn nearest_goal(&self) -> Option<Pos> {
        self.nearest_goal
    }

    /// The number of cells of a shortest path, if there is one.
    pub fn fewest_cells(&self) -> Option<usize> {
        Some(self.to(self.nearest_goal()?)? + 1)
    }

    /// The cells of a shortest path, from the start. Empty if there is none.
    pub fn shortest_route(&self) -> Vec<Pos> {
        let nearer = |&cell: &Pos| {
            let wanted = self.to(cell)?.checked_sub(1)?;
            self.moves
                .onto(cell)
                .find(|&from| self.to(from) == Some(wanted))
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
    let right = Distances::proved(&maze, Moves::FOUR);
    for cell in maze.grid().open_cells() {
        let index = cell.row * 4 + cell.col;
        for moves in (0..9).chain([UNREACHED]) {
            let mut changed = right.clone();
            changed.labels[index] = moves;
            assert_eq!(changed.hold(), moves == right.labels[index]);
        }
    }
}
