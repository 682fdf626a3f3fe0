//! Google Classroom: everyone's files in one folder, as `<file> - <name>.<extension>`. There is no
//! id.

use std::collections::BTreeSet;
use std::io;

use mazegrade_marker::Exam;
use mazegrade_marker::intake::is_source;

use crate::download::naming::Naming;
use crate::download::pile::{Item, Pile};
use crate::download::{HandIn, Platform};
use crate::names::without_copy_number;

/// What Windows puts after the dash in a copy's name.
const COPY_WORDS: [&str; 3] = ["Copy", "copy", "副本"];

/// What stands before and after the dash. A name that has an id is left for `named`.
fn sides(item: &Item) -> Option<[&str; 2]> {
    item.file()?;
    let (left, right) = without_copy_number(item.stem()).0.rsplit_once(" - ")?;
    let is_person =
        !left.trim().is_empty() && !right.trim().is_empty() && !COPY_WORDS.contains(&right);
    (is_person && !Naming::has_id(item.stem())).then_some([left.trim(), right.trim()])
}

/// A copy of the teacher's template has the name first.
fn is_name_first(all: &[[&str; 2]]) -> bool {
    let evidence = |side: usize| {
        let texts: BTreeSet<&str> = all.iter().map(|sides| sides[side]).collect();
        let are_full_names = texts.iter().all(|text| {
            (text.contains(' ') || !text.is_ascii())
                && !text.contains(|symbol: char| symbol.is_ascii_digit())
        });
        (are_full_names, texts.len())
    };
    evidence(0) > evidence(1)
}

pub(super) fn claim(pile: &mut Pile, exam: &Exam) -> io::Result<()> {
    let work: Vec<&Item> = pile
        .unsorted
        .iter()
        .filter(|item| item.may_hold_work(exam))
        .collect();
    let all: Vec<[&str; 2]> = work.iter().filter_map(|item| sides(item)).collect();
    let has_source = work
        .iter()
        .any(|item| is_source(item.name(), exam) && sides(item).is_some());
    if !has_source || 2 * all.len() <= work.len() {
        return Ok(());
    }
    let is_name_first = is_name_first(&all);
    let file_names: BTreeSet<String> = all
        .iter()
        .map(|sides| sides[usize::from(is_name_first)].to_owned())
        .collect();
    let label = format!("{}the Classroom files", pile.place);
    pile.claim(|item| {
        let [left, right] = sides(item)?;
        let (name, file) = if is_name_first {
            (left, right)
        } else {
            (right, left)
        };
        let ending = &item.name()[without_copy_number(item.stem()).0.len()..];
        let mut hand_in = HandIn::new(
            Platform::Classroom,
            name,
            name,
            &label,
            item.unwrapped(&format!("{file}{ending}")),
        );
        if without_copy_number(item.stem()).1 > 0 {
            hand_in.doubt(
                "Two files have one name. They may be two attempts, or from two students of \
                 this name.",
            );
        }
        if file_names.contains(name) {
            hand_in.doubt(
                "Others have this name for their file. The student's may be on the other side \
                 of the dash.",
            );
        }
        Some(hand_in)
    });
    Ok(())
}
