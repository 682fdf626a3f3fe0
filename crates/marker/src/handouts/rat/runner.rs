//! Gives mazes to a built submission.

use anyhow::Result;
use mazegrade_core::{Maze, Notation, draw};

use super::model::food;
use super::outcome::Outcome;
use crate::answer::plain_text;
use crate::exam::{Exam, Trial};
use crate::explain::changeable_case;
use crate::language::cpp::{Conditions, Library, Program, Toolchain, Trace};
use crate::language::{Allowance, Observation, Stop};
use crate::source::SourceFile;

/// The most cases that are run again to test a suspicion.
pub(super) const RERUNS: usize = 12;

/// How a run is set up. The mark comes from `Standard` and `Forgiving`; the rest are for finding out why it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setup {
    Standard,
    /// The same, with time to meet any limit.
    Patient,
    /// New memory holds zeros, and so does what lies outside an array.
    Forgiving,
    Seed(u64),
    ZeroedMemory,
    FoodSwapped,
    SizesSwapped,
}

impl Setup {
    fn conditions(self) -> Conditions {
        let standard = Conditions::default();
        match self {
            Self::Seed(seed) => Conditions { seed, ..standard },
            Self::ZeroedMemory => Conditions {
                zeroes_memory: true,
                ..standard
            },
            Self::Forgiving => Conditions {
                zeroes_memory: true,
                forgives_reads: true,
                ..standard
            },
            _ => standard,
        }
    }
}

/// What the program did on one trial.
pub(super) struct Ran<'a> {
    pub(super) trial: &'a Trial,
    pub(super) outcome: Outcome,
    /// With an answer, this happened in `print_visited`.
    pub(super) stop: Option<Stop>,
    /// Its `printed` is what `print_visited` printed, as plain text.
    pub(super) trace: Trace,
}

impl Ran<'_> {
    pub(super) fn is_right(&self) -> bool {
        self.outcome.is_right(self.trial)
    }

    pub(super) fn ran_away(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_runaway)
    }

    /// Whether it failed in a way that stray memory could explain. An overflowing stack is no stray read.
    pub(super) fn may_trip_over_memory(&self) -> bool {
        let is_likely = matches!(
            self.outcome,
            Outcome::Answer(_) | Outcome::OutOfRange | Outcome::Uninitialised
        );
        !self.is_right() && (is_likely || self.trace.read_unset_int)
    }

    /// What `print_visited` printed, if it finished.
    pub(super) fn output(&self) -> &str {
        if self.stop.is_some() {
            ""
        } else {
            &self.trace.printed
        }
    }
}

pub(super) struct Runner<'a> {
    pub(super) exam: &'a Exam,
    pub(super) allowance: Allowance,
    pub(super) files: &'a [SourceFile],
    pub(super) has_static_matrix: bool,
    program: Program<'a>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        exam: &'a Exam,
        files: &'a [SourceFile],
        toolchain: &'a Toolchain,
        library: &'a Library,
    ) -> Result<Self> {
        let limits = exam.rubric.limits;
        let allowance = Allowance::new(limits.cpu_seconds, exam.trials.len());
        Ok(Self {
            exam,
            allowance,
            files,
            program: Program::new(toolchain, library, limits)?,
            has_static_matrix: false,
        })
    }

    pub(super) fn run_all(&mut self, setup: Setup) -> Result<Vec<Ran<'a>>> {
        let (trials, notation) = (&self.exam.trials, self.exam.rules.notation);
        let run = |trial: &Trial, cpu_ms| {
            self.program
                .run(&input(trial, notation, setup), cpu_ms, setup.conditions())
        };
        let observations = self
            .allowance
            .run_all(trials, |trial| trial.reachable, run)?;
        Ok(trials
            .iter()
            .zip(observations)
            .map(|(trial, observation)| self.read(trial, observation))
            .collect())
    }

    /// A run that cannot change the mark.
    pub(super) fn probe<'t>(&mut self, trial: &'t Trial, setup: Setup) -> Result<Ran<'t>> {
        let cpu_ms = match setup {
            Setup::Patient => self.allowance.showing_ms(),
            _ => self.allowance.probe_ms(),
        };
        let input = input(trial, self.exam.rules.notation, setup);
        let observation = self.program.run(&input, cpu_ms, setup.conditions())?;
        Ok(self.read(trial, observation))
    }

    /// Whether one run, with a new object for each maze, gets them all right.
    pub(super) fn solves_all(&mut self, trials: &[Trial]) -> Result<bool> {
        let mut field = String::new();
        for Trial {
            maze, reachable, ..
        } in trials
        {
            let (grid, food) = (maze.grid(), food(maze));
            let cells = draw::packed(grid, self.exam.rules.notation).concat();
            let answer = u8::from(*reachable);
            field += &format!(
                "{} {} {} {} {answer} {cells}\n",
                grid.rows(),
                grid.cols(),
                food.row,
                food.col
            );
        }
        let observation =
            self.program
                .run(&[field], self.allowance.long_ms(), Conditions::default())?;
        Ok(observation.seen.answer.as_deref() == Some("yes"))
    }

    fn read<'t>(&self, trial: &'t Trial, observation: Observation<Trace>) -> Ran<'t> {
        let Observation {
            stop,
            seen: mut trace,
            ..
        } = observation;
        trace.printed = plain_text(&trace.printed);
        let outcome = match &trace.answer {
            Some(answer) => Outcome::Answer(answer == "yes"),
            None => Outcome::of_stop(stop.as_ref(), self.has_static_matrix),
        };
        Ran {
            trial,
            outcome,
            stop,
            trace,
        }
    }

    /// The reason for review if a failed case ends differently with other random numbers and
    /// another clock.
    pub(super) fn changeable_case(&mut self, failed: &[&Ran<'_>]) -> Result<Option<String>> {
        let finished: Vec<_> = failed
            .iter()
            .filter(|ran| !ran.ran_away())
            .map(|ran| (ran.trial, ran))
            .collect();
        changeable_case(&finished, RERUNS, |trial, first, seed| {
            let again = self.probe(trial, Setup::Seed(seed))?;
            let prints_otherwise = first.is_right() && again.trace.printed != first.trace.printed;
            Ok(again.outcome != Outcome::Runaway
                && (again.outcome != first.outcome || prints_otherwise))
        })
    }

    /// Such as "The program divides by zero, at rat.cpp:7 `...`."
    pub(super) fn stop_sentence(&self, subject: &str, ran: &Ran<'_>) -> String {
        let stop = ran.stop.as_ref().map(Stop::to_string).unwrap_or_default();
        match ran.trace.place.and_then(|place| place.quote(self.files)) {
            Some(place) => format!("{subject} {stop}, at {place}."),
            None => format!("{subject} {stop}."),
        }
    }
}

/// `driver/driver.h` describes it.
fn input(trial: &Trial, notation: Notation, setup: Setup) -> Vec<String> {
    let fields = |maze: &Maze| {
        let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
        let (m, n) = if setup == Setup::SizesSwapped {
            (cols, rows)
        } else {
            (rows, cols)
        };
        let food = if setup == Setup::FoodSwapped {
            food(maze).transposed()
        } else {
            food(maze)
        };
        [
            format!("{rows} {cols} {m} {n} {} {}", food.row, food.col),
            draw::packed(maze.grid(), notation).concat(),
        ]
    };
    trial.mazes().flat_map(fields).collect()
}
