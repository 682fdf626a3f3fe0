//! Lateness.

use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use mazegrade_marker::round;
use mazegrade_marker::{LateRule, Marks};

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// A moment, with its time zone taken into account.
pub type Time = Timestamp;

/// Reads an RFC 3339 time, or a local time with a zone's name in brackets. A time with no zone is refused.
pub fn parse_time(text: &str) -> Result<Time, String> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse::<ZonedDateTime>().map(|zoned| zoned.timestamp())).map_err(|_| {
        format!(
            "`{text}` is not a time with a zone, such as 2027-03-01T23:59:00+08:00 or 2027-03-01T23:59[Asia/Shanghai]"
        )
    })
}

/// Each started 24 hours counts, so a change to summer time adds no day.
fn days_late(due: Time, submitted: Time) -> u32 {
    let late = submitted.duration_since(due).as_nanos().max(0) as u128;
    late.div_ceil(DAY.as_nanos() as u128).try_into().unwrap_or(u32::MAX)
}

pub(crate) fn accepts(rule: LateRule, due: Time, submitted: Time) -> bool {
    f64::from(days_late(due, submitted)) <= rule.max_days
}

/// Takes the late penalty off the score, and records the arithmetic.
pub fn apply(rule: LateRule, marks: &mut Marks, due: Time, submitted: Option<Time>) {
    let Some(submitted) = submitted else {
        return marks
            .flag("There is a deadline but no trusted time for this submission, so no late penalty was applied.");
    };
    let days = days_late(due, submitted);
    marks.days_late = Some(days);
    let Some(earned) = marks.score.filter(|_| days > 0) else { return };
    let span = submitted.duration_since(due);
    let when = format!("Received {submitted:.0}, due {due:.0}: {span:#} late, which is {days} started day(s).");
    if accepts(rule, due, submitted) {
        let percent = (rule.percent_per_day * f64::from(days)).min(100.0);
        let score = round(earned * (100.0 - percent) / 100.0);
        marks.score = Some(score);
        marks.adjustments.push(format!("{when} {earned} - {days} x {}% of {earned} = {score}.", rule.percent_per_day));
    } else {
        marks.score = Some(0.0);
        marks.adjustments.push(format!("{when} Work over {} days late scores 0.", rule.max_days));
        marks.flag(format!(
            "It is {days} days late, past the limit of {}. On time it would have scored {earned}.",
            rule.max_days
        ));
    }
}

#[test]
fn a_day_is_a_started_24_hours() {
    let due = parse_time("2027-03-13T23:59[America/New_York]").unwrap();
    let days = |time| days_late(due, parse_time(time).unwrap());
    assert_eq!(days("2027-03-13T23:59:00-05:00"), 0);
    assert_eq!(days("2027-03-13T23:59:01-05:00"), 1);
    assert_eq!(days("2027-03-15T00:59:00-04:00"), 1);
    assert_eq!(days("2027-03-15T00:59:01-04:00"), 2);
    assert!(parse_time("2027-03-13T23:59:00").is_err());
}
