//! Runs a folder of TOML cases against the reference solvers and their insta snapshots.
//!
//! A [`Suite`] lists the files, [`grade`] turns each into a [`CaseResult`], and [`report`] writes
//! the finished [`SuiteResult`] as text. The crate never prints.

pub mod case;
pub mod files;
mod grade;
pub mod parallel;
mod problem;
pub mod report;
pub mod snapshot;
mod suite;
pub mod text;

pub use case::Case;
pub use grade::{CaseResult, CaseStatus, Disagreement, Orphan, SuiteResult, grade, judge};
pub use problem::{Problem, parse_toml};
pub use suite::{BuiltIn, Suite};
