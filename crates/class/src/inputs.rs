//! What a person tells `class`: when work came in, extensions, and marks of their own.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use jiff::SignedDuration;
use mazegrade_grader::text::excerpt;

use super::table::{Table, number};
use crate::late::{Time, parse_time};
use mazegrade_marker::round;
use mazegrade_marker::{Exam, Marks, Status};

const ADJUSTMENT_COLUMNS: [&str; 4] = ["student", "extra_days", "score", "reason"];

/// Each student's latest time.
pub(super) fn read_times(path: &Path, exam: &Exam) -> Result<BTreeMap<String, Time>> {
    let (table, [student, submitted]) = Table::with_columns(path, exam.rubric.encoding(), ["student", "submitted"])?;
    let mut times = BTreeMap::new();
    for row in table.rows.iter().filter(|row| !row.get(submitted).is_empty()) {
        let time = parse_time(row.get(submitted)).map_err(|why| table.error(row, why))?;
        times.entry(row.id(student).to_owned()).and_modify(|known| *known = time.max(*known)).or_insert(time);
    }
    Ok(times)
}

#[derive(Debug)]
pub(super) struct Adjustment {
    extra_days: Option<f64>,
    score: Option<f64>,
    reason: String,
}

pub(super) fn blank_adjustments() -> Result<Vec<u8>> {
    super::table::write(b',', [ADJUSTMENT_COLUMNS.map(str::to_owned).to_vec()])
}

pub(super) fn read_adjustments(path: &Path, exam: &Exam) -> Result<BTreeMap<String, Adjustment>> {
    let (table, [student, extra_days, score, reason]) =
        Table::with_columns(path, exam.rubric.encoding(), ADJUSTMENT_COLUMNS)?;
    let mut adjustments = BTreeMap::new();
    for row in &table.rows {
        let value = |column: usize, most: f64| match row.get(column) {
            "" => Ok(None),
            cell => number(cell).filter(|value| (0.0..=most).contains(value)).map(Some).ok_or_else(|| {
                table.error(
                    row,
                    format!("{} is `{cell}`, but must be a number from 0 to {most}", table.header[column].trim()),
                )
            }),
        };
        // A reason typed with commas and no quotes spills into further cells.
        let spill = row
            .cells
            .iter()
            .skip(table.header.len())
            .filter(|cell| !cell.trim().is_empty())
            .map(|cell| format!(",{cell}"));
        let text = row.get(reason).to_owned() + &spill.collect::<String>();
        let adjustment = Adjustment {
            extra_days: value(extra_days, 366.0)?,
            score: value(score, exam.rubric.total())?,
            reason: excerpt(&text, 500),
        };
        if adjustment.reason.is_empty() || adjustment.extra_days.is_none() && adjustment.score.is_none() {
            return Err(table.error(row, "a row needs a reason, and extra_days or a score"));
        } else if adjustments.insert(row.id(student).to_owned(), adjustment).is_some() {
            return Err(table.error(row, format!("{} has a row already; put both in one", row.get(student))));
        }
    }
    Ok(adjustments)
}

impl Adjustment {
    pub(super) fn extend(&self, due: Time) -> Time {
        due.checked_add(SignedDuration::from_secs_f64(self.extra_days.unwrap_or(0.0) * 86_400.0)).unwrap_or(due)
    }

    /// A person's mark is final: it settles the review, and lateness is not taken off it.
    pub(super) fn apply(&self, marks: &mut Marks) {
        if let Some(days) = self.extra_days {
            marks.adjustments.insert(0, format!("Extension of {days} day(s): {}", self.reason));
        }
        if let Some(score) = self.score.map(round) {
            let before = marks.score.map(|before| format!(", in place of {before}")).unwrap_or_default();
            marks.adjustments.push(format!("A person set the score to {score}{before}: {}", self.reason));
            marks.notes.append(&mut marks.review);
            (marks.score, marks.status) = (Some(score), Status::Marked);
        }
    }
}
