//! Sorts a download into hand-ins. Every file ends in one hand-in or one listed line.

mod hand_in;
mod naming;
mod pile;
mod platforms;

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

pub(crate) use hand_in::{Envelope, HandIn, Platform};
use mazegrade_marker::intake::{Entry, Packing, Scale, is_source, list_folder, may_be_work};
use mazegrade_marker::{Exam, is_machine_error};
use naming::Naming;
pub(crate) use naming::is_date;
use pile::{Item, Pile};

use crate::names::count_people;

/// The label of the saved attachments that share an id.
pub(crate) const LOOSE_FILES: &str = "the loose files";
const MAX_DEPTH: usize = 8;
/// What platforms and mail programs add to a download.
const INDEX_FILES: [&str; 3] = ["index.html", "archive_browser.html", "table_of_contents"];
/// One student may have a few folders of code, such as one for each version.
const MOST_FOLDERS_OF_ONE_STUDENT: usize = 3;

#[derive(Default)]
pub(crate) struct Download {
    pub(crate) hand_ins: Vec<HandIn>,
    /// A line for each file or message that belongs to nobody.
    pub(crate) unclaimed: Vec<String>,
}

impl Download {
    /// Reads a folder, an archive, a mailbox or one file.
    pub(crate) fn read(input: &Path, exam: &Exam) -> io::Result<Self> {
        let encoding = exam.rubric.encoding();
        let own = Entry::on_disk(&input.canonicalize()?, encoding);
        let pile = if input.is_dir() {
            let entries = list_folder(input, encoding)?;
            sort_input(
                &entries,
                Item::Folder {
                    name: own.path,
                    entries: entries.clone(),
                },
                exam,
            )?
        } else {
            let file = Entry::on_disk(input, encoding);
            match Packing::of(&file.path) {
                Some(_) => sort_input(
                    &file.open_archive(encoding, Scale::Class)?.entries,
                    Item::File(file),
                    exam,
                )?,
                None => sort(Pile::new(&[file], String::new()), Level::TOP, exam)?,
            }
        };
        Ok(Self {
            hand_ins: pile.hand_ins.into_values().collect(),
            unclaimed: pile.unclaimed,
        })
    }
}

/// The input may be one late hand-in, named for its student.
fn sort_input(entries: &[Entry], input: Item, exam: &Exam) -> io::Result<Pile> {
    let mut pile = sort(Pile::new(entries, String::new()), Level::TOP, exam)?;
    let contents = Contents::of(&pile, exam);
    let is_class =
        contents.is_download || contents.ids > 0 || contents.owners > 1 && !contents.is_project;
    let has_id = Naming::has_id(input.stem());
    if !is_class && has_id || contents.has_no_persons_folder {
        let mut alone = Pile {
            unsorted: vec![input],
            ..Pile::default()
        };
        platforms::named::claim(&mut alone, exam);
        for hand_in in alone.hand_ins.values_mut().filter(|_| !has_id) {
            hand_in.doubt(
                "No folder in the input is named for a person, so all of it is taken as one \
                 student's.",
            );
        }
        return Ok(alone);
    }
    // Two people's archives may each hold one folder of the same name.
    if !is_class && contents.owners == 1 && input.file().is_some() {
        for hand_in in pile.hand_ins.values_mut() {
            hand_in.envelope.sender = Some(input.name().to_owned());
        }
    }
    Ok(pile)
}

#[derive(Clone, Copy)]
struct Level {
    depth: usize,
    /// Whether this may be the inside of one student's folder, whose archives are left to the
    /// marker and its limits.
    may_be_students: bool,
}

impl Level {
    const TOP: Self = Self {
        depth: 0,
        may_be_students: false,
    };
}

fn sort(mut pile: Pile, level: Level, exam: &Exam) -> io::Result<Pile> {
    for platform in platforms::ALL {
        platform(&mut pile, exam)?;
    }
    if level.depth < MAX_DEPTH {
        open_wrappers(&mut pile, level, exam)?;
    }
    platforms::named::claim(&mut pile, exam);
    for item in std::mem::take(&mut pile.unsorted) {
        pile.has_stray_code |= is_source(item.name(), exam);
        if !INDEX_FILES.contains(&item.name()) {
            item.entries().iter().for_each(|entry| pile.list(entry));
        }
    }
    Ok(pile)
}

/// Looks through the folders and archives that hold a class or a section of one, and not one
/// student's work.
fn open_wrappers(pile: &mut Pile, level: Level, exam: &Exam) -> io::Result<()> {
    let candidates = pile
        .unsorted
        .iter()
        .filter(|item| item.is_container() || item.may_hold_work(exam));
    let is_sole = pile.hand_ins.is_empty() && candidates.count() == 1;
    let inner_level = Level {
        depth: level.depth + 1,
        may_be_students: level.may_be_students || !is_sole,
    };
    let with_ids = pile
        .unsorted
        .iter()
        .filter(|item| Naming::has_id(item.stem()))
        .count()
        + pile.hand_ins.len();
    let do_most_have_ids = 2 * with_ids > pile.unsorted.len() + pile.hand_ins.len();
    for item in std::mem::take(&mut pile.unsorted) {
        let has_id = item.is_container() && Naming::has_id(item.stem());
        let entries = if has_id && !is_sole {
            None
        } else {
            inside(&item, level, is_sole, exam)?
        };
        if let Some(entries) = entries {
            let inner = sort(
                Pile::new(&entries, format!("{}{}/", pile.place, item.name())),
                inner_level,
                exam,
            )?;
            let mut contents = Contents::of(&inner, exam);
            // Only at the top is a lone folder likely to be a student's.
            contents.has_loose_files &=
                !is_sole || level.depth == 0 && !naming::is_task_folder(item.stem());
            let has_one_with_id =
                do_most_have_ids && !has_id && contents.ids == 1 && contents.owners == 1;
            let is_batch = naming::is_batch_folder(item.stem()) && contents.owners > 0;
            if contents.is_class(is_sole, has_id)
                || (has_one_with_id || is_batch) && contents.is_only_wrapping()
            {
                pile.absorb(inner);
                continue;
            }
        }
        pile.unsorted.push(item);
    }
    Ok(())
}

/// Nothing for a plain file, or for a broken archive, which the marker reports against its student.
fn inside(item: &Item, level: Level, is_sole: bool, exam: &Exam) -> io::Result<Option<Vec<Entry>>> {
    let file = match item {
        Item::Folder { entries, .. } => return Ok(Some(entries.clone())),
        Item::File(_) if level.may_be_students || !item.is_container() => return Ok(None),
        Item::File(file) => file,
    };
    let scale = if is_sole && level.depth == 0 {
        Scale::Class
    } else {
        Scale::Student
    };
    match file.open_archive(exam.rubric.encoding(), scale) {
        Ok(archive) => Ok(Some(archive.entries)),
        Err(error) if is_machine_error(&error) => Err(error),
        Err(_) => Ok(None),
    }
}

/// What sorting the inside of a folder or archive has shown.
struct Contents {
    /// It has a platform's names, or is an inbox.
    is_download: bool,
    is_inbox: bool,
    /// The number of different ids that are more than a name.
    ids: usize,
    /// The number of owners who may have work.
    owners: usize,
    /// It looks like one program.
    is_project: bool,
    /// Some of its work is in files that have an id in their names, as one student's may.
    has_loose_files: bool,
    /// All its work is in folders such as `src` or `hw1`.
    has_no_persons_folder: bool,
}

impl Contents {
    fn of(pile: &Pile, exam: &Exam) -> Self {
        let hand_ins = || pile.hand_ins.values();
        let count = |wanted: &dyn Fn(&HandIn) -> bool| {
            hand_ins()
                .filter(|hand_in| wanted(hand_in))
                .map(|hand_in| &hand_in.id)
                .collect::<BTreeSet<_>>()
                .len()
        };
        let is_inbox = pile.is_inbox && !pile.has_stray_code;
        let is_from_platform = |hand_in: &HandIn| {
            !matches!(hand_in.envelope.platform, Platform::Named | Platform::Mail)
        };
        let is_project_folder = |hand_in: &HandIn| naming::is_project_folder(&hand_in.id);
        let has_work = |hand_in: &HandIn| {
            hand_in
                .entries
                .iter()
                .any(|entry| may_be_work(&entry.path, exam))
        };
        let owners = count(&has_work);
        let is_persons =
            |hand_in: &HandIn| !is_project_folder(hand_in) && !naming::is_task_folder(&hand_in.id);
        let has_id = |hand_in: &HandIn| hand_in.id != hand_in.envelope.name;
        // One student's folders may be named for days. They then share a name, or there are only
        // two.
        let dated = hand_ins().filter(|hand_in| has_id(hand_in) && naming::is_date(&hand_in.id));
        let dated_ids = match count_people(dated.map(|hand_in| hand_in.envelope.name.as_str())) {
            2 => 1,
            people => people,
        };
        Self {
            is_download: is_inbox || hand_ins().any(is_from_platform),
            is_inbox,
            ids: count(&|hand_in| has_id(hand_in) && !naming::is_date(&hand_in.id)) + dated_ids,
            owners,
            has_loose_files: hand_ins().any(|hand_in| {
                hand_in.envelope.label.strip_prefix(&pile.place) == Some(LOOSE_FILES)
            }),
            has_no_persons_folder: owners > 0
                && count(&|hand_in| has_work(hand_in) && is_persons(hand_in)) == 0,
            is_project: pile.has_stray_code || hand_ins().any(is_project_folder),
        }
    }

    fn is_only_wrapping(&self) -> bool {
        !self.is_project && !self.has_loose_files
    }

    /// `is_sole` says that the container is all there is at its level, and `has_id` that its own
    /// name has an id.
    fn is_class(&self, is_sole: bool, has_id: bool) -> bool {
        if self.ids > 1 || self.is_inbox && !has_id {
            return true;
        }
        let most_owners = if has_id {
            MOST_FOLDERS_OF_ONE_STUDENT
        } else {
            1
        };
        let has_several_owners = self.owners > most_owners && !self.is_project;
        is_sole
            && (self.is_download
                || has_several_owners
                || self.ids == 1 && !has_id && self.is_only_wrapping())
    }
}
