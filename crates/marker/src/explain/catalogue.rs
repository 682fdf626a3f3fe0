//! Known bugs as variations of a model solver, and how a student's results are matched against them.

use anyhow::Result;
use mazegrade_core::generate::Random;
use mazegrade_core::{Assignment, Goal, Grid, Maze, Order, Pos, all_orders};

use crate::exam::Trial;
use crate::{Exam, Marks, Part};

/// How many further mazes a student's program is given to tell bugs apart, and how many are considered.
const TIE_BREAK_RUNS: usize = 10;
const TIE_BREAK_MAZES: usize = 150;

/// What a student is told about a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub(crate) id: &'static str,
    /// The rest of a sentence that begins "Behaves like a solver that".
    pub(crate) behaviour: &'static str,
    /// Where to look, without the solution.
    pub(crate) hint: &'static str,
}

/// One kind of bug, and the ways in which students write it. The first is the typical one.
pub(crate) struct Bug<M> {
    pub(crate) name: Name,
    pub(crate) variants: Vec<M>,
}

pub(crate) fn bug<M>(
    id: &'static str,
    behaviour: &'static str,
    hint: &'static str,
    variants: impl IntoIterator<Item = M>,
) -> Bug<M> {
    Bug { name: Name { id, behaviour, hint }, variants: variants.into_iter().collect() }
}

/// The name of a bug that direct evidence has shown.
pub(crate) fn named<M>(bugs: &[Bug<M>], id: &str) -> Vec<Name> {
    vec![bugs.iter().find(|bug| bug.name.id == id).expect("the id is in the catalogue").name]
}

/// A model solver with a bug.
pub(crate) trait Model {
    /// What can be seen of a program on one maze.
    type Seen;

    /// Whether the model answers wrongly.
    fn fails(&self, order: Order, trial: &Trial) -> bool;

    /// Whether a program with this bug could have done what was seen.
    fn explains(&self, order: Order, trial: &Trial, seen: &Self::Seen) -> bool;
}

/// The bugs that explain every result. Where several do, `run` is given mazes on which they differ.
pub(crate) fn diagnose<M: Model>(
    exam: &Exam,
    bugs: &[Bug<M>],
    results: &[(&Trial, M::Seen)],
    mut run: impl FnMut(&Trial) -> Result<M::Seen>,
) -> Result<Vec<Name>> {
    let variants = bugs.iter().flat_map(|bug| bug.variants.iter().map(|model| (bug.name, model)));
    let mut suspects: Vec<(Name, &M, Order)> = variants
        .flat_map(|(name, model)| all_orders().map(move |order| (name, model, order)))
        .filter(|&(_, model, order)| results.iter().all(|(trial, seen)| model.explains(order, trial, seen)))
        .collect();
    // Transposed, a traversal is entered from the top, which alone tells "never moves right" from "never moves".
    let mut mazes =
        small_trials(exam).take(TIE_BREAK_MAZES).flat_map(|trial| [Trial::new(trial.maze.transposed(), None), trial]);
    for _ in 0..TIE_BREAK_RUNS {
        if suspects.windows(2).all(|pair| pair[0].0 == pair[1].0) {
            break;
        }
        let splits = |trial: &Trial| {
            let fails = |&(_, model, order): &(Name, &M, Order)| model.fails(order, trial);
            suspects.windows(2).any(|pair| pair[0].0 != pair[1].0 && fails(&pair[0]) != fails(&pair[1]))
        };
        let Some(trial) = mazes.find(splits) else { break };
        let seen = run(&trial)?;
        suspects.retain(|&(_, model, order)| model.explains(order, &trial, &seen));
    }
    let mut names: Vec<Name> = suspects.into_iter().map(|(name, ..)| name).collect();
    names.dedup();
    Ok(names)
}

/// Fair random mazes of a few cells, the same ones every time.
pub(crate) fn small_trials(exam: &Exam) -> impl Iterator<Item = Trial> {
    const DRAWS: usize = 20_000;
    let mut random = Random::new(205);
    let mazes = (0..DRAWS).filter_map(move |_| match exam.assignment {
        Assignment::Rat => {
            let (rows, cols) = (1 + random.below(4), 1 + random.below(4));
            let grid = Grid::from_fn(rows, cols, |pos| pos == Pos::default() || random.chance(70)).ok()?;
            Maze::new(grid, Pos::default(), Goal::Cell(Pos::new(random.below(rows), random.below(cols)))).ok()
        }
        Assignment::Traversal => {
            let side = 4 + random.below(4);
            let (inner, entry) = (1..side - 1, Pos::new(1 + random.below(side - 2), 0));
            let open = |pos: Pos| match (inner.contains(&pos.row), inner.contains(&pos.col)) {
                (true, true) => random.chance(70),
                (false, false) => false,
                _ => pos == entry || random.chance(8),
            };
            Maze::new(Grid::from_fn(side, side, open).ok()?, entry, Goal::Exit).ok()
        }
    });
    mazes.map(|maze| Trial::new(maze, None)).filter(|trial| exam.is_fair(trial))
}

impl Marks {
    /// Names the bug, or the few that could not be told apart.
    pub(crate) fn diagnose(&mut self, names: &[Name]) {
        let clause = |name: &Name| {
            name.behaviour
                .strip_prefix("has a ")
                .map_or(format!("that {}", name.behaviour), |what| format!("with a {what}"))
        };
        let behaviours: Vec<String> = names.iter().map(clause).collect();
        self.diagnosis = match names.len() {
            1 => Some(format!("Behaves like a solver {}.", behaviours[0])),
            2 | 3 => {
                Some(format!("Behaves like a solver {}; the results cannot tell which.", behaviours.join(", or one ")))
            }
            _ => return,
        };
        self.hint = Some(names.iter().map(|name| name.hint).collect::<Vec<_>>().join(" "));
    }
}

/// What the audit needs to know about a bug.
pub(crate) struct Suspect<'a> {
    pub(crate) name: Name,
    /// The part that it costs.
    pub(crate) part: &'static str,
    /// Each way of writing it, as the cases that it fails out of those given. The first is the typical one.
    pub(crate) variants: Vec<Judge<'a>>,
}

/// Marks one part of a model on some trials.
pub(crate) type Judge<'a> = Box<dyn Fn(&[Trial]) -> Part + Sync + 'a>;
