//! A built submission, running in the host.

use std::process::Command;

use anyhow::{Context, Result, bail};
use mazegrade_core::{Assignment, Maze, draw};
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use super::allocation::static_matrices;
use super::build::Built;
use super::toolchain::Toolchain;
use crate::Fault;
use crate::exam::Trial;
use crate::picture::plain_text;
use crate::rubric::Limits;
use crate::sandbox::{Policy, Process, Reply, Role, sweep};
use crate::verdict::Stop;

/// New memory is filled with this: no pointer, no `bool`, and a large negative `int`.
const POISON: u8 = 0xbe;

/// How a run is set up. The mark comes from the default; the rest are for finding out why it fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Setup {
    #[default]
    Standard,
    Seed(u8),
    ZeroedMemory,
    FoodSwapped,
    SizesSwapped,
}

/// What a run did, as far as telling bugs apart goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Answer(bool),
    OutOfRange,
    EmptyStack,
    MissingReturn,
    Uninitialised,
    Runaway,
    OtherCrash,
}

pub(super) struct Run {
    pub(super) outcome: Outcome,
    /// With an answer, this happened in `print_visited`.
    pub(super) stop: Option<Stop>,
    /// The student's file and line where it stopped.
    pub(super) place: Option<(usize, usize)>,
    /// What `print_visited` printed.
    pub(super) printed: String,
    pub(super) allocated: usize,
    pub(super) read_unset_int: bool,
    pub(super) cpu_ms: u64,
}

impl Run {
    pub(super) fn ran_away(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_runaway)
    }
}

pub(super) struct Program<'a> {
    toolchain: &'a Toolchain,
    built: &'a Built,
    limits: Limits,
    filter: Vec<u8>,
    host: Option<Process>,
    work: TempDir,
    /// Set when the library cannot be loaded, which is a build failure found late.
    pub(super) load_error: Option<String>,
}

impl<'a> Program<'a> {
    pub(super) fn new(toolchain: &'a Toolchain, built: &'a Built, limits: Limits) -> Result<Self> {
        let (filter, work) = (toolchain.sandbox.student_filter()?, toolchain.sandbox.scratch()?);
        Ok(Self { toolchain, built, limits, filter, host: None, work, load_error: None })
    }

    fn start_host(&self) -> Result<Process> {
        let Limits { memory_mib, stack_mib, output_mib, .. } = self.limits;
        let mut command = Command::new(self.toolchain.host()?);
        command.args([memory_mib, stack_mib].map(|mib| mib.to_string()));
        // Symbols bound once in the host are not looked up again in each fork.
        command.env("LD_BIND_NOW", "1");
        let policy = Policy {
            role: Role::Host,
            readable: &[&self.toolchain.readable[..], &[self.built.scratch.path().to_owned()]].concat(),
            scratch: self.work.path(),
            cpu_seconds: 4000,
            // The heap reserves 2.25 times its limit, and static data may take as much as the heap.
            address_space_mib: memory_mib * 13 / 4 + stack_mib + 128,
            stack_mib,
            file_mib: output_mib,
            scratch_mib: Some(output_mib),
        };
        self.toolchain.sandbox.spawn(command, &policy)
    }

    pub(super) fn run(&mut self, trial: &Trial, cpu_ms: u64, setup: Setup) -> Result<Run> {
        let seed = if let Setup::Seed(seed) = setup { seed } else { 1 };
        let fill = if setup == Setup::ZeroedMemory { 0 } else { POISON };
        let library = self.built.library.as_os_str().as_encoded_bytes().to_vec();
        let mut request = vec![library, self.filter.clone(), format!("{seed} {cpu_ms} {fill}").into_bytes()];
        request.extend(trial.mazes().flat_map(|maze| maze_fields(maze, setup)).map(String::into_bytes));

        let mut host = self.host.take().map_or_else(|| self.start_host(), Ok)?;
        let stopped = |host: Process, limit: &str| {
            drop(host);
            [&format!("none {limit} 0 0 0"), "", "", ""].map(|field| field.into()).to_vec()
        };
        let fields = match host.ask(&request, self.limits.wall())? {
            Reply::Fields(fields) => {
                self.host = Some(host);
                fields
            }
            // Confined code has no way to wait, so only a busy machine can explain the silence.
            Reply::Silent if self.toolchain.sandbox.is_confined() => bail!(Fault(
                "a case got too little of the processor within `wall_seconds`. Try again when the machine is less busy"
                    .into()
            )),
            Reply::Silent => stopped(host, "time"),
            Reply::OverQuota => stopped(host, "output"),
            Reply::Ended => {
                host.check_not_killed()?;
                bail!("our C++ driver ended early: {}", excerpt(host.log().trim(), 300))
            }
        };

        sweep(self.work.path());
        self.read_run(&fields.iter().map(|field| String::from_utf8_lossy(field)).collect::<Vec<_>>())
    }

    fn read_run(&mut self, fields: &[impl AsRef<str>]) -> Result<Run> {
        let [summary, detail, printed, frames] = fields else { bail!("our C++ driver sent a broken reply") };
        let words: Vec<&str> = summary.as_ref().split(' ').collect();
        let [answer, ending, cpu_ms, allocated, read_unset_int] = words[..] else {
            bail!("our C++ driver sent a broken reply")
        };
        let detail = excerpt(detail.as_ref(), 160);
        let crash = |outcome, what: &str| (outcome, Some(Stop::Crash(what.into())));
        let (failure, stop) = match ending {
            "host" => bail!("our C++ driver cannot confine a case on this machine"),
            "killed" if self.toolchain.sandbox.is_confined() => {
                bail!(Fault("the system killed a case, perhaps for lack of memory. Try again with fewer --jobs".into()))
            }
            "load" if detail.contains("failed to map") || detail.contains("cannot map") => {
                (Outcome::Runaway, Some(Stop::Memory))
            }
            "load" => {
                let why = detail.split_once(".so: ").map_or(&*detail, |(_, why)| why);
                self.load_error = Some(why.to_owned());
                crash(Outcome::OtherCrash, "cannot be loaded")
            }
            "finished" | "exit" if answer != "none" => (Outcome::OtherCrash, None),
            "exit" => crash(Outcome::OtherCrash, "ends the whole program before `isReachable` returns"),
            "range" => crash(Outcome::OutOfRange, &format!("{detail} outside an array")),
            // Only where the matrices are static can this be a step off the maze.
            "fixed-array" => {
                let is_matrix = !static_matrices(&self.built.debug).is_empty();
                crash(if is_matrix { Outcome::OutOfRange } else { Outcome::OtherCrash }, "indexes outside an array")
            }
            "signal" => crash(Outcome::OutOfRange, "crashes on a bad pointer (a segmentation fault)"),
            "empty" => crash(Outcome::EmptyStack, "calls top() or pop() on an empty stack"),
            "missing-return" => {
                crash(Outcome::MissingReturn, "reaches the end of a function without returning a value")
            }
            "uninitialised" => crash(Outcome::Uninitialised, "reads a bool that was never given a value"),
            "freed" => crash(Outcome::OtherCrash, &format!("{detail} memory that has been freed")),
            "bad-free" => crash(Outcome::OtherCrash, "frees memory twice, or memory that it never allocated"),
            "arithmetic" => crash(Outcome::OtherCrash, "divides by zero"),
            "exception" => crash(Outcome::OtherCrash, "throws an exception that nothing catches"),
            "assertion" => crash(Outcome::OtherCrash, &format!("fails the assertion `{detail}`")),
            _ => Stop::limit(ending)
                .map_or_else(|| crash(Outcome::OtherCrash, "aborts"), |limit| (Outcome::Runaway, Some(limit))),
        };
        let mut addresses = frames.as_ref().split(' ').filter_map(|address| address.parse().ok());
        Ok(Run {
            outcome: if answer == "none" { failure } else { Outcome::Answer(answer == "yes") },
            // Where a limit strikes differs from run to run.
            place: addresses
                .find_map(|address| self.built.debug.place_of(address))
                .filter(|_| failure != Outcome::Runaway),
            stop,
            read_unset_int: read_unset_int == "1",
            printed: plain_text(printed.as_ref()),
            allocated: allocated.parse().context("our C++ driver sent a broken reply")?,
            cpu_ms: cpu_ms.parse().context("our C++ driver sent a broken reply")?,
        })
    }
}

fn maze_fields(maze: &Maze, setup: Setup) -> [String; 2] {
    let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
    let (m, n) = if setup == Setup::SizesSwapped { (cols, rows) } else { (rows, cols) };
    let food = maze.goal().cell().unwrap_or_default();
    let food = if setup == Setup::FoodSwapped { food.transposed() } else { food };
    [format!("{rows} {cols} {m} {n} {} {}", food.row, food.col), draw::packed(maze.grid(), Assignment::Rat).concat()]
}
