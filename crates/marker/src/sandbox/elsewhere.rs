//! Systems other than Linux have no confinement.

use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::Result;

use super::{Policy, Role};

pub(super) fn check_support() -> Result<(), String> {
    Err(format!(
        "this is {}, and confinement needs Linux",
        std::env::consts::OS
    ))
}

pub(super) fn filter_bytes(_: Role) -> Result<Vec<u8>> {
    Ok(Vec::new())
}

pub(super) fn restrict(_: &mut Command, _: &Policy<'_>, _: Option<Vec<&Path>>) -> Result<()> {
    Ok(())
}

pub(super) fn kill_group(_: u32) {}

pub(super) fn was_killed(_: ExitStatus) -> bool {
    false
}

pub(super) fn free_bytes(_: &Path) -> Option<u64> {
    None
}
