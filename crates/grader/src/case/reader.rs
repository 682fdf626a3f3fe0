//! From a case file's values to its mazes, with the line of each mistake.

use std::str::FromStr;

use mazegrade_core::generate::{Recipe, RecipeError, Style};
use mazegrade_core::{Assignment, Goal, GoalRule, Grid, Maze, MazeError, Pos, StartRule, read};
use toml::Spanned;

use super::file::{Generate, Position, Size};
use crate::Problem;
use crate::assignment::Spec;
use crate::problem::line_of;
use crate::toml_file::Notes;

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
    pub(super) notes: Notes<'a>,
    pub(super) spec: &'a Spec,
}

impl Reader<'_> {
    pub(super) fn inline(
        &mut self,
        text: &Spanned<String>,
        start: &Place,
        goal: &Place,
    ) -> Option<Maze> {
        let source = self.notes.source;
        let grid = read::grid(text.get_ref(), self.spec.rules.notation).map_err(|error| {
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
        let grid = self.notes.check(grid);
        self.place(text, grid, None, start, goal)
    }

    pub(super) fn generated(
        &mut self,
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
            Some(name) => self.notes.check(named(self.notes.source, name))?,
            None => Style::default(),
        };
        let [rows, cols] = match *size.get_ref() {
            Size::Square(side) => [side; 2],
            Size::Rectangle(sides) => sides,
        };
        let has_exits = self.spec.rules.goal == GoalRule::Exit;
        let likest = if has_exits {
            Assignment::Traversal
        } else {
            Assignment::Rat
        };
        let recipe = Recipe {
            style,
            no_exit: *no_exit,
            min_path: *min_path,
            ..Recipe::new(self.spec.base().unwrap_or(likest), rows, cols, *seed)
        };
        match recipe.generate() {
            Ok(maze) => {
                let (grid, food) = (maze.grid().clone(), maze.goal().cell());
                self.place(table, Some(grid), food, start, goal)
            }
            Err(error @ (RecipeError::Size(_) | RecipeError::NoRoomForBorder)) => {
                self.notes.refuse(size, error)
            }
            Err(error) => self.notes.refuse(table, error),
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
        let pos = self
            .notes
            .check(position(self.notes.source, place, place.get_ref()))?;
        match grid {
            Some(grid) if !grid.contains(pos) => {
                self.notes.refuse(place, outside(pos, grid.last_cell()))
            }
            _ => Some(Some(pos)),
        }
    }

    fn place<T>(
        &mut self,
        key: &Spanned<T>,
        grid: Option<Grid>,
        default_goal: Option<Pos>,
        start: &Place,
        goal: &Place,
    ) -> Option<Maze> {
        let source = self.notes.source;
        let at_key = |message: String| Problem::at(source, key.span().start, message);
        let start_cell = self.cell(start, grid.as_ref(), MazeError::StartOutside);
        let goal_cell = self.cell(goal, grid.as_ref(), MazeError::GoalOutside)?;
        let (assignment, rules) = (self.spec, self.spec.rules);
        let corner = grid
            .as_ref()
            .map(Grid::last_cell)
            .filter(|_| rules.goal == GoalRule::Corner);
        let target = match (rules.goal, goal_cell.or(default_goal).or(corner), goal) {
            (GoalRule::Exit, _, Some(goal)) => {
                let message = format!("a {assignment} looks for any exit, so it has no `goal`");
                self.notes.refuse(goal, message)?
            }
            (GoalRule::Exit, _, None) => Goal::Exit,
            (_, Some(food), _) => Goal::Cell(food),
            (GoalRule::Corner, None, _) => return None,
            (_, None, _) => {
                let message =
                    format!("a {assignment} case needs `goal = [row, column]` above `[expect]`");
                self.notes.miss(&["goal"], at_key(message))?
            }
        };
        let grid = grid?;
        let start_cell = match (start_cell?, rules.start) {
            (Some(cell), _) => Ok(cell),
            (None, StartRule::Corner) => Ok(Pos::default()),
            (None, StartRule::Border | StartRule::Left) => {
                let entered = Maze::with_default_start(grid.clone(), None, Goal::Exit);
                entered
                    .map(|maze| maze.start())
                    .map_err(|error| error.to_string())
            }
            (None, _) => Err(format!("a {assignment} case may start anywhere")),
        };
        let maze = match start_cell {
            Ok(cell) => Maze::new(grid, cell, target).ok()?,
            Err(why) => {
                let problem = at_key(format!("{why}; give `start = [row, column]`"));
                self.notes.miss(&["start"], problem)?
            }
        };
        // A handout's cases may break its rules to test our solvers, and then do not count.
        match assignment.contract().and_then(|_| rules.broken_by(&maze)) {
            Some(broken) => self
                .notes
                .refuse(key, format!("this is no maze of {assignment}: {broken}")),
            None => Some(maze),
        }
    }
}
