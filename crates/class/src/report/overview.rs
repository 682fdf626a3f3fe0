//! The figures and charts for the whole class.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mazegrade_marker::{Drawing, Exam, Marks, feedback, round};
use serde::Serialize;

use crate::outcome::Graded;

const BINS: usize = 10;
const MOST_FAILED: usize = 10;
const NO_KNOWN_BUG: &str = "Lost points, with no known bug to name.";

/// Its members, here and in a case, are indices into the class.
#[derive(Serialize)]
pub(super) struct Group {
    problem: String,
    members: Vec<usize>,
}

#[derive(Serialize)]
pub(super) struct HardCase<'a> {
    id: &'a str,
    members: Vec<usize>,
    percent: usize,
    heading: Option<String>,
    /// Nothing if it is too large to draw.
    drawing: Option<Drawing>,
}

#[derive(Serialize)]
pub(super) struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

fn percent(count: usize, most: usize) -> usize {
    (100 * count).div_ceil(most.max(1))
}

/// Ten equal ranges of marks, and full marks by themselves.
pub(super) fn spread(scores: &[f64], max: f64) -> Vec<Bar> {
    let bin_of = |score: f64| (score * BINS as f64 / max) as usize;
    let count_in = |bin| scores.iter().filter(|&&score| bin_of(score) == bin).count();
    let most = (0..=BINS).map(count_in).max().unwrap_or(0);
    let bar = |bin: usize| Bar {
        label: round(max * bin as f64 / BINS as f64).to_string()
            + if bin < BINS { "+" } else { "" },
        count: count_in(bin),
        percent: percent(count_in(bin), most),
    };
    (0..=BINS).map(bar).collect()
}

fn problems(marks: &Marks) -> BTreeSet<String> {
    let mut problems = BTreeSet::new();
    for part in marks.parts.iter().filter(|part| part.points < part.max) {
        problems.extend(part.cause.as_deref().map(sentence));
        if part.cause.is_none() || !part.failed.is_empty() {
            problems.insert(
                marks
                    .diagnosis
                    .as_deref()
                    .unwrap_or(NO_KNOWN_BUG)
                    .to_owned(),
            );
        }
    }
    problems
}

fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// The commonest first. A student can be in several.
pub(super) fn groups(students: &[Graded]) -> Vec<Group> {
    let mut members: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        for problem in problems(&student.marks) {
            members.entry(problem).or_default().push(index);
        }
    }
    let mut groups: Vec<Group> = members
        .into_iter()
        .map(|(problem, members)| Group { problem, members })
        .collect();
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups
}

pub(super) fn hard_cases<'a>(exam: &Exam, students: &'a [Graded]) -> Vec<HardCase<'a>> {
    let mut failed_by: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        for id in student.marks.parts.iter().flat_map(|part| &part.failed) {
            failed_by.entry(id).or_default().insert(index);
        }
    }
    let mut cases: Vec<_> = failed_by.into_iter().collect();
    cases.sort_by_key(|(_, members)| Reverse(members.len()));
    let most = cases.first().map_or(0, |(_, members)| members.len());
    let hard_case = |(id, members): (&'a str, BTreeSet<usize>)| {
        let maze = exam.maze_of(id);
        HardCase {
            id,
            percent: percent(members.len(), most),
            members: members.into_iter().collect(),
            heading: maze.as_ref().map(feedback::describe),
            drawing: maze
                .filter(feedback::is_drawn)
                .as_ref()
                .map(feedback::with_ends),
        }
    };
    cases.into_iter().take(MOST_FAILED).map(hard_case).collect()
}
