//! Positions and directions.

use std::fmt;
use std::str::FromStr;

/// A cell's row and column, counted from 0 at the top left.
///
/// ```
/// use mazegrade_core::Pos;
/// assert_eq!("2,3".parse(), Ok(Pos::new(2, 3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The next cell in a direction. Above row 0 or left of column 0 it wraps to a cell that no
    /// grid contains.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.delta();
        self.offset(down, right)
    }

    /// The cell so many rows down and columns right, wrapping like [`Pos::step`].
    #[inline]
    pub const fn offset(self, down: isize, right: isize) -> Self {
        Self::new(
            self.row.wrapping_add_signed(down),
            self.col.wrapping_add_signed(right),
        )
    }

    /// The four cells that share a side with this one, inside a grid or not.
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The number of moves to `other` with no wall in the way.
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Row and column exchanged.
    pub const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl From<[usize; 2]> for Pos {
    fn from([row, col]: [usize; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for [usize; 2] {
    fn from(pos: Pos) -> Self {
        [pos.row, pos.col]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

impl FromStr for Pos {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = || {
            let (row, col) = text
                .trim_matches(['(', ')', '[', ']', ' '])
                .split_once(',')?;
            Some(Self::new(
                row.trim().parse().ok()?,
                col.trim().parse().ok()?,
            ))
        };
        parsed().ok_or("write a position as ROW,COL, counted from 0, such as 2,3")
    }
}

/// One of the four moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the column before.
    Left,
    /// To the row below.
    Down,
    /// To the column after.
    Right,
}

impl Direction {
    /// Every direction, indexed by its discriminant.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The change in row and column.
    #[inline]
    pub const fn delta(self) -> (isize, isize) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }

    /// One of `U L D R`.
    pub const fn letter(self) -> char {
        ['U', 'L', 'D', 'R'][self as usize]
    }

    /// The direction of a capital letter.
    pub fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter)
    }

    /// The direction of the step from one cell to the next, if it is a straight one.
    pub fn between(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL.into_iter().find(|&way| from.step(way) == to)
    }

    /// One of `^ < v >`.
    pub const fn arrow(self) -> char {
        ['^', '<', 'v', '>'][self as usize]
    }

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["up", "left", "down", "right"][*self as usize])
    }
}

/// The order in which a walk tries the directions.
pub type Order = [Direction; 4];

/// All 24 direction orders.
pub fn all_orders() -> impl Iterator<Item = Order> + Clone {
    (0..256_usize)
        .map(|digits| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]))
        .filter(|order| {
            Direction::ALL
                .iter()
                .all(|direction| order.contains(direction))
        })
}
