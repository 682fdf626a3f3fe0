//! Snapshots: what they say, and how they are kept as insta files.

mod render;
mod store;

pub use render::render;
pub use store::{Update, file_text};
pub(crate) use store::{diff, stored};
