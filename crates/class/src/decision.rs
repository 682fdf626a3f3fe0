//! Binds each decision in `adjustments.csv` to the work that it was made about.

use std::collections::BTreeMap;

use mazegrade_marker::Rubric;
use serde::{Deserialize, Serialize};

use crate::names::plain;
use crate::roster::{Roster, Student};
use crate::sheets::Adjustment;

/// What a row was about when it was first seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Binding {
    /// The row's digest. A row that has been edited is another row.
    row: String,
    /// Nothing if the row fitted nobody.
    subject: Option<BoundWork>,
    rubric: BTreeMap<String, String>,
    rubric_is_built_in: bool,
    /// For `stands`.
    pub(crate) stood: Option<Stood>,
    /// Nothing until the decision has been applied.
    pub(crate) settled: Option<Settled>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct BoundWork {
    id: String,
    name: String,
    work: String,
}

impl BoundWork {
    fn of(student: &Student) -> Self {
        Self {
            id: student.id.clone(),
            name: plain(&student.name),
            work: student.fingerprint(),
        }
    }
}

/// The score that a person let stand, and the build of mazegrade that gave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stood {
    pub(crate) score: f64,
    pub(crate) build: String,
}

/// The reasons for review that a decision has ended, in the words of one build of mazegrade.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settled {
    pub(crate) reasons: Vec<String>,
    pub(crate) build: String,
}

/// The bindings of earlier runs, and what those runs showed.
pub(crate) struct Binder<'a> {
    known: BTreeMap<&'a str, Vec<&'a Binding>>,
    last_roster: &'a Roster,
    rubric: &'a Rubric,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(
        bindings: &'a [Binding],
        last_roster: &'a Roster,
        rubric: &'a Rubric,
    ) -> Self {
        let mut known: BTreeMap<&str, Vec<&Binding>> = BTreeMap::new();
        for binding in bindings {
            known.entry(&binding.row).or_default().push(binding);
        }
        Self {
            known,
            last_roster,
            rubric,
        }
    }

    /// A new row is about the work of the last run, which is what its writer could see.
    pub(crate) fn bind(&self, adjustment: &Adjustment, student: Option<&Student>) -> Binding {
        let row = adjustment.digest();
        if let Some(known) = self.known.get(row.as_str()) {
            let id = student.map(|student| &student.id);
            let own = known
                .iter()
                .find(|binding| binding.subject.as_ref().map(|subject| &subject.id) == id);
            let mut binding = Binding::clone(own.unwrap_or(&known[0]));
            // A folder of format 1 has no work to bind to, until the student's download is given.
            let had_no_work = id
                .and_then(|id| self.last_roster.get(id))
                .is_some_and(|seen| seen.attempts.is_empty());
            if own.is_some() && had_no_work {
                binding.subject = student.map(BoundWork::of);
            }
            return binding;
        }
        let as_seen = student.map(|student| {
            self.last_roster
                .get(&student.id)
                .filter(|seen| !seen.attempts.is_empty())
                .unwrap_or(student)
        });
        Binding {
            row,
            subject: as_seen.map(BoundWork::of),
            rubric: self.rubric.values.clone(),
            rubric_is_built_in: self.rubric.is_built_in,
            stood: None,
            settled: None,
        }
    }
}

impl Binding {
    /// Whether it is that of the row with this digest.
    pub(crate) fn is_for(&self, row: &str) -> bool {
        self.row == row
    }

    /// What has changed since the decision was made, if anything has.
    pub(crate) fn what_changed(&self, student: &Student, rubric: &Rubric) -> Option<&'static str> {
        let now = BoundWork::of(student);
        // An upgrade may add a key, or change the built-in rubric. Neither is the instructor's
        // doing.
        let differs = |(key, value): (&String, &String)| {
            rubric.values.get(key).is_some_and(|now| now != value)
        };
        let has_new_rubric =
            !(self.rubric_is_built_in && rubric.is_built_in) && self.rubric.iter().any(differs);
        match &self.subject {
            Some(then) if then.id == now.id && then.work == now.work && then.name != now.name => {
                Some("The name")
            }
            Some(then) if *then == now => has_new_rubric.then_some("The rubric"),
            _ => Some("The submission"),
        }
    }
}
