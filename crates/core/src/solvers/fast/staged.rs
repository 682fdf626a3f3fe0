//! Runs a path search so that the cheap ways of ending it come first.

use multiversion::multiversion;

use super::reach::by_strips;
use super::search::{OutOfSteps, Search};
use crate::{Grid, Maze, Path};

/// The first try may enter one cell in this many.
const FIRST_TRY_SHARE: usize = 64;
/// Filling dead ends stops once a pass changes fewer than one word in this many, and so saves less
/// than it costs.
const WORTHWHILE_SHARE: usize = 10;

/// Tries `brief` for a number of steps. If that settles nothing, asks whether there is a path at
/// all, which is far quicker than finding none, and only then runs `full`, with the dead ends
/// filled in.
pub(crate) fn staged(
    maze: &Maze,
    brief: impl FnOnce(Search<'_>, usize) -> Result<Option<Path>, OutOfSteps>,
    full: impl FnOnce(Search<'_>) -> Option<Path>,
) -> Option<Path> {
    let grid = maze.grid();
    let first_try = brief(
        Search::new(maze, grid),
        grid.area() / FIRST_TRY_SHARE + grid.rows() + grid.cols(),
    );
    let to_the_end = || full(Search::new(maze, &without_dead_ends(maze)));
    first_try.unwrap_or_else(|OutOfSteps| by_strips(maze).then(to_the_end).flatten())
}

/// Closes cells that have one open neighbour or none, 64 at a time. No path passes through such a
/// cell.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn without_dead_ends(maze: &Maze) -> Grid {
    let mut grid = maze.grid().clone();
    let kept = grid
        .with_only(maze.goals().into_iter().chain([maze.start()]))
        .bits;
    let stride = grid.stride;
    let mut row = vec![0; stride];
    loop {
        let mut changed = 0;
        for at in (1..=grid.rows()).map(|row| row * stride) {
            let [up, before, here, after, down] = [at - stride, at - 1, at, at + 1, at + stride]
                .map(|from| &grid.words[from..][..stride]);
            let kept = &kept.words[at..][..stride];
            for (word, new) in row[..stride].iter_mut().enumerate() {
                let (left, right) = (
                    here[word] << 1 | before[word] >> 63,
                    here[word] >> 1 | after[word] << 63,
                );
                let has_two =
                    left & right | up[word] & down[word] | (left | right) & (up[word] | down[word]);
                *new = here[word] & (has_two | kept[word]);
                changed += usize::from(*new != here[word]);
            }
            grid.words[at..][..stride].copy_from_slice(&row);
        }
        if changed <= grid.words.len() / WORTHWHILE_SHARE {
            return grid;
        }
    }
}
