//! CSV as spreadsheets save it, and as they should open it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use mazegrade_grader::files::{self, MIB};
use mazegrade_grader::text::printable;
use mazegrade_marker::intake::decode;

const MAX_SHEET_BYTES: u64 = 64 * MIB;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// A CSV file's content.
pub(crate) struct Sheet {
    /// Its path, for messages.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    text: String,
}

pub(crate) struct Row {
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
    has_unclosed_quote: bool,
}

impl Row {
    pub(crate) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub(crate) fn has_headings(&self, names: &[&str]) -> bool {
        names
            .iter()
            .all(|name| self.cells.iter().any(|cell| is_heading(cell, name)))
    }
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) name: String,
    pub(crate) delimiter: u8,
    /// A title, say.
    pub(super) above: Vec<Vec<String>>,
    pub(crate) header: Vec<String>,
    /// Without the empty ones.
    pub(crate) rows: Vec<Row>,
}

fn is_heading(cell: &str, name: &str) -> bool {
    let spaced = |text: &str| text.trim().replace(['_', '-', '\u{a0}'], " ");
    spaced(cell).eq_ignore_ascii_case(&spaced(name))
}

impl Sheet {
    pub(crate) fn read(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let bytes = files::read(path, MAX_SHEET_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))?;
        // With a line break at the end, a quote that is left open always takes one in.
        let text = format!("{}\n", decode(&bytes, encoding));
        Ok(Self {
            name: path.display().to_string(),
            bytes,
            text,
        })
    }

    /// The table under the first row that `is_header`, given the row and the next. Nothing if no
    /// separator gives one.
    pub(crate) fn find(
        &self,
        is_header: impl Fn(&Row, Option<&Row>) -> bool,
    ) -> Result<Option<Table>> {
        for delimiter in DELIMITERS {
            let mut rows = self.rows(delimiter)?;
            let Some(at) = (0..rows.len()).find(|&at| is_header(&rows[at], rows.get(at + 1)))
            else {
                continue;
            };
            if let Some(row) = rows[at..].iter().find(|row| row.has_unclosed_quote) {
                bail!(
                    "{}:{}: a quote is opened here and not closed",
                    self.name,
                    row.line
                );
            }
            let mut above: Vec<Vec<String>> = rows.drain(..=at).map(|row| row.cells).collect();
            let header = above.pop().unwrap_or_default();
            return Ok(Some(Table {
                name: self.name.clone(),
                delimiter,
                above,
                header,
                rows,
            }));
        }
        Ok(None)
    }

    fn rows(&self, delimiter: u8) -> Result<Vec<Row>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let line_break = if self.text.trim_end().contains('\n') {
            '\n'
        } else {
            '\r'
        };
        let mut record = csv::StringRecord::new();
        let mut rows = Vec::new();
        let (mut start, mut line) = (0, 1);
        while reader.read_record(&mut record)? {
            let end = reader.position().byte() as usize;
            let raw = &self.text[start..end];
            let blank_lines = &raw[..raw.len() - raw.trim_start_matches(['\r', '\n']).len()];
            // The reader forgives an open quote. A cell of several lines must stand in the file as
            // it would be written.
            let is_unclosed = |cell: &str| {
                cell.contains(['\r', '\n'])
                    && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
            };
            let row = Row {
                line: line + blank_lines.matches(line_break).count(),
                cells: record.iter().map(str::to_owned).collect(),
                has_unclosed_quote: record.iter().any(is_unclosed),
            };
            if row.cells.iter().any(|cell| !cell.trim().is_empty()) {
                rows.push(row);
            }
            line += raw.matches(line_break).count();
            start = end;
        }
        Ok(rows)
    }
}

impl Table {
    pub(crate) fn column(&self, name: &str) -> Result<Option<usize>> {
        let mut places = (0..self.header.len()).filter(|&at| is_heading(&self.header[at], name));
        let first = places.next();
        ensure!(
            places.next().is_none(),
            "{} has two columns named `{name}`; keep one",
            self.name
        );
        Ok(first)
    }

    /// The places of columns that the header was chosen for having.
    pub(crate) fn columns<const N: usize>(&self, names: [&str; N]) -> Result<[usize; N]> {
        let mut places = [0; N];
        for (place, name) in places.iter_mut().zip(names) {
            *place = self
                .column(name)?
                .with_context(|| format!("{} has no column `{name}`", self.name))?;
        }
        Ok(places)
    }

    /// The cells that have text and lie past the last heading.
    pub(crate) fn spill<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        let past = row.cells.iter().skip(self.last_heading() + 1);
        past.map(String::as_str)
            .filter(|cell| !cell.trim().is_empty())
            .collect()
    }

    pub(crate) fn last_heading(&self) -> usize {
        self.header
            .iter()
            .rposition(|cell| !cell.trim().is_empty())
            .unwrap_or(0)
    }

    pub(crate) fn error(&self, row: &Row, problem: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}:{}: {problem}", self.name, row.line)
    }
}

/// A student's text as a cell that no spreadsheet runs as a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && text != "-";
    let cell = printable(text);
    if is_formula { format!("'{cell}") } else { cell }
}

/// CSV with a byte order mark, without which Excel garbles Chinese.
pub(crate) fn write(delimiter: u8, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let start = "\u{feff}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(start);
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}

/// The text of a cell that [`inert`] wrote.
pub(super) fn from_inert(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| inert(text) == cell)
        .unwrap_or(cell)
}
