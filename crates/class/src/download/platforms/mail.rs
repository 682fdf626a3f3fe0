//! E-mails, as `.eml` files or in mailboxes. The id is in the subject, or else in an attachment's
//! name.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use mazegrade_marker::intake::{Entry, Mail, Scale, may_be_work};
use mazegrade_marker::{Exam, has_extension, is_machine_error};

use crate::download::naming::{Identity, Naming};
use crate::download::pile::{Item, Pile, file_stem};
use crate::download::{HandIn, Platform};

/// A number that this many senders use is a course's or a date.
const SENDERS_OF_NO_ID: usize = 3;
const KNOWN_ZONES: [&str; 11] = [
    "UT", "UTC", "GMT", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT",
];

/// A message, without its attachments' bytes.
struct Message {
    entry: Entry,
    subject: String,
    sender: Option<String>,
    received: Option<Timestamp>,
    /// The names, without extensions, of the attachments that may be work.
    work: Vec<String>,
    /// Those of the other attachments, and of the message's own file.
    other_names: Vec<String>,
}

impl Message {
    /// One that cannot be read keeps only its file's name, and the marker says what is wrong with
    /// it.
    fn read(entry: Entry, exam: &Exam) -> io::Result<Self> {
        let mail = match entry.read(Scale::Student.most_bytes()) {
            Ok(bytes) => Mail::parse(&bytes),
            Err(error) if is_machine_error(&error) => return Err(error),
            Err(_) => None,
        };
        let mut message = Self {
            entry,
            subject: String::new(),
            sender: None,
            received: None,
            work: Vec::new(),
            other_names: Vec::new(),
        };
        if let Some(mail) = mail {
            for file in &mail.attachments {
                let names = if may_be_work(&file.path, exam) {
                    &mut message.work
                } else {
                    &mut message.other_names
                };
                names.push(file_stem(&file.path).to_owned());
            }
            message.subject = mail.subject;
            message.sender = mail.sender;
            message.received = mail.received.as_deref().and_then(received_time);
        }
        if has_extension(&message.entry.path, &["eml"]) {
            message
                .other_names
                .push(file_stem(&message.entry.path).to_owned());
        }
        Ok(message)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.subject]
            .into_iter()
            .chain(&self.work)
            .chain(&self.other_names)
            .map(String::as_str)
    }

    /// The likeliest first. A bare number counts only beside work, or any order number would be a
    /// student.
    fn identities(&self, naming: &Naming) -> Vec<Identity> {
        let mut identities: Vec<Identity> = self
            .texts()
            .filter_map(|text| naming.identify(text))
            .filter(|found| found.code.is_some())
            .collect();
        if identities.is_empty() && !self.work.is_empty() {
            identities.extend(
                [&self.subject]
                    .into_iter()
                    .chain(&self.work)
                    .filter_map(|text| naming.identify(text)),
            );
        }
        identities
    }
}

pub(super) fn claim(pile: &mut Pile, exam: &Exam) -> io::Result<()> {
    let messages = take_messages(pile, exam)?;
    pile.is_inbox |= messages.len() > 1;
    let naming = Naming::learn(&messages.iter().flat_map(Message::texts).collect::<Vec<_>>());
    let mut identities: Vec<Vec<Identity>> = messages
        .iter()
        .map(|message| message.identities(&naming))
        .collect();
    drop_shared_numbers(&messages, &mut identities);

    let mut lengths: Vec<usize> = identities
        .iter()
        .filter_map(|found| Some(found.first()?.id.len()))
        .collect();
    lengths.sort_unstable();
    let usual_length = lengths.get(lengths.len().saturating_sub(1) / 2).copied();

    let mut ids_by_sender: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (message, identities) in messages.iter().zip(&identities) {
        if let (Some(sender), Some(identity)) = (&message.sender, identities.first()) {
            ids_by_sender
                .entry(sender)
                .or_default()
                .insert(&identity.id);
        }
    }
    for (message, identities) in messages.iter().zip(&identities) {
        let senders_ids = message
            .sender
            .as_deref()
            .and_then(|sender| ids_by_sender.get(sender));
        let senders_id = senders_ids
            .filter(|ids| ids.len() == 1)
            .and_then(BTreeSet::first);
        let hand_in = match (identities.first(), senders_id) {
            (Some(identity), _) => {
                let mut hand_in = hand_in(message, &identity.id, &identity.name, &pile.place);
                if let Some(other) = identities.iter().find(|other| other.id != identity.id) {
                    hand_in.doubt(format!(
                        "A file of {} has another id, {}.",
                        hand_in.envelope.label, other.id
                    ));
                }
                if is_only_an_address(message, identity, usual_length) {
                    hand_in.doubt(format!(
                        "{} is the sender's address, and unlike the other ids.",
                        identity.id
                    ));
                }
                hand_in
            }
            (None, Some(id)) if !message.work.is_empty() => {
                let mut hand_in = hand_in(message, id, "", &pile.place);
                hand_in.doubt(format!(
                    "{} has no id. It comes from this student's address.",
                    hand_in.envelope.label
                ));
                hand_in
            }
            (None, _) => {
                pile.list_with(
                    &message.entry.path,
                    Some(&format!("subject: {}", message.subject)),
                );
                continue;
            }
        };
        pile.add(hand_in);
    }
    Ok(())
}

/// Some providers number their addresses, and so do some schools.
fn is_only_an_address(message: &Message, identity: &Identity, usual_length: Option<usize>) -> bool {
    let mailbox = message
        .sender
        .as_deref()
        .and_then(|sender| sender.split('@').next());
    identity.code.is_none()
        && mailbox == Some(&identity.id)
        && usual_length != Some(identity.id.len())
}

fn take_messages(pile: &mut Pile, exam: &Exam) -> io::Result<Vec<Message>> {
    let mut messages = Vec::new();
    for item in std::mem::take(&mut pile.unsorted) {
        let entries = match &item {
            Item::File(file) if has_extension(&file.path, &["eml"]) => vec![file.clone()],
            Item::File(file) if !may_be_work(&file.path, exam) => {
                let entries = match file.messages() {
                    Err(error) if is_machine_error(&error) => return Err(error),
                    found => found.unwrap_or_default(),
                };
                pile.is_inbox |= !entries.is_empty();
                entries
            }
            _ => Vec::new(),
        };
        if entries.is_empty() {
            pile.unsorted.push(item);
        }
        for entry in entries {
            messages.push(Message::read(entry, exam)?);
        }
    }
    Ok(messages)
}

fn drop_shared_numbers(messages: &[Message], identities: &mut [Vec<Identity>]) {
    let mut senders_by_id: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (message, identities) in messages
        .iter()
        .zip(&*identities)
        .filter(|(message, _)| !message.work.is_empty())
    {
        for identity in identities {
            senders_by_id
                .entry(identity.id.clone())
                .or_default()
                .extend(message.sender.as_deref());
        }
    }
    let is_shared = |id: &str| {
        senders_by_id
            .get(id)
            .is_some_and(|senders| senders.len() >= SENDERS_OF_NO_ID)
    };
    for identities in identities {
        identities.retain(|identity| !is_shared(&identity.id));
    }
}

fn hand_in(message: &Message, id: &str, name: &str, place: &str) -> HandIn {
    let label = mazegrade_grader::text::excerpt(&format!("{place}{}", message.entry.path), 1000);
    let mut hand_in = HandIn::new(
        Platform::Mail,
        id,
        name,
        &label,
        vec![message.entry.renamed("message.eml")],
    );
    hand_in.envelope.received = message.received;
    hand_in.envelope.sender.clone_from(&message.sender);
    hand_in
}

/// The date after the last `;`. RFC 5322 allows comments and white space between any of its parts.
fn received_time(header: &str) -> Option<Timestamp> {
    let header = without_comments(header);
    let date = header.rsplit(';').next()?;
    let after_weekday = date.split_once(',').map_or(date, |(_, rest)| rest);
    let words: Vec<&str> = after_weekday.split_whitespace().collect();
    // The parser would take a zone that it does not know, such as CET, for UTC.
    let zone = words.last()?.to_ascii_uppercase();
    if zone.len() > 1 && !zone.starts_with(['+', '-']) && !KNOWN_ZONES.contains(&zone.as_str()) {
        return None;
    }
    DateTimeParser::new()
        .parse_timestamp(words.join(" ").replace(" :", ":").replace(": ", ":"))
        .ok()
}

fn without_comments(header: &str) -> String {
    let mut text = String::new();
    let mut depth = 0_usize;
    let mut symbols = header.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\\' if depth > 0 => _ = symbols.next(),
            '(' => depth += 1,
            ')' if depth > 0 => {
                depth -= 1;
                text.push(' ');
            }
            _ if depth == 0 => text.push(symbol),
            _ => {}
        }
    }
    text
}

#[test]
fn every_legal_received_date_is_read() {
    let table = [
        ("Mon, 1 Mar 2027 21:00:00 EST", Some("2027-03-02T02:00:00Z")),
        ("1 Mar 2027 21:00 +0800", Some("2027-03-01T13:00:00Z")),
        (
            "\r\n\tMon, 01 Mar 2027\r\n 21:00:05 -0800 (PST; really)",
            Some("2027-03-02T05:00:05Z"),
        ),
        (
            "Mon , 1 (first) mar 27 21 : 00 : 05 gmt",
            Some("2027-03-01T21:00:05Z"),
        ),
        ("Tue, 1 Mar 2027 21:00:00 Z", Some("2027-03-01T21:00:00Z")),
        (
            "Mon, 1 Mar 2027 23:59:60 +0000",
            Some("2027-03-01T23:59:59Z"),
        ),
        ("Mon, 1 Mar 2027 21:00:00 CET", None),
        ("Mon, 1 Mar 2027 21:00:00", None),
    ];
    for (date, expected) in table {
        let time = received_time(&format!("from a (helo; b) by c; {date}"));
        assert_eq!(
            time.map(|time| time.to_string()).as_deref(),
            expected,
            "{date}"
        );
    }
}
