//! From what a student hands in to source files.

mod archive;
mod entry;
mod folder;
mod mail;
mod submission;

pub use archive::{Archive, Packing, Scale};
pub use entry::{Entry, decode};
pub use folder::list_folder;
pub use mail::Mail;
pub use submission::{Submission, is_source, may_be_work};
