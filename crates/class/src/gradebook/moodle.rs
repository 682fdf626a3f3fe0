//! Moodle's offline grading worksheet, in any language.

use anyhow::{Context, Result, ensure};
use mazegrade_grader::text::excerpt;

use super::Column;
use super::filling::{Gradebook, Person, choose_column};
use crate::roster::Roster;
use crate::sheets::{Sheet, Table, Worksheet, grouped};

pub(super) const FILE_NAME: &str = "moodle.csv";

/// Nothing if the sheet is not Moodle's.
pub(super) fn read(
    sheet: &Sheet,
    column: Column<'_>,
    roster: &Roster,
) -> Result<Option<Gradebook>> {
    let Some(worksheet) = Worksheet::read(sheet, roster)? else {
        return Ok(None);
    };
    let table = &worksheet.table;
    ensure!(
        table.column("Scale")?.is_none(),
        "{} is graded on a scale, and only points can be filled in",
        table.name
    );
    let maximum_column = table
        .column("Maximum grade")?
        .or_else(|| translated_maximum_column(table));
    let maximum_column = maximum_column.with_context(|| {
        format!(
            "{} has no maximum grade. Only points can be filled in",
            table.name
        )
    })?;
    let maximum = common_number(table, maximum_column)?;
    let usual_column = table
        .column("Grade")?
        .unwrap_or(maximum_column.saturating_sub(1));

    // Dates follow the maximum, in which Moodle writes `-` for none. A last column with empty cells
    // is for comments.
    let last = table.last_heading();
    let is_translated = table.column("Maximum grade")?.is_none();
    let last_has_comments = is_translated
        && last > maximum_column
        && table.rows.iter().any(|row| row.get(last).is_empty());
    let people = worksheet.rows().map(|(row, owner)| Person {
        cells: row.cells.clone(),
        name: row.get(worksheet.name_column).to_owned(),
        student: owner.map(|student| student.id.clone()),
    });
    Ok(Some(Gradebook {
        file_name: FILE_NAME,
        delimiter: table.delimiter,
        head: vec![table.header.clone()],
        people: people.collect(),
        grade_column: choose_column(table, column, &[usual_column])?,
        comment_column: table
            .column("Feedback comments")?
            .or(last_has_comments.then_some(last)),
        maximum: Some(maximum),
        // Moodle reads a decimal point in every language.
        has_decimal_comma: false,
        blank_erases: false,
        doubts: worksheet.drafts(),
        warnings: worksheet.mismatches.clone(),
    }))
}

/// The number above 0 that every row has in this column.
fn common_number(table: &Table, column: usize) -> Result<f64> {
    let mut common = None;
    for row in &table.rows {
        let number = grouped(row.get(column)).filter(|&number| number > 0.0);
        if number.is_none() || common.is_some() && number != common {
            let cell = excerpt(row.get(column), 40);
            return Err(table.error(
                row,
                format!(
                    "the maximum grade is `{cell}`, but must be one number above 0 in every row"
                ),
            ));
        }
        common = number;
    }
    common.with_context(|| format!("{} has no rows", table.name))
}

/// The maximum is the last decimal that every row shares, and the grade is just before it.
fn translated_maximum_column(table: &Table) -> Option<usize> {
    let has_decimals = |column| {
        table
            .rows
            .iter()
            .all(|row| row.get(column).contains(['.', ',']))
    };
    (3..table.header.len())
        .rfind(|&column| has_decimals(column) && common_number(table, column).is_ok())
}
