//! A shortest path, by the tuned search.

use super::{Answer, Solver};

pub(super) const SOLVER: Solver = Solver {
    name: "shortest",
    about: "A path with the fewest cells",
    run: |maze, _| Answer::Shortest(crate::shortest_path(maze)),
};
