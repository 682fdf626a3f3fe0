//! A student and their attempts, as the marking folder remembers them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use mazegrade_grader::files::MIB;
use mazegrade_marker::{Exam, Marks, Submission, is_machine_error};
use serde::{Deserialize, Serialize};

use crate::digest;
use crate::download::{Envelope, HandIn, Platform};

/// How much is read of a hand-in with no code, to tell it from another.
const MAX_OTHER_FILES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    #[serde(flatten)]
    pub(crate) envelope: Envelope,
    /// The name of the stored submission.
    pub(crate) work: String,
    /// Of what the files hold and not of their names, so that neither repacking them nor an upgrade
    /// changes it.
    pub(crate) fingerprint: String,
    /// The same for programs that differ only in white space.
    pub(crate) code_digest: Option<String>,
    pub(crate) has_code: bool,
    /// Whether a file that may be code could not be read.
    pub(crate) has_unread_files: bool,
    /// The time that `--times` gave while this was the student's last attempt.
    pub(crate) listed: Option<Timestamp>,
    /// The time that `--times` had for the student's earlier work, when this came in as a
    /// resubmission.
    pub(crate) listed_before: Option<Timestamp>,
    /// The number of the run that first saw it.
    pub(crate) arrival: usize,
    /// The inputs that have it.
    pub(crate) inputs: BTreeSet<String>,
}

/// It leaves out white space and the files' names. Nothing if there is no code.
fn code_digest(submission: &Submission) -> Option<String> {
    let squeezed = submission
        .files
        .iter()
        .map(|file| file.text.split_whitespace().collect::<String>());
    let texts: BTreeSet<String> = squeezed.filter(|text| !text.is_empty()).collect();
    (!texts.is_empty()).then(|| digest::of_pieces(texts))
}

impl Attempt {
    /// Reads a hand-in's files. It also gives the submission as it is to be stored.
    pub(crate) fn read(
        hand_in: &HandIn,
        exam: &Exam,
        input: &str,
        arrival: usize,
    ) -> io::Result<(Self, Vec<u8>)> {
        let submission = Submission::gather(&hand_in.entries, exam)?;
        let mut contents: Vec<String> = submission
            .files
            .iter()
            .map(|file| digest::of_bytes(&file.text))
            .collect();
        if contents.is_empty() {
            for entry in hand_in
                .entries
                .iter()
                .filter(|entry| !entry.is_folder())
                .take(MAX_OTHER_FILES)
            {
                match entry.head(MIB) {
                    Err(error) if is_machine_error(&error) => return Err(error),
                    head => contents.push(digest::of_bytes(head.unwrap_or_default())),
                }
            }
        }
        contents.sort();
        let stored = serde_json::to_vec(&submission)?;
        let attempt = Self {
            envelope: hand_in.envelope.clone(),
            work: digest::of_bytes(&stored),
            fingerprint: digest::of_pieces(contents),
            code_digest: code_digest(&submission),
            has_code: !submission.files.is_empty(),
            has_unread_files: !submission.problems.is_empty(),
            listed: None,
            listed_before: None,
            arrival,
            inputs: BTreeSet::from([input.to_owned()]),
        };
        Ok((attempt, stored))
    }

    /// When it came in, if that can be trusted.
    pub(crate) fn time(&self) -> Option<Timestamp> {
        self.listed.or(self.envelope.received)
    }

    /// The download's own time for it, which serves to order attempts.
    pub(crate) fn date(&self) -> Option<Timestamp> {
        self.envelope
            .received
            .or_else(|| TimeZone::UTC.to_timestamp(self.envelope.stamp?).ok())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Student {
    pub(crate) id: String,
    pub(crate) name: String,
    /// Their folder under `students/` and `sources/`.
    pub(crate) folder: String,
    /// Oldest first.
    pub(crate) attempts: Vec<Attempt>,
    /// All that a folder of format 1 holds of a student who has been in no input since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) marks_without_work: Option<Marks>,
}

impl Student {
    /// The attempts that have code, by their places from 0. If none has, all of them.
    pub(crate) fn contenders(&self) -> impl DoubleEndedIterator<Item = (usize, &Attempt)> {
        let has_code = self.attempts.iter().any(|attempt| attempt.has_code);
        self.attempts
            .iter()
            .enumerate()
            .filter(move |(_, attempt)| attempt.has_code == has_code)
    }

    /// It changes whenever new work comes in.
    pub(crate) fn fingerprint(&self) -> String {
        let fingerprints: BTreeSet<&str> = self
            .contenders()
            .map(|(_, attempt)| attempt.fingerprint.as_str())
            .collect();
        digest::of_pieces(fingerprints)
    }

    /// The name, unless it is only the id again.
    pub(crate) fn own_name(&self) -> &str {
        if self.name == self.id { "" } else { &self.name }
    }

    /// The platform that made up this student's id, if one did.
    pub(crate) fn id_issuer(&self) -> Option<Platform> {
        self.attempts
            .iter()
            .map(|attempt| attempt.envelope.platform)
            .find(|platform| platform.has_own_ids())
    }

    /// Puts the attempts in order, and takes the name from the newest that has one.
    pub(super) fn tidy(&mut self) {
        let are_all_dated = self.attempts.iter().all(|attempt| attempt.date().is_some());
        let are_all_numbered = self
            .attempts
            .iter()
            .all(|attempt| attempt.envelope.serial.is_some());
        self.attempts.sort_by_key(|attempt| {
            let serial = attempt.envelope.serial.filter(|_| are_all_numbered);
            let arrival = if are_all_dated { 0 } else { attempt.arrival };
            let label = &attempt.envelope.label;
            (serial, arrival, attempt.date(), label.len(), label.clone())
        });
        let best_named = self.attempts.iter().min_by_key(|attempt| {
            let name = &attempt.envelope.name;
            (
                name.is_empty(),
                *name == self.id,
                !attempt.has_code,
                Reverse(attempt.arrival),
                name.len(),
            )
        });
        if let Some(attempt) = best_named {
            self.name.clone_from(&attempt.envelope.name);
        }
    }
}
