//! A walk that is shown move by move, and ends with only its path marked.

use std::collections::BTreeSet;

use mazegrade_core::{CellSet, Direction, Grid, Notation, Pos, shortest_path, solve};

use super::frames::{PATH_SYMBOLS, Shown};
use super::marked_path::{self, PathVerdict};
use super::picture::Picture;
use crate::exam::Trial;
use crate::language::Stop;

/// A walk of fewer cells is over too soon to tell whether it was shown move by move.
const LEAST_CELLS_FOR_MOVES: usize = 4;
/// Of a program's own symbols, this many are tried as the one for its path.
const MAX_OWN_SYMBOLS: usize = 8;

/// One walk, as far as it could be seen.
pub(crate) struct Walked {
    pub(crate) stop: Option<Stop>,
    pub(crate) shown: Shown,
    pub(crate) returned_true: bool,
    /// Whether it ended the whole program.
    pub(crate) has_exited: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MovesVerdict {
    Right,
    Wrong(String),
    /// The case cannot tell.
    Unknown,
}

/// The cells of a picture that have one of these symbols.
pub(crate) fn marks(picture: &Picture, grid: &Grid, symbols: &[char]) -> CellSet {
    grid.with_only(
        grid.cells()
            .filter(|&pos| symbols.contains(&picture.at(pos))),
    )
}

impl Walked {
    pub(crate) fn ran_away(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_runaway)
    }

    /// The last picture is the last frame or the one that was asked for after the walk, whichever
    /// is right.
    pub(crate) fn path(&self, trial: &Trial, symbols: &[char]) -> PathVerdict {
        let (grid, shown) = (trial.maze.grid(), &self.shown);
        if let Some(stop) = &self.stop {
            return PathVerdict::Wrong(format!("The program {stop}."));
        }
        if let Some((_, wall)) = shown.overwritten_wall(grid) {
            return PathVerdict::Wrong(format!("The wall at {wall} has been overwritten."));
        }
        // A frame from before the first move says nothing of how the walk ended.
        let is_first_frame_only =
            shown.frames.len() == 1 && !trial.reachable && shown.after.is_some();
        let last_frame = shown.frames.last().filter(|_| !is_first_frame_only);
        let judge = |picture| {
            marked_path::judge(&trial.maze, trial.reachable, &marks(picture, grid, symbols))
        };
        let best = shown
            .after
            .iter()
            .chain(last_frame)
            .map(judge)
            .min_by_key(|verdict| match verdict {
                PathVerdict::Right => 0,
                PathVerdict::ExitUnmarked => 1,
                PathVerdict::Wrong(_) => 2,
            });
        best.unwrap_or_else(|| {
            PathVerdict::Wrong("The program prints no picture of the maze.".into())
        })
    }

    /// Whether the frames show progress move by move.
    pub(crate) fn moves(&self, trial: &Trial) -> MovesVerdict {
        let has_no_frame = self.shown.frames.is_empty();
        if !can_show_moves(trial) || self.ran_away() || self.stop.is_some() && has_no_frame {
            return MovesVerdict::Unknown;
        }
        if has_no_frame {
            return MovesVerdict::Wrong("No picture is printed during the walk.".into());
        }
        let mut steps = self.shown.newly_touched(trial.maze.grid());
        steps.retain(|cells| !cells.is_empty());
        for (index, cells) in steps.iter().enumerate() {
            // The entry may first show with the first move, and the exit with the last.
            let most = if index == 0 || index + 1 == steps.len() {
                2
            } else {
                1
            };
            if cells.len() > most {
                let (first, last) = (cells[0], cells[cells.len() - 1]);
                let problem = format!(
                    "{} cells, from {first} to {last}, first show in one picture.",
                    cells.len()
                );
                return MovesVerdict::Wrong(problem);
            }
        }
        match steps.iter().map(Vec::len).sum() {
            0 => MovesVerdict::Wrong("No picture shows a move.".into()),
            // Only the entry: either the walk made no move, or it showed none.
            1_usize if !trial.reachable => MovesVerdict::Unknown,
            _ => MovesVerdict::Right,
        }
    }
}

/// Whether any right walk visits enough cells.
pub(crate) fn can_show_moves(trial: &Trial) -> bool {
    let cells = match shortest_path(&trial.maze) {
        Some(path) => path.cell_count(),
        None => solve(&trial.maze, Direction::ALL).explored.len(),
    };
    cells >= LEAST_CELLS_FOR_MOVES
}

/// What a program draws its path with. One that uses both x and X may keep one for dead ends, and
/// one that uses neither has its own.
pub(crate) fn path_symbols(trials: &[Trial], walks: &[Walked]) -> Vec<char> {
    let mut used = BTreeSet::new();
    for (trial, Walked { shown, .. }) in trials.iter().zip(walks) {
        let Notation { wall, open } = shown.notation;
        let cells: Vec<Pos> = trial.maze.grid().open_cells().collect();
        let symbols = shown
            .all()
            .flat_map(|picture| cells.iter().map(|&pos| picture.at(pos)));
        used.extend(symbols.filter(|&symbol| symbol != open && symbol != wall));
    }
    let choices: Vec<Vec<char>> = match PATH_SYMBOLS.map(|symbol| used.contains(&symbol)) {
        [true, true] => vec![vec!['X'], vec!['x'], PATH_SYMBOLS.into()],
        [false, false] => used
            .into_iter()
            .take(MAX_OWN_SYMBOLS)
            .map(|symbol| vec![symbol])
            .collect(),
        _ => Vec::new(),
    };
    let paths_shown = |symbols: &Vec<char>| {
        let with_exit = trials
            .iter()
            .zip(walks)
            .filter(|(trial, _)| trial.reachable);
        with_exit
            .filter(|(trial, walked)| walked.path(trial, symbols).is_right())
            .count()
    };
    choices
        .into_iter()
        .max_by_key(paths_shown)
        .unwrap_or_else(|| PATH_SYMBOLS.into())
}
