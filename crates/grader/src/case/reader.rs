//! From a case file's values to its mazes, with the line of each mistake.

use std::str::FromStr;

use mazegrade_core::generate::{Recipe, RecipeError, Style};
use mazegrade_core::{Assignment, Goal, GoalRule, Grid, Maze, MazeError, Pos, read};
use toml::Spanned;

use super::file::{Generate, Position, Size};
use crate::Problem;
use crate::problem::line_of;

pub(super) fn named<T: FromStr<Err = &'static str>>(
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

pub(super) fn position<T>(
    source: &str,
    key: &Spanned<T>,
    numbers: &[usize],
) -> Result<Pos, Problem> {
    <[usize; 2]>::try_from(numbers)
        .map(Pos::from)
        .map_err(|_| Problem::at(source, key.span().start, "a position is [row, column]"))
}

type Place = Option<Spanned<Position>>;

/// Each method gives nothing once it has noted a problem.
pub(super) struct Reader<'a> {
    pub(super) source: &'a str,
    /// Keys that are wrong, and have been reported.
    pub(super) dropped: &'a [String],
    pub(super) problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    pub(super) fn check<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    pub(super) fn refuse<T, U>(
        &mut self,
        value: &Spanned<U>,
        message: impl std::fmt::Display,
    ) -> Option<T> {
        self.check(Err(Problem::at(self.source, value.span().start, message)))
    }

    /// Notes that one of these keys is missing, unless it is there and wrong.
    pub(super) fn miss<T>(&mut self, keys: &[&str], problem: Problem) -> Option<T> {
        if !self.dropped.iter().any(|key| keys.contains(&key.as_str())) {
            self.problems.push(problem);
        }
        None
    }

    pub(super) fn inline(
        &mut self,
        assignment: Assignment,
        text: &Spanned<String>,
        start: &Place,
        goal: &Place,
    ) -> Option<Maze> {
        let source = self.source;
        let grid = read::grid(text.get_ref(), assignment).map_err(|error| {
            // TOML drops a line break right after the opening quotes, and one written as `\n` takes
            // no line.
            let breaks = source[text.span()].matches('\n').count();
            let dropped = breaks
                .saturating_sub(text.get_ref().matches('\n').count())
                .min(1);
            let line = line_of(source, text.span().start) + (dropped + error.line - 1).min(breaks);
            Problem::on_line(
                source,
                line,
                format!("this line of the maze {}", error.problem),
            )
        });
        let grid = self.check(grid);
        self.place(assignment, text, grid, None, start, goal)
    }

    pub(super) fn generated(
        &mut self,
        assignment: Assignment,
        table: &Spanned<Generate>,
        start: &Place,
        goal: &Place,
    ) -> Option<Maze> {
        let Generate {
            style,
            size,
            seed,
            no_exit,
            min_path,
        } = table.get_ref();
        let style = match style {
            Some(name) => self.check(named(self.source, name))?,
            None => Style::default(),
        };
        let [rows, cols] = match *size.get_ref() {
            Size::Square(side) => [side; 2],
            Size::Rectangle(sides) => sides,
        };
        let recipe = Recipe {
            style,
            no_exit: *no_exit,
            min_path: *min_path,
            ..Recipe::new(assignment, rows, cols, *seed)
        };
        match recipe.generate() {
            Ok(maze) => {
                let (grid, food) = (maze.grid().clone(), maze.goal().cell());
                self.place(assignment, table, Some(grid), food, start, goal)
            }
            Err(error @ (RecipeError::Size(_) | RecipeError::NoRoomForBorder)) => {
                self.refuse(size, error)
            }
            Err(error) => self.refuse(table, error),
        }
    }

    /// The cell of a key that may be absent. Nothing if it is wrong.
    fn cell(
        &mut self,
        place: &Place,
        grid: Option<&Grid>,
        outside: fn(Pos, Pos) -> MazeError,
    ) -> Option<Option<Pos>> {
        let Some(place) = place else {
            return Some(None);
        };
        let pos = self.check(position(self.source, place, place.get_ref()))?;
        match grid {
            Some(grid) if !grid.contains(pos) => self.refuse(place, outside(pos, grid.last_cell())),
            _ => Some(Some(pos)),
        }
    }

    fn place<T>(
        &mut self,
        assignment: Assignment,
        key: &Spanned<T>,
        grid: Option<Grid>,
        default_goal: Option<Pos>,
        start: &Place,
        goal: &Place,
    ) -> Option<Maze> {
        let source = self.source;
        let at_key = |message: String| Problem::at(source, key.span().start, message);
        let start_cell = self.cell(start, grid.as_ref(), MazeError::StartOutside);
        let goal_cell = self.cell(goal, grid.as_ref(), MazeError::GoalOutside)?;
        let target = match (assignment.rules().goal, goal_cell.or(default_goal), goal) {
            (GoalRule::Exit, _, Some(goal)) => {
                let message = format!("a {assignment} looks for any exit, so it has no `goal`");
                self.refuse(goal, message)?
            }
            (GoalRule::Exit, _, None) => Goal::Exit,
            (_, Some(food), _) => Goal::Cell(food),
            (_, None, _) => {
                let message =
                    format!("a {assignment} case needs `goal = [row, column]` above `[expect]`");
                self.miss(&["goal"], at_key(message))?
            }
        };
        match Maze::with_default_start(grid?, start_cell?, target) {
            Ok(maze) => Some(maze),
            Err(error) => self.miss(
                &["start"],
                at_key(format!("{error}; give `start = [row, column]`")),
            ),
        }
    }
}
