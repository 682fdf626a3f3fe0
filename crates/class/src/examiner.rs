//! What `class` needs of a marker. Tests stand in for it, and so need no compiler.

use std::path::Path;

use anyhow::{Context, Result};
use mazegrade_marker::{Marker, Marks, Submission};
use serde::{Deserialize, Serialize};

use crate::digest;

/// The programs that give the marks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tools {
    /// The release.
    pub mazegrade: String,
    /// The SHA-256 of the program, since main changes between releases.
    pub build: String,
    /// The compiler's path and version.
    pub compiler: String,
    /// Whether students' code ran under confinement.
    pub confined: bool,
}

/// Marks one submission at a time, from any number of threads.
pub trait Examiner: Sync {
    /// The submission's marks, or the status `fault`.
    fn mark(&self, submission: &Submission) -> Marks;

    /// What the marks depend on, besides the exam.
    fn tools(&self) -> Result<Tools>;

    /// Fails if students' code could read this folder.
    fn check_hidden(&self, private: &Path) -> Result<()>;

    /// Whether marking has been interrupted, after which no result can be trusted.
    fn is_stopped(&self) -> bool;
}

impl Examiner for Marker<'_> {
    fn mark(&self, submission: &Submission) -> Marks {
        Marker::mark(self, submission)
    }

    fn tools(&self) -> Result<Tools> {
        let program = std::env::current_exe()
            .and_then(std::fs::read)
            .context("cannot read our own program")?;
        Ok(Tools {
            mazegrade: env!("CARGO_PKG_VERSION").into(),
            build: digest::of_bytes(program),
            compiler: self.compiler().to_owned(),
            confined: self.sandbox.is_confined(),
        })
    }

    fn check_hidden(&self, private: &Path) -> Result<()> {
        Marker::check_hidden(self, private)
    }

    fn is_stopped(&self) -> bool {
        self.sandbox.is_stopped()
    }
}
