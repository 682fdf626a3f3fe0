//! One file for each way in which work is handed in.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod mail;
mod moodle;
pub(super) mod named;

use std::io;

use mazegrade_marker::Exam;

use super::pile::Pile;

/// Looks at all the unsorted items, and sorts those that are the platform's.
type Claimer = fn(&mut Pile, &Exam) -> io::Result<()>;

/// Those whose names are hardest to mistake come first. `named` takes what they leave.
pub(super) const ALL: [Claimer; 6] = [
    moodle::claim,
    blackboard::claim,
    brightspace::claim,
    canvas::claim,
    mail::claim,
    classroom::claim,
];
