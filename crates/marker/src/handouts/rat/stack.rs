//! Whether the search keeps a stack. The answer can only ask for review.

use super::runner::Ran;
use crate::language::cpp::DebugInfo;

/// In mangled names: `pop`, `Pop`, `pop_back`, `top`, and `std::stack<node>::push`.
const STACK_CALLS: [&str; 5] = [
    "3popE",
    "3PopE",
    "8pop_backE",
    "3topE",
    "St5stackI4nodeSt5dequeIS0_SaIS0_EEE4push",
];
/// Recursion through a solvable maze of so many cells takes far more of the call stack than this.
const TELLING_CELLS: usize = 512;
const RECURSION_BYTES: usize = 16 << 10;

/// Whether the marked code pops from something other than a queue.
pub(super) fn has_stack_call(debug: &DebugInfo) -> bool {
    let is_stack_call = |symbol: &String| {
        !symbol.contains("5queue") && STACK_CALLS.iter().any(|call| symbol.contains(call))
    };
    debug.defined.iter().any(is_stack_call)
}

/// Whether large mazes are solved at the call depth of small ones. A depth-first search then has a stack of its own, whatever that is made of.
pub(super) fn never_recurses(runs: &[&Ran<'_>]) -> bool {
    let solved = || {
        runs.iter()
            .filter(|ran| ran.is_right() && ran.trial.reachable)
    };
    let depths = || solved().map(|ran| ran.trace.stack_bytes);
    let spread = depths().max().unwrap_or(0) - depths().min().unwrap_or(0);
    solved().any(|ran| ran.trial.cells() >= TELLING_CELLS) && spread < RECURSION_BYTES
}
