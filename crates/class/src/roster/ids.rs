//! Finds a student by an id that has been through a spreadsheet.

use std::collections::BTreeMap;

use super::student::Student;

/// An id without what spreadsheets and typists change: the `'` that marks text, leading zeros, `.0`
/// after a number, and letter case.
pub(crate) fn fold(id: &str) -> String {
    let id = id.trim().trim_start_matches('\'');
    let (whole, zeros) = id.split_once('.').unwrap_or((id, ""));
    let is_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && zeros.bytes().all(|byte| byte == b'0') {
        format!("{:0>1}", whole.trim_start_matches('0'))
    } else {
        id.to_lowercase()
    }
}

pub(crate) struct Ids<'a> {
    folded: BTreeMap<String, Vec<&'a Student>>,
}

impl<'a> Ids<'a> {
    pub(crate) fn new(students: impl IntoIterator<Item = &'a Student>) -> Self {
        let mut folded: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
        for student in students {
            folded.entry(fold(&student.id)).or_default().push(student);
        }
        Self { folded }
    }

    /// The student with exactly this id, or else the only one whose id folds to the same.
    pub(crate) fn find(&self, typed: &str) -> Option<&'a Student> {
        let alike = self.folded.get(&fold(typed))?;
        let exact = alike
            .iter()
            .find(|student| student.id == typed || student.id == typed.trim_start_matches('\''));
        exact
            .or(alike.first().filter(|_| alike.len() == 1))
            .copied()
    }

    /// The students whose ids differ only in what `fold` drops.
    pub(super) fn alike(&self) -> impl Iterator<Item = &[&'a Student]> {
        self.folded.values().map(Vec::as_slice)
    }
}
