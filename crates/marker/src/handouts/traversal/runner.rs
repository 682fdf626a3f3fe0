//! Gives mazes to a compiled submission, and reads what it prints. `driver/Driver.java` describes
//! the commands.

use anyhow::Result;
use mazegrade_core::{Maze, Notation, draw};

use super::members::MazeMembers;
use crate::Submission;
use crate::answer::frames::{Appearance, Appearances};
use crate::answer::plain_text;
use crate::answer::walk::Walked;
use crate::exam::{Exam, Trial};
use crate::language::java::{Built, Program, Results, Toolchain};
use crate::language::{Allowance, Observation, Stop};

/// The side of the handout's figure, and of the student's own maze.
pub(super) const FIGURE_SIDE: usize = 12;
const STANDARD_SEED: u64 = 1;
const RESULTS_OF_A_WALK: usize = 4;

/// How a walk is set up. The mark comes from `Standard`; the rest are for finding out why it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setup {
    Standard,
    /// The same, with time to meet any limit.
    Patient,
    Seed(u64),
    StartSwapped,
    /// With this symbol for open cells.
    OpenIs(char),
}

/// What is printed of a walk.
#[derive(Clone, Copy)]
pub(super) enum Pictures {
    All,
    /// Far quicker, but it misses a path that is only shown in passing.
    OursAtTheEnd,
}

/// Which of the student's methods ours stand in for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StandIns {
    pub(super) print: bool,
    pub(super) walk: bool,
    pub(super) generator: bool,
}

/// What `print()` printed of an unsolved maze.
pub(super) struct Printout {
    pub(super) stop: Option<Stop>,
    pub(super) text: String,
    pub(super) is_right: bool,
}

pub(super) struct Runner<'a> {
    pub(super) exam: &'a Exam,
    pub(super) program: Program<'a>,
    pub(super) allowance: Allowance,
    /// Whether walks use our `print`, because the student's is wrong.
    pub(super) replaces_print: bool,
    appearances: Appearances,
}

fn request(
    command: &str,
    stand_ins: StandIns,
    fields: impl IntoIterator<Item = String>,
) -> Vec<String> {
    let mut letters = String::new();
    for (stands_in, letter) in [
        (stand_ins.print, 'p'),
        (stand_ins.walk, 'w'),
        (stand_ins.generator, 'g'),
    ] {
        letters.extend(stands_in.then_some(letter));
    }
    [command.to_owned(), letters]
        .into_iter()
        .chain(fields)
        .collect()
}

fn maze_fields(maze: &Maze, notation: Notation, setup: Setup) -> [String; 2] {
    let start = if setup == Setup::StartSwapped {
        maze.start().transposed()
    } else {
        maze.start()
    };
    let notation = match setup {
        Setup::OpenIs(open) => Notation { open, ..notation },
        _ => notation,
    };
    [
        format!("{} {}", start.row, start.col),
        draw::packed(maze.grid(), notation).join("\n"),
    ]
}

fn print_request(trial: &Trial, notation: Notation) -> Vec<String> {
    request(
        "print",
        StandIns::default(),
        maze_fields(&trial.maze, notation, Setup::Standard),
    )
}

fn walk_request(
    trial: &Trial,
    notation: Notation,
    stand_ins: StandIns,
    setup: Setup,
) -> Vec<String> {
    request(
        "walk",
        stand_ins,
        trial
            .mazes()
            .flat_map(|maze| maze_fields(maze, notation, setup)),
    )
}

fn text_at(results: &Results, index: usize) -> String {
    results
        .get(index)
        .map(|output| plain_text(output))
        .unwrap_or_default()
}

impl<'a> Runner<'a> {
    /// Every prompt gets `answer`.
    pub(super) fn new(
        exam: &'a Exam,
        toolchain: &'a Toolchain,
        built: &'a Built<MazeMembers>,
        submission: &'a Submission,
        answer: &'static str,
    ) -> Result<Self> {
        let limits = exam.rubric.limits;
        let Notation { wall, open } = exam.rules.notation;
        let [wall, open] = [wall, open].map(|symbol| u32::from(symbol).to_string());
        let names = [&built.roles.names()[..], &[&wall, &open]].concat();
        let mut program =
            Program::new(toolchain, built, &submission.files, &names, limits, answer)?;
        program.data = &submission.data;
        Ok(Self {
            exam,
            program,
            allowance: Allowance::new(limits.cpu_seconds, exam.trials.len()),
            replaces_print: false,
            appearances: Appearances::plain(exam.rules.notation),
        })
    }

    pub(super) fn stand_ins(&self) -> StandIns {
        StandIns {
            print: self.replaces_print,
            ..StandIns::default()
        }
    }

    fn run_all(
        &mut self,
        request: impl Fn(&Trial) -> Vec<String>,
    ) -> Result<Vec<Observation<Results>>> {
        let run = |trial: &Trial, cpu_ms| self.program.run(&request(trial), cpu_ms, STANDARD_SEED);
        self.allowance
            .run_all(&self.exam.trials, |trial| trial.reachable, run)
    }

    /// Runs `print()` on every case. The walks are then read as it draws, or get ours if it is
    /// wrong.
    pub(super) fn print_all(&mut self) -> Result<Vec<Printout>> {
        let (trials, notation) = (&self.exam.trials, self.exam.rules.notation);
        let observations = self.run_all(|trial| print_request(trial, notation))?;
        let printouts: Vec<Printout> = trials
            .iter()
            .zip(observations)
            .map(|(trial, observation)| self.read_printout(trial, observation))
            .collect();
        self.replaces_print = printouts.iter().any(|printout| !printout.is_right);
        let right = trials
            .iter()
            .zip(&printouts)
            .rev()
            .filter(|(_, printout)| printout.is_right);
        if let Some((trial, printout)) =
            right.min_by_key(|(trial, _)| trial.maze.grid().rows().abs_diff(FIGURE_SIDE))
        {
            self.appearances = Appearances::learn(&printout.text, trial.maze.grid(), notation);
        }
        Ok(printouts)
    }

    /// A `print()` that cannot change the mark.
    pub(super) fn probe_print(&mut self, trial: &Trial) -> Result<Printout> {
        let request = print_request(trial, self.exam.rules.notation);
        let observation = self
            .program
            .run(&request, self.allowance.probe_ms(), STANDARD_SEED)?;
        Ok(self.read_printout(trial, observation))
    }

    fn read_printout(&self, trial: &Trial, observation: Observation<Results>) -> Printout {
        let text = text_at(&observation.seen, 0);
        let shows_maze = Appearance::showing(&text, trial.maze.grid(), self.exam.rules.notation)
            .next()
            .is_some();
        Printout {
            is_right: observation.stop.is_none() && shows_maze,
            stop: observation.stop,
            text,
        }
    }

    pub(super) fn walk_all(&mut self) -> Result<Vec<Walked>> {
        let (notation, stand_ins) = (self.exam.rules.notation, self.stand_ins());
        let observations =
            self.run_all(|trial| walk_request(trial, notation, stand_ins, Setup::Standard))?;
        Ok(self
            .exam
            .trials
            .iter()
            .zip(observations)
            .map(|(trial, observation)| self.read_walk(trial, observation))
            .collect())
    }

    /// A walk that cannot change the mark.
    pub(super) fn probe_walk(&mut self, trial: &Trial, setup: Setup) -> Result<Walked> {
        let seed = if let Setup::Seed(seed) = setup {
            seed
        } else {
            STANDARD_SEED
        };
        let request = walk_request(trial, self.exam.rules.notation, self.stand_ins(), setup);
        let cpu_ms = match setup {
            Setup::Patient => self.allowance.showing_ms(),
            _ => self.allowance.probe_ms(),
        };
        let observation = self.program.run(&request, cpu_ms, seed)?;
        Ok(self.read_walk(trial, observation))
    }

    /// Walks them in one run, with a new object for each. A run that stops gives fewer walks.
    pub(super) fn walk_each(
        &mut self,
        trials: &[&Trial],
        pictures: Pictures,
    ) -> Result<Vec<Walked>> {
        let notation = self.exam.rules.notation;
        let fields = trials
            .iter()
            .flat_map(|trial| maze_fields(&trial.maze, notation, Setup::Standard));
        let request = match pictures {
            Pictures::All => request("each", self.stand_ins(), fields),
            Pictures::OursAtTheEnd => request(
                "each-unseen",
                StandIns {
                    print: true,
                    ..StandIns::default()
                },
                fields,
            ),
        };
        let observation = self
            .program
            .run(&request, self.allowance.long_ms(), STANDARD_SEED)?;
        let read = |(trial, results): (&&Trial, &[String])| {
            self.read_walk(
                trial,
                Observation {
                    seen: results.to_vec(),
                    ..Observation::default()
                },
            )
        };
        Ok(trials
            .iter()
            .zip(observation.seen.chunks_exact(RESULTS_OF_A_WALK))
            .map(read)
            .collect())
    }

    fn read_walk(&self, trial: &Trial, observation: Observation<Results>) -> Walked {
        let [during, after, returned, exited] =
            [0, 1, 2, 3].map(|index| text_at(&observation.seen, index));
        let shown = self.appearances.read(&during, &after, trial.maze.grid());
        Walked {
            stop: observation.stop,
            shown,
            returned_true: returned == "true",
            has_exited: exited == "true",
        }
    }

    pub(super) fn generate(&mut self, samples: usize) -> Result<Observation<Results>> {
        let request = request("generate", self.stand_ins(), [samples.to_string()]);
        self.program
            .run(&request, self.allowance.long_ms(), STANDARD_SEED)
    }

    pub(super) fn test_maze(
        &mut self,
        stand_ins: StandIns,
        cpu_ms: u64,
    ) -> Result<Observation<Results>> {
        self.program
            .run(&request("main", stand_ins, []), cpu_ms, STANDARD_SEED)
    }
}
