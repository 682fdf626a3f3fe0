//! A path, at one byte a step.

use crate::{Direction, Pos};

/// A start and the moves made from it.
///
/// ```
/// use mazegrade_core::{Direction, Path, Pos};
///
/// let path = Path { start: Pos::new(0, 0), steps: vec![Direction::Down, Direction::Right] };
/// assert_eq!((path.cell_count(), path.end()), (3, Pos::new(1, 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The first cell.
    pub start: Pos,
    /// The move to each further cell.
    pub steps: Vec<Direction>,
}

impl Path {
    /// The cells in order, the start first.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let later = self.steps.iter().scan(self.start, |pos, &step| {
            *pos = pos.step(step);
            Some(*pos)
        });
        std::iter::once(self.start).chain(later)
    }

    /// The number of cells, both ends included.
    pub fn cell_count(&self) -> usize {
        self.steps.len() + 1
    }

    /// The last cell.
    pub fn end(&self) -> Pos {
        self.steps
            .iter()
            .fold(self.start, |pos, &step| pos.step(step))
    }
}
