//! Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder.
//!
//! Under anonymous grading a name begins `[LATE_]anon_<anonymous id>_`. A text entry or a link has
//! `text.html` or
//! `link.html` after the id. People's own names can fit too, so all of them together decide.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use mazegrade_marker::Exam;
use mazegrade_marker::intake::Packing;

use crate::download::naming::{is_long_number, is_number, is_usual_code};
use crate::download::pile::{Item, Pile};
use crate::download::{HandIn, Platform};

const TYPED_ENTRIES: [&str; 2] = ["text.html", "link.html"];
/// If one "user" has all the files and more than these, the number is a course's or a lab's.
const MOST_FILES_OF_A_LONE_USER: usize = 8;

/// One way to read a file's name.
#[derive(Clone)]
struct Reading {
    name: String,
    user: String,
    is_late: bool,
    /// Empty for a text entry or a link.
    attachment: String,
    file: String,
    is_in_doubt: bool,
}

impl Reading {
    /// Labs and groups have such numbers, and hardly any user.
    fn has_tiny_user(&self) -> bool {
        self.user.len() <= 2
    }

    fn digits(&self) -> (usize, usize) {
        (self.user.len(), self.attachment.len())
    }
}

/// The reading whose id is the word at `at`, if there is one.
fn reading_at(words: &[&str], at: usize) -> Option<Reading> {
    let (attachment, file) = match words.get(at + 1..)? {
        [entry] if TYPED_ENTRIES.contains(entry) => ("", (*entry).to_owned()),
        [attachment, file @ ..] if is_number(attachment) && !file.is_empty() => {
            (*attachment, file.join("_"))
        }
        _ => return None,
    };
    let (name, is_late) = match &words[..at] {
        ["anon"] => (String::new(), false),
        ["LATE", "anon"] => (String::new(), true),
        _ if !is_number(words[at]) => return None,
        [name @ .., last] if !name.is_empty() && last.eq_ignore_ascii_case("late") => {
            (name.join("_"), true)
        }
        name => (name.join("_"), false),
    };
    let (user, attachment) = (words[at].to_owned(), attachment.to_owned());
    Some(Reading {
        name,
        user,
        is_late,
        attachment,
        file,
        is_in_doubt: false,
    })
}

/// There is more than one if a group's name ends in a number, or the file's own name begins with
/// one.
fn readings(file_name: &str) -> Vec<Reading> {
    let words: Vec<&str> = file_name.split('_').collect();
    let is_own_name = |reading: &Reading| {
        let is_course_code =
            is_usual_code(&reading.name) && reading.name.starts_with(char::is_uppercase);
        let is_lab_number = reading.has_tiny_user() && is_long_number(&reading.attachment);
        is_course_code || is_lab_number || is_long_number(&reading.name)
    };
    let mut readings: Vec<Reading> = (1..words.len())
        .filter_map(|at| reading_at(&words, at))
        .collect();
    readings.retain(|reading| !is_own_name(reading));
    // `LATE` shows where the name ends.
    match readings.iter().find(|reading| reading.is_late) {
        Some(late) => vec![late.clone()],
        None => readings,
    }
}

/// Settles each file's reading by the files that have only one.
fn read_all(items: &[Item]) -> BTreeMap<String, Reading> {
    let files = items
        .iter()
        .filter_map(Item::file)
        .map(|file| (&file.path, readings(&file.path)));
    let files: Vec<(&String, Vec<Reading>)> =
        files.filter(|(_, readings)| !readings.is_empty()).collect();
    let plain = || {
        files
            .iter()
            .filter(|(_, readings)| readings.len() == 1)
            .map(|(_, readings)| &readings[0])
    };
    let known_users: BTreeSet<(&str, &str)> = plain()
        .map(|reading| (&*reading.name, &*reading.user))
        .collect();
    let usual_digits: BTreeSet<(usize, usize)> = plain().map(Reading::digits).collect();
    let mut users_by_name: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (_, readings) in &files {
        users_by_name
            .entry(&readings[0].name)
            .or_default()
            .insert(&readings[0].user);
    }

    let settle = |readings: &[Reading]| {
        if let Some(known) = readings
            .iter()
            .find(|reading| known_users.contains(&(&reading.name, &reading.user)))
        {
            return known.clone();
        }
        let usual: Vec<&Reading> = readings
            .iter()
            .filter(|reading| usual_digits.contains(&reading.digits()))
            .collect();
        // Canvas itself takes the first. `team_1` and `team_2` show that it is wrong.
        let first = &readings[0];
        let is_group_number = users_by_name[first.name.as_str()].len() > 1;
        let fallback = if is_group_number && first.has_tiny_user() {
            &readings[1]
        } else {
            first
        };
        let chosen = if let [only] = usual[..] {
            only
        } else {
            fallback
        };
        let is_in_doubt =
            chosen.user != first.user || usual.len() > 1 || usual.is_empty() && is_group_number;
        Reading {
            is_in_doubt,
            ..chosen.clone()
        }
    };
    files
        .iter()
        .map(|(path, readings)| ((*path).clone(), settle(readings)))
        .collect()
}

/// Drops the files that Canvas cannot have named: it gives a user one name, and an attachment one
/// number.
fn drop_impossible(files: &mut BTreeMap<String, Reading>) {
    let mut names_by_user: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut attachments = BTreeSet::new();
    let mut impossible_users = BTreeSet::new();
    for reading in files.values() {
        let names = names_by_user.entry(reading.user.clone()).or_default();
        names.insert(reading.name.clone());
        let is_repeat = !attachments.insert((&reading.user, &reading.attachment))
            && !reading.attachment.is_empty();
        if names.len() > 1 || is_repeat {
            impossible_users.insert(reading.user.clone());
        }
    }
    let archives = files
        .values()
        .filter(|reading| Packing::of(&reading.file).is_some())
        .count();
    let own_names: BTreeSet<&str> = files
        .values()
        .map(|reading| reading.file.as_str())
        .collect();
    let has_long_numbers = files
        .values()
        .all(|reading| is_long_number(&reading.attachment));
    let is_crowded =
        archives > 1 || own_names.len() < files.len() || files.len() > MOST_FILES_OF_A_LONE_USER;
    if names_by_user.len() == 1 && has_long_numbers && is_crowded {
        files.clear();
    }
    files.retain(|_, reading| !impossible_users.contains(&reading.user));
}

pub(super) fn claim(pile: &mut Pile, exam: &Exam) -> io::Result<()> {
    let mut files = read_all(&pile.unsorted);
    drop_impossible(&mut files);
    // A user id that is no number is anonymous, and a text entry has its own name. Nobody types
    // those by chance.
    let is_unmistakable = files.values().any(|reading| {
        reading.is_late || reading.attachment.is_empty() || !is_number(&reading.user)
    });
    let others = pile
        .unsorted
        .iter()
        .filter(|item| !files.contains_key(item.name()) && item.may_hold_work(exam));
    if files.len() < others.count() && !is_unmistakable {
        return Ok(());
    }

    let mut uses: BTreeMap<(&str, String), usize> = BTreeMap::new();
    let mut last_attachments: BTreeMap<&str, Option<u64>> = BTreeMap::new();
    for reading in files.values() {
        let last = last_attachments.entry(&reading.user).or_default();
        *last = reading.attachment.parse().ok().max(*last);
        *uses
            .entry((&reading.user, without_collision_mark(&reading.file)))
            .or_default() += 1;
    }
    let label = format!("{}the Canvas submission", pile.place);
    pile.claim(|item| {
        let reading = files.get(item.name())?;
        let own_name = without_collision_mark(&reading.file);
        let is_used_twice = uses[&(reading.user.as_str(), own_name.clone())] > 1;
        // A download holds only the current attempt, so both files belong to it.
        let path = if is_used_twice {
            format!("{}/{}", reading.attachment, reading.file)
        } else {
            own_name
        };
        let mut hand_in = HandIn::new(
            Platform::Canvas,
            &reading.user,
            &reading.name,
            &label,
            item.unwrapped(&path),
        );
        if reading.is_in_doubt {
            hand_in.doubt(format!(
                "The Canvas file's name has several numbers, so the id {} is in doubt.",
                reading.user
            ));
        }
        hand_in.envelope.serial = last_attachments
            .get(reading.user.as_str())
            .copied()
            .flatten();
        hand_in.envelope.is_called_late = reading.is_late;
        if reading.is_late {
            hand_in
                .envelope
                .notes
                .insert("Canvas marks it LATE, but gives no time.".into());
        }
        Some(hand_in)
    });
    Ok(())
}

/// Canvas adds `-1` to `-7`, and then a UUID, when a student uses a file name again.
fn without_collision_mark(file: &str) -> String {
    const UUID_GROUPS: [usize; 6] = [0, 8, 4, 4, 4, 12];
    const UUID_MARK_LENGTH: usize = 37;
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let before_uuid = stem
        .split_at_checked(stem.len().saturating_sub(UUID_MARK_LENGTH))
        .filter(|(_, mark)| mark.split('-').map(str::len).eq(UUID_GROUPS));
    let before_digit = stem
        .rsplit_once('-')
        .filter(|(_, mark)| matches!(mark.as_bytes(), [b'1'..=b'7']));
    let stem = before_uuid.or(before_digit).map_or(stem, |(name, _)| name);
    format!("{stem}{extension}")
}
