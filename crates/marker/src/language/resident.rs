//! Keeps one of our drivers alive between requests, and starts another when it is lost.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use crate::Sandbox;
use crate::sandbox::{Process, Reply, sweep};
use crate::source::SourceFile;

const MOST_PATH_PARTS: usize = 3;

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

    /// Lays files out for the next request, each under its own name and under its folder's.
    pub(super) fn provide(&self, files: &[SourceFile]) {
        for file in files {
            let is_plain = |part: &&str| !["", ".", ".."].contains(part);
            let parts: Vec<&str> = file.path.split('/').filter(is_plain).collect();
            for kept in 1..=parts.len().min(MOST_PATH_PARTS) {
                let path = self
                    .folder
                    .path()
                    .join(parts[parts.len() - kept..].join("/"));
                // A name may be taken, or too long. The program then misses the file, and says so.
                _ = fs::create_dir_all(path.parent().unwrap_or(self.folder.path()))
                    .and_then(|()| File::create_new(&path)?.write_all(file.text.as_bytes()));
            }
        }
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
