//! Which mazes may count toward a mark.

use mazegrade_core::{GoalRule, Maze, Order, Rules, all_orders};
use mazegrade_grader::assignment::Spec;
use serde::Deserialize;

use super::Trial;

/// What the literal algorithm may need on a case that counts.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Budget {
    pub(crate) moves: usize,
    pub(crate) depth: usize,
    pub(crate) printed_cells: usize,
    /// Only an instructor's own assignment has this.
    pub(crate) large_moves: Option<usize>,
}

/// Why a maze would be unfair to a student who follows the handout, if it would be.
pub(crate) fn for_handout(spec: &Spec, budget: Budget, trial: &Trial) -> Option<String> {
    trial
        .mazes()
        .find_map(|maze| objection(maze, spec.rules, budget))
}

fn objection(maze: &Maze, rules: Rules, budget: Budget) -> Option<String> {
    let unclear = open_question(maze, rules).map(str::to_owned);
    if let Some(broken) = rules.broken_by(maze).or(unclear) {
        return Some(broken);
    }
    all_orders().find_map(|order| {
        let excess = excess(maze, order, budget)?;
        Some(format!(
            "the literal algorithm {excess} when it tries {}",
            order.map(|way| way.to_string()).join(", ")
        ))
    })
}

/// Where students read the handout in different ways.
fn open_question(maze: &Maze, rules: Rules) -> Option<&'static str> {
    let (grid, start) = (maze.grid(), maze.start());
    let is_beside_goal = start
        .neighbours()
        .iter()
        .any(|&pos| grid.is_open(pos) && maze.is_goal(pos));
    if !grid.is_open(start) {
        Some("the start is a wall, which the handout leaves open")
    } else if rules.goal == GoalRule::Exit && is_beside_goal {
        Some("an exit is right beside the entry")
    } else {
        None
    }
}

/// Walks as the handouts say, reopening each cell on retreat, and says how that passes the budget
/// if it does.
fn excess(maze: &Maze, order: Order, budget: Budget) -> Option<String> {
    let mut free = maze.grid().open_set();
    free.remove(maze.start());
    let mut stack = vec![(maze.start(), order.iter())];
    let mut moves = 0;
    while let Some((here, untried)) = stack.last_mut().filter(|(here, _)| !maze.is_goal(*here)) {
        if let Some(next) = untried
            .map(|&way| here.step(way))
            .find(|&next| free.contains(next))
        {
            free.remove(next);
            stack.push((next, order.iter()));
        } else {
            free.insert(*here);
            stack.pop();
        }
        moves += 1;
        if moves > budget.moves {
            return Some(format!("makes over {} moves", budget.moves));
        } else if stack.len() > budget.depth {
            return Some(format!("goes over {} cells deep", budget.depth));
        } else if moves * maze.grid().area() > budget.printed_cells {
            return Some(format!("could print over {} cells", budget.printed_cells));
        }
    }
    None
}
