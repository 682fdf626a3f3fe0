use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use mazegrade_core::solvers::{self, Answer, Solver};
use mazegrade_core::{Assignment, Maze, Notation, Path, draw};
use mazegrade_grader::report::Cells;
use mazegrade_grader::text::count;
use serde::Serialize;

use super::answer;
use crate::exit::Exit;
use crate::maze_input::{Input, MazeOptions};
use crate::options::assignment_parser;

const MAX_SVG_CELLS: usize = 25_000_000;

/// Solve a maze file or a case file
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade solve maze.txt --assignment rat --goal 2,3 --path --visited
  mazegrade solve maze.txt --wall 0 --goal 3,4 --solver shortest --format json
  mazegrade solve cases/traversal/figure.toml --format svg > figure.svg")]
pub(in crate::commands) struct Solve {
    /// The maze (`-` is standard input)
    file: PathBuf,
    /// Use this handout's notation, direction order and defaults
    #[arg(long, short, value_parser = assignment_parser(), ignore_case = true)]
    assignment: Option<Assignment>,
    #[command(flatten)]
    maze: MazeOptions,
    /// How to search
    #[arg(long, value_parser = solver_parser(), default_value = solvers::ALL[0].name)]
    solver: Solver,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also list the path's cells
    #[arg(long)]
    path: bool,
    /// Also print the visited matrix, with 1 on the path
    #[arg(long)]
    visited: bool,
    /// Print the maze even if it is too large for the terminal
    #[arg(long)]
    picture: bool,
}

fn solver_parser() -> impl TypedValueParser<Value = Solver> {
    let value = |solver: &Solver| PossibleValue::new(solver.name).help(solver.about);
    PossibleValuesParser::new(solvers::ALL.iter().map(value))
        .try_map(|name| solvers::named(&name).copied().ok_or("no such solver"))
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Svg,
}

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    rows: usize,
    cols: usize,
    start: [usize; 2],
    goal: Option<[usize; 2]>,
    reachable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Cells<'a>>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        let Input {
            maze,
            order,
            notation,
        } = self
            .maze
            .load(&self.file, self.assignment.map(Assignment::rules))?;
        let grid = maze.grid();
        let is_svg = self.format == Format::Svg;
        ensure!(
            !is_svg || grid.area() <= MAX_SVG_CELLS,
            "an SVG has a size limit of {MAX_SVG_CELLS} cells"
        );
        let answer = (self.solver.run)(&maze, order);
        let has_path = !matches!(answer, Answer::Verdict(_));
        ensure!(
            has_path || !(self.path || self.visited),
            "`--solver {}` finds no path to show; use `walk` or `shortest`",
            self.solver.name
        );

        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match self.format {
            Format::Text => self.write_text(&mut out, &maze, &answer, notation)?,
            Format::Json => {
                let document = Document {
                    format: 1,
                    rows: grid.rows(),
                    cols: grid.cols(),
                    start: maze.start().into(),
                    goal: maze.goal().cell().map(Into::into),
                    reachable: answer.is_reachable(),
                    path: has_path.then_some(Cells(answer.path())),
                };
                serde_json::to_writer(&mut out, &document).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            Format::Svg => out.write_all(draw::svg(&maze, &answer).as_bytes())?,
        }
        out.flush()?;
        Ok(Exit::Done)
    }

    fn write_text(
        &self,
        out: &mut impl Write,
        maze: &Maze,
        found: &Answer,
        notation: Notation,
    ) -> io::Result<()> {
        let (grid, path) = (maze.grid(), found.path());
        let is_drawn = !matches!(found, Answer::Verdict(_));
        writeln!(out, "{}", answer::verdict(maze, found.is_reachable(), path))?;
        if self.picture || is_drawn && answer::fits_terminal(maze) {
            write!(out, "{}", answer::picture(maze, path, notation))?;
        } else if is_drawn {
            writeln!(
                out,
                "The maze is {} x {}, too large to show. --picture prints it.",
                grid.rows(),
                grid.cols()
            )?;
        }
        if let Some(path) = path {
            writeln!(
                out,
                "The path has {}, from {} to {}.",
                count(path.cell_count(), "cell"),
                path.start,
                path.end()
            )?;
            if self.path {
                write!(out, "Path:")?;
                path.cells().try_for_each(|pos| write!(out, " {pos}"))?;
                writeln!(out)?;
            }
        }
        if self.visited {
            let on_path = grid.with_only(path.into_iter().flat_map(Path::cells));
            write!(out, "Visited:\n{}", draw::visited(&on_path))?;
        }
        Ok(())
    }
}
