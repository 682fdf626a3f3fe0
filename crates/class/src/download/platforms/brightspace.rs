//! Brightspace: `<user id>-<assignment id> - <name> - <time>`, as a folder or before ` - ` and each
//! file's own name.

use std::io;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use mazegrade_marker::Exam;
use regex_lite::Regex;

use crate::download::pile::Pile;
use crate::download::{HandIn, Platform};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) ^ (?<id> \d+ ) - \d+ \ -\  (?<name> .+? ) \ -\ 
        (?<time> (?<date> [^-]* \d{4} ) ,? \  (?<hour> \d{1,2} ) [_:]? (?<minute> \d\d ) (?<half> \ [AP]M )? )
        (?: \ -\  (?<file> .+ ) )? $",
    )
    .expect("a valid pattern")
});

pub(super) fn claim(pile: &mut Pile, _: &Exam) -> io::Result<()> {
    let place = pile.place.clone();
    pile.claim(|item| {
        let found = NAME.captures(item.name())?;
        let optional = |group| found.name(group).map_or("", |text| text.as_str());
        let label = format!("{place}{}", &found["time"]);
        let entries = item.unwrapped(optional("file"));
        let mut hand_in = HandIn::new(
            Platform::Brightspace,
            &found["id"],
            &found["name"],
            &label,
            entries,
        );
        let clock = format!(
            "{}:{}{}",
            &found["hour"],
            &found["minute"],
            optional("half")
        );
        hand_in.envelope.stamp = stamp(&found["date"], &clock);
        Some(hand_in)
    });
    Ok(())
}

/// Nothing for a date that is not in English. Such attempts have no order, and go to review.
fn stamp(date: &str, clock: &str) -> Option<DateTime> {
    let text = format!("{} {clock}", date.replace(',', ""));
    let clock_format = if clock.ends_with('M') {
        "%I:%M %p"
    } else {
        "%H:%M"
    };
    let date_formats = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"];
    date_formats
        .iter()
        .find_map(|date| DateTime::strptime(format!("{date} {clock_format}"), &text).ok())
}
