//! Systems other than Linux have no confinement.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::Result;

use super::{Policy, Role};

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn find(_: &Path) -> Result<Self, String> {
        Err(format!(
            "this is {}, and confinement needs Linux",
            std::env::consts::OS
        ))
    }

    pub(super) fn name(&self) -> &'static str {
        match *self {}
    }

    pub(super) fn prepare(&self, _: &Path) -> Result<()> {
        match *self {}
    }

    pub(super) fn check_hidden(&self, _: &Path, _: &[PathBuf]) -> Result<()> {
        match *self {}
    }
}

pub(super) fn filter_bytes(_: Role) -> Result<Vec<u8>> {
    Ok(Vec::new())
}

pub(super) fn restrict(_: &mut Command, _: &Policy<'_>, _: Option<&Confinement>) -> Result<()> {
    Ok(())
}

pub(super) fn kill_group(_: u32) {}

pub(super) fn was_killed(_: ExitStatus) -> bool {
    false
}

pub(super) fn free_bytes(_: &Path) -> Option<u64> {
    None
}
