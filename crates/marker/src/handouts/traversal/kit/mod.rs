//! The starter files, and what a student's own run of a maze must print.

use mazegrade_core::{Maze, Pos, draw, routes, solve};

use super::judge::{MOVES, PRINT};
use crate::exam::{Exam, Trial};
use crate::handouts::names::in_code;
use crate::selftest::pattern::{LISTING_BUDGET, MOST_ANSWERS, Rule, any_of, literal};
use crate::selftest::{Harness, Sample, file};
use crate::{Counterexample, SourceFile};

pub(super) fn starter(exam: &Exam) -> Vec<SourceFile> {
    let texts = [
        ("Maze", include_str!("Maze.java")),
        ("TestMaze", include_str!("TestMaze.java")),
    ];
    let named = |(class, text)| {
        file(
            format!("{}.java", exam.spec.name_for(class)),
            in_code(text, &exam.spec),
        )
    };
    texts.map(named).into()
}

pub(super) fn harness(exam: &Exam) -> Harness {
    let notation = exam.rules.notation;
    let symbols = format!("{}{}", notation.wall, notation.open)
        .escape_debug()
        .to_string();
    let text = in_code(include_str!("SelfTest.java"), &exam.spec).replace("@SYMBOLS@", &symbols);
    Harness {
        driver: Some(file("SelfTest.java", text)),
        ..Harness::default()
    }
}

pub(super) fn sample(exam: &Exam, trial: &Trial, failure: Option<&Counterexample>) -> Sample {
    let (maze, notation) = (&trial.maze, exam.rules.notation);
    let describe = |maze: &Maze| {
        let (rows, start) = (draw::packed(maze.grid(), notation), maze.start());
        format!(
            "{} {} {}\n{}\n",
            rows.len(),
            start.row,
            start.col,
            rows.join("\n")
        )
    };
    let plain = |pos| notation.symbol(maze.grid().is_open(pos));
    let is_judged = |part| failure.map_or(exam.rubric.counts(part), |it| it.part == part);
    let walks = failure.is_none_or(|it| it.part != PRINT);

    let solution = solve(maze, exam.rules.order);
    let mut right_output = format!(
        "before the walk: {}",
        picture(maze, |pos| plain(pos).into())
    );
    let mut rules = Vec::new();
    if is_judged(PRINT) {
        rules.push(Rule::Has(format!(
            "\tbefore the walk: {}",
            picture(maze, |pos| literal(plain(pos)))
        )));
    }
    if walks {
        let path = solution.on_path();
        let last = picture(maze, |pos| {
            if path.contains(pos) { 'x' } else { plain(pos) }.into()
        });
        right_output += &format!("\nlast picture: {last}\nevery move is shown: true");
        rules.push(path_rule(exam, maze));
    }
    if is_judged(MOVES) {
        rules.push(Rule::Has("\tevery move is shown: true".into()));
        let has_moves = solution.explored.len() > 2;
        rules.extend(has_moves.then(|| Rule::Lacks("\tpictures: [01]\t".into())));
    }
    Sample {
        input: trial.mazes().map(describe).collect(),
        args: vec![if walks { "walk" } else { "look" }.into()],
        right_output,
        rules,
    }
}

/// As `SelfTest.java` sums one up.
fn picture(maze: &Maze, cell: impl Fn(Pos) -> String) -> String {
    let last_col = maze.grid().cols() - 1;
    let piece = |pos: Pos| cell(pos) + if pos.col == last_col { "/" } else { "" };
    maze.grid().cells().map(piece).collect()
}

/// Any simple path to an exit, with its ends marked or not. With no exit, no cell but the entry.
fn path_rule(exam: &Exam, maze: &Maze) -> Rule {
    let notation = exam.rules.notation;
    let mut paths = if routes::first(maze, exam.rules.moves).is_some() {
        routes::every(maze, exam.rules.moves, LISTING_BUDGET).unwrap_or_default()
    } else {
        vec![vec![maze.start()]]
    };
    if paths.is_empty() || paths.len() > MOST_ANSWERS {
        return Rule::Undecided;
    }
    let pictures = paths.drain(..).map(|path| {
        picture(maze, |pos| {
            let plain = literal(notation.symbol(maze.grid().is_open(pos)));
            match path.iter().position(|&step| step == pos) {
                None => plain,
                Some(at) if at == 0 || at + 1 == path.len() => format!("(x|{plain})"),
                Some(_) => "x".into(),
            }
        })
    });
    Rule::Has(format!(
        "\t(last picture|after the walk): {}",
        any_of(pictures)
    ))
}
