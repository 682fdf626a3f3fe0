//! `.saved/`: results that a rerun can reuse.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mazegrade_grader::files;
use mazegrade_marker::{Exam, Marks, Status};

use super::layout::SAVED;
use crate::digest;
use crate::examiner::Tools;

pub(crate) struct Saved {
    folder: PathBuf,
    /// The digest of everything but the submission that decides a result.
    pub(crate) setting: String,
    /// The results that were there before this run.
    earlier: BTreeSet<String>,
}

impl Saved {
    pub(crate) fn setting_of(exam: &Exam, tools: &Tools) -> Result<String> {
        // The first file is the rubric, of which only the values matter.
        let setting = serde_json::to_vec(&(tools, &exam.rubric.values, &exam.files[1..]))?;
        Ok(digest::of_bytes(setting))
    }

    pub(crate) fn open(root: &Path, setting: String) -> Self {
        let folder = root.join(SAVED);
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        Self {
            folder,
            setting,
            earlier: names.filter(|name| digest::is_digest(name)).collect(),
        }
    }

    fn key(&self, work: &str) -> String {
        digest::of_pieces([&self.setting, work])
    }

    pub(crate) fn was_there(&self, work: &str) -> bool {
        self.earlier.contains(&self.key(work))
    }

    pub(crate) fn load(&self, work: &str) -> Option<Marks> {
        serde_json::from_slice(&fs::read(self.folder.join(self.key(work))).ok()?).ok()
    }

    /// A fault is not saved, so the next run tries again.
    pub(crate) fn save(&self, work: &str, marks: &Marks) -> Result<()> {
        if marks.status == Status::Fault {
            return Ok(());
        }
        files::write(&self.folder.join(self.key(work)), marks.to_json())
    }

    pub(crate) fn keep_only<'a>(&self, works: impl Iterator<Item = &'a str>) -> Result<()> {
        let keys: BTreeSet<String> = works.map(|work| self.key(work)).collect();
        self.earlier
            .difference(&keys)
            .try_for_each(|key| files::remove(&self.folder.join(key)))
    }
}
