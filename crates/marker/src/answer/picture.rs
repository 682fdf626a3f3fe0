//! Finds grids in what a program printed, whatever their separators, headings and row labels.

use mazegrade_core::{Grid, Pos};
use mazegrade_grader::text::excerpt;

/// A printed grid, one symbol a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    cols: usize,
    cells: Vec<char>,
}

impl Picture {
    pub(crate) fn from_fn(grid: &Grid, symbol: impl Fn(Pos) -> char) -> Self {
        Self { cols: grid.cols(), cells: grid.cells().map(symbol).collect() }
    }

    pub(crate) fn at(&self, pos: Pos) -> char {
        self.cells[pos.row * self.cols + pos.col]
    }

    /// The symbols used, or nothing if there are more than `most`.
    pub(crate) fn symbols(&self, most: usize) -> Option<Vec<char>> {
        let mut symbols = Vec::new();
        for cell in &self.cells {
            if !symbols.contains(cell) {
                symbols.push(*cell);
            }
            if symbols.len() > most {
                return None;
            }
        }
        Some(symbols)
    }

    /// A cell as it can be shown to a person.
    pub(crate) fn shown(&self, pos: Pos) -> char {
        Some(self.at(pos)).filter(|symbol| *symbol == ' ' || symbol.is_ascii_graphic()).unwrap_or('?')
    }
}

/// How a line is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Every character that is no separator.
    Characters,
    /// Every word between separators.
    Words,
    /// Like `Characters`, but each line ends in a row label.
    BeforeLabel,
    /// Like `Characters`, but inside a frame drawn with any one sign.
    Framed,
    /// Evenly spaced characters, so that a space or any other sign can be a cell or a separator.
    Columns { first: usize, step: usize },
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(
            symbol,
            ',' | ';' | ':' | '|' | '[' | ']' | '{' | '}' | '(' | ')' | '\'' | '"' | '\u{2500}'..='\u{257f}'
        )
}

impl Layout {
    /// The commonest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        let columns = [2, 1, 3, 4].into_iter().flat_map(|step| (0..10).map(move |first| Self::Columns { first, step }));
        [Self::Characters, Self::Words].into_iter().chain(columns).chain([Self::BeforeLabel, Self::Framed])
    }

    fn cut(self, line: &str, cols: usize) -> Vec<char> {
        match self {
            Self::Characters => line.chars().filter(|&symbol| !is_separator(symbol)).collect(),
            Self::BeforeLabel => {
                let label = line.trim_end_matches(is_separator).rsplit_once(is_separator);
                Self::Characters.cut(
                    label.filter(|(_, label)| label.parse::<usize>().is_ok()).map_or(line, |(cells, _)| cells),
                    cols,
                )
            }
            Self::Framed => match &Self::Characters.cut(line, cols)[..] {
                [left, cells @ .., right] if left == right && !left.is_alphanumeric() => cells.to_vec(),
                _ => Vec::new(),
            },
            Self::Words => line.split(is_separator).filter(|word| !word.is_empty()).map(word_symbol).collect(),
            Self::Columns { first, step } => {
                let line: Vec<char> = line.chars().collect();
                let end = first + (cols - 1) * step + 1;
                let Some((cells, after)) = line.split_at_checked(end) else { return Vec::new() };
                let (label, cells) = cells.split_at(first);
                // Between cells come separators, one sign throughout, or the cell again, to draw it wider.
                let is_filler = |symbol: char, at: usize| {
                    is_separator(symbol)
                        || symbol == cells[at - at % step]
                        || !symbol.is_alphanumeric() && cells.get(at % step) == Some(&symbol)
                };
                let even = cells.iter().enumerate().all(|(at, &symbol)| is_filler(symbol, at));
                let ends = after.iter().zip(1..).all(|(&symbol, past)| {
                    is_separator(symbol) || past < step && is_filler(symbol, cells.len() - 1 + past)
                });
                let label = label.iter().filter(|&&symbol| !is_separator(symbol));
                if even && ends { label.chain(cells.iter().step_by(step)).copied().collect() } else { Vec::new() }
            }
        }
    }
}

/// A word as one character: itself, or a private-use character that stands for it.
fn word_symbol(word: &str) -> char {
    let mut symbols = word.chars();
    match (symbols.next(), symbols.next()) {
        (Some(only), None) => only,
        _ => {
            let hash = word.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
            char::from_u32(0xf_0000 + hash % 0xfffd).expect("inside a private-use plane")
        }
    }
}

/// Output without its colour codes. Any other escape code moves the cursor, so it ends a line.
pub(crate) fn plain_text(output: &str) -> String {
    let mut pieces = output.split('\u{1b}');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.strip_prefix('[').unwrap_or(piece).trim_start_matches(|symbol| ('0'..='?').contains(&symbol));
        let mut rest = code.chars();
        if rest.next() != Some('m') {
            text.push('\n');
        }
        text += rest.as_str();
    }
    text
}

/// The lines of some output, cut into cells.
pub(crate) struct Sheet {
    lines: Vec<Vec<char>>,
    rows: usize,
    cols: usize,
}

impl Sheet {
    /// Prepares `text`, which has been through [`plain_text`], for a search for grids of one size.
    pub(crate) fn new(text: &str, layout: Layout, rows: usize, cols: usize) -> Self {
        let words_are_cells = layout == Layout::Characters && (text.contains("true") || text.contains("false"));
        let text = if words_are_cells { &text.replace("true", "1").replace("false", "0") } else { text };
        let lines = text.split(['\n', '\r', '\u{c}']).filter(|line| !line.is_empty());
        Self { lines: lines.map(|line| layout.cut(line, cols)).collect(), rows, cols }
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The grid that begins on a line, and the line after it. `fits` can turn it down after any row.
    pub(crate) fn picture_at(&self, first: usize, fits: impl Fn(usize, &[char]) -> bool) -> Option<(Picture, usize)> {
        // Every second line may be a rule between rows.
        [1, 2].into_iter().filter(|gap| first + (self.rows - 1) * gap < self.lines.len()).find_map(|gap| {
            let mut cells = Vec::new();
            for row in 0..self.rows {
                let line = &self.lines[first + row * gap];
                let (label, row_cells) = line.split_at(line.len().checked_sub(self.cols)?);
                let is_rule = |line: &[char]| line.iter().all(|symbol| "-+=_".contains(*symbol));
                let ruled = gap == 1 || row == 0 || is_rule(&self.lines[first + row * gap - 1]);
                // A heading or a prompt may share the first row's line.
                if !(ruled && (row == 0 || is_label(label, row)) && fits(row, row_cells)) {
                    return None;
                }
                cells.extend(row_cells);
            }
            Some((Picture { cols: self.cols, cells }, first + (self.rows - 1) * gap + 1))
        })
    }
}

/// Nothing, or the row's number from 0 or 1, or a letter, perhaps after a word such as `row`.
fn is_label(label: &[char], row: usize) -> bool {
    if label.is_empty() {
        return true;
    }
    let is_word = |symbol: &char| symbol.is_alphabetic() || *symbol >= '\u{f0000}';
    let digits: String = label.iter().filter(|symbol| symbol.is_ascii_digit()).collect();
    let numbered = digits.parse::<usize>().is_ok_and(|number| number == row || number == row + 1);
    label.len() <= 12 && (numbered || label.len() <= 2 && label.iter().all(is_word) && label.last() != Some(&'x'))
}

/// A sentence that shows how some output begins.
pub(crate) fn quote(output: &str) -> String {
    let lines: Vec<&str> = output.lines().map(str::trim).filter(|line| !line.is_empty()).take(4).collect();
    if lines.is_empty() {
        "It prints nothing.".into()
    } else {
        format!("It prints `{}`.", excerpt(&lines.join(" / "), 70))
    }
}
