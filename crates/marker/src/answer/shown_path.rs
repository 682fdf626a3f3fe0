//! Judges one path in whatever fields show it, and whether those agree.

use mazegrade_core::verify::{self, Flaw};
use mazegrade_core::{CellSet, Pos};
use mazegrade_grader::assignment::Field;
use mazegrade_grader::text::count;

use super::cover::{Cover, cover};
use super::question::{Asked, Mistake, Slip};
use super::template::Value;

/// A path that has been found valid.
pub(super) struct Shown {
    /// Nothing if only a grid shows it.
    pub(super) route: Option<Vec<Pos>>,
    /// The cells between its ends, if a grid shows them.
    pub(super) inner: Option<CellSet>,
    pub(super) cells: usize,
    /// Whether the search for a path through the marked cells gave up.
    pub(super) is_unproved: bool,
}

impl Asked<'_> {
    /// As the program numbers it.
    pub(super) fn name(&self, pos: Pos) -> String {
        let [row, col] = [pos.row, pos.col]
            .map(|index| (index as i64).saturating_add(self.contract.first_index as i64));
        format!("({row},{col})")
    }

    /// The cells of a field that has an order.
    pub(crate) fn route_in(&self, value: &Value) -> Option<Vec<Pos>> {
        let first = self.contract.first_index as i64;
        match value {
            Value::Moves(steps) => Some(
                mazegrade_core::Path {
                    start: self.maze.start(),
                    steps: steps.clone(),
                }
                .cells()
                .collect(),
            ),
            Value::Path(cells) => Some(
                cells
                    .iter()
                    .map(|cell| {
                        cell.map(|index| index.saturating_sub(first) as usize)
                            .into()
                    })
                    .collect(),
            ),
            Value::Number(..) | Value::Grid(_) => None,
        }
    }

    pub(super) fn inner_of(&self, route: &[Pos]) -> CellSet {
        let is_inner = |&pos: &Pos| pos != self.maze.start() && !self.maze.is_goal(pos);
        self.maze
            .grid()
            .with_only(route.iter().copied().filter(is_inner))
    }

    /// Nothing if the fields show only a length.
    pub(super) fn shown_path(&self, values: &[Value]) -> Result<Option<Shown>, Mistake> {
        let mut shown: Option<Shown> = None;
        for route in values.iter().filter_map(|value| self.route_in(value)) {
            self.check_route(&route)?;
            if shown
                .as_ref()
                .is_some_and(|other| other.route.as_ref() != Some(&route))
            {
                return Err(Mistake::new(
                    Slip::Disagreement,
                    "Its moves and its cells are two different paths.",
                ));
            }
            shown = Some(Shown {
                cells: route.len(),
                route: Some(route),
                inner: None,
                is_unproved: false,
            });
        }
        for value in values {
            let Value::Grid(cells) = value else { continue };
            let (inner, marked_goal) = self.marks_in(cells)?;
            match &shown {
                Some(Shown {
                    route: Some(route), ..
                }) if self.inner_of(route) != inner => {
                    return Err(Mistake::new(
                        Slip::Disagreement,
                        "The marks in its grid are not the path that it lists.",
                    ));
                }
                Some(_) => {}
                None => shown = Some(self.path_through(inner, marked_goal)?),
            }
        }
        let Some(shown) = shown else { return Ok(None) };
        for value in values {
            if let &Value::Number(field, number) = value
                && number != length_in(field, shown.cells)
            {
                let length = describe_length(field, shown.cells);
                let sentence =
                    format!("It gives the length as {number}, but its own path has {length}.");
                return Err(Mistake {
                    number: Some(number),
                    ..Mistake::new(Slip::Disagreement, sentence)
                });
            }
        }
        Ok(Some(shown))
    }

    fn check_route(&self, route: &[Pos]) -> Result<(), Mistake> {
        let Err(flaw) = verify::route(self.maze, self.rules.moves, route.iter().copied()) else {
            return Ok(());
        };
        let name = |pos| self.name(pos);
        let (slip, sentence) = match flaw {
            Flaw::WrongStart(start) => {
                let first = route.first().map(|&pos| name(pos)).unwrap_or_default();
                (
                    Slip::WrongStart,
                    format!(
                        "Its path begins at {first}, but the start is {}.",
                        name(start)
                    ),
                )
            }
            Flaw::NotOpen(pos) if self.maze.grid().contains(pos) => (
                Slip::BadStep,
                format!("Its path steps onto the wall at {}.", name(pos)),
            ),
            Flaw::NotOpen(pos) => (
                Slip::BadStep,
                format!("Its path steps off the maze, to {}.", name(pos)),
            ),
            Flaw::Jump(from, to) => (
                Slip::BadStep,
                format!(
                    "Its path goes from {} to {}, which is no allowed move.",
                    name(from),
                    name(to)
                ),
            ),
            Flaw::Repeat(pos) => (
                Slip::BadStep,
                format!("Its path enters {} twice.", name(pos)),
            ),
            Flaw::PastGoal(pos) => (
                Slip::WrongEnd,
                format!(
                    "Its path reaches {} and should end there, but goes on.",
                    name(pos)
                ),
            ),
            _ => (
                Slip::WrongEnd,
                format!(
                    "Its path ends at {}, which is not the goal.",
                    flaw.cell().map(name).unwrap_or_default()
                ),
            ),
        };
        Err(Mistake {
            cell: flaw.cell(),
            ..Mistake::new(slip, sentence)
        })
    }

    /// The marked cells but the ends, and the goal if one is marked. The walls must be as they were.
    pub(super) fn marks_in(&self, cells: &[char]) -> Result<(CellSet, Option<Pos>), Mistake> {
        let (maze, mark, notation) = (self.maze, self.contract.mark, self.rules.notation);
        let (mut inner, mut marked_goal) = (maze.grid().blank(), None);
        for (pos, &cell) in maze.grid().cells().zip(cells) {
            let is_end = pos == maze.start() || maze.is_goal(pos);
            let is_marker = self.rules.markers().contains(&Some(cell));
            let problem = match maze.grid().is_open(pos) {
                false if cell != notation.wall => "is a wall, but its grid shows",
                true if cell == notation.wall && mark != notation.open => {
                    "is open, but its grid shows"
                }
                true if is_marker && !is_end => "is no end of the path, but its grid shows",
                true if cell == mark && maze.is_goal(pos) && marked_goal.replace(pos).is_some() => {
                    "is a second exit, and its grid shows"
                }
                _ => {
                    inner.set(pos, cell == mark && !is_end);
                    continue;
                }
            };
            let sentence = format!("{} {problem} `{cell}` there.", self.name(pos));
            return Err(Mistake {
                cell: Some(pos),
                ..Mistake::new(Slip::BadStep, sentence)
            });
        }
        Ok((inner, marked_goal))
    }

    fn path_through(&self, inner: CellSet, marked_goal: Option<Pos>) -> Result<Shown, Mistake> {
        let maze = self.maze;
        let is_end = |pos: Pos| {
            maze.grid().is_open(pos) && marked_goal.map_or(maze.is_goal(pos), |goal| pos == goal)
        };
        let is_one_cell = maze.is_goal(maze.start());
        let verdict = match inner.iter().next() {
            None if is_one_cell => Cover::Exists,
            stray if is_one_cell => Cover::Impossible(stray),
            _ => cover(maze, self.rules.moves, &inner, &is_end),
        };
        let sentence = match verdict {
            Cover::Impossible(Some(pos)) => format!(
                "{} is marked, but no path from the start to the goal goes through it on marked cells.",
                self.name(pos)
            ),
            Cover::Impossible(None) => {
                "The marked cells are not one path from the start to the goal.".into()
            }
            Cover::Exists | Cover::Undecided => {
                let cells = inner.len() + if is_one_cell { 1 } else { 2 };
                return Ok(Shown {
                    route: None,
                    inner: Some(inner),
                    cells,
                    is_unproved: verdict == Cover::Undecided,
                });
            }
        };
        let cell = if let Cover::Impossible(cell) = verdict {
            cell
        } else {
            None
        };
        Err(Mistake {
            cell,
            ..Mistake::new(Slip::BadMarks, sentence)
        })
    }
}

/// A path's length as a field gives it.
pub(super) fn length_in(field: Field, cells: usize) -> i64 {
    cells as i64 - i64::from(field == Field::Steps)
}

pub(super) fn describe_length(field: Field, cells: usize) -> String {
    let noun = if field == Field::Steps {
        "step"
    } else {
        "cell"
    };
    count(length_in(field, cells) as usize, noun)
}
