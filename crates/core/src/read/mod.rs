//! The one maze reader. It takes the forms that people write mazes in, and refuses to guess.

mod census;
mod drawing;
mod legend;
mod lines;
mod literal;
mod moving_ai;
mod preamble;
mod rows;
mod stand_ins;

pub use legend::Legend;

use crate::{Grid, Notation, Pos};
use census::Census;
use lines::Line;

/// What is wrong with a maze's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {problem}", self.subject())]
pub struct ReadError {
    /// The line, counted from 1.
    pub line: usize,
    /// The rest of a sentence that begins with the line's number.
    pub problem: String,
    /// Where it is about several lines.
    last_line: Option<usize>,
}

impl ReadError {
    fn subject(&self) -> String {
        match self.last_line {
            Some(last) => format!("lines {} to {last}", self.line),
            None => format!("line {}", self.line),
        }
    }

    fn new(line: usize, problem: impl Into<String>) -> Self {
        Self {
            line,
            problem: problem.into(),
            last_line: None,
        }
    }
}

/// What the user has said about a file's symbols.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// Decides which digit is the wall in a grid of digits.
    pub notation: Option<Notation>,
    /// Each symbol of a wall. They come before `notation`.
    pub walls: Option<&'a str>,
    /// The symbol of an open cell.
    pub open: Option<char>,
    /// The start's marker.
    pub start: Option<char>,
    /// The goal's marker.
    pub goal: Option<char>,
}

impl Hints<'_> {
    fn symbols(&self) -> impl Iterator<Item = char> {
        let others = [self.open, self.start, self.goal].into_iter().flatten();
        self.walls.unwrap_or_default().chars().chain(others)
    }

    fn names(&self, symbol: char) -> bool {
        self.symbols().any(|named| named == symbol)
    }
}

/// A maze file's content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeFile {
    /// The open cells and walls.
    pub grid: Grid,
    /// The symbols that were taken as wall and open.
    pub legend: Legend,
    /// The start's marker and its cell.
    pub start: Option<(char, Pos)>,
    /// The goal's marker and its cell.
    pub goal: Option<(char, Pos)>,
}

/// Whether a grid in this notation can have no separators or brackets, since those are its cells.
pub fn is_verbatim(notation: Notation) -> bool {
    let symbols = [notation.wall, notation.open];
    symbols
        .into_iter()
        .any(|symbol| symbol == ' ' || stand_ins::is_punctuation(symbol))
}

/// Reads a bare grid in a handout's notation: packed, separated, or as an array literal.
///
/// ```
/// use mazegrade_core::{Assignment::Rat, read};
/// assert_eq!(read::grid("{{1, 0}, {1, 1}}", Rat), read::grid("10\n11", Rat));
/// assert_eq!(read::grid("10\n11\n1", Rat).unwrap_err().to_string(), "line 3 has 1 cell, not 2");
/// ```
pub fn grid(text: &str, notation: impl Into<Notation>) -> Result<Grid, ReadError> {
    let notation = notation.into();
    if is_verbatim(notation) {
        return Ok(Legend::of(notation)
            .read(&rows::verbatim(lines::split(text)?, notation))?
            .grid);
    }
    let mut lines = if literal::is_literal(text) {
        literal::rows(text)?
    } else {
        lines::split(text)?
    };
    // The text is known to be one grid, so an empty line cannot be the gap between two.
    lines.retain(|line| !line.content().is_empty());
    Ok(Legend::of(notation).read(&rows::separated(lines)?)?.grid)
}

/// Reads a maze file, which may also have a title, a size header, markers and other symbols.
///
/// ```
/// use mazegrade_core::{Pos, read};
///
/// let file = read::file("Lab 1\n3 4\n####\n#SG#\n####\n", read::Hints::default())?;
/// assert_eq!(file.goal, Some(('G', Pos::new(1, 2))));
/// # Ok::<(), read::ReadError>(())
/// ```
pub fn file(text: &str, hints: Hints<'_>) -> Result<MazeFile, ReadError> {
    if hints.symbols().any(stand_ins::is_punctuation) {
        return stand_ins::read(text, hints, file);
    }
    if moving_ai::is_map(text) {
        return moving_ai::read(lines::split(text)?);
    }
    if literal::is_literal(text) {
        return body(literal::rows(text)?, hints, false);
    }
    let mut lines = lines::split(text)?;
    let header = preamble::remove(&mut lines, hints)?;
    let file = body(lines, hints, true)?;
    header.map_or(Ok(()), |header| header.check(&file.grid))?;
    Ok(file)
}

fn body(
    lines: Vec<Line<'_>>,
    hints: Hints<'_>,
    may_be_unwrapped: bool,
) -> Result<MazeFile, ReadError> {
    let census = Census::of(&lines);
    if census.is_line_drawing(hints) {
        let rows = drawing::rows(&lines)?;
        let hints = Hints {
            walls: Some("#"),
            open: Some('.'),
            ..hints
        };
        return Legend::choose(&Census::of(&rows), &rows, hints)?.read(&rows);
    }
    let legend = Legend::choose(&census, &lines, hints)?;
    let mut rows = match legend.open.as_str() {
        " " => rows::space_is_open(lines)?,
        _ if census.has_separator() => rows::separated(lines)?,
        _ => rows::packed(lines)?,
    };
    if may_be_unwrapped && census.has('#') {
        rows::fold_square(&mut rows);
    }
    legend.read(&rows)
}
