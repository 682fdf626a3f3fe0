use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use mazegrade_core::generate::{Layout, Random, Recipe, Sketch, Style};
use mazegrade_core::{Assignment, Goal, GoalRule, Maze, routes};
use mazegrade_grader::Suite;
use mazegrade_grader::assignment::Spec;
use mazegrade_grader::case::Draft;
use mazegrade_grader::text::printable;

use crate::exit::Exit;
use crate::maze_input::MazeOptions;
use crate::new_case::CaseFiles;
use crate::options::{CasesOption, RecipeOptions, find_assignment};
use crate::terminal;

/// How often a maze is drawn for an instructor's own rules.
const DRAWS: usize = 300;

/// Write a case and its snapshot, from a maze file or a seed
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade new rat/lab-3 --assignment rat --from maze.txt --goal 2,3
  mazegrade new traversal/loops --assignment traversal --style braid --size 15 --seed 7")]
#[command(mut_group("MazeOptions", |group| group.requires("from")))]
pub(super) struct New {
    /// The case's path under the cases folder, without `.toml`
    id: String,
    /// `rat`, `traversal`, or the name of your own assignment's folder
    #[arg(long, short, value_name = "NAME")]
    assignment: String,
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
        let name = id.rsplit('/').next().unwrap_or(id);
        ensure!(
            !["rubric", "assignment"].contains(&name.to_lowercase().as_str()),
            "{name}.toml is not a case; pick another id"
        );
        let folder = self.cases.folder();
        let mut suite = if folder.exists() {
            Suite::open(&folder)?
        } else {
            Suite::built_in(&[])
        };
        let spec = find_assignment(&mut suite, &self.assignment)?;
        let case = CaseFiles::prepare(
            folder.join(format!("{id}.toml")),
            self.case_text(&spec)?,
            &folder,
            &suite.specs,
        )?;
        case.check_is_new()?;
        if !folder.exists() {
            terminal::note(&format!(
                "{} is new and will hold this one case. `init` copies the built-in ones.",
                folder.display()
            ));
        }
        case.write()?;
        terminal::print(&format!(
            "{}\nwrote {} and its snapshot\nIt claims the verdict above. Check that against the picture.\n",
            case.body,
            printable(&case.file.to_string_lossy()),
        ))?;
        Ok(Exit::Done)
    }

    fn case_text(&self, spec: &Spec) -> Result<String> {
        let (maze, recipe) = match (&self.from, spec.base()) {
            (Some(file), _) => (self.maze.load(file, Some(spec.rules))?.maze, None),
            (None, Some(base)) => {
                let recipe = self.recipe.recipe(base);
                (recipe.generate()?, Some(recipe))
            }
            (None, None) => (
                within_rules(spec, self.recipe.recipe(Assignment::Rat))?,
                None,
            ),
        };
        let maze = match (spec.rules.goal, maze.goal().cell()) {
            (GoalRule::Exit, Some(goal)) => {
                ensure!(
                    maze.grid().is_border(goal),
                    "a {spec} looks for an exit, but the goal {goal} is not on the border"
                );
                Maze::new(maze.grid().clone(), maze.start(), Goal::Exit)?
            }
            (GoalRule::Exit, None) | (_, Some(_)) => maze,
            (_, None) => return Err(anyhow!("a {spec} case needs --goal ROW,COL")),
        };
        let draft = Draft {
            title: self.title.as_deref(),
            recipe: recipe.as_ref(),
            ..Draft::new(spec, &maze)
        };
        Ok(draft.to_toml())
    }
}

/// The recipes know only the handouts' rules, so this maze is written out in full.
fn within_rules(spec: &Spec, recipe: Recipe) -> Result<Maze> {
    let Recipe {
        style,
        rows,
        cols,
        seed,
        no_exit,
        min_path,
        ..
    } = recipe;
    let [least, most] = spec.rules.size;
    ensure!(
        least <= rows.min(cols) && rows.max(cols) <= most,
        "{spec} has sizes from {least} to {most}; give --size"
    );
    let layout = match style {
        Style::Dig => Layout::Trail,
        Style::Perfect => Layout::Corridors(0),
        Style::Braid => Layout::Corridors(rows * cols / 12),
        Style::Scatter => Layout::Scatter(70),
    };
    let sketch = Sketch {
        rows,
        cols,
        layout,
        is_cut: no_exit,
        has_far_ends: true,
    };
    let mut random = Random::new(seed);
    let fits = |maze: &Maze| {
        routes::shortest(maze, spec.rules.moves)
            .map_or(no_exit, |route| !no_exit && route.len() >= min_path)
    };
    let mut mazes = (0..DRAWS).filter_map(|_| sketch.draw(&spec.rules, &mut random));
    mazes.find(fits).with_context(|| {
        format!("no such maze keeps the promises of {spec}; try another --style or --size")
    })
}
