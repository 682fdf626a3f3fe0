//! The walk's path alone.

use multiversion::multiversion;

use super::search::{OutOfSteps, Search};
use super::staged::staged;
use crate::{Direction, Maze, Order, Path};

/// The path that [`crate::solve`] finds, without the explored cells and move counts, and sooner.
///
/// ```
/// use mazegrade_core::{Assignment, generate::Recipe, solve, walk_path};
///
/// let (maze, order) = (Recipe::new(Assignment::Traversal, 30, 30, 1).generate()?, Assignment::Traversal.order());
/// assert_eq!(walk_path(&maze, order), solve(&maze, order).path);
/// # Ok::<(), mazegrade_core::generate::RecipeError>(())
/// ```
pub fn walk_path(maze: &Maze, order: Order) -> Option<Path> {
    staged(
        maze,
        |search, most_steps| walk(maze, order, search, most_steps),
        |search| walk(maze, order, search, usize::MAX).ok().flatten(),
    )
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn walk(
    maze: &Maze,
    order: Order,
    mut search: Search,
    mut steps_left: usize,
) -> Result<Option<Path>, OutOfSteps> {
    let offsets = order.map(|direction| search.steps[direction as usize]);
    let mut steps: Vec<Direction> = Vec::new();
    let mut here = search.start;
    if !search.take(here) {
        return Ok(None);
    }
    while !search.is_goal(here) {
        steps_left = steps_left.checked_sub(1).ok_or(OutOfSteps)?;
        'advance: loop {
            for (direction, offset) in order.into_iter().zip(offsets) {
                if search.is_free(here.wrapping_add(offset)) {
                    here = here.wrapping_add(offset);
                    search.take(here);
                    steps.push(direction);
                    break 'advance;
                }
            }
            let Some(last) = steps.pop() else {
                return Ok(None);
            };
            here = here.wrapping_sub(search.steps[last as usize]);
        }
    }
    Ok(Some(Path {
        start: maze.start(),
        steps,
    }))
}
