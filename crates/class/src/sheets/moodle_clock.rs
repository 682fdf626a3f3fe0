//! Moodle writes its times with no zone, but its status says how late the work is. If the two
//! disagree, the times are in another zone than the deadline, or the deadlines differ.

use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};

use super::table::{Row, Table};
use crate::lateness::Lateness;

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const OVERDUE: &str = "Assignment is overdue";
const ADVICE: &str = "Check --due, and that its zone is that of the account that downloaded the \
    worksheet.";

/// From a status such as `Submitted for grading - 1 day 2 hours late`.
fn stated_lateness(row: &Row) -> Option<SignedDuration> {
    let mut remarks = row.cells.iter().flat_map(|cell| cell.split(" - "));
    let span = remarks.find_map(|remark| remark.trim().strip_suffix(" late")?.parse().ok());
    Span::to_duration(&span?, SpanRelativeTo::days_are_24_hours()).ok()
}

/// Whether anything shows that Moodle has a deadline.
pub(super) fn keeps_a_deadline(table: &Table) -> bool {
    let is_overdue = |row: &Row| row.cells.iter().any(|cell| cell.contains(OVERDUE));
    let mut rows = table.rows.iter();
    rows.any(|row| is_overdue(row) || stated_lateness(row).is_some())
}

/// A reason for review, if the row's status and its time would cost different points.
pub(super) fn disagreement(row: &Row, time: Timestamp, lateness: Lateness<'_>) -> Option<String> {
    let stated = stated_lateness(row).unwrap_or_default();
    // Moodle gives only the two largest units here, and no seconds in a time.
    let unit = if stated.as_hours() < 24 { MINUTE } else { HOUR };
    let [earliest, latest] = [stated - MINUTE, stated + unit].map(|it| lateness.deadline.after(it));
    let share = |time| lateness.reduce(100.0, time);
    let agrees = if stated.is_zero() {
        share(time) == share(earliest)
    } else {
        (earliest..=latest).contains(&time) || [share(earliest), share(latest)] == [share(time); 2]
    };
    let status = if stated.is_zero() {
        "on time".to_owned()
    } else {
        format!("{stated:#} late")
    };
    let time = lateness.deadline.show(time);
    (!agrees).then(|| format!("Moodle has this work as {status}, but its time is {time}. {ADVICE}"))
}

pub(super) fn unconfirmed(sheet: &str) -> String {
    format!("Some work loses points for its time, but {sheet} calls nobody late. {ADVICE}")
}
