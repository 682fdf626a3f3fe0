//! Moving AI's `.map` files, in which `G` and `S` are terrain, not markers.

use super::legend::Legend;
use super::lines::Line;
use super::{MazeFile, ReadError, rows};
use crate::Grid;

pub(super) fn is_map(text: &str) -> bool {
    let mut words = text.split_whitespace();
    ["type", "octile"].iter().all(|expected| {
        words
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(expected))
    })
}

pub(super) fn read(mut lines: Vec<Line<'_>>) -> Result<MazeFile, ReadError> {
    let missing = |key: &str| {
        ReadError::new(
            1,
            format!("begins a Moving AI map that has no `{key}` line"),
        )
    };
    let map = lines
        .iter()
        .position(|line| line.content().eq_ignore_ascii_case("map"))
        .ok_or_else(|| missing("map"))?;
    let body = lines.split_off(map + 1);
    let value = |key: &str| {
        let mut stated = lines.iter().filter_map(|line| {
            Some((
                line,
                line.content()
                    .to_ascii_lowercase()
                    .strip_prefix(key)?
                    .trim()
                    .parse::<usize>()
                    .ok()?,
            ))
        });
        stated.next().ok_or_else(|| missing(key))
    };
    let ((line, height), (_, width)) = (value("height")?, value("width")?);
    Grid::walls(height, width).map_err(|error| line.error(format!("is refused: {error}")))?;

    let legend = Legend {
        walls: "@OTW".into(),
        open: ".GS".into(),
        starts: String::new(),
        goals: String::new(),
    };
    let file = legend.read(&rows::separated(body)?)?;
    let (rows, cols) = (file.grid.rows(), file.grid.cols());
    if (rows, cols) != (height, width) {
        return Err(line.error(format!(
            "says the map is {height} x {width}, but it is {rows} x {cols}"
        )));
    }
    Ok(file)
}
