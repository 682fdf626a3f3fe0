//! One student's source files, gathered from folders, archives and e-mails.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use mazegrade_grader::files::MIB;
use mazegrade_grader::text::excerpt;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Packing, Scale};
use super::entry::{Entry, decode};
use super::folder::list_folder;
use super::mail::Mail;
use crate::Exam;
use crate::fault::is_machine_error;
use crate::source::{SourceFile, has_extension};

const MAX_SOURCE_BYTES: u64 = MIB;
const MAX_SOURCES: usize = 200;
const MAX_SOURCE_BYTES_IN_ALL: usize = 4 * MIB as usize;
const MAX_ARCHIVE_BYTES: u64 = Scale::Student.most_bytes();
const MAX_ARCHIVE_BYTES_IN_ALL: u64 = 300 * MIB;
const MAX_ENTRIES: usize = Scale::Student.most_entries();
const MAX_NESTING: usize = 4;
const MAX_LISTED: usize = 10;
const DATA_EXTENSIONS: [&str; 5] = ["txt", "dat", "csv", "in", "maze"];
const MAX_DATA_FILES: usize = 20;
const MAX_DATA_BYTES: u64 = 64 << 10;

/// One student's source files. A marking folder stores it as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Submission {
    /// Sorted by path.
    pub files: Vec<SourceFile>,
    /// Small text files, which the program may read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) data: Vec<SourceFile>,
    /// What could not be read, for a person to look at.
    pub problems: Vec<String>,
    /// The first few files that are not source code.
    pub(crate) others: Vec<String>,
}

/// Whether a file is source code in the exam's language.
pub fn is_source(path: &str, exam: &Exam) -> bool {
    has_extension(path, exam.language().extensions)
}

/// Whether a file is source code or may hold some.
pub fn may_be_work(path: &str, exam: &Exam) -> bool {
    is_source(path, exam) || is_container(path)
}

fn is_container(path: &str) -> bool {
    Packing::of(path).is_some() || has_extension(path, &["eml"])
}

impl Submission {
    /// Reads a folder, an archive, an e-mail or one source file.
    pub fn read(path: &Path, exam: &Exam) -> Result<Self> {
        let encoding = exam.rubric.encoding();
        let read = || {
            let is_folder = path.metadata()?.is_dir();
            let entries = if is_folder {
                list_folder(path, encoding)?
            } else {
                vec![Entry::on_disk(path, encoding)]
            };
            Self::gather(&entries, exam)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Only the machine can make this fail. A bad file is one of the `problems`.
    pub fn gather(entries: &[Entry], exam: &Exam) -> io::Result<Self> {
        let mut gatherer = Gatherer {
            exam,
            submission: Self::default(),
            entries: 0,
            archive_bytes: 0,
            source_bytes: 0,
        };
        gatherer.add_all(entries, "", 0)?;
        gatherer
            .submission
            .files
            .sort_by(|a, b| a.path.cmp(&b.path));
        Ok(gatherer.submission)
    }

    pub(crate) fn describe_emptiness(&self, exam: &Exam) -> String {
        let language = exam.language().name;
        let others = if self.others.is_empty() {
            String::new()
        } else {
            format!(", only {}", self.others.join(", "))
        };
        format!("There is no {language} source file{others}.")
    }
}

struct Gatherer<'a> {
    exam: &'a Exam,
    submission: Submission,
    entries: usize,
    archive_bytes: u64,
    source_bytes: usize,
}

fn refuse<T>(why: String) -> io::Result<T> {
    Err(io::Error::other(why))
}

impl Gatherer<'_> {
    fn add_all(&mut self, entries: &[Entry], inside: &str, nesting: usize) -> io::Result<()> {
        for entry in entries.iter().filter(|entry| !entry.is_folder()) {
            self.entries += 1;
            let path = format!("{inside}{}", entry.path);
            if self.entries > MAX_ENTRIES {
                self.report(
                    &path,
                    &format!("and what follows are past the limit of {MAX_ENTRIES} files"),
                );
                break;
            }
            if let Some(why) = entry.refusal() {
                self.report(&path, why);
                continue;
            }
            match self.add(entry, &path, nesting) {
                Ok(()) => {}
                Err(error) if is_machine_error(&error) => return Err(error),
                Err(error) => self.report(&path, &format!("cannot be read: {error}")),
            }
        }
        Ok(())
    }

    fn report(&mut self, path: &str, problem: &str) {
        if self.submission.problems.len() < MAX_LISTED {
            self.submission.problems.push(format!(
                "{} {}.",
                excerpt(path, 150),
                excerpt(problem, 200)
            ));
        }
    }

    fn add(&mut self, entry: &Entry, path: &str, nesting: usize) -> io::Result<()> {
        if is_source(path, self.exam) {
            self.add_source(entry, path)?;
        } else if is_container(path) {
            let entries = self.open(entry, nesting)?;
            self.add_all(&entries, &format!("{path}/"), nesting + 1)?;
        } else {
            if self.submission.others.len() < MAX_LISTED {
                self.submission.others.push(excerpt(path, 80));
            }
            self.add_data(entry, path)?;
        }
        Ok(())
    }

    /// A larger file is more likely a log of the program's output.
    fn add_data(&mut self, entry: &Entry, path: &str) -> io::Result<()> {
        if !has_extension(path, &DATA_EXTENSIONS) || self.submission.data.len() == MAX_DATA_FILES {
            return Ok(());
        }
        match entry.read(MAX_DATA_BYTES) {
            Ok(bytes) => {
                let text = decode(&bytes, self.exam.rubric.encoding()).replace("\r\n", "\n");
                self.submission.data.push(SourceFile {
                    path: path.to_owned(),
                    text,
                });
            }
            Err(error) if is_machine_error(&error) => return Err(error),
            Err(_) => {}
        }
        Ok(())
    }

    fn add_source(&mut self, entry: &Entry, path: &str) -> io::Result<()> {
        if self.submission.files.len() == MAX_SOURCES || self.source_bytes > MAX_SOURCE_BYTES_IN_ALL
        {
            return refuse(format!(
                "it is past the limit of {MAX_SOURCES} source files or 4 MiB of source"
            ));
        }
        let bytes = entry.read(MAX_SOURCE_BYTES)?;
        let text = decode(&bytes, self.exam.rubric.encoding())
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        self.source_bytes += text.len();
        self.submission.files.push(SourceFile {
            path: path.to_owned(),
            text,
        });
        Ok(())
    }

    fn open(&mut self, entry: &Entry, nesting: usize) -> io::Result<Vec<Entry>> {
        if nesting == MAX_NESTING {
            return refuse(format!(
                "it is past the nesting limit of {MAX_NESTING} archives"
            ));
        }
        if self.archive_bytes > MAX_ARCHIVE_BYTES_IN_ALL {
            return refuse(format!(
                "it is past the size limit of {} MiB for all archives",
                MAX_ARCHIVE_BYTES_IN_ALL / MIB
            ));
        }
        if let Some((Packing::Unopened, _)) = Packing::of(&entry.path) {
            return refuse(
                "only .zip, .tar and .tar.gz are opened; unpack this one by hand".into(),
            );
        }
        let opened = if has_extension(&entry.path, &["eml"]) {
            entry.read(MAX_ARCHIVE_BYTES).and_then(|bytes| {
                let mail = Mail::parse(&bytes).ok_or(io::Error::other("it is not an e-mail"))?;
                Ok(Archive {
                    entries: mail.attachments,
                    bytes: bytes.len() as u64,
                })
            })
        } else {
            entry.open_archive(self.exam.rubric.encoding(), Scale::Student)
        };
        // One that fails may have been read up to its limit.
        self.archive_bytes += opened
            .as_ref()
            .map_or(MAX_ARCHIVE_BYTES, |archive| archive.bytes);
        Ok(opened?.entries)
    }
}
