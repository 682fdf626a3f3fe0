//! Finds rows that may be one person's. They are never joined on a guess: both go to review.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mazegrade_grader::text::excerpt;
use regex_lite::Regex;

use super::ids::Ids;
use super::student::{Attempt, Student};
use crate::download::is_date;
use crate::names::{agree, plain, without_copy_number};

/// What people add to a name when they hand in again.
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[ _-]+(v\d+|final|copy|resubmit|resubmitted|resubmission)$")
        .expect("a valid pattern")
});

/// An id such as `s1234567` or `A0123456X`, within a name.
static LETTERED_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(?:^|[^a-z0-9])([a-z]{1,2}\d{6,}[a-z]?)(?:$|[^a-z0-9])")
        .expect("a valid pattern")
});

/// What more rows share is no person's: it is the name of the file or the course.
const MOST_ROWS_OF_ONE_PERSON: usize = 3;

/// The reason for review, by id.
pub(crate) fn twin_doubts(students: &[Student]) -> BTreeMap<&str, String> {
    let mut pairs: Vec<(&Student, &Student)> = Vec::new();

    for alike in Ids::new(students).alike() {
        let neighbours = alike.windows(2).map(|pair| (pair[0], pair[1]));
        pairs.extend(neighbours.filter(|(first, second)| {
            first.id_issuer().is_none() && agree(first.own_name(), second.own_name())
        }));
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
        pairs
            .extend(all_pairs(namesakes).filter(|&(first, second)| may_be_mistaken(first, second)));
    }

    let mut by_lettered_id: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    for student in students
        .iter()
        .filter(|student| student.id_issuer().is_none())
    {
        if let Some(id) = LETTERED_ID.captures(&student.id) {
            by_lettered_id
                .entry(id[1].to_lowercase())
                .or_default()
                .push(student);
        }
    }
    pairs.extend(
        by_lettered_id
            .values()
            .flat_map(|sharers| all_pairs(sharers)),
    );

    let mut doubts = BTreeMap::new();
    for (first, second) in pairs {
        for (student, other) in [(first, second), (second, first)] {
            doubts.insert(
                student.id.as_str(),
                format!(
                    "The row {} may be this student's too.",
                    excerpt(&other.id, 60)
                ),
            );
        }
    }
    doubts
}

/// Two students can have one name. Doubt begins where one has no id, or they have one address.
fn namesake_pairs<'a>(name: &str, namesakes: &[&'a Student]) -> Vec<(&'a Student, &'a Student)> {
    // `Group (1)` and `Group (2)` are copies only if there is a `Group`.
    let original = namesakes
        .iter()
        .find(|student| plain(&student.name) == name);
    let without_id = namesakes.iter().find(|student| student.id == student.name);
    let mut by_sender: BTreeMap<&str, &Student> = BTreeMap::new();
    let mut pairs = Vec::new();
    for &student in namesakes {
        if original.is_some() {
            pairs.extend(without_id.map(|&other| (student, other)));
        }
        for sender in student
            .attempts
            .iter()
            .filter_map(|attempt| attempt.envelope.sender.as_deref())
        {
            pairs.push((student, *by_sender.entry(sender).or_insert(student)));
        }
    }
    pairs.retain(|(first, second)| first.id != second.id);
    pairs
}

fn all_pairs<'a>(rows: &[&'a Student]) -> impl Iterator<Item = (&'a Student, &'a Student)> {
    let rows = if rows.len() <= MOST_ROWS_OF_ONE_PERSON {
        rows
    } else {
        &[]
    };
    (0..rows.len()).flat_map(move |at| rows[..at].iter().map(move |&earlier| (earlier, rows[at])))
}

/// Whether two namesakes' typed ids are two days, or one id with and without a dropped digit.
fn may_be_mistaken(first: &Student, second: &Student) -> bool {
    let is_day = |student: &Student| {
        let ends_name = |attempt: &Attempt| {
            let after = attempt
                .envelope
                .label
                .rsplit_once(&student.id)
                .map(|(_, after)| after);
            after.is_some_and(|after| after.is_empty() || after.starts_with('.'))
        };
        is_date(&student.id) && student.attempts.iter().any(ends_name)
    };
    let drops_a_symbol = |long: &str, short: &str| {
        let without =
            |(at, symbol): (usize, char)| [&long[..at], &long[at + symbol.len_utf8()..]].concat();
        long.char_indices()
            .map(without)
            .any(|shortened| shortened == short)
    };
    let are_typed = first.id_issuer().is_none() && second.id_issuer().is_none();
    let is_slip = drops_a_symbol(&first.id, &second.id) || drops_a_symbol(&second.id, &first.id);
    are_typed && (is_day(first) && is_day(second) || is_slip && first.id != first.name)
}
