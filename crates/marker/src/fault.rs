//! Faults of the tool or the machine, as against a student's mistakes and bad input.

use std::io::{self, ErrorKind};

/// Something wrong with the tool or the machine. It never becomes a mark.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    /// Whether an error comes from a `Fault`, or from a disk or system that has failed or run out.
    pub fn is_behind(error: &anyhow::Error) -> bool {
        error.is::<Self>()
            || error
                .chain()
                .filter_map(|cause| cause.downcast_ref())
                .any(is_machine_error)
    }
}

/// Whether the system failed. The content of a file cannot cause any of these.
pub fn is_machine_error(error: &io::Error) -> bool {
    /// `EIO`, `EAGAIN`, `ENOMEM`, `ENFILE` and `EMFILE`.
    const NUMBERS: [i32; 5] = [5, 11, 12, 23, 24];
    const KINDS: [ErrorKind; 4] = [
        ErrorKind::StorageFull,
        ErrorKind::QuotaExceeded,
        ErrorKind::FileTooLarge,
        ErrorKind::StaleNetworkFileHandle,
    ];
    KINDS.contains(&error.kind())
        || cfg!(unix)
            && error
                .raw_os_error()
                .is_some_and(|number| NUMBERS.contains(&number))
}

impl Fault {
    /// Confined code cannot send `SIGKILL`, so the system did.
    pub(crate) fn killed() -> Self {
        Self(
            "the system killed a process, perhaps for lack of memory. Try again with fewer --jobs"
                .into(),
        )
    }
}
