//! Runs every solver on a case, and checks each answer with the verifier and against `[expect]`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mazegrade_core::solvers::{self, Answer, Solver};
use mazegrade_core::verify::{self, Distances};
use mazegrade_core::{Moves, Path, Pos};

use crate::Case;
use crate::assignment::{Key, KeyError};
use crate::flaw::picture;
use crate::text::count;

/// Why a case is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// The line of the case file that it is about.
    pub line: usize,
    /// The solver whose answer is wrong. Nothing if it is the case's claim that is.
    pub solver: Option<&'static str>,
    /// What is wrong.
    pub message: String,
    /// The maze, with the flaw drawn in.
    pub picture: String,
}

/// What the solvers made of one case.
#[derive(Debug)]
pub struct Judgement {
    /// That of the case's own solver, unless it panicked.
    pub answer: Option<Answer>,
    /// The answer to an instructor's own question.
    pub key: Option<Key>,
    /// Empty if everything is right.
    pub disagreements: Vec<Disagreement>,
}

/// Judges a case with every solver.
pub fn judge(case: &Case) -> Judgement {
    judge_with(case, solvers::ALL)
}

/// Judges a case with these solvers.
pub fn judge_with(case: &Case, solvers: &[Solver]) -> Judgement {
    let distances = Distances::proved(&case.maze, Moves::FOUR);
    let rules = &case.assignment.rules;
    let mut judgement = Judgement {
        answer: None,
        key: None,
        disagreements: Vec::new(),
    };
    for solver in solvers {
        let run = || (solver.run)(&case.maze, rules.order);
        let answer = catch_unwind(AssertUnwindSafe(run)).ok();
        let wrong = wrong_answer(case, &distances, solver.name, answer.as_ref());
        judgement.disagreements.extend(wrong);
        if case.solver.is_some_and(|shown| shown.name == solver.name) {
            judgement.answer = answer;
        }
    }
    let distances = if rules.moves.is_four() {
        distances
    } else {
        Distances::proved(&case.maze, rules.moves)
    };
    judgement
        .disagreements
        .extend(wrong_claim(case, &distances));
    if let Some(contract) = case.assignment.contract() {
        match Key::of(rules, contract, &case.maze) {
            Ok(key) => judgement.key = Some(key),
            Err(error) => judgement.disagreements.push(missing_key(case, error)),
        }
    }
    judgement
}

fn missing_key(case: &Case, error: KeyError) -> Disagreement {
    let (solver, message, flaw) = match error {
        KeyError::TooManyPaths => (
            None,
            "the maze has too many paths to count or list; close some cells".into(),
            None,
        ),
        KeyError::Wrong(flaw) => (
            Some("routes"),
            format!("the solver `routes` is wrong: {flaw}"),
            flaw.cell(),
        ),
    };
    Disagreement {
        line: case.reachable.line,
        solver,
        message,
        picture: picture(&case.maze, &[], flaw),
    }
}

fn wrong_answer(
    case: &Case,
    distances: &Distances<'_>,
    solver: &'static str,
    answer: Option<&Answer>,
) -> Option<Disagreement> {
    let disagreement = |line, message, picture| Disagreement {
        line,
        solver: Some(solver),
        message,
        picture,
    };
    let Some(answer) = answer else {
        let message = format!("the solver `{solver}` panics");
        let picture = picture(&case.maze, &[], None);
        return Some(disagreement(case.reachable.line, message, picture));
    };
    let found = || answer.path().into_iter().flat_map(Path::cells);
    if let Err(flaw) = verify::answer(distances, answer) {
        let route = match answer.path() {
            Some(_) => found().collect(),
            None => distances.shortest_route(),
        };
        let mut picture = picture(&case.maze, &route, flaw.cell());
        if let verify::Flaw::NotShortest { .. } = flaw {
            picture += "a shorter one:\n";
            picture += &self::picture(&case.maze, &distances.shortest_route(), None);
        }
        let message = format!("the solver `{solver}` is wrong: {flaw}");
        return Some(disagreement(case.reachable.line, message, picture));
    }

    let claim = case.path.as_ref().filter(|_| answer.walk().is_some())?;
    let shared = found()
        .zip(&claim.value)
        .take_while(|(a, b)| a == *b)
        .count();
    let (expected, walked) = (claim.value.get(shared).copied(), found().nth(shared));
    if expected == walked {
        return None;
    }
    let name = |cell: Option<Pos>| cell.map_or("nothing".into(), |cell| cell.to_string());
    let message = format!(
        "cell {} of the path is expected to be {}, but the solver `{solver}` has {}",
        shared + 1,
        name(expected),
        name(walked)
    );
    let picture = picture(&case.maze, &found().collect::<Vec<_>>(), walked);
    Some(disagreement(claim.line, message, picture))
}

/// The distances are proved, so no solver is to blame for these.
fn wrong_claim(case: &Case, distances: &Distances<'_>) -> Option<Disagreement> {
    let (line, message) = match (distances.nearest_goal(), case.reachable.value) {
        (Some(goal), false) => (
            case.reachable.line,
            format!("the case expects no path, but one leads to {goal}"),
        ),
        (None, true) => (
            case.reachable.line,
            "the case expects a path, but there is none".into(),
        ),
        _ => {
            let claim = case.shortest.as_ref()?;
            let truth = match distances.fewest_cells() {
                Some(fewest) if fewest == claim.value => return None,
                Some(fewest) => format!("it has {fewest}"),
                None => "there is no path".into(),
            };
            let claimed = count(claim.value, "cell");
            let message = format!("the case expects a shortest path of {claimed}, but {truth}");
            (claim.line, message)
        }
    };
    Some(Disagreement {
        line,
        solver: None,
        message,
        picture: picture(&case.maze, &distances.shortest_route(), None),
    })
}
