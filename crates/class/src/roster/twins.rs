//! Finds rows that may be one person's. They are never joined on a guess: both go to review.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mazegrade_grader::text::excerpt;
use regex_lite::Regex;

use super::ids::Ids;
use super::student::Student;
use crate::names::{agree, plain, without_copy_number};

/// What people add to a name when they hand in again.
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[ _-]+(v\d+|final|copy|resubmit|resubmitted|resubmission)$").expect("a valid pattern")
});

/// The reason for review, by id.
pub(crate) fn twin_doubts(students: &[Student]) -> BTreeMap<&str, String> {
    let mut pairs: Vec<(&Student, &Student)> = Vec::new();

    for alike in Ids::new(students).alike() {
        let neighbours = alike.windows(2).map(|pair| (pair[0], pair[1]));
        pairs.extend(
            neighbours
                .filter(|(first, second)| first.id_issuer().is_none() && agree(first.own_name(), second.own_name())),
        );
    }

    let mut by_name: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    for student in students {
        let name = plain(&VERSION.replace(without_copy_number(&student.name).0, ""));
        if name.contains(char::is_alphabetic) {
            by_name.entry(name).or_default().push(student);
        }
    }
    for (name, namesakes) in &by_name {
        pairs.extend(namesake_pairs(name, namesakes));
    }

    let mut doubts = BTreeMap::new();
    for (first, second) in pairs {
        for (student, other) in [(first, second), (second, first)] {
            doubts
                .insert(student.id.as_str(), format!("The row {} may be this student's too.", excerpt(&other.id, 60)));
        }
    }
    doubts
}

/// Two students can have one name. Doubt begins where one has no id, or they have one address.
fn namesake_pairs<'a>(name: &str, namesakes: &[&'a Student]) -> Vec<(&'a Student, &'a Student)> {
    // `Group (1)` and `Group (2)` are copies only if there is a `Group`.
    let original = namesakes.iter().find(|student| plain(&student.name) == name);
    let without_id = namesakes.iter().find(|student| student.id == student.name);
    let mut by_sender: BTreeMap<&str, &Student> = BTreeMap::new();
    let mut pairs = Vec::new();
    for &student in namesakes {
        if original.is_some() {
            pairs.extend(without_id.map(|&other| (student, other)));
        }
        for sender in student.attempts.iter().filter_map(|attempt| attempt.envelope.sender.as_deref()) {
            pairs.push((student, *by_sender.entry(sender).or_insert(student)));
        }
    }
    pairs.retain(|(first, second)| first.id != second.id);
    pairs
}
