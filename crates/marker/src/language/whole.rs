//! A whole program, which reads its input and prints its answer, in any language.

use anyhow::Result;

use super::{Build, Installation, Limits, Observation};
use crate::source::SourceFile;

/// The code of one program.
pub(crate) struct Job {
    /// The student's files, and then the course's.
    pub(crate) files: Vec<SourceFile>,
    /// How many are the student's.
    pub(crate) students: usize,
    /// Whether the last is a driver, which calls the student's code.
    pub(crate) has_driver: bool,
    pub(crate) limits: Limits,
}

impl Job {
    pub(super) fn driver(&self) -> Option<usize> {
        self.has_driver.then(|| self.files.len() - 1)
    }
}

/// One run of it.
pub(crate) struct Call<'a> {
    pub(crate) stdin: &'a str,
    pub(crate) args: &'a [String],
    /// What it finds in its working folder.
    pub(crate) files: &'a [SourceFile],
    pub(crate) cpu_ms: u64,
}

/// A compiler or interpreter. One serves any number of threads.
pub(crate) trait Runtime: Send + Sync {
    fn installation(&self) -> &Installation;

    fn build<'a>(&'a self, job: &'a Job) -> Result<Build<Box<dyn Startable + 'a>>>;
}

/// A program that has been built.
pub(crate) trait Startable {
    fn start(&mut self) -> Result<Box<dyn Running + '_>>;
}

/// A program that is ready for one call after another. No state passes between them.
pub(crate) trait Running {
    /// What is seen is the standard output.
    fn run(&mut self, call: &Call<'_>) -> Result<Observation<String>>;
}
