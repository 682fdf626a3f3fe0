//! Judges `mazeGenerator` and `Maze()` over many samples.

use std::collections::HashSet;

use mazegrade_core::{Grid, Notation, Pos};

use crate::Part;
use crate::answer::marked_path::cut_off_from;
use crate::exam::Exam;
use crate::explain::BugName;
use crate::language::java::Results;
use crate::language::{Observation, Stop};

pub(super) const GENERATOR: &str = "generator";
pub(super) const SAMPLES: usize = 200;
/// A literal dig ends on its entry 36 times in 100. Of 200 samples, 60 in 100 is seven standard
/// deviations more.
const MOST_PERCENT_WITHOUT_EXIT: usize = 60;
const LEAST_SIDE: usize = 3;
/// A smaller maze has too little room to dig both up and down.
const LEAST_SIDE_FOR_ALL_DIRECTIONS: usize = 5;
const LEAST_SIDE_FOR_RETURNS: usize = 10;
/// In a larger maze, a dig that comes out on a far side is too rare to count on.
const MOST_SIDE_FOR_FAR_EXITS: usize = 40;

/// Anything but a wall is open.
pub(super) fn square(text: &str, wall: char) -> Option<Grid> {
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let side = rows.len();
    if side < LEAST_SIDE
        || rows
            .iter()
            .any(|row| row.len() != side || row.contains(&'\0'))
    {
        return None;
    }
    Grid::from_fn(side, side, |pos| rows[pos.row][pos.col] != wall).ok()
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

fn is_one_passage(samples: &[Grid]) -> bool {
    let is_joined = |grid: &Grid| {
        grid.open_cells()
            .next()
            .is_some_and(|first| cut_off_from(first, &grid.open_set()).is_empty())
    };
    samples.iter().all(is_joined)
}

fn has_entry(samples: &[Grid]) -> bool {
    samples.iter().all(|grid| grid.is_open(entry(grid)))
}

fn begins_to_the_right(samples: &[Grid]) -> bool {
    samples
        .iter()
        .all(|grid| !grid.is_open(entry(grid)) || grid.is_open(entry(grid).offset(0, 1)))
}

fn stops_at_border(samples: &[Grid]) -> bool {
    samples.iter().all(|grid| open_border(grid) <= 2)
}

/// Only a dig that has gone left can come back to a column, and so leave two separate stretches in it.
fn digs_left(samples: &[Grid]) -> bool {
    let returns_to_a_column = |grid: &Grid| {
        let begins_stretch = |&pos: &Pos| !grid.is_open(pos.offset(-1, 0));
        let mut columns = HashSet::new();
        grid.open_cells()
            .filter(begins_stretch)
            .any(|pos| !columns.insert(pos.col))
    };
    let has_room = samples[0].rows() >= LEAST_SIDE_FOR_RETURNS;
    !has_room
        || !varies(samples)
        || !reaches_border(samples)
        || samples.iter().any(returns_to_a_column)
}

fn digs_every_way(samples: &[Grid]) -> bool {
    digs_up_and_down(samples) && digs_left(samples)
}

fn digs_up_and_down(samples: &[Grid]) -> bool {
    let digs_up = |grid: &Grid| grid.open_cells().any(|pos| pos.row < entry(grid).row);
    let digs_down = |grid: &Grid| grid.open_cells().any(|pos| pos.row > entry(grid).row);
    samples[0].rows() < LEAST_SIDE_FOR_ALL_DIRECTIONS
        || samples.iter().any(digs_up) && samples.iter().any(digs_down)
}

/// Most digs come out, and some of them on the far sides.
fn reaches_border(samples: &[Grid]) -> bool {
    let is_far = |grid: &Grid| {
        grid.rows() > MOST_SIDE_FOR_FAR_EXITS
            || grid.border().any(|pos| pos.col > 0 && grid.is_open(pos))
    };
    let without_exit = samples.iter().filter(|grid| open_border(grid) < 2).count();
    let most_come_out = 100 * without_exit <= MOST_PERCENT_WITHOUT_EXIT * samples.len();
    !varies(samples) || most_come_out && samples.iter().any(is_far)
}

const fn flaw(id: &'static str, behaviour: &'static str, hint: &'static str) -> BugName {
    BugName {
        id,
        behaviour,
        hint,
    }
}

type DigCheck = fn(&[Grid]) -> bool;

/// What a dig must be like, each with the flaw of one that is not. The most basic come first.
const DIG_CHECKS: [(DigCheck, BugName); 7] = [
    (
        varies,
        flaw(
            "never-varies",
            "has a generator that never varies",
            "Where do its random numbers come from, and is the seed fixed?",
        ),
    ),
    (
        is_one_passage,
        flaw(
            "noise",
            "has a generator that scatters noise: its open cells are not one dug passage",
            "Each cell that is opened should be beside the one before.",
        ),
    ),
    (
        has_entry,
        flaw(
            "wrong-entry",
            "has a generator with the wrong entry",
            "The handout gives the entry's row and column.",
        ),
    ),
    (
        begins_to_the_right,
        flaw(
            "first-move",
            "has a generator whose first move is not to the right",
            "The first move is not a random one.",
        ),
    ),
    (
        stops_at_border,
        flaw(
            "past-border",
            "has a generator that digs on past the border",
            "On which of the four borders does the digging stop?",
        ),
    ),
    (
        digs_every_way,
        flaw(
            "few-directions",
            "has a generator that does not dig in all four directions",
            "Which numbers can your random choice give, and where does each lead?",
        ),
    ),
    (
        reaches_border,
        flaw(
            "stops-early",
            "has a generator that stops early, before it reaches the border",
            "When does the digging loop end?",
        ),
    ),
];
const RETURNS_NO_MAZE: BugName = flaw(
    "returns-null",
    "has a generator that returns null, or no square of `#` and `0`",
    "What does mazeGenerator return?",
);
const DROPS_MAZE: BugName = flaw(
    "constructor",
    "has a `Maze()` that does not keep a generated maze and its size",
    "What does the constructor do with the generator's result?",
);
const OTHER_SYMBOL: BugName = flaw(
    "other-symbol",
    "has a generator whose open cells its own walk does not take for open",
    "Which character does the generator dig with, and which does the walk look for?",
);
/// With one of these, `Maze()` is of no use.
const GRAVE_FLAWS: [&str; 3] = ["never-varies", "constructor", "other-symbol"];
const GRAVE_LOSS_PERCENT: f64 = 50.0;
const CHECKS: usize = DIG_CHECKS.len() + 2;

pub(super) struct Generated {
    pub(super) part: Part,
    /// The most basic thing that is wrong, unless it is a crash.
    pub(super) flaw: Option<BugName>,
    /// Whether `Maze()` always gives a maze.
    pub(super) constructs: bool,
    pub(super) stop: Option<Stop>,
}

/// What the generator draws its open cells with, if that is not the handout's symbol.
pub(super) fn own_open_symbol(results: &Results, notation: Notation) -> Option<char> {
    let sample = results
        .iter()
        .find(|text| square(text, notation.wall).is_some())?;
    let own = sample
        .chars()
        .find(|&symbol| symbol != notation.wall && symbol != '\n');
    own.filter(|_| !sample.contains(notation.open))
}

/// `is_walkable` is false if the program's own walk cannot read such mazes.
pub(super) fn judge(
    exam: &Exam,
    observation: Observation<Results>,
    is_walkable: bool,
) -> Generated {
    let Observation {
        stop,
        seen: results,
        ..
    } = observation;
    let (rubric, wall) = (&exam.rubric, exam.rules.notation.wall);
    let (samples, _) = results.as_chunks::<2>();
    let held: Vec<Grid> = samples
        .iter()
        .filter_map(|[held, _]| square(held, wall))
        .collect();
    let returned: Vec<Grid> = samples
        .iter()
        .filter_map(|[_, returned]| square(returned, wall))
        .collect();
    let mut flaws = flaws(&held, &returned);
    if !is_walkable && !flaws.contains(&RETURNS_NO_MAZE) {
        flaws.insert(0, OTHER_SYMBOL);
    }

    let passed = CHECKS - flaws.len();
    let mut summary = format!("{passed} of {CHECKS} checks hold over {SAMPLES} samples");
    match (&stop, flaws.first()) {
        (Some(stop), Some(_)) => summary += &format!("; the program {stop}"),
        (None, Some(first)) => summary += &format!("; the program {}", first.behaviour),
        (_, None) => {}
    }
    let is_crash = stop.is_some() && !results.iter().any(|text| text == "null");
    let mut part = rubric.share(GENERATOR, passed, CHECKS, summary);
    if flaws.iter().any(|flaw| GRAVE_FLAWS.contains(&flaw.id)) {
        part = part.losing_at_least(
            GRAVE_LOSS_PERCENT,
            "as `Maze()` then gives no new maze to walk",
        );
    }
    Generated {
        part,
        flaw: flaws.first().copied().filter(|_| !is_crash),
        constructs: held.len() == SAMPLES,
        stop,
    }
}

/// `held` are the mazes that `Maze()` kept, and `returned` those that the generator gave.
fn flaws(held: &[Grid], returned: &[Grid]) -> Vec<BugName> {
    let mut flaws = Vec::new();
    if returned.len() != SAMPLES {
        flaws.push(RETURNS_NO_MAZE);
    }
    for (check, flaw) in DIG_CHECKS {
        // A generator may dig in the object's own matrix, and then only its first maze is a fresh
        // one.
        if ![held, returned]
            .iter()
            .any(|samples| !samples.is_empty() && check(samples))
        {
            flaws.push(flaw);
        }
    }
    if held.len() != SAMPLES || varies(returned) && !varies(held) {
        flaws.push(DROPS_MAZE);
    }
    flaws
}
