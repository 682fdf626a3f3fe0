//! A program's output as text.

use mazegrade_grader::text::excerpt;

const ESCAPE: char = '\u{1b}';
const QUOTED_LINES: usize = 5;
/// Of each line, so that a long heading does not hide the rows.
const QUOTED_WIDTH: usize = 28;

/// Output without its colour codes. Any other escape code moves the cursor, so it ends a line.
pub(crate) fn plain_text(output: &str) -> String {
    let mut pieces = output.split(ESCAPE);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_parameter = |symbol| ('0'..='?').contains(&symbol);
        let mut rest = piece
            .strip_prefix('[')
            .unwrap_or(piece)
            .trim_start_matches(is_parameter)
            .chars();
        let is_colour = rest.next() == Some('m');
        if !is_colour {
            text.push('\n');
        }
        text += rest.as_str();
    }
    text
}

/// A sentence that shows how some output begins.
pub(crate) fn quote(output: &str) -> String {
    let printed = output
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let lines: Vec<String> = printed
        .take(QUOTED_LINES)
        .map(|line| excerpt(line, QUOTED_WIDTH))
        .collect();
    if lines.is_empty() {
        "It prints nothing.".into()
    } else {
        format!("It prints `{}`.", lines.join(" / "))
    }
}

#[test]
fn colours_vanish_and_cursor_moves_end_lines() {
    let table = [
        ("a\u{1b}[1;31mx\u{1b}[0mb", "axb"),
        ("a\u{1b}[2J\u{1b}[Hb", "a\n\nb"),
        ("plain\n", "plain\n"),
    ];
    for (output, expected) in table {
        assert_eq!(plain_text(output), expected);
    }
}
