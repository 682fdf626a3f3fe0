//! Drafts for a mail program, and whom they are for.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use jiff::Timestamp;
use mail_builder::MessageBuilder;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::raw::Raw;
use mail_builder::mime::MimePart;
use mazegrade_grader::text::printable;

use crate::digest;
use crate::download::Platform;
use crate::gradebook::Gradebook;
use crate::letter::{Letter, REPRODUCTION_ZIP};
use crate::roster::{Roster, Student};

/// One plain address, with nothing that could add a header or a recipient.
fn is_address(text: &str) -> bool {
    let is_plain = |part: &str| {
        !part.is_empty()
            && part
                .chars()
                .all(|it| it.is_alphanumeric() || "._+-'%".contains(it))
    };
    text.split_once('@')
        .is_some_and(|(user, host)| is_plain(user) && is_plain(host) && host.contains('.'))
}

fn senders(student: &Student) -> impl Iterator<Item = &str> {
    let mailed = student
        .attempts
        .iter()
        .map(|attempt| &attempt.envelope)
        .filter(|it| it.platform == Platform::Mail);
    mailed.filter_map(|envelope| envelope.sender.as_deref())
}

/// By id. The gradebook's addresses come first, then an id that is one, then the sender's.
pub(crate) fn addresses(
    roster: &Roster,
    gradebook: Option<&Gradebook>,
) -> BTreeMap<String, Vec<String>> {
    let mut known: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (id, cells) in gradebook
        .iter()
        .flat_map(|gradebook| gradebook.matched_rows())
    {
        if let Some(address) = cells
            .iter()
            .map(|cell| cell.trim())
            .find(|cell| is_address(cell))
        {
            known
                .entry(id.to_owned())
                .or_default()
                .push(address.to_owned());
        }
    }
    let mut students_by_sender: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for student in &roster.students {
        for sender in senders(student) {
            students_by_sender
                .entry(sender)
                .or_default()
                .insert(&student.id);
        }
    }
    for student in &roster.students {
        // Whoever sent in another's work, or sent work under another's id, must not get their mark.
        let is_theirs_alone = |sender: &&str| {
            students_by_sender[sender].len() == 1 && senders(student).all(|other| other == *sender)
        };
        let sender = senders(student).next().filter(is_theirs_alone);
        if let Some(address) = [student.id.as_str()]
            .into_iter()
            .chain(sender)
            .find(|it| is_address(it))
        {
            known
                .entry(student.id.clone())
                .or_insert_with(|| vec![address.to_owned()]);
        }
    }
    known
}

/// The same letter gives the same bytes, so that a rerun leaves a draft alone.
pub(crate) fn draft(
    letter: &Letter,
    to: &[String],
    title: &str,
    date: Timestamp,
) -> Result<Vec<u8>> {
    let text = letter.text_with_directions();
    let unique = &digest::of_pieces(to.iter().chain([&text]))[..32];
    let mut body = MimePart::new("text/plain", text.as_str());
    if let Some(archive) = letter.reproduction_zip()? {
        let attachment = MimePart::new("application/zip", archive).attachment(REPRODUCTION_ZIP);
        let mixed = ContentType::new("multipart/mixed").attribute("boundary", unique);
        body = MimePart::new(mixed, vec![body, attachment]);
    }
    let message = MessageBuilder::new()
        .to(to.iter().map(String::as_str).collect::<Vec<_>>())
        .subject(printable(&format!("Feedback on {title}")))
        .date(date.as_second())
        .message_id(format!("{unique}@mazegrade.invalid"))
        .header("X-Unsent", Raw::new("1"))
        .body(body);
    Ok(message.write_to_vec()?)
}
