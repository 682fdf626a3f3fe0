//! A rectangle of open cells and walls, one bit each.

use std::fmt;

use crate::{Direction, Pos};

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 100_000;
/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 110_000_000;

/// A grid size that is empty or past the limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a maze of {rows} x {cols} is outside the size limit: 1 to {MAX_SIDE} cells a side and \
     {MAX_CELLS} in all"
)]
pub struct SizeError {
    /// The rows asked for.
    pub rows: usize,
    /// The columns asked for.
    pub cols: usize,
}

/// Open cells and walls.
///
/// ```
/// use mazegrade_core::{Grid, Pos};
///
/// let mut grid = Grid::walls(2, 3)?;
/// grid.set(Pos::new(1, 2), true);
/// assert!(grid.is_open(Pos::new(1, 2)));
/// assert!(!grid.is_open(Pos::new(9, 9)));
/// # Ok::<(), mazegrade_core::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// Words in a row. Each row ends in at least one wall bit, and a row of walls lies above and
    /// below the grid, so the solvers step off any cell with no test for the edge.
    pub(crate) stride: usize,
    pub(crate) words: Vec<u64>,
}

impl Grid {
    /// A grid of walls. The size is checked before any memory is taken.
    pub fn walls(rows: usize, cols: usize) -> Result<Self, SizeError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) || rows.saturating_mul(cols) > MAX_CELLS
        {
            return Err(SizeError { rows, cols });
        }
        let stride = cols / 64 + 1;
        Ok(Self {
            rows,
            cols,
            stride,
            words: vec![0; (rows + 2) * stride],
        })
    }

    /// A grid that is open where `open` says so, asked row by row.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut open: impl FnMut(Pos) -> bool,
    ) -> Result<Self, SizeError> {
        let mut grid = Self::walls(rows, cols)?;
        for pos in grid.cells() {
            grid.set(pos, open(pos));
        }
        Ok(grid)
    }

    /// Rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |pos| self.is_open(pos.transposed()))
            .expect("the limits are symmetric")
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Rows times columns.
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// The bottom right cell.
    pub fn last_cell(&self) -> Pos {
        Pos::new(self.rows - 1, self.cols - 1)
    }

    /// Whether `pos` is inside the grid.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Whether `pos` is in the first or last row or column.
    #[inline]
    pub fn is_border(&self, pos: Pos) -> bool {
        self.contains(pos)
            && (pos.row == 0
                || pos.col == 0
                || pos.row + 1 == self.rows
                || pos.col + 1 == self.cols)
    }

    /// Whether `pos` is inside the grid and not a wall.
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.contains(pos) && self.bit(self.index(pos))
    }

    /// Opens or closes a cell.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline]
    pub fn set(&mut self, pos: Pos, open: bool) {
        assert!(self.contains(pos), "{pos} is outside the grid");
        let index = self.index(pos);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(open) << (index % 64);
    }

    /// Every position, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// Every open position, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| {
            let words = self.row_words(row).iter().enumerate();
            words.flat_map(move |(at, &word)| {
                set_bits(word).map(move |bit| Pos::new(row, at * 64 + bit))
            })
        })
    }

    /// Every position on the border, once each.
    pub fn border(&self) -> impl Iterator<Item = Pos> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        (0..rows).flat_map(move |row| {
            let step = if row == 0 || row + 1 == rows {
                1
            } else {
                (cols - 1).max(1)
            };
            (0..cols).step_by(step).map(move |col| Pos::new(row, col))
        })
    }

    /// The number of open cells.
    pub fn count_open(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    pub(crate) fn row_words(&self, row: usize) -> &[u64] {
        &self.words[(row + 1) * self.stride..][..self.stride]
    }

    pub(crate) fn row_words_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[(row + 1) * self.stride..][..self.stride]
    }

    /// The number of the bit that holds `pos`.
    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        (pos.row + 1) * self.stride * 64 + pos.col
    }

    /// What a move adds, wrapping, to a bit's number.
    #[inline]
    pub(crate) fn index_step(&self, direction: Direction) -> usize {
        let (down, right) = direction.delta();
        (down * (self.stride * 64) as isize + right) as usize
    }

    #[inline]
    pub(crate) fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }
}

/// The numbers of the bits that are set, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row| {
            (0..self.cols)
                .map(|col| {
                    if self.is_open(Pos::new(row, col)) {
                        '.'
                    } else {
                        '#'
                    }
                })
                .collect()
        };
        f.debug_list()
            .entries((0..self.rows).map::<String, _>(row))
            .finish()
    }
}
