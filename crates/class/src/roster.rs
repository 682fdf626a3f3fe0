//! Sorts a download into students and their attempts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use mazegrade_grader::text::excerpt;

use super::folders::{mail_folders, strip_wrappers, top};
use super::names::{self, Owner, stem};
use crate::late::Time;
use mazegrade_marker::Exam;
use mazegrade_marker::has_extension;
use mazegrade_marker::intake::entry::{Entry, decode, list_folder, list_zip};
use mazegrade_marker::intake::mail::Mail;
use mazegrade_marker::intake::{MAX_ARCHIVE_BYTES, may_be_work};

const MAX_CLASS_ENTRIES: usize = 1_000_000;

/// What a student handed in at one time.
#[derive(Default)]
pub(super) struct Attempt {
    /// The folder, archive, message or time that tells it from the others.
    pub(super) label: String,
    /// A time that can be trusted.
    pub(super) received: Option<Time>,
    /// Whether the label alone orders it among its like.
    pub(super) is_dated: bool,
    pub(super) has_work: bool,
    pub(super) entries: Vec<Entry>,
    /// For each loose file, the number of the copy that is kept and its place in `entries`.
    copies: BTreeMap<String, (u64, usize)>,
}

#[derive(Default)]
pub(super) struct Student {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) attempts: BTreeMap<String, Attempt>,
    pub(super) review: BTreeSet<String>,
    pub(super) notes: BTreeSet<String>,
}

pub(super) struct Roster {
    /// Sorted by id.
    pub(super) students: Vec<Student>,
    /// The files that belong to nobody.
    pub(super) unclaimed: Vec<String>,
}

impl Roster {
    pub(super) fn read(input: &Path, exam: &Exam) -> Result<Self> {
        let mut entries = list(input, exam).with_context(|| format!("cannot read {}", input.display()))?;
        strip_wrappers(&mut entries, exam.assignment);
        let tops: BTreeSet<String> = entries.iter().map(|entry| top(&entry.path).0.to_owned()).collect();
        let mut numbers = BTreeMap::new();
        tops.iter().filter_map(|top| names::numbered(top)).for_each(|owner| *numbers.entry(owner.id).or_insert(0) += 1);
        let blackboard_prefix = names::blackboard_prefix(tops.iter().map(String::as_str));

        let mut sorter = Sorter { exam, numbers, blackboard_prefix, students: BTreeMap::new(), unclaimed: Vec::new() };
        let mail_folders = mail_folders(&entries);
        for entry in entries {
            match top(&entry.path) {
                (folder, Some(_)) if mail_folders.contains(folder) => sorter.add_loose(entry),
                (_, Some(_)) => sorter.add_in_folder(entry),
                (_, None) => sorter.add_loose(entry),
            }
        }
        Ok(Self { students: sorter.students.into_values().collect(), unclaimed: sorter.unclaimed })
    }
}

fn list(input: &Path, exam: &Exam) -> io::Result<Vec<Entry>> {
    let encoding = exam.rubric.encoding();
    if input.metadata()?.is_dir() {
        list_folder(input, encoding)
    } else if has_extension(&input.to_string_lossy(), &["zip"]) {
        list_zip(BufReader::new(File::open(input)?), encoding, MAX_CLASS_ENTRIES)
    } else {
        Ok(vec![Entry::on_disk(input, encoding)])
    }
}

struct Sorter<'a> {
    exam: &'a Exam,
    /// How many top-level names hold each long number. One that several hold is a date, not an id.
    numbers: BTreeMap<String, usize>,
    blackboard_prefix: &'a str,
    students: BTreeMap<String, Student>,
    unclaimed: Vec<String>,
}

impl Sorter<'_> {
    fn student(&mut self, owner: &Owner) -> &mut Student {
        let student = self
            .students
            .entry(owner.id.clone())
            .or_insert_with(|| Student { id: owner.id.clone(), ..Student::default() });
        let [known, new] = [&student.name, &owner.name].map(|name| name.to_lowercase());
        if !known.starts_with(&new) && !new.starts_with(&known) {
            student.review.insert(format!(
                "The names {} and {} both come with this id.",
                excerpt(&student.name, 60),
                excerpt(&owner.name, 60)
            ));
        } else if known.is_empty() || !new.is_empty() && new.len() < known.len() {
            student.name.clone_from(&owner.name);
        }
        student
    }

    fn attempt(&mut self, owner: &Owner, label: &str) -> &mut Attempt {
        self.student(owner)
            .attempts
            .entry(label.to_owned())
            .or_insert_with(|| Attempt { label: label.to_owned(), ..Attempt::default() })
    }

    fn add(&mut self, owner: &Owner, label: &str, entry: Entry) -> &mut Attempt {
        let is_work = may_be_work(&entry.path, self.exam.assignment);
        let attempt = self.attempt(owner, label);
        attempt.has_work |= is_work;
        attempt.entries.push(entry);
        attempt
    }

    /// Of loose files with one name, keeps the copy with the highest number.
    fn add_copy(&mut self, owner: &Owner, mut entry: Entry, file: String, copy: u64) {
        const LABEL: &str = "the loose files";
        let attempt = self.attempt(owner, LABEL);
        let Some((kept, index)) = attempt.copies.get(&file).copied() else {
            attempt.copies.insert(file.clone(), (copy, attempt.entries.len()));
            entry.path = file;
            self.add(owner, LABEL, entry);
            return;
        };
        if copy > kept {
            entry.path.clone_from(&file);
            attempt.entries[index] = entry;
            attempt.copies.insert(file.clone(), (copy, index));
        }
        self.student(owner).notes.insert(format!(
            "There are several attempts at {}; the latest, by its number, counts.",
            excerpt(&file, 80)
        ));
    }

    fn container_owner(&self, name: &str) -> Owner {
        let numbered =
            || names::numbered(name).filter(|owner| self.numbers.get(&owner.id).is_none_or(|&count| count == 1));
        names::handout(name).or_else(numbered).unwrap_or_else(|| Owner::new(name, name))
    }

    fn add_in_folder(&mut self, mut entry: Entry) {
        let (folder, rest) = top(&entry.path);
        if ["", ".."].contains(&folder) || folder.starts_with('.') || folder.ends_with(':') {
            return self.leave_unclaimed(&entry);
        }
        let (owner, label) = names::moodle(folder)
            .map_or_else(|| (self.container_owner(folder), folder.to_owned()), |(owner, _)| (owner, "Moodle".into()));
        if rest != Some("") {
            entry.path = rest.unwrap_or_default().to_owned();
        }
        self.add(&owner, &label, entry);
    }

    fn leave_unclaimed(&mut self, entry: &Entry) {
        if !entry.is_folder() {
            self.unclaimed
                .push(excerpt(&entry.path, 200) + &entry.refusal().map(|why| format!(" ({why})")).unwrap_or_default());
        }
    }

    fn add_loose(&mut self, mut entry: Entry) {
        let name = entry.path.rsplit('/').next().unwrap_or_default().to_owned();
        let by_handout = name.to_ascii_uppercase().starts_with("EE205").then(|| names::handout(stem(&name))).flatten();
        if let Some((owner, file)) = names::moodle(&name) {
            entry.path = file.to_owned();
            self.add(&owner, "Moodle", entry);
        } else if let Some((mut owner, time, file)) = names::blackboard(&name, self.blackboard_prefix) {
            if file.is_empty() {
                owner.name = self.name_on_receipt(&entry).unwrap_or_default();
            } else {
                entry.path = file.to_owned();
            }
            self.add(&owner, time, entry).is_dated = true;
        } else if let Some(canvas) = names::canvas(&name).filter(|_| by_handout.is_none()) {
            if canvas.is_late {
                self.student(&canvas.owner).notes.insert("Canvas marks it LATE, but gives no time.".into());
            }
            self.add_copy(&canvas.owner, entry, canvas.file, canvas.attachment);
        } else if has_extension(&name, &["eml"]) {
            self.add_mail(entry);
        } else if has_extension(&name, &["zip", "rar", "7z"]) {
            self.add(&self.container_owner(stem(&name)), &name, entry);
        } else if let Some(owner) = names::handout(stem(&name)) {
            let (plain, copy) = names::without_copy_number(stem(&name));
            self.add_copy(&owner, entry, format!("{plain}{}", &name[stem(&name).len()..]), copy.into());
        } else if let Ok(Some(messages)) = entry.messages() {
            messages.into_iter().for_each(|message| self.add_mail(message));
        } else if entry.refusal().is_some() && !name.contains('.') {
            // A link in place of a student's folder.
            self.add(&self.container_owner(&name), &name, entry);
        } else {
            self.leave_unclaimed(&entry);
        }
    }

    fn name_on_receipt(&self, receipt: &Entry) -> Option<String> {
        let bytes = receipt.read(1 << 16).ok()?;
        let text = decode(&bytes, self.exam.rubric.encoding());
        Some(text.lines().next()?.split_once(':')?.1.rsplit_once('(')?.0.trim().to_owned())
    }

    fn add_mail(&mut self, mut entry: Entry) {
        let mail = entry.read(MAX_ARCHIVE_BYTES).ok().and_then(|bytes| Mail::parse(&bytes));
        let attachments = || mail.iter().flat_map(|mail| &mail.attachments);
        let on_files: Vec<Owner> = attachments().filter_map(|file| names::handout(stem(&file.path))).collect();
        let subject = mail.as_ref().map_or("", |mail| &mail.subject);
        let Some(owner) = names::handout(subject).or(on_files.first().cloned()).or(names::handout(stem(&entry.path)))
        else {
            return self.unclaimed.push(format!("{} (subject: {})", excerpt(&entry.path, 200), excerpt(subject, 100)));
        };
        if let Some(other) = on_files.iter().find(|other| other.id != owner.id) {
            self.student(&owner).review.insert(format!(
                "An attachment in {} has another id, {}.",
                excerpt(&entry.path, 100),
                other.id
            ));
        }
        let has_work = attachments().any(|file| may_be_work(&file.path, self.exam.assignment));
        let label = std::mem::replace(&mut entry.path, "message.eml".into());
        let attempt = self.add(&owner, &label, entry);
        (attempt.received, attempt.has_work) = (mail.as_ref().and_then(|mail| mail.received), has_work);
    }
}
