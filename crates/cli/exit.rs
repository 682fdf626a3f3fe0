//! Exit codes.

use std::io;
use std::process::ExitCode;

use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Fault = 3,
    #[cfg(feature = "full")]
    Interrupted = 130,
}

impl Exit {
    pub(crate) fn done_if(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }

    /// Prints an error and picks its code. A reader that closed the pipe has all it wanted.
    pub(crate) fn report(error: &anyhow::Error) -> Self {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Done;
        }
        terminal::note(&format!("error: {error:#}"));
        #[cfg(feature = "full")]
        if mazegrade_marker::Fault::is_behind(error) {
            return Self::Fault;
        }
        Self::BadInput
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
