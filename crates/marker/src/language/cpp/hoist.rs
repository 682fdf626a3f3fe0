//! Which of a unit's system headers can be precompiled without changing what compiles.

use std::collections::HashSet;

use super::units::{included, is_stand_in, is_system_header};
use crate::source::Code;

const TYPE_WORDS: [&str; 12] =
    ["bool", "char", "class", "double", "float", "int", "long", "short", "signed", "struct", "unsigned", "void"];
#[rustfmt::skip]
const OTHER_WORDS: [&str; 27] = [
    "const", "delete", "else", "explicit", "false", "for", "friend", "if", "inline", "namespace", "new", "nullptr",
    "private", "protected", "public", "return", "static", "this", "true", "using", "while",
    "dir", "maze", "node", "visited", "RatInMaze", "mz",
];

/// The system headers that the unit includes before it could depend on their absence, sorted.
///
/// A header that follows the student's class is included only if every name up to there is a keyword, is
/// the student's own, or comes from a header that is already in.
pub(super) fn headers(unit: &str) -> Vec<String> {
    let code = Code::new(unit);
    let mut headers: Vec<String> = Vec::new();
    let mut declared: HashSet<&str> = TYPE_WORDS.into_iter().chain(OTHER_WORDS).collect();
    for (index, token) in code.tokens.iter().enumerate() {
        if let Some((name, _)) = included(token.text) {
            // These two read NDEBUG anew at each inclusion.
            if is_stand_in(name) || is_system_header(name) && !["cassert", "assert.h"].contains(&name) {
                headers.push(name.to_owned());
                declared.insert(name);
                if !name.contains('.') {
                    declared.insert("std");
                }
            } else if !is_system_header(name) {
                break;
            }
        } else if token.text.starts_with('#') {
            match directive_words(token.text)[..] {
                ["line" | "endif", ..] | ["pragma", "once"] => {}
                ["ifndef", guard] if directive_words(code.text(index + 1)).starts_with(&["define", guard]) => {}
                ["define", name, ..] if is_private_macro(name, code.before(index, 1)) => _ = declared.insert(name),
                _ => break,
            }
        } else if token.is_name() {
            let before = code.before(index, 1);
            let follows_type = TYPE_WORDS.contains(&before)
                || [">", "node"].contains(&before)
                || before == "*" && code.before(index, 2) == "*";
            if follows_type || before == "." || token.text.len() <= 2 {
                declared.insert(token.text);
            } else if !declared.contains(token.text) {
                break;
            }
        }
    }
    // C's headers are quick to read, and leaving them out lets more students share a list.
    headers
        .retain(|name| name == "bits/stdc++.h" || !name.contains('.') && (!name.starts_with('c') || name == "chrono"));
    headers.sort();
    headers.dedup();
    headers
}

fn directive_words(token: &str) -> Vec<&str> {
    token.strip_prefix('#').unwrap_or_default().split("//").next().unwrap_or_default().split_whitespace().collect()
}

/// An include guard, or a constant such as `MAX`, which no system header reads.
fn is_private_macro(name: &str, previous: &str) -> bool {
    let is_guard =
        directive_words(previous) == ["ifndef", name] && name.to_uppercase().trim_end_matches('_').ends_with('H');
    is_guard || !name.starts_with('_') && name != "NDEBUG" && !name.contains(char::is_lowercase)
}

#[test]
fn a_late_header_is_hoisted_only_when_nothing_before_it_could_need_it() {
    let class = "#ifndef _RAT_H\n#define _RAT_H\n#include <stack>\nusing namespace std;\nclass A { stack<node> trail;";
    assert_eq!(headers(&format!("{class} }};\n#endif\n#include <iostream>")), ["iostream", "stack"]);
    assert_eq!(headers(&format!("{class} string name; }};\n#endif\n#include <iostream>")), ["stack"]);
    assert_eq!(headers("#include <stack>\n#ifdef _WIN32\n#include <vector>\n#endif"), ["stack"]);
    assert_eq!(headers("#define int long\n#include <stack>"), [""; 0]);
}
