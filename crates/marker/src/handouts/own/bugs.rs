//! The known bugs of a program for an instructor's own assignment.

use mazegrade_core::Direction::{Down, Left, Right, Up};
use mazegrade_core::{Goal, GoalRule, Grid, Maze, Moves, Order, Pos, StartRule};
use mazegrade_grader::assignment::{Field, Key, Question};

use super::fairness::is_large;
use super::judge::{ANSWERS, answers_part};
use super::model::{Knobs, Program, RIGHT, Search, WithoutPath};
use crate::exam::{Exam, Trial};
use crate::explain::{Bug, BugName, PartMarker, Suspect, bug, promised_trials};

/// The bugs that are one skill's. Its name is the group of the cases that catch them.
pub(super) struct Skill {
    pub(super) name: &'static str,
    pub(super) bugs: Vec<Bug<Knobs>>,
}

/// Those that the assignment has room for. Its promises may still make some harmless.
pub(super) fn skills(exam: &Exam) -> [Skill; 6] {
    let skill = |name, bugs: Vec<(bool, Bug<Knobs>)>| Skill {
        name,
        bugs: bugs
            .into_iter()
            .filter_map(|(applies, bug)| applies.then_some(bug))
            .collect(),
    };
    [
        skill("short paths", reporting(exam)),
        skill("reading the maze", reading(exam)),
        skill("moving every way", moving(exam)),
        skill("the edges of the grid", edges(exam)),
        skill("dead ends and loops", searching(exam)),
        skill("the ends", ends(exam)),
    ]
}

/// For naming a student's bug.
pub(super) fn programs(exam: &Exam) -> Vec<Bug<Program<'_>>> {
    let bugs = skills(exam).into_iter().flat_map(|skill| skill.bugs);
    bugs.map(|Bug { name, variants }| Bug {
        name,
        variants: variants
            .into_iter()
            .map(|knobs| Program::new(exam, knobs))
            .collect(),
    })
    .collect()
}

/// Small mazes within the promises, the smallest first, each with its key.
pub(super) fn pool(exam: &Exam, seed: Option<u64>) -> Vec<(Trial, Key)> {
    let mut trials: Vec<Trial> = promised_trials(exam, seed).collect();
    trials.sort_by_key(Trial::cells);
    let keyed = |trial: Trial| (exam.key(&trial).into_owned(), trial);
    trials
        .into_iter()
        .map(keyed)
        .map(|(key, trial)| (trial, key))
        .collect()
}

/// Without the forms that no maze within the promises shows.
pub(super) fn suspects(exam: &Exam) -> Vec<Suspect<'_>> {
    let pool = pool(exam, None);
    let suspect = |name: BugName, variants: Vec<Knobs>| {
        let mut forms = Vec::new();
        for knobs in variants {
            let program = Program::new(exam, knobs);
            let is_harmful = |&order: &Order| {
                pool.iter()
                    .any(|(trial, key)| program.slip(order, trial, key).is_some())
            };
            forms.extend(
                program
                    .orders()
                    .into_iter()
                    .filter(is_harmful)
                    .map(|order| marker(exam, knobs, order)),
            );
        }
        (!forms.is_empty()).then_some(Suspect {
            name,
            part: ANSWERS,
            is_judged_across_cases: false,
            variants: forms,
        })
    };
    let bugs = skills(exam).into_iter().flat_map(|skill| skill.bugs);
    bugs.filter_map(|bug| suspect(bug.name, bug.variants))
        .collect()
}

fn marker(exam: &Exam, knobs: Knobs, order: Order) -> PartMarker<'_> {
    let program = Program::new(exam, knobs);
    Box::new(move |trials: &[Trial]| {
        let small = trials.iter().filter(|trial| !is_large(trial));
        let outcomes: Vec<_> = small
            .map(|trial| (trial, program.slip(order, trial, &exam.key(trial))))
            .collect();
        answers_part(exam, &outcomes)
    })
}

fn reporting(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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

fn with_grid(maze: &Maze, is_open: impl Fn(Pos) -> bool) -> Option<Maze> {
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

fn reading(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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

fn moving(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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

fn edges(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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

fn searching(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let contract = exam.contract();
    let (question, is_exhaustive) = (contract.question, contract.question.is_exhaustive());
    let searching = |search| [Knobs { search, ..RIGHT }];
    let shows_cells = contract.output.has(Field::Path) || contract.output.has(Field::Grid);
    vec![
        (
            !is_exhaustive,
            bug(
                "no-backtracking",
                "does no backtracking: it gives up at the first dead end",
                "When one direction fails, is the next one tried?",
                searching(Search::NeverBacktracks),
            ),
        ),
        (
            question == Question::Shortest,
            bug(
                "depth-first",
                "searches depth-first, and so finds a path that need not be the shortest",
                "Which search meets the cells in the order of their distance?",
                [searching(Search::FirstPath), searching(Search::LastFirst)].concat(),
            ),
        ),
        (
            is_exhaustive,
            bug(
                "never-reopens",
                "never opens a cell again after backing out of it",
                "Another path may need that cell.",
                searching(Search::NeverReopens),
            ),
        ),
        (
            is_exhaustive,
            bug(
                "first-path-only",
                "stops at the first path that it finds",
                "What should the search do after it has reached the goal?",
                searching(Search::FirstPath),
            ),
        ),
        (
            question == Question::Path && shows_cells,
            bug(
                "dead-ends-stay",
                "leaves its dead ends in the path",
                "What should happen to a cell when no direction from it leads to the goal?",
                searching(Search::KeepsDeadEnds),
            ),
        ),
        (
            contract.is_ordered,
            bug(
                "direction-order",
                "tries the directions in the wrong order",
                "The handout gives the order of the directions.",
                searching(Search::OwnOrder),
            ),
        ),
    ]
}

fn ends(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
    let has_words = exam
        .contract()
        .no_path
        .as_ref()
        .is_some_and(|words| !words.0.is_empty());
    let without_path = |without_path| {
        [Knobs {
            without_path,
            ..RIGHT
        }]
    };
    vec![
        (
            true,
            bug(
                "start-on-wall",
                "does not test whether the start is a wall",
                "Where do you look at the start's own cell?",
                [Knobs {
                    sees: |maze| {
                        with_grid(maze, |pos| pos == maze.start() || maze.grid().is_open(pos))
                    },
                    ..RIGHT
                }],
            ),
        ),
        (
            true,
            bug(
                "goal-on-wall",
                "accepts a goal on a wall",
                "Do you test for the goal before or after you test that the cell is open?",
                [Knobs {
                    sees: |maze| {
                        with_grid(maze, |pos| {
                            maze.goal() == Goal::Cell(pos) || maze.grid().is_open(pos)
                        })
                    },
                    ..RIGHT
                }],
            ),
        ),
        (
            true,
            bug(
                "goal-at-start",
                "misses a goal at the start",
                "When do you first compare your cell with the goal?",
                [Knobs {
                    arrives: |maze, pos| maze.is_goal(pos) && pos != maze.start(),
                    ..RIGHT
                }],
            ),
        ),
        (
            true,
            bug(
                "crashes-without-path",
                "crashes when there is no path",
                "What does your search give back once every cell has been tried?",
                without_path(WithoutPath::Crashes),
            ),
        ),
        (
            has_words,
            bug(
                "prints-after-no-path",
                "prints something else, or something more, when there is no path",
                "What does the handout ask for then, and does your program stop after it?",
                without_path(WithoutPath::PrintsMore),
            ),
        ),
    ]
}
