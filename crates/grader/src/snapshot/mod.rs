//! Snapshots: what they say, and how they are kept as insta files.

mod diff;
mod own;
mod render;
mod store;

pub(crate) use diff::diff;
pub(crate) use render::digest;
pub use render::{render, render_answer};
pub use store::{Update, file_text};
pub(crate) use store::{stored, stored_for};
