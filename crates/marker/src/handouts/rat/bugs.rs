//! The known bugs of `isReachable`.

use mazegrade_core::Direction::{self, Down, Left, Right, Up};
use mazegrade_core::{Grid, Pos};

use super::model::{CellMarks, RIGHT, Rat, Wrap, food};
use super::outcome::Outcome::{self, Answer};
use crate::explain::sides::{ALL_SIDES, DOWN, LEFT, RIGHTWARD, Sides, UP};
use crate::explain::{Bug, bug};

/// The sides and depths at which students' fixed arrays end, the typical one first.
const FIXED_SIDES: [usize; 9] = [100, 6, 8, 10, 12, 16, 20, 32, 1000];
const FIXED_DEPTHS: [usize; 7] = [20, 32, 50, 64, 100, 1000, 1500];

fn short_of(stops_short: Sides) -> [Rat; 2] {
    [false, true].map(|shuns_edge| Rat {
        stops_short,
        shuns_edge,
        ..RIGHT
    })
}

fn sized(size: fn(usize, usize) -> (usize, usize)) -> [Rat; 2] {
    [true, false].map(|copies| Rat {
        size,
        copies,
        ..RIGHT
    })
}

fn wrap_to_next_row(from: Pos, direction: Direction, grid: &Grid) -> Option<Pos> {
    match direction {
        Left => Some(Pos::new(from.row.wrapping_sub(1), grid.cols() - 1)),
        Right => Some(Pos::new(from.row + 1, 0)),
        Up | Down => None,
    }
}

fn wrap_around(from: Pos, direction: Direction, grid: &Grid) -> Option<Pos> {
    let next = Pos::new(from.row + grid.rows(), from.col + grid.cols()).step(direction);
    Some(Pos::new(next.row % grid.rows(), next.col % grid.cols()))
}

pub(super) fn search_bugs() -> Vec<Bug<Rat>> {
    let kinds = [
        swapped_names(),
        missing_moves(),
        extra_moves(),
        wrong_questions(),
        bookkeeping(),
    ];
    kinds.into_iter().flatten().collect()
}

fn swapped_names() -> Vec<Bug<Rat>> {
    vec![
        bug(
            "food-swapped",
            "swaps the food's row and column",
            "Which of X and Y is the row?",
            [Rat {
                aim: |maze| food(maze).transposed(),
                ..RIGHT
            }],
        ),
        bug(
            "sizes-swapped",
            "swaps m and n, the numbers of rows and columns",
            "Try a maze that is not square. Which of m and n counts the rows?",
            sized(|rows, cols| (cols, rows)),
        ),
        bug(
            "cell-numbers",
            "numbers the cells with m in place of n, so it takes another cell for the food",
            "How many cells does one row have?",
            [Rat {
                has_arrived: |here, aim, grid| {
                    here.row * grid.rows() + here.col == aim.row * grid.rows() + aim.col
                },
                ..RIGHT
            }],
        ),
        bug(
            "assumes-square",
            "assumes that the maze is square",
            "Look for a place where one of m and n stands for both.",
            [sized(|rows, _| (rows, rows)), sized(|_, cols| (cols, cols))].concat(),
        ),
    ]
}

fn missing_moves() -> Vec<Bug<Rat>> {
    let never = |never_moves| {
        [Rat {
            never_moves,
            ..RIGHT
        }]
    };
    let each_direction = "Check the row and column of each of your four moves.";
    let lowest_index = "Which is the lowest valid index, and does your bounds test allow it?";
    let highest_index = "Which is the highest valid index, and does your bounds test allow it?";
    let along_edges: [fn(Pos, Direction, &Grid) -> bool; 4] = [
        |here, way, _| way != Up || here.col > 0,
        |here, way, _| way != Left || here.row > 0,
        |here, way, grid| way != Down || here.col + 1 < grid.cols(),
        |here, way, grid| way != Right || here.row + 1 < grid.rows(),
    ];
    vec![
        bug(
            "along-an-edge",
            "refuses one move along an edge of the maze",
            "A move changes one index. Does its bounds test look at the other too?",
            along_edges.map(|tries| Rat { tries, ..RIGHT }),
        ),
        bug(
            "never-left",
            "never moves left",
            each_direction,
            never(LEFT),
        ),
        bug("never-up", "never moves up", each_direction, never(UP)),
        bug(
            "never-down",
            "never moves down",
            each_direction,
            never(DOWN),
        ),
        bug(
            "never-right",
            "never moves right",
            each_direction,
            never(RIGHTWARD),
        ),
        bug(
            "never-up-or-left",
            "never moves up or left",
            "A path may have to lead away from the food for a while.",
            never(UP | LEFT),
        ),
        bug(
            "first-column",
            "never moves left into the first column (column 0)",
            lowest_index,
            short_of(LEFT),
        ),
        bug(
            "first-row",
            "never moves up into the first row (row 0)",
            lowest_index,
            short_of(UP),
        ),
        bug(
            "first-row-and-column",
            "never moves up into row 0 or left into column 0",
            lowest_index,
            [Rat {
                stops_short: UP | LEFT,
                ..RIGHT
            }],
        ),
        bug(
            "never-moves",
            "never gets away from the start",
            "Trace the first move by hand: the value of `dir`, the bounds test, and which digit \
             is open.",
            never(ALL_SIDES),
        ),
        bug(
            "last-row",
            "leaves out the last row",
            highest_index,
            short_of(DOWN),
        ),
        bug(
            "last-column",
            "leaves out the last column",
            highest_index,
            short_of(RIGHTWARD),
        ),
        bug(
            "last-row-and-column",
            "leaves out the last row and the last column",
            highest_index,
            short_of(DOWN | RIGHTWARD),
        ),
    ]
}

fn extra_moves() -> Vec<Bug<Rat>> {
    let wraps: [Wrap; 5] = [
        wrap_to_next_row,
        |from, way, grid| wrap_to_next_row(from, way, grid).filter(|_| way == Left),
        |from, way, grid| wrap_to_next_row(from, way, grid).filter(|_| way == Right),
        |from, way, grid| wrap_around(from, way, grid).filter(|_| matches!(way, Left | Right)),
        wrap_around,
    ];
    let diagonals: [&[(isize, isize)]; 2] = [&[(-1, -1), (1, -1), (1, 1), (-1, 1)], &[(1, 1)]];
    vec![
        bug(
            "loose-bound",
            "has a bound too loose, so it reads outside the matrix",
            "Test that a neighbour is inside the matrix before you read it, and check each < \
             and <=.",
            (1..=ALL_SIDES).rev().map(|overshoots| Rat {
                overshoots,
                ..RIGHT
            }),
        ),
        bug(
            "diagonal",
            "makes diagonal moves",
            "A move changes the row or the column, never both.",
            diagonals.map(|diagonals| Rat { diagonals, ..RIGHT }),
        ),
        bug(
            "wraps",
            "wraps around the edge of the maze",
            "Test the row and the column separately before you combine them.",
            wraps.map(|wrap| Rat { wrap, ..RIGHT }),
        ),
    ]
}

fn wrong_questions() -> Vec<Bug<Rat>> {
    let half_tests: [fn(Pos, Pos, &Grid) -> bool; 3] = [
        |here, aim, _| here.row == aim.row || here.col == aim.col,
        |here, aim, _| here.row == aim.row,
        |here, aim, _| here.col == aim.col,
    ];
    vec![
        bug(
            "half-a-position",
            "stops as soon as it is in the food's row or column",
            "Both must be equal. Check each && and || in that test, and in its opposite.",
            half_tests.map(|has_arrived| Rat {
                has_arrived,
                ..RIGHT
            }),
        ),
        bug(
            "no-backtracking",
            "does no backtracking: it gives up at the first dead end",
            "What should happen to the stack when a cell has no direction to try?",
            [Rat {
                at_dead_end: Some(Answer(false)),
                ..RIGHT
            }],
        ),
        bug(
            "bottom-right",
            "always aims at the bottom right corner",
            "Where do you use fx and fy?",
            [Rat {
                aim: |maze| maze.grid().last_cell(),
                ..RIGHT
            }],
        ),
        bug(
            "food-at-start",
            "misses food at the start",
            "When do you first compare the rat's cell with the food's?",
            [Rat {
                notices_food_at_start: false,
                ..RIGHT
            }],
        ),
        bug(
            "food-on-wall",
            "accepts food on a wall",
            "Do you test for the food before or after you test that the cell is open?",
            [Rat {
                enters_food_wall: true,
                ..RIGHT
            }],
        ),
        bug(
            "constant",
            "gives a constant answer, whatever the maze",
            "Follow each `return` in isReachable: can the other one ever be reached?",
            [
                Rat {
                    shortcut: |_| Some(Answer(true)),
                    ..RIGHT
                },
                Rat {
                    shortcut: |_| Some(Answer(false)),
                    ..RIGHT
                },
            ],
        ),
        bug(
            "food-cell-only",
            "only checks that the food cell is open",
            "An open cell can still be cut off from the start.",
            [Rat {
                shortcut: |maze| Some(Answer(!maze.goals().is_empty())),
                ..RIGHT
            }],
        ),
        bug(
            "reversed",
            "has 0 and 1 reversed",
            "In this handout, which digit is the wall?",
            [Rat {
                walls_are_open: true,
                ..RIGHT
            }],
        ),
    ]
}

fn bookkeeping() -> Vec<Bug<Rat>> {
    let fixed_sides = FIXED_SIDES.map(|most_side| Rat { most_side, ..RIGHT });
    let fixed_depths = FIXED_DEPTHS.map(|most_depth| Rat {
        most_depth,
        ..RIGHT
    });
    vec![
        bug(
            "no-marking",
            "does not mark visited cells, so it circles for ever",
            "What stops the rat from entering a cell that is already on the stack?",
            [
                CellMarks::Absent,
                CellMarks::StartOnly,
                CellMarks::ParentOnly,
            ]
            .map(|marking| Rat { marking, ..RIGHT }),
        ),
        bug(
            "dir-on-copy",
            "advances `dir` on a copy of the top, so it tries the same direction for ever",
            "Does your change to `dir` reach the node that is in the stack?",
            [
                Rat {
                    at_dead_end: Some(Outcome::Runaway),
                    ..RIGHT
                },
                Rat {
                    shortcut: |maze| (food(maze) != maze.start()).then_some(Outcome::Runaway),
                    ..RIGHT
                },
            ],
        ),
        bug(
            "empty-stack",
            "calls top() or pop() on an empty stack",
            "What is in the stack once every cell has been tried?",
            [Rat {
                when_exhausted: Outcome::EmptyStack,
                ..RIGHT
            }],
        ),
        bug(
            "missing-return",
            "has a missing `return`",
            "Compile with -Wall, and follow every way out of the function.",
            [Rat {
                when_exhausted: Outcome::MissingReturn,
                ..RIGHT
            }],
        ),
        bug(
            "uninitialised",
            "reads `visited` or a member that was never initialised",
            "`new` does not clear memory. Where does each cell and member get its first value?",
            [Rat {
                shortcut: |maze| (food(maze) != maze.start()).then_some(Outcome::Uninitialised),
                ..RIGHT
            }],
        ),
        bug(
            "fixed-size",
            "has a matrix, stack or step limit of fixed size, too small for a large maze",
            "Size everything from m and n.",
            fixed_sides.into_iter().chain(fixed_depths),
        ),
        bug(
            "stale-state",
            "keeps global or stale state from one object to the next",
            "Which of your variables are global or static, and when are they reset?",
            [
                Rat {
                    keeps_marks: true,
                    ..RIGHT
                },
                Rat {
                    keeps_answer: true,
                    ..RIGHT
                },
            ],
        ),
    ]
}
