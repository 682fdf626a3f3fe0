//! What the desk shows of one student, besides what the report does.

use anyhow::{Context, Result};
use serde::Serialize;

use super::source::{self, Listing};
use super::{Desk, Reading};
use crate::report;
use crate::roster::Student;
use crate::sheets::{Adjustment, Settlement};

#[derive(Serialize)]
struct Panel<'a> {
    seen: String,
    /// The final score if it is let stand.
    standing: Option<f64>,
    /// That of a decision which applies.
    reason: &'a str,
    /// That of a decision which no longer does.
    earlier_reason: Option<&'a str>,
    picked: Option<usize>,
    due: Option<String>,
    attempts: Vec<AttemptRow<'a>>,
    listings: Vec<Listing>,
}

#[derive(Serialize)]
struct AttemptRow<'a> {
    number: usize,
    label: &'a str,
    time: Option<String>,
    /// Before lateness.
    score: Option<f64>,
    counts: bool,
}

pub(super) fn student(desk: &Desk, reading: &Reading, student: &Student) -> Result<String> {
    let graded = desk
        .class
        .students
        .iter()
        .find(|graded| graded.id == student.id)
        .context("the student has no result")?;
    let bound = reading.prepared.adjustments.get(&student.id);
    let decided = bound
        .filter(|bound| bound.reopened_by.is_none())
        .map(|bound| &bound.adjustment);
    let assessment = reading.assess(&desk.exam, student, bound)?;
    let picked = decided.and_then(|row| row.attempt);
    let stands = Adjustment {
        settlement: Some(Settlement::Stands),
        attempt: picked,
        ..bound
            .map(|bound| bound.adjustment.clone())
            .unwrap_or_default()
    };

    let deadline = reading.plan.options.due.as_ref();
    let show = |time| deadline.map_or_else(|| format!("{time}"), |deadline| deadline.show(time));
    let attempts = assessment.candidates.iter().map(|candidate| AttemptRow {
        number: candidate.number,
        label: &candidate.attempt.envelope.label,
        time: candidate.attempt.time().map(show),
        score: candidate.marks.score,
        counts: assessment.counted == Some(candidate.number),
    });
    let work = assessment
        .counted
        .map(|number| reading.prepared.submission(&student.attempts[number - 1]));
    let panel = Panel {
        seen: reading.seen(student),
        standing: reading
            .assess_under(&desk.exam, student, stands)?
            .marks
            .score,
        reason: decided.map_or("", |row| &row.reason),
        earlier_reason: bound
            .filter(|_| decided.is_none())
            .map(|bound| bound.adjustment.reason.as_str()),
        picked,
        due: deadline.map(ToString::to_string),
        attempts: attempts.collect(),
        listings: source::listings(&work.transpose()?.unwrap_or_default().files, &graded.marks),
    };
    report::desk_panel(&desk.exam, graded, &panel)
}
