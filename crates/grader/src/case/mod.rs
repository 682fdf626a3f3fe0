//! A validated case.

mod file;
mod long_path;
mod reader;
mod stamp;
mod write;

use std::sync::Arc;

use mazegrade_core::solvers::{self, Solver};
use mazegrade_core::{Maze, Pos};
pub use stamp::{is_as_stamped, stamped};
use toml::Spanned;
pub use write::{Draft, short_toml};

use crate::assignment::{Spec, Specs};
use crate::problem::line_of;
use crate::toml_file::{Notes, Salvaged, salvage};
use crate::{Problem, Problems};
use file::CaseFile;
use reader::{Reader, position};

/// One maze and the answer that its author claims.
#[derive(Clone, Debug)]
pub struct Case {
    /// What the case is for.
    pub title: Option<String>,
    /// Whose rules apply.
    pub assignment: Arc<Spec>,
    /// Whose answer the snapshot shows. Nothing for an instructor's own input and output.
    pub solver: Option<&'static Solver>,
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
    pub fn parse(source: &str, specs: &Specs) -> Result<Self, Problems> {
        let (path_start, rest) = long_path::take(source);
        let Salvaged {
            value,
            mut problems,
            dropped,
        } = salvage(source, &rest);
        let case = value.and_then(|file| {
            let notes = Notes {
                source,
                dropped: &dropped,
                problems: &mut problems,
            };
            Self::read(file, path_start, specs, notes)
        });
        case.filter(|_| problems.is_empty())
            .ok_or(Problems::sorted(problems))
    }

    /// Everything is read before anything is missed, so that all the mistakes are noted.
    fn read(
        file: CaseFile,
        path_start: Vec<Pos>,
        specs: &Specs,
        mut notes: Notes<'_>,
    ) -> Option<Self> {
        let source = notes.source;
        let solver = file
            .solver
            .as_ref()
            .and_then(|name| notes.check(solver_named(source, name)));
        let path = file.expect.path.as_ref().and_then(|path| {
            let mut cells = path_start;
            for cell in path.get_ref() {
                cells.push(notes.check(position(source, path, cell))?);
            }
            Some(Claim::new(source, path, cells))
        });
        let spec = match specs.named(file.assignment.get_ref()) {
            Ok(spec) => spec,
            Err(message) => notes.refuse(&file.assignment, message)?,
        };
        refuse_foreign_keys(&file, spec, &mut notes);
        let mut reader = Reader { notes, spec };
        let maze = match (&file.maze, &file.generate) {
            (Some(text), None) => reader.inline(text, &file.start, &file.goal),
            (None, Some(recipe)) => reader.generated(recipe, &file.start, &file.goal),
            (Some(_), Some(recipe)) => reader
                .notes
                .refuse(recipe, "give `maze` or `[generate]`, not both"),
            (None, None) => {
                let message = "the case needs a `maze` or a `[generate]` table";
                reader
                    .notes
                    .miss(&["maze", "generate"], Problem::at(source, 0, message))
            }
        };
        let earlier = file
            .earlier
            .and_then(|first| reader.inline(&first.maze, &first.start, &first.goal));
        let expect = file.expect;
        Some(Self {
            title: file.title,
            assignment: Arc::clone(spec),
            solver: solver.or(spec.base().and(solvers::ALL.first())),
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

fn refuse_foreign_keys(file: &CaseFile, spec: &Spec, notes: &mut Notes<'_>) {
    let earlier = file.earlier.as_ref().filter(|_| spec.contract().is_some());
    if let Some(earlier) = earlier {
        let message = "each case of your own assignment is one run, so it has no [earlier]";
        notes.refuse::<(), _>(&earlier.maze, message);
    }
    let spans = [
        file.solver.as_ref().map(Spanned::span),
        file.expect.path.as_ref().map(Spanned::span),
    ];
    for span in spans
        .into_iter()
        .flatten()
        .filter(|_| !spec.rules.moves.is_four())
    {
        let message =
            format!("this is for the solvers with four moves, and {spec} has other moves");
        notes
            .problems
            .push(Problem::at(notes.source, span.start, message));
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
