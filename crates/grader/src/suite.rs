//! Where the cases are: a folder, one file, or the set built into the program.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::files::{self, MIB};
use crate::text::printable;
use crate::{Case, Problem, Problems};

const MAX_CASE_BYTES: u64 = 128 * MIB;
const RUBRIC: &str = "rubric.toml";

/// Files compiled into the program: each one's path under the cases folder, and its bytes.
pub type BuiltIn = &'static [(&'static str, &'static [u8])];

/// A set of case files with their snapshots and rubrics.
#[derive(Debug)]
pub struct Suite {
    folder: PathBuf,
    built_in: Option<BuiltIn>,
    /// Each file's path under the folder, with `/` between its parts.
    names: BTreeSet<String>,
    /// Sentences on the links that lead nowhere.
    pub skipped: Vec<String>,
}

/// A case file's id, or nothing for any other file.
fn id_of(name: &str) -> Option<&str> {
    let (id, extension) = name.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("toml") && !is_rubric(name)).then_some(id)
}

fn is_rubric(name: &str) -> bool {
    name.rsplit('/')
        .next()
        .is_some_and(|file| file.eq_ignore_ascii_case(RUBRIC))
}

impl Suite {
    /// The cases under a folder, or just one case file. Hidden files are left out.
    pub fn open(path: &Path) -> Result<Self> {
        let mut names = Vec::new();
        let mut skipped = Vec::new();
        let mut folder = path;
        let visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in WalkDir::new(path)
            .follow_links(true)
            .into_iter()
            .filter_entry(visible)
        {
            if let Err(error) = &entry
                && let Some(link) = error.path().filter(|link| link.is_symlink())
                && error.depth() > 0
            {
                let name = name_under(folder, link);
                // One that is named as a case is reported as a case that cannot be read.
                if id_of(&name).is_some() || is_rubric(&name) {
                    names.push(name);
                } else {
                    let link = printable(&link.to_string_lossy());
                    skipped.push(format!(
                        "{link} is a link that cannot be followed, and was skipped."
                    ));
                }
                continue;
            }
            let entry =
                entry.with_context(|| format!("cannot read the cases in {}", path.display()))?;
            if !entry.file_type().is_file() {
                continue;
            }
            if entry.depth() == 0 {
                folder = path.parent().unwrap_or(path);
                let beside = [
                    path.with_extension("snap"),
                    path.with_extension("snap.new"),
                    folder.join(RUBRIC),
                ];
                names.extend(
                    beside
                        .iter()
                        .filter(|file| file.is_file())
                        .map(|file| name_under(folder, file)),
                );
            }
            names.push(name_under(folder, entry.path()));
        }
        Ok(Self {
            folder: folder.to_owned(),
            built_in: None,
            names: names.into_iter().collect(),
            skipped,
        })
    }

    /// The cases compiled into the program.
    pub fn built_in(files: BuiltIn) -> Self {
        let names = files.iter().map(|(name, _)| (*name).to_owned()).collect();
        Self {
            folder: "(built-in)".into(),
            built_in: Some(files),
            names,
            skipped: Vec::new(),
        }
    }

    /// Whether the files are compiled in, and so cannot be written.
    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    /// Where the cases come from, for a message.
    pub fn origin(&self) -> String {
        let folder = if self.folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            &self.folder
        };
        if self.is_built_in() {
            "the built-in set".into()
        } else {
            printable(&folder.to_string_lossy())
        }
    }

    /// The path of a file in the suite.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Whether the suite had this file when it was opened.
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The id and file name of each case whose id contains one of the filters, or of all if there
    /// is none.
    pub fn cases(&self, filters: &[String]) -> Vec<(&str, &str)> {
        let cases = self
            .names
            .iter()
            .filter_map(|name| Some((id_of(name)?, name.as_str())));
        let mut cases: Vec<_> = cases.filter(|(id, _)| selects(filters, id)).collect();
        cases.sort();
        cases
    }

    /// The snapshots, accepted or pending, that match the filters and have no case.
    pub fn orphans(&self, filters: &[String]) -> Vec<&str> {
        let ids: BTreeSet<&str> = self.names.iter().filter_map(|name| id_of(name)).collect();
        let is_orphan = |name: &&str| {
            let id = name
                .strip_suffix(".new")
                .unwrap_or(name)
                .strip_suffix(".snap");
            id.is_some_and(|id| !ids.contains(id) && selects(filters, id))
        };
        self.names
            .iter()
            .map(String::as_str)
            .filter(is_orphan)
            .collect()
    }

    /// The names of the rubric files.
    pub fn rubrics(&self) -> impl Iterator<Item = &str> {
        self.names
            .iter()
            .map(String::as_str)
            .filter(|name| is_rubric(name))
    }

    /// A file's text.
    pub fn text(&self, name: &str) -> std::io::Result<Cow<'static, str>> {
        match self
            .built_in
            .into_iter()
            .flatten()
            .find(|(built_in, _)| *built_in == name)
        {
            Some((_, bytes)) => Ok(files::decode(bytes)),
            None => Ok(
                files::decode(&files::read(&self.path(name), MAX_CASE_BYTES)?)
                    .into_owned()
                    .into(),
            ),
        }
    }

    /// Reads one case file.
    pub fn load(&self, name: &str) -> Result<Case, Problems> {
        if let Some(twin) = self.twin_of(name) {
            let message = format!("{twin} would have the same snapshot; rename one of the two");
            return Err(Problem::at("", 0, message).into());
        }
        let text = self
            .text(name)
            .map_err(|error| Problem::at("", 0, format!("cannot read the file: {error}")))?;
        Case::parse(&text)
    }

    /// Another case file whose name differs only in the letter case of `.toml`.
    fn twin_of(&self, name: &str) -> Option<&str> {
        let id = id_of(name)?;
        let spellings = self
            .names
            .range(format!("{id}.TOML")..=format!("{id}.toml"));
        spellings
            .map(String::as_str)
            .find(|other| *other != name && id_of(other) == Some(id))
    }
}

fn name_under(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder)
        .unwrap_or(file)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

fn selects(filters: &[String], id: &str) -> bool {
    filters.is_empty() || filters.iter().any(|filter| id.contains(filter.as_str()))
}
