//! Finds a `{grid}` at the end of some output.

use mazegrade_core::{Maze, Notation, Rules};
use mazegrade_grader::assignment::Contract;

/// The text before it, and its cells row by row. They are all symbols of the assignment's.
pub(super) fn grid_before<'t>(
    text: &'t str,
    rules: &Rules,
    contract: &Contract,
    maze: &Maze,
) -> Option<(&'t str, Vec<char>)> {
    let Notation { wall, open } = rules.notation;
    let [start, goal] = rules.markers();
    let alphabet: Vec<char> = [
        Some(wall),
        Some(open),
        Some(contract.mark),
        contract.tried,
        start,
        goal,
    ]
    .into_iter()
    .flatten()
    .collect();
    if alphabet.contains(&' ') {
        return by_lines(text, &alphabet, rules.notation, contract, maze);
    }
    let is_filler = |symbol: char| symbol.is_whitespace() || contract.separator.contains(symbol);
    let mut symbols = text
        .char_indices()
        .rev()
        .filter(|&(_, symbol)| !is_filler(symbol));
    let (mut cells, mut begin) = (Vec::new(), text.len());
    while cells.len() < maze.grid().area() {
        let (at, symbol) = symbols
            .next()
            .filter(|(_, symbol)| alphabet.contains(symbol))?;
        cells.push(symbol);
        begin = at;
    }
    cells.reverse();
    Some((&text[..begin], cells))
}

/// Where a space is a cell, the rows are lines. Spaces at their ends, and whole rows of them at
/// the bottom, may be missing.
fn by_lines<'t>(
    text: &'t str,
    alphabet: &[char],
    notation: Notation,
    contract: &Contract,
    maze: &Maze,
) -> Option<(&'t str, Vec<char>)> {
    let grid = maze.grid();
    let pitch = 1 + contract.separator.chars().count();
    let read = |blank_rows: usize| {
        let mut rest = text.trim_end();
        let mut rows = vec![vec![' '; grid.cols()]; grid.rows()];
        for row in rows.iter_mut().rev().skip(blank_rows) {
            let (before, line) = rest.rsplit_once('\n').unwrap_or(("", rest));
            for (col, symbol) in line.trim_end().chars().step_by(pitch).enumerate() {
                *row.get_mut(col).filter(|_| alphabet.contains(&symbol))? = symbol;
            }
            rest = before;
        }
        Some((
            &text[..(rest.len() + 1).min(text.trim_end().len()) * usize::from(!rest.is_empty())],
            rows.concat(),
        ))
    };
    let is_invisible = |row: &usize| {
        let mut cells = grid.cells().skip(row * grid.cols()).take(grid.cols());
        notation.wall == ' ' || cells.all(|pos| grid.is_open(pos))
    };
    let most_blank = (1..grid.rows()).rev().take_while(is_invisible).count();
    let keeps_walls = |(_, cells): &(&str, Vec<char>)| {
        grid.cells()
            .zip(cells)
            .all(|(pos, &cell)| (cell == notation.wall) != grid.is_open(pos))
    };
    // Rows that are all open look alike, so the start's mark has to say where the grid begins.
    let shows_start = |(_, cells): &(&str, Vec<char>)| {
        cells[maze.start().row * grid.cols() + maze.start().col] != ' '
    };
    let fitting = || (0..=most_blank).filter_map(read).filter(keeps_walls);
    fitting()
        .find(shows_start)
        .or_else(|| fitting().next())
        .or_else(|| read(0))
}
