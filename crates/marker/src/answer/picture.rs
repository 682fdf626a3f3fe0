//! Finds grids in what a program printed, whatever their separators, headings and row labels.

use mazegrade_core::{Grid, Pos};

use super::layout::{FIRST_WORD_SYMBOL, Layout};

const MAX_LABEL_LENGTH: usize = 12;
/// Of a label that has no number in it.
const MAX_LETTERED_LABEL_LENGTH: usize = 2;

/// A printed grid, one symbol a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    cols: usize,
    cells: Vec<char>,
}

impl Picture {
    pub(crate) fn from_fn(grid: &Grid, symbol: impl Fn(Pos) -> char) -> Self {
        Self {
            cols: grid.cols(),
            cells: grid.cells().map(symbol).collect(),
        }
    }

    pub(crate) fn at(&self, pos: Pos) -> char {
        self.cells[pos.row * self.cols + pos.col]
    }

    /// The symbols used, or nothing if there are more than `most`.
    pub(super) fn symbols(&self, most: usize) -> Option<Vec<char>> {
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
        let symbol = self.at(pos);
        if symbol == ' ' || symbol.is_ascii_graphic() {
            symbol
        } else {
            '?'
        }
    }
}

/// A picture in some output.
pub(super) struct Found {
    pub(super) picture: Picture,
    pub(super) next_line: usize,
}

/// The lines of some output, cut into cells, for a search for grids of one size.
pub(super) struct CutLines {
    lines: Vec<Vec<char>>,
    rows: usize,
    cols: usize,
}

impl CutLines {
    /// `text` has been through [`super::plain_text`].
    pub(super) fn new(text: &str, layout: Layout, like: &Grid) -> Self {
        let has_words_for_cells =
            layout == Layout::Characters && (text.contains("true") || text.contains("false"));
        let text = if has_words_for_cells {
            &text.replace("true", "1").replace("false", "0")
        } else {
            text
        };
        let lines = text
            .split(['\n', '\r', '\u{c}'])
            .filter(|line| !line.is_empty());
        Self {
            lines: lines.map(|line| layout.cut(line, like.cols())).collect(),
            rows: like.rows(),
            cols: like.cols(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Every picture, even those that overlap, by its first line.
    pub(super) fn pictures(&self) -> impl DoubleEndedIterator<Item = Picture> {
        (0..self.len()).filter_map(|line| Some(self.picture_at(line, |_, _| true)?.picture))
    }

    /// The picture that begins on a line. `fits` can turn it down after any row.
    pub(super) fn picture_at(
        &self,
        first: usize,
        fits: impl Fn(usize, &[char]) -> bool,
    ) -> Option<Found> {
        // Every second line may be a rule between rows.
        self.spaced_picture_at(first, 1, &fits)
            .or_else(|| self.spaced_picture_at(first, 2, &fits))
    }

    fn spaced_picture_at(
        &self,
        first: usize,
        spacing: usize,
        fits: &impl Fn(usize, &[char]) -> bool,
    ) -> Option<Found> {
        let last = first + (self.rows - 1) * spacing;
        if last >= self.len() {
            return None;
        }
        let mut cells = Vec::new();
        for row in 0..self.rows {
            let at = first + row * spacing;
            let line = &self.lines[at];
            let (label, row_cells) = line.split_at(line.len().checked_sub(self.cols)?);
            // A heading or a prompt may share the first row's line.
            let continues =
                row == 0 || is_label(label, row) && (spacing == 1 || is_rule(&self.lines[at - 1]));
            if !continues || !fits(row, row_cells) {
                return None;
            }
            cells.extend(row_cells);
        }
        Some(Found {
            picture: Picture {
                cols: self.cols,
                cells,
            },
            next_line: last + 1,
        })
    }
}

fn is_rule(line: &[char]) -> bool {
    line.iter().all(|symbol| "-+=_".contains(*symbol))
}

/// Nothing, or the row's number from 0 or 1, or a letter, perhaps after a word such as `row`.
fn is_label(label: &[char], row: usize) -> bool {
    if label.is_empty() {
        return true;
    }
    let digits: String = label
        .iter()
        .filter(|symbol| symbol.is_ascii_digit())
        .collect();
    let is_numbered = digits
        .parse::<usize>()
        .is_ok_and(|number| number == row || number == row + 1);
    let is_word = |symbol: &char| symbol.is_alphabetic() || u32::from(*symbol) >= FIRST_WORD_SYMBOL;
    let is_lettered = label.len() <= MAX_LETTERED_LABEL_LENGTH
        && label.iter().all(is_word)
        && label.last() != Some(&'x');
    is_numbered && label.len() <= MAX_LABEL_LENGTH || is_lettered
}
