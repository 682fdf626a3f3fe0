//! Lists a zip or a tar. No entry is ever unpacked under its own name.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use mazegrade_grader::files::MIB;
use tar::EntryType;
use zip::ZipArchive;

use super::entry::{Content, Entry, Stream, copy_within, decode, is_litter, lock};

const ZIP_ENDING: &str = ".zip";
const TAR_ENDING: &str = ".tar";
const COMPRESSED_TAR_ENDINGS: [&str; 2] = [".tar.gz", ".tgz"];
const UNOPENED_ENDINGS: [&str; 14] = [
    ".tar.bz2", ".tar.xz", ".tar.zst", ".tbz", ".tbz2", ".txz", ".rar", ".7z", ".gz", ".bz2",
    ".xz", ".zst", ".zipx", ".cab",
];
/// The bit of a zip entry's flags that says that its name is UTF-8.
const UTF8_NAME_FLAG: u16 = 1 << 11;

/// The kinds of archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// `.zip`
    Zip,
    /// `.tar`
    Tar,
    /// `.tar.gz`
    CompressedTar,
    /// One that we know by name only, such as `.rar`.
    Unopened,
}

impl Packing {
    /// The kind of archive that a file's name shows, and the name without that ending.
    pub fn of(name: &str) -> Option<(Self, &str)> {
        let kinds: [(Self, &[&str]); 4] = [
            (Self::Zip, &[ZIP_ENDING]),
            (Self::Tar, &[TAR_ENDING]),
            (Self::CompressedTar, &COMPRESSED_TAR_ENDINGS),
            (Self::Unopened, &UNOPENED_ENDINGS),
        ];
        let lower = name.to_ascii_lowercase();
        kinds.into_iter().find_map(|(packing, endings)| {
            let ending = endings.iter().find(|ending| lower.ends_with(*ending))?;
            Some((packing, &name[..name.len() - ending.len()]))
        })
    }
}

/// How much an archive or mailbox may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// One student's. It is kept in memory, so that it takes nobody's scratch space.
    Student,
    /// A whole download. It goes to a temporary file if it cannot be read in place.
    Class,
}

impl Scale {
    /// The most bytes that are copied or decompressed to open it.
    pub const fn most_bytes(self) -> u64 {
        match self {
            Self::Student => 100 * MIB,
            Self::Class => 8192 * MIB,
        }
    }

    pub(super) const fn most_entries(self) -> usize {
        match self {
            Self::Student => 20_000,
            Self::Class => 1_000_000,
        }
    }

    fn check_entries(self, count: usize) -> io::Result<()> {
        if count > self.most_entries() {
            return Err(io::Error::other(format!(
                "it has more than {} entries",
                self.most_entries()
            )));
        }
        Ok(())
    }

    fn hold(self, reader: &mut dyn Read) -> io::Result<Box<dyn Stream>> {
        if self == Self::Student {
            let mut bytes = Vec::new();
            copy_within(reader, &mut bytes, self.most_bytes())?;
            return Ok(Box::new(Cursor::new(bytes)));
        }
        let mut file = tempfile::tempfile()?;
        copy_within(reader, &mut file, self.most_bytes())?;
        file.rewind()?;
        Ok(Box::new(BufReader::new(file)))
    }
}

/// An archive that has been listed.
pub struct Archive {
    /// Sorted by path.
    pub entries: Vec<Entry>,
    /// Its size, after the decompression of a tar.
    pub bytes: u64,
}

impl Entry {
    pub(super) fn seekable(&self, scale: Scale) -> io::Result<Box<dyn Stream>> {
        match &self.content {
            Content::Disk(path) => Ok(Box::new(BufReader::new(File::open(path)?))),
            _ => self.with_reader(|reader| scale.hold(reader)),
        }
    }

    /// Lists this entry as the kind of archive that its name shows.
    pub fn open_archive(&self, encoding: &'static Encoding, scale: Scale) -> io::Result<Archive> {
        let packing = Packing::of(&self.path).map_or(Packing::Unopened, |(packing, _)| packing);
        let mut stream = match packing {
            Packing::Zip | Packing::Tar => self.seekable(scale)?,
            Packing::CompressedTar => {
                self.with_reader(|reader| scale.hold(&mut MultiGzDecoder::new(reader)))?
            }
            Packing::Unopened => {
                return Err(io::Error::other("only .zip, .tar and .tar.gz are opened"));
            }
        };
        let bytes = stream.seek(io::SeekFrom::End(0))?;
        stream.rewind()?;
        let mut entries = if packing == Packing::Zip {
            list_zip(stream, encoding, scale)?
        } else {
            list_tar(stream, bytes, encoding, scale)?
        };
        entries.retain(|entry| !entry.path.is_empty() && !entry.path.split('/').any(is_litter));
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Archive { entries, bytes })
    }
}

fn archived(name: &str, content: Content) -> Entry {
    let path = name.replace('\\', "/").trim_start_matches("./").to_owned();
    let is_outside = path.starts_with('/')
        || path.get(1..3) == Some(":/")
        || path.split('/').any(|part| part == "..");
    let content = if is_outside {
        Content::Refused("points outside its archive, and was not read".into())
    } else if path.ends_with('/') {
        Content::Folder
    } else {
        content
    };
    Entry { path, content }
}

fn link() -> Content {
    Content::Refused("is a link, and was not followed".into())
}

fn list_zip(
    stream: Box<dyn Stream>,
    encoding: &'static Encoding,
    scale: Scale,
) -> io::Result<Vec<Entry>> {
    let shared = Arc::new(Mutex::new(ZipArchive::new(stream)?));
    let zip = lock(&shared);
    scale.check_entries(zip.len())?;
    let metadata = zip.metadata();
    let files = (0..zip.len())
        .map(|index| metadata.entry(index))
        .collect::<Result<Vec<_>, _>>()?;
    // One program wrote all the names, so one that is not UTF-8 speaks for those that are so by
    // chance.
    let is_legacy = files
        .iter()
        .any(|file| str::from_utf8(file.name_raw()).is_err());

    let mut entries = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_flagged = file.flags().as_u16() & UTF8_NAME_FLAG != 0;
        let name = if is_legacy && !is_flagged {
            encoding.decode(file.name_raw()).0
        } else {
            decode(file.name_raw(), encoding)
        };
        let content = if file.is_symlink() {
            link()
        } else {
            Content::Zipped(Arc::clone(&shared), index)
        };
        entries.push(archived(&name, content));
    }
    if zip.has_duplicate_names() {
        let why = "has the same name as another in its zip, and was not read";
        entries.push(Entry {
            path: "A file".into(),
            content: Content::Refused(why.into()),
        });
    }
    Ok(entries)
}

fn list_tar(
    stream: Box<dyn Stream>,
    bytes: u64,
    encoding: &'static Encoding,
    scale: Scale,
) -> io::Result<Vec<Entry>> {
    let shared = Arc::new(Mutex::new(stream));
    let mut stream = lock(&shared);
    let mut entries = Vec::new();
    for file in tar::Archive::new(&mut *stream).entries_with_seek()? {
        let file = file?;
        let mut name = decode(&file.path_bytes(), encoding).into_owned();
        let span = file.raw_file_position()..file.raw_file_position().saturating_add(file.size());
        let content = match file.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Regular if span.end > bytes => {
                return Err(io::Error::other("it has been cut short"));
            }
            EntryType::Regular => Content::Span(Arc::clone(&shared), span),
            EntryType::Directory => {
                name = format!("{}/", name.trim_end_matches('/'));
                Content::Folder
            }
            EntryType::Link | EntryType::Symlink => link(),
            _ => Content::Refused("is not an ordinary file".into()),
        };
        entries.push(archived(&name, content));
        scale.check_entries(entries.len())?;
    }
    Ok(entries)
}
