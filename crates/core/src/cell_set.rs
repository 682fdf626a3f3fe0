//! Some of a grid's cells.

use crate::{Grid, Pos};

/// A set of cells of one grid, at one bit a cell.
///
/// ```
/// use mazegrade_core::{Grid, Pos};
///
/// let mut cells = Grid::walls(2, 3)?.blank();
/// cells.insert(Pos::new(1, 2));
/// assert_eq!(cells.iter().collect::<Vec<_>>(), [Pos::new(1, 2)]);
/// # Ok::<(), mazegrade_core::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// Open on the members.
    pub(crate) bits: Grid,
}

impl Grid {
    /// The set of none of its cells.
    pub fn blank(&self) -> CellSet {
        CellSet {
            bits: Self::walls(self.rows(), self.cols()).expect("the size is unchanged"),
        }
    }

    /// The set of these of its cells.
    pub fn with_only(&self, cells: impl IntoIterator<Item = Pos>) -> CellSet {
        let mut set = self.blank();
        cells.into_iter().for_each(|pos| set.insert(pos));
        set
    }

    /// The set of its open cells.
    pub fn open_set(&self) -> CellSet {
        CellSet { bits: self.clone() }
    }
}

impl CellSet {
    /// Whether `pos` is a member. No cell outside the grid is.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bits.is_open(pos)
    }

    /// Makes a cell a member or not.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline]
    pub fn set(&mut self, pos: Pos, is_member: bool) {
        self.bits.set(pos, is_member);
    }

    /// Adds a cell of the grid.
    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.set(pos, true);
    }

    /// Takes a cell of the grid out.
    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.set(pos, false);
    }

    /// The members, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        self.bits.open_cells()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.bits.count_open()
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}
