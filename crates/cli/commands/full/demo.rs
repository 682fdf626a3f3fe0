use anyhow::{Result, anyhow};
use clap::Args;
use mazegrade_core::generate::Recipe;
use mazegrade_core::{Assignment, Maze, draw, solve};
use mazegrade_grader::Suite;

use super::answer;
use crate::exit::Exit;
use crate::options::{BUILT_IN, seed_or_random};
use crate::terminal;

/// Run both handouts' sample programs
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade demo --seed 7")]
pub(in crate::commands) struct Demo {
    /// The seed of TestMaze's generated maze [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Demo {
    pub(super) fn run(self) -> Result<Exit> {
        let suite = Suite::built_in(BUILT_IN);
        let case = |name| {
            suite.load(name).map(|case| case.maze).map_err(|problem| anyhow!(problem.describe(&suite.path(name))))
        };
        let generated = Recipe::new(Assignment::Traversal, 12, 12, seed_or_random(self.seed)).generate()?;
        let sections = [
            section("Rat in a Maze: the first sample maze", &case("rat/handout-1.toml")?),
            section("Rat in a Maze: the second sample maze", &case("rat/handout-2.toml")?),
            section("TestMaze: the figure", &case("traversal/figure.toml")?),
            section("TestMaze: a sealed 12 x 12", &case("traversal/sealed-12.toml")?),
            section("TestMaze: a generated maze", &generated),
        ];
        terminal::print(&sections.join("\n"))?;
        Ok(Exit::Done)
    }
}

fn section(heading: &str, maze: &Maze) -> String {
    let assignment = Assignment::seeking(maze.goal());
    let solution = solve(maze, assignment.order());
    let path = solution.path.as_ref();
    let picture = match assignment {
        Assignment::Rat => draw::plain(&solution.on_path(), assignment),
        Assignment::Traversal => answer::picture(maze, path, assignment),
    };
    format!("{heading}\n{}\n{picture}", answer::verdict(maze, path.is_some(), path))
}
