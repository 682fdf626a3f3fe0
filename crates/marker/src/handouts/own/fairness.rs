//! Which mazes of an instructor's own assignment count, and toward which part.

use mazegrade_core::routes::{Next, Revisits, backtrack};
use mazegrade_core::{Maze, Moves};
use mazegrade_grader::assignment::{Field, Key, Spec};

use crate::answer::question::Asked;
use crate::exam::{Budget, Trial};

pub(super) const LARGE: &str = "large";
/// Python's own limit is 1,000 calls.
const LARGE_DEPTH: usize = 800;

pub(super) fn is_large(trial: &Trial) -> bool {
    trial.group.as_deref() == Some(LARGE)
}

/// The steps of the slowest right method, which tries every path and goes on past the goal.
/// Nothing if that passes a bound.
pub(super) fn effort(
    maze: &Maze,
    moves: Moves,
    most_steps: usize,
    most_depth: usize,
) -> Option<usize> {
    let (mut steps, mut is_within) = (0, true);
    backtrack(maze, moves, Revisits::Allowed, |route| {
        steps += 1;
        is_within = steps <= most_steps && route.len() <= most_depth;
        if is_within { Next::Onward } else { Next::Stop }
    });
    is_within.then_some(steps)
}

pub(super) fn large_effort(spec: &Spec, budget: Budget, maze: &Maze) -> Option<usize> {
    let most_steps = budget.large_moves.unwrap_or(budget.moves);
    effort(
        maze,
        spec.rules.moves,
        most_steps,
        budget.depth.max(LARGE_DEPTH),
    )
}

pub(super) fn objection(spec: &Spec, budget: Budget, trial: &Trial) -> Option<String> {
    let (rules, contract, maze) = (&spec.rules, spec.contract()?, &trial.maze);
    if let Some(broken) = rules.broken_by(maze) {
        return Some(broken);
    }
    let is_too_slow = if is_large(trial) {
        contract.question.is_exhaustive() && large_effort(spec, budget, maze).is_none()
    } else {
        effort(maze, rules.moves, budget.moves, budget.depth).is_none()
    };
    let Some(key) = (!is_too_slow)
        .then(|| Key::of(rules, contract, maze).ok())
        .flatten()
    else {
        return Some("trying every path takes more than the rubric's [budget]".into());
    };
    let grids = if contract.output.has(Field::Grid) {
        key.routes.len()
    } else {
        0
    };
    let output = (grids * maze.grid().area() <= budget.printed_cells)
        .then(|| contract.right_output(rules, maze, &key));
    let Some(output) = output.filter(|output| output.len() <= budget.printed_cells) else {
        return Some(format!(
            "its right output has over {} characters",
            budget.printed_cells
        ));
    };
    // With its ends unmarked, a grid would show nothing of this path.
    let shows_nothing = key.fewest_cells.is_some_and(|cells| cells <= 2)
        && contract.no_path.as_ref() == Some(&contract.output);
    let is_misread = !Asked {
        rules,
        contract,
        maze,
        key: &key,
    }
    .judge(&output)
    .passes();
    (shows_nothing || is_misread).then(|| "its right answer looks like `no_path`".into())
}
