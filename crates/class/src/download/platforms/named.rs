//! Folders, archives and saved attachments that people named themselves.

use std::collections::BTreeMap;

use mazegrade_grader::text::excerpt;
use mazegrade_marker::Exam;

use crate::download::naming::{Identity, Naming, is_date};
use crate::download::pile::{Item, Pile};
use crate::download::{HandIn, LOOSE_FILES, Platform};
use crate::names::{count_people, without_copy_number};

/// What the names that share a number say about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    OnePerson,
    /// One person under two names, or a slip in another's id.
    InDoubt,
    /// A date, or a course's number.
    NoId,
}

/// Every folder and archive gets a hand-in. So does a loose file with an id in its name.
pub(in crate::download) fn claim(pile: &mut Pile, exam: &Exam) {
    let naming = Naming::learn(&pile.unsorted.iter().map(Item::stem).collect::<Vec<_>>());
    let identify = |item: &Item| {
        // A bare number in the name of a report or a spreadsheet makes no student.
        let is_likely = |identity: &Identity| {
            identity.code.is_some() || item.is_container() || item.may_hold_work(exam)
        };
        naming.identify(item.stem()).filter(is_likely)
    };
    let sharing = sharing(
        pile.unsorted
            .iter()
            .filter_map(|item| Some((item, identify(item)?))),
    );
    let last_copies = last_copies(&pile.unsorted);

    let place = pile.place.clone();
    pile.claim(|item| {
        let identity = identify(item).filter(|identity| sharing[&identity.id] != Sharing::NoId);
        if item.is_container() {
            let is_in_doubt = identity
                .as_ref()
                .is_some_and(|identity| sharing[&identity.id] == Sharing::InDoubt);
            let mut hand_in = container(item, identity, is_in_doubt, &place);
            if naming
                .likely_ids(item.stem())
                .iter()
                .filter(|id| !is_date(id))
                .count()
                > 1
            {
                hand_in.doubt(
                    "The name has several numbers that may be ids. It may be the work of a pair.",
                );
            }
            return Some(hand_in);
        }
        Some(loose_file(item, &identity?, &last_copies, &place))
    });
}

fn sharing<'a>(
    identified: impl Iterator<Item = (&'a Item, Identity)>,
) -> BTreeMap<String, Sharing> {
    let mut names_by_id: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (item, identity) in identified {
        let names = names_by_id.entry(identity.id).or_default();
        // After a course code and an id, a loose file's name may say what the file is.
        if item.is_container() || identity.code.is_none() {
            names.push(identity.name);
        }
    }
    let judge = |(id, names): (String, Vec<String>)| {
        let sharing = match count_people(names.iter().map(String::as_str)) {
            0 | 1 => Sharing::OnePerson,
            2 if !is_date(&id) => Sharing::InDoubt,
            _ => Sharing::NoId,
        };
        (id, sharing)
    };
    names_by_id.into_iter().map(judge).collect()
}

fn container(item: &Item, identity: Option<Identity>, is_in_doubt: bool, place: &str) -> HandIn {
    let label = format!("{place}{}", item.name());
    let hand_in = |id: &str, name: &str| {
        HandIn::new(Platform::Named, id, name, &label, item.entries().to_vec())
    };
    let whole_name = if item.stem().trim().is_empty() {
        item.name()
    } else {
        item.stem()
    };
    match identity {
        Some(identity) if is_in_doubt && identity.code.is_none() => {
            let mut apart = hand_in(whole_name, whole_name);
            apart.doubt(format!(
                "Another hand-in has the number {} too, with another name.",
                identity.id
            ));
            apart
        }
        Some(identity) => hand_in(&identity.id, &identity.name),
        None => hand_in(whole_name, whole_name),
    }
}

/// A loose file's name without its copy number, and that number.
fn copy_of(item: &Item) -> (String, u32) {
    let (stem, copy) = without_copy_number(item.stem());
    (format!("{stem}{}", &item.name()[item.stem().len()..]), copy)
}

fn last_copies(items: &[Item]) -> BTreeMap<String, u32> {
    let mut last_copies = BTreeMap::new();
    for (file, copy) in items
        .iter()
        .filter(|item| !item.is_container())
        .map(copy_of)
    {
        let last = last_copies.entry(file).or_insert(copy);
        *last = copy.max(*last);
    }
    last_copies
}

/// Of the copies of a file, the one with the highest number counts.
fn loose_file(
    item: &Item,
    identity: &Identity,
    last_copies: &BTreeMap<String, u32>,
    place: &str,
) -> HandIn {
    let (file, copy) = copy_of(item);
    let label = format!("{place}{LOOSE_FILES}");
    let mut hand_in = HandIn::new(
        Platform::Named,
        &identity.id,
        &identity.name,
        &label,
        Vec::new(),
    );
    if last_copies[&file] == copy {
        hand_in.entries = item.unwrapped(&file);
    } else {
        let note = format!(
            "There are several copies of {}; the one with the highest number counts.",
            excerpt(&file, 80)
        );
        hand_in.envelope.notes.insert(note);
    }
    hand_in
}
