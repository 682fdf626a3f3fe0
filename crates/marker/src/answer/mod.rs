//! Reads and judges each kind of answer that a program can print. Everything here is a pure
//! function.

pub(crate) mod frames;
mod layout;
pub(crate) mod marked_path;
mod output;
mod picture;
mod searched;
pub(crate) mod visited;
pub(crate) mod walk;

pub(crate) use layout::Layout;
pub(crate) use output::{plain_text, quote};
pub(crate) use picture::Picture;
