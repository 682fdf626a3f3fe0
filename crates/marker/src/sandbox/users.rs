//! Confinement for root where there is no Landlock: each scratch folder has a user of its own.
//!
//! A program runs as the owner of its working folder, and is in the groups of the other scratch
//! folders that it may read.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use mazegrade_grader::text::shell_word;
use rustix::fs::Mode;
use rustix::process::{Gid, Uid};
use rustix::thread::{CapabilitySet, set_thread_groups, set_thread_res_gid, set_thread_res_uid};

/// systemd keeps these for passing users, so no person has one, and a container still maps them.
const IDS: Range<u32> = 61_184..65_520;
const OTHERS_ENTER: u32 = 0o001;
const OTHERS_ANY: u32 = 0o007;

pub(super) struct Users {
    /// The folder that holds the scratch folders.
    root: PathBuf,
    /// The last id that was given out. It starts at random, apart from another run's.
    last: Mutex<u32>,
}

/// Whom a program runs as.
pub(super) struct Identity {
    id: u32,
    groups: Vec<Gid>,
}

fn others_reach(path: &Path) -> bool {
    let allows =
        |path: &Path, bits| fs::metadata(path).is_ok_and(|metadata| metadata.mode() & bits != 0);
    allows(path, OTHERS_ANY)
        && path
            .ancestors()
            .skip(1)
            .all(|folder| allows(folder, OTHERS_ENTER))
}

impl Users {
    pub(super) fn new(root: &Path) -> Result<Self> {
        let needed = CapabilitySet::SETUID
            | CapabilitySet::SETGID
            | CapabilitySet::CHOWN
            | CapabilitySet::DAC_OVERRIDE
            | CapabilitySet::KILL;
        let is_root = rustix::process::geteuid().is_root()
            && rustix::thread::capabilities(None)?
                .effective
                .contains(needed);
        ensure!(is_root, "only root can confine without it");
        let probe = tempfile::tempdir_in(root)?;
        chown(probe.path(), Some(IDS.end - 1), Some(IDS.end - 1))
            .context("there is no other user to run it as")?;
        fs::set_permissions(root, Permissions::from_mode(0o711))?;
        ensure!(
            others_reach(&root.canonicalize()?),
            "other users cannot enter TMPDIR, as they must without it"
        );
        let first = RandomState::new().hash_one(0) as u32 % IDS.len() as u32;
        Ok(Self {
            root: root.to_owned(),
            last: Mutex::new(IDS.start + first),
        })
    }

    /// Gives a new scratch folder to a user who has no other. What we put in it is their group's.
    pub(super) fn adopt(&self, folder: &Path) -> Result<()> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let entries = fs::read_dir(&self.root)?.flatten();
        let taken: BTreeSet<u32> = entries
            .filter_map(|entry| Some(entry.metadata().ok()?.uid()))
            .collect();
        let mut ids = (*last + 1..IDS.end).chain(IDS);
        *last = ids
            .find(|id| !taken.contains(id))
            .context("no user id is free")?;
        fs::set_permissions(folder, Permissions::from_mode(0o2750))?;
        Ok(chown(folder, Some(*last), Some(*last))?)
    }

    pub(super) fn identity(&self, scratch: &Path, readable: &[PathBuf]) -> Result<Identity> {
        let owner = |path: &Path| {
            let top = path.strip_prefix(&self.root).ok()?.components().next()?;
            Some(fs::metadata(self.root.join(top)).ok()?.uid()).filter(|id| IDS.contains(id))
        };
        Ok(Identity {
            id: owner(scratch).context("the scratch folder has no user of its own")?,
            groups: readable
                .iter()
                .filter_map(|path| owner(path))
                .map(Gid::from_raw)
                .collect(),
        })
    }

    /// Fails if any user can reach this. A folder that is still to be made is made private.
    pub(super) fn check_hidden(&self, private: &Path) -> Result<()> {
        if !private.exists() {
            return Ok(DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(private)?);
        }
        ensure!(
            !others_reach(&private.canonicalize()?),
            "there is no Landlock here, so students' code can read what any user can. First run: chmod o-rwx {}",
            shell_word(&private.to_string_lossy())
        );
        Ok(())
    }
}

impl Identity {
    /// Only makes system calls, so it can run between fork and exec.
    pub(super) fn assume(&self) -> io::Result<()> {
        let (user, group) = (Uid::from_raw(self.id), Gid::from_raw(self.id));
        rustix::process::umask(Mode::from_raw_mode(0o027));
        set_thread_groups(&self.groups)?;
        set_thread_res_gid(group, group, group)?;
        Ok(set_thread_res_uid(user, user, user)?)
    }
}
