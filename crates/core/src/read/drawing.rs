//! Line drawings, such as `+--+`, whose walls lie between the rooms. Each post, wall and room
//! becomes one cell.

use std::ops::Range;

use super::ReadError;
use super::lines::Line;

fn is_stroke(symbol: char) -> bool {
    "-|─│━┃═║".contains(symbol)
}

fn is_post(symbol: char) -> bool {
    symbol == '+' || ('\u{2500}'..='\u{257f}').contains(&symbol) && !is_stroke(symbol)
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

/// The stretches of text that each make one row or column: a post's, then what lies up to the next.
fn bands(posts: &[usize]) -> Option<Vec<Range<usize>>> {
    let (&first, &last) = (posts.iter().min()?, posts.iter().max()?);
    let offsets = posts.iter().map(|post| post - first);
    let pitch = offsets.fold(0, greatest_common_divisor);
    if pitch < 2 {
        return None;
    }
    let each = (first..=last).step_by(pitch);
    let mut bands: Vec<_> = each
        .flat_map(|post| [post..post + 1, post + 1..post + pitch])
        .collect();
    bands.pop();
    Some(bands)
}

/// Rows of `#`, `.` and whatever else stands in the rooms.
pub(super) fn rows(lines: &[Line<'_>]) -> Result<Vec<Line<'static>>, ReadError> {
    let text: Vec<Vec<char>> = lines
        .iter()
        .map(|line| line.text.chars().collect())
        .collect();
    let (mut post_rows, mut post_cols) = (Vec::new(), Vec::new());
    for (row, symbols) in text.iter().enumerate() {
        for (col, _) in symbols.iter().enumerate().filter(|(_, it)| is_post(**it)) {
            post_rows.push(row);
            post_cols.push(col);
        }
    }
    let first_drawn = lines.iter().find(|line| !line.text.trim().is_empty());
    let first_drawn = first_drawn.map_or(1, |line| line.number);
    let (Some(row_bands), Some(col_bands)) = (bands(&post_rows), bands(&post_cols)) else {
        let problem = "is part of a line drawing without evenly spaced `+` at its corners; draw \
                       each wall as a `#` cell";
        return Err(ReadError::new(first_drawn, problem));
    };
    let [row_span, col_span] =
        [&row_bands, &col_bands].map(|bands| bands[0].start..bands[bands.len() - 1].end);
    let size = crate::Grid::walls(row_bands.len(), col_bands.len());
    size.map_err(|error| ReadError::new(first_drawn, format!("is refused: {error}")))?;
    // Only an opening's spaces can be missing from the ends of the lines.
    if row_span.len() * col_span.len() > 4 * text.iter().map(Vec::len).sum::<usize>() {
        let problem = "begins a line drawing whose lines are far from equal in length";
        return Err(ReadError::new(first_drawn, problem));
    }
    for (row, symbols) in text.iter().enumerate() {
        let is_outside = |&(col, symbol): &(usize, &char)| {
            let is_inside = row_span.contains(&row) && col_span.contains(&col);
            !is_inside && !symbol.is_whitespace()
        };
        if let Some((_, symbol)) = symbols.iter().enumerate().find(is_outside) {
            let symbol = symbol.escape_debug();
            return Err(lines[row].error(format!("has `{symbol}` outside the line drawing")));
        }
    }

    let mut rows = Vec::new();
    for band in row_bands {
        let line = &lines[band.start];
        let cells = col_bands.iter().enumerate().map(|(index, cols)| {
            let is_corner = index % 2 == 0 && rows.len() % 2 == 0;
            let symbols = text[band.clone()]
                .iter()
                .flat_map(|row| cols.clone().map(|col| row.get(col).copied().unwrap_or(' ')));
            cell(symbols.collect(), is_corner).ok_or_else(|| {
                let column = cols.start + 1;
                line.error(format!(
                    "has part of a wall, or two markers, at column {column}"
                ))
            })
        });
        let text = cells.collect::<Result<String, _>>()?.into();
        rows.push(Line { text, ..*line });
    }
    Ok(rows)
}

fn cell(mut symbols: Vec<char>, is_corner: bool) -> Option<char> {
    let is_drawn = |&symbol: &char| is_stroke(symbol) || is_post(symbol);
    if is_corner || symbols.iter().all(is_drawn) {
        return Some('#');
    }
    symbols.retain(|symbol| !symbol.is_whitespace());
    match symbols[..] {
        [] => Some('.'),
        [marker] if !is_drawn(&marker) => Some(marker),
        _ => None,
    }
}
