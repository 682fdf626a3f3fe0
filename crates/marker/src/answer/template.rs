//! Reads the end of a program's output by an instructor's templates. Every match runs backwards,
//! and takes `text` up to where the piece ends.

use std::cell::Cell;

use mazegrade_core::{Direction, Maze, Rules};
use mazegrade_grader::assignment::{Contract, Field, Piece, Question, Template};

use super::printed_grid::grid_before;

/// The pieces that one reading may try, so that `{any}` cannot make it quadratic.
const WORK: usize = 2_000_000;

/// What one field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(Field, i64),
    Moves(Vec<Direction>),
    /// Each cell's row and column, as printed.
    Path(Vec<[i64; 2]>),
    /// Row by row.
    Grid(Vec<char>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The fields of each answer. Only `all` has more than one.
    Answers(Vec<Vec<Value>>),
    NoPath(Vec<Value>),
    Unreadable,
}

pub(super) struct Reader<'a> {
    rules: &'a Rules,
    contract: &'a Contract,
    maze: &'a Maze,
    work_left: Cell<usize>,
}

/// The text before a match, and the match's values from last to first.
type Fit<'t> = (&'t str, Vec<Value>);

impl<'a> Reader<'a> {
    pub(super) fn new(rules: &'a Rules, contract: &'a Contract, maze: &'a Maze) -> Self {
        Self {
            rules,
            contract,
            maze,
            work_left: Cell::new(WORK),
        }
    }

    /// The longer fit of the two templates.
    pub(super) fn read(&self, text: &str) -> Reading {
        let no_path = self.contract.no_path.as_ref();
        let is_silence =
            no_path.is_some_and(|template| template.fill(|_| "?".into()).trim().is_empty());
        let denial = no_path
            .filter(|_| !is_silence)
            .and_then(|template| self.fit(&template.0, text, true));
        let denial =
            denial.filter(|(_, values)| values.iter().all(|value| self.shows_no_path(value)));
        let answers = self.answers(text);
        match (answers, denial) {
            (Some((before, answers)), Some((rest, _)))
                if before.trim_end().len() < rest.trim_end().len() =>
            {
                Reading::Answers(answers)
            }
            (_, Some((_, values))) => Reading::NoPath(values),
            (Some((_, answers)), None) => Reading::Answers(answers),
            (None, None) if is_silence => Reading::NoPath(Vec::new()),
            (None, None) => Reading::Unreadable,
        }
    }

    fn shows_no_path(&self, value: &Value) -> bool {
        let Value::Grid(cells) = value else {
            return true;
        };
        let (grid, mark) = (self.maze.grid(), self.contract.mark);
        let shown = || {
            grid.cells()
                .zip(cells)
                .filter(|(pos, _)| *pos != self.maze.start())
        };
        let is_the_maze = mark == self.rules.notation.open
            && shown().all(|(pos, &cell)| (cell == mark) == grid.is_open(pos));
        is_the_maze && self.contract.no_path != Some(self.contract.output.clone())
            || shown().all(|(_, &cell)| cell != mark)
    }

    fn answers<'t>(&self, mut text: &'t str) -> Option<(&'t str, Vec<Vec<Value>>)> {
        let mut answers = Vec::new();
        while let Some((before, values)) = self.fit(&self.contract.output.0, text, true) {
            let has_moved = before.trim_end().len() < text.trim_end().len();
            if !has_moved && !answers.is_empty() {
                break;
            }
            answers.push(values);
            text = before;
            if self.contract.question != Question::All {
                break;
            }
        }
        answers.reverse();
        (!answers.is_empty()).then_some((text, answers))
    }

    /// `is_whole` asks that the match not begin inside a word or number.
    fn fit<'t>(&self, pieces: &[Piece], text: &'t str, is_whole: bool) -> Option<Fit<'t>> {
        self.work_left.set(self.work_left.get().checked_sub(1)?);
        let Some((last, earlier)) = pieces.split_last() else {
            return Some((text, Vec::new()));
        };
        let go_on = |rest: &'t str, value: Option<Value>| {
            if earlier.is_empty() && is_whole && !is_boundary(text, rest.len()) {
                return None;
            }
            let (before, mut values) = self.fit(earlier, rest, is_whole)?;
            values.extend(value);
            Some((before, values))
        };
        match last {
            Piece::Text(words) => go_on(words_before(text, words)?, None),
            Piece::Field(Field::Any) => {
                let mut ends = (0..=text.len())
                    .rev()
                    .filter(|&end| text.is_char_boundary(end) && is_boundary(text, end));
                // White space is skipped anyway.
                let is_new =
                    |end: usize| end == text.len() || !text[end..].starts_with(char::is_whitespace);
                ends.find_map(|end| is_new(end).then(|| go_on(&text[..end], None))?)
            }
            Piece::Field(Field::Grid) => {
                let (rest, cells) = grid_before(text, self.rules, self.contract, self.maze)?;
                go_on(rest, Some(Value::Grid(cells)))
            }
            Piece::Field(Field::Moves) => {
                let (rest, moves) = self.moves_before(text)?;
                go_on(rest, Some(Value::Moves(moves)))
            }
            Piece::Field(Field::Path) => {
                let (rests, mut cells) = self.cells_before(text);
                // The longest path first. A shorter one leaves numbers for the fields before it.
                for rest in rests.into_iter().rev() {
                    if let Some((before, mut values)) = go_on(rest, None) {
                        cells.reverse();
                        values.push(Value::Path(cells));
                        return Some((before, values));
                    }
                    cells.pop();
                }
                None
            }
            Piece::Field(field) => {
                let (rest, number) = number_before(text)?;
                let unsigned = rest.strip_suffix('-').filter(|before| {
                    !before.ends_with(|it: char| it.is_alphanumeric() || "-)".contains(it))
                });
                let is_in_template = matches!(earlier.last(), Some(Piece::Text(words)) if words.trim_end().ends_with('-'));
                match unsigned.filter(|_| !is_in_template) {
                    Some(before) => go_on(before, Some(Value::Number(*field, -number))),
                    None => go_on(rest, Some(Value::Number(*field, number))),
                }
            }
        }
    }

    /// One word of letters, or single letters with white space between them.
    fn moves_before<'t>(&self, text: &'t str) -> Option<(&'t str, Vec<Direction>)> {
        let word_before = |text: &'t str| {
            let text = text.trim_end();
            let rest = text.trim_end_matches(|letter| Direction::of_letter(letter).is_some());
            (rest.len() < text.len()).then(|| (rest, text.len() - rest.len()))
        };
        let Some((mut rest, length)) = word_before(text) else {
            return self
                .maze
                .is_goal(self.maze.start())
                .then_some((text, Vec::new()));
        };
        while length == 1
            && let Some((before, 1)) =
                word_before(rest).filter(|(before, _)| is_boundary(rest, before.len()))
            && (self.contract.question != Question::All || !rest[before.len()..].contains('\n'))
        {
            rest = before;
        }
        Some((
            rest,
            text[rest.len()..]
                .chars()
                .filter_map(Direction::of_letter)
                .collect(),
        ))
    }

    /// As many cells as there are, from the last, and the text before each.
    fn cells_before<'t>(&self, mut text: &'t str) -> (Vec<&'t str>, Vec<[i64; 2]>) {
        let Contract {
            cell: Template(pieces),
            between,
            first_index,
            question,
            ..
        } = self.contract;
        let start = <[usize; 2]>::from(self.maze.start()).map(|index| (index + first_index) as i64);
        let (mut rests, mut cells) = (Vec::new(), Vec::new());
        // Reading cells takes linear time, and is not counted as work.
        let work_left = self.work_left.replace(usize::MAX);
        while let Some((rest, values)) = self.fit(pieces, text, false) {
            let mut cell = [0; 2];
            for value in values {
                if let Value::Number(field, number) = value {
                    cell[usize::from(field == Field::Col)] = number;
                }
            }
            rests.push(rest);
            cells.push(cell);
            // Nothing else may part one path from the one before it.
            let begins_a_path =
                *question == Question::All && cell == start && between.trim().is_empty();
            match words_before(rest, between).filter(|_| !begins_a_path) {
                Some(before) => text = before,
                None => break,
            }
        }
        self.work_left
            .set(work_left.saturating_sub(cells.len() / 4));
        (rests, cells)
    }
}

/// Whether a cut here falls inside no word or number, such as `164` or `1.5`.
pub(super) fn is_boundary(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let splits_word =
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
    let splits_decimal = before
        .strip_suffix('.')
        .is_some_and(|whole| whole.ends_with(is_digit))
        && after.starts_with(is_digit);
    !splits_word && !splits_decimal
}

/// White space and letter case are free.
fn words_before<'t>(mut text: &'t str, words: &str) -> Option<&'t str> {
    for wanted in words.chars().rev().filter(|symbol| !symbol.is_whitespace()) {
        text = text
            .trim_end()
            .strip_suffix(|symbol: char| symbol.to_lowercase().eq(wanted.to_lowercase()))?;
    }
    Some(text)
}

fn number_before(text: &str) -> Option<(&str, i64)> {
    let text = text.trim_end();
    let rest = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (rest.len() < text.len()).then(|| (rest, text[rest.len()..].parse().unwrap_or(i64::MAX)))
}
