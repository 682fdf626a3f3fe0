//! The handouts' own algorithm.

use super::{Answer, Solver};

pub(super) const SOLVER: Solver = Solver {
    name: "walk",
    about: "The handouts' depth-first walk",
    run: |maze, order| Answer::Walk(crate::solve(maze, order)),
};
