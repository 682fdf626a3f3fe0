//! The ways in which a run can stop short, and the CPU time that each run gets.

use std::fmt;

use crate::Marks;
use crate::rubric::Limits;

/// How marking a submission in its own language ended.
pub(crate) enum Marked {
    /// With the first build error.
    Unbuildable(String),
    Built {
        marks: Box<Marks>,
        hit_limit: bool,
    },
}

/// Why a run did not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Output,
    Memory,
    Stack,
    /// What the program did, as the rest of a sentence that begins "The program".
    Crash(String),
}

impl Stop {
    /// The limits that our drivers report by name.
    pub(crate) fn limit(name: &str) -> Option<Self> {
        let limits = [("time", Self::Time), ("output", Self::Output), ("memory", Self::Memory), ("stack", Self::Stack)];
        limits.into_iter().find(|(known, _)| *known == name).map(|(_, stop)| stop)
    }

    /// Whether the program ran until a limit stopped it.
    pub(crate) fn is_runaway(&self) -> bool {
        !matches!(self, Self::Crash(_))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "did not finish within the time limit",
            Self::Output => "kept printing until it passed the output limit",
            Self::Memory => "used more than the memory limit",
            Self::Stack => "ran out of stack, as endless recursion does",
            Self::Crash(what) => what,
        })
    }
}

/// The sentence for a person when cases ran into a limit.
pub(crate) fn runaway_review<'a>(stops: impl Iterator<Item = (&'a str, &'a Stop)>) -> Option<String> {
    let stops: Vec<_> = stops.filter(|(_, stop)| stop.is_runaway()).collect();
    let (id, stop) = stops.first()?;
    let cases = mazegrade_grader::text::count(stops.len(), "case");
    Some(format!("The program ran into a limit on {cases}. On {id} it {stop}."))
}

/// Hands out CPU time. A program gets the full limit until it first runs away, and then the remaining
/// cases share a little more, so that hanging on every case is cheap and finishing some still earns credit.
pub(crate) struct Allowance {
    full_ms: u64,
    short_ms: u64,
    spent_ms: u64,
    has_run_away: bool,
}

impl Allowance {
    /// Enough for a maze of a few cells, such as shrinking tries.
    const SMALL_MAZE_MS: u64 = 20;
    /// A program that is slow on every case counts as a runaway once it has used this many full limits.
    const FULL_LIMITS_IN_ALL: u64 = 10;

    pub(crate) fn new(limits: &Limits, cases: usize) -> Self {
        let full_ms = (limits.cpu_seconds * 1000.0) as u64;
        let short_ms = (full_ms * 3 / 2 / cases as u64).max(Self::SMALL_MAZE_MS).min(full_ms / 4);
        Self { full_ms, short_ms, spent_ms: 0, has_run_away: false }
    }

    pub(crate) fn full_ms(&self) -> u64 {
        self.full_ms
    }

    pub(crate) fn next_ms(&self) -> u64 {
        if self.has_run_away || self.spent_ms > Self::FULL_LIMITS_IN_ALL * self.full_ms {
            self.short_ms
        } else {
            self.full_ms
        }
    }

    /// For a run that cannot change the mark.
    pub(crate) fn probe_ms(&self) -> u64 {
        if self.has_run_away { Self::SMALL_MAZE_MS } else { self.short_ms }
    }

    pub(crate) fn has_run_away(&self) -> bool {
        self.has_run_away
    }

    pub(crate) fn record(&mut self, cpu_ms: u64, stop: Option<&Stop>) {
        self.spent_ms += cpu_ms;
        self.has_run_away |= stop.is_some_and(Stop::is_runaway);
    }
}
