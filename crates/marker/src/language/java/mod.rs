//! Java. A submission is edited to call `Hooks`, compiled by a javac that stays warm, and run in
//! one JVM with a new class loader for each case. If the edited text does not compile, the
//! student's own text decides.

mod build;
mod program;
mod syntax;
mod toolchain;
mod whole;

pub(crate) use build::{Built, Roles, build};
pub(crate) use program::{Program, Results};
pub(crate) use syntax::{Method, Syntax};
pub(crate) use toolchain::Toolchain;

use super::Language;

pub(crate) const LANGUAGE: Language = Language {
    name: "Java",
    extensions: &["java"],
};

/// What an assignment tells this language about itself.
pub(crate) struct Brief {
    /// The class that students write.
    pub(crate) class: String,
    /// The method that does the work. A class that has it is a solution.
    pub(crate) key_method: String,
    /// Sources in the package `mazegrade`. One is the class `Driver`, which extends `Task`.
    pub(crate) driver: &'static [&'static str],
}
