//! Runs a folder of TOML cases against the reference solvers and their insta snapshots.
//!
//! A [`Suite`] lists the files, [`grade`] turns each into a [`CaseResult`], and [`report`] writes
//! the finished [`SuiteResult`] as text. The crate never prints.

pub mod assignment;
pub mod case;
pub mod files;
mod flaw;
mod grade;
mod judge;
pub mod parallel;
mod problem;
pub mod report;
pub mod snapshot;
mod suite;
pub mod text;
mod toml_file;

pub use case::Case;
pub use grade::{CaseResult, CaseStatus, Mistake, Orphan, SuiteResult, Trail, grade};
pub use judge::{Disagreement, Judgement, judge, judge_with};
pub use problem::{Problem, Problems};
pub use suite::{BuiltIn, Suite};
pub use toml_file::parse_toml;
