//! One level of a download while it is being sorted. An item leaves `unsorted` only for a hand-in
//! or a listed line.

use std::collections::BTreeMap;

use mazegrade_grader::text::excerpt;
use mazegrade_marker::Exam;
use mazegrade_marker::intake::{Entry, Packing, may_be_work};

use super::hand_in::HandIn;

/// A file, or a folder with all that is in it.
#[derive(Clone)]
pub(super) enum Item {
    File(Entry),
    Folder {
        name: String,
        /// By their paths inside the folder.
        entries: Vec<Entry>,
    },
}

impl Item {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::File(entry) => &entry.path,
            Self::Folder { name, .. } => name,
        }
    }

    /// The name without a file's extension or an archive's ending.
    pub(super) fn stem(&self) -> &str {
        match self {
            Self::File(entry) => file_stem(&entry.path),
            Self::Folder { name, .. } => name,
        }
    }

    pub(super) fn file(&self) -> Option<&Entry> {
        if let Self::File(entry) = self {
            Some(entry)
        } else {
            None
        }
    }

    /// A folder, an archive, or a link in place of a folder.
    pub(super) fn is_container(&self) -> bool {
        let Self::File(entry) = self else { return true };
        Packing::of(&entry.path).is_some() || entry.refusal().is_some() && !entry.path.contains('.')
    }

    pub(super) fn may_hold_work(&self, exam: &Exam) -> bool {
        self.entries()
            .iter()
            .any(|entry| may_be_work(&entry.path, exam))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        match self {
            Self::File(entry) => std::slice::from_ref(entry),
            Self::Folder { entries, .. } => entries,
        }
    }

    /// A folder's entries, or the file under its own name, without what a platform put in front.
    pub(super) fn unwrapped(&self, own_name: &str) -> Vec<Entry> {
        match self {
            Self::File(entry) if !own_name.is_empty() => vec![entry.renamed(own_name)],
            _ => self.entries().to_vec(),
        }
    }
}

pub(super) fn file_stem(file: &str) -> &str {
    match Packing::of(file) {
        Some((_, stem)) => stem,
        None => file.rsplit_once('.').map_or(file, |(stem, _)| stem),
    }
}

#[derive(Default)]
pub(super) struct Pile {
    pub(super) unsorted: Vec<Item>,
    /// By id and label.
    pub(super) hand_ins: BTreeMap<(String, String), HandIn>,
    /// A line for each file or message that belongs to nobody.
    pub(super) unclaimed: Vec<String>,
    /// Whether there was a mailbox, or more than one message.
    pub(super) is_inbox: bool,
    /// Whether a source file at this level belongs to nobody, as in one student's own folder.
    pub(super) has_stray_code: bool,
    /// The path of this level in the download, ending in `/` unless it is the top.
    pub(super) place: String,
}

impl Pile {
    pub(super) fn new(entries: &[Entry], place: String) -> Self {
        let mut pile = Self {
            place,
            ..Self::default()
        };
        let mut folders: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            match entry.path.split_once('/') {
                None => pile.unsorted.push(Item::File(entry.clone())),
                Some((folder, _))
                    if folder.is_empty() || folder.starts_with('.') || folder.ends_with(':') =>
                {
                    pile.list(entry);
                }
                Some((folder, "")) if entry.is_folder() => _ = folders.entry(folder).or_default(),
                Some((folder, "")) => folders.entry(folder).or_default().push(entry.clone()),
                Some((folder, inside)) => folders
                    .entry(folder)
                    .or_default()
                    .push(entry.renamed(inside)),
            }
        }
        let folders = folders.into_iter().map(|(name, entries)| Item::Folder {
            name: name.to_owned(),
            entries,
        });
        pile.unsorted.extend(folders);
        pile
    }

    /// Sorts each item for which `claim` gives a hand-in.
    pub(super) fn claim(&mut self, mut claim: impl FnMut(&Item) -> Option<HandIn>) {
        for item in std::mem::take(&mut self.unsorted) {
            match claim(&item) {
                Some(hand_in) => self.add(hand_in),
                None => self.unsorted.push(item),
            }
        }
    }

    /// Files with the same id and label are one hand-in.
    pub(super) fn add(&mut self, mut hand_in: HandIn) {
        let key = (hand_in.id.clone(), hand_in.envelope.label.clone());
        let Some(known) = self.hand_ins.get_mut(&key) else {
            self.hand_ins.insert(key, hand_in);
            return;
        };
        known.entries.append(&mut hand_in.entries);
        known.envelope.doubts.append(&mut hand_in.envelope.doubts);
        known.envelope.notes.append(&mut hand_in.envelope.notes);
        let (name, other) = (&mut known.envelope.name, hand_in.envelope.name);
        known
            .envelope
            .doubts
            .extend(crate::names::conflict(name, &other));
        if name.is_empty() || !other.is_empty() && other.len() < name.len() {
            *name = other;
        }
    }

    /// Takes over what was sorted in a folder or archive of this level.
    pub(super) fn absorb(&mut self, inner: Self) {
        inner
            .hand_ins
            .into_values()
            .for_each(|hand_in| self.add(hand_in));
        self.unclaimed.extend(inner.unclaimed);
        self.is_inbox |= inner.is_inbox;
    }

    /// Lists a file as belonging to nobody.
    pub(super) fn list(&mut self, entry: &Entry) {
        if !entry.is_folder() {
            self.list_with(&entry.path, entry.refusal());
        }
    }

    pub(super) fn list_with(&mut self, path: &str, detail: Option<&str>) {
        let path = excerpt(&format!("{}{path}", self.place), 200);
        self.unclaimed.push(match detail {
            Some(detail) => format!("{path} ({})", excerpt(detail, 200)),
            None => path,
        });
    }
}
