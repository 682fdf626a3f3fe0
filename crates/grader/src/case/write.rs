//! A case as the text of its file.

use mazegrade_core::generate::Recipe;
use mazegrade_core::{Maze, Pos, StartRule, draw, is_reachable, read, routes};

use crate::assignment::Spec;
use crate::text::indent;

/// A wider grid is written with nothing between its cells.
const MOST_SPACED_COLS: usize = 60;

/// A case that is still to be written.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    /// Whose case it is.
    pub assignment: &'a Spec,
    /// What the case is for.
    pub title: Option<&'a str>,
    /// The skill that it tests.
    pub group: Option<&'a str>,
    /// Whether students may see it.
    pub is_example: bool,
    /// The grid, start and goal.
    pub maze: &'a Maze,
    /// The recipe that gave the grid, to be written in its place.
    pub recipe: Option<&'a Recipe>,
    /// A maze that a student's program solves first.
    pub earlier: Option<&'a Maze>,
}

impl<'a> Draft<'a> {
    /// A case that has only its maze.
    pub fn new(assignment: &'a Spec, maze: &'a Maze) -> Self {
        Self {
            assignment,
            title: None,
            group: None,
            is_example: false,
            maze,
            recipe: None,
            earlier: None,
        }
    }

    /// The case file, claiming the answer that the reference solver gives.
    pub fn to_toml(&self) -> String {
        let (spec, maze) = (self.assignment, self.maze);
        let mut text = String::new();
        for (key, value) in [
            ("title", self.title),
            ("assignment", Some(&spec.name)),
            ("group", self.group),
        ] {
            text.extend(value.map(|value| format!("{key} = {}\n", quoted(value))));
        }
        if self.is_example {
            text += "example = true\n";
        }
        match self.recipe {
            Some(recipe) => text += &(ends(maze, spec) + &generate_table(recipe)),
            None => text += &inline(maze, spec),
        }
        if let Some(earlier) = self.earlier {
            text += &format!("\n[earlier]\n{}", inline(earlier, spec));
        }
        text + &format!("\n[expect]\nreachable = {}\n", has_path(maze, spec))
    }
}

/// A case file in as few lines as it can have, to fit in a message.
pub fn short_toml(spec: &Spec, maze: &Maze, earlier: Option<&Maze>) -> String {
    let keys = |maze: &Maze| {
        let rows = draw::packed(maze.grid(), spec.rules.notation);
        format!("maze = {}\n{}", quoted(&rows.join("\n")), ends(maze, spec))
    };
    let earlier = earlier
        .map(|earlier| indent(&keys(earlier), "earlier."))
        .unwrap_or_default();
    format!(
        "assignment = {}\n{}{earlier}expect.reachable = {}\n",
        quoted(&spec.name),
        keys(maze),
        has_path(maze, spec)
    )
}

/// A JSON string is a TOML string too, but for the delete character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}

fn has_path(maze: &Maze, spec: &Spec) -> bool {
    let moves = spec.rules.moves;
    if moves.is_four() {
        is_reachable(maze)
    } else {
        routes::first(maze, moves).is_some()
    }
}

fn inline(maze: &Maze, spec: &Spec) -> String {
    let (grid, notation) = (maze.grid(), spec.rules.notation);
    let rows = if grid.cols() <= MOST_SPACED_COLS && !read::is_verbatim(notation) {
        draw::plain(grid, notation)
    } else {
        draw::packed(grid, notation).join("\n") + "\n"
    };
    // An editor would drop a space from the end of a line.
    let rows = rows
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace(" \n", "\\u0020\n");
    format!("maze = \"\"\"\n{rows}\"\"\"\n{}", ends(maze, spec))
}

fn ends(maze: &Maze, spec: &Spec) -> String {
    let key = |name: &str, pos: Pos| format!("{name} = [{}, {}]\n", pos.row, pos.col);
    let is_implied = spec.rules.start == StartRule::Corner && maze.start() == Pos::default();
    let start = (!is_implied).then(|| key("start", maze.start()));
    let goal = maze.goal().cell().map(|goal| key("goal", goal));
    start.into_iter().chain(goal).collect()
}

fn generate_table(recipe: &Recipe) -> String {
    let Recipe {
        style,
        rows,
        cols,
        seed,
        no_exit,
        min_path,
        ..
    } = *recipe;
    let mut text =
        format!("\n[generate]\nstyle = \"{style}\"\nsize = [{rows}, {cols}]\nseed = {seed}\n");
    if no_exit {
        text += "no_exit = true\n";
    }
    if min_path > 0 {
        text += &format!("min_path = {min_path}\n");
    }
    text
}
