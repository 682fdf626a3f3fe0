//! Marks students' maze solvers, one submission at a time.
//!
//! An [`Exam`] is the cases and rubric. A [`Marker`] builds a [`Submission`], runs it confined, and
//! gives [`Marks`]. A student's mistake is part of the marks; an `Err` is bad input or a [`Fault`]
//! of ours. The crate never prints.

mod answer;
mod exam;
mod explain;
mod fault;
pub mod feedback;
#[cfg(test)]
mod fixtures;
mod handouts;
pub mod intake;
mod language;
mod marker;
mod marks;
mod once;
mod sandbox;
mod selftest;
mod source;

pub use exam::{Counting, Exam, LateRule, Rubric};
pub use explain::{Audit, NewCase};
pub use fault::{Fault, is_machine_error};
pub use handouts::{audit, kit, load_exam, reproduction, reproduction_paths, write_suite};
pub use intake::Submission;
pub use marker::Marker;
pub use marks::{Counterexample, Drawing, Marks, MazeRecord, Part, Status, Transcript, round};
pub use sandbox::Sandbox;
pub use selftest::SCRIPT;
pub use source::{SourceFile, has_extension};
