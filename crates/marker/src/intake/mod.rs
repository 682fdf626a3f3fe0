//! From what a student hands in to source files.

pub mod entry;
pub mod mail;

use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use mazegrade_core::Assignment;
use mazegrade_grader::files::MIB;
use mazegrade_grader::text::excerpt;

use crate::source::{SourceFile, has_extension};
use crate::{Exam, rat, traversal};
use entry::{Entry, decode, list_folder, list_zip};
use mail::Mail;

const MAX_SOURCE_BYTES: u64 = MIB;
const MAX_SOURCES: usize = 200;
const MAX_SOURCE_BYTES_IN_ALL: usize = 4 * MIB as usize;
pub const MAX_ARCHIVE_BYTES: u64 = 100 * MIB;
const MAX_ARCHIVE_BYTES_IN_ALL: u64 = 300 * MIB;
const MAX_ENTRIES: usize = 20_000;
const MAX_NESTING: usize = 4;
const MAX_LISTED: usize = 10;

const ARCHIVES: [&str; 2] = ["zip", "eml"];
const OTHER_ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];

/// One student's source files.
#[derive(Debug, Default, Hash)]
pub struct Submission {
    /// Sorted by path.
    pub(crate) files: Vec<SourceFile>,
    /// What could not be read, for a person to look at.
    pub(crate) problems: Vec<String>,
    /// The first few files that are not source code.
    pub(crate) others: Vec<String>,
}

fn is_source(path: &str, assignment: Assignment) -> bool {
    match assignment {
        Assignment::Rat => has_extension(path, &rat::SOURCES) || has_extension(path, &rat::HEADERS),
        Assignment::Traversal => has_extension(path, &traversal::SOURCES),
    }
}

/// Whether a file is source code or may hold some.
pub fn may_be_work(path: &str, assignment: Assignment) -> bool {
    is_source(path, assignment) || has_extension(path, &ARCHIVES) || has_extension(path, &OTHER_ARCHIVES)
}

impl Submission {
    /// Reads a folder, a zip, an e-mail or one source file.
    pub fn read(path: &Path, exam: &Exam) -> Result<Self> {
        let encoding = exam.rubric.encoding();
        let list = || {
            if path.metadata()?.is_dir() {
                list_folder(path, encoding)
            } else {
                Ok(vec![Entry::on_disk(path, encoding)])
            }
        };
        Ok(Self::gather(&list().with_context(|| format!("cannot read {}", path.display()))?, exam))
    }

    pub fn gather(entries: &[Entry], exam: &Exam) -> Self {
        let (assignment, encoding) = (exam.assignment, exam.rubric.encoding());
        let mut gatherer = Gatherer {
            assignment,
            encoding,
            submission: Self::default(),
            entries: 0,
            archive_bytes: 0,
            source_bytes: 0,
        };
        gatherer.add_all(entries, "", 0);
        gatherer.submission.files.sort_by(|a, b| a.path.cmp(&b.path));
        gatherer.submission
    }

    pub(crate) fn describe_emptiness(&self, assignment: Assignment) -> String {
        let language = if assignment == Assignment::Rat { "C++" } else { "Java" };
        let others = if self.others.is_empty() { String::new() } else { format!(", only {}", self.others.join(", ")) };
        format!("There is no {language} source file{others}.")
    }
}

struct Gatherer {
    assignment: Assignment,
    encoding: &'static Encoding,
    submission: Submission,
    entries: usize,
    archive_bytes: u64,
    source_bytes: usize,
}

impl Gatherer {
    fn add_all(&mut self, entries: &[Entry], inside: &str, nesting: usize) {
        for entry in entries.iter().filter(|entry| !entry.is_folder()) {
            self.entries += 1;
            let path = format!("{inside}{}", entry.path);
            let problem = match entry.refusal() {
                _ if self.entries > MAX_ENTRIES => {
                    Some(format!("and what follows are past the limit of {MAX_ENTRIES} files"))
                }
                Some(why) => Some(why.to_owned()),
                None => self.add(entry, &path, nesting).err().map(|error| format!("cannot be read: {error}")),
            };
            if let Some(problem) = problem.filter(|_| self.submission.problems.len() < MAX_LISTED) {
                self.submission.problems.push(format!("{} {}.", excerpt(&path, 150), excerpt(&problem, 200)));
            }
            if self.entries > MAX_ENTRIES {
                return;
            }
        }
    }

    fn add(&mut self, entry: &Entry, path: &str, nesting: usize) -> io::Result<()> {
        let refuse = |why: String| Err(io::Error::other(why));
        if is_source(path, self.assignment) {
            if self.submission.files.len() == MAX_SOURCES || self.source_bytes > MAX_SOURCE_BYTES_IN_ALL {
                return refuse(format!("it is past the limit of {MAX_SOURCES} source files or 4 MiB of source"));
            }
            let text = decode(&entry.read(MAX_SOURCE_BYTES)?, self.encoding).replace("\r\n", "\n").replace('\r', "\n");
            self.source_bytes += text.len();
            self.submission.files.push(SourceFile { path: path.to_owned(), text });
        } else if has_extension(path, &ARCHIVES) {
            if nesting == MAX_NESTING {
                return refuse(format!("it is past the nesting limit of {MAX_NESTING} archives"));
            } else if self.archive_bytes > MAX_ARCHIVE_BYTES_IN_ALL {
                return refuse(format!(
                    "it is past the size limit of {} MiB for all archives",
                    MAX_ARCHIVE_BYTES_IN_ALL / MIB
                ));
            }
            let bytes = entry.read(MAX_ARCHIVE_BYTES).inspect_err(|_| self.archive_bytes += MAX_ARCHIVE_BYTES)?;
            self.archive_bytes += bytes.len() as u64;
            let entries = match has_extension(path, &["zip"]) {
                true => list_zip(Cursor::new(bytes), self.encoding, MAX_ENTRIES)?,
                false => Mail::parse(&bytes).ok_or(io::Error::other("it is not an e-mail"))?.attachments,
            };
            self.add_all(&entries, &format!("{path}/"), nesting + 1);
        } else if has_extension(path, &OTHER_ARCHIVES) {
            return refuse("only zip archives are opened; unpack this one by hand".into());
        } else if self.submission.others.len() < MAX_LISTED {
            self.submission.others.push(excerpt(path, 80));
        }
        Ok(())
    }
}
