//! What is wrong with a TOML file, and where.

use std::fmt;
use std::path::Path;

use crate::text::{excerpt, printable};

/// A mistake on one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
    /// The line's text, made safe to print.
    pub text: String,
}

impl Problem {
    /// A problem on a numbered line of `source`.
    pub fn on_line(source: &str, line: usize, message: impl fmt::Display) -> Self {
        let text = excerpt(
            source
                .lines()
                .nth(line.saturating_sub(1))
                .unwrap_or_default(),
            100,
        );
        Self {
            line,
            message: excerpt(&message.to_string(), 400),
            text,
        }
    }

    /// A problem at a byte of `source`.
    pub fn at(source: &str, offset: usize, message: impl fmt::Display) -> Self {
        Self::on_line(source, line_of(source, offset), message)
    }

    /// The file, line, message and offending text.
    pub fn describe(&self, file: &Path) -> String {
        let Self {
            line,
            message,
            text,
        } = self;
        let place = format!("{}:{line}: {message}", printable(&file.to_string_lossy()));
        if text.trim().is_empty() {
            place
        } else {
            format!("{place}\n{line:>4} | {text}")
        }
    }
}

pub(crate) fn line_of(source: &str, offset: usize) -> usize {
    source
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

/// The mistakes in one file, by line. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub(crate) fn sorted(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.line);
        Self(problems)
    }

    /// Each one's file, line, message and offending text.
    pub fn describe(&self, file: &Path) -> String {
        let described = self.0.iter().map(|problem| problem.describe(file));
        described.collect::<Vec<_>>().join("\n")
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
