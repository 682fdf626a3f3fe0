//! Deadlines, and what late work loses.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use mazegrade_grader::text::excerpt;
use mazegrade_marker::{LateRule, Marks, round};
use serde::{Deserialize, Serialize};

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// A time with its zone. A day after it is a day of that zone's calendar, so it may have 23 or 25
/// hours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline(ZonedDateTime);

/// Reads an RFC 3339 time, or a local time with a zone's name in brackets. A time with no zone is
/// refused.
pub(crate) fn parse_time(text: &str) -> Result<ZonedDateTime, String> {
    let text = text.trim();
    let with_offset = || {
        let pieces = Pieces::parse(text)
            .ok()
            .filter(|pieces| pieces.time_zone_annotation().is_none())?;
        let zone = TimeZone::fixed(pieces.to_numeric_offset()?);
        Some(text.parse::<Timestamp>().ok()?.to_zoned_datetime(zone))
    };
    text.parse().ok().or_else(with_offset).ok_or_else(|| {
        format!(
            "`{}` is not a time with a zone, such as 2027-03-01T23:59:00+08:00 or \
             2027-03-01T23:59[Asia/Shanghai]",
            excerpt(text, 80)
        )
    })
}

impl FromStr for Deadline {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_time(text).map(Self)
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.time_zone().iana_name() {
            Some(name) if name != "UTC" => write!(f, "{}[{name}]", self.0.datetime()),
            _ => f.write_str(&self.show(self.0.timestamp())),
        }
    }
}

impl Deadline {
    /// A time as the clocks of the deadline's zone showed it.
    pub(crate) fn show(&self, time: Timestamp) -> String {
        format!(
            "{:.0}",
            time.display_with_offset(self.0.time_zone().to_offset(time))
        )
    }

    /// The moment at which the clocks of the deadline's zone showed this. Of two, it is the
    /// earlier.
    pub(crate) fn moment(&self, local: DateTime) -> Option<Timestamp> {
        self.0.time_zone().to_timestamp(local).ok()
    }

    pub(crate) fn after(&self, time: SignedDuration) -> Timestamp {
        self.0
            .timestamp()
            .checked_add(time)
            .unwrap_or(Timestamp::MAX)
    }

    /// So many days later. A fraction is of 24 hours.
    fn plus(&self, days: f64) -> Timestamp {
        let later = || {
            let whole_days = self.0.checked_add(Span::new().try_days(days as i64)?)?;
            whole_days
                .timestamp()
                .checked_add(DAY.mul_f64(days.fract()))
        };
        later().unwrap_or(Timestamp::MAX)
    }
}

/// The late rule as it applies to one student.
#[derive(Clone, Copy, Debug)]
pub struct Lateness<'a> {
    /// The rubric's rule.
    pub rule: LateRule,
    /// The class's deadline.
    pub deadline: &'a Deadline,
    /// This student's extension.
    pub extra_days: f64,
}

impl Lateness<'_> {
    /// Each started day counts.
    pub(crate) fn days_late(&self, submitted: Timestamp) -> u32 {
        let late = submitted.duration_since(self.deadline.plus(self.extra_days));
        // A change of the clocks can put the count off by one.
        let mut days = (late.div_duration_f64(DAY) as u32).saturating_sub(1);
        while self.deadline.plus(self.extra_days + f64::from(days)) < submitted {
            days += 1;
        }
        days
    }

    pub(crate) fn accepts(&self, submitted: Timestamp) -> bool {
        f64::from(self.days_late(submitted)) <= self.rule.max_days
    }

    /// What is left of the points earned.
    pub(crate) fn reduce(&self, earned: f64, submitted: Timestamp) -> f64 {
        if !self.accepts(submitted) {
            return 0.0;
        }
        let percent = (self.rule.percent_per_day * f64::from(self.days_late(submitted))).min(100.0);
        round(earned * (100.0 - percent) / 100.0)
    }

    /// Takes the late penalty off the score, and records the arithmetic.
    pub fn apply(&self, marks: &mut Marks, submitted: Timestamp) {
        let days = self.days_late(submitted);
        marks.days_late = Some(days);
        let Some(earned) = marks.score.filter(|_| days > 0) else {
            return;
        };
        let score = self.reduce(earned, submitted);
        marks.score = Some(score);

        let due = self.deadline.plus(self.extra_days);
        let when = format!(
            "Received {}, due {}: {:#} late, which is {days} started day(s).",
            self.deadline.show(submitted),
            self.deadline.show(due),
            submitted.duration_since(due)
        );
        let LateRule {
            percent_per_day,
            max_days,
        } = self.rule;
        if self.accepts(submitted) {
            marks.adjustments.push(format!(
                "{when} {earned} - {days} x {percent_per_day}% of {earned} = {score}."
            ));
        } else {
            marks
                .adjustments
                .push(format!("{when} Work over {max_days} days late scores 0."));
            marks.flag(format!(
                "It is {days} days late, past the limit of {max_days}. On time it would have \
                 scored {earned}."
            ));
        }
    }
}

#[test]
fn a_day_follows_the_calendar_of_a_named_zone() {
    let table = [
        // The clocks go back, so this Sunday has 25 hours.
        (
            "2027-11-06T23:59[America/New_York]",
            0.0,
            "2027-11-07T23:30:00-05:00",
            1,
        ),
        (
            "2027-11-06T23:59[America/New_York]",
            1.0,
            "2027-11-07T23:30:00-05:00",
            0,
        ),
        (
            "2027-11-06T23:59:00-04:00",
            0.0,
            "2027-11-07T23:30:00-05:00",
            2,
        ),
        // They go forward, so this one has 23.
        (
            "2027-03-13T23:59[America/New_York]",
            0.0,
            "2027-03-13T23:59:00-05:00",
            0,
        ),
        (
            "2027-03-13T23:59[America/New_York]",
            0.0,
            "2027-03-13T23:59:01-05:00",
            1,
        ),
        (
            "2027-03-13T23:59[America/New_York]",
            0.0,
            "2027-03-14T23:59:00-04:00",
            1,
        ),
        (
            "2027-03-13T23:59[America/New_York]",
            0.0,
            "2027-03-14T23:59:01-04:00",
            2,
        ),
        ("2027-03-01T12:00:00Z", 0.5, "2027-03-02T00:00:00Z", 0),
        ("2027-03-01T12:00:00Z", 0.5, "2027-03-02T00:00:01Z", 1),
        ("2027-03-01T12:00:00Z", 0.0, "2020-01-01T00:00:00Z", 0),
        ("2027-03-01T12:00:00Z", 0.0, "2028-03-01T12:00:00Z", 366),
    ];
    for (due, extra_days, submitted, days) in table {
        let rule = LateRule {
            percent_per_day: 10.0,
            max_days: 5.0,
        };
        let lateness = Lateness {
            rule,
            deadline: &due.parse().unwrap(),
            extra_days,
        };
        assert_eq!(
            lateness.days_late(submitted.parse().unwrap()),
            days,
            "{due} {submitted}"
        );
    }
    for unusable in [
        "2027-03-13T23:59:00",
        "2027-03-13T23:59-05:00[America/New_Yrok]",
    ] {
        assert!(unusable.parse::<Deadline>().is_err());
    }
}
