//! Scratch space: how much of it one program may fill, and whether the disk has any left.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mazegrade_grader::files::MIB;

use super::{Sandbox, platform};
use crate::Fault;

/// With less free than this, an ordinary build can fail.
const LEAST_ROOM: u64 = 4 * MIB;
/// With less free than this, a few programs at their quotas could fill the disk.
const AMPLE_ROOM: u64 = 512 * MIB;
/// What a file counts as at the least, so that empty ones are bounded too.
const LEAST_FILE_BYTES: u64 = 16 << 10;

/// The most that the files in a program's working folder may add up to.
pub(super) struct Quota {
    pub(super) folder: PathBuf,
    pub(super) bytes: u64,
}

impl Quota {
    /// A confined program can make no folder, so the top level is all that it can fill.
    pub(super) fn is_exceeded(&self) -> bool {
        let mut used = 0;
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            used += size.max(LEAST_FILE_BYTES);
            if used > self.bytes {
                return true;
            }
        }
        false
    }
}

impl Sandbox {
    /// Whether programs that run side by side might take each other's scratch space.
    pub(crate) fn is_cramped(&self) -> bool {
        platform::free_bytes(self.root.path()).is_some_and(|free| free < AMPLE_ROOM)
    }

    /// Fails with a [`Fault`] if the scratch disk is full. The disk is asked, never a program's
    /// output.
    pub(crate) fn check_room(&self) -> Result<()> {
        let is_full = platform::free_bytes(self.root.path()).is_some_and(|free| free < LEAST_ROOM);
        // A quota or a lack of inodes shows only in a write.
        let written = self
            .scratch()
            .and_then(|folder| Ok(fs::write(folder.path().join("probe"), [1; 1 << 16])?));
        let why = match written {
            _ if is_full => format!(
                "no space is left on the disk (under {} MiB)",
                LEAST_ROOM / MIB
            ),
            Err(error) => error.root_cause().to_string(),
            Ok(()) => return Ok(()),
        };
        let parent = self.root.path().parent().unwrap_or(self.root.path());
        bail!(Fault(format!(
            "the scratch folder in {} is full or cannot be written: {why}. Free some space, or \
             set TMPDIR",
            parent.display()
        )))
    }
}

/// Empties a program's working folder, so that what it writes cannot pile up over many cases.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        _ = fs::remove_file(entry.path());
    }
}
