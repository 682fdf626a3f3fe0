//! Bugs in how a search goes on, and in how it starts and ends.

use mazegrade_core::Goal;
use mazegrade_grader::assignment::{Field, Question};

use super::notation::with_grid;
use crate::exam::Exam;
use crate::explain::{Bug, bug};
use crate::handouts::own::model::{Knobs, RIGHT, Search, WithoutPath};

pub(super) fn searching(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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

pub(super) fn ends(exam: &Exam) -> Vec<(bool, Bug<Knobs>)> {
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
