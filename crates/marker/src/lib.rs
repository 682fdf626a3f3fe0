//! Marks students' submissions.

/// A fault of the tool or the machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);
