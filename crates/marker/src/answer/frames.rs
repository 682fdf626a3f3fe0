//! Finds the pictures of a maze in what a Java program printed.

use mazegrade_core::{Grid, Pos};

use crate::picture::{Layout, Picture, Sheet};

/// How a program draws a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    layout: Layout,
    pub(super) wall: char,
    pub(super) open: char,
}

impl Style {
    pub(super) const HANDOUT: Self = Self { layout: Layout::Characters, wall: '#', open: '0' };

    /// Each style in which `output` shows exactly this unsolved grid, the plainest first.
    pub(super) fn showing<'a>(output: &'a str, grid: &'a Grid) -> impl Iterator<Item = Self> + 'a {
        let example = |open| grid.cells().find(|&pos| grid.is_open(pos) == open);
        let (wall_at, open_at) = (example(false), example(true));
        Layout::all().filter_map(move |layout| {
            let sheet = Sheet::new(output, layout, grid.rows(), grid.cols());
            (0..sheet.line_count()).find_map(|line| {
                let (picture, _) = sheet.picture_at(line, |_, _| true)?;
                let (wall, open) = (wall_at.map_or('#', |pos| picture.at(pos)), picture.at(open_at?));
                let is_exact = grid.cells().all(|pos| picture.at(pos) == if grid.is_open(pos) { open } else { wall });
                (is_exact && wall != open && wall != '0').then_some(Self { layout, wall, open })
            })
        })
    }

    /// Every picture of the grid, in order. One in which some walls are overwritten still counts.
    pub(super) fn frames(self, output: &str, grid: &Grid) -> Vec<Picture> {
        let sheet = Sheet::new(output, self.layout, grid.rows(), grid.cols());
        let lost_walls = |row: usize, cells: &[char]| {
            cells
                .iter()
                .enumerate()
                .filter(|&(col, &cell)| cell != self.wall && !grid.is_open(Pos::new(row, col)))
                .count()
        };
        let intact_at = |line| sheet.picture_at(line, |row, cells| lost_walls(row, cells) == 0);
        let damaged_at = |line| {
            let is_maze_row =
                |cells: &[char]| cells.iter().all(|&cell| [self.wall, self.open, 'x', 'X'].contains(&cell));
            let (picture, next) = sheet.picture_at(line, |_, cells| is_maze_row(cells))?;
            let walls_kept = grid.cells().filter(|&pos| picture.at(pos) == self.wall && !grid.is_open(pos)).count();
            let is_this_maze = 2 * walls_kept >= grid.area() - grid.count_open();
            (is_this_maze && (line + 1..next).all(|later| intact_at(later).is_none())).then_some((picture, next))
        };
        let (mut frames, mut line) = (Vec::new(), 0);
        while line < sheet.line_count() {
            let found = intact_at(line).or_else(|| damaged_at(line));
            line = found.as_ref().map_or(line + 1, |(_, next)| *next);
            frames.extend(found.map(|(picture, _)| picture));
        }
        frames
    }
}

/// The styles in which a program may draw, learnt from its `print()`.
pub(super) struct Styles(Vec<Style>);

impl Styles {
    /// A dead end drawn as a space shows only when columns are counted, so one such style is kept too.
    pub(super) fn learn(output: &str, grid: &Grid) -> Self {
        let mut styles: Vec<Style> = Style::showing(output, grid).take(1).collect();
        styles.extend(Style::showing(output, grid).find(|style| matches!(style.layout, Layout::Columns { .. })));
        styles.push(Style::HANDOUT);
        styles.dedup();
        Self(styles)
    }

    /// The frames of a walk, the picture that `print()` gave after it, and the style that finds the most.
    pub(super) fn read(&self, during: &str, after: &str, grid: &Grid) -> Shown {
        let shown = self.0.iter().rev().map(|&style| Shown {
            style,
            frames: style.frames(during, grid),
            after: style.frames(after, grid).pop(),
        });
        shown
            .max_by_key(|shown| shown.frames.len() + usize::from(shown.after.is_some()))
            .expect("there is always the handout's style")
    }
}

/// What a program showed of one walk.
pub(super) struct Shown {
    pub(super) style: Style,
    pub(super) frames: Vec<Picture>,
    pub(super) after: Option<Picture>,
}

impl Shown {
    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &Picture> {
        self.frames.iter().chain(&self.after)
    }

    /// For each picture, the cells that are marked in any way for the first time.
    pub(super) fn newly_touched(&self, grid: &Grid) -> Vec<Vec<Pos>> {
        let mut untouched: Vec<Pos> = grid.open_cells().collect();
        self.all()
            .map(|picture| untouched.extract_if(.., |pos| picture.at(*pos) != self.style.open).collect())
            .collect()
    }

    pub(super) fn overwritten_wall(&self, grid: &Grid) -> Option<Pos> {
        let walls: Vec<Pos> = grid.cells().filter(|&pos| !grid.is_open(pos)).collect();
        self.all().find_map(|picture| walls.iter().copied().find(|&pos| picture.at(pos) != self.style.wall))
    }
}

impl Default for Styles {
    fn default() -> Self {
        Self(vec![Style::HANDOUT])
    }
}

/// Whether the output has any table of the grid's size.
pub(super) fn has_table(output: &str, grid: &Grid) -> bool {
    let sheet = Sheet::new(output, Layout::Characters, grid.rows(), grid.cols());
    (0..sheet.line_count()).any(|line| sheet.picture_at(line, |_, _| true).is_some())
}
