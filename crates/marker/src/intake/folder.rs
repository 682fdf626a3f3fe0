//! Lists a folder on disk.

use std::io;
use std::path::Path;

use encoding_rs::Encoding;
use walkdir::{DirEntry, WalkDir};

use super::entry::{Content, Entry, decode, is_litter};
use crate::fault::is_machine_error;

/// Everything under a folder. A link is never followed.
pub fn list_folder(root: &Path, encoding: &'static Encoding) -> io::Result<Vec<Entry>> {
    let root = root.canonicalize()?;
    let name = |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap_or(path).iter();
        parts
            .map(|part| decode(part.as_encoded_bytes(), encoding))
            .collect::<Vec<_>>()
            .join("/")
    };
    let walk = WalkDir::new(&root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let mut entries = Vec::new();
    for found in walk.filter_entry(|found| !is_litter(&found.file_name().to_string_lossy())) {
        let (path, content) = match found {
            Ok(found) if found.file_type().is_dir() => (name(found.path()) + "/", Content::Folder),
            Ok(found) if found.file_type().is_file() => {
                (name(found.path()), Content::Disk(found.into_path()))
            }
            // Its target is read under its own name.
            Ok(found) if is_link_to_neighbour(&found) => continue,
            Ok(found) if found.path_is_symlink() => {
                let why = "is a link that points outside its folder, and was not followed";
                (name(found.path()), Content::Refused(why.into()))
            }
            Ok(found) => (
                name(found.path()),
                Content::Refused("is not an ordinary file".into()),
            ),
            Err(error) => match error.path() {
                Some(path) if path != root && !error.io_error().is_some_and(is_machine_error) => {
                    (name(path) + "/", Content::Refused("cannot be read".into()))
                }
                _ => return Err(error.into()),
            },
        };
        entries.push(Entry { path, content });
    }
    Ok(entries)
}

fn is_link_to_neighbour(found: &DirEntry) -> bool {
    if !found.path_is_symlink() || found.depth() == 1 {
        return false;
    }
    match (found.path().canonicalize(), found.path().parent()) {
        (Ok(target), Some(folder)) => target.starts_with(folder),
        _ => false,
    }
}
