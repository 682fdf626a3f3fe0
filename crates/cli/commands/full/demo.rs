use anyhow::{Context, Result, anyhow};
use clap::Args;
use mazegrade_core::generate::Recipe;
use mazegrade_core::{Assignment, Maze, Output, draw, solve};
use mazegrade_grader::Suite;

use super::answer;
use crate::exit::Exit;
use crate::options::{BUILT_IN, seed_or_random};
use crate::terminal;

/// Each one's heading and case.
const SAMPLES: [(&str, &str); 4] = [
    ("Rat in a Maze: the first sample maze", "rat/handout-1.toml"),
    (
        "Rat in a Maze: the second sample maze",
        "rat/handout-2.toml",
    ),
    ("TestMaze: the figure", "traversal/figure.toml"),
    ("TestMaze: a sealed 12 x 12", "traversal/sealed-12.toml"),
];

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
        let mut sections = Vec::new();
        for (heading, name) in SAMPLES {
            let case = suite
                .load(name)
                .map_err(|problem| anyhow!(problem.describe(&suite.path(name))))?;
            sections.push(section(
                heading,
                &case.maze,
                case.assignment
                    .base()
                    .context("a built-in case has a handout")?,
            ));
        }
        let recipe = Recipe::new(Assignment::Traversal, 12, 12, seed_or_random(self.seed));
        sections.push(section(
            "TestMaze: a generated maze",
            &recipe.generate()?,
            recipe.assignment,
        ));
        terminal::print(&sections.join("\n"))?;
        Ok(Exit::Done)
    }
}

fn section(heading: &str, maze: &Maze, handout: Assignment) -> String {
    let rules = handout.rules();
    let solution = solve(maze, rules.order);
    let path = solution.path.as_ref();
    let picture = match handout.output() {
        Output::VisitedMatrix => draw::visited(&solution.on_path()),
        Output::MarkedMaze => answer::picture(maze, path, rules.notation),
    };
    format!(
        "{heading}\n{}\n{picture}",
        answer::verdict(maze, path.is_some(), path)
    )
}
