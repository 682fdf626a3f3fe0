//! Marks students' C++ and Java maze solvers, one at a time.
//!
//! An [`Exam`] is the cases and rubric. A [`Marker`] builds a [`Submission`], runs it confined, and gives
//! [`Marks`]. A student's mistake is part of the marks; an `Err` is bad input or a [`Fault`] of ours.
//! The crate never prints.

pub mod audit;
mod catalogue;
mod exam;
mod fairness;
mod fault;
pub mod feedback;
pub mod intake;
mod marker;
mod marks;
mod member;
mod once;
mod picture;
mod rat;
mod rubric;
mod sandbox;
mod score;
mod shrink;
mod source;
mod traversal;
mod verdict;

pub use exam::Exam;
pub use fault::{Fault, is_machine_error};
pub use intake::Submission;
pub use marker::Marker;
pub use marks::round;
pub use marks::{Counterexample, Marks, Part, Status};
pub use rubric::{Counting, LateRule, Rubric};
pub use sandbox::Sandbox;
pub use source::{SourceFile, has_extension};
