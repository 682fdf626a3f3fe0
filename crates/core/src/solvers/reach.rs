//! Reachability alone, by the tuned search.

use super::{Answer, Solver};

pub(super) const SOLVER: Solver = Solver {
    name: "reach",
    about: "Only whether there is a path",
    run: |maze, _| Answer::Verdict(crate::is_reachable(maze)),
};
