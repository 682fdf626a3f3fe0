//! A validated case.

mod file;
mod long_path;
mod reader;
mod write;

use mazegrade_core::solvers::{self, Solver};
use mazegrade_core::{Assignment, Maze, Pos};
use toml::Spanned;
pub use write::{Draft, short_toml};

use crate::problem::line_of;
use crate::toml_file::{Salvaged, salvage};
use crate::{Problem, Problems};
use file::CaseFile;
use reader::{Reader, named, position};

/// One maze and the answer that its author claims.
#[derive(Clone, Debug)]
pub struct Case {
    /// What the case is for.
    pub title: Option<String>,
    /// Whose notation and direction order apply.
    pub assignment: Assignment,
    /// Whose answer the snapshot shows.
    pub solver: &'static Solver,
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
    /// The cells of a shortest path, if the author counts them.
    pub shortest: Option<Claim<usize>>,
    /// The walk's path, if the author gives one.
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

impl<T> Claim<T> {
    fn new<U>(source: &str, key: &Spanned<U>, value: T) -> Self {
        let line = line_of(source, key.span().start);
        Self { value, line }
    }
}

impl Case {
    /// Reads a case file's text.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let (path_start, rest) = long_path::take(source);
        let Salvaged {
            value,
            mut problems,
            dropped,
        } = salvage(source, &rest);
        let case = value.and_then(|file| {
            let reader = Reader {
                source,
                dropped: &dropped,
                problems: &mut problems,
            };
            Self::read(file, path_start, reader)
        });
        case.filter(|_| problems.is_empty())
            .ok_or(Problems::sorted(problems))
    }

    /// Everything is read before anything is missed, so that all the mistakes are noted.
    fn read(file: CaseFile, path_start: Vec<Pos>, mut reader: Reader<'_>) -> Option<Self> {
        let source = reader.source;
        let solver = match &file.solver {
            Some(name) => reader.check(solver_named(source, name)),
            None => solvers::ALL.first(),
        };
        let path = file.expect.path.as_ref().and_then(|path| {
            let mut cells = path_start;
            for cell in path.get_ref() {
                cells.push(reader.check(position(source, path, cell))?);
            }
            Some(Claim::new(source, path, cells))
        });
        let assignment = reader.check(named(source, &file.assignment))?;
        let maze = match (&file.maze, &file.generate) {
            (Some(text), None) => reader.inline(assignment, text, &file.start, &file.goal),
            (None, Some(recipe)) => reader.generated(assignment, recipe, &file.start, &file.goal),
            (Some(_), Some(recipe)) => {
                reader.refuse(recipe, "give `maze` or `[generate]`, not both")
            }
            (None, None) => {
                let message = "the case needs a `maze` or a `[generate]` table";
                reader.miss(&["maze", "generate"], Problem::at(source, 0, message))
            }
        };
        let earlier = file
            .earlier
            .and_then(|first| reader.inline(assignment, &first.maze, &first.start, &first.goal));
        let expect = file.expect;
        Some(Self {
            title: file.title,
            assignment,
            solver: solver?,
            maze: maze?,
            earlier,
            marks: file.marks.unwrap_or(true),
            group: file
                .group
                .map(|name| name.trim().to_lowercase())
                .filter(|name| !name.is_empty()),
            is_example: file.example.unwrap_or(false),
            reachable: Claim::new(source, &expect.reachable, *expect.reachable.get_ref()),
            shortest: expect
                .shortest
                .map(|cells| Claim::new(source, &cells, *cells.get_ref())),
            path,
        })
    }
}

fn solver_named(source: &str, name: &Spanned<String>) -> Result<&'static Solver, Problem> {
    solvers::named(name.get_ref()).ok_or_else(|| {
        let names: Vec<&str> = solvers::ALL.iter().map(|solver| solver.name).collect();
        let message = format!(
            "`{}` is not known: the solvers are `{}`",
            name.get_ref(),
            names.join("`, `")
        );
        Problem::at(source, name.span().start, message)
    })
}
