//! A validated case.

mod file;
mod write;

use std::str::FromStr;

use mazegrade_core::generate::{Recipe, RecipeError, Style};
use mazegrade_core::{Assignment, Goal, GoalRule, Grid, Maze, MazeError, Pos, read};
use toml::Spanned;
pub use write::{Draft, short_toml};

use crate::problem::{Problem, line_of, parse_toml};
use file::{CaseFile, Generate, Position, Size};

/// One maze and the answer that its author claims.
#[derive(Clone, Debug)]
pub struct Case {
    /// What the case is for.
    pub title: Option<String>,
    /// Whose notation and direction order apply.
    pub assignment: Assignment,
    /// The grid, start and goal.
    pub maze: Maze,
    /// A maze that a student's program solves first, in the same process.
    pub earlier: Option<Maze>,
    /// False if the author keeps the case for the reference solvers.
    pub marks: bool,
    /// The skill that the case tests.
    pub group: Option<String>,
    /// Whether the handout prints it.
    pub is_example: bool,
    /// Whether the author says that the goal can be reached.
    pub reachable: Claim<bool>,
    /// The path, if the author gives one.
    pub path: Option<Claim<Vec<Pos>>>,
}

/// A value from `[expect]`.
#[derive(Clone, Debug)]
pub struct Claim<T> {
    /// What is claimed.
    pub value: T,
    /// The line that claims it.
    pub line: usize,
}

impl Case {
    /// Reads a case file's text.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let file: CaseFile = parse_toml(source)?;
        let reader = Reader {
            source,
            assignment: named(source, &file.assignment)?,
        };
        let maze = match (&file.maze, &file.generate) {
            (Some(text), None) => reader.inline(text, &file.start, &file.goal)?,
            (None, Some(recipe)) => reader.generated(recipe, &file.start, &file.goal)?,
            (Some(_), Some(recipe)) => {
                return Err(reader.problem(recipe, "give `maze` or `[generate]`, not both"));
            }
            (None, None) => {
                return Err(Problem::at(
                    source,
                    0,
                    "the case needs a `maze` or a `[generate]` table",
                ));
            }
        };
        let earlier = file
            .earlier
            .map(|first| reader.inline(&first.maze, &first.start, &first.goal))
            .transpose()?;
        let path = file.expect.path.map(|path| {
            let cells = path
                .get_ref()
                .iter()
                .map(|cell| reader.position(&path, cell));
            cells
                .collect::<Result<_, _>>()
                .map(|cells| reader.claim(&path, cells))
        });
        Ok(Self {
            title: file.title,
            assignment: reader.assignment,
            maze,
            earlier,
            marks: file.marks.unwrap_or(true),
            group: file
                .group
                .map(|name| name.trim().to_lowercase())
                .filter(|name| !name.is_empty()),
            is_example: file.example.unwrap_or(false),
            reachable: reader.claim(&file.expect.reachable, *file.expect.reachable.get_ref()),
            path: path.transpose()?,
        })
    }
}

fn named<T: FromStr<Err = &'static str>>(
    source: &str,
    name: &Spanned<String>,
) -> Result<T, Problem> {
    name.get_ref().parse().map_err(|known| {
        Problem::at(
            source,
            name.span().start,
            format!("`{name}` is not known: {known}", name = name.get_ref()),
        )
    })
}

type Place = Option<Spanned<Position>>;

struct Reader<'a> {
    source: &'a str,
    assignment: Assignment,
}

impl Reader<'_> {
    fn problem<T>(&self, value: &Spanned<T>, message: impl std::fmt::Display) -> Problem {
        Problem::at(self.source, value.span().start, message)
    }

    fn claim<T, U>(&self, key: &Spanned<U>, value: T) -> Claim<T> {
        Claim {
            value,
            line: line_of(self.source, key.span().start),
        }
    }

    fn position<T>(&self, key: &Spanned<T>, numbers: &[usize]) -> Result<Pos, Problem> {
        <[usize; 2]>::try_from(numbers)
            .map(Pos::from)
            .map_err(|_| self.problem(key, "a position is [row, column]"))
    }

    fn inline(&self, text: &Spanned<String>, start: &Place, goal: &Place) -> Result<Maze, Problem> {
        let grid = read::grid(text.get_ref(), self.assignment).map_err(|error| {
            // TOML drops a line break right after the opening quotes, and one written as `\n` takes
            // no line.
            let breaks = self.source[text.span()].matches('\n').count();
            let dropped = breaks
                .saturating_sub(text.get_ref().matches('\n').count())
                .min(1);
            let line =
                line_of(self.source, text.span().start) + (dropped + error.line - 1).min(breaks);
            Problem::on_line(
                self.source,
                line,
                format!("this line of the maze {}", error.problem),
            )
        })?;
        self.place(text, grid, None, start, goal)
    }

    fn generated(
        &self,
        table: &Spanned<Generate>,
        start: &Place,
        goal: &Place,
    ) -> Result<Maze, Problem> {
        let Generate {
            style,
            size,
            seed,
            no_exit,
            min_path,
        } = table.get_ref();
        let style: Style = style
            .as_ref()
            .map(|name| named(self.source, name))
            .transpose()?
            .unwrap_or_default();
        let [rows, cols] = match *size.get_ref() {
            Size::Square(side) => [side; 2],
            Size::Rectangle(sides) => sides,
        };
        let recipe = Recipe {
            style,
            no_exit: *no_exit,
            min_path: *min_path,
            ..Recipe::new(self.assignment, rows, cols, *seed)
        };
        let maze = recipe.generate().map_err(|error| match error {
            RecipeError::Size(_) | RecipeError::NoRoomForBorder => self.problem(size, error),
            _ => self.problem(table, error),
        })?;
        self.place(table, maze.grid().clone(), maze.goal().cell(), start, goal)
    }

    fn place<T>(
        &self,
        key: &Spanned<T>,
        grid: Grid,
        food: Option<Pos>,
        start: &Place,
        goal: &Place,
    ) -> Result<Maze, Problem> {
        let cell = |place: &Place| {
            place
                .as_ref()
                .map(|place| self.position(place, place.get_ref()))
                .transpose()
        };
        let at = |place: &Place, message: String| {
            Problem::at(
                self.source,
                place.as_ref().map_or(key.span(), Spanned::span).start,
                message,
            )
        };
        let assignment = self.assignment;
        let target = match (assignment.rules().goal, cell(goal)?.or(food)) {
            (GoalRule::Cell, Some(food)) => Goal::Cell(food),
            (GoalRule::Cell, None) => {
                return Err(at(
                    goal,
                    format!("a {assignment} case needs `goal = [row, column]` above `[expect]`"),
                ));
            }
            (GoalRule::Exit, None) => Goal::Exit,
            (GoalRule::Exit, Some(_)) => {
                return Err(at(
                    goal,
                    format!("a {assignment} looks for any exit, so it has no `goal`"),
                ));
            }
        };
        Maze::with_default_start(grid, cell(start)?, target).map_err(|error| match error {
            MazeError::StartOutside(..) => at(start, error.to_string()),
            MazeError::GoalOutside(..) => at(goal, error.to_string()),
            MazeError::NoSingleEntry(_) => {
                at(start, format!("{error}; give `start = [row, column]`"))
            }
        })
    }
}
