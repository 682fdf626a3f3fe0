use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use mazegrade_grader::text::{printable, shell_word};
use mazegrade_grader::{BuiltIn, Suite, assignment, files};

use crate::exit::Exit;
use crate::options::BUILT_IN;
use crate::terminal;

const EXAMPLES: BuiltIn = include!(concat!(env!("OUT_DIR"), "/assignments.rs"));

/// Copy the built-in cases and rubrics, or an example of an assignment, to adapt for a course
#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazegrade init my-cases\n  mazegrade init course --example labyrinth"
)]
pub(in crate::commands) struct Init {
    /// Where to put them. No file is overwritten
    dir: PathBuf,
    /// Copy this assignment, with a right and a wrong solution
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(example_names()))]
    example: Option<String>,
}

fn example_names() -> impl Iterator<Item = &'static str> {
    EXAMPLES
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(assignment::FILE)?.strip_suffix('/'))
}

impl Init {
    pub(super) fn run(self) -> Result<Exit> {
        let (schemas, cases): (Vec<_>, Vec<_>) = BUILT_IN
            .iter()
            .partition(|(name, _)| name.ends_with(".schema.json"));
        let mut copies = match &self.example {
            Some(name) => EXAMPLES
                .iter()
                .filter(|(path, _)| path.split('/').next() == Some(name))
                .collect(),
            None => cases,
        };
        for file in copies.iter().map(|(name, _)| self.dir.join(name)) {
            ensure!(
                file.symlink_metadata().is_err(),
                "{} already exists; nothing was written",
                file.display()
            );
        }
        copies.extend(
            schemas
                .into_iter()
                .filter(|(name, _)| self.dir.join(name).symlink_metadata().is_err()),
        );
        for (name, content) in copies {
            files::write_new(&self.dir.join(name), content)?;
        }
        let folder = self.dir.to_string_lossy();
        let (shown, word) = (printable(&folder), shell_word(&folder));
        terminal::print(&match &self.example {
            Some(name) => format!(
                "copied {name} into {shown}. Edit its {}, and rename its folder as you like\n\
                 Next: mazegrade suite --assignment {name} --cases {word}\n",
                assignment::FILE
            ),
            None => format!(
                "copied {} cases with their snapshots and rubrics into {shown}\n\
                 Next: mazegrade grade --cases {word}\n",
                Suite::built_in(BUILT_IN).cases(&[]).len(),
            ),
        })?;
        Ok(Exit::Done)
    }
}
