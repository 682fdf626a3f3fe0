//! How much CPU time each run gets, and when a program that hangs is given up.

use anyhow::Result;

use super::observation::{Observation, Stop};

/// Enough for an input as small as those that shrinking tries.
const SMALL_INPUT_MS: u64 = 20;
/// A program that is slow on every case counts as a runaway once it has used this many full limits.
const FULL_LIMITS_IN_ALL: u64 = 10;
/// A program that has run away on this many cases in a row, from the first, is not run on the rest.
const RUNAWAYS_TO_GIVE_UP: usize = 10;

/// Hands out CPU time. A program gets the full limit until it first runs away, and then the
/// remaining cases share a little more, so that hanging on every case is cheap and finishing some
/// still earns credit.
pub(crate) struct Allowance {
    full_ms: u64,
    short_ms: u64,
    spent_ms: u64,
    /// The most that a case has used and still finished.
    longest_ms: u64,
    first_runaway: Option<Stop>,
}

impl Allowance {
    pub(crate) fn new(cpu_seconds: f64, cases: usize) -> Self {
        let full_ms = (cpu_seconds * 1000.0) as u64;
        let share_ms = full_ms * 3 / 2 / cases as u64;
        let short_ms = share_ms.max(SMALL_INPUT_MS).min(full_ms / 4);
        Self {
            full_ms,
            short_ms,
            spent_ms: 0,
            longest_ms: 0,
            first_runaway: None,
        }
    }

    /// For one long run that stands by itself.
    pub(crate) fn long_ms(&self) -> u64 {
        if self.has_run_away() {
            self.full_ms / 4
        } else {
            self.full_ms
        }
    }

    /// For a run that cannot change the mark.
    pub(crate) fn probe_ms(&self) -> u64 {
        if self.has_run_away() {
            SMALL_INPUT_MS
        } else {
            self.short_ms
        }
    }

    pub(crate) fn has_run_away(&self) -> bool {
        self.first_runaway.is_some()
    }

    /// For the run that a student is shown. It needs the time to meet the limit that the mark came from.
    pub(crate) fn showing_ms(&self) -> u64 {
        if self.first_runaway == Some(Stop::Time) {
            self.probe_ms()
        } else {
            self.full_ms
        }
    }

    /// The reason for review if a case finished so narrowly that another run might not.
    pub(crate) fn close_call(&self) -> Option<String> {
        (2 * self.longest_ms > self.full_ms && !self.has_run_away()).then(|| {
            "A case took over half of the time limit, so another run may give another mark.".into()
        })
    }

    /// Runs a case that may need all of the limit. Running out of it there is no hang.
    pub(crate) fn run_long<Seen: Default>(
        &mut self,
        run: impl FnOnce(u64) -> Result<Observation<Seen>>,
    ) -> Result<Observation<Seen>> {
        let observation = run(self.long_ms())?;
        if observation.runaway().is_none() {
            self.longest_ms = self.longest_ms.max(observation.cpu_ms);
        }
        Ok(observation)
    }

    fn next_ms(&self) -> u64 {
        let is_slow = self.spent_ms > FULL_LIMITS_IN_ALL * self.full_ms;
        if self.has_run_away() || is_slow {
            self.short_ms
        } else {
            self.full_ms
        }
    }

    /// Runs the cases, which are smallest first, giving each its CPU time. A program that hangs
    /// only on one `kind` of case, such as those whose answer is no, is never given up.
    pub(crate) fn run_all<Case, Seen: Default>(
        &mut self,
        cases: &[Case],
        kind: impl Fn(&Case) -> bool,
        mut run: impl FnMut(&Case, u64) -> Result<Observation<Seen>>,
    ) -> Result<Vec<Observation<Seen>>> {
        let mut observations = Vec::new();
        for case in cases {
            let has_both_kinds = cases[..observations.len()]
                .iter()
                .any(|case| kind(case) != kind(&cases[0]));
            if let Some(stop) = constant_runaway(&observations).filter(|_| has_both_kinds) {
                observations.push(Observation::stopped(stop));
                continue;
            }
            let observation = run(case, self.next_ms())?;
            self.spent_ms += observation.cpu_ms;
            match observation.runaway() {
                Some(stop) => _ = self.first_runaway.get_or_insert_with(|| stop.clone()),
                None => self.longest_ms = self.longest_ms.max(observation.cpu_ms),
            }
            observations.push(observation);
        }
        Ok(observations)
    }
}

/// The limit that stands for the rest, once there have been enough runs and all have run away.
fn constant_runaway<Seen: Default>(observations: &[Observation<Seen>]) -> Option<Stop> {
    let stop = observations.get(RUNAWAYS_TO_GIVE_UP - 1)?.runaway()?;
    observations
        .iter()
        .all(|observation| observation.runaway().is_some())
        .then(|| stop.clone())
}

#[test]
fn a_hang_is_cheap_and_only_a_constant_one_is_given_up() {
    // Which of 30 cases hang, where the second kind begins, and how many are then run.
    type Hangs = fn(usize) -> bool;
    let table: [(Hangs, usize, usize); 4] = [
        (|_| true, 1, 10),
        (|_| true, 15, 16),
        (|case| case != 4, 1, 30),
        (|case| case > 0, 1, 30),
    ];
    for (hangs, second_kind, expected_runs) in table {
        let mut given = Vec::new();
        let run = |&case: &usize, cpu_ms| {
            given.push(cpu_ms);
            Ok(Observation::<()> {
                stop: hangs(case).then_some(Stop::Time),
                ..Observation::default()
            })
        };
        let cases: Vec<usize> = (0..30).collect();
        let observations = Allowance::new(2.0, 30)
            .run_all(&cases, |&case| case >= second_kind, run)
            .unwrap();
        assert_eq!(
            (given.len(), given[0], given[9]),
            (expected_runs, 2000, 100)
        );
        assert!(
            cases
                .iter()
                .all(|&case| observations[case].stop.is_some() == hangs(case))
        );
    }
}
