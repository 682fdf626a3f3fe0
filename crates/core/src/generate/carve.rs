//! Corridor mazes: rooms on every second row and column, joined through the walls between them.

use super::Random;
use crate::{Direction, Grid, Pos};

/// The rooms of a grid that keeps `margin` cells of wall on each side.
#[derive(Clone, Copy)]
pub(super) struct Rooms {
    first: Pos,
    pub(super) last: Pos,
}

impl Rooms {
    pub(super) fn of(grid: &Grid, margin: usize) -> Self {
        let last = |side: usize| margin + (side - 1 - 2 * margin) / 2 * 2;
        Self {
            first: Pos::new(margin, margin),
            last: Pos::new(last(grid.rows()), last(grid.cols())),
        }
    }

    /// A random one of the directions that lead to another room and are `wanted`.
    fn pick(
        self,
        room: Pos,
        random: &mut Random,
        wanted: impl Fn(Direction) -> bool,
    ) -> Option<Direction> {
        let mut choices = Direction::ALL;
        let mut count = 0;
        for direction in Direction::ALL {
            let next = room.step(direction).step(direction);
            let inside = (self.first.row..=self.last.row).contains(&next.row)
                && (self.first.col..=self.last.col).contains(&next.col);
            choices[count] = direction;
            count += usize::from(inside && wanted(direction));
        }
        (count > 0).then(|| choices[random.below(count)])
    }

    /// Joins all rooms with no loop, by a random depth-first walk.
    pub(super) fn carve(self, grid: &mut Grid, random: &mut Random) {
        let mut here = self.first;
        let mut stack = Vec::new();
        grid.set(here, true);
        loop {
            if let Some(direction) =
                self.pick(here, random, |way| !grid.is_open(here.step(way).step(way)))
            {
                for _ in 0..2 {
                    here = here.step(direction);
                    grid.set(here, true);
                }
                stack.push(direction.opposite());
            } else if let Some(back) = stack.pop() {
                here = here.step(back).step(back);
            } else {
                return;
            }
        }
    }

    /// Opens a second way out of every dead end, which makes loops.
    pub(super) fn braid(self, grid: &mut Grid, random: &mut Random) {
        for row in (self.first.row..=self.last.row).step_by(2) {
            for room in (self.first.col..=self.last.col)
                .step_by(2)
                .map(|col| Pos::new(row, col))
            {
                if room
                    .neighbours()
                    .into_iter()
                    .filter(|&pos| grid.is_open(pos))
                    .count()
                    == 1
                    && let Some(direction) =
                        self.pick(room, random, |way| !grid.is_open(room.step(way)))
                {
                    grid.set(room.step(direction), true);
                }
            }
        }
    }
}
