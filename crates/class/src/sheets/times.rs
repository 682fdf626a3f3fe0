//! `--times`: when each student handed in.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::civil::DateTime;
use mazegrade_grader::text::excerpt;

use super::moodle_clock;
use super::table::{Sheet, Table};
use super::worksheet::Worksheet;
use crate::lateness::{Lateness, parse_time};
use crate::roster::{Ids, Roster, Student};

const COLUMNS: [&str; 2] = ["student", "submitted"];
const MOODLE_COLUMN: &str = "Last modified (submission)";

#[derive(Default)]
pub(crate) struct Times {
    /// Each student's latest time.
    pub(crate) by_id: BTreeMap<String, Timestamp>,
    /// The place and id of each row that fits nobody.
    pub(crate) strays: Vec<(String, String)>,
    /// What a person should know about the sheet.
    pub(crate) warnings: Vec<String>,
    /// The ids of those who have an extension on the platform.
    pub(crate) extended: Vec<String>,
    /// Reasons for review, by id.
    pub(crate) doubts: BTreeMap<String, String>,
}

impl Times {
    pub(crate) fn read(
        sheet: &Sheet,
        roster: &Roster,
        lateness: Option<Lateness<'_>>,
    ) -> Result<Self> {
        if let Some(table) = sheet.find(|row, _| row.has_headings(&COLUMNS))? {
            return Self::from_table(&table, roster);
        }
        let wanted = || {
            let columns = COLUMNS.join(",");
            format!(
                "{} needs a header row with the columns {columns}, or must be a Moodle \
                 worksheet in English",
                sheet.name
            )
        };
        let worksheet = Worksheet::read(sheet, roster)?.with_context(wanted)?;
        let column = worksheet
            .table
            .column(MOODLE_COLUMN)?
            .with_context(wanted)?;
        Self::from_worksheet(&worksheet, column, lateness)
    }

    fn add(&mut self, id: &str, time: Timestamp) {
        let latest = self.by_id.entry(id.to_owned()).or_insert(time);
        *latest = time.max(*latest);
    }

    fn from_table(table: &Table, roster: &Roster) -> Result<Self> {
        let [student, submitted] = table.columns(COLUMNS)?;
        let ids = Ids::new(&roster.students);
        let mut times = Self::default();
        for row in &table.rows {
            if !table.spill(row).is_empty() {
                return Err(table.error(row, "the row has more fields than the header"));
            }
            let (id, cell) = (row.get(student), row.get(submitted));
            if cell.is_empty() {
                continue;
            }
            let time = parse_time(cell)
                .map_err(|why| table.error(row, why))?
                .timestamp();
            match ids.find(id) {
                Some(student) => times.add(&student.id, time),
                None if id.is_empty() => return Err(table.error(row, "the row names no student")),
                None => times
                    .strays
                    .push((format!("{}:{}", table.name, row.line), id.to_owned())),
            }
        }
        Ok(times)
    }

    /// Moodle writes no zone, so its times are taken to be in the deadline's.
    fn from_worksheet(
        worksheet: &Worksheet<'_>,
        column: usize,
        lateness: Option<Lateness<'_>>,
    ) -> Result<Self> {
        let mut times = Self {
            doubts: worksheet.drafts(),
            extended: worksheet.extended(),
            warnings: worksheet.mismatches.clone(),
            ..Self::default()
        };
        let table = &worksheet.table;
        let has_own_deadline = moodle_clock::keeps_a_deadline(table);
        let mut is_unconfirmed = false;
        for (row, owner) in worksheet
            .rows()
            .filter(|(row, _)| !["", "-"].contains(&row.get(column)))
        {
            let local = moodle_time(row.get(column)).ok_or_else(|| {
                let cell = excerpt(row.get(column), 80);
                table.error(
                    row,
                    format!("`{cell}` is not a time such as Monday, 1 March 2027, 10:00 AM"),
                )
            })?;
            let Some(Student { id, .. }) = owner else {
                let place = format!("{}:{}", table.name, row.line);
                let id = row.get(worksheet.id_column).to_owned();
                times.strays.push((place, id));
                continue;
            };
            let Some(lateness) = lateness else { continue };
            let Some(time) = lateness.deadline.moment(local) else {
                continue;
            };
            times.add(id, time);
            match moodle_clock::disagreement(row, time, lateness) {
                Some(_) if times.extended.contains(id) => {}
                Some(doubt) if has_own_deadline => {
                    _ = times.doubts.entry(id.clone()).or_insert(doubt)
                }
                Some(_) => is_unconfirmed = true,
                None => {}
            }
        }
        if is_unconfirmed {
            times.warnings.push(moodle_clock::unconfirmed(&table.name));
        }
        Ok(times)
    }
}

/// As the British and American language packs write it, on either clock.
fn moodle_time(cell: &str) -> Option<DateTime> {
    let text = cell
        .replace(',', " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let formats = [
        "%A %d %B %Y %I:%M %p",
        "%A %B %d %Y %I:%M %p",
        "%A %d %B %Y %H:%M",
        "%A %B %d %Y %H:%M",
    ];
    formats
        .iter()
        .find_map(|format| DateTime::strptime(format, &text).ok())
}
