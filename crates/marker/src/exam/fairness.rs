//! Which mazes may count toward a mark.

use mazegrade_core::{Goal, Maze, Order, Pos, all_orders};

use crate::rubric::Budget;

/// Says why a maze would be unfair to a student who follows the handout, if it would be.
pub(crate) fn check(maze: &Maze, budget: Budget) -> Result<(), String> {
    let (grid, start) = (maze.grid(), maze.start());
    let objection = match maze.goal() {
        _ if !grid.is_open(start) => "the start is a wall, which the handout leaves open",
        Goal::Cell(_) if start != Pos::default() => "the handout's rat always starts at (0,0)",
        Goal::Exit if grid.rows() != grid.cols() => "the handout's mazes are square",
        Goal::Exit if !grid.is_border(start) => "the handout's entry is on the border",
        Goal::Exit if start.neighbours().iter().any(|&pos| grid.is_open(pos) && maze.is_goal(pos)) => {
            "an exit is right beside the entry"
        }
        _ => return all_orders().try_for_each(|order| literal_walk(maze, order, budget)),
    };
    Err(objection.into())
}

/// Walks as the handouts say, reopening each cell on retreat, until the end or the budget.
fn literal_walk(maze: &Maze, order: Order, budget: Budget) -> Result<(), String> {
    let over = |what: String| {
        Err(format!("the literal algorithm {what} when it tries {}", order.map(|way| way.to_string()).join(", ")))
    };
    let mut free = maze.grid().clone();
    let mut stack = vec![(maze.start(), order.iter())];
    free.set(maze.start(), false);
    let mut moves = 0;
    while let Some((here, untried)) = stack.last_mut().filter(|(here, _)| !maze.is_goal(*here)) {
        if let Some(next) = untried.map(|&way| here.step(way)).find(|&next| free.is_open(next)) {
            free.set(next, false);
            stack.push((next, order.iter()));
        } else {
            free.set(*here, true);
            stack.pop();
        }
        moves += 1;
        if moves > budget.moves {
            return over(format!("makes over {} moves", budget.moves));
        } else if stack.len() > budget.depth {
            return over(format!("goes over {} cells deep", budget.depth));
        } else if moves * free.area() > budget.printed_cells {
            return over(format!("could print over {} cells", budget.printed_cells));
        }
    }
    Ok(())
}
