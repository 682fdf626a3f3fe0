//! Moodle's offline grading worksheet, in any language.

use anyhow::{Context, Result, ensure};

use super::Column;
use super::filling::{Gradebook, Person, choose_column};
use crate::roster::Roster;
use crate::sheets::{Sheet, Table, Worksheet, grouped};

pub(super) const FILE_NAME: &str = "moodle.csv";

/// Nothing if the sheet is not Moodle's.
pub(super) fn read(sheet: &Sheet, column: Column<'_>, roster: &Roster) -> Result<Option<Gradebook>> {
    let Some(worksheet) = Worksheet::read(sheet, roster)? else { return Ok(None) };
    let table = &worksheet.table;
    ensure!(table.column("Scale")?.is_none(), "{} is graded on a scale, and only points can be filled in", table.name);
    let maximum_column = table.column("Maximum grade")?.or_else(|| translated_maximum_column(table));
    let (maximum_column, maximum) =
        maximum_column.and_then(|column| Some((column, common_number(table, column)?))).with_context(|| {
            format!("{} has no maximum grade that can be read. Only points can be filled in", table.name)
        })?;
    let usual_column = table.column("Grade")?.unwrap_or(maximum_column.saturating_sub(1));

    // Dates follow the maximum, in which Moodle writes `-` for none. A last column with empty cells is for comments.
    let last = table.last_heading();
    let is_translated = table.column("Maximum grade")?.is_none();
    let last_has_comments =
        is_translated && last > maximum_column && table.rows.iter().any(|row| row.get(last).is_empty());
    let people = worksheet.rows().map(|(row, owner)| Person {
        cells: row.cells.clone(),
        name: row.get(1).to_owned(),
        student: owner.map(|student| student.id.clone()),
    });
    Ok(Some(Gradebook {
        file_name: FILE_NAME,
        delimiter: table.delimiter,
        head: vec![table.header.clone()],
        people: people.collect(),
        grade_column: choose_column(table, column, &[usual_column])?,
        comment_column: table.column("Feedback comments")?.or(last_has_comments.then_some(last)),
        maximum: Some(maximum),
        // Moodle reads a decimal point in every language.
        has_decimal_comma: false,
        blank_erases: false,
        doubts: worksheet.drafts(),
    }))
}

/// The number above 0 that every row has in this column.
fn common_number(table: &Table, column: usize) -> Option<f64> {
    let number = grouped(table.rows.first()?.get(column)).filter(|&number| number > 0.0)?;
    table.rows.iter().all(|row| grouped(row.get(column)) == Some(number)).then_some(number)
}

/// The maximum is the last decimal that every row shares, and the grade is just before it.
fn translated_maximum_column(table: &Table) -> Option<usize> {
    let has_decimals = |column| table.rows.iter().all(|row| row.get(column).contains(['.', ',']));
    (3..table.header.len()).rfind(|&column| has_decimals(column) && common_number(table, column).is_some())
}
