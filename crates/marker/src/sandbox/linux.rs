//! Landlock, seccomp and resource limits.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    make_bitflags, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::users::{Identity, Users};
use super::{Policy, Role, syscalls};

/// The newest Landlock that has been tried. An older kernel enforces what it knows, and seccomp the
/// rest.
const LANDLOCK: ABI = ABI::V6;
const OPEN_FILES: u64 = 256;
/// Where the dynamic loader looks.
const SYSTEM_LIBRARIES: [&str; 6] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/dev/urandom",
];

/// What keeps a program from other files. seccomp does the rest.
pub(super) enum Confinement {
    Landlock,
    Users(Users),
}

/// The same for one program.
enum Restraint {
    Ruleset(OwnedFd),
    User(Identity),
}

impl Confinement {
    /// The best that this machine has. `root` will hold the scratch folders.
    pub(super) fn find(root: &Path) -> Result<Self, String> {
        syscalls::filter(Role::Student)
            .map_err(|error| format!("seccomp has no filter for this processor ({error})"))?;
        rustix::thread::secure_computing_mode().map_err(|_| "the kernel has no seccomp")?;
        match ruleset(&[], Path::new("/dev/null"), Role::Student) {
            Ok(_) => Ok(Self::Landlock),
            Err(lack) => Users::new(root)
                .map(Self::Users)
                .map_err(|error| format!("{lack}, and {error:#}")),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Landlock => "Landlock and seccomp",
            Self::Users(_) => "unprivileged users and seccomp",
        }
    }

    /// Makes a new scratch folder fit for a program.
    pub(super) fn prepare(&self, scratch: &Path) -> Result<()> {
        match self {
            Self::Landlock => Ok(()),
            Self::Users(users) => users.adopt(scratch),
        }
    }

    /// Fails if students' code could read `private`.
    pub(super) fn check_hidden(&self, private: &Path, toolchain: &[PathBuf]) -> Result<()> {
        if let Self::Users(users) = self {
            return users.check_hidden(private);
        }
        let Ok(private) = private.canonicalize() else {
            return Ok(());
        };
        for folder in readable(toolchain)
            .iter()
            .filter_map(|folder| folder.canonicalize().ok())
        {
            ensure!(
                !private.starts_with(&folder),
                "students' code can read {}, so move {} out of it",
                folder.display(),
                private.display()
            );
        }
        Ok(())
    }

    fn restraint(&self, policy: &Policy<'_>) -> Result<Restraint> {
        match self {
            Self::Landlock => ruleset(&readable(policy.readable), policy.scratch, policy.role)
                .map(Restraint::Ruleset),
            Self::Users(users) => users
                .identity(policy.scratch, policy.readable)
                .map(Restraint::User),
        }
    }
}

fn readable(toolchain: &[PathBuf]) -> Vec<&Path> {
    let libraries = SYSTEM_LIBRARIES.iter().map(Path::new);
    libraries
        .chain(toolchain.iter().map(PathBuf::as_path))
        .collect()
}

pub(super) fn filter_bytes(role: Role) -> Result<Vec<u8>> {
    let bytes = |step: seccompiler::sock_filter| {
        [
            &step.code.to_ne_bytes()[..],
            &[step.jt, step.jf],
            &step.k.to_ne_bytes(),
        ]
        .concat()
    };
    Ok(syscalls::filter(role)?
        .into_iter()
        .flat_map(bytes)
        .collect())
}

fn ruleset(readable: &[&Path], scratch: &Path, role: Role) -> Result<OwnedFd> {
    let mut write = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg});
    // A file that is removed while open would take space that the quota cannot see.
    if role == Role::Compiler {
        write |= AccessFs::RemoveFile;
    }
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], write))?;
    Option::from(ruleset).context("the kernel has no Landlock, or a container hides it")
}

/// Sets the limits, and confines the program too if there is a confinement.
#[expect(
    unsafe_code,
    reason = "confinement has to be set between fork and exec"
)]
pub(super) fn restrict(
    command: &mut Command,
    policy: &Policy<'_>,
    confinement: Option<&Confinement>,
) -> Result<()> {
    let confine =
        |it: &Confinement| anyhow::Ok((it.restraint(policy)?, syscalls::filter(policy.role)?));
    let confinement = confinement.map(confine).transpose()?;
    let limits = [
        (Resource::Cpu, policy.cpu_seconds),
        (Resource::As, policy.address_space_mib << 20),
        (Resource::Stack, policy.stack_mib << 20),
        (Resource::Fsize, policy.file_mib << 20),
        (Resource::Nofile, OPEN_FILES),
        (Resource::Core, 0),
    ];
    let parent = rustix::process::getpid();
    let in_child = move || {
        // This comes first, since a change of user clears the signal below.
        if let Some((Restraint::User(identity), _)) = &confinement {
            identity.assume()?;
        }
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if rustix::process::getppid() != Some(parent) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        for (resource, wanted) in limits {
            let limit = Some(
                wanted.min(
                    rustix::process::getrlimit(resource)
                        .maximum
                        .unwrap_or(u64::MAX),
                ),
            );
            rustix::process::setrlimit(
                resource,
                Rlimit {
                    current: limit,
                    maximum: limit,
                },
            )?;
        }
        // SAFETY: both calls take only numbers. Fixed addresses make a wild pointer act the same on
        // every run, and files that our own caller left open are not passed on. Either may be
        // refused.
        unsafe {
            libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            );
        }
        let Some((restraint, filter)) = &confinement else {
            return Ok(());
        };
        let none = CapabilitySet::empty();
        rustix::thread::set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
        rustix::thread::set_no_new_privs(true)?;
        if let Restraint::Ruleset(ruleset) = restraint {
            // SAFETY: the call takes a file descriptor that this closure owns, and no pointer.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }
                != 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
    };
    // SAFETY: the closure only makes system calls. It takes no lock and allocates nothing.
    unsafe { command.process_group(0).pre_exec(in_child) };
    Ok(())
}

pub(super) fn kill_group(leader: u32) {
    if let Some(group) = Pid::from_raw(leader as i32) {
        _ = rustix::process::kill_process_group(group, Signal::KILL);
    }
}

/// Confined code can crash, but cannot send `SIGKILL`.
pub(super) fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGKILL)
}

pub(super) fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // A file system with no fixed size reports no blocks.
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}
