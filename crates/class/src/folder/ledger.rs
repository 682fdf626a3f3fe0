//! The list of the files that we wrote. Nothing else in the folder is ever replaced or deleted.
//!
//! It has the form of `sha256sum`'s output. A line is added before its file is written, so that a
//! run that is cut short leaves no file of ours unaccounted for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use mazegrade_grader::files;
use mazegrade_grader::text::printable;

use super::layout::LEDGER_FILE;
use crate::digest;

const MAX_LISTED: usize = 5;

/// Each file's path in the folder, and the digests of what we have written there.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    digests: BTreeMap<String, BTreeSet<String>>,
}

/// A file's bytes, or nothing if it is not there.
pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        read => read
            .map(Some)
            .with_context(|| format!("cannot read {}", path.display())),
    }
}

impl Ledger {
    /// Nothing if there is a file in its place that is no ledger.
    pub(super) fn read(root: &Path) -> Result<Option<Self>> {
        let bytes = read_if_there(&root.join(LEDGER_FILE))?.unwrap_or_default();
        let mut ledger = Self::default();
        for (digest, path) in files::decode(&bytes)
            .lines()
            .filter_map(|line| line.split_once("  "))
        {
            let is_inside = Path::new(path)
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            if digest::is_digest(digest) && is_inside && !path.is_empty() {
                ledger
                    .digests
                    .entry(path.to_owned())
                    .or_default()
                    .insert(digest.to_owned());
            }
        }
        Ok((bytes.is_empty() || !ledger.digests.is_empty()).then_some(ledger))
    }

    pub(super) fn adopt(&mut self, path: String, content: &[u8]) {
        self.digests
            .entry(path)
            .or_default()
            .insert(digest::of_bytes(content));
    }

    /// Takes out the files that a run has nothing to do with.
    pub(super) fn split_off(&mut self, is_taken: impl Fn(&str) -> bool) -> Self {
        Self {
            digests: self
                .digests
                .extract_if(.., |path, _| is_taken(path))
                .collect(),
        }
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.digests.contains_key(path)
    }

    /// Fails if writing these paths, or removing what we wrote before, would lose anything of
    /// someone else's.
    pub(super) fn check(&self, root: &Path, paths: &BTreeSet<String>) -> Result<()> {
        let mut foreign = BTreeSet::new();
        let mut folders = BTreeSet::new();
        for path in self
            .digests
            .keys()
            .chain(paths.iter().filter(|path| !self.has(path)))
        {
            folders.extend(
                Path::new(path)
                    .ancestors()
                    .skip(1)
                    .filter(|folder| *folder != Path::new("")),
            );
            let Ok(metadata) = root.join(path).symlink_metadata() else {
                continue;
            };
            let is_ours = match self.digests.get(path) {
                Some(digests) if metadata.is_file() => read_if_there(&root.join(path))?
                    .is_none_or(|bytes| digests.contains(&digest::of_bytes(bytes))),
                _ => false,
            };
            if !is_ours {
                foreign.insert(root.join(path));
            }
        }
        let folders = folders.into_iter().map(|folder| root.join(folder));
        foreign
            .extend(folders.filter(|folder| folder.symlink_metadata().is_ok() && !folder.is_dir()));
        if foreign.is_empty() {
            return Ok(());
        }
        let mut names: Vec<String> = foreign
            .iter()
            .take(MAX_LISTED)
            .map(|path| printable(&path.to_string_lossy()))
            .collect();
        if foreign.len() > MAX_LISTED {
            names.push(format!("and {} more", foreign.len() - MAX_LISTED));
        }
        bail!(
            "nothing was changed, because `class` would replace files that it did not write, or \
             that have been edited since. Move them, or give another --out:\n  {}",
            names.join("\n  ")
        )
    }

    fn text(&self) -> String {
        let lines = self
            .digests
            .iter()
            .flat_map(|(path, digests)| digests.iter().map(move |digest| line(digest, path)));
        lines.collect()
    }

    /// Begins to change the folder.
    pub(super) fn into_writer(self, root: &Path, left_alone: Self) -> Result<Writer> {
        let path = root.join(LEDGER_FILE);
        files::write(&path, self.text() + &left_alone.text())?;
        let journal = File::options()
            .append(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Writer {
            root: root.to_owned(),
            earlier: self,
            journal,
            written: Mutex::new(left_alone),
        })
    }
}

fn line(digest: &str, path: &str) -> String {
    format!("{digest}  {path}\n")
}

/// Writes the files of one run, from any number of threads.
pub(crate) struct Writer {
    root: PathBuf,
    earlier: Ledger,
    journal: File,
    written: Mutex<Ledger>,
}

impl Writer {
    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let (content, file) = (content.as_ref(), self.root.join(path));
        let digest = digest::of_bytes(content);
        // `check` has found the file to be one of those that the ledger has for it.
        let known = self.earlier.digests.get(path);
        let is_there =
            known.is_some_and(|known| known.len() == 1 && known.contains(&digest)) && file.exists();
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_there {
            let noted = (&self.journal).write_all(line(&digest, path).as_bytes());
            noted.with_context(|| {
                format!("cannot write {}", self.root.join(LEDGER_FILE).display())
            })?;
        }
        written
            .digests
            .insert(path.to_owned(), BTreeSet::from([digest]));
        drop(written);
        if is_there {
            Ok(())
        } else {
            files::write(&file, content)
        }
    }

    pub(crate) fn make_executable(&self, path: &str) -> Result<()> {
        files::make_executable(&self.root.join(path))
    }

    /// Removes what earlier runs wrote and this one did not.
    pub(crate) fn finish(self) -> Result<()> {
        let written = self
            .written
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        for path in self
            .earlier
            .digests
            .keys()
            .filter(|path| !written.has(path))
        {
            files::remove(&self.root.join(path))?;
            for folder in Path::new(path)
                .ancestors()
                .skip(1)
                .filter(|folder| *folder != Path::new(""))
            {
                // One that has anything else in it stays.
                _ = fs::remove_dir(self.root.join(folder));
            }
        }
        files::write(&self.root.join(LEDGER_FILE), written.text())
    }
}
