//! The catalogue of Java bugs that a maze can show.

use mazegrade_core::Direction::{Down, Left, Right, Up};
use mazegrade_core::{Assignment, Maze, Order, Pos, all_orders};

use super::judge::{self, MOVES, PATH, PRINT};
use super::model::{AtDeadEnd, AtExit, Likeness, RIGHT, Walker};
use crate::catalogue::{Bug, Judge, Model, Name, Suspect, bug};
use crate::exam::Trial;
use crate::rubric::Rubric;

const FIGURE_ENTRY: Pos = Pos::new(2, 0);
const FIGURE_EXIT: Pos = Pos::new(4, 11);

pub(super) const NO_PICTURES: Name = Name {
    id: "no-pictures",
    behaviour: "shows no picture after each move",
    hint: "The handout wants the maze printed every time that a cell is marked.",
};
pub(super) const PRINT_TRANSPOSED: Name = Name {
    id: "print-transposed",
    behaviour: "has a print() that shows the maze transposed",
    hint: "Which index is the row in print()?",
};
pub(super) const PRINT_INCOMPLETE: Name = Name {
    id: "print-incomplete",
    behaviour: "has a print() whose table is ragged or incomplete",
    hint: "Check the bounds of both loops in print(), and where each line ends.",
};

/// A walker that knows only some exits. At another it may turn back, or step off the grid.
fn knowing(is_exit: fn(&Maze, Pos) -> bool) -> [Walker; 2] {
    let walker = Walker { is_exit, likeness: Likeness::AnyFailure, ..RIGHT };
    [walker, Walker { guards: |maze, pos| pos == maze.start(), ..walker }]
}

/// Whether `pos` is an exit on one of the sides: 1 top, 2 left, 4 bottom, 8 right.
fn on_sides<const SIDES: u8>(maze: &Maze, pos: Pos) -> bool {
    let last = maze.grid().last_cell();
    let sides = [pos.row == 0, pos.col == 0, pos.row == last.row, pos.col == last.col];
    maze.is_goal(pos) && (0..4).any(|side| sides[side] && SIDES >> side & 1 == 1)
}

#[rustfmt::skip]
pub(super) fn walk_bugs() -> Vec<Bug<Walker>> {
    let never = |way| [Walker { never_moves: Some(way), ..RIGHT }];
    let some_sides = [on_sides::<12>, on_sides::<8>, on_sides::<4>, on_sides::<13>, on_sides::<14>, on_sides::<11>, on_sides::<7>, on_sides::<10>, on_sides::<9>];
    let each_direction = "Compare the four recursive calls: is each direction there exactly once?";
    vec![
        bug("no-exit-success", "leaves x's, as if it had succeeded, when there is no exit", "What happens to each x once every direction from its cell has failed?",
            [Walker { keeps_x_without_exit: true, likeness: Likeness::SameEnding, ..RIGHT }]),
        bug("index-at-entry", "has an index error at the entry: it looks outside the grid", "The entry is on the border. Test the bounds before you look at a neighbour.",
            [Walker { guards: |_, _| false, ..RIGHT }]),
        bug("entry-is-exit", "takes the entry for the exit", "The entry is on the border too. What tells it from an exit?",
            [Walker { is_exit: |maze, pos| maze.grid().is_border(pos), ..RIGHT }]),
        bug("path-erased", "erases the path while unwinding, even after it has reached the exit", "How does a call learn that a deeper one found the exit?",
            [Walker { at_exit: AtExit::Erases, ..RIGHT }]),
        bug("entry-row-exit", "misses an exit in the entry's row", "\"Not the entry\" is about the row and the column together.",
            [knowing(|maze, pos| maze.is_goal(pos) && pos.row != maze.start().row),
             knowing(|maze, pos| maze.is_goal(pos) && pos.row != maze.start().row && pos.col != maze.start().col)].concat()),
        bug("some-sides", "counts exits on only some sides of the maze, such as the right or the bottom", "An exit can be on any of the four borders, the entry's own too.",
            some_sides.into_iter().flat_map(knowing)),
        bug("fixed-exit", "has the figure's exit hard-coded", "Other mazes have other exits.",
            [knowing(|_, pos| pos == FIGURE_EXIT), knowing(|maze, pos| maze.is_goal(pos) && pos.row == FIGURE_EXIT.row && pos.col > 0)].concat()),
        bug("fixed-entry", "has the figure's entry hard-coded", "Use the a and b that mazeTraversal is given.",
            [Walker { start: |_| FIGURE_ENTRY, likeness: Likeness::AnyFailure, ..RIGHT },
             Walker { is_exit: |maze, pos| maze.grid().is_border(pos) && pos != FIGURE_ENTRY, likeness: Likeness::AnyFailure, ..RIGHT }]),
        bug("fixed-size", "has the size 12 hard-coded", "Take the size from the array that the constructor is given.",
            [Walker { size: Some(12), likeness: Likeness::AnyFailure, ..RIGHT }]),
        bug("swapped", "has row and column swapped", "In mazeTraversal(a, b), which is the row?",
            [Walker { start: |maze| maze.start().transposed(), likeness: Likeness::AnyFailure, ..RIGHT }]),
        bug("tests-for-dot", "still tests for `.` as the open cell", "Which character is an open cell in this handout?",
            [Walker { can_enter: |_, _| false, ..RIGHT }]),
        bug("circles", "cannot tell a dead end from a cell not yet tried, so it circles for ever", "After it backs out of a dead end, what stops it from going in again?",
            [Walker { at_dead_end: AtDeadEnd::Circles, ..RIGHT }]),
        bug("dead-ends-stay", "leaves its x's in dead ends", "What should happen to a cell's x when no direction from it leads out?",
            [Walker { at_dead_end: AtDeadEnd::LeavesX, ..RIGHT }]),
        bug("no-backtracking", "does no backtracking: the first dead end is the end of the walk", "When one direction fails, is the next one tried?",
            [AtDeadEnd::Stops, AtDeadEnd::GivesUp].map(|at_dead_end| Walker { at_dead_end, ..RIGHT })),
        bug("backs-onto-any-x", "backs up onto any neighbouring x, not the cell that it came from", "Returning from the call already takes you to the right cell.",
            [Walker { at_dead_end: AtDeadEnd::BacksOntoAnyX, ..RIGHT }]),
        bug("keeps-searching", "keeps searching after it has found the exit", "Once one direction has led out, should the others be tried?",
            [AtExit::SearchesOn, AtExit::WandersOn].map(|at_exit| Walker { at_exit, ..RIGHT })),
        bug("never-up", "never moves up: that direction is missing, or another is pasted twice", each_direction, never(Up)),
        bug("never-left", "never moves left: that direction is missing, or another is pasted twice", each_direction, never(Left)),
        bug("never-down", "never moves down: that direction is missing, or another is pasted twice", each_direction, never(Down)),
        bug("never-right", "never moves right: that direction is missing, or another is pasted twice", each_direction, never(Right)),
        bug("overwrites-walls", "overwrites walls", "Test that a cell is open before you mark or clear it.",
            [Walker { can_enter: |_, _| true, ..RIGHT }]),
        bug("diagonal", "makes diagonal moves", "A move changes the row or the column, never both.",
            [Walker { moves_diagonally: true, ..RIGHT }]),
        bug("static-state", "lets static state leak from one maze to the next", "Which of your fields are static, and when are they reset?",
            [Walker { remembers_exit: true, ..RIGHT }]),
    ]
}

pub(crate) fn suspects(rubric: &Rubric) -> Vec<Suspect<'_>> {
    let walks = walk_bugs().into_iter().map(|Bug { name, variants }| {
        let judge = |walker: Walker, order, fails: fn(&Walker, Order, &Trial) -> bool| -> Judge<'_> {
            Box::new(move |trials| {
                judge::path(
                    rubric,
                    &trials.iter().map(|trial| (trial, !fails(&walker, order, trial))).collect::<Vec<_>>(),
                )
            })
        };
        let typical = judge(variants[0], Assignment::Traversal.order(), Walker::fails);
        let hardest = variants.into_iter().flat_map(|walker| {
            all_orders().map(move |order| judge(walker, order, Walker::fails_without_retreat_frames))
        });
        Suspect { name, part: PATH, variants: [typical].into_iter().chain(hardest).collect() }
    });
    let shown_by = |name, part: &'static str, is_judged: fn(&Trial) -> bool, fails: fn(&Trial) -> bool| {
        let judge: Judge<'_> = Box::new(move |trials| {
            rubric.by_case(part, trials.iter().filter(|trial| is_judged(trial)).map(|trial| (trial, !fails(trial))))
        });
        Suspect { name, part, variants: vec![judge] }
    };
    let drawing = [
        shown_by(NO_PICTURES, MOVES, judge::can_show_moves, |_| true),
        shown_by(PRINT_TRANSPOSED, PRINT, |_| true, |trial| trial.maze.grid().transposed() != *trial.maze.grid()),
        shown_by(PRINT_INCOMPLETE, PRINT, |_| true, |_| true),
    ];
    walks.chain(drawing).collect()
}
