//! A file in a folder, archive or mailbox. It is listed first and read only when wanted.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs::Encoding;
use mazegrade_grader::files::MIB;
use zip::ZipArchive;

pub(super) trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

pub(super) type Shared<T> = Arc<Mutex<T>>;

pub(super) fn lock<T>(shared: &Shared<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub(super) enum Content {
    Folder,
    Disk(PathBuf),
    Zipped(Shared<ZipArchive<Box<dyn Stream>>>, usize),
    /// A stretch of a tar or a mailbox.
    Span(Shared<Box<dyn Stream>>, Range<u64>),
    Bytes(Arc<[u8]>),
    /// Why it will not be read, as the rest of a sentence that begins with its name.
    Refused(String),
}

/// A file or folder that was handed in.
#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts, and at the end for a folder.
    pub path: String,
    pub(super) content: Content,
}

/// UTF-8 as it is, and anything else in the encoding that a byte order mark or the rubric names.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let encoding = if str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        encoding
    };
    encoding.decode(bytes).0
}

/// What operating systems and IDEs leave behind.
pub(super) fn is_litter(name: &str) -> bool {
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

/// Copies a stream, and fails once it passes `limit`.
pub(super) fn copy_within(from: &mut dyn Read, to: &mut dyn Write, limit: u64) -> io::Result<()> {
    if io::copy(&mut from.take(limit + 1), to)? > limit {
        return Err(io::Error::other(format!(
            "it is larger than the size limit of {} MiB",
            limit / MIB
        )));
    }
    Ok(())
}

impl Entry {
    pub(super) fn from_bytes(path: String, bytes: &[u8]) -> Self {
        Self {
            path,
            content: Content::Bytes(bytes.into()),
        }
    }

    /// A file, under its own name.
    pub fn on_disk(file: &Path, encoding: &'static Encoding) -> Self {
        let name = decode(
            file.file_name().unwrap_or_default().as_encoded_bytes(),
            encoding,
        );
        Self {
            path: name.into_owned(),
            content: Content::Disk(file.to_owned()),
        }
    }

    /// The same file under another name.
    pub fn renamed(&self, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            content: self.content.clone(),
        }
    }

    /// Whether it is a folder, and so has no bytes.
    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    /// Why it will not be read, as the rest of a sentence that begins with its name.
    pub fn refusal(&self) -> Option<&str> {
        if let Content::Refused(why) = &self.content {
            Some(why)
        } else {
            None
        }
    }

    /// Its bytes. It is refused once it passes `limit`.
    pub fn read(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_reader(|reader| copy_within(reader, &mut bytes, limit))?;
        Ok(bytes)
    }

    /// At most its first `length` bytes.
    pub fn head(&self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_reader(|reader| reader.take(length).read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    pub(super) fn with_reader<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        match &self.content {
            Content::Disk(path) => read(&mut File::open(path)?),
            Content::Zipped(archive, index) => read(&mut lock(archive).by_index(*index)?),
            Content::Span(stream, span) => {
                let mut stream = lock(stream);
                stream.seek(SeekFrom::Start(span.start))?;
                read(&mut stream.by_ref().take(span.end - span.start))
            }
            Content::Bytes(bytes) => read(&mut &bytes[..]),
            Content::Folder | Content::Refused(_) => Err(io::ErrorKind::InvalidInput.into()),
        }
    }
}
