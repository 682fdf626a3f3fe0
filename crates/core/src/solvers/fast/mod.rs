//! The tuned searches. They are tested against the plain walk, and need no more tuning.

mod reach;
mod search;
mod shortest;
mod staged;

pub use reach::is_reachable;
pub use shortest::shortest_path;
