//! Just enough of C++ and Java, as tokens, to find classes, functions and includes.

use std::ops::Range;

/// From `class` to its brace.
const MAX_HEADING_TOKENS: usize = 60;

/// A name, number, literal, preprocessor line or single sign.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(crate) fn is_name(&self) -> bool {
        self.text
            .starts_with(|symbol: char| is_word_part(symbol) && !symbol.is_ascii_digit())
    }
}

fn is_word_part(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '$'
}

/// A function that has a body. The numbers are indices of tokens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub(crate) first: usize,
    pub(crate) name: usize,
    pub(crate) close_paren: usize,
    pub(crate) open_brace: usize,
    pub(crate) close_brace: usize,
}

/// A file's tokens, without its comments.
pub(crate) struct Code<'a> {
    pub(crate) tokens: Vec<Token<'a>>,
    /// For each bracket, the index of its partner.
    partners: Vec<Option<usize>>,
}

impl<'a> Code<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut tokens = Vec::new();
        let mut start = 0;
        while let Some(symbol) = text[start..].chars().next() {
            let rest = &text[start..];
            let length = token_length(rest, symbol);
            if !symbol.is_whitespace() && !rest.starts_with("//") && !rest.starts_with("/*") {
                tokens.push(Token {
                    text: &rest[..length],
                    start,
                });
            }
            start += length;
        }
        let tokens = without_disabled(tokens);
        let mut partners = vec![None; tokens.len()];
        for (opening, closing) in [("(", ")"), ("{", "}")] {
            let mut open = Vec::new();
            for (index, token) in tokens.iter().enumerate() {
                if token.text == opening {
                    open.push(index);
                } else if token.text == closing
                    && let Some(opener) = open.pop()
                {
                    partners[opener] = Some(index);
                    partners[index] = Some(opener);
                }
            }
        }
        Self { tokens, partners }
    }

    /// A token's text, or nothing outside the file.
    pub(crate) fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The text of the token `distance` places before.
    pub(crate) fn before(&self, index: usize, distance: usize) -> &'a str {
        self.text(index.wrapping_sub(distance))
    }

    /// Whether these tokens stand just before the one at `index`.
    pub(crate) fn follows(&self, index: usize, texts: &[&str]) -> bool {
        texts
            .iter()
            .rev()
            .zip(1..)
            .all(|(text, distance)| self.before(index, distance) == *text)
    }

    pub(crate) fn partner(&self, index: usize) -> Option<usize> {
        self.partners.get(index).copied().flatten()
    }

    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.text == word)
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = Function> {
        const STATEMENTS: [&str; 7] = [
            "if",
            "for",
            "while",
            "switch",
            "catch",
            "synchronized",
            "try",
        ];
        (0..self.tokens.len()).filter_map(|name| {
            if !self.tokens[name].is_name()
                || self.text(name + 1) != "("
                || STATEMENTS.contains(&self.text(name))
            {
                return None;
            }
            let close_paren = self.partner(name + 1)?;
            let open_brace = self.body_after(close_paren)?;
            let ends_previous = |&index: &usize| match self.text(index) {
                ":" => ["public", "private", "protected"].contains(&self.before(index, 1)),
                text => [";", "{", "}"].contains(&text) || text.starts_with('#'),
            };
            let first = (0..name)
                .rev()
                .find(ends_previous)
                .map_or(0, |index| index + 1);
            Some(Function {
                first,
                name,
                close_paren,
                open_brace,
                close_brace: self.partner(open_brace)?,
            })
        })
    }

    /// The brace that follows a list of parameters, perhaps after `const`, `throws E`, `throw(int)`
    /// or `-> bool`.
    fn body_after(&self, close_paren: usize) -> Option<usize> {
        let mut index = close_paren + 1;
        let has_suffix = ["const", "throws", "throw", "noexcept", "override", "final"]
            .contains(&self.text(index))
            || [self.text(index), self.text(index + 1)] == ["-", ">"]
                && ["bool", "void", "int"].contains(&self.text(index + 2));
        while has_suffix
            && (self.tokens.get(index)?.is_name()
                || [",", ".", "(", "-", ">"].contains(&self.text(index)))
        {
            index = self.partner(index).unwrap_or(index) + 1;
        }
        (self.text(index) == "{").then_some(index)
    }

    /// Each class that has a body: its name, and the indices of its braces.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        (0..self.tokens.len()).filter_map(|index| {
            let declares = ["class", "struct", "enum", "interface", "record"]
                .contains(&self.text(index))
                && self.before(index, 1) != ".";
            let name = self
                .tokens
                .get(index + 1)
                .filter(|name| declares && name.is_name())?;
            let open = (index..self.tokens.len())
                .take(MAX_HEADING_TOKENS)
                .find(|&at| ["{", ";"].contains(&self.text(at)))?;
            Some((name.text, open..self.partner(open)?))
        })
    }

    /// The bytes between a function's braces.
    pub(crate) fn body(&self, function: Function) -> Range<usize> {
        self.tokens[function.open_brace].end()..self.tokens[function.close_brace].start
    }
}

/// Without what stands under `#if 0`.
fn without_disabled(mut tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    // How many conditionals are open, from the disabled one inward.
    let mut depth = 0;
    tokens.retain(|token| {
        let directive = token.text.strip_prefix('#').unwrap_or_default();
        let words: Vec<&str> = directive.split_whitespace().take(2).collect();
        let was_disabled = depth > 0;
        match words[..] {
            ["if", "0" | "false"] => depth += 1,
            ["if" | "ifdef" | "ifndef", ..] if depth > 0 => depth += 1,
            ["endif", ..] if depth > 0 => depth -= 1,
            ["else" | "elif", ..] if depth == 1 => depth = 0,
            _ => {}
        }
        !was_disabled || depth == 0
    });
    tokens
}

fn token_length(rest: &str, first: char) -> usize {
    let through = |from: usize, end: &str| {
        rest[from..]
            .find(end)
            .map_or(rest.len(), |at| from + at + end.len())
    };
    let line = || rest.find('\n').unwrap_or(rest.len());
    match first {
        '/' if rest.starts_with("//") => line(),
        '/' if rest.starts_with("/*") => through(2, "*/"),
        '"' if rest.starts_with("\"\"\"") => through(3, "\"\"\""),
        'R' if rest.starts_with("R\"(") => through(3, ")\""),
        '#' => {
            let mut ends = rest.match_indices('\n').map(|(at, _)| at);
            let end = ends
                .find(|&at| !rest[..at].ends_with('\\'))
                .unwrap_or(rest.len());
            rest[..end].find("/*").unwrap_or(end)
        }
        '"' | '\'' => {
            let mut escaped = false;
            let closes = |&(_, symbol): &(usize, char)| {
                let closes = !escaped && symbol == first || symbol == '\n';
                escaped = !escaped && symbol == '\\';
                closes
            };
            rest.char_indices()
                .skip(1)
                .find(closes)
                .map_or(rest.len(), |(at, _)| at + 1)
        }
        _ if is_word_part(first) => rest
            .find(|symbol| !(is_word_part(symbol) || symbol == '\'' && first.is_ascii_digit()))
            .unwrap_or(rest.len()),
        _ => first.len_utf8(),
    }
}
