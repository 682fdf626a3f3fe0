//! Where the cases are: a folder, one file, or the set built into the program.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use crate::assignment::{self, CourseFile, Spec, Specs};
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
    is_one_case: bool,
    /// Each file's path under the folder, with `/` between its parts.
    names: BTreeSet<String>,
    /// The assignments that its cases may name.
    pub specs: Specs,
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
        let mut suite = Self {
            specs: Specs::default(),
            folder: folder.to_owned(),
            built_in: None,
            is_one_case: path.is_file(),
            names: names.into_iter().collect(),
            skipped,
        };
        if suite.is_one_case {
            suite.adopt_nearby(path)?;
        }
        let is_spec = |name: &&String| {
            name.rsplit('/')
                .next()
                .is_some_and(|file| file.eq_ignore_ascii_case(assignment::FILE))
        };
        for name in suite
            .names
            .iter()
            .filter(is_spec)
            .cloned()
            .collect::<Vec<_>>()
        {
            // Cases of this name were stored before it had a meaning.
            if assignment_of(&suite.text(&name).unwrap_or_default()).is_none() {
                suite.names.remove(&name);
                suite.read_spec(&suite.path(&name), name)?;
            }
        }
        Ok(suite)
    }

    /// Learns the assignment of a folder that may lie anywhere.
    pub fn adopt(&mut self, folder: &Path) -> Result<Arc<Spec>> {
        let name = folder_name(folder)?;
        if let Some(known) = self
            .specs
            .named(&name)
            .ok()
            .filter(|spec| spec.file.is_some())
        {
            return Ok(Arc::clone(known));
        }
        self.read_spec(
            &folder.join(assignment::FILE),
            format!("{name}/{}", assignment::FILE),
        )
    }

    /// A lone case's assignment is described in a folder above it, or in one beside those.
    fn adopt_nearby(&mut self, case: &Path) -> Result<()> {
        let text = self
            .text(&name_under(&self.folder, case))
            .unwrap_or_default();
        let Some(name) = assignment_of(&text).filter(|name| self.specs.named(name).is_err()) else {
            return Ok(());
        };
        let case = case.canonicalize()?;
        let mut places = case.ancestors().flat_map(|above| {
            ["", "cases", "record/cases"].map(|inside| above.join(inside).join(&name))
        });
        if let Some(folder) = places.find(|folder| folder.join(assignment::FILE).is_file()) {
            self.adopt(&folder)?;
        }
        Ok(())
    }

    fn read_spec(&mut self, file: &Path, mut path: String) -> Result<Arc<Spec>> {
        let folder = file.parent().unwrap_or(Path::new(""));
        let name = folder_name(folder)?;
        ensure!(
            self.specs.named(&name).is_err(),
            "{}: there is another assignment called `{name}`; rename this folder",
            printable(&file.to_string_lossy())
        );
        // A copy of it must keep its name, wherever that is put.
        if !path.contains('/') {
            path = format!("{name}/{path}");
        }
        let bytes =
            files::read(file, MIB).with_context(|| format!("cannot read {}", file.display()))?;
        let text = files::decode(&bytes).into_owned();
        let spec = Spec::read(&name, CourseFile { path, text }, folder);
        let spec = Arc::new(spec.map_err(|problems| anyhow!(problems.describe(file)))?);
        self.specs.0.push(Arc::clone(&spec));
        Ok(spec)
    }

    /// The folder for an assignment's cases.
    pub fn folder_of(&self, spec: &Spec) -> PathBuf {
        let file = spec
            .file
            .as_ref()
            .and_then(|file| file.path.rsplit_once('/'));
        let inside = self.path(file.map_or(&spec.name, |(folder, _)| folder));
        let is_the_whole = !inside.join(assignment::FILE).is_file()
            && folder_name(&self.folder).is_ok_and(|name| name == spec.name);
        if is_the_whole {
            self.folder.clone()
        } else {
            inside
        }
    }

    /// The cases compiled into the program.
    pub fn built_in(files: BuiltIn) -> Self {
        let names = files.iter().map(|(name, _)| (*name).to_owned()).collect();
        Self {
            folder: "(built-in)".into(),
            built_in: Some(files),
            is_one_case: false,
            names,
            specs: Specs::default(),
            skipped: Vec::new(),
        }
    }

    /// Whether the files are compiled in, and so cannot be written.
    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    /// Whether it was opened on one case file.
    pub fn is_one_case(&self) -> bool {
        self.is_one_case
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
        let ids: HashSet<&str> = self.names.iter().filter_map(|name| id_of(name)).collect();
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
        Case::parse(&text, &self.specs)
    }

    /// Another case file whose name differs only in the letter case of `.toml`.
    fn twin_of(&self, name: &str) -> Option<&str> {
        let id = id_of(name)?;
        let [first, last] = [".TOML", ".toml"].map(|ending| [id, ending].concat());
        let spellings = self.names.range(first..=last);
        spellings
            .map(String::as_str)
            .find(|other| *other != name && id_of(other) == Some(id))
    }
}

/// The assignment that a case file names.
fn assignment_of(text: &str) -> Option<String> {
    let line = text.lines().find(|line| {
        line.split('=')
            .next()
            .is_some_and(|key| key.trim() == "assignment")
    })?;
    let table: toml::Table = toml::from_str(line).ok()?;
    Some(table.get("assignment")?.as_str()?.trim().to_owned())
}

fn folder_name(folder: &Path) -> Result<String> {
    let own_name = folder.file_name().map(ToOwned::to_owned);
    let real_name = || {
        Path::new(".")
            .join(folder)
            .canonicalize()
            .ok()?
            .file_name()
            .map(ToOwned::to_owned)
    };
    let name = own_name
        .or_else(real_name)
        .with_context(|| format!("{} has no name", folder.display()))?;
    Ok(printable(&name.to_string_lossy()))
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
