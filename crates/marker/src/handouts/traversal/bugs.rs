//! The known bugs that a maze can show.

use mazegrade_core::Direction::{Down, Left, Right, Up};
use mazegrade_core::{Maze, Order, Pos, all_orders};

use super::judge::{MOVES, PATH, PRINT, path_part};
use super::model::{AtDeadEnd, AtExit, Likeness, RIGHT, Walker};
use super::runner::FIGURE_SIDE;
use crate::answer::walk::can_show_moves;
use crate::exam::{Exam, Trial};
use crate::explain::sides::{ALL_SIDES, DOWN, LEFT, RIGHTWARD, UP};
use crate::explain::{Bug, BugName, Model, PartMarker, Suspect, bug};

const FIGURE_ENTRY: Pos = Pos::new(2, 0);
const FIGURE_EXIT: Pos = Pos::new(4, 11);

pub(super) const NO_PICTURES: BugName = BugName {
    id: "no-pictures",
    behaviour: "shows no picture after each move",
    hint: "The handout wants the maze printed every time that a cell is marked.",
};
pub(super) const PRINT_TRANSPOSED: BugName = BugName {
    id: "print-transposed",
    behaviour: "has a print() that shows the maze transposed",
    hint: "Which index is the row in print()?",
};
pub(super) const PRINT_INCOMPLETE: BugName = BugName {
    id: "print-incomplete",
    behaviour: "has a print() whose table is ragged or incomplete",
    hint: "Check the bounds of both loops in print(), and where each line ends.",
};

/// A walker that knows only some exits. At another it may turn back, or step off the grid.
fn knowing(walker: Walker) -> [Walker; 2] {
    let walker = Walker {
        likeness: Likeness::AnyFailure,
        ..walker
    };
    [
        walker,
        Walker {
            guards: |maze, pos| pos == maze.start(),
            ..walker
        },
    ]
}

fn knowing_only(is_exit: fn(&Maze, Pos) -> bool) -> [Walker; 2] {
    knowing(Walker { is_exit, ..RIGHT })
}

pub(super) fn walk_bugs() -> Vec<Bug<Walker>> {
    [
        wrong_ends(),
        fixed_values(),
        wrong_retreats(),
        wrong_moves(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn wrong_ends() -> Vec<Bug<Walker>> {
    let some_borders = [
        DOWN | RIGHTWARD,
        RIGHTWARD,
        DOWN,
        ALL_SIDES - LEFT,
        ALL_SIDES - UP,
        ALL_SIDES - DOWN,
        ALL_SIDES - RIGHTWARD,
        LEFT | RIGHTWARD,
        UP | RIGHTWARD,
    ];
    let other_row = knowing_only(|maze, pos| maze.is_goal(pos) && pos.row != maze.start().row);
    let other_row_and_column = knowing_only(|maze, pos| {
        maze.is_goal(pos) && pos.row != maze.start().row && pos.col != maze.start().col
    });
    vec![
        bug(
            "no-exit-success",
            "leaves x's, as if it had succeeded, when there is no exit",
            "What happens to each x once every direction from its cell has failed?",
            [Walker {
                keeps_x_without_exit: true,
                likeness: Likeness::SameEnding,
                ..RIGHT
            }],
        ),
        bug(
            "index-at-entry",
            "has an index error at the entry: it looks outside the grid",
            "The entry is on the border. Test the bounds before you look at a neighbour.",
            [Walker {
                guards: |_, _| false,
                ..RIGHT
            }],
        ),
        bug(
            "entry-is-exit",
            "takes the entry for the exit",
            "The entry is on the border too. What tells it from an exit?",
            [Walker {
                is_exit: |maze, pos| maze.grid().is_border(pos),
                ..RIGHT
            }],
        ),
        bug(
            "path-erased",
            "erases the path while unwinding, even after it has reached the exit",
            "How does a call learn that a deeper one found the exit?",
            [Walker {
                at_exit: AtExit::Erases,
                ..RIGHT
            }],
        ),
        bug(
            "entry-row-exit",
            "misses an exit in the entry's row",
            "\"Not the entry\" is about the row and the column together.",
            [other_row, other_row_and_column].concat(),
        ),
        bug(
            "some-sides",
            "counts exits on only some sides of the maze, such as the right or the bottom",
            "An exit can be on any of the four borders, the entry's own too.",
            some_borders.into_iter().flat_map(|exit_borders| {
                knowing(Walker {
                    exit_borders,
                    ..RIGHT
                })
            }),
        ),
    ]
}

fn fixed_values() -> Vec<Bug<Walker>> {
    let exit_cell = knowing_only(|_, pos| pos == FIGURE_EXIT);
    let exit_row =
        knowing_only(|maze, pos| maze.is_goal(pos) && pos.row == FIGURE_EXIT.row && pos.col > 0);
    vec![
        bug(
            "fixed-exit",
            "has the figure's exit hard-coded",
            "Other mazes have other exits.",
            [exit_cell, exit_row].concat(),
        ),
        bug(
            "fixed-entry",
            "has the figure's entry hard-coded",
            "Use the a and b that mazeTraversal is given.",
            [
                Walker {
                    start: |_| FIGURE_ENTRY,
                    likeness: Likeness::AnyFailure,
                    ..RIGHT
                },
                Walker {
                    is_exit: |maze, pos| maze.grid().is_border(pos) && pos != FIGURE_ENTRY,
                    likeness: Likeness::AnyFailure,
                    ..RIGHT
                },
            ],
        ),
        bug(
            "fixed-size",
            "has the size 12 hard-coded",
            "Take the size from the array that the constructor is given.",
            [Walker {
                size: Some(FIGURE_SIDE),
                likeness: Likeness::AnyFailure,
                ..RIGHT
            }],
        ),
        bug(
            "swapped",
            "has row and column swapped",
            "In mazeTraversal(a, b), which is the row?",
            [Walker {
                start: |maze| maze.start().transposed(),
                likeness: Likeness::AnyFailure,
                ..RIGHT
            }],
        ),
        bug(
            "tests-for-dot",
            "still tests for `.` as the open cell",
            "Which character is an open cell in this handout?",
            [Walker {
                can_enter: |_, _| false,
                ..RIGHT
            }],
        ),
    ]
}

fn wrong_retreats() -> Vec<Bug<Walker>> {
    vec![
        bug(
            "circles",
            "cannot tell a dead end from a cell not yet tried, so it circles for ever",
            "After it backs out of a dead end, what stops it from going in again?",
            [Walker {
                at_dead_end: AtDeadEnd::Circles,
                ..RIGHT
            }],
        ),
        bug(
            "dead-ends-stay",
            "leaves its x's in dead ends",
            "What should happen to a cell's x when no direction from it leads out?",
            [Walker {
                at_dead_end: AtDeadEnd::LeavesX,
                ..RIGHT
            }],
        ),
        bug(
            "erases-only-tips",
            "erases only the last cell of a dead end",
            "A cell whose every move has failed is a dead end too.",
            [Walker {
                at_dead_end: AtDeadEnd::ErasesTip,
                likeness: Likeness::AnyFailure,
                ..RIGHT
            }],
        ),
        bug(
            "result-ignored",
            "ignores what one of its four recursive calls returns",
            "When a call has found the exit, does its caller stop?",
            [Left, Up, Right, Down].map(|way| Walker {
                ignores_result: Some(way),
                likeness: Likeness::AnyFailure,
                ..RIGHT
            }),
        ),
        bug(
            "no-backtracking",
            "does no backtracking: the first dead end is the end of the walk",
            "When one direction fails, is the next one tried?",
            [AtDeadEnd::Stops, AtDeadEnd::GivesUp].map(|at_dead_end| Walker {
                at_dead_end,
                ..RIGHT
            }),
        ),
        bug(
            "backs-onto-any-x",
            "backs up onto any neighbouring x, not the cell that it came from",
            "Returning from the call already takes you to the right cell.",
            [Walker {
                at_dead_end: AtDeadEnd::BacksOntoAnyX,
                ..RIGHT
            }],
        ),
        bug(
            "keeps-searching",
            "keeps searching after it has found the exit",
            "Once one direction has led out, should the others be tried?",
            [AtExit::SearchesOn, AtExit::WandersOn].map(|at_exit| Walker { at_exit, ..RIGHT }),
        ),
    ]
}

fn wrong_moves() -> Vec<Bug<Walker>> {
    let never = |way| {
        [Walker {
            never_moves: Some(way),
            ..RIGHT
        }]
    };
    let each_direction = "Compare the four recursive calls: is each direction there exactly once?";
    vec![
        bug(
            "never-up",
            "never moves up: that direction is missing, or another is pasted twice",
            each_direction,
            never(Up),
        ),
        bug(
            "never-left",
            "never moves left: that direction is missing, or another is pasted twice",
            each_direction,
            never(Left),
        ),
        bug(
            "never-down",
            "never moves down: that direction is missing, or another is pasted twice",
            each_direction,
            never(Down),
        ),
        bug(
            "never-right",
            "never moves right: that direction is missing, or another is pasted twice",
            each_direction,
            never(Right),
        ),
        bug(
            "overwrites-walls",
            "overwrites walls",
            "Test that a cell is open before you mark or clear it.",
            [Walker {
                can_enter: |_, _| true,
                ..RIGHT
            }],
        ),
        bug(
            "diagonal",
            "makes diagonal moves",
            "A move changes the row or the column, never both.",
            [Walker {
                moves_diagonally: true,
                ..RIGHT
            }],
        ),
        bug(
            "static-state",
            "lets static state leak from one maze to the next",
            "Which of your fields are static, and when are they reset?",
            [Walker {
                remembers_exit: true,
                ..RIGHT
            }],
        ),
    ]
}

pub(super) fn suspects(exam: &Exam) -> Vec<Suspect<'_>> {
    let mut suspects: Vec<Suspect<'_>> = walk_bugs()
        .into_iter()
        .map(|bug| walk_suspect(exam, bug))
        .collect();
    let is_asymmetric = |trial: &Trial| trial.maze.grid().transposed() != *trial.maze.grid();
    suspects.extend([
        drawing_suspect(exam, NO_PICTURES, MOVES, |trial| {
            can_show_moves(trial).then_some(false)
        }),
        drawing_suspect(exam, PRINT_TRANSPOSED, PRINT, move |trial| {
            Some(!is_asymmetric(trial))
        }),
        drawing_suspect(exam, PRINT_INCOMPLETE, PRINT, |_| Some(false)),
    ]);
    suspects
}

fn walk_suspect(exam: &Exam, bug: Bug<Walker>) -> Suspect<'_> {
    let marker =
        |walker: Walker, order, fails: fn(&Walker, Order, &Trial) -> bool| -> PartMarker<'_> {
            Box::new(move |trials| {
                let verdicts: Vec<_> = trials
                    .iter()
                    .map(|trial| (trial, !fails(&walker, order, trial)))
                    .collect();
                path_part(&exam.rubric, &verdicts)
            })
        };
    let mut variants = vec![marker(bug.variants[0], exam.rules.order, Walker::fails)];
    for walker in bug.variants {
        variants.extend(
            all_orders().map(|order| marker(walker, order, Walker::fails_without_retreat_frames)),
        );
    }
    Suspect {
        name: bug.name,
        part: PATH,
        is_judged_across_cases: false,
        variants,
    }
}

/// `verdict` says whether a trial is right in spite of the bug, or nothing if it is not judged.
fn drawing_suspect<'a>(
    exam: &'a Exam,
    name: BugName,
    part: &'static str,
    verdict: impl Fn(&Trial) -> Option<bool> + Sync + 'a,
) -> Suspect<'a> {
    let marker: PartMarker<'a> = Box::new(move |trials| {
        exam.rubric.by_case(
            part,
            trials
                .iter()
                .filter_map(|trial| Some((trial, verdict(trial)?))),
        )
    });
    Suspect {
        name,
        part,
        is_judged_across_cases: false,
        variants: vec![marker],
    }
}
