//! Tells the folders that hold a class from those that hold one student's work.

use std::collections::{BTreeMap, BTreeSet};

use mazegrade_core::Assignment;

use super::names::{self, stem};
use mazegrade_marker::has_extension;
use mazegrade_marker::intake::entry::Entry;
use mazegrade_marker::intake::may_be_work;

const PROJECT_FOLDERS: [&str; 8] = ["src", "bin", "out", "include", "build", "target", "debug", "release"];
const MAX_WRAPPERS: usize = 8;

/// The first part of a path, and the rest if that is a folder.
pub(super) fn top(path: &str) -> (&str, Option<&str>) {
    path.split_once('/').map_or((path, None), |(folder, rest)| (folder, Some(rest)))
}

fn is_named_for_student(folder: &str) -> bool {
    names::moodle(folder).is_some() || names::handout(folder).is_some()
}

/// Folders such as `inbox`, which hold several messages and nothing else and are named for no student.
pub(super) fn mail_folders(entries: &[Entry]) -> BTreeSet<String> {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in entries.iter().filter(|entry| !entry.is_folder()) {
        folders.entry(top(&entry.path).0).or_default().push(&entry.path);
    }
    let holds_mail = |(name, files): &(&str, Vec<&str>)| {
        let is_mailbox = |file: &&str| has_extension(file, &["mbox"]);
        let is_mail = files.iter().all(|file| has_extension(file, &["eml", "mbox"]));
        is_mail && !is_named_for_student(name) && (files.len() > 1 || files.iter().any(is_mailbox))
    };
    folders.into_iter().filter(holds_mail).map(|(name, _)| name.to_owned()).collect()
}

/// Strips the folders that merely wrap the class, as zipping a folder gives. A lone student's folder stays.
pub(super) fn strip_wrappers(entries: &mut Vec<Entry>, assignment: Assignment) {
    let mut prefix = String::new();
    for _ in 0..MAX_WRAPPERS {
        let inside =
            entries.iter().filter_map(|entry| entry.path.strip_prefix(&prefix)).filter(|path| !path.is_empty());
        let tops: BTreeSet<(&str, bool)> = inside.map(top).map(|(name, rest)| (name, rest.is_some())).collect();
        let is_stray = |&(name, is_folder): &(&str, bool)| {
            name.is_empty() || name.starts_with('.') || !is_folder && !may_be_work(name, assignment)
        };
        match tops.into_iter().filter(|top| !is_stray(top)).collect::<Vec<_>>()[..] {
            [(only, true)] if !is_named_for_student(only) => prefix += &format!("{only}/"),
            ref tops if holds_class(tops) => {
                entries.retain(|entry| !prefix.starts_with(&entry.path));
                entries
                    .iter_mut()
                    .filter(|entry| entry.path.starts_with(&prefix))
                    .for_each(|entry| entry.path.replace_range(..prefix.len(), ""));
                return;
            }
            _ => return,
        }
    }
}

/// Whether these names, each with whether it is a folder's, are a platform's or those of several students.
fn holds_class(tops: &[(&str, bool)]) -> bool {
    let is_from_platform = |&(name, _): &(&str, bool)| {
        names::moodle(name).is_some() || names::blackboard(name, "").is_some() || names::canvas(name).is_some()
    };
    let owner = |&(name, is_folder): &(&str, bool)| {
        let named = names::handout(stem(name)).map(|owner| owner.id);
        named.or((is_folder || has_extension(name, &["zip", "eml"])).then(|| name.to_owned()))
    };
    let is_project = tops.iter().any(|(name, _)| PROJECT_FOLDERS.contains(&name.to_lowercase().as_str()));
    tops.iter().any(is_from_platform) || !is_project && tops.iter().filter_map(owner).collect::<BTreeSet<_>>().len() > 1
}
