//! Reads and judges each kind of answer that a program can print. Everything here is a pure
//! function.

mod cover;
pub(crate) mod frames;
mod layout;
pub(crate) mod marked_path;
mod output;
mod picture;
mod printed_grid;
pub(crate) mod question;
#[cfg(test)]
mod question_tests;
mod searched;
mod shown_path;
pub(crate) mod template;
pub(crate) mod visited;
pub(crate) mod walk;

pub(crate) use layout::Layout;
pub(crate) use output::{plain_text, quote};
pub(crate) use picture::Picture;
