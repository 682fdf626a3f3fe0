//! Who is in the class, over all the inputs that a marking folder has been given.

mod ids;
mod student;
mod twins;

use std::collections::BTreeMap;

pub(crate) use ids::{Ids, fold};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
pub(crate) use student::{Attempt, Student};
pub(crate) use twins::twin_doubts;

use crate::download::Platform;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Roster {
    /// Sorted by id.
    pub(crate) students: Vec<Student>,
}

/// One input, read.
pub(crate) struct Arrivals<'a> {
    pub(crate) input: &'a str,
    /// Each with its student's id.
    pub(crate) attempts: Vec<(String, Attempt)>,
    /// Whether to drop the students and attempts that the input does not have.
    pub(crate) prune: bool,
}

impl Roster {
    pub(crate) fn get(&self, id: &str) -> Option<&Student> {
        let place = self
            .students
            .binary_search_by(|student| student.id.as_str().cmp(id))
            .ok()?;
        self.students.get(place)
    }

    /// The roster with an input's attempts added. Nothing that is missing from the input is lost
    /// unless it is pruned.
    pub(crate) fn merged(&self, arrivals: Arrivals<'_>) -> Self {
        let former_ids = self.ids_by_container();
        let mut by_id: BTreeMap<String, Vec<Attempt>> = BTreeMap::new();
        for (id, attempt) in arrivals.attempts {
            let former_id = container_name(&attempt).and_then(|name| former_ids.get(name));
            let id = former_id
                .filter(|_| self.get(&id).is_none())
                .map_or(id, |id| (*id).to_owned());
            by_id.entry(id).or_default().push(attempt);
        }

        let absent = self
            .students
            .iter()
            .filter(|student| !arrivals.prune && !by_id.contains_key(&student.id));
        let mut students: Vec<Student> = absent.cloned().collect();
        for student in &mut students {
            student
                .attempts
                .iter_mut()
                .for_each(|attempt| _ = attempt.inputs.remove(arrivals.input));
        }
        for (id, attempts) in by_id {
            let known = self.get(&id).cloned().unwrap_or_default();
            let attempts = merge_attempts(known.attempts, attempts, arrivals.input, arrivals.prune);
            let mut student = Student {
                id,
                attempts,
                marks_without_work: None,
                ..known
            };
            student.tidy();
            students.push(student);
        }
        students.sort_by(|a, b| a.id.cmp(&b.id));
        Self { students }
    }

    /// A folder keeps the id that it had, though the names beside it, or a later release, might
    /// give it another.
    fn ids_by_container(&self) -> BTreeMap<&str, &str> {
        let mut ids = BTreeMap::new();
        for student in &self.students {
            let whole_name = student
                .marks_without_work
                .as_ref()
                .map(|_| student.id.as_str());
            let names = student
                .attempts
                .iter()
                .filter_map(container_name)
                .chain(whole_name);
            ids.extend(names.map(|name| (name, student.id.as_str())));
        }
        ids
    }

    /// Gives each student's last attempt the time that `--times` has for them. One who is neither
    /// there nor in this input keeps the time that they had.
    pub(crate) fn set_times(&mut self, times: &BTreeMap<String, Timestamp>, input: &str) {
        for student in &mut self.students {
            let time = times.get(&student.id).copied();
            let Some((last, _)) = student.contenders().next_back() else {
                continue;
            };
            let attempt = &mut student.attempts[last];
            if time.is_some() || attempt.inputs.contains(input) {
                attempt.listed = time;
            }
        }
    }

    pub(crate) fn forget_times(&mut self) {
        for attempt in self
            .students
            .iter_mut()
            .flat_map(|student| &mut student.attempts)
        {
            attempt.listed = None;
        }
    }
}

/// The name of the folder or archive that a person named, without its ending.
fn container_name(attempt: &Attempt) -> Option<&str> {
    let envelope = &attempt.envelope;
    let name = envelope
        .label
        .rsplit('/')
        .next()
        .filter(|_| envelope.platform == Platform::Named)?;
    let stem = mazegrade_marker::intake::Packing::of(name).map_or(name, |(_, stem)| stem);
    (stem != crate::download::LOOSE_FILES).then_some(stem)
}

fn is_same(first: &Attempt, second: &Attempt) -> bool {
    let has_same_origin =
        first.date() == second.date() && first.envelope.sender == second.envelope.sender;
    has_same_origin && first.fingerprint == second.fingerprint
}

/// A known attempt stays, unless the input that had it now has other code in its place.
fn merge_attempts(
    mut known: Vec<Attempt>,
    arrived: Vec<Attempt>,
    input: &str,
    prune: bool,
) -> Vec<Attempt> {
    let last_listed = known.iter().rev().find_map(|attempt| attempt.listed);
    let mut merged: Vec<Attempt> = Vec::new();
    for mut attempt in arrived {
        // The same message under two labels, or a zip beside its unpacked folder.
        if let Some(twin) = merged.iter_mut().find(|other| is_same(other, &attempt)) {
            twin.envelope.doubts.append(&mut attempt.envelope.doubts);
            twin.envelope.doubts.extend(crate::names::conflict(
                &twin.envelope.name,
                &attempt.envelope.name,
            ));
            continue;
        }
        if let Some(place) = known.iter().position(|other| is_same(other, &attempt)) {
            let mut same = known.remove(place);
            // An older download that is given again does not make its work the newest.
            if same.inputs.contains(input) || known.is_empty() {
                attempt.arrival = same.arrival;
            }
            attempt.listed = same.listed;
            attempt.listed_before = same.listed_before;
            attempt.inputs.append(&mut same.inputs);
        } else {
            attempt.listed_before = last_listed;
        }
        merged.push(attempt);
    }
    for mut attempt in known.into_iter().filter(|_| !prune) {
        let replaces = |other: &Attempt| {
            other.inputs.contains(input)
                && other.date() == attempt.date()
                && other.has_code >= attempt.has_code
        };
        let is_replaced =
            merged.iter().any(replaces) && attempt.inputs.iter().all(|other| other == input);
        if !is_replaced {
            attempt.inputs.remove(input);
            merged.push(attempt);
        }
    }
    merged
}
