//! How one snapshot differs from another.

use std::collections::HashSet;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::text::excerpt;

const MAX_LINES: usize = 200;
const MAX_WIDTH: usize = 200;

/// Both texts in full, each line behind `-`, `+` or a space. A maze is hard to read in hunks.
pub(crate) fn diff(old: &str, new: &str) -> String {
    let is_change = !old.is_empty() && !new.is_empty();
    let [old, new] = [old, new].map(|text| text.lines().take(MAX_LINES).collect::<Vec<_>>());
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_slices(&old, &new);
    let ink = |line: &str| line.split_whitespace().collect::<String>();
    let [removed, added] = [ChangeTag::Delete, ChangeTag::Insert].map(|tag| {
        let changes = diff
            .iter_all_changes()
            .filter(|change| is_change && change.tag() == tag);
        changes.map(|change| change.value()).collect::<HashSet<_>>()
    });
    let mut text = String::new();
    for change in diff.iter_all_changes() {
        let line = change.value();
        let others = if change.tag() == ChangeTag::Delete {
            &added
        } else {
            &removed
        };
        let differs_in_spacing = |other: &&str| *other != line && ink(other) == ink(line);
        let shown = match change.tag() {
            ChangeTag::Equal => line.to_owned(),
            _ if is_change && line.is_empty() => "(an empty line)".into(),
            _ if line.trim_end() != line || others.iter().any(differs_in_spacing) => {
                line.chars().map(visible).collect()
            }
            _ => line.to_owned(),
        };
        text += &format!("{}{}\n", change.tag(), excerpt(&shown, MAX_WIDTH));
    }
    text
}

fn visible(symbol: char) -> char {
    match symbol {
        ' ' => '·',
        '\t' => '→',
        _ if symbol.is_whitespace() => '␣',
        _ => symbol,
    }
}

#[test]
fn only_a_change_of_white_space_is_spelt_out() {
    let table = [
        ("a b\nc d", "a\tb\nc d", "-a·b\n+a→b\n c d\n"),
        ("a \nb", "a\nb", "-a·\n+a\n b\n"),
        ("a\n\nb", "a\nb", " a\n-(an empty line)\n b\n"),
        ("a b", "a c", "-a b\n+a c\n"),
        ("", "a b\n\nc", "+a b\n+\n+c\n"),
    ];
    for (old, new, expected) in table {
        assert_eq!(diff(old, new), expected);
    }
}
