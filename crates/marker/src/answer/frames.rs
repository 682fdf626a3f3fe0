//! Finds the pictures of a maze that a program printed during a walk.

use mazegrade_core::{Grid, Notation, Pos};

use super::layout::Layout;
use super::picture::{CutLines, Found, Picture};

/// What the handout marks a path with.
pub(crate) const PATH_SYMBOLS: [char; 2] = ['x', 'X'];

/// How a program draws a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Appearance {
    layout: Layout,
    pub(crate) notation: Notation,
}

impl Appearance {
    pub(crate) fn plain(notation: Notation) -> Self {
        Self {
            layout: Layout::Characters,
            notation,
        }
    }

    /// Each appearance in which `output` shows exactly this unsolved grid, the plainest first.
    /// `given` is the notation that the program got it in.
    pub(crate) fn showing(
        output: &str,
        grid: &Grid,
        given: Notation,
    ) -> impl Iterator<Item = Self> {
        let example = |is_open| grid.cells().find(|&pos| grid.is_open(pos) == is_open);
        let (wall_at, open_at) = (example(false), example(true));
        let notation_of = move |picture: Picture| {
            let wall = wall_at.map_or(given.wall, |pos| picture.at(pos));
            let notation = Notation {
                wall,
                open: picture.at(open_at?),
            };
            let is_exact = grid
                .cells()
                .all(|pos| picture.at(pos) == notation.symbol(grid.is_open(pos)));
            (is_exact && wall != notation.open && wall != given.open).then_some(notation)
        };
        Layout::all().filter_map(move |layout| {
            let notation = CutLines::new(output, layout, grid)
                .pictures()
                .find_map(notation_of)?;
            Some(Self { layout, notation })
        })
    }

    /// Every picture of the grid, in order. One in which some walls are overwritten still counts.
    pub(crate) fn frames(self, output: &str, grid: &Grid) -> Vec<Picture> {
        let lines = CutLines::new(output, self.layout, grid);
        let mut frames = Vec::new();
        let mut line = 0;
        while line < lines.len() {
            match self
                .intact_at(&lines, line, grid)
                .or_else(|| self.damaged_at(&lines, line, grid))
            {
                Some(found) => {
                    line = found.next_line;
                    frames.push(found.picture);
                }
                None => line += 1,
            }
        }
        frames
    }

    fn intact_at(self, lines: &CutLines, line: usize, grid: &Grid) -> Option<Found> {
        lines.picture_at(line, |row, cells| {
            (0..cells.len())
                .all(|col| cells[col] == self.notation.wall || grid.is_open(Pos::new(row, col)))
        })
    }

    /// It has at least half of the walls, and does not overlap an intact one.
    fn damaged_at(self, lines: &CutLines, line: usize, grid: &Grid) -> Option<Found> {
        let Notation { wall, open } = self.notation;
        let is_cell = |cell: &char| [wall, open].contains(cell) || PATH_SYMBOLS.contains(cell);
        let found = lines.picture_at(line, |_, cells| cells.iter().all(is_cell))?;
        let walls_kept = grid
            .cells()
            .filter(|&pos| found.picture.at(pos) == wall && !grid.is_open(pos))
            .count();
        let is_this_maze = 2 * walls_kept >= grid.area() - grid.count_open();
        let overlaps = || {
            (line + 1..found.next_line).any(|later| self.intact_at(lines, later, grid).is_some())
        };
        (is_this_maze && !overlaps()).then_some(found)
    }
}

/// The appearances that one program's pictures may have, the likeliest first.
pub(crate) struct Appearances(Vec<Appearance>);

impl Appearances {
    pub(crate) fn plain(given: Notation) -> Self {
        Self(vec![Appearance::plain(given)])
    }

    /// From a picture of an unsolved grid. A dead end drawn as a space shows only when columns are
    /// counted, so one such appearance is kept too.
    pub(crate) fn learn(output: &str, grid: &Grid, given: Notation) -> Self {
        let showing = || Appearance::showing(output, grid, given);
        let mut known = Vec::from_iter(showing().next());
        known.extend(
            showing().find(|appearance| matches!(appearance.layout, Layout::Columns { .. })),
        );
        known.push(Appearance::plain(given));
        known.dedup();
        Self(known)
    }

    /// Reads a walk's output in the appearance that finds the most pictures.
    pub(crate) fn read(&self, during: &str, after: &str, grid: &Grid) -> Shown {
        let read_as = |appearance: &Appearance| Shown {
            notation: appearance.notation,
            frames: appearance.frames(during, grid),
            after: appearance.frames(after, grid).pop(),
        };
        let most = self
            .0
            .iter()
            .rev()
            .map(read_as)
            .max_by_key(|shown| shown.all().count());
        most.expect("there is always the plain one")
    }
}

/// What a program showed of one walk.
pub(crate) struct Shown {
    pub(crate) notation: Notation,
    pub(crate) frames: Vec<Picture>,
    /// What it printed when asked to, after the walk.
    pub(crate) after: Option<Picture>,
}

impl Shown {
    pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = &Picture> {
        self.frames.iter().chain(&self.after)
    }

    /// For each picture, the cells that are marked in any way for the first time.
    pub(crate) fn newly_touched(&self, grid: &Grid) -> Vec<Vec<Pos>> {
        let mut untouched: Vec<Pos> = grid.open_cells().collect();
        let mut touched = Vec::new();
        for picture in self.all() {
            touched.push(
                untouched
                    .extract_if(.., |pos| picture.at(*pos) != self.notation.open)
                    .collect(),
            );
        }
        touched
    }

    /// The first picture in which a wall is something else, and that wall.
    pub(crate) fn overwritten_wall(&self, grid: &Grid) -> Option<(&Picture, Pos)> {
        let walls: Vec<Pos> = grid.cells().filter(|&pos| !grid.is_open(pos)).collect();
        self.all().find_map(|picture| {
            let wall = walls
                .iter()
                .find(|&&pos| picture.at(pos) != self.notation.wall)?;
            Some((picture, *wall))
        })
    }
}

/// Whether the output has any table of the grid's size.
pub(crate) fn has_table(output: &str, grid: &Grid) -> bool {
    CutLines::new(output, Layout::Characters, grid)
        .pictures()
        .next()
        .is_some()
}

#[test]
fn frames_are_found_between_other_lines() {
    let grid = crate::fixtures::grid("###/.../###");
    let table = [
        (
            "###\nx..\n###\nPress Enter\n###\nxx.\n###\n",
            vec!["x..", "xx."],
        ),
        (
            "# # #\nx . .\n# # #\n# # #\nx x .\n# # #\n",
            vec!["x..", "xx."],
        ),
        ("Move 1: ###\nx..\n###\n", vec!["x.."]),
        ("#x#\nxx.\n###\n", vec!["xx."]),
        ("###\nx..\n", vec![]),
    ];
    for (output, expected) in table {
        let frames = Appearance::plain(Notation {
            wall: '#',
            open: '.',
        })
        .frames(output, &grid);
        let middle_row = |frame: &Picture| (0..3).map(|col| frame.at(Pos::new(1, col))).collect();
        assert_eq!(
            frames.iter().map(middle_row).collect::<Vec<String>>(),
            expected,
            "{output}"
        );
    }
}
