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
        self.text[..offset].matches('\n').count() + 1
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
