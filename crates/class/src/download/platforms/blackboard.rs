//! Blackboard: `<assignment>_<user>_attempt_<time>_<file>`, and a receipt with `.txt` after the
//! time.
//!
//! The word `attempt` is translated. Both the assignment and the user may hold underscores.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use mazegrade_marker::Exam;
use mazegrade_marker::intake::{Entry, decode};
use regex_lite::Regex;

use crate::download::pile::Pile;
use crate::download::{HandIn, Platform};

const MAX_RECEIPT_BYTES: u64 = 1 << 12;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^(?<head>.+?_.+?)_(?<word>[^_\d]+)_(?<time>\d{4}(?:-\d\d){5})(?<rest>(?:[_.].*)?)$",
    )
    .expect("a valid pattern")
});
/// The first line of a receipt, such as `Name: Li Na (lina)`.
static RECEIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[^:：\n]+[:：](?<name>.*)[(（](?<user>.+)[)）]").expect("a valid pattern")
});

struct Parts<'a> {
    /// `<assignment>_<user>`
    head: &'a str,
    word: &'a str,
    time: &'a str,
    /// `_<file>`, or `.txt` for the receipt.
    rest: &'a str,
}

fn parts(name: &str) -> Option<Parts<'_>> {
    let found = NAME.captures(name)?;
    let group = |group| found.name(group).map_or("", |text| text.as_str());
    Some(Parts {
        head: group("head"),
        word: group("word"),
        time: group("time"),
        rest: group("rest"),
    })
}

struct Receipt {
    name: String,
    user: String,
}

fn read_receipt(file: &Entry, exam: &Exam) -> Option<Receipt> {
    let bytes = file.head(MAX_RECEIPT_BYTES).ok()?;
    let text = decode(
        bytes.split(|&byte| byte == b'\n').next()?,
        exam.rubric.encoding(),
    );
    let found = RECEIPT.captures(&text)?;
    Some(Receipt {
        name: found["name"].to_owned(),
        user: found["user"].to_owned(),
    })
}

pub(super) fn claim(pile: &mut Pile, exam: &Exam) -> io::Result<()> {
    let mut receipts: BTreeMap<String, Receipt> = BTreeMap::new();
    let mut heads_by_word: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for item in &pile.unsorted {
        let Some(parts) = parts(item.name()) else {
            continue;
        };
        heads_by_word
            .entry(parts.word.to_owned())
            .or_default()
            .insert(parts.head.to_owned());
        let receipt = item
            .file()
            .filter(|_| parts.rest == ".txt")
            .and_then(|file| read_receipt(file, exam));
        receipts.extend(receipt.map(|receipt| (parts.head.to_owned(), receipt)));
    }
    let Some((word, heads)) = heads_by_word
        .into_iter()
        .max_by_key(|(_, heads)| heads.len())
    else {
        return Ok(());
    };
    let prefix = assignment_prefix(&heads, &receipts);
    // Anyone can put a time in a file's name.
    if word != "attempt" && receipts.is_empty() && (heads.len() < 2 || prefix.is_empty()) {
        return Ok(());
    }

    let place = pile.place.clone();
    pile.claim(|item| {
        let parts = parts(item.name())
            .filter(|parts| parts.word == word || receipts.contains_key(parts.head))?;
        let receipt = receipts.get(parts.head);
        let user = match (receipt, parts.head.strip_prefix(&prefix)) {
            (Some(receipt), _) if parts.head.ends_with(&format!("_{}", receipt.user)) => {
                &receipt.user
            }
            (_, Some(user)) if !prefix.is_empty() => user,
            // Nothing shows where the assignment ends, and a shorter id might be another's too.
            _ => parts.head,
        };
        let name = receipt.map_or("", |receipt| &receipt.name);
        let entries = item.unwrapped(parts.rest.strip_prefix('_').unwrap_or_default());
        let mut hand_in = HandIn::new(
            Platform::Blackboard,
            user,
            name,
            &format!("{place}{}", parts.time),
            entries,
        );
        hand_in.envelope.stamp = DateTime::strptime("%Y-%m-%d-%H-%M-%S", parts.time).ok();
        Some(hand_in)
    });
    Ok(())
}

/// `<assignment>_`, from a receipt, or else as far as all the names begin alike.
fn assignment_prefix(heads: &BTreeSet<String>, receipts: &BTreeMap<String, Receipt>) -> String {
    let from_receipt = receipts
        .iter()
        .find_map(|(head, receipt)| head.strip_suffix(&receipt.user));
    if let Some(prefix) = from_receipt.filter(|prefix| prefix.ends_with('_')) {
        return prefix.to_owned();
    }
    let (Some(first), Some(last)) = (heads.first(), heads.last()) else {
        return String::new();
    };
    let shared = first
        .bytes()
        .zip(last.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let gap = first.as_bytes()[..shared]
        .iter()
        .rposition(|&byte| byte == b'_');
    gap.map_or(String::new(), |gap| first[..=gap].to_owned())
}
