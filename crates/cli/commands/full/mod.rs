//! The commands that the quick build leaves out.

mod answer;
mod demo;
mod generate;
mod init;
mod solve;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use crate::exit::Exit;
use crate::terminal;

#[derive(Subcommand)]
pub(super) enum Command {
    Init(init::Init),
    Solve(solve::Solve),
    Watch(watch::Watch),
    Generate(generate::Generate),
    Demo(demo::Demo),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  mazegrade completions bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(super) fn run(self, interface: fn() -> clap::Command) -> Result<Exit> {
        match self {
            Self::Init(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Demo(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut interface(), "mazegrade", &mut script);
                terminal::print(&String::from_utf8_lossy(&script))?;
                Ok(Exit::Done)
            }
        }
    }
}
