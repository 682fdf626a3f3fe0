//! Moodle's offline grading worksheet: which row is whose.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;

use super::table::{Row, Sheet, Table};
use crate::download::Platform;
use crate::names::{agree, plain};
use crate::roster::{Roster, Student};

const DRAFT: &str = "Draft (not submitted)";

pub(crate) struct Worksheet<'a> {
    pub(crate) table: Table,
    /// For each row, whose work its participant is marked on.
    pub(crate) owners: Vec<Option<&'a Student>>,
}

/// The participant id in `Participant 731`, in any language.
fn participant(row: &Row) -> Option<&str> {
    let cell = row.get(0);
    let word = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (word.len() < cell.len() && word.contains(char::is_alphabetic)).then(|| &cell[word.len()..])
}

impl<'a> Worksheet<'a> {
    /// Nothing if the sheet is no worksheet.
    pub(crate) fn read(sheet: &Sheet, roster: &'a Roster) -> Result<Option<Self>> {
        let is_header = |row: &Row, next: Option<&Row>| {
            (0..3).all(|column| !row.get(column).is_empty()) && next.and_then(participant).is_some()
        };
        let Some(table) = sheet.find(is_header)? else { return Ok(None) };
        // Teams and participants are numbered apart, so the names decide which the download has.
        let mut owners = by_participant(&table, roster);
        let teams = by_team(&table, roster)?;
        if count_distinct(&teams) > count_distinct(&owners) {
            owners = teams;
        }
        Ok(Some(Self { table, owners }))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Row, Option<&'a Student>)> {
        self.table.rows.iter().zip(self.owners.iter().copied())
    }

    /// The reason for review, by id, of each student whose work was never submitted.
    pub(crate) fn drafts(&self) -> BTreeMap<String, String> {
        let drafts = self.rows().filter(|(row, _)| row.cells.iter().any(|cell| cell.trim().starts_with(DRAFT)));
        let reason = "Moodle has this work as a draft that was not submitted.";
        drafts.filter_map(|(_, owner)| Some((owner?.id.clone(), reason.to_owned()))).collect()
    }
}

fn count_distinct(owners: &[Option<&Student>]) -> usize {
    owners.iter().flatten().map(|student| &student.id).collect::<std::collections::BTreeSet<_>>().len()
}

/// Under blind marking the name is the word in the first column, and otherwise it is in the second.
fn by_participant<'a>(table: &Table, roster: &'a Roster) -> Vec<Option<&'a Student>> {
    let owner = |row: &Row| {
        let student = roster.get(participant(row)?)?;
        let has_name = (0..2).any(|column| !row.get(column).is_empty() && agree(row.get(column), student.own_name()));
        (has_name && matches!(student.id_issuer(), None | Some(Platform::Moodle))).then_some(student)
    };
    table.rows.iter().map(owner).collect()
}

/// By the column that has most of the download's names. Its heading is translated.
fn by_team<'a>(table: &Table, roster: &'a Roster) -> Result<Vec<Option<&'a Student>>> {
    let mut teams: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    for student in roster.students.iter().filter(|student| student.id_issuer() == Some(Platform::Moodle)) {
        teams.entry(plain(&student.name)).or_default().push(student);
    }
    teams.remove("");
    let in_column = |column| table.rows.iter().map(|row| teams.get(&plain(row.get(column)))).collect::<Vec<_>>();
    let best = (2..table.header.len()).map(in_column).max_by_key(|found| found.iter().flatten().count());
    let mut owners = Vec::new();
    for namesakes in best.unwrap_or_default() {
        if let Some([first, _, ..]) = namesakes.map(Vec::as_slice) {
            bail!("two teams are named {}, so {} cannot tell them apart", excerpt(&first.name, 60), table.name);
        }
        owners.push(namesakes.map(|teams| teams[0]));
    }
    Ok(owners)
}
