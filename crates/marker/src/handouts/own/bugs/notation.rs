//! Bugs in reading the input and in printing the answer.

use mazegrade_core::{Goal, GoalRule, Grid, Maze, Pos, StartRule};
use mazegrade_grader::assignment::{Field, Question};

use crate::exam::Exam;
use crate::explain::{Bug, bug};
use crate::handouts::own::model::{Knobs, RIGHT, Search};

pub(super) fn reporting(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let contract = exam.contract();
    let shows = |field| contract.output.has(field);
    let swaps_length = [Knobs {
        prints: |it| it.output = it.output.with_swapped(Field::Steps, Field::Cells),
        ..RIGHT
    }];
    vec![
        (
            shows(Field::Cells),
            bug(
                "steps-for-cells",
                "counts the steps of a path, where its cells are asked for",
                "How long is a path that stays on its start?",
                swaps_length,
            ),
        ),
        (
            shows(Field::Steps),
            bug(
                "cells-for-steps",
                "counts the cells of a path, where its steps are asked for",
                "How long is a path that stays on its start?",
                swaps_length,
            ),
        ),
        (
            shows(Field::Path) || shows(Field::Moves),
            bug(
                "reversed-path",
                "prints its path backwards",
                "A path that is traced from the goal has to be turned round.",
                [Knobs {
                    reports: |route| route.reverse(),
                    ..RIGHT
                }],
            ),
        ),
        (
            shows(Field::Path),
            bug(
                "first-index",
                "numbers the rows and columns of its path from the wrong first index",
                "Is the first row 0 or 1?",
                [Knobs {
                    prints: |it| it.first_index = 1 - it.first_index,
                    ..RIGHT
                }],
            ),
        ),
        (
            shows(Field::Path),
            bug(
                "prints-column-first",
                "swaps row and column when it prints a cell",
                "Which of the two numbers is the row?",
                [Knobs {
                    prints: |it| it.cell = it.cell.with_swapped(Field::Row, Field::Col),
                    ..RIGHT
                }],
            ),
        ),
        (
            shows(Field::Path),
            bug(
                "end-left-out",
                "leaves the start or the goal out of its path",
                "Both ends belong to the path.",
                [
                    Knobs {
                        reports: |route| _ = route.drain(..1),
                        ..RIGHT
                    },
                    Knobs {
                        reports: |route| _ = route.pop(),
                        ..RIGHT
                    },
                ],
            ),
        ),
        (
            true,
            bug(
                "constant",
                "gives a constant answer, whatever the maze",
                "Follow each way out of your search: can the other answer ever be given?",
                [
                    Knobs {
                        search: Search::AlwaysNo,
                        ..RIGHT
                    },
                    Knobs {
                        search: if contract.question == Question::Reachable {
                            Search::AlwaysYes
                        } else {
                            Search::AlwaysNo
                        },
                        ..RIGHT
                    },
                ],
            ),
        ),
    ]
}

pub(super) fn with_grid(maze: &Maze, is_open: impl Fn(Pos) -> bool) -> Option<Maze> {
    let grid = Grid::from_fn(maze.grid().rows(), maze.grid().cols(), is_open).ok()?;
    Maze::new(grid, maze.start(), maze.goal()).ok()
}

fn with_ends(maze: &Maze, place: impl Fn(Pos) -> Pos) -> Option<Maze> {
    let goal = maze
        .goal()
        .cell()
        .map_or(Goal::Exit, |goal| Goal::Cell(place(goal)));
    Maze::new(maze.grid().clone(), place(maze.start()), goal).ok()
}

pub(super) fn reading(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let (rules, contract) = (exam.rules, exam.contract());
    let reads_both_ends = rules.start == StartRule::Anywhere && rules.goal == GoalRule::Cell;
    let reads_an_end = rules.start == StartRule::Anywhere || rules.goal == GoalRule::Cell;
    let seeing = |sees| [Knobs { sees, ..RIGHT }];
    vec![
        (
            reads_an_end,
            bug(
                "ends-swapped",
                "swaps the row and column of the start or the goal",
                "Which of the two numbers in the input is the row?",
                seeing(|maze| with_ends(maze, Pos::transposed)),
            ),
        ),
        (
            reads_both_ends && contract.first_index == 1,
            bug(
                "reads-from-zero",
                "takes positions that are counted from 1 as indices",
                "Is the first row 0 or 1?",
                seeing(|maze| with_ends(maze, |pos| pos.offset(1, 1))),
            ),
        ),
        (
            rules.goal != GoalRule::Corner
                && rules.goal != GoalRule::Exit
                && !rules.promises.walled,
            bug(
                "bottom-right",
                "always aims at the bottom right corner",
                "Where do you use the goal's position?",
                [Knobs {
                    arrives: |maze, pos| pos == maze.grid().last_cell(),
                    ..RIGHT
                }],
            ),
        ),
        (
            rules.markers() == [None; 2],
            bug(
                "reversed",
                "has walls and open cells reversed",
                "Which symbol is the wall?",
                seeing(|maze| with_grid(maze, |pos| !maze.grid().is_open(pos))),
            ),
        ),
    ]
}
