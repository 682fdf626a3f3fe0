//! The commands that the quick build leaves out.

mod answer;
mod audit;
mod check;
mod class;
mod demo;
mod generate;
mod gradescope;
mod init;
mod kit;
mod marking;
mod review;
mod solve;
mod suite;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use crate::exit::Exit;
use crate::terminal;

#[derive(Subcommand)]
pub(super) enum Command {
    Init(init::Init),
    Suite(suite::WriteSuite),
    Solve(solve::Solve),
    Watch(watch::Watch),
    Generate(generate::Generate),
    Demo(demo::Demo),
    Kit(kit::Kit),
    Check(check::Check),
    Class(class::Class),
    Review(review::Review),
    Gradescope(gradescope::Gradescope),
    Audit(audit::Audit),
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
            Self::Suite(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Demo(command) => command.run(),
            Self::Kit(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Class(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Gradescope(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut interface(), "mazegrade", &mut script);
                terminal::print(&String::from_utf8_lossy(&script))?;
                Ok(Exit::Done)
            }
        }
    }
}
