//! Builds a student's code and runs one case of it. Nothing here knows of mazes or points.

mod allowance;
pub(crate) mod cpp;
pub(crate) mod java;
mod observation;
pub(crate) mod python;
mod resident;
mod salvage;
pub(crate) mod whole;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use allowance::Allowance;
pub(crate) use observation::{CrashKind, Observation, Stop, runaway_review};
pub(crate) use salvage::{Build, Refusal};
use serde::Deserialize;

/// How a language's files are known.
#[derive(Debug)]
pub(crate) struct Language {
    pub(crate) name: &'static str,
    pub(crate) extensions: &'static [&'static str],
}

/// A compiler as it is installed on this machine.
#[derive(Default)]
pub(crate) struct Installation {
    /// Its place and version.
    pub(crate) identity: String,
    /// Its folders and ours, which students' code can read too.
    pub(crate) readable: Vec<PathBuf>,
}

/// What a student's program may use on one case.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Limits {
    pub(crate) cpu_seconds: f64,
    wall_seconds: f64,
    memory_mib: u64,
    pub(crate) stack_mib: u64,
    output_mib: u64,
}

impl Limits {
    fn wall(&self) -> Duration {
        Duration::from_secs_f64(self.wall_seconds)
    }
}
