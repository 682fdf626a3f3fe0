//! Why `mazeTraversal` loses points.

use anyhow::Result;
use mazegrade_core::{CellSet, Pos, solve};

use super::bugs::walk_bugs;
use super::judge::{Evidence, MOVES};
use super::members::MazeMembers;
use super::model::{Ending, Seen};
use super::runner::{Runner, Setup};
use crate::answer::Picture;
use crate::answer::marked_path::{self, PathVerdict};
use crate::answer::walk::{self, MovesVerdict, Walked};
use crate::exam::Trial;
use crate::explain::{self, Diagnosis, Illustration, Probe, Subject, changeable_case, match_bugs};
use crate::language::{CrashKind, Stop};
use crate::marks::{Counterexample, Drawing};

/// The most cases that are run again to test a suspicion.
const RERUNS: usize = 6;

/// A setup that cures a bug, the bug's id, and what a person is told.
const CURES: [(Setup, &str, &str); 2] = [
    (
        Setup::StartSwapped,
        "swapped",
        "The walk is right only when transposed: with the entry's row and column exchanged.",
    ),
    (
        Setup::OpenIs('.'),
        "tests-for-dot",
        "The walk is right only with `.` as the open cell, where the handout has `0`.",
    ),
];
/// These show directly, and their models are too loose to match on.
const EVIDENT_BUGS: [&str; 4] = ["swapped", "tests-for-dot", "diagonal", "overwrites-walls"];

type Walks<'a> = [(&'a Trial, &'a Walked)];

pub(super) fn diagnose(
    runner: &mut Runner<'_>,
    evidence: &Evidence,
    members: &MazeMembers,
) -> Result<Diagnosis> {
    // A walk that stops at its first prompt may only be waiting for another answer.
    let has_walked =
        !members.walk_is_stub && (runner.program.saw_recursion || !runner.program.has_prompted);
    let walks: Vec<(&Trial, &Walked)> = runner.exam.trials.iter().zip(&evidence.walks).collect();
    let mut walking = Walking {
        runner,
        symbols: &evidence.symbols,
        judges_moves: false,
    };

    let mut failed = walks.clone();
    failed.retain(|(trial, walked)| !walking.is_right(trial, walked) && !walked.ran_away());
    if let Some(reason) = changeable_case(&failed, RERUNS, |trial, _, seed| {
        walking.passes(trial, Setup::Seed(seed))
    })? {
        return Ok(Diagnosis::default().for_review(reason));
    }
    if has_walked {
        walking.name_bug(&walks)
    } else {
        Ok(Diagnosis::default())
    }
}

/// The smallest maze on which `part`, which is `path` or `moves`, fails.
pub(super) fn counterexample(
    runner: &mut Runner<'_>,
    symbols: &[char],
    part: &str,
    failing: &Trial,
) -> Result<Option<Counterexample>> {
    explain::counterexample(
        runner.exam,
        part,
        failing,
        &mut Walking {
            runner,
            symbols,
            judges_moves: part == MOVES,
        },
    )
}

struct Walking<'a, 'b> {
    runner: &'a mut Runner<'b>,
    symbols: &'a [char],
    judges_moves: bool,
}

impl Walking<'_, '_> {
    fn is_right(&self, trial: &Trial, walked: &Walked) -> bool {
        walked.path(trial, self.symbols).is_right()
    }

    fn passes(&mut self, trial: &Trial, setup: Setup) -> Result<bool> {
        let walked = self.runner.probe_walk(trial, setup)?;
        Ok(self.is_right(trial, &walked))
    }

    /// Whether another setup makes the program right on the failed cases, and on those with a path
    /// to show.
    fn is_cured_by(&mut self, walks: &Walks<'_>, setup: Setup) -> Result<bool> {
        let wrong = walks
            .iter()
            .filter(|(trial, walked)| !self.is_right(trial, walked));
        let with_exit = walks
            .iter()
            .filter(|(trial, walked)| trial.reachable && self.is_right(trial, walked));
        let trials: Vec<&Trial> = wrong
            .take(2 * RERUNS)
            .chain(with_exit.take(RERUNS))
            .map(|(trial, _)| *trial)
            .collect();
        for trial in &trials {
            if !self.passes(trial, setup)? {
                return Ok(false);
            }
        }
        Ok(trials.iter().any(|trial| trial.reachable))
    }

    fn name_bug(&mut self, walks: &Walks<'_>) -> Result<Diagnosis> {
        let mut bugs = walk_bugs();
        for (setup, id, reason) in CURES {
            if self.is_cured_by(walks, setup)? {
                return Ok(Diagnosis::evident(&bugs, id).for_review(reason));
            }
        }
        if walks
            .iter()
            .any(|(trial, walked)| crosses_corner(trial, walked))
        {
            return Ok(Diagnosis::evident(&bugs, "diagonal"));
        }
        if walks
            .iter()
            .any(|(trial, walked)| trial.earlier.is_none() && marks_a_wall(trial, walked))
        {
            return Ok(Diagnosis::evident(&bugs, "overwrites-walls"));
        }
        bugs.retain(|bug| !EVIDENT_BUGS.contains(&bug.name.id));
        let results: Vec<(&Trial, Seen)> = walks
            .iter()
            .map(|(trial, walked)| (*trial, self.seen(trial, walked)))
            .collect();
        match_bugs(self.runner.exam, &bugs, &results, |trial| {
            let walked = self.runner.probe_walk(trial, Setup::Standard)?;
            Ok(self.seen(trial, &walked))
        })
    }

    fn seen(&self, trial: &Trial, walked: &Walked) -> Seen {
        let (grid, shown) = (trial.maze.grid(), &walked.shown);
        let has_moved = || {
            shown
                .newly_touched(grid)
                .concat()
                .iter()
                .any(|&pos| pos != trial.maze.start())
        };
        let marks = shown
            .all()
            .next_back()
            .map(|last| walk::marks(last, grid, self.symbols));
        let shows_path =
            |marks: &CellSet| marked_path::judge(&trial.maze, trial.reachable, marks).is_right();
        let ending = match &walked.stop {
            None => Ending::Finished,
            Some(Stop::Crash {
                kind: CrashKind::OutOfRange,
                ..
            }) => Ending::IndexError,
            Some(Stop::Crash { .. }) => Ending::OtherCrash,
            Some(_) => Ending::Runaway,
        };
        Seen {
            is_right: self.is_right(trial, walked),
            ends_right: ending == Ending::Finished && marks.as_ref().is_some_and(shows_path),
            ending,
            marks,
            has_moved: (!shown.frames.is_empty()).then(has_moved),
        }
    }

    fn problem(&self, trial: &Trial, walked: &Walked) -> Option<String> {
        if self.judges_moves {
            let MovesVerdict::Wrong(problem) = walked.moves(trial) else {
                return None;
            };
            return Some(problem);
        }
        let PathVerdict::Wrong(problem) = walked.path(trial, self.symbols) else {
            return None;
        };
        Some(problem)
    }
}

impl Subject for Walking<'_, '_> {
    fn probe(&mut self, trial: &Trial) -> Result<Probe> {
        let walked = self.runner.probe_walk(trial, Setup::Standard)?;
        Ok(Probe {
            fails: self.problem(trial, &walked).is_some(),
            ran_away: walked.ran_away(),
        })
    }

    fn illustrate(&mut self, trial: &Trial) -> Result<Option<Illustration>> {
        let walked = self.runner.probe_walk(trial, Setup::Patient)?;
        let Some(problem) = self.problem(trial, &walked) else {
            return Ok(None);
        };
        let (maze, grid, rules) = (&trial.maze, trial.maze.grid(), self.runner.exam.rules);
        let (caption, marks) = if self.judges_moves {
            let second = maze
                .start()
                .neighbours()
                .into_iter()
                .find(|&pos| grid.is_open(pos));
            (
                "Expected after one move",
                grid.with_only(second.into_iter().chain([maze.start()])),
            )
        } else {
            ("Expected last picture", solve(maze, rules.order).on_path())
        };
        let symbol = |pos| {
            if marks.contains(pos) {
                'x'
            } else {
                rules.notation.symbol(grid.is_open(pos))
            }
        };
        let expected = Drawing::new(caption, grid, symbol);

        let spoilt = walked
            .shown
            .overwritten_wall(grid)
            .map(|(picture, _)| picture);
        let caption = if walked.stop.is_some() {
            "Yours, when it stopped"
        } else {
            "Yours"
        };
        let actual = match spoilt.or(walked.shown.all().next_back()) {
            Some(picture) => {
                // Any path is right, so a cell is not wrong for differing from ours.
                let is_wrong = |&pos: &Pos| {
                    let symbol = picture.at(pos);
                    let is_stray = !trial.reachable
                        && !self.judges_moves
                        && pos != maze.start()
                        && self.symbols.contains(&symbol);
                    is_stray || !grid.is_open(pos) && symbol != walked.shown.notation.wall
                };
                Drawing::new(caption, grid, |pos| picture.shown(pos))
                    .with_wrong(grid.cells().filter(is_wrong))
            }
            None => Drawing::words("Yours: no picture"),
        };
        Ok(Some(Illustration {
            transcript: None,
            problem,
            marks: Some("x path"),
            expected,
            actual,
        }))
    }
}

/// Whether some picture has an x on a wall, or a wall cleared, while the rest of the maze is in its
/// place.
fn marks_a_wall(trial: &Trial, walked: &Walked) -> bool {
    let (grid, shown) = (trial.maze.grid(), &walked.shown);
    let is_in_place = |picture: &Picture| {
        grid.open_cells()
            .all(|pos| picture.at(pos) != shown.notation.wall)
    };
    shown.overwritten_wall(grid).is_some() && shown.all().all(is_in_place)
}

/// Whether a single move reached a cell that touches the earlier ones only at a corner.
fn crosses_corner(trial: &Trial, walked: &Walked) -> bool {
    let grid = trial.maze.grid();
    if walked.shown.overwritten_wall(grid).is_some() {
        return false;
    }
    let mut earlier = vec![trial.maze.start()];
    let single_moves = walked
        .shown
        .newly_touched(grid)
        .into_iter()
        .take_while(|cells| cells.len() <= 1);
    for pos in single_moves.flatten() {
        let is_corner =
            |other: &Pos| other.row.abs_diff(pos.row) == 1 && other.col.abs_diff(pos.col) == 1;
        let touches_side = earlier.iter().any(|other| other.distance(pos) <= 1);
        if earlier.len() > 1 && earlier.iter().any(is_corner) && !touches_side {
            return true;
        }
        earlier.push(pos);
    }
    false
}
