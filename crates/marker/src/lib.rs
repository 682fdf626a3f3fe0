//! Marks students' C++ and Java maze solvers, one at a time.
//!
//! An [`Exam`] is the cases and rubric. A [`Marker`] builds a [`Submission`], runs it confined, and gives
//! [`Marks`]. A student's mistake is part of the marks; an `Err` is bad input or a [`Fault`] of ours.
//! The crate never prints.

#[path = "explain/audit.rs"]
pub mod audit;
#[path = "explain/catalogue.rs"]
mod catalogue;
#[path = "exam/mod.rs"]
mod exam;
#[path = "exam/fairness.rs"]
mod fairness;
mod fault;
pub mod feedback;
pub mod intake;
mod marker;
mod marks;
#[path = "handouts/member.rs"]
mod member;
mod once;
#[path = "answer/picture.rs"]
mod picture;
#[path = "handouts/rat/mod.rs"]
mod rat;
#[path = "exam/rubric.rs"]
mod rubric;
mod sandbox;
#[path = "exam/points.rs"]
mod score;
#[path = "explain/shrink.rs"]
mod shrink;
#[path = "language/tokens.rs"]
mod source;
#[path = "handouts/traversal/mod.rs"]
mod traversal;
#[path = "language/allowance.rs"]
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
