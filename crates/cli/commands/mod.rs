//! The commands, one file each.

mod accept;
#[cfg(feature = "full")]
mod full;
mod grade;
mod new;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::exit::Exit;

/// Grades maze assignments: Rat in a Maze (C++), maze traversal (Java), or your own
#[derive(Parser)]
#[command(
    name = "mazegrade",
    version,
    after_help = "Exit codes: 0 done, 1 something failed or lost points, 2 bad usage or input, 3 a fault \
         of the tool or machine."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Grade),
    Accept(accept::Accept),
    New(new::New),
    #[cfg(feature = "full")]
    #[command(flatten)]
    Full(full::Command),
}

impl Cli {
    pub(crate) fn run(self) -> Result<Exit> {
        match self.command {
            Command::Grade(command) => command.run(),
            Command::Accept(command) => command.run(),
            Command::New(command) => command.run(),
            #[cfg(feature = "full")]
            Command::Full(command) => command.run(<Self as clap::CommandFactory>::command),
        }
    }
}
