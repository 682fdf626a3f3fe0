//! Moodle's offline grading worksheet: which row is whose.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;

use super::table::{Row, Sheet, Table};
use crate::download::Platform;
use crate::names::{agree, plain};
use crate::roster::{Roster, Student};

const ID_HEADING: &str = "Identifier";
const EXTENSION: &str = "Extension granted until";
const DRAFT: &str = "Draft (not submitted)";

pub(crate) struct Worksheet<'a> {
    pub(crate) table: Table,
    pub(crate) id_column: usize,
    pub(crate) name_column: usize,
    /// For each row, whose work its participant is marked on.
    owners: Vec<Option<&'a Student>>,
    /// A sentence for each row that has a student's number, but another name.
    pub(crate) mismatches: Vec<String>,
}

/// The participant id in `Participant 731`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (word.len() < cell.len() && word.contains(char::is_alphabetic)).then(|| &cell[word.len()..])
}

impl<'a> Worksheet<'a> {
    /// Nothing if the sheet is no worksheet.
    pub(crate) fn read(sheet: &Sheet, roster: &'a Roster) -> Result<Option<Self>> {
        let is_header = |row: &Row, next: Option<&Row>| {
            let is_full = (0..3).all(|column| !row.get(column).is_empty());
            is_full
                && (row.has_headings(&[ID_HEADING])
                    || next.is_some_and(|next| participant(next.get(0)).is_some()))
        };
        let Some(table) = sheet.find(is_header)? else {
            return Ok(None);
        };
        let id_column = table.column(ID_HEADING)?.unwrap_or(0);
        let name_column = table.column("Full name")?.unwrap_or(id_column + 1);
        let mut worksheet = Self {
            table,
            id_column,
            name_column,
            owners: Vec::new(),
            mismatches: Vec::new(),
        };
        // Teams and participants are numbered apart, so the names decide which the download has.
        worksheet.match_participants(roster);
        let teams = worksheet.teams(roster)?;
        if count_distinct(&teams) > count_distinct(&worksheet.owners) {
            worksheet.owners = teams;
            worksheet.mismatches.clear();
        }
        Ok(Some(worksheet))
    }

    fn match_participants(&mut self, roster: &'a Roster) {
        for row in &self.table.rows {
            let (id, name) = (row.get(self.id_column), row.get(self.name_column));
            let mut owner = participant(id).and_then(|id| roster.get(id));
            owner = owner
                .filter(|student| matches!(student.id_issuer(), None | Some(Platform::Moodle)));
            // Under blind marking, the download has the word before the id for a name.
            let has_name = |student: &Student| {
                agree(id, student.own_name()) || !name.is_empty() && agree(name, student.own_name())
            };
            if let Some(other) = owner.take_if(|student| !has_name(student)) {
                let [id, name, other] = [id, name, &other.name].map(|text| excerpt(text, 60));
                let sheet = &self.table.name;
                self.mismatches.push(format!(
                    "{id} is `{name}` in {sheet} but `{other}` in the download, so they are not \
                     matched."
                ));
            }
            self.owners.push(owner);
        }
    }

    /// Each row's team, by the column that has most of the download's names. Its heading is
    /// translated.
    fn teams(&self, roster: &'a Roster) -> Result<Vec<Option<&'a Student>>> {
        let table = &self.table;
        let mut teams: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
        for student in roster
            .students
            .iter()
            .filter(|student| student.id_issuer() == Some(Platform::Moodle))
        {
            teams.entry(plain(&student.name)).or_default().push(student);
        }
        teams.remove("");
        let in_column = |column| {
            table
                .rows
                .iter()
                .map(|row| teams.get(&plain(row.get(column))))
                .collect::<Vec<_>>()
        };
        let columns = (0..table.header.len())
            .filter(|&column| column != self.id_column && column != self.name_column);
        let best = columns
            .map(in_column)
            .max_by_key(|found| found.iter().flatten().count());
        let mut owners = Vec::new();
        for namesakes in best.unwrap_or_default() {
            if let Some([first, _, ..]) = namesakes.map(Vec::as_slice) {
                bail!(
                    "two teams are named {}, so {} cannot tell them apart",
                    excerpt(&first.name, 60),
                    table.name
                );
            }
            owners.push(namesakes.map(|teams| teams[0]));
        }
        Ok(owners)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Row, Option<&'a Student>)> {
        self.table.rows.iter().zip(self.owners.iter().copied())
    }

    /// The ids of those whose status shows an extension.
    pub(crate) fn extended(&self) -> Vec<String> {
        let extended = self
            .rows()
            .filter(|(row, _)| row.cells.iter().any(|cell| cell.contains(EXTENSION)));
        extended
            .filter_map(|(_, owner)| Some(owner?.id.clone()))
            .collect()
    }

    /// The reason for review, by id, of each student whose work was never submitted.
    pub(crate) fn drafts(&self) -> BTreeMap<String, String> {
        let drafts = self
            .rows()
            .filter(|(row, _)| row.cells.iter().any(|cell| cell.trim().starts_with(DRAFT)));
        let reason = "Moodle has this work as a draft that was not submitted.";
        drafts
            .filter_map(|(_, owner)| Some((owner?.id.clone(), reason.to_owned())))
            .collect()
    }
}

fn count_distinct(owners: &[Option<&Student>]) -> usize {
    owners
        .iter()
        .flatten()
        .map(|student| &student.id)
        .collect::<BTreeSet<_>>()
        .len()
}
