//! Judges `mazeGenerator` and `Maze()` over many samples.

use std::cmp::Ordering;
use std::collections::HashSet;

use mazegrade_core::{Grid, Pos};

use super::judge::GENERATOR;
use super::last_picture::is_joined;
use super::program::Run;
use crate::Part;
use crate::catalogue::Name;
use crate::rubric::Rubric;

pub(super) const SAMPLES: usize = 200;
/// A literal dig ends on its entry 36 times in 100. Of 200 samples, 60 in 100 is seven standard deviations more.
const MOST_PERCENT_WITHOUT_EXIT: usize = 60;

/// A square of at least 3 x 3 that is drawn with the handout's symbols. Anything but `#` is open.
pub(super) fn square(text: &str) -> Option<Grid> {
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let is_square = rows.len() >= 3 && rows.iter().all(|row| row.len() == rows.len() && !row.contains(&'\0'));
    Grid::from_fn(rows.len(), rows.len(), |pos| is_square && rows[pos.row][pos.col] != '#').ok().filter(|_| is_square)
}

fn entry(grid: &Grid) -> Pos {
    Pos::new(grid.rows() / 2, 0)
}

fn open_border(grid: &Grid) -> usize {
    grid.border().filter(|&pos| grid.is_open(pos)).count()
}

fn varies(samples: &[Grid]) -> bool {
    samples.iter().collect::<HashSet<_>>().len() > 1
}

/// Most digs come out, and some of them on the far sides. In a large maze those are too rare to count on.
fn reaches_border(samples: &[Grid]) -> bool {
    let is_far = |grid: &Grid| grid.rows() > 40 || grid.border().any(|pos| pos.col > 0 && grid.is_open(pos));
    let without_exit = samples.iter().filter(|grid| open_border(grid) < 2).count();
    !varies(samples) || 100 * without_exit <= MOST_PERCENT_WITHOUT_EXIT * samples.len() && samples.iter().any(is_far)
}

const fn flaw(id: &'static str, behaviour: &'static str, hint: &'static str) -> Name {
    Name { id, behaviour, hint }
}

type Check = fn(&[Grid]) -> bool;

/// What a dig must be like, each with the flaw of one that is not. The most basic come first.
#[rustfmt::skip]
const DIG: [(Check, Name); 7] = [
    (varies,
     flaw("never-varies", "has a generator that never varies", "Where do its random numbers come from, and is the seed fixed?")),
    (|samples| samples.iter().all(is_joined),
     flaw("noise", "has a generator that scatters noise: its open cells are not one dug passage", "Each cell that is opened should be beside the one before.")),
    (|samples| samples.iter().all(|grid| grid.is_open(entry(grid))),
     flaw("wrong-entry", "has a generator with the wrong entry", "The handout gives the entry's row and column.")),
    (|samples| samples.iter().all(|grid| !grid.is_open(entry(grid)) || grid.is_open(entry(grid).offset(0, 1))),
     flaw("first-move", "has a generator whose first move is not to the right", "The first move is not a random one.")),
    (|samples| samples.iter().all(|grid| open_border(grid) <= 2),
     flaw("past-border", "has a generator that digs on past the border", "On which of the four borders does the digging stop?")),
    (|samples| [Ordering::Less, Ordering::Greater].iter().all(|&way| samples.iter().any(|grid| grid.open_cells().any(|pos| pos.row.cmp(&entry(grid).row) == way))) || samples[0].rows() < 5,
     flaw("few-directions", "has a generator that does not dig in all four directions", "Which numbers can your random choice give, and where does each lead?")),
    (reaches_border,
     flaw("stops-early", "has a generator that stops early, before it reaches the border", "When does the digging loop end?")),
];
const RETURNS: Name = flaw(
    "returns-null",
    "has a generator that returns null, or no square of `#` and `0`",
    "What does mazeGenerator return?",
);
const CONSTRUCTS: Name = flaw(
    "constructor",
    "has a `Maze()` that does not keep a generated maze and its size",
    "What does the constructor do with the generator's result?",
);

pub(super) struct Verdict {
    pub(super) part: Part,
    /// The most basic thing that is wrong, unless it is a crash.
    pub(super) flaw: Option<Name>,
    /// Whether `Maze()` always gives a maze.
    pub(super) constructs: bool,
}

pub(super) fn judge(rubric: &Rubric, run: &Run) -> Verdict {
    let [held, returned] = [0, 1]
        .map(|first| run.results.iter().skip(first).step_by(2).filter_map(|text| square(text)).collect::<Vec<_>>());
    let constructs = held.len() == SAMPLES;
    // A generator may dig in the object's own matrix, and then only its first maze is a fresh one.
    let dug =
        DIG.map(|(check, name)| ([&held, &returned].iter().any(|samples| !samples.is_empty() && check(samples)), name));
    let keeps = constructs && (varies(&held) || !varies(&returned));
    let checks = [&[(returned.len() == SAMPLES, RETURNS)][..], &dug, &[(keeps, CONSTRUCTS)]].concat();
    let flaws: Vec<Name> = checks.iter().filter(|(passed, _)| !passed).map(|(_, name)| *name).collect();

    let passed = checks.len() - flaws.len();
    let mut summary = format!("{passed} of {} checks hold over {SAMPLES} samples", checks.len());
    match (&run.stop, flaws.first()) {
        (Some(stop), Some(_)) => summary += &format!("; the program {stop}"),
        (None, Some(first)) => summary += &format!("; the program {}", first.behaviour),
        (_, None) => {}
    }
    Verdict {
        part: rubric.share(GENERATOR, passed, checks.len(), summary),
        flaw: flaws.first().copied().filter(|_| run.stop.is_none() || run.results.iter().any(|text| text == "null")),
        constructs,
    }
}
