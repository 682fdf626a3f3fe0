use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mazegrade_grader::files;
use mazegrade_grader::text::{count, printable, shell_word};
use mazegrade_marker::{SCRIPT, kit};

use super::marking::read_exam;
use crate::exit::Exit;
use crate::options::CasesOption;
use crate::terminal;

/// Write what students are given: starter files, and a self-test of the example cases
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade kit --assignment rat --out rat-kit")]
pub(in crate::commands) struct Kit {
    /// `rat`, `traversal`, or the name of your own assignment's folder
    #[arg(long, short, value_name = "NAME")]
    assignment: String,
    /// A new or empty folder
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    cases: CasesOption,
}

impl Kit {
    pub(super) fn run(self) -> Result<Exit> {
        let contents = kit(&read_exam(self.cases.suite()?, &self.assignment)?)?;
        let out = self.out.to_string_lossy();
        // Whatever else is in it would be handed out too.
        let is_free = !self.out.exists()
            || self
                .out
                .read_dir()
                .is_ok_and(|mut entries| entries.next().is_none());
        ensure!(is_free, "{out} is not an empty folder; nothing was written");
        for file in &contents {
            files::write_new(&self.out.join(&file.path), &file.text)?;
        }
        let script = self.out.join("selftest").join(SCRIPT);
        files::make_executable(&script)?;
        let examples = contents.iter().filter(|file| file.path.ends_with(".check"));
        terminal::print(&format!(
            "wrote a kit with {} into {}\nTry it on your own solution: sh {} FOLDER\n",
            count(examples.count(), "example"),
            printable(&out),
            shell_word(&script.to_string_lossy()),
        ))?;
        Ok(Exit::Done)
    }
}
