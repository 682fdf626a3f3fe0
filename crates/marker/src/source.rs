//! A student's source file, and places in it.

use std::ops::Range;

use mazegrade_grader::text::excerpt;
use serde::{Deserialize, Serialize};

/// One of a student's files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path inside the submission, with `/` between its parts.
    pub path: String,
    /// With `\n` line endings.
    pub text: String,
}

/// A line of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceLine {
    /// An index into the submission's files.
    pub(crate) file: usize,
    /// From 1.
    pub(crate) line: usize,
}

impl SourceLine {
    /// `name:line`, with the line's text, for a message. Nothing if there is no such file.
    pub(crate) fn quote(self, files: &[SourceFile]) -> Option<String> {
        let file = files.get(self.file)?;
        let code = file
            .text
            .lines()
            .nth(self.line.saturating_sub(1))
            .unwrap_or_default()
            .trim();
        let place = format!("{}:{}", excerpt(file.name(), 80), self.line);
        Some(if code.is_empty() {
            place
        } else {
            format!("{place} `{}`", excerpt(code, 70))
        })
    }
}

impl SourceFile {
    pub(crate) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// How many folders it lies in.
    pub(crate) fn depth(&self) -> usize {
        self.path.matches('/').count()
    }

    pub(crate) fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(&self.path, extensions)
    }

    pub(crate) fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        before.filter(|&byte| byte == b'\n').count() + 1
    }

    /// Replaces text with `filling`, keeping every later line's number.
    pub(crate) fn blank(&mut self, range: Range<usize>, filling: &str) {
        let breaks = "\n".repeat(self.text[range.clone()].matches('\n').count());
        self.text
            .replace_range(range, &format!("{filling}{breaks}"));
    }
}

/// Whether a path ends in one of these, in any letter case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| {
        extensions
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    })
}

/// Whether a student's name is the required one but for a slip, its letter case, or its ending.
pub(crate) fn is_nearly(name: &str, required: &str) -> bool {
    /// So that `get` is not nearly `get_maze`.
    const SHORTEST_STEM: usize = 5;
    const LETTERS_PER_SLIP: usize = 4;
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let (name, required) = (plain(name), plain(required));
    let shares_stem = name.len().min(required.len()) >= SHORTEST_STEM
        && (name.starts_with(&required) || required.starts_with(&name));
    shares_stem || strsim::osa_distance(&name, &required) <= required.len() / LETTERS_PER_SLIP
}

#[test]
fn only_a_related_name_is_nearly_right() {
    for (name, required, expected) in [
        ("isreachable", "isReachable", true),
        ("reachable", "isReachable", true),
        ("print_visted", "print_visited", true),
        ("printMaze", "print", true),
        ("get_food", "get_food_coordinate", true),
        ("mazeTraverse", "mazeTraversal", true),
        ("mazeGenerator", "mazeTraversal", false),
        ("mazeToString", "mazeTraversal", false),
        ("print_maze", "print_visited", false),
        ("get_row", "get_maze", false),
    ] {
        assert_eq!(is_nearly(name, required), expected, "{name}");
    }
}
