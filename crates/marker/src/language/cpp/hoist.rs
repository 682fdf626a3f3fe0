//! Which of a unit's system headers can be precompiled without changing what compiles.

use std::collections::HashSet;

use super::Brief;
use super::units::{Include, is_stand_in, is_system_header};
use crate::language::tokens::Code;

const TYPE_WORDS: [&str; 12] = [
    "bool", "char", "class", "double", "float", "int", "long", "short", "signed", "struct",
    "unsigned", "void",
];
const OTHER_WORDS: [&str; 21] = [
    "const",
    "delete",
    "else",
    "explicit",
    "false",
    "for",
    "friend",
    "if",
    "inline",
    "namespace",
    "new",
    "nullptr",
    "private",
    "protected",
    "public",
    "return",
    "static",
    "this",
    "true",
    "using",
    "while",
];
/// These read `NDEBUG` anew at each inclusion.
const REREAD_HEADERS: [&str; 2] = ["cassert", "assert.h"];
/// No header declares a name as short as this.
const SHORT_NAME_LENGTH: usize = 2;

/// The system headers that the unit includes before it could depend on their absence, sorted.
///
/// A header that follows the student's class is included only if every name up to there is a
/// keyword, is the student's own, or comes from a header that is already in.
pub(super) fn headers(unit: &str, brief: &Brief) -> Vec<String> {
    let code = Code::new(unit);
    let mut reader = HeaderScan {
        code: &code,
        brief,
        headers: Vec::new(),
        declared: HashSet::from([brief.class]),
    };
    reader.declared.extend(
        TYPE_WORDS
            .iter()
            .chain(&OTHER_WORDS)
            .chain(brief.vocabulary),
    );
    for index in 0..code.tokens.len() {
        if !reader.read_token(index) {
            break;
        }
    }
    let mut headers = reader.headers;
    headers.retain(|name| !is_c_header(name));
    headers.sort();
    headers.dedup();
    headers
}

/// These are quick to read, and leaving them out lets more students share a list.
fn is_c_header(name: &str) -> bool {
    !["bits/stdc++.h", "chrono"].contains(&name) && (name.contains('.') || name.starts_with('c'))
}

struct HeaderScan<'a> {
    code: &'a Code<'a>,
    brief: &'a Brief,
    headers: Vec<String>,
    declared: HashSet<&'a str>,
}

impl HeaderScan<'_> {
    /// False once the code might mean something else with a later header in front of it.
    fn read_token(&mut self, index: usize) -> bool {
        let token = self.code.tokens[index];
        if let Some(Include { name, .. }) = Include::parse(token.text) {
            if !is_stand_in(name) && !is_system_header(name) {
                return false;
            }
            if !REREAD_HEADERS.contains(&name) {
                self.headers.push(name.to_owned());
                self.declared.insert(name);
                self.declared.extend((!name.contains('.')).then_some("std"));
            }
            true
        } else if token.text.starts_with('#') {
            self.read_directive(index)
        } else if token.is_name() {
            if self.is_being_declared(index) || token.text.len() <= SHORT_NAME_LENGTH {
                self.declared.insert(token.text);
            }
            self.declared.contains(token.text)
        } else {
            true
        }
    }

    fn read_directive(&mut self, index: usize) -> bool {
        let code = self.code;
        match directive_words(code.text(index))[..] {
            ["line" | "endif", ..] | ["pragma", "once"] => true,
            ["ifndef", guard] => {
                directive_words(code.text(index + 1)).starts_with(&["define", guard])
            }
            ["define", name, ..] if is_private_macro(name, code.before(index, 1)) => {
                self.declared.insert(name);
                true
            }
            _ => false,
        }
    }

    /// Whether the name follows a type, or is a member.
    fn is_being_declared(&self, index: usize) -> bool {
        let before = self.code.before(index, 1);
        let follows_type = TYPE_WORDS.contains(&before)
            || before == ">"
            || self.brief.vocabulary.first() == Some(&before);
        follows_type || before == "." || self.code.follows(index, &["*", "*"])
    }
}

fn directive_words(token: &str) -> Vec<&str> {
    token
        .strip_prefix('#')
        .unwrap_or_default()
        .split("//")
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .collect()
}

/// An include guard, or a constant such as `MAX`, which no system header reads.
fn is_private_macro(name: &str, previous: &str) -> bool {
    let is_guard = directive_words(previous) == ["ifndef", name]
        && name.to_uppercase().trim_end_matches('_').ends_with('H');
    is_guard || !name.starts_with('_') && name != "NDEBUG" && !name.contains(char::is_lowercase)
}

#[test]
fn a_late_header_is_hoisted_only_when_nothing_before_it_could_need_it() {
    let brief = Brief {
        class: "A",
        key_function: "solve",
        vocabulary: &["node"],
        driver: "",
    };
    let headers = |unit: &str| headers(unit, &brief);
    let class = "#ifndef _RAT_H\n#define _RAT_H\n#include <stack>\nusing namespace std;\nclass A { \
         stack<node> trail;";
    assert_eq!(
        headers(&format!("{class} }};\n#endif\n#include <iostream>")),
        ["iostream", "stack"]
    );
    assert_eq!(
        headers(&format!(
            "{class} string name; }};\n#endif\n#include <iostream>"
        )),
        ["stack"]
    );
    assert_eq!(
        headers("#include <stack>\n#ifdef _WIN32\n#include <vector>\n#endif"),
        ["stack"]
    );
    assert_eq!(headers("#define int long\n#include <stack>"), [""; 0]);
}
