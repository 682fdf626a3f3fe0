//! A case as the text of its file.

use mazegrade_core::generate::Recipe;
use mazegrade_core::{Assignment, Maze, Pos, draw, is_reachable};

use crate::text::indent;

/// A case that is still to be written.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    /// Whose case it is.
    pub assignment: Assignment,
    /// What the case is for.
    pub title: Option<&'a str>,
    /// The grid, start and goal.
    pub maze: &'a Maze,
    /// The recipe that gave the grid, to be written in its place.
    pub recipe: Option<&'a Recipe>,
    /// A maze that a student's program solves first.
    pub earlier: Option<&'a Maze>,
}

impl Draft<'_> {
    /// The case file, claiming the answer that the reference solver gives.
    pub fn to_toml(&self) -> String {
        let assignment = self.assignment;
        // A JSON string is a TOML string too, but for the delete character.
        let quoted = |title| {
            serde_json::Value::from(title)
                .to_string()
                .replace('\u{7f}', "\\u007f")
        };
        let mut text = self
            .title
            .map(|title| format!("title = {}\n", quoted(title)))
            .unwrap_or_default();
        text += &format!("assignment = \"{assignment}\"\n");
        match self.recipe {
            Some(recipe) => text += &(ends(self.maze) + &generate_table(recipe)),
            None => text += &inline(self.maze, assignment),
        }
        if let Some(earlier) = self.earlier {
            text += &format!("\n[earlier]\n{}", inline(earlier, assignment));
        }
        text + &format!("\n[expect]\nreachable = {}\n", is_reachable(self.maze))
    }
}

/// A case file in as few lines as it can have, to fit in a message.
pub fn short_toml(assignment: Assignment, maze: &Maze, earlier: Option<&Maze>) -> String {
    let keys = |maze: &Maze| {
        format!(
            "maze = \"{}\"\n{}",
            draw::packed(maze.grid(), assignment).join("\\n"),
            ends(maze)
        )
    };
    let earlier = earlier
        .map(|earlier| indent(&keys(earlier), "earlier."))
        .unwrap_or_default();
    format!(
        "assignment = \"{assignment}\"\n{}{earlier}expect.reachable = {}\n",
        keys(maze),
        is_reachable(maze)
    )
}

fn inline(maze: &Maze, notation: Assignment) -> String {
    let grid = maze.grid();
    let rows = if grid.cols() <= 60 {
        draw::plain(grid, notation)
    } else {
        draw::packed(grid, notation).join("\n") + "\n"
    };
    format!("maze = \"\"\"\n{rows}\"\"\"\n{}", ends(maze))
}

fn ends(maze: &Maze) -> String {
    let key = |name: &str, pos: Pos| format!("{name} = [{}, {}]\n", pos.row, pos.col);
    match maze.goal().cell() {
        Some(food) if maze.start() == Pos::default() => key("goal", food),
        Some(food) => key("start", maze.start()) + &key("goal", food),
        None => key("start", maze.start()),
    }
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
