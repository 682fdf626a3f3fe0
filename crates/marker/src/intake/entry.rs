//! The files in a folder, zip or mailbox. They are listed first and read only when wanted, never unpacked to disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs::Encoding;
use mazegrade_grader::files;
use walkdir::WalkDir;
use zip::ZipArchive;

pub trait Archive: Read + Seek + Send {}
impl<T: Read + Seek + Send> Archive for T {}

enum Content {
    Folder,
    Disk(PathBuf),
    Zipped(Arc<Mutex<ZipArchive<Box<dyn Archive>>>>, usize),
    InMailbox(PathBuf, Range<u64>),
    Bytes(Vec<u8>),
    /// Why it will not be read, as the rest of a sentence that begins with its name.
    Refused(String),
}

pub struct Entry {
    /// With `/` between its parts, and at the end for a folder.
    pub path: String,
    content: Content,
}

/// UTF-8 as it is, and anything else in the encoding that a byte order mark or the rubric names.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    (if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding }).decode(bytes).0
}

/// What operating systems and IDEs leave behind.
fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 10] = [
        "__MACOSX",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        ".git",
        ".idea",
        ".vs",
        ".vscode",
        ".metadata",
        "CMakeFiles",
    ];
    name.starts_with("._") || NAMES.contains(&name)
}

impl Entry {
    pub fn from_bytes(path: String, bytes: Vec<u8>) -> Self {
        Self { path, content: Content::Bytes(bytes) }
    }

    pub fn on_disk(file: &Path, encoding: &'static Encoding) -> Self {
        let name = decode(file.file_name().unwrap_or_default().as_encoded_bytes(), encoding);
        Self { path: name.into_owned(), content: Content::Disk(file.to_owned()) }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn refusal(&self) -> Option<&str> {
        if let Content::Refused(why) = &self.content { Some(why) } else { None }
    }

    pub fn read(&self, limit: u64) -> io::Result<Vec<u8>> {
        match &self.content {
            Content::Disk(path) => files::read(path, limit),
            Content::Zipped(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let file = archive.by_index(*index)?;
                let size = file.size();
                files::read_stream(file, size, limit)
            }
            Content::InMailbox(path, span) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(span.start))?;
                files::read_stream(file.take(span.end - span.start), span.end - span.start, limit)
            }
            Content::Bytes(bytes) => files::read_stream(&bytes[..], bytes.len() as u64, limit),
            Content::Folder | Content::Refused(_) => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    /// The messages in this entry, if it is a mailbox on disk.
    pub fn messages(&self) -> io::Result<Option<Vec<Self>>> {
        let Content::Disk(path) = &self.content else { return Ok(None) };
        let mut mailbox = BufReader::new(File::open(path)?);
        if !mailbox.fill_buf()?.starts_with(b"From ") {
            return Ok(None);
        }
        let (mut spans, mut line, mut offset, mut after_blank) = (Vec::<Range<u64>>::new(), Vec::new(), 0, true);
        while (&mut mailbox).take(1 << 16).read_until(b'\n', &mut line)? > 0 {
            offset += line.len() as u64;
            match spans.last_mut() {
                Some(span) if !(after_blank && is_separator(&line)) => span.end = offset,
                _ => spans.push(offset..offset),
            }
            after_blank = line.trim_ascii().is_empty() || line.starts_with(b"--");
            line.clear();
        }
        let message = |(index, span)| Self {
            path: format!("{}, message {}.eml", self.path, index + 1),
            content: Content::InMailbox(path.clone(), span),
        };
        Ok(Some(spans.into_iter().enumerate().map(message).collect()))
    }
}

/// A sentence in a message can begin with "From" too, but has no time of day in it.
fn is_separator(line: &[u8]) -> bool {
    line.starts_with(b"From ")
        && line.windows(3).any(|at| at[0].is_ascii_digit() && at[1] == b':' && at[2].is_ascii_digit())
}

/// Everything under a folder. A link is never followed.
pub fn list_folder(root: &Path, encoding: &'static Encoding) -> io::Result<Vec<Entry>> {
    let root = root.canonicalize()?;
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    let mut entries = Vec::new();
    for found in walk.filter_entry(|found| !is_litter(&found.file_name().to_string_lossy())) {
        let (path, content) = match found {
            Ok(found) if found.file_type().is_dir() => (found.into_path(), Content::Folder),
            Ok(found) if found.file_type().is_file() => (found.path().to_owned(), Content::Disk(found.into_path())),
            Ok(found) if found.path_is_symlink() => {
                // What a link beside its target points to is read under its own name.
                let is_beside = found.path().canonicalize().is_ok_and(|target| {
                    found.depth() > 1 && found.path().parent().is_some_and(|folder| target.starts_with(folder))
                });
                if is_beside {
                    continue;
                }
                (
                    found.into_path(),
                    Content::Refused("is a link that points outside its folder, and was not followed".into()),
                )
            }
            Ok(found) => (found.into_path(), Content::Refused("is not an ordinary file".into())),
            Err(error) => match error.path().filter(|path| *path != root) {
                Some(path) => (path.join(""), Content::Refused("cannot be read".into())),
                None => return Err(error.into()),
            },
        };
        let parts =
            path.strip_prefix(&root).unwrap_or(&path).iter().map(|part| decode(part.as_encoded_bytes(), encoding));
        let slash = if matches!(content, Content::Folder) || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            "/"
        } else {
            ""
        };
        entries.push(Entry { path: parts.collect::<Vec<_>>().join("/") + slash, content });
    }
    Ok(entries)
}

pub fn list_zip(
    zip: impl Archive + 'static,
    encoding: &'static Encoding,
    most_entries: usize,
) -> io::Result<Vec<Entry>> {
    let mut archive = ZipArchive::new(Box::new(zip) as Box<dyn Archive>)?;
    if archive.len() > most_entries {
        return Err(io::Error::other(format!("it has more than {most_entries} entries")));
    }
    let mut listed = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        listed.push((decode(file.name_raw(), encoding).replace('\\', "/"), file.is_symlink()));
    }
    let archive = Arc::new(Mutex::new(archive));
    let kept = listed.into_iter().enumerate().filter(|(_, (path, _))| !path.split('/').any(is_litter));
    let entry = |(index, (path, is_link)): (usize, (String, bool))| {
        let content = match () {
            () if path.starts_with('/') || path.get(1..3) == Some(":/") || path.split('/').any(|part| part == "..") => {
                Content::Refused("points outside its archive, and was not read".into())
            }
            () if is_link => Content::Refused("is a link, and was not followed".into()),
            () if path.ends_with('/') => Content::Folder,
            () => Content::Zipped(Arc::clone(&archive), index),
        };
        Entry { path: path.trim_start_matches("./").to_owned(), content }
    };
    let mut entries: Vec<Entry> = kept.map(entry).filter(|entry| !entry.path.is_empty()).collect();
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}
