//! CSV as spreadsheets save it, and as they should open it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs::Encoding;
use mazegrade_grader::files::{self, MIB};
use mazegrade_grader::text::printable;

use mazegrade_marker::intake::entry::decode;

pub(super) struct Row {
    line: u64,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// A student's id, without what spreadsheets add: the `'` that marks text, or `.0` after a number.
    pub(super) fn id(&self, column: usize) -> &str {
        let cell = self.get(column).trim_start_matches('\'');
        cell.split_once('.')
            .filter(|(whole, zeros)| whole.parse::<u64>().is_ok() && zeros.bytes().all(|digit| digit == b'0'))
            .map_or(cell, |(whole, _)| whole)
    }

    pub(super) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

pub(super) struct Table {
    name: String,
    pub(super) delimiter: u8,
    pub(super) header: Vec<String>,
    /// Without the empty ones.
    pub(super) rows: Vec<Row>,
}

fn is_heading(cell: &str, name: &str) -> bool {
    cell.trim().replace([' ', '-'], "_").eq_ignore_ascii_case(&name.replace(' ', "_"))
}

impl Table {
    /// Reads from the first row that `is_header`, given the row and the next. Nothing if no separator gives one.
    pub(super) fn find(
        path: &Path,
        encoding: &'static Encoding,
        is_header: impl Fn(&Row, Option<&Row>) -> bool,
    ) -> Result<Option<Self>> {
        let bytes = files::read(path, 64 * MIB).with_context(|| format!("cannot read {}", path.display()))?;
        let text = decode(&bytes, encoding);
        for delimiter in *b",;\t|" {
            let reader = csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let row = |record: csv::StringRecord| Row {
                line: record.position().map_or(0, csv::Position::line),
                cells: record.iter().map(str::to_owned).collect(),
            };
            let mut rows = reader.into_records().map(|record| record.map(row)).collect::<csv::Result<Vec<Row>>>()?;
            rows.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
            if let Some(at) = (0..rows.len()).find(|&at| is_header(&rows[at], rows.get(at + 1))) {
                let header = rows.drain(..=at).next_back().map(|row| row.cells).unwrap_or_default();
                return Ok(Some(Self { name: path.display().to_string(), delimiter, header, rows }));
            }
        }
        Ok(None)
    }

    /// Reads a table that has these columns, and gives their places.
    pub(super) fn with_columns<const N: usize>(
        path: &Path,
        encoding: &'static Encoding,
        names: [&str; N],
    ) -> Result<(Self, [usize; N])> {
        let table = Self::find(path, encoding, |row, _| has_columns(row, &names))?;
        let table = table
            .with_context(|| format!("{} needs a header row with the columns {}", path.display(), names.join(",")))?;
        let columns = names.map(|name| table.column(name).expect("the header was chosen for having it"));
        Ok((table, columns))
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|cell| is_heading(cell, name))
    }

    pub(super) fn error(&self, row: &Row, problem: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}:{}: {problem}", self.name, row.line)
    }
}

pub(super) fn has_columns(row: &Row, names: &[&str]) -> bool {
    names.iter().all(|name| row.cells.iter().any(|cell| is_heading(cell, name)))
}

/// A number, with a decimal point or comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// CSV with a byte order mark, without which Excel garbles Chinese, and with no cell that runs as a formula.
pub(super) fn write(delimiter: u8, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let inert = |cell: String| {
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && cell != "-"
            && number(&cell).is_none();
        let cell = cell.lines().map(printable).collect::<Vec<_>>().join("\n");
        if is_formula { format!("'{cell}") } else { cell }
    };
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row.into_iter().map(inert)))?;
    Ok(writer.into_inner()?)
}
