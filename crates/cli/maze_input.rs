//! From a maze file and the user's options to a maze.

use std::io;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use mazegrade_core::read::{self, Hints};
use mazegrade_core::{
    Assignment, Goal, GoalRule, Grid, Maze, MazeError, Notation, Order, Pos, Rules, StartRule,
};
use mazegrade_grader::assignment::Specs;
use mazegrade_grader::files::{self, MIB};
use mazegrade_grader::{Case, Suite};

use crate::terminal;

const MAX_FILE_BYTES: u64 = 400 * MIB;

#[derive(Args)]
pub(crate) struct MazeOptions {
    /// Where to start: a position, or the symbol that marks it [default: the file's marker, else
    /// (0,0) with a goal, else the open cell of the left border]
    #[arg(long, value_name = "ROW,COL|CHAR", allow_hyphen_values = true)]
    start: Option<End>,
    /// The cell to reach: a position, or the symbol that marks it [default: the file's marker, else
    /// the bottom right for `rat`, else any exit]
    #[arg(long, value_name = "ROW,COL|CHAR", allow_hyphen_values = true)]
    goal: Option<End>,
    /// Each symbol that is a wall
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    wall: Option<String>,
    /// The symbol of an open cell
    #[arg(long, value_name = "CHAR")]
    open: Option<char>,
}

/// A start or goal, as the user gives it.
#[derive(Clone, Copy)]
enum End {
    At(Pos),
    Marked(char),
}

impl FromStr for End {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .map(Self::Marked)
            .or_else(|_| text.parse().map(Self::At))
    }
}

impl End {
    fn marker(self) -> Option<char> {
        match self {
            Self::Marked(symbol) => Some(symbol),
            Self::At(_) => None,
        }
    }
}

/// A cell that the user or the file has chosen, and how.
fn chosen(
    end: Option<End>,
    flag: &str,
    marker: Option<(char, Pos)>,
) -> Result<Option<(Pos, String)>> {
    Ok(match (end, marker) {
        (Some(End::At(pos)), _) => Some((pos, format!("from {flag}"))),
        (_, Some((symbol, pos))) => Some((pos, format!("marked `{symbol}`"))),
        (Some(End::Marked(symbol)), None) => {
            bail!("no cell is marked `{symbol}`; {flag} takes a marker's symbol, or ROW,COL")
        }
        (None, None) => None,
    })
}

/// A start of our choosing is never a wall, since that alone would decide the answer.
fn default_start(grid: &Grid, goal: Goal, has_rules: bool) -> Result<Pos> {
    let corner = Pos::default();
    if goal != Goal::Exit && grid.is_open(corner) {
        return Ok(corner);
    }
    let left = (0..grid.rows()).map(|row| Pos::new(row, 0));
    let openings: Vec<Pos> = left
        .filter(|&pos| grid.is_open(pos) && goal != Goal::Cell(pos))
        .collect();
    match (&openings[..], goal) {
        (&[entry], Goal::Exit) => Ok(entry),
        (&[entry], _) if !has_rules => Ok(entry),
        (_, Goal::Exit) => bail!(
            "{}; give --start ROW,COL, and --goal ROW,COL to reach one cell",
            MazeError::NoSingleEntry(openings.len())
        ),
        _ => bail!("no start is marked, and (0,0) is a wall; give --start ROW,COL"),
    }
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
    pub(crate) fn load(&self, file: &Path, rules: Option<Rules>) -> Result<Input> {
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
            let specs = if is_stdin {
                Specs::default()
            } else {
                Suite::open(file)?.specs
            };
            let case =
                Case::parse(&text, &specs).map_err(|problem| anyhow!(problem.describe(file)))?;
            ensure!(
                case.assignment.rules.moves.is_four(),
                "this takes only mazes with the four usual moves; the case's snapshot has its answer"
            );
            let start =
                chosen(self.start, "--start", None)?.map_or(case.maze.start(), |(pos, _)| pos);
            let goal = chosen(self.goal, "--goal", None)?
                .map_or(case.maze.goal(), |(pos, _)| Goal::Cell(pos));
            let maze = Maze::new(case.maze.grid().clone(), start, goal)?;
            let Rules {
                order, notation, ..
            } = rules.unwrap_or(case.assignment.rules);
            return Ok(Input {
                maze,
                order,
                notation,
            });
        }
        // Your own assignment's symbols may be any, and so are no mere hint.
        let is_built_in = |rules: &Rules| Assignment::ALL.map(Assignment::rules).contains(rules);
        let own = rules.filter(|rules| !is_built_in(rules));
        let own_wall = own.map(|rules| rules.notation.wall.to_string());
        let [start_marker, goal_marker] = own.map(|rules| rules.markers()).unwrap_or_default();
        let hints = Hints {
            notation: rules.map(|rules| rules.notation),
            walls: self.wall.as_deref().or(own_wall.as_deref()),
            open: self.open.or(own.map(|rules| rules.notation.open)),
            start: self.start.and_then(End::marker).or(start_marker),
            goal: self.goal.and_then(End::marker).or(goal_marker),
        };
        let mut symbols: Vec<char> = hints.walls.unwrap_or_default().chars().collect();
        for symbol in [hints.open, hints.start, hints.goal].into_iter().flatten() {
            ensure!(
                !symbols.contains(&symbol),
                "`{symbol}` is given two meanings"
            );
            symbols.push(symbol);
        }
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
        let start = chosen(self.start, "--start", start)?;
        let mut goal = chosen(self.goal, "--goal", goal)?;
        if goal.is_none()
            && rules.is_some_and(|rules| matches!(rules.goal, GoalRule::Cell | GoalRule::Corner))
        {
            let corner = grid.last_cell();
            ensure!(
                grid.is_open(corner),
                "no goal is marked, and the bottom right, {corner}, is a wall; give --goal ROW,COL"
            );
            goal = Some((corner, "by default".into()));
        }
        let target = goal
            .as_ref()
            .map_or(Goal::Exit, |(pos, _)| Goal::Cell(*pos));
        let start_cell = match &start {
            Some((pos, _)) => *pos,
            None if rules.is_some_and(|rules| rules.start == StartRule::Left) => {
                default_start(&grid, Goal::Exit, true)?
            }
            None => default_start(&grid, target, rules.is_some())?,
        };
        let maze = Maze::new(grid, start_cell, target)?;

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
