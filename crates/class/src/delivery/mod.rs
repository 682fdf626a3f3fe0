//! Feedback in the forms in which it reaches students.

pub(crate) mod mail;
pub(crate) mod upload;
