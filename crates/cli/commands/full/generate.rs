use anyhow::Result;
use clap::Args;
use mazegrade_core::{Assignment, draw};

use crate::exit::Exit;
use crate::options::{RecipeOptions, assignment_parser};
use crate::terminal;

/// Print a random maze
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade generate --seed 7 --min-path 15
  mazegrade generate --style perfect --size 15x31 | mazegrade watch -
  mazegrade generate --assignment rat --style scatter --no-exit | mazegrade solve - --assignment rat")]
pub(in crate::commands) struct Generate {
    /// Whose notation, start and goal the maze has. A rat runs from the top left to the bottom
    /// right
    #[arg(long, short, default_value = "traversal", value_parser = assignment_parser(), ignore_case = true)]
    assignment: Assignment,
    #[command(flatten)]
    recipe: RecipeOptions,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let maze = self.recipe.recipe(self.assignment).generate()?;
        terminal::print(&draw::plain(maze.grid(), self.assignment))?;
        Ok(Exit::Done)
    }
}
