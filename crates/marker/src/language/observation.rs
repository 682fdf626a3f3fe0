//! What one run of a program showed, and the ways in which it can stop short.

use std::fmt;

use mazegrade_grader::text::count;

/// One run. `T` is what the language's driver reports.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observation<T> {
    pub(crate) stop: Option<Stop>,
    pub(crate) cpu_ms: u64,
    pub(crate) seen: T,
}

impl<T: Default> Observation<T> {
    /// A run that showed nothing before it was stopped.
    pub(crate) fn stopped(stop: Stop) -> Self {
        Self {
            stop: Some(stop),
            ..Self::default()
        }
    }

    /// The limit that it ran into, if it did.
    pub(crate) fn runaway(&self) -> Option<&Stop> {
        self.stop.as_ref().filter(|stop| stop.is_runaway())
    }
}

/// Why a run did not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Output,
    Memory,
    Stack,
    Crash {
        kind: CrashKind,
        /// What the program did, as the rest of a sentence that begins "The program".
        what: String,
    },
}

/// The crashes that point to a bug of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CrashKind {
    /// A bad pointer, or an index outside a block or container.
    OutOfRange,
    /// A write outside a block of the heap.
    Overrun,
    Freed,
    /// An index outside an array whose size is in its type.
    OutOfFixedArray,
    EmptyStack,
    MissingReturn,
    Uninitialised,
    Other,
}

impl Stop {
    pub(crate) fn crash(kind: CrashKind, what: impl Into<String>) -> Self {
        Self::Crash {
            kind,
            what: what.into(),
        }
    }

    /// The limits that our drivers report by name.
    pub(super) fn limit(name: &str) -> Option<Self> {
        match name {
            "time" => Some(Self::Time),
            "output" => Some(Self::Output),
            "memory" => Some(Self::Memory),
            "stack" => Some(Self::Stack),
            _ => None,
        }
    }

    /// Whether the program ran until a limit stopped it.
    pub(crate) fn is_runaway(&self) -> bool {
        !matches!(self, Self::Crash { .. })
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "did not finish within the time limit",
            Self::Output => "kept printing until it passed the output limit",
            Self::Memory => "used more than the memory limit",
            Self::Stack => "ran out of stack, as endless recursion does",
            Self::Crash { what, .. } => what,
        })
    }
}

/// The sentence for a person if any of these named runs met a limit.
pub(crate) fn runaway_review<'a>(
    runs: impl Iterator<Item = (&'a str, Option<&'a Stop>)>,
) -> Option<String> {
    let runaways: Vec<(&str, &Stop)> = runs
        .filter_map(|(name, stop)| Some((name, stop.filter(|stop| stop.is_runaway())?)))
        .collect();
    let (name, stop) = runaways.first()?;
    Some(format!(
        "The program ran into a limit on {}. On {name} it {stop}.",
        count(runaways.len(), "case")
    ))
}
