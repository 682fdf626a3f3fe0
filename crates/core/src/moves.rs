//! The steps that an assignment allows.

use crate::{Direction, Order, Pos};

/// Rows down and columns right. The first four are in the order of [`Direction::ALL`].
const STEPS: [(isize, isize); 8] = [
    (-1, 0),
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, -1),
    (1, -1),
    (1, 1),
    (-1, 1),
];
const STRAIGHT: u8 = 0b1111;

/// Some of the eight steps, and the order in which a search tries them. Diagonals come last.
///
/// ```
/// use mazegrade_core::{Direction::{Down, Right}, Moves, Pos};
///
/// let from_corner: Vec<Pos> = Moves::of([Right, Down]).from(Pos::new(0, 0)).collect();
/// assert_eq!(from_corner, [Pos::new(1, 0), Pos::new(0, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves {
    /// One bit for each of `STEPS`.
    allowed: u8,
    order: Order,
}

impl Moves {
    /// Up, left, down and right.
    pub const FOUR: Self = Self {
        allowed: STRAIGHT,
        order: Direction::ALL,
    };
    /// Those and the diagonals, which may cut corners.
    pub const EIGHT: Self = Self {
        allowed: u8::MAX,
        ..Self::FOUR
    };

    /// Only these directions.
    pub fn of(directions: impl IntoIterator<Item = Direction>) -> Self {
        let bits = directions.into_iter().map(|direction| 1 << direction as u8);
        Self {
            allowed: bits.fold(0, |all, bit| all | bit),
            ..Self::FOUR
        }
    }

    /// The same steps, tried in this order.
    pub const fn in_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// The same without one direction.
    pub const fn without(self, direction: Direction) -> Self {
        Self {
            allowed: self.allowed & !(1 << direction as u8),
            ..self
        }
    }

    /// Whether it has a direction.
    pub const fn has(self, direction: Direction) -> bool {
        self.allowed >> direction as u8 & 1 == 1
    }

    /// Whether it is the four directions and no more.
    pub const fn is_four(self) -> bool {
        self.allowed == STRAIGHT
    }

    /// Whether it has the diagonals.
    pub const fn has_diagonals(self) -> bool {
        self.allowed > STRAIGHT
    }

    /// Whether no step can be undone, so that no walk comes back to a cell.
    pub fn is_one_way(self) -> bool {
        let has_both = |way: Direction| self.has(way) && self.has(way.opposite());
        !self.has_diagonals() && !Direction::ALL.into_iter().any(has_both)
    }

    /// The steps in order, as rows down and columns right.
    pub fn steps(self) -> impl Iterator<Item = (isize, isize)> + Clone {
        let indices = self.order.into_iter().map(|way| way as usize).chain(4..8);
        indices
            .filter(move |index| self.allowed >> index & 1 == 1)
            .map(|index| STEPS[index])
    }

    /// The cells one step from `pos`, inside a grid or not.
    pub fn from(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.steps()
            .map(move |(down, right)| pos.offset(down, right))
    }

    /// The cells from which one step leads to `pos`.
    pub fn onto(self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.steps()
            .map(move |(down, right)| pos.offset(-down, -right))
    }

    /// Whether one step leads from a cell to another.
    pub fn joins(self, from: Pos, to: Pos) -> bool {
        self.from(from).any(|next| next == to)
    }
}
