//! From a maze file and the user's options to a maze.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use mazegrade_core::read::{self, Hints};
use mazegrade_core::{Assignment, Goal, GoalRule, Maze, MazeError, Notation, Order, Pos, Rules};
use mazegrade_grader::Case;
use mazegrade_grader::files::{self, MIB};

use crate::terminal;

const MAX_FILE_BYTES: u64 = 400 * MIB;

#[derive(Args)]
pub(crate) struct MazeOptions {
    /// Where to start [default: the file's marker, else (0,0) with a goal, else the open cell of
    /// the left border]
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Pos>,
    /// The cell to reach [default: the file's marker, else the bottom right for `rat`, else any
    /// exit]
    #[arg(long, value_name = "ROW,COL")]
    goal: Option<Pos>,
    /// The symbol of a wall
    #[arg(long, value_name = "CHAR")]
    wall: Option<char>,
}

/// A maze, with how it is walked and drawn.
#[cfg_attr(
    not(feature = "full"),
    expect(dead_code, reason = "`new` walks and draws by its own assignment")
)]
pub(crate) struct Input {
    pub(crate) maze: Maze,
    pub(crate) order: Order,
    pub(crate) notation: Notation,
}

impl MazeOptions {
    /// Reads a maze file or a case file, and says on standard error how it was taken.
    pub(crate) fn load(&self, file: &Path, assignment: Option<Assignment>) -> Result<Input> {
        let is_stdin = file == Path::new("-");
        let name = if is_stdin {
            "standard input".into()
        } else {
            file.to_string_lossy()
        };
        let bytes = if is_stdin {
            files::read_stream(io::stdin(), 0, MAX_FILE_BYTES)
        } else {
            files::read(file, MAX_FILE_BYTES)
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        let text = files::decode(&bytes);
        let has_case_key = |line: &str| {
            line.split_once('=')
                .is_some_and(|(key, _)| key.trim() == "assignment")
        };
        if file
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            || is_stdin && text.lines().any(has_case_key)
        {
            let case = Case::parse(&text).map_err(|problem| anyhow!(problem.describe(file)))?;
            let goal = self.goal.map_or(case.maze.goal(), Goal::Cell);
            let maze = Maze::new(
                case.maze.grid().clone(),
                self.start.unwrap_or(case.maze.start()),
                goal,
            )?;
            let Rules {
                order, notation, ..
            } = assignment.unwrap_or(case.assignment).rules();
            return Ok(Input {
                maze,
                order,
                notation,
            });
        }
        let rules = assignment.map(Assignment::rules);
        let hints = Hints {
            notation: rules.map(|rules| rules.notation),
            wall: self.wall,
        };
        let parsed = read::file(&text, hints).with_context(|| name.to_string())?;
        self.place(parsed, rules).with_context(|| name.to_string())
    }

    fn place(&self, file: read::MazeFile, rules: Option<Rules>) -> Result<Input> {
        let read::MazeFile {
            grid,
            legend,
            start,
            goal,
        } = file;
        let chosen = |option: Option<Pos>, flag: &str, marker: Option<(char, Pos)>| {
            let marked = marker.map(|(symbol, pos)| (pos, format!("marked `{symbol}`")));
            option.map(|pos| (pos, format!("from {flag}"))).or(marked)
        };
        let needs_goal = rules.is_some_and(|rules| rules.goal == GoalRule::Cell);
        let corner = needs_goal.then(|| (grid.last_cell(), "by default".into()));
        let (start, goal) = (
            chosen(self.start, "--start", start),
            chosen(self.goal, "--goal", goal).or(corner),
        );
        let target = goal
            .as_ref()
            .map_or(Goal::Exit, |(pos, _)| Goal::Cell(*pos));
        let maze = Maze::with_default_start(grid, start.as_ref().map(|(pos, _)| *pos), target)
            .map_err(|error| match error {
                MazeError::NoSingleEntry(_) => {
                    anyhow!("{error}; give --start ROW,COL, and --goal ROW,COL to reach one cell")
                }
                _ => error.into(),
            })?;

        let grid = maze.grid();
        let cell = |pos: Pos, why: &str| {
            format!(
                "{pos} {why}{}",
                if grid.is_open(pos) { "" } else { " (a wall)" }
            )
        };
        terminal::note(&format!(
            "{} x {} maze: wall `{}`, open `{}`, start {}, goal {}",
            grid.rows(),
            grid.cols(),
            legend.walls,
            legend.open,
            cell(
                maze.start(),
                start.as_ref().map_or("by default", |(_, why)| why)
            ),
            goal.map_or("any exit".into(), |(pos, why)| cell(pos, &why)),
        ));
        let Rules {
            order, notation, ..
        } = rules.unwrap_or_else(|| default_rules(target, &legend));
        Ok(Input {
            maze,
            order,
            notation,
        })
    }
}

/// A bare maze file has no rules. It is walked in the order of the handout that has its kind of
/// goal, and drawn in digits if its walls are `0`.
fn default_rules(goal: Goal, legend: &read::Legend) -> Rules {
    let [with_cell, with_exit] = Assignment::ALL.map(Assignment::rules);
    let notation = if legend.walls == "0" {
        with_cell.notation
    } else {
        with_exit.notation
    };
    Rules {
        notation,
        ..if goal == Goal::Exit {
            with_exit
        } else {
            with_cell
        }
    }
}
