//! C++. A submission is built into a shared library. A host that is built once forks for each case,
//! and only the fork loads that library. The compiler's address checks call the host's own small
//! heap.

mod build;
mod cache;
mod complaint;
mod debug_info;
mod everything;
mod flags;
mod precompiled;
mod procedures;
mod program;
mod syntax;
mod tolerance;
mod toolchain;
mod units;
mod whole;

pub(crate) use build::{Adapter, Declarations, Library, Sources, Spare};
pub(crate) use debug_info::{DebugInfo, FixedArray};
pub(crate) use program::{Conditions, Program, Trace};
pub(crate) use toolchain::Toolchain;

use super::Language;

pub(crate) const LANGUAGE: Language = Language {
    name: "C++",
    extensions: &[
        "cpp", "cc", "cxx", "c++", "c", "h", "hpp", "hh", "hxx", "inl", "ipp", "tpp", "inc",
    ],
};

/// What an assignment tells this language about itself.
pub(crate) struct Brief {
    /// The class that students write.
    pub(crate) class: String,
    /// The function that gives the answer. A file that defines it is a solution.
    pub(crate) key_function: String,
    /// The text of `driver.h`, which defines `run_case` for the host. `driver/case.h` says how.
    pub(crate) driver: &'static str,
    /// Whether a stray use of memory stops a run. Without that, the code is built as a judge would.
    pub(crate) checks_memory: bool,
}
