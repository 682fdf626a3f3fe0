use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mazegrade_grader::text::{printable, shell_word};
use mazegrade_grader::{Suite, files};

use crate::exit::Exit;
use crate::options::BUILT_IN;
use crate::terminal;

/// Copy the built-in cases and rubrics into a folder, to adapt for a course
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade init my-cases")]
pub(in crate::commands) struct Init {
    /// Where to put them. No file is overwritten
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> Result<Exit> {
        for file in BUILT_IN.iter().map(|(name, _)| self.dir.join(name)) {
            ensure!(
                file.symlink_metadata().is_err(),
                "{} already exists; nothing was written",
                file.display()
            );
        }
        for (name, content) in BUILT_IN {
            files::write_new(&self.dir.join(name), content)?;
        }
        let folder = self.dir.to_string_lossy();
        terminal::print(&format!(
            "copied {} cases with their snapshots and rubrics into {}\nNext: mazegrade grade \
             --cases {}\n",
            Suite::built_in(BUILT_IN).cases(&[]).len(),
            printable(&folder),
            shell_word(&folder),
        ))?;
        Ok(Exit::Done)
    }
}
