//! Reading text with a size limit, and writing files whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// One mebibyte.
pub const MIB: u64 = 1 << 20;

/// UTF-8, or UTF-16 with a byte order mark, as text.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A file's bytes. One larger than `limit` is refused unread.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_stream(file, size, limit)
}

/// Whether a file has this text and no more.
pub(crate) fn holds(path: &Path, text: &str) -> bool {
    let size = text.len() as u64;
    let bytes = File::open(path).and_then(|file| read_stream(file, size, size));
    bytes.is_ok_and(|bytes| bytes == text.as_bytes())
}

/// A stream's bytes, of which about `size` are expected. It is refused once it passes `limit`.
pub fn read_stream(stream: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::other(format!(
            "it is larger than the size limit of {} MiB",
            limit / MIB
        ))
    };
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Writes or replaces a file, so that no reader ever sees a part of it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written =
        staged(path, content.as_ref()).and_then(|file| Ok(file.persist(path).map(drop)?));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`write`], but fails if the file exists.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = staged(path, content.as_ref())
        .and_then(|file| Ok(file.persist_noclobber(path).map(drop)?));
    written.with_context(|| format!("cannot create {}", path.display()))
}

/// Lets whoever can read a file run it too, where the system has such a permission.
pub fn make_executable(path: &Path) -> Result<()> {
    let change = || {
        let permissions = fs::metadata(path)?.permissions();
        #[cfg(unix)]
        let permissions = {
            use std::os::unix::fs::PermissionsExt;
            fs::Permissions::from_mode(permissions.mode() | (permissions.mode() & 0o444) >> 2)
        };
        fs::set_permissions(path, permissions)
    };
    change().with_context(|| format!("cannot make {} executable", path.display()))
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened here so that it gets the usual permissions, not a temporary file's private ones.
    let create = || tempfile::Builder::new().make_in(folder, |name| File::create_new(name));
    let mut file = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
    file.write_all(content)?;
    Ok(file)
}

/// Removes a file if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other.with_context(|| format!("cannot remove {}", path.display())),
    }
}
