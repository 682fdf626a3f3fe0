//! What a download is sorted into.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::DateTime;
use mazegrade_marker::intake::Entry;
use serde::{Deserialize, Serialize};

/// Where a hand-in came from, which says what its id means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Platform {
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
    Mail,
    Classroom,
    /// Folders, archives and files that people named themselves.
    Named,
}

impl Platform {
    /// As the summary names it.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
            Self::Canvas => "a Canvas download",
            Self::Mail => "e-mail",
            Self::Classroom => "a Google Classroom folder",
            Self::Named => "folders or files named for each student",
        }
    }

    /// Whether its ids are its own numbers, which mean nothing anywhere else.
    pub(crate) fn has_own_ids(self) -> bool {
        matches!(self, Self::Moodle | Self::Brightspace | Self::Canvas)
    }
}

/// What a download says about one hand-in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub(crate) platform: Platform,
    /// The name that came with it, or nothing.
    pub(crate) name: String,
    /// The folder, archive, message or time that tells it from the student's other hand-ins.
    pub(crate) label: String,
    /// A time that can be trusted.
    pub(crate) received: Option<Timestamp>,
    /// A time with no zone. It orders attempts, and never makes one late.
    pub(crate) stamp: Option<DateTime>,
    /// A number that the platform counts up with each upload.
    pub(crate) serial: Option<u64>,
    /// Whether the platform calls it late.
    pub(crate) is_called_late: bool,
    /// The address that it came from, or the archive that held nothing else.
    pub(crate) sender: Option<String>,
    /// Why a person should look.
    pub(crate) doubts: BTreeSet<String>,
    pub(crate) notes: BTreeSet<String>,
}

/// What one student handed in at one time.
pub(crate) struct HandIn {
    pub(crate) id: String,
    pub(crate) envelope: Envelope,
    pub(crate) entries: Vec<Entry>,
}

impl HandIn {
    pub(super) fn new(
        platform: Platform,
        id: &str,
        name: &str,
        label: &str,
        entries: Vec<Entry>,
    ) -> Self {
        let envelope = Envelope {
            platform,
            name: name.trim().to_owned(),
            label: label.to_owned(),
            received: None,
            stamp: None,
            serial: None,
            is_called_late: false,
            sender: None,
            doubts: BTreeSet::new(),
            notes: BTreeSet::new(),
        };
        Self {
            id: id.trim().to_owned(),
            envelope,
            entries,
        }
    }

    pub(super) fn doubt(&mut self, reason: impl Into<String>) {
        self.envelope.doubts.insert(reason.into());
    }
}
