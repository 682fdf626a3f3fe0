//! What a run gives: each student's final marks, and what a person should be told.

use std::path::PathBuf;

use mazegrade_marker::Marks;
use serde::Serialize;

use crate::decision::Stood;
use crate::letter::Letter;

/// A student with their final marks.
#[derive(Debug, Serialize)]
pub struct Graded {
    /// The id from the student's folder, archive or files, else their name.
    pub id: String,
    /// The name, where one is known.
    pub name: String,
    /// Their folder under `students/` and `sources/`.
    pub folder: String,
    /// After lateness and adjustments.
    pub marks: Marks,
    /// Whether the result of an earlier run was used.
    pub is_reused: bool,
    /// By our own count of days, or else by the platform's word.
    pub(crate) is_late: bool,
    #[serde(skip)]
    pub(crate) letter: Letter,
    /// The score, if a person has let it stand.
    #[serde(skip)]
    pub(crate) stood: Option<Stood>,
    /// The digest of their row of `adjustments.csv`.
    #[serde(skip)]
    pub(crate) row: Option<String>,
}

/// A marked class.
#[derive(Debug, Default, Serialize)]
pub struct Class {
    /// A sentence for each row of `adjustments.csv` or `--times` that fits nobody.
    pub strays: Vec<String>,
    /// Sentences on what was remembered, and what the input was taken for.
    pub setting: Vec<String>,
    /// Sorted by id.
    #[serde(skip)]
    pub students: Vec<Graded>,
    /// A line for each student whose mark differs from the last run's.
    pub changes: Vec<String>,
    /// The files that belong to nobody.
    pub unclaimed: Vec<String>,
    /// The ids of each set of students who handed in the same code.
    pub copies: Vec<Vec<String>>,
    /// What else a person should know.
    pub warnings: Vec<String>,
    /// The files for the whole class that were written.
    #[serde(skip)]
    pub written: Vec<PathBuf>,
}
