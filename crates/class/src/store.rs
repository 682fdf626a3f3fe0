//! The output folder: each student's files, and the results that a rerun can reuse.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mazegrade_grader::files;
use sha2::{Digest, Sha256};

use mazegrade_marker::feedback::{self, CASE_FILE};
use mazegrade_marker::{Marker, Marks, Status, Submission};

const STUDENT_FILES: [&str; 3] = ["result.json", "feedback.txt", CASE_FILE];

/// Feeds `Hash` values to SHA-256. They differ between builds, but so does the program, which is hashed too.
#[derive(Clone)]
struct Fingerprint(Sha256);

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("only the whole digest is used")
    }
}

pub(super) struct Store {
    students: PathBuf,
    saved: PathBuf,
    /// Everything but the submission that decides a result.
    setting: Fingerprint,
}

impl Store {
    pub(super) fn new(out: &Path, marker: &Marker<'_>) -> Result<Self> {
        let mut setting = Fingerprint(Sha256::new());
        let program = std::env::current_exe().and_then(fs::read).context("cannot read our own program")?;
        let exam = marker.exam;
        (program, &exam.trials, format!("{:?}", exam.rubric), marker.toolchain().0, marker.sandbox.is_confined())
            .hash(&mut setting);
        Ok(Self { students: out.join("students"), saved: out.join(".saved"), setting })
    }

    pub(super) fn key(&self, submission: &Submission) -> String {
        let mut fingerprint = self.setting.clone();
        submission.hash(&mut fingerprint);
        fingerprint.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn load(&self, key: &str) -> Option<Marks> {
        serde_json::from_slice(&fs::read(self.saved.join(key)).ok()?).ok()
    }

    /// A fault is not saved, so the next run tries again.
    pub(super) fn save(&self, key: &str, marks: &Marks) -> Result<()> {
        if marks.status == Status::Fault { Ok(()) } else { files::write(&self.saved.join(key), marks.to_json()) }
    }

    pub(super) fn write_student(&self, folder: &str, marks: &Marks) -> Result<()> {
        let replay = format!("mazegrade check YOUR_FOLDER --assignment {} --cases {CASE_FILE}", marks.assignment);
        let case_file = marks.counterexample.as_ref().map(|example| example.case_file.clone());
        for (name, content) in
            STUDENT_FILES.into_iter().zip([Some(marks.to_json()), Some(feedback::text(marks, &replay)), case_file])
        {
            let path = self.students.join(folder).join(name);
            content.map_or_else(|| files::remove(&path), |content| files::write(&path, content))?;
        }
        Ok(())
    }

    /// Removes what we wrote for students and submissions that are gone. A file of someone else's stays.
    pub(super) fn keep_only(&self, folders: &BTreeSet<&str>, keys: &BTreeSet<&str>) -> Result<()> {
        let others = |parent: &Path, kept: &BTreeSet<&str>| {
            let entries = fs::read_dir(parent).into_iter().flatten().flatten();
            entries
                .filter(|entry| !kept.contains(&*entry.file_name().to_string_lossy()))
                .map(|entry| entry.path())
                .collect::<Vec<_>>()
        };
        for folder in others(&self.students, folders).into_iter().filter(|path| path.is_dir()) {
            STUDENT_FILES.iter().try_for_each(|name| files::remove(&folder.join(name)))?;
            _ = fs::remove_dir(folder);
        }
        others(&self.saved, keys).iter().try_for_each(|path| files::remove(path))
    }
}

/// A folder name for each id that any file system takes, and that no other id has in any letter case.
pub(super) fn folder_names<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let folder = |id: &str| {
        let safe = |symbol: char| if symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol) { '_' } else { symbol };
        let base: String = id[..id.floor_char_boundary(200)].trim_matches(['.', ' ']).chars().map(safe).collect();
        let mut names =
            (1..).map(|number| if number == 1 && !base.is_empty() { base.clone() } else { format!("{base}~{number}") });
        names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not end")
    };
    ids.map(folder).collect()
}
