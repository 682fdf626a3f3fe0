//! The one module that starts processes.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod platform;
mod process;
mod scratch;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(target_os = "linux")]
mod users;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use platform::Confinement;
pub(crate) use process::{Finish, Process, Reply};
use scratch::Quota;
pub(crate) use scratch::sweep;
use tempfile::TempDir;

use crate::Fault;

/// Which system calls a process needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// g++ and the programs that it starts.
    Compiler,
    /// Our C++ driver, which forks for each case.
    Host,
    /// A fork of the host that has loaded a student's code.
    Student,
    /// Our Python driver, which forks for each case.
    Interpreter,
    /// A fork of that: threads, but no processes.
    Script,
    /// A JVM: threads, but no processes.
    Jvm,
}

/// What a process may use.
#[cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "only Linux enforces a policy")
)]
pub(crate) struct Policy<'a> {
    pub(crate) role: Role,
    /// The toolchain, besides the system's libraries.
    pub(crate) readable: &'a [PathBuf],
    /// The working folder, and the only one that can be written.
    pub(crate) scratch: &'a Path,
    pub(crate) cpu_seconds: u64,
    pub(crate) address_space_mib: u64,
    pub(crate) stack_mib: u64,
    pub(crate) file_mib: u64,
    /// For all the files in `scratch` together. Our own code needs no such limit.
    pub(crate) scratch_mib: Option<u64>,
}

/// The process groups that are running, or nothing once the sandbox has been stopped.
type Running = Arc<Mutex<Option<BTreeSet<u32>>>>;

fn lock(running: &Running) -> MutexGuard<'_, Option<BTreeSet<u32>>> {
    running.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs compilers and students' programs under confinement, in scratch folders that it removes.
pub struct Sandbox {
    confinement: Option<Confinement>,
    root: TempDir,
    running: Running,
}

impl Sandbox {
    /// Fails with a [`Fault`] if confinement is wanted and this machine has none.
    pub fn new(confined: bool) -> Result<Self> {
        let root = tempfile::Builder::new().prefix("mazegrade-").tempdir();
        let root = root.map_err(|error| {
            Fault(format!(
                "cannot make a scratch folder: {error}. Set TMPDIR to a writable folder"
            ))
        })?;
        let confinement = confined.then(|| Confinement::find(root.path())).transpose();
        let confinement = confinement.map_err(|why| {
            Fault(format!(
                "students' code cannot be confined here: {why}. Use Linux 5.13 or later with \
                 Landlock enabled, or give --unconfined on a machine that holds nothing of value"
            ))
        })?;
        Ok(Self {
            confinement,
            root,
            running: Arc::new(Mutex::new(Some(BTreeSet::new()))),
        })
    }

    /// Kills every process and refuses new ones, so that marking ends with errors and no wrong
    /// mark.
    pub fn stop(&self) {
        lock(&self.running)
            .take()
            .into_iter()
            .flatten()
            .for_each(platform::kill_group);
    }

    /// Whether [`Sandbox::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        lock(&self.running).is_none()
    }

    /// Whether students' code is kept from other files and processes, and from the network.
    pub fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    /// What does that, for a message.
    pub fn method(&self) -> &'static str {
        self.confinement
            .as_ref()
            .map_or("nothing", Confinement::name)
    }

    /// A new empty folder, removed when it is dropped.
    pub(crate) fn scratch(&self) -> Result<TempDir> {
        let folder = TempDir::new_in(self.root.path()).context("cannot make a scratch folder")?;
        if let Some(confinement) = &self.confinement {
            confinement.prepare(folder.path())?;
        }
        Ok(folder)
    }

    /// The filter that a host puts on each fork, as the kernel takes it. Empty when unconfined.
    pub(crate) fn filter_for(&self, fork: Role) -> Result<Vec<u8>> {
        if self.is_confined() {
            platform::filter_bytes(fork)
        } else {
            Ok(Vec::new())
        }
    }

    /// Fails if students' code could read `private`.
    pub(crate) fn check_hidden(&self, private: &Path, toolchain: &[PathBuf]) -> Result<()> {
        let confinement = self.confinement.as_ref();
        confinement.map_or(Ok(()), |it| it.check_hidden(private, toolchain))
    }

    /// Starts a program with only the variables that `command` sets, and a few of ours. Its
    /// standard error is kept for [`Process::log`].
    pub(crate) fn spawn(&self, mut command: Command, policy: &Policy<'_>) -> Result<Process> {
        let log: File =
            tempfile::tempfile_in(self.root.path()).context("cannot make a log file")?;
        let beside_program = Path::new(command.get_program())
            .parent()
            .map(Path::to_owned);
        let search_path = std::env::join_paths(
            beside_program
                .into_iter()
                .chain(["/usr/bin".into(), "/bin".into()]),
        )?;
        let own: Vec<_> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())))
            .collect();
        command
            .env_clear()
            .envs(own)
            .env("PATH", search_path)
            .env("TMPDIR", policy.scratch);
        command.envs([
            ("LC_ALL", "C"),
            ("TZ", "UTC"),
            ("MALLOC_ARENA_MAX", "1"),
            ("CCACHE_DISABLE", "1"),
        ]);
        command
            .current_dir(policy.scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?);
        platform::restrict(&mut command, policy, self.confinement.as_ref())?;
        let quota = policy.scratch_mib.map(|mib| Quota {
            folder: policy.scratch.to_owned(),
            bytes: mib << 20,
        });
        Process::start(command, log, quota, &self.running)
    }
}

/// What an installed tool prints about itself. It is not confined, so it is given nothing of a
/// student's.
pub(crate) fn query(tool: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(tool)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    String::from_utf8(output.stdout)
        .ok()
        .filter(|_| output.status.success())
}

/// Looks a program up as a shell would.
pub(crate) fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name
        .as_ref()
        .with_added_extension(std::env::consts::EXE_EXTENSION);
    let folders: Vec<PathBuf> = match name.components().count() {
        1 => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
        _ => vec![PathBuf::new()],
    };
    folders
        .iter()
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
        .and_then(|path| std::path::absolute(path).ok())
}
