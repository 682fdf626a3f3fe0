//! The `mazegrade` program: arguments in, one command run, an exit code out.

mod commands;
mod exit;
mod maze_input;
mod new_case;
mod options;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use exit::Exit;

fn main() -> ExitCode {
    let cli = commands::Cli::parse();
    // The panic message has been printed by now. A bug of ours must not exit like a failed case.
    let exit = std::panic::catch_unwind(|| cli.run()).unwrap_or(Ok(Exit::Fault));
    exit.unwrap_or_else(|error| Exit::report(&error)).into()
}
