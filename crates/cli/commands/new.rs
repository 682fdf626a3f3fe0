use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use mazegrade_core::{Assignment, Goal, GoalRule, Maze};
use mazegrade_grader::case::Draft;
use mazegrade_grader::text::printable;
use mazegrade_grader::{Case, Judgement, files, judge, snapshot};

use crate::exit::Exit;
use crate::maze_input::MazeOptions;
use crate::options::{CasesOption, RecipeOptions, assignment_parser};
use crate::terminal;

const SCHEMA: &str = "case.schema.json";

/// Write a case and its snapshot, from a maze file or a seed
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade new rat/lab-3 --assignment rat --from maze.txt --goal 2,3
  mazegrade new traversal/loops --assignment traversal --style braid --size 15 --seed 7")]
#[command(mut_group("MazeOptions", |group| group.requires("from")))]
pub(super) struct New {
    /// The case's path under the cases folder, without `.toml`
    id: String,
    /// Which handout the case is for
    #[arg(long, short, value_parser = assignment_parser(), ignore_case = true)]
    assignment: Assignment,
    /// What the case is for
    #[arg(long)]
    title: Option<String>,
    /// Take the maze from this file (`-` is standard input) in place of generating one
    #[arg(long, value_name = "FILE", conflicts_with = "RecipeOptions")]
    from: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeOptions,
    #[command(flatten)]
    recipe: RecipeOptions,
    #[command(flatten)]
    cases: CasesOption,
}

impl New {
    pub(super) fn run(self) -> Result<Exit> {
        let id = self.id.strip_suffix(".toml").unwrap_or(&self.id);
        let is_name = |part: &str| {
            !part.is_empty()
                && !part.starts_with('.')
                && !part.contains(['\\', ':'])
                && printable(part) == part
        };
        ensure!(
            id.split('/').all(is_name),
            "`{id}` is not an id; use names joined by `/`, such as rat/lab-3"
        );
        ensure!(
            !id.rsplit('/')
                .take(1)
                .any(|name| name.eq_ignore_ascii_case("rubric")),
            "rubric.toml is not a case; pick another id"
        );
        let folder = self.cases.folder();
        let (name, snapshot_name) = (format!("{id}.toml"), format!("{id}.snap"));
        let [case_file, snapshot_file] = [&name, &snapshot_name].map(|name| folder.join(name));
        for file in [&case_file, &snapshot_file] {
            ensure!(
                file.symlink_metadata().is_err(),
                "{} already exists; nothing was written",
                file.display()
            );
        }

        let mut text = self.case_text()?;
        if folder.join(SCHEMA).is_file() {
            text.insert_str(
                0,
                &format!(
                    "#:schema {}{SCHEMA}\n",
                    "../".repeat(id.matches('/').count())
                ),
            );
        }
        let case = Case::parse(&text).map_err(|problems| anyhow!(problems.describe(&case_file)))?;
        let Judgement {
            answer,
            disagreements,
        } = judge(&case);
        let Some(answer) = answer.filter(|_| disagreements.is_empty()) else {
            terminal::note(&format!(
                "error: {}; nothing was written",
                disagreements[0].message
            ));
            return Ok(Exit::Failed);
        };
        if !folder.exists() {
            terminal::note(&format!(
                "{} is new and will hold this one case. `init` copies the built-in ones.",
                folder.display()
            ));
        }
        let body = snapshot::render(&case, &answer);
        files::write_new(&case_file, text)?;
        files::write_new(&snapshot_file, snapshot::file_text(&name, &body))?;
        terminal::print(&format!(
            "{body}\nwrote {} and its snapshot\nIt claims `reachable = {}`. Check that against \
             the picture.\n",
            printable(&case_file.to_string_lossy()),
            case.reachable.value,
        ))?;
        Ok(Exit::Done)
    }

    fn case_text(&self) -> Result<String> {
        let (maze, recipe) = match &self.from {
            Some(file) => (self.maze.load(file, Some(self.assignment))?.maze, None),
            None => {
                let recipe = self.recipe.recipe(self.assignment);
                (recipe.generate()?, Some(recipe))
            }
        };
        let assignment = self.assignment;
        let maze = match (assignment.rules().goal, maze.goal().cell()) {
            (GoalRule::Exit, Some(goal)) => {
                ensure!(
                    maze.grid().is_border(goal),
                    "a {assignment} looks for an exit, but the goal {goal} is not on the border"
                );
                Maze::new(maze.grid().clone(), maze.start(), Goal::Exit)?
            }
            (GoalRule::Cell, None) => {
                return Err(anyhow!("a {assignment} case needs --goal ROW,COL"));
            }
            _ => maze,
        };
        let draft = Draft {
            assignment,
            title: self.title.as_deref(),
            maze: &maze,
            recipe: recipe.as_ref(),
            earlier: None,
        };
        Ok(draft.to_toml())
    }
}
