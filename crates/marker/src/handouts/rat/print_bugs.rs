//! The known bugs that only the visited matrix shows.

use mazegrade_core::{Maze, Order, Pos, all_orders};

use super::judge::{VISITED, visited_part};
use crate::answer::Picture;
use crate::answer::visited::{self, Matrices, Visits};
use crate::exam::{Exam, Trial};
use crate::explain::{Bug, Diagnosis, PartMarker, Suspect, bug};

const PRINTS_CONSTANT: &str = "prints-constant";
/// Fewer square mazes than this can look transposed by chance.
const LEAST_SQUARES: usize = 3;

/// A `print_visited` that shows other cells than the handout's.
#[derive(Clone, Copy)]
struct Printer {
    visits: fn(&Maze, Order) -> Visits,
    order: Order,
    is_transposed: bool,
}

fn print_bugs(order: Order) -> Vec<Bug<Printer>> {
    let right = Printer {
        visits: Visits::of_search,
        order,
        is_transposed: false,
    };
    vec![
        bug(
            PRINTS_CONSTANT,
            "prints a constant as the visited matrix",
            "Is the matrix that you print the one that the search marks, and is it still marked \
             by then?",
            [Printer {
                visits: |maze, _| Visits::just(maze.grid(), maze.grid().blank()),
                ..right
            }],
        ),
        bug(
            "prints-maze",
            "prints the maze as the visited matrix",
            "Which matrix does print_visited read?",
            [Printer {
                visits: |maze, _| Visits::whole_maze(maze),
                ..right
            }],
        ),
        bug(
            "prints-transpose",
            "prints the transpose of the visited matrix",
            "Which index is the row in print_visited?",
            [Printer {
                is_transposed: true,
                ..right
            }],
        ),
        bug(
            "direction-order",
            "tries the directions in the wrong order",
            "The handout gives the order of the four directions.",
            all_orders()
                .filter(|&order| order != right.order)
                .map(|order| Printer { order, ..right }),
        ),
        bug(
            "start-not-marked",
            "does not mark the start, so it is pushed twice and a dead end stays marked",
            "Is the first cell marked when it is pushed?",
            [Printer {
                visits: visits_without_start,
                ..right
            }],
        ),
    ]
}

/// The visits of the common tutorial, which does not mark the start.
fn visits_without_start(maze: &Maze, order: Order) -> Visits {
    const MAX_STEPS: usize = 1_000_000;
    let (mut on_stack, mut explored) = (maze.grid().blank(), maze.grid().blank());
    let mut stack = vec![(maze.start(), order.into_iter())];
    for _ in 0..MAX_STEPS {
        let Some((here, untried)) = stack.last_mut().filter(|(here, _)| !maze.is_goal(*here))
        else {
            break;
        };
        let can_enter = |&next: &Pos| maze.grid().is_open(next) && !on_stack.contains(next);
        if let Some(next) = untried.map(|way| here.step(way)).find(can_enter) {
            on_stack.insert(next);
            explored.insert(next);
            stack.push((next, order.into_iter()));
        } else {
            on_stack.remove(*here);
            stack.pop();
        }
    }
    Visits::new(maze, on_stack, explored)
}

/// Only a square keeps its shape when transposed, so any other has no matrix left.
fn transposed<'a>(printed: &Matrices<'a>) -> Option<Matrices<'a>> {
    let grid = printed.maze.grid();
    let flip = |picture: &Picture| Picture::from_fn(grid, |pos| picture.at(pos.transposed()));
    (grid.rows() == grid.cols()).then(|| Matrices {
        maze: printed.maze,
        pictures: printed.pictures.iter().map(flip).collect(),
    })
}

impl Printer {
    fn print<'a>(&self, maze: &'a Maze) -> Matrices<'a> {
        let stack = (self.visits)(maze, self.order).stack;
        let picture = Picture::from_fn(
            maze.grid(),
            |pos| if stack.contains(pos) { '1' } else { '0' },
        );
        let printed = Matrices {
            maze,
            pictures: vec![picture],
        };
        if !self.is_transposed {
            return printed;
        }
        transposed(&printed).unwrap_or(Matrices {
            maze,
            pictures: Vec::new(),
        })
    }

    fn explains(&self, cases: &[Matrices<'_>]) -> bool {
        let visits = |maze: &Maze| (self.visits)(maze, self.order);
        if !self.is_transposed {
            return visited::all_match(cases, visits);
        }
        let squares: Vec<Matrices<'_>> = cases.iter().filter_map(transposed).collect();
        squares.len() >= LEAST_SQUARES
            && !visited::is_constant(&squares)
            && visited::all_match(&squares, visits)
    }
}

pub(super) fn diagnose(cases: &[Matrices<'_>], order: Order) -> Diagnosis {
    let explains = |bug: &Bug<Printer>| match bug.name.id {
        PRINTS_CONSTANT => visited::is_constant(cases),
        _ => bug.variants.iter().any(|printer| printer.explains(cases)),
    };
    match print_bugs(order).into_iter().find(explains) {
        Some(bug) if bug.variants[0].is_transposed => Diagnosis::of([bug.name])
            .for_review("The visited matrix is right only when transposed."),
        found => Diagnosis::of(found.map(|bug| bug.name)),
    }
}

pub(super) fn suspects(exam: &Exam) -> impl Iterator<Item = Suspect<'_>> {
    let marker = move |printer: Printer| -> PartMarker<'_> {
        Box::new(move |trials: &[Trial]| {
            let cases: Vec<Matrices<'_>> = trials
                .iter()
                .map(|trial| printer.print(&trial.maze))
                .collect();
            visited_part(&exam.rubric, exam.rules.order, trials.iter(), &cases, false).part
        })
    };
    print_bugs(exam.rules.order)
        .into_iter()
        .map(move |Bug { name, variants }| Suspect {
            name,
            part: VISITED,
            is_judged_across_cases: true,
            variants: variants.into_iter().map(marker).collect(),
        })
}
