//! Programs that are the same apart from white space. This never changes a mark.

use std::collections::{BTreeMap, BTreeSet};

use mazegrade_grader::text::excerpt;

use crate::roster::Roster;

const MOST_NAMED: usize = 8;

/// The ids of each set of students who handed in the same code, in any attempt.
pub(crate) fn groups(roster: &Roster) -> Vec<Vec<String>> {
    let mut by_code: BTreeMap<&str, BTreeSet<&String>> = BTreeMap::new();
    for student in &roster.students {
        for code in student
            .attempts
            .iter()
            .filter_map(|attempt| attempt.code_digest.as_deref())
        {
            by_code.entry(code).or_default().insert(&student.id);
        }
    }
    let distinct: BTreeSet<BTreeSet<&String>> =
        by_code.into_values().filter(|ids| ids.len() > 1).collect();
    distinct
        .into_iter()
        .map(|ids| ids.into_iter().cloned().collect())
        .collect()
}

/// The note for the summary, and for the result of each of them.
pub fn describe(group: &[String]) -> String {
    let mut names: Vec<String> = group
        .iter()
        .take(MOST_NAMED)
        .map(|id| excerpt(id, 40))
        .collect();
    if group.len() > MOST_NAMED {
        names.push(format!("and {} more", group.len() - MOST_NAMED));
    }
    format!(
        "The same code, apart from white space: {}.",
        names.join(", ")
    )
}
