//! Mazes and exams for the tests that need no compiler.

use mazegrade_core::{Goal, Grid, Maze, Pos};
use mazegrade_grader::Suite;

use crate::exam::{Exam, Trial};

/// Rows are separated by `/`, and `#` is a wall.
pub(crate) fn grid(drawing: &str) -> Grid {
    let rows: Vec<&[u8]> = drawing.split('/').map(str::as_bytes).collect();
    Grid::from_fn(rows.len(), rows[0].len(), |pos| {
        rows[pos.row][pos.col] != b'#'
    })
    .unwrap()
}

/// From the first cell to the last.
pub(crate) fn trial(drawing: &str) -> Trial {
    let grid = grid(drawing);
    let goal = Goal::Cell(grid.last_cell());
    let maze = Maze::new(grid, Pos::new(0, 0), goal).unwrap();
    Trial {
        id: drawing.into(),
        ..Trial::new(maze, None)
    }
}

/// One case, with the shipped rubric.
pub(crate) fn exam() -> Exam {
    let suite = Suite::built_in(&[
        (
            "rat/one.toml",
            b"assignment = 'rat'\nmaze = '11'\ngoal = [0, 1]\nexpect.reachable = true",
        ),
        (
            "rat/rubric.toml",
            include_bytes!("../../../cases/rat/rubric.toml"),
        ),
    ]);
    crate::load_exam(&suite, &suite, suite.specs.named("rat").unwrap()).unwrap()
}
