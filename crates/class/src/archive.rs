//! Zips whose bytes depend only on their content.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A smaller file is stored as it is, since a class has thousands of them.
const LEAST_COMPRESSED_BYTES: usize = 64 << 10;

/// A script or a program in it is executable.
pub(crate) fn zip<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        let is_program = content.starts_with(b"#!") || content.starts_with(b"\x7fELF");
        let method = if content.len() < LEAST_COMPRESSED_BYTES {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        let options = SimpleFileOptions::DEFAULT
            .compression_method(method)
            .unix_permissions(if is_program { 0o755 } else { 0o644 });
        archive.start_file(path, options)?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}
