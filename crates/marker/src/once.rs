//! Work that is done once for all submissions.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

/// Remembers only success. A failure may be the machine's, and gone by the next try.
#[derive(Default)]
pub(crate) struct UntilDone(Mutex<bool>);

impl UntilDone {
    /// Does `work` unless it has succeeded before. Other threads wait meanwhile.
    pub(crate) fn run(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut is_done = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !*is_done {
            work()?;
            *is_done = true;
        }
        Ok(())
    }
}
