//! One student's finished row.

use serde::Serialize;

use mazegrade_marker::Marks;

/// A student with their final marks.
#[derive(Debug, Serialize)]
pub struct Graded {
    /// The id from the student's folder, archive or files, else their name.
    pub id: String,
    /// The name, where one is known.
    pub name: String,
    /// Their folder under `students/`.
    pub folder: String,
    /// After lateness and adjustments.
    pub marks: Marks,
    /// Whether the result of an earlier run was used.
    pub is_reused: bool,
    /// The name of the saved result.
    #[serde(skip)]
    pub(super) key: String,
}
