//! Marks a whole class: a download goes in, and the gradebook, feedback and report come out.
//!
//! A [`MarkingFolder`] turns a [`Request`] into a [`Plan`], with the options that it remembers.
//! [`mark`] carries the plan out and gives the [`Class`]. A [`Desk`] settles its reviews. The crate never prints.

mod archive;
mod changes;
mod choice;
pub mod copies;
mod decision;
mod delivery;
mod desk;
mod digest;
mod download;
mod examiner;
mod folder;
mod gradebook;
pub mod gradescope;
mod grading;
mod lateness;
mod letter;
mod marking;
mod names;
mod options;
mod outcome;
mod preparation;
mod report;
mod roster;
mod sheets;
mod student_marking;

pub use desk::{Decision, Desk};
pub use examiner::{Examiner, Tools};
pub use folder::MarkingFolder;
pub use folder::layout::REPORT;
pub use lateness::{Deadline, Lateness};
pub use marking::mark;
pub use options::{OptionChange, Plan, Request};
pub use outcome::{Class, Graded};
