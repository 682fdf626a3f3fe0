//! The starter files, and what a student's own run of a maze must print.

use mazegrade_core::{CellSet, Maze, Pos, solve};

use super::judge::VISITED;
use super::members::CLASS;
use super::model::food;
use crate::exam::{Exam, Trial};
use crate::handouts::names::in_code;
use crate::selftest::pattern::{Rule, any_of};
use crate::selftest::{Harness, Sample, file};
use crate::{Counterexample, SourceFile};

pub(super) fn starter(exam: &Exam) -> Vec<SourceFile> {
    let class = exam.spec.name_for(CLASS);
    vec![
        file(
            format!("{class}.h"),
            in_code(include_str!("starter.h"), &exam.spec),
        ),
        file(
            format!("{class}.cpp"),
            in_code(include_str!("starter.cpp"), &exam.spec),
        ),
    ]
}

pub(super) fn harness(exam: &Exam) -> Harness {
    Harness {
        driver: Some(file(
            "driver.cpp",
            in_code(include_str!("driver.cpp"), &exam.spec),
        )),
        provided: Vec::new(),
        checks_memory: true,
    }
}

pub(super) fn sample(exam: &Exam, trial: &Trial, failure: Option<&Counterexample>) -> Sample {
    let (maze, grid) = (&trial.maze, trial.maze.grid());
    let describe = |maze: &Maze| {
        let (grid, food) = (maze.grid(), food(maze));
        let cells = table(maze, " ", "\n", |pos| {
            exam.rules.notation.symbol(grid.is_open(pos)).into()
        });
        format!(
            "{} {} {} {}\n{cells}\n",
            grid.rows(),
            grid.cols(),
            food.row,
            food.col
        )
    };
    let solution = solve(maze, exam.rules.order);
    let stack = solution.on_path();
    let answer = format!("{}: {}", exam.spec.name_for("isReachable"), trial.reachable);
    let matrix = table(maze, " ", "\n", |pos| {
        u8::from(stack.contains(pos)).to_string()
    });

    let mut rules = vec![Rule::Has(format!("\t{answer}"))];
    let is_matrix_judged = failure.map_or(exam.rubric.counts(VISITED), |it| it.part == VISITED);
    if is_matrix_judged && grid.area() <= MOST_MATRIX_CELLS {
        let mut views = vec![stack, solution.explored];
        // A solver may see that the food is on a wall, and not search at all.
        views.extend(maze.goals().is_empty().then(|| grid.blank()));
        let matrices = views.iter().flat_map(|view| conventions(maze, view));
        rules.push(Rule::Has(format!("\t{answer}.*{}", any_of(matrices))));
        // What the student printed may be right under a convention that they keep nowhere else.
        let printed = failure.map_or(&[][..], |it| &it.actual.rows[..]);
        let digit = |pos: Pos| {
            printed
                .get(pos.row)?
                .chars()
                .nth(pos.col)
                .filter(char::is_ascii_digit)
        };
        if grid.cells().all(|pos| digit(pos).is_some()) {
            rules.push(Rule::Lacks(matrix_pattern(maze, |pos| {
                digit(pos).into_iter().collect()
            })));
        }
    } else if is_matrix_judged {
        rules.push(Rule::Undecided);
    }
    Sample {
        input: trial.mazes().map(describe).collect(),
        args: Vec::new(),
        right_output: format!("{answer}\n{matrix}"),
        rules,
    }
}

/// A longer pattern is too slow for `grep`.
const MOST_MATRIX_CELLS: usize = 200;
const YES: &str = "[1TxXV*#]|true|■";
const NO: &str = "[0F._o-]|false|□";

fn table(
    maze: &Maze,
    between_cells: &str,
    between_rows: &str,
    cell: impl Fn(Pos) -> String,
) -> String {
    let row = |row| {
        let cells: Vec<String> = (0..maze.grid().cols())
            .map(|col| cell(Pos::new(row, col)))
            .collect();
        cells.join(between_cells)
    };
    (0..maze.grid().rows())
        .map(row)
        .collect::<Vec<_>>()
        .join(between_rows)
}

/// With the usual separators and rules, and perhaps a label before each row.
fn matrix_pattern(maze: &Maze, cell: impl Fn(Pos) -> String) -> String {
    const SEPARATOR: &str = "[] ,;|{}[]*";
    let row_start = format!("\t([^\t]*[:|]| *[0-9]+  +)?{SEPARATOR}");
    let rows = table(
        maze,
        SEPARATOR,
        &format!("{SEPARATOR}(\t[-+= |]*)*{row_start}"),
        cell,
    );
    format!("{row_start}{rows}{SEPARATOR}\t")
}

/// With or without the walls, in either polarity. The two ends may be marked or not.
fn conventions(maze: &Maze, marked: &CellSet) -> [String; 4] {
    [(false, true), (false, false), (true, true), (true, false)].map(
        |(marks_walls, one_is_marked)| {
            matrix_pattern(maze, |pos| {
                if pos == maze.start() || pos == food(maze) {
                    return format!("({YES}|{NO})");
                }
                let is_marked = marked.contains(pos) || marks_walls && !maze.grid().is_open(pos);
                format!("({})", if is_marked == one_is_marked { YES } else { NO })
            })
        },
    )
}
