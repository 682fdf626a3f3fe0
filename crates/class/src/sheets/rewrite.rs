//! Puts one decision into `adjustments.csv`, and keeps all else that a person wrote there.

use anyhow::Result;

use super::adjustments::{Adjustment, REQUIRED, Settlement, find_table};
use super::table::{Sheet, Table, inert, write};

/// The file with `adjustment` in place of the row on `line`, or else after the last row.
pub(crate) fn with_row(
    sheet: Option<&Sheet>,
    line: Option<usize>,
    adjustment: &Adjustment,
) -> Result<Vec<u8>> {
    let mut table = match sheet {
        Some(sheet) => find_table(sheet)?,
        None => Table {
            delimiter: b',',
            header: REQUIRED.map(str::to_owned).into(),
            ..Table::default()
        },
    };
    let (score, change) = match adjustment.settlement {
        Some(Settlement::Stands) => ("stands".into(), String::new()),
        Some(Settlement::Set(score)) => (score.to_string(), String::new()),
        Some(Settlement::Change(points)) => (String::new(), points.to_string()),
        None => Default::default(),
    };
    let attempt = adjustment
        .attempt
        .map(|number| number.to_string())
        .unwrap_or_default();
    let mut cells = vec![
        ("score", score),
        ("change", change),
        ("attempt", attempt),
        ("reason", inert(&adjustment.reason)),
    ];

    let place = table.rows.iter().position(|row| Some(row.line) == line);
    let mut rows: Vec<Vec<String>> = std::mem::take(&mut table.rows)
        .into_iter()
        .map(|row| row.cells)
        .collect();
    let place = place.unwrap_or_else(|| {
        cells.push(("student", inert(&adjustment.student)));
        rows.push(Vec::new());
        rows.len() - 1
    });
    // A reason that was typed with commas lies past the last heading.
    rows[place].truncate(table.last_heading() + 1);
    for (heading, text) in cells {
        let column = match table.column(heading)? {
            Some(column) => column,
            None if text.is_empty() => continue,
            None => add_column(&mut table, &mut rows, heading)?,
        };
        let width = rows[place].len().max(table.last_heading() + 1);
        rows[place].resize(width, String::new());
        rows[place][column] = text;
    }
    write(
        table.delimiter,
        table.above.into_iter().chain([table.header]).chain(rows),
    )
}

/// It goes before `reason`, which may spill into the cells after it.
fn add_column(table: &mut Table, rows: &mut [Vec<String>], heading: &str) -> Result<usize> {
    let [column] = table.columns(["reason"])?;
    table.header.insert(column, heading.into());
    for row in rows.iter_mut().filter(|row| row.len() > column) {
        row.insert(column, String::new());
    }
    Ok(column)
}
