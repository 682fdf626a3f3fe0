//! C, Java and Python array literals.

use super::ReadError;
use super::legend::is_cell_symbol;
use super::lines::{self, Line, is_separator};
use super::preamble::Header;

pub(super) fn is_literal(text: &str) -> bool {
    let closes = |line: &str| line.contains('}') || line.contains(']');
    let ends = text
        .trim_end()
        .rsplit('\n')
        .take(3)
        .find(|line| !line.trim_matches([')', ';', ' ', '\r']).is_empty());
    ends.is_some_and(closes)
}

/// The literal's rows: each innermost group, each string, or each line of a flat list.
pub(super) fn rows(text: &str) -> Result<Vec<Line<'static>>, ReadError> {
    let mut parser = Parser {
        rest: text,
        line: 1,
        ..Parser::default()
    };
    while let Some(symbol) = parser.rest.chars().next() {
        parser.token(symbol)?;
    }
    if !parser.open.is_empty() {
        return Err(ReadError::new(
            parser.line,
            "ends the text with a bracket still open",
        ));
    }
    // A flat list on one line would otherwise pass for a single row.
    if let ([row], [(line, rows), (_, cols)]) = (&parser.rows[..], &parser.subscripts[..]) {
        let cells = row
            .text
            .chars()
            .filter(|&symbol| !is_separator(symbol))
            .count();
        Header::new(*line, vec![*rows, *cols]).check_size(1, cells)?;
    }
    Ok(parser.rows)
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// For each open bracket, whether it makes a group. The brackets of a call do not.
    open: Vec<bool>,
    depth: usize,
    has_nested: bool,
    row: String,
    rows: Vec<Line<'static>>,
    subscripts: Vec<(usize, usize)>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, end: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(end).unwrap_or(self.rest.len()))
    }

    fn error(&self, problem: &str) -> ReadError {
        ReadError::new(self.line, problem)
    }

    fn token(&mut self, symbol: char) -> Result<(), ReadError> {
        match symbol {
            '/' if self.rest.starts_with("/*") => {
                let comment =
                    self.take(self.rest.find("*/").map_or(self.rest.len(), |end| end + 2));
                self.line += comment.matches('\n').count();
            }
            '/' | '#' if self.starts_comment() => _ = self.take_until(|symbol| symbol == '\n'),
            '"' | '\'' if self.depth > 0 => self.quoted(symbol)?,
            _ if symbol.is_alphabetic() || symbol == '_' => self.word(),
            _ if self.depth == 0 && is_cell_symbol(symbol) && self.line_is_bare_row() => {
                return Err(self.error("is a row outside the brackets that hold the others"));
            }
            _ => {
                self.take(symbol.len_utf8());
                self.punctuation(symbol)?;
            }
        }
        Ok(())
    }

    fn line_ahead(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    /// Python's `#` is a comment only before a word, since it is also the wall.
    fn starts_comment(&self) -> bool {
        let mut after = self.rest[1..].trim_start_matches(' ').chars();
        self.rest.starts_with("//")
            || self.rest.starts_with('#')
                && [after.next(), after.next()]
                    .iter()
                    .all(|next| next.is_some_and(char::is_alphabetic))
    }

    fn line_is_bare_row(&self) -> bool {
        let line = self.line_ahead();
        line.trim().len() > 1
            && line
                .chars()
                .all(|symbol| is_cell_symbol(symbol) || is_separator(symbol))
    }

    fn punctuation(&mut self, symbol: char) -> Result<(), ReadError> {
        match symbol {
            '{' | '[' | '(' => {
                if self.depth == 0 && self.has_nested {
                    return Err(self.error("begins a second array; keep each maze in its own file"));
                }
                self.end_row()?;
                self.has_nested |= self.depth > 0;
                self.open.push(true);
                self.depth += 1;
            }
            '}' | ']' | ')' => {
                let is_group = self
                    .open
                    .pop()
                    .ok_or_else(|| self.error("closes a bracket that is not open"))?;
                self.end_row()?;
                self.depth -= usize::from(is_group);
            }
            '\n' => {
                if self.depth == 1 {
                    self.end_row()?;
                }
                self.row.push(' ');
                self.line += 1;
            }
            ' ' if self.row.ends_with([',', ' ']) => {}
            _ if self.depth > 0 => self.row.push(symbol),
            _ => {}
        }
        Ok(())
    }

    /// A name is code where a call or subscript follows it, and otherwise a marker or a stray.
    fn word(&mut self) {
        let word = self.take_until(|symbol| !symbol.is_alphanumeric() && symbol != '_');
        let mut is_code = word == "new" || self.depth == 0;
        if self.rest.starts_with('(') {
            self.take(1);
            self.open.push(false);
            self.row.truncate(self.row.trim_end_matches('.').len());
            return;
        }
        while let Some(inside) = self.rest.strip_prefix('[')
            && let Some(end) = inside
                .find([']', ',', '\n', '['])
                .filter(|&end| inside[end..].starts_with(']'))
        {
            self.subscripts.extend(
                inside[..end]
                    .trim()
                    .parse()
                    .ok()
                    .map(|size| (self.line, size)),
            );
            self.take(end + 2);
            is_code = true;
        }
        if !is_code {
            self.row.push_str(word);
        }
    }

    fn quoted(&mut self, quote: char) -> Result<(), ReadError> {
        self.take(1);
        let text = self.take_until(|symbol| symbol == quote || symbol == '\n');
        if !self.rest.starts_with(quote) {
            return Err(self.error("has a quote that is not closed"));
        }
        self.take(1);
        match text {
            " " => self.row.push('.'),
            _ if text.chars().nth(1).is_none() => self.row.push_str(text),
            _ => {
                self.end_row()?;
                lines::push(&mut self.rows, self.line, text.to_owned().into())?;
            }
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        let cells = self.row.trim_matches(is_separator);
        if !cells.is_empty() {
            lines::push(&mut self.rows, self.line, cells.to_owned().into())?;
        }
        self.row.clear();
        Ok(())
    }
}
