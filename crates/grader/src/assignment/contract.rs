//! What a program of an instructor's own assignment reads and prints.

use mazegrade_core::{CellSet, Direction, Maze, Pos, Rules};
use serde::Deserialize;

use super::{Field, Key, Template};

/// What the input's file is called, where there is one.
const INPUT_FILE: &str = "maze.txt";

/// What a program is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Whether there is a path.
    Reachable,
    /// Any simple path.
    Path,
    /// A shortest path, or its length.
    Shortest,
    /// The number of simple paths.
    Count,
    /// Every simple path.
    All,
}

impl Question {
    /// Whether the answer takes in every path.
    pub const fn is_exhaustive(self) -> bool {
        matches!(self, Self::Count | Self::All)
    }
}

/// One of the course's own files.
#[derive(Clone, Debug)]
pub struct CourseFile {
    /// With `/` between its parts.
    pub path: String,
    /// With `\n` line endings.
    pub text: String,
}

/// The keys of `assignment.toml` that are not about the maze itself.
#[derive(Clone, Debug)]
pub struct Contract {
    /// What is asked.
    pub question: Question,
    /// The text between the cells of a grid.
    pub separator: String,
    /// Whether paths must be those of a recursive search in the rules' order.
    pub is_ordered: bool,
    /// The number of the first row and column.
    pub first_index: usize,
    /// What a program reads.
    pub input: Template,
    /// Its command-line arguments.
    pub args: Vec<Template>,
    /// What it prints.
    pub output: Template,
    /// What it prints when there is no path.
    pub no_path: Option<Template>,
    /// One cell of a path.
    pub cell: Template,
    /// The text between two.
    pub between: String,
    /// The symbol of the path in a printed grid.
    pub mark: char,
    /// The symbol of a dead end there.
    pub tried: Option<char>,
    /// The instructor's code that calls the student's.
    pub driver: Option<CourseFile>,
    /// The course's files that every program is built or run with.
    pub provided: Vec<CourseFile>,
}

/// How a program is run on one maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// The input's text.
    pub input: String,
    /// The file that has it. Otherwise it is on standard input.
    pub file: Option<&'static str>,
    /// The command-line arguments.
    pub args: Vec<String>,
}

impl Contract {
    /// What a program is given for a maze.
    pub fn invocation(&self, rules: &Rules, maze: &Maze) -> Invocation {
        let (grid, start) = (maze.grid(), maze.start());
        let goal = maze.goal().cell().unwrap_or_default();
        let index = |index: usize| (index + self.first_index).to_string();
        let value = |field| match field {
            Field::Rows => grid.rows().to_string(),
            Field::Cols => grid.cols().to_string(),
            Field::StartRow => index(start.row),
            Field::StartCol => index(start.col),
            Field::GoalRow => index(goal.row),
            Field::GoalCol => index(goal.col),
            Field::File => INPUT_FILE.into(),
            _ => self.grid(maze, |pos| symbol_at(rules, maze, pos)),
        };
        let has_file = self.args.iter().any(|argument| argument.has(Field::File));
        Invocation {
            input: self.input.fill(value),
            file: has_file.then_some(INPUT_FILE),
            args: self
                .args
                .iter()
                .map(|argument| argument.fill(value))
                .collect(),
        }
    }

    /// One right output.
    pub fn right_output(&self, rules: &Rules, maze: &Maze, key: &Key) -> String {
        if let Some(no_path) = self.no_path.as_ref().filter(|_| key.fewest_cells.is_none()) {
            return self.answer(no_path, rules, maze, &[], 0);
        }
        if self.question != Question::All {
            let route = key.routes.first().map_or(&[][..], Vec::as_slice);
            return self.answer(&self.output, rules, maze, route, key.count);
        }
        let answer = |route: &Vec<Pos>| self.answer(&self.output, rules, maze, route, key.count);
        key.routes.iter().map(answer).collect::<Vec<_>>().join("\n")
    }

    fn answer(
        &self,
        template: &Template,
        rules: &Rules,
        maze: &Maze,
        route: &[Pos],
        count: u64,
    ) -> String {
        let text = template.fill(|field| match field {
            Field::Steps => route.len().saturating_sub(1).to_string(),
            Field::Cells => route.len().to_string(),
            Field::Count => count.to_string(),
            Field::Moves => {
                let ways = route
                    .windows(2)
                    .filter_map(|pair| Direction::between(pair[0], pair[1]));
                ways.map(Direction::letter).collect()
            }
            Field::Path => self.path(route),
            Field::Grid => self.marked(rules, maze, &maze.grid().with_only(route.iter().copied())),
            _ => "...".into(),
        });
        text.trim_end_matches('\n').to_owned()
    }

    fn path(&self, route: &[Pos]) -> String {
        let cell = |pos: &Pos| {
            self.cell.fill(|field| {
                let index = if field == Field::Row {
                    pos.row
                } else {
                    pos.col
                };
                (index + self.first_index).to_string()
            })
        };
        let between = match self.between.as_str() {
            "" if cell(&Pos::default()).contains(' ') => "\n",
            "" => " ",
            text => text,
        };
        route.iter().map(cell).collect::<Vec<_>>().join(between)
    }

    fn marked(&self, rules: &Rules, maze: &Maze, on_path: &CellSet) -> String {
        self.grid(maze, |pos| match symbol_at(rules, maze, pos) {
            symbol if symbol == rules.notation.open && on_path.contains(pos) => self.mark,
            symbol if symbol == self.mark => rules.notation.wall,
            symbol => symbol,
        })
    }

    fn grid(&self, maze: &Maze, symbol: impl Fn(Pos) -> char) -> String {
        let mut text = String::new();
        for pos in maze.grid().cells() {
            match (pos.row, pos.col) {
                (0, 0) => {}
                (_, 0) => text.push('\n'),
                _ => text += &self.separator,
            }
            text.push(symbol(pos));
        }
        text
    }
}

/// What the input shows in a cell.
fn symbol_at(rules: &Rules, maze: &Maze, pos: Pos) -> char {
    let [start, goal] = rules.markers();
    let start = start.filter(|_| pos == maze.start());
    let goal = goal.filter(|_| maze.goal().cell() == Some(pos));
    start
        .or(goal)
        .unwrap_or(rules.notation.symbol(maze.grid().is_open(pos)))
}
