//! A student's files as coloured lines. The colours are for the eye, and decide nothing.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mazegrade_marker::{Marks, SourceFile};
use regex_lite::Regex;
use serde::Serialize;

const KEYWORDS: &str = "and|auto|bool|boolean|break|case|catch|char|class|const|continue|def|delete|do|double|elif|\
    else|enum|except|false|False|final|float|for|from|if|import|in|int|long|namespace|new|None|not|null|nullptr|or|\
    package|private|protected|public|return|static|struct|switch|template|this|throw|true|True|try|typedef|using|void|while";
/// The class of each group of a pattern.
const KINDS: [&str; 4] = ["comment", "string", "keyword", "numeral"];

fn tokens(comment: &str, more_keywords: &str) -> Regex {
    let string = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(
        r"({comment})|({string})|({more_keywords}\b(?:{KEYWORDS})\b)|(\b\d+\b)"
    ))
    .expect("a valid pattern")
}

static IN_C_OR_JAVA: LazyLock<Regex> =
    LazyLock::new(|| tokens(r"//.*|/\*(?s:.*?)(?:\*/|\z)", "#[a-z]+|"));
static IN_PYTHON: LazyLock<Regex> = LazyLock::new(|| tokens(r#"#.*|"""(?s:.*?)(?:"""|\z)"#, ""));

#[derive(Serialize)]
pub(super) struct Listing {
    path: String,
    lines: Vec<Line>,
    is_cited: bool,
}

#[derive(Default, Serialize)]
struct Line {
    /// Each piece's kind and text. Plain text has no kind.
    pieces: Vec<(&'static str, String)>,
    /// Whether the marks name this line.
    is_cited: bool,
}

/// The files that the marks cite come first.
pub(super) fn listings(files: &[SourceFile], marks: &Marks) -> Vec<Listing> {
    let sentences = marks.review.iter().chain(&marks.notes);
    let sentences = sentences.chain(marks.parts.iter().map(|part| &part.summary));
    let sentences: Vec<&String> = sentences
        .chain(marks.counterexample.iter().map(|it| &it.problem))
        .collect();
    let mut listings: Vec<Listing> = files.iter().map(|file| listing(file, &sentences)).collect();
    if !listings.iter().any(|listing| listing.is_cited) {
        cite_name(&mut listings, &marks.review);
    }
    listings.sort_by_key(|listing| !listing.is_cited);
    listings
}

/// For a review that begins with a name, such as a misspelt one, and has no line.
fn cite_name(listings: &mut [Listing], review: &[String]) {
    let Some((name, _)) = review
        .iter()
        .find_map(|reason| reason.strip_prefix('`')?.split_once('`'))
    else {
        return;
    };
    let has_name = |text: &str| {
        text.split(|it: char| !it.is_alphanumeric() && it != '_')
            .any(|word| word == name)
    };
    for listing in listings {
        for line in &mut listing.lines {
            line.is_cited = line
                .pieces
                .iter()
                .any(|(kind, text)| kind.is_empty() && has_name(text));
            listing.is_cited |= line.is_cited;
        }
    }
}

fn listing(file: &SourceFile, sentences: &[&String]) -> Listing {
    let mut lines = colour(file);
    for number in cited_lines(file, sentences) {
        if let Some(line) = lines.get_mut(number.wrapping_sub(1)) {
            line.is_cited = true;
        }
    }
    Listing {
        path: file.path.clone(),
        is_cited: lines.iter().any(|line| line.is_cited),
        lines,
    }
}

/// The numbers in each `name:12`.
fn cited_lines(file: &SourceFile, sentences: &[&String]) -> BTreeSet<usize> {
    let prefix = format!("{}:", file.path.rsplit('/').next().unwrap_or_default());
    let mut numbers = BTreeSet::new();
    for sentence in sentences {
        for (at, _) in sentence.match_indices(&prefix) {
            let is_whole_name =
                !sentence[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
            let digits = sentence[at + prefix.len()..]
                .split(|it: char| !it.is_ascii_digit())
                .next();
            numbers.extend(
                digits
                    .filter(|_| is_whole_name)
                    .and_then(|digits| digits.parse::<usize>().ok()),
            );
        }
    }
    numbers
}

fn colour(file: &SourceFile) -> Vec<Line> {
    let tokens = if file.path.ends_with(".py") {
        &IN_PYTHON
    } else {
        &IN_C_OR_JAVA
    };
    let text = file.text.trim_end();
    let mut lines = vec![Line::default()];
    let mut add = |kind, piece: &str| {
        for (index, part) in piece.split('\n').enumerate() {
            lines.extend((index > 0).then(Line::default));
            if let Some(line) = lines.last_mut().filter(|_| !part.is_empty()) {
                line.pieces
                    .push((kind, part.trim_end_matches('\r').to_owned()));
            }
        }
    };
    let mut done = 0;
    for groups in tokens.captures_iter(text) {
        for (kind, token) in KINDS.into_iter().zip(groups.iter().skip(1)) {
            if let Some(token) = token {
                add("", &text[done..token.start()]);
                add(kind, token.as_str());
                done = token.end();
            }
        }
    }
    add("", &text[done..]);
    lines
}
