//! Reads `expect.path` straight from the tokens. As a TOML tree it takes 100 times its size.

use std::borrow::Cow;

use mazegrade_core::Pos;
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

/// A shorter file is parsed whole.
const LEAST_BYTES: usize = 16 << 10;

/// The path's leading cells, and the text with spaces in their place. Every offset stays the same.
/// From the first cell that is not plainly written, the rest is left to the TOML parser.
pub(super) fn take(source: &str) -> (Vec<Pos>, Cow<'_, str>) {
    let mut cells = Vec::new();
    if source.len() < LEAST_BYTES {
        return (cells, source.into());
    }
    let is_filler = |token: &Token| {
        use TokenKind::{Comment, Newline, Whitespace};
        matches!(token.kind(), Whitespace | Newline | Comment)
    };
    let mut tokens = Source::new(source)
        .lex()
        .filter(|token| !is_filler(token))
        .map(|token| {
            (
                &source[token.span().start()..token.span().end()],
                token.span().end(),
            )
        });

    let mut latest = ["", "", ""];
    let opening = tokens.find(|(text, _)| {
        latest = [latest[1], latest[2], text];
        latest == ["path", "=", "["]
    });
    let Some((_, start)) = opening else {
        return (cells, source.into());
    };
    let mut end = start;
    while let [
        Some(("[", _)),
        Some((row, _)),
        Some((",", _)),
        Some((col, _)),
        Some(("]", _)),
        Some((",", after)),
    ] = std::array::from_fn(|_| tokens.next())
        && let (Ok(row), Ok(col)) = (row.parse(), col.parse())
    {
        cells.push(Pos::new(row, col));
        end = after;
    }
    let mut rest = String::with_capacity(source.len());
    rest += &source[..start];
    rest.extend(std::iter::repeat_n(' ', end - start));
    rest += &source[end..];
    (cells, rest.into())
}
