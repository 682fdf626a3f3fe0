//! Keeps one of our drivers alive between requests, and starts another when it is lost.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use crate::Sandbox;
use crate::sandbox::{Process, Reply, sweep};

/// What came of a request. After any but `Fields`, the driver is gone.
pub(super) enum Response {
    Fields(Vec<Vec<u8>>),
    /// Nothing, within the wall-clock limit.
    Silent,
    /// Its files passed their quota.
    OverQuota,
    /// It ended by itself, having written this to standard error.
    Ended(String),
}

pub(super) struct Resident {
    process: Option<Process>,
    /// Its working folder, which is emptied after each request.
    folder: TempDir,
}

impl Resident {
    pub(super) fn new(sandbox: &Sandbox) -> Result<Self> {
        Ok(Self {
            process: None,
            folder: sandbox.scratch()?,
        })
    }

    /// Sends a request. If no driver is running, `start` starts one in the folder that it is given.
    pub(super) fn ask(
        &mut self,
        start: impl FnOnce(&Path) -> Result<Process>,
        request: &[impl AsRef<[u8]>],
        wall: Duration,
    ) -> Result<Response> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => start(self.folder.path())?,
        };
        let response = match process.ask(request, wall)? {
            Reply::Fields(fields) => Response::Fields(fields),
            Reply::Silent => Response::Silent,
            Reply::OverQuota => Response::OverQuota,
            Reply::Ended => {
                process.check_not_killed()?;
                Response::Ended(process.log())
            }
        };
        if let Response::Fields(_) = response {
            self.process = Some(process);
        } else {
            drop(process);
        }
        sweep(self.folder.path());
        Ok(response)
    }

    /// Ends a driver that cannot take another request.
    pub(super) fn dismiss(&mut self) {
        self.process = None;
    }
}
