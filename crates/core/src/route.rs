//! The walk's path alone.

use crate::search::{SHARE_BEFORE_ASKING, Search};
use crate::{Direction, Maze, Order, Path, is_reachable};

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
    let mut search = Search::new(maze)?;
    let offsets = order.map(|direction| search.steps[direction as usize]);
    let mut steps: Vec<Direction> = Vec::new();
    let mut here = search.start;
    let mut until_asking = maze.grid().area() / SHARE_BEFORE_ASKING;
    while !search.is_goal(here) {
        until_asking = until_asking.wrapping_sub(1);
        if until_asking == 0 && !is_reachable(maze) {
            return None;
        }
        'advance: loop {
            for (direction, offset) in order.into_iter().zip(offsets) {
                if search.is_free(here.wrapping_add(offset)) {
                    here = here.wrapping_add(offset);
                    search.take(here);
                    steps.push(direction);
                    break 'advance;
                }
            }
            here = here.wrapping_sub(search.steps[steps.pop()? as usize]);
        }
    }
    Some(Path { start: maze.start(), steps })
}
