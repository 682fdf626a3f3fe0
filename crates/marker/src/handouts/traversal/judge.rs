//! The verdicts and points for `path` and `moves`.

use mazegrade_core::{Direction, Grid, shortest_path, solve};

use super::frames::Shown;
use super::last_picture::{self, Accepted};
use crate::Part;
use crate::exam::Trial;
use crate::picture::Picture;
use crate::rubric::Rubric;
use crate::verdict::Stop;

pub(super) const PATH: &str = "path";
pub(super) const MOVES: &str = "moves";
pub(super) const PRINT: &str = "print";
pub(super) const GENERATOR: &str = "generator";
pub(super) const TEST_MAZE: &str = "test-maze";

/// A walk of fewer cells is over too soon to tell whether it was shown move by move.
const LEAST_CELLS_FOR_MOVES: usize = 4;

/// One walk, as far as it could be seen.
pub(super) struct Walked {
    pub(super) stop: Option<Stop>,
    pub(super) shown: Shown,
    pub(super) returned_true: bool,
}

pub(super) fn marks(picture: &Picture, grid: &Grid, symbols: &[char]) -> Grid {
    grid.with_only(grid.cells().filter(|&pos| symbols.contains(&picture.at(pos))))
}

impl Walked {
    pub(super) fn ran_away(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_runaway)
    }

    /// The last picture is the last frame or a following `print()`, whichever is right.
    pub(super) fn path(&self, trial: &Trial, symbols: &[char]) -> Result<Accepted, String> {
        let grid = trial.maze.grid();
        if let Some(stop) = &self.stop {
            return Err(format!("The program {stop}."));
        } else if let Some(wall) = self.shown.overwritten_wall(grid) {
            return Err(format!("The wall at {wall} has been overwritten."));
        }
        // A frame from before the first move says nothing of how the walk ended.
        let last_frame = self
            .shown
            .frames
            .last()
            .filter(|_| self.shown.frames.len() > 1 || trial.reachable || self.shown.after.is_none());
        let pictures = self.shown.after.iter().chain(last_frame);
        let verdicts: Vec<_> = pictures
            .map(|picture| last_picture::check(&trial.maze, trial.reachable, &marks(picture, grid, symbols)))
            .collect();
        let best = verdicts
            .iter()
            .find(|verdict| **verdict == Ok(Accepted::Whole))
            .or(verdicts.iter().find(|verdict| verdict.is_ok()));
        best.or(verdicts.first()).cloned().unwrap_or_else(|| Err("The program prints no picture of the maze.".into()))
    }

    /// Whether the frames show progress move by move. Nothing where the case cannot tell.
    pub(super) fn moves(&self, trial: &Trial) -> Option<Result<(), String>> {
        if !can_show_moves(trial) || self.ran_away() || self.stop.is_some() && self.shown.frames.is_empty() {
            return None;
        }
        let touched = self.shown.newly_touched(trial.maze.grid());
        let moving: Vec<_> = touched.iter().filter(|cells| !cells.is_empty()).collect();
        // The entry may first show with the first move, and the exit with the last.
        let jump = moving
            .iter()
            .enumerate()
            .find(|&(index, cells)| cells.len() > if index == 0 || index + 1 == moving.len() { 2 } else { 1 });
        let seen: usize = moving.iter().map(|cells| cells.len()).sum();
        Some(match jump {
            _ if self.shown.frames.is_empty() => Err("No picture is printed during the walk.".into()),
            Some((_, cells)) => Err(format!(
                "{} cells, from {} to {}, first show in one picture.",
                cells.len(),
                cells[0],
                cells[cells.len() - 1]
            )),
            None if seen == 0 => Err("No picture shows a move.".into()),
            // Only the entry: either the walk made no move, or it showed none.
            None if seen == 1 && !trial.reachable => return None,
            None => Ok(()),
        })
    }
}

/// Whether any right walk visits enough cells.
pub(super) fn can_show_moves(trial: &Trial) -> bool {
    let cells = shortest_path(&trial.maze)
        .map_or_else(|| solve(&trial.maze, Direction::ALL).explored.count_open(), |path| path.cell_count());
    cells >= LEAST_CELLS_FOR_MOVES
}

/// A program that never shows a path passes the cases with no exit by doing nothing, which earns nothing.
pub(super) fn path(rubric: &Rubric, verdicts: &[(&Trial, bool)]) -> Part {
    let part = rubric.by_case(PATH, verdicts.iter().copied());
    let mut with_exit = verdicts.iter().filter(|(trial, _)| trial.reachable).peekable();
    if with_exit.peek().is_some() && with_exit.all(|(_, right)| !right) {
        return part.forfeit("no maze with an exit ends with its path shown, which earns nothing");
    }
    part
}
