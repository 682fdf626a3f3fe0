//! Sets of directions, or of the borders of a grid that lie in those directions, for models of
//! bugs.

use mazegrade_core::{Direction, Pos};

/// One bit for each direction.
pub(crate) type Sides = u8;

pub(crate) const UP: Sides = side(Direction::Up);
pub(crate) const LEFT: Sides = side(Direction::Left);
pub(crate) const DOWN: Sides = side(Direction::Down);
pub(crate) const RIGHTWARD: Sides = side(Direction::Right);
pub(crate) const ALL_SIDES: Sides = UP | LEFT | DOWN | RIGHTWARD;

pub(crate) const fn side(direction: Direction) -> Sides {
    1 << direction as u8
}

/// The borders that a cell lies on, in a grid whose last cell is `last`.
pub(crate) fn borders_at(pos: Pos, last: Pos) -> Sides {
    let borders = [
        (pos.row == 0, UP),
        (pos.col == 0, LEFT),
        (pos.row == last.row, DOWN),
        (pos.col == last.col, RIGHTWARD),
    ];
    borders
        .into_iter()
        .filter(|(is_on, _)| *is_on)
        .map(|(_, border)| border)
        .sum()
}
