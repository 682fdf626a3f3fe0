//! Which of a student's attempts counts, and why a person might choose another.

use jiff::Timestamp;
use mazegrade_grader::text::excerpt;
use mazegrade_marker::{Counting, Marks};

use crate::lateness::Lateness;
use crate::names;
use crate::roster::{Attempt, Student};

/// An attempt that has been marked.
pub(crate) struct Candidate<'a> {
    /// Among the student's attempts, from 1.
    pub(crate) number: usize,
    pub(crate) attempt: &'a Attempt,
    /// Before lateness.
    pub(crate) marks: Marks,
}

pub(crate) struct Choice<'a> {
    pub(crate) chosen: &'a Candidate<'a>,
    pub(crate) note: Option<String>,
    pub(crate) doubts: Vec<String>,
}

pub(crate) struct Chooser<'a> {
    pub(crate) student: &'a Student,
    /// Oldest first, and never empty.
    pub(crate) candidates: &'a [Candidate<'a>],
    pub(crate) lateness: Option<Lateness<'a>>,
}

impl<'a> Chooser<'a> {
    /// The attempt that a person has picked. No doubt about the choice is left.
    pub(crate) fn picked(&self, number: usize) -> Option<Choice<'a>> {
        let chosen = self
            .candidates
            .iter()
            .find(|candidate| candidate.number == number)?;
        Some(Choice {
            chosen,
            note: self.note(chosen),
            doubts: Vec::new(),
        })
    }

    pub(crate) fn by_rule(&self, counting: Counting) -> Choice<'a> {
        let first = self.student.contenders().next().map(|(_, attempt)| attempt);
        let is_first_senders = |candidate: &Candidate<'_>| {
            first.is_some_and(|first| !have_other_senders(first, candidate.attempt))
        };
        let rank = |candidate: &Candidate<'_>| {
            let score = if counting == Counting::Best {
                self.score(candidate)
            } else {
                0.0
            };
            (
                is_first_senders(candidate),
                self.is_accepted(candidate),
                score,
                candidate.number,
            )
        };
        let mut chosen = &self.candidates[0];
        for candidate in self.candidates {
            if rank(candidate) > rank(chosen) {
                chosen = candidate;
            }
        }
        let rivals = self
            .candidates
            .iter()
            .filter(|rival| rival.number != chosen.number && rival.attempt.has_code);
        let mut doubts: Vec<String> = rivals
            .filter_map(|rival| self.doubt(chosen, rival, counting))
            .collect();
        doubts.extend(self.doubts_from_attempts_without_code(chosen));
        Choice {
            chosen,
            note: self.note(chosen),
            doubts,
        }
    }

    /// When an attempt came in. One with no time of its own was on time if a later one was.
    pub(crate) fn time(&self, candidate: &Candidate<'_>) -> Option<Timestamp> {
        let is_on_time = |time: &Timestamp| {
            self.lateness
                .is_some_and(|lateness| lateness.days_late(*time) == 0)
        };
        let mut later_times = self.student.attempts[candidate.number..]
            .iter()
            .filter_map(Attempt::time);
        candidate
            .attempt
            .time()
            .or_else(|| later_times.find(is_on_time))
    }

    fn is_accepted(&self, candidate: &Candidate<'_>) -> bool {
        self.lateness
            .zip(self.time(candidate))
            .is_none_or(|(lateness, time)| lateness.accepts(time))
    }

    /// After lateness.
    fn score(&self, candidate: &Candidate<'_>) -> f64 {
        let earned = candidate.marks.score.unwrap_or(0.0);
        self.lateness
            .zip(self.time(candidate))
            .map_or(earned, |(lateness, time)| lateness.reduce(earned, time))
    }

    fn doubt(
        &self,
        chosen: &Candidate<'_>,
        rival: &Candidate<'_>,
        counting: Counting,
    ) -> Option<String> {
        let (ours, theirs) = (chosen.attempt, rival.attempt);
        let is_ordered = match (ours.date(), theirs.date()) {
            (Some(first), Some(second)) => first != second,
            _ => ours.arrival != theirs.arrival,
        };
        let cause = if have_other_senders(ours, theirs) {
            "Two attempts come from different senders.".to_owned()
        } else if let Some(conflict) = names::conflict(self.name_on(ours), self.name_on(theirs)) {
            conflict
        } else if counting == Counting::Best {
            return None;
        } else if !is_ordered {
            "Nothing says which attempt is the latest.".to_owned()
        } else if rival.number < chosen.number && self.score(rival) > self.score(chosen) {
            "A later attempt scores less than an earlier one.".to_owned()
        } else {
            return None;
        };
        let (ours, theirs) = (self.score(chosen), self.score(rival));
        Some(format!(
            "{cause} Attempt {} counts and scores {ours}; attempt {} scores {theirs}.",
            chosen.number, rival.number
        ))
    }

    fn name_on(&self, attempt: &'a Attempt) -> &'a str {
        if attempt.envelope.name == self.student.id {
            ""
        } else {
            &attempt.envelope.name
        }
    }

    fn doubts_from_attempts_without_code(&self, chosen: &Candidate<'_>) -> Vec<String> {
        let listed_days_late = self
            .lateness
            .zip(chosen.attempt.listed)
            .map(|(lateness, time)| lateness.days_late(time));
        let mut doubts = Vec::new();
        for (number, attempt) in (1..).zip(&self.student.attempts) {
            if attempt.has_code || number == chosen.number {
                continue;
            }
            let is_earlier = attempt
                .date()
                .zip(chosen.attempt.date())
                .is_some_and(|(its, ours)| its < ours)
                || attempt.arrival < chosen.attempt.arrival;
            doubts.extend(names::conflict(
                self.name_on(chosen.attempt),
                self.name_on(attempt),
            ));
            if attempt.has_unread_files && !is_earlier {
                doubts.push(format!(
                    "Attempt {number} has a file that could not be read, and that may be newer \
                     code."
                ));
            } else if listed_days_late > Some(0) && !is_earlier {
                doubts.push(format!(
                    "The late time may be that of attempt {number}, which has no code."
                ));
            }
        }
        doubts
    }

    fn note(&self, chosen: &Candidate<'_>) -> Option<String> {
        let attempts = &self.student.attempts;
        if attempts.len() == 1 {
            return None;
        }
        let mut lines = Vec::new();
        for (number, attempt) in (1..).zip(attempts) {
            let mut line = format!("{number}: {}", excerpt(&attempt.envelope.label, 100));
            if let Some(time) = attempt.time() {
                let time = self.lateness.map_or_else(
                    || format!("{time:.0}"),
                    |lateness| lateness.deadline.show(time),
                );
                line += &format!(", received {time}");
            }
            match self
                .candidates
                .iter()
                .find(|candidate| candidate.number == number)
            {
                _ if !attempt.has_code => line += ", no code",
                Some(candidate) if self.is_accepted(candidate) => {
                    line += &format!(", scores {}", self.score(candidate))
                }
                _ => line += ", too late to be accepted",
            }
            lines.push(line);
        }
        Some(format!(
            "Of {} attempts, number {} counts. {}.",
            attempts.len(),
            chosen.number,
            lines.join(". ")
        ))
    }
}

fn have_other_senders(first: &Attempt, second: &Attempt) -> bool {
    match (&first.envelope.sender, &second.envelope.sender) {
        (Some(first), Some(second)) => first != second,
        _ => false,
    }
}
