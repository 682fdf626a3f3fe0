//! The system calls that each role may make. Any other returns `ENOSYS`.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Role;

/// For each call, the cases in which the filter matches it. With none it always does.
type CallRules = BTreeMap<c_long, Vec<SeccompRule>>;

const DENY: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

/// Memory, the clock, and files as far as Landlock allows. None of these waits or reaches another
/// process.
#[rustfmt::skip]
const EVERYONE: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_brk,
    SYS_mmap, SYS_mprotect, SYS_mremap, SYS_munmap, SYS_madvise, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom, SYS_uname,
    SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_sched_yield,
    SYS_rt_sigreturn, SYS_exit, SYS_exit_group,
    #[cfg(target_arch = "x86_64")] SYS_access,
    #[cfg(target_arch = "x86_64")] SYS_dup2,
    #[cfg(target_arch = "x86_64")] SYS_lstat,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
    #[cfg(target_arch = "x86_64")] SYS_rename,
    #[cfg(target_arch = "x86_64")] SYS_stat,
    #[cfg(target_arch = "x86_64")] SYS_unlink,
];

/// What any program needs to start.
#[rustfmt::skip]
const PROGRAMS: &[c_long] = &[
    SYS_execve, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_futex, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_sigaltstack, SYS_sysinfo, SYS_sched_getaffinity, SYS_getcpu,
    SYS_getppid, SYS_fchdir,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
];

#[rustfmt::skip]
const COMPILER: &[c_long] = &[
    SYS_clone, SYS_wait4, SYS_pipe2, SYS_umask, SYS_chdir,
    #[cfg(target_arch = "x86_64")] SYS_vfork,
    #[cfg(target_arch = "x86_64")] SYS_pipe,
];

const HOST: &[c_long] = &[
    SYS_clone,
    SYS_wait4,
    SYS_memfd_create,
    SYS_prctl,
    SYS_setitimer,
];
/// The JDK makes a socket pair when it first opens a file. With no `connect` or `sendto` it leads
/// nowhere.
const JVM: &[c_long] = &[
    SYS_clock_nanosleep,
    SYS_nanosleep,
    SYS_restart_syscall,
    SYS_socketpair,
];

/// A rule that holds when the bits of an argument under `mask` equal `value`.
fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule> {
    let compare = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
    Ok(SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        compare,
        u64::from(value as u32),
    )?])?)
}

pub(super) fn filter(role: Role) -> Result<BpfProgram> {
    let own: &[&[c_long]] = match role {
        Role::Compiler => &[PROGRAMS, COMPILER],
        Role::Host | Role::Interpreter => &[PROGRAMS, HOST],
        Role::Jvm => &[PROGRAMS, JVM],
        Role::Student => return student_filter(),
        Role::Script => return script_filter(),
    };
    let mut allowed: CallRules = own
        .concat()
        .iter()
        .chain(EVERYONE)
        .map(|&call| (call, Vec::new()))
        .collect();

    // Before Linux 6.2, Landlock lets a file that may only be read be emptied by opening it with
    // O_TRUNC. A file with no name would take space that the quota cannot see.
    let unnamed = O_TMPFILE & !O_DIRECTORY;
    let opening = |flags| {
        [
            masked(flags, unnamed | O_TRUNC, 0),
            masked(flags, unnamed | O_ACCMODE, O_WRONLY),
            masked(flags, unnamed | O_ACCMODE, O_RDWR),
        ]
    };
    allowed.insert(SYS_openat, opening(2).into_iter().collect::<Result<_>>()?);
    #[cfg(target_arch = "x86_64")]
    allowed.insert(SYS_open, opening(1).into_iter().collect::<Result<_>>()?);
    // The other commands take locks or aim signals at other processes.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    allowed.insert(
        SYS_fcntl,
        commands
            .into_iter()
            .map(|command| masked(1, !0, command))
            .collect::<Result<_>>()?,
    );
    allowed.insert(SYS_prlimit64, vec![masked(0, !0, 0)?]);
    if role == Role::Jvm {
        allowed.insert(SYS_clone, vec![masked(0, CLONE_THREAD, CLONE_THREAD)?]);
        allowed.insert(SYS_ioctl, vec![masked(1, !0, FIONREAD as c_int)?]);
    }
    if role == Role::Interpreter {
        let commands = [FIOCLEX, FIONCLEX].map(|command| masked(1, !0, command as c_int));
        allowed.insert(SYS_ioctl, commands.into_iter().collect::<Result<_>>()?);
    }
    compile(allowed, DENY, SeccompAction::Allow)
}

/// Lies on top of the host's filter and leaves only what everyone may do. It is compiled by the
/// kernel for each case, so it lists the few calls to take away.
fn student_filter() -> Result<BpfProgram> {
    let mut denied: CallRules = [PROGRAMS, HOST, &[SYS_prlimit64]]
        .concat()
        .into_iter()
        .map(|call| (call, Vec::new()))
        .collect();
    let waits = SeccompCondition::new(
        1,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::Ne,
        (FUTEX_WAKE | FUTEX_PRIVATE_FLAG) as u64,
    )?;
    denied.insert(SYS_futex, vec![SeccompRule::new(vec![waits])?]);
    compile(denied, SeccompAction::Allow, DENY)
}

/// Lies on top of the interpreter's filter, and takes away all that is the host's but threads.
fn script_filter() -> Result<BpfProgram> {
    let calls = HOST.iter().chain(&[SYS_execve]);
    let mut denied: CallRules = calls.map(|&call| (call, Vec::new())).collect();
    denied.insert(SYS_clone, vec![masked(0, CLONE_THREAD, 0)?]);
    compile(denied, SeccompAction::Allow, DENY)
}

fn compile(
    rules: CallRules,
    otherwise: SeccompAction,
    on_match: SeccompAction,
) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(
        rules,
        otherwise,
        on_match,
        std::env::consts::ARCH.try_into()?,
    )?
    .try_into()?)
}
