//! Bugs in the moves that a search makes, and in where it lets them land.

use mazegrade_core::Direction::{Down, Left, Right, Up};
use mazegrade_core::{GoalRule, Moves, Pos};

use crate::exam::Exam;
use crate::explain::{Bug, bug};
use crate::handouts::own::model::{Knobs, RIGHT};

pub(super) fn moving(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let moves = exam.rules.moves;
    let hint = "Check the row and column of each of your moves.";
    let moving = |moves| [Knobs { moves, ..RIGHT }];
    vec![
        (
            moves.has(Left),
            bug(
                "never-left",
                "never moves left",
                hint,
                moving(|all| all.without(Left)),
            ),
        ),
        (
            moves.has(Up),
            bug(
                "never-up",
                "never moves up",
                hint,
                moving(|all| all.without(Up)),
            ),
        ),
        (
            moves.has(Down),
            bug(
                "never-down",
                "never moves down",
                hint,
                moving(|all| all.without(Down)),
            ),
        ),
        (
            moves.has(Right),
            bug(
                "never-right",
                "never moves right",
                hint,
                moving(|all| all.without(Right)),
            ),
        ),
        (
            moves.has(Up) && moves.has(Left),
            bug(
                "only-down-and-right",
                "moves only down and right",
                "A path may have to lead away from the goal for a while.",
                moving(|_| Moves::of([Down, Right])),
            ),
        ),
        (
            moves.is_four(),
            bug(
                "diagonal",
                "makes diagonal moves",
                "A move changes the row or the column, never both.",
                moving(|_| Moves::EIGHT),
            ),
        ),
        (
            moves.has_diagonals(),
            bug(
                "no-diagonals",
                "makes no diagonal moves",
                "A cell has eight neighbours here.",
                moving(|_| Moves::FOUR),
            ),
        ),
        (
            !moves.is_four() && !moves.has_diagonals(),
            bug(
                "every-way",
                "makes moves that are not allowed",
                "Which directions does the handout allow?",
                moving(|_| Moves::FOUR),
            ),
        ),
    ]
}

pub(super) fn edges(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let landing = |lands| Knobs { lands, ..RIGHT };
    let has_exits = exam.rules.goal == GoalRule::Exit;
    vec![
        (
            true,
            bug(
                "first-row-or-column",
                "never moves into the first row or column",
                "Which is the lowest valid index, and does your bounds test allow it?",
                [
                    landing(|from, to, _| {
                        (to.row > 0 || from.row == 0)
                            .then_some(to)
                            .filter(|to| to.col > 0 || from.col == 0)
                    }),
                    landing(|from, to, _| (to.row > 0 || from.row == 0).then_some(to)),
                    landing(|from, to, _| (to.col > 0 || from.col == 0).then_some(to)),
                    landing(|_, to, _| (to.row > 0 && to.col > 0).then_some(to)),
                ],
            ),
        ),
        (
            true,
            bug(
                "last-row-or-column",
                "never moves into the last row or column",
                "Which is the highest valid index, and does your bounds test allow it?",
                [
                    landing(|_, to, grid| {
                        (to.row != grid.rows() - 1 && to.col != grid.cols() - 1).then_some(to)
                    }),
                    landing(|_, to, grid| (to.row != grid.rows() - 1).then_some(to)),
                    landing(|_, to, grid| (to.col != grid.cols() - 1).then_some(to)),
                ],
            ),
        ),
        (
            true,
            bug(
                "wraps",
                "steps off the top or the left, and comes back on the far side",
                "In Python, the index -1 is the last row or column. Test for it.",
                [landing(|_, to, grid| {
                    Some(Pos::new(
                        to.row.min(grid.rows() - usize::from(to.row == usize::MAX)),
                        to.col.min(grid.cols() - usize::from(to.col == usize::MAX)),
                    ))
                })],
            ),
        ),
        (
            !exam.rules.promises.square,
            bug(
                "assumes-square",
                "assumes that the maze is square",
                "Try a maze that is not square.",
                [
                    Knobs {
                        sees: |maze| {
                            (maze.grid().rows() <= maze.grid().cols()).then(|| maze.clone())
                        },
                        ..landing(|_, to, grid| (to.col < grid.rows()).then_some(to))
                    },
                    Knobs {
                        sees: |maze| {
                            (maze.grid().cols() <= maze.grid().rows()).then(|| maze.clone())
                        },
                        ..landing(|_, to, grid| (to.row < grid.cols()).then_some(to))
                    },
                ],
            ),
        ),
        (
            has_exits,
            bug(
                "some-exits",
                "knows exits on only some sides of the maze",
                "An exit may be on any side.",
                [
                    Knobs {
                        arrives: |maze, pos| maze.is_goal(pos) && pos.col + 1 == maze.grid().cols(),
                        ..RIGHT
                    },
                    Knobs {
                        arrives: |maze, pos| maze.is_goal(pos) && pos.row > 0 && pos.col > 0,
                        ..RIGHT
                    },
                ],
            ),
        ),
        (
            has_exits,
            bug(
                "start-is-exit",
                "takes its start for an exit",
                "The start may be on the border too.",
                [Knobs {
                    arrives: |maze, pos| maze.grid().is_border(pos),
                    ..RIGHT
                }],
            ),
        ),
    ]
}
