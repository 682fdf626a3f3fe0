//! `adjustments.csv`: extensions, and a person's decisions about marks.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mazegrade_grader::text::{excerpt, nearest};
use serde::Deserialize;

use super::number::decimal;
use super::table::{Row, Sheet, Table, from_inert, write};
use crate::digest;
use crate::roster::{Ids, Roster, fold};

/// `reason` is last, so that one typed with commas needs no quotes.
pub(super) const REQUIRED: [&str; 4] = ["student", "extra_days", "score", "reason"];
const OPTIONAL: [&str; 2] = ["change", "attempt"];
const MAX_EXTRA_DAYS: f64 = 366.0;
const MAX_REASON_CHARS: usize = 500;

pub(crate) fn blank_adjustments() -> Result<Vec<u8>> {
    write(b',', [REQUIRED.map(str::to_owned).to_vec()])
}

/// How a person has ended a review.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Settlement {
    Stands,
    /// Signed points, added before lateness.
    Change(f64),
    /// The final score.
    Set(f64),
}

/// One row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Adjustment {
    /// The file and line.
    pub(crate) place: String,
    pub(crate) line: usize,
    /// The id as it was typed.
    pub(crate) student: String,
    pub(crate) extra_days: Option<f64>,
    pub(crate) settlement: Option<Settlement>,
    /// The attempt that counts, from 1.
    pub(crate) attempt: Option<usize>,
    pub(crate) reason: String,
}

/// A decision's cells, from the review desk.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Typed {
    score: String,
    change: String,
    attempt: String,
    reason: String,
}

impl Adjustment {
    /// The extension of the student's `earlier` row stays, and so does a reason that was only for it.
    pub(crate) fn from_typed(id: &str, typed: &Typed, earlier: Option<&Self>) -> Result<Self> {
        let [score, change, attempt] = [&typed.score, &typed.change, &typed.attempt]
            .map(|cell| Some(cell.trim()).filter(|cell| !cell.is_empty()));
        let mut reason = tidy_reason(&typed.reason);
        ensure!(
            reason.contains(char::is_alphabetic),
            "give a reason in words, which the student will see"
        );
        if let Some(extension) =
            earlier.filter(|row| !row.is_decision() && !reason.contains(&row.reason))
        {
            reason = tidy_reason(&format!("{}; {reason}", extension.reason));
        }
        Ok(Self {
            place: "the decision".into(),
            line: 0,
            student: earlier.map_or(id, |row| &row.student).to_owned(),
            extra_days: earlier.and_then(|row| row.extra_days),
            settlement: Some(read_settlement(score, change)?.context("give a score or a change")?),
            attempt: attempt.map(read_attempt).transpose()?,
            reason,
        })
    }

    /// Whether it says anything about the work itself.
    pub(crate) fn is_decision(&self) -> bool {
        self.settlement.is_some() || self.attempt.is_some()
    }

    /// It changes when the row is edited, but not when a spreadsheet merely saves it again. It is
    /// stored.
    pub(crate) fn digest(&self) -> String {
        let settlement = match self.settlement {
            None => String::new(),
            Some(Settlement::Stands) => "stands".into(),
            Some(Settlement::Change(points)) => format!("{points:+}"),
            Some(Settlement::Set(score)) => score.to_string(),
        };
        let extra_days = self.extra_days.unwrap_or(0.0).to_string();
        let attempt = self.attempt.unwrap_or(0).to_string();
        digest::of_pieces([
            fold(&self.student),
            extra_days,
            settlement,
            attempt,
            self.reason.clone(),
        ])
    }
}

#[derive(Default)]
pub(crate) struct Adjustments {
    /// By the id of the student whom the row fits.
    pub(crate) by_id: BTreeMap<String, Adjustment>,
    /// The rows that fit nobody.
    pub(crate) strays: Vec<Adjustment>,
}

impl Adjustments {
    pub(crate) fn read(sheet: &Sheet, roster: &Roster) -> Result<Self> {
        let table = find_table(sheet)?;
        let columns = Columns::find(&table)?;
        let ids = Ids::new(&roster.students);
        let mut adjustments = Self::default();
        for row in &table.rows {
            let adjustment = columns
                .read(&table, row)
                .map_err(|problem| table.error(row, problem))?;
            let Some(student) = ids.find(&adjustment.student) else {
                adjustments.strays.push(adjustment);
                continue;
            };
            if adjustments
                .by_id
                .insert(student.id.clone(), adjustment)
                .is_some()
            {
                return Err(table.error(
                    row,
                    format!("{} has a row already; put both in one", student.id),
                ));
            }
        }
        Ok(adjustments)
    }
}

pub(super) fn find_table(sheet: &Sheet) -> Result<Table> {
    let table = sheet.find(|row, _| row.has_headings(&REQUIRED))?;
    table.with_context(|| {
        format!(
            "{} needs a header row with the columns {}",
            sheet.name,
            REQUIRED.join(",")
        )
    })
}

fn tidy_reason(text: &str) -> String {
    excerpt(
        &text.split_whitespace().collect::<Vec<_>>().join(" "),
        MAX_REASON_CHARS,
    )
}

struct Columns {
    student: usize,
    extra_days: usize,
    score: usize,
    reason: usize,
    change: Option<usize>,
    attempt: Option<usize>,
}

impl Columns {
    fn find(table: &Table) -> Result<Self> {
        let [student, extra_days, score, reason] = table.columns(REQUIRED)?;
        let (change, attempt) = (table.column("change")?, table.column("attempt")?);
        for heading in &table.header {
            if let Some(meant) = nearest(heading.trim(), OPTIONAL)
                && table.column(meant)?.is_none()
            {
                bail!(
                    "{} has a column `{}`; did you mean `{meant}`?",
                    table.name,
                    excerpt(heading.trim(), 60)
                );
            }
        }
        Ok(Self {
            student,
            extra_days,
            score,
            reason,
            change,
            attempt,
        })
    }

    fn read(&self, table: &Table, row: &Row) -> Result<Adjustment> {
        let filled = |column: Option<usize>| {
            column
                .map(|column| row.get(column))
                .filter(|cell| !cell.is_empty())
        };
        let reason = self.read_reason(table, row)?;
        let adjustment = Adjustment {
            place: format!("{}:{}", table.name, row.line),
            line: row.line,
            student: filled(Some(self.student))
                .context("the row names no student")?
                .to_owned(),
            extra_days: filled(Some(self.extra_days))
                .map(read_extra_days)
                .transpose()?,
            settlement: read_settlement(filled(Some(self.score)), filled(self.change))?,
            attempt: filled(self.attempt).map(read_attempt).transpose()?,
            reason,
        };
        if adjustment.reason.is_empty()
            || adjustment.extra_days.is_none() && !adjustment.is_decision()
        {
            bail!("a row needs a reason, and one of extra_days, score, change and attempt");
        }
        Ok(adjustment)
    }

    /// A reason typed with commas and no quotes spills into further cells. So does a number with a
    /// decimal comma.
    fn read_reason(&self, table: &Table, row: &Row) -> Result<String> {
        let delimiter = char::from(table.delimiter);
        let (cell, spill) = (row.get(self.reason), table.spill(row));
        let has_words = cell.contains(char::is_alphabetic);
        let is_fraction = decimal(cell).is_some() && cell.len() <= 2;
        if is_fraction || !spill.is_empty() && (!has_words || self.reason != table.last_heading()) {
            bail!(
                "the row's fields have shifted. Write a number with a decimal point, and put a \
                 reason that has `{delimiter}` in quotes"
            );
        }
        let is_row = |line: &str| {
            let cells: Vec<&str> = line.split(delimiter).map(str::trim).collect();
            cells.len() >= REQUIRED.len()
                && cells
                    .iter()
                    .any(|cell| cell.is_empty() || decimal(cell).is_some())
        };
        if row
            .cells
            .iter()
            .any(|cell| cell.lines().skip(1).any(is_row))
        {
            bail!("a quote is opened here and takes in the next row");
        }
        let text = [cell]
            .into_iter()
            .chain(spill)
            .collect::<Vec<_>>()
            .join(&delimiter.to_string());
        Ok(tidy_reason(from_inert(&text)))
    }
}

fn refuse(column: &str, cell: &str, requirement: &str) -> anyhow::Error {
    anyhow!(
        "{column} is `{}`, but must be {requirement}",
        excerpt(cell, 60)
    )
}

fn read_extra_days(cell: &str) -> Result<f64> {
    let days =
        decimal(cell.strip_prefix('+').unwrap_or(cell)).filter(|&days| days <= MAX_EXTRA_DAYS);
    days.ok_or_else(|| {
        refuse(
            "extra_days",
            cell,
            &format!("a number from 0 to {MAX_EXTRA_DAYS}"),
        )
    })
}

fn read_attempt(cell: &str) -> Result<usize> {
    let number = decimal(cell).filter(|number| *number >= 1.0 && number.fract() == 0.0);
    number
        .map(|number| number as usize)
        .ok_or_else(|| refuse("attempt", cell, "a whole number from 1"))
}

fn read_change(cell: &str) -> Result<f64> {
    let signed = cell.trim_start_matches('\'');
    let points = match signed.strip_prefix(['-', '−', '–']) {
        Some(digits) => decimal(digits).map(|points| -points),
        None => decimal(signed.strip_prefix('+').unwrap_or(signed)),
    };
    points.ok_or_else(|| refuse("change", cell, "signed points, such as +5 or -2.5"))
}

fn read_settlement(score: Option<&str>, change: Option<&str>) -> Result<Option<Settlement>> {
    let stands = score.is_some_and(|cell| cell.eq_ignore_ascii_case("stands"));
    Ok(match (score.filter(|_| !stands), change) {
        (None, None) => stands.then_some(Settlement::Stands),
        (None, Some(change)) => Some(Settlement::Change(read_change(change)?)),
        (Some(score), None) => {
            let requirement =
                "a number with no sign, or `stands`. Signed points go in a column `change`";
            Some(Settlement::Set(
                decimal(score).ok_or_else(|| refuse("score", score, requirement))?,
            ))
        }
        (Some(_), Some(_)) => bail!("the row has both a score and a change; keep one"),
    })
}
