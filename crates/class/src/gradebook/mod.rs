//! `grades.csv`, and a course platform's own gradebook filled in.

mod canvas;
mod filling;
mod moodle;

use anyhow::{Context, Result};
pub(crate) use filling::Gradebook;

use crate::outcome::Graded;
use crate::roster::Roster;
use crate::sheets::{self, Sheet, inert};

/// The names that a filled-in gradebook can have.
pub(crate) const EXPORTS: [&str; 2] = [canvas::FILE_NAME, moodle::FILE_NAME];

/// The column to fill.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column<'a> {
    /// The gradebook's only one.
    Unnamed,
    Given(&'a str),
    /// The one that was given for an earlier gradebook, if this one has it too.
    Remembered(&'a str),
}

/// Reads an exported gradebook, and refuses one that cannot be filled in rightly.
pub(crate) fn read(sheet: &Sheet, column: Column<'_>, roster: &Roster) -> Result<Gradebook> {
    if let Some(gradebook) = canvas::read(sheet, column, roster)? {
        return Ok(gradebook);
    }
    moodle::read(sheet, column, roster)?.with_context(|| {
        format!(
            "{} is neither a Canvas gradebook nor a Moodle grading worksheet",
            sheet.name
        )
    })
}

pub(crate) fn grades_csv(graded: &[Graded], parts: &[&str]) -> Result<Vec<u8>> {
    let header = [
        &["student", "name"],
        parts,
        &["days_late", "score", "status", "note"],
    ]
    .concat();
    let mut rows = vec![header.into_iter().map(str::to_owned).collect()];
    let number = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    for Graded {
        id, name, marks, ..
    } in graded
    {
        let mut row = vec![inert(id), inert(name)];
        for &id in parts {
            row.push(number(
                marks
                    .parts
                    .iter()
                    .find(|part| part.id == id)
                    .map(|part| part.points),
            ));
        }
        row.push(number(marks.days_late.map(f64::from)));
        row.push(number(marks.score));
        row.push(marks.status.name().into());
        row.push(inert(&marks.adjustments.join(" ")));
        rows.push(row);
    }
    sheets::write(b',', rows)
}
