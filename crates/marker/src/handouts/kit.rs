//! What students are given: the kit, and the folder that reproduces a counterexample.

use anyhow::{Result, ensure};
use mazegrade_core::{Goal, Grid, Maze, Pos};
use mazegrade_grader::text::printable;

use crate::exam::{Exam, Trial};
use crate::marks::MazeRecord;
use crate::selftest;
use crate::{Counterexample, SourceFile};

const SELF_TEST: &str = "This tries your program on the handout's examples. It will be marked on many\nmore mazes, so passing these does not promise full marks.";
const REPRODUCTION: &str = "This runs your program on the maze in your feedback.";

/// The starter files, and `selftest/` with the example cases.
pub fn kit(exam: &Exam) -> Result<Vec<SourceFile>> {
    let handout = super::of(&exam.spec);
    let mut examples: Vec<&Trial> = exam
        .trials
        .iter()
        .filter(|trial| trial.is_example)
        .collect();
    ensure!(
        !examples.is_empty(),
        "none of the cases is an example, so a kit would test nothing. Add `example = true` to those that students may see"
    );
    examples.sort_by_key(|trial| &trial.id);
    let samples = (1..).zip(examples).map(|(number, trial)| {
        (
            format!("example-{number}"),
            (handout.sample)(exam, trial, None),
        )
    });
    let purpose = format!("{}\n\n{SELF_TEST}", printable(exam.title()));
    let mut files = selftest::files(exam, (handout.harness)(exam), &purpose, samples.collect());
    for file in &mut files {
        file.path.insert_str(0, "selftest/");
    }
    files.extend((handout.starter)(exam));
    Ok(files)
}

/// The folder that runs a program on a counterexample.
pub fn reproduction(exam: &Exam, example: &Counterexample) -> Result<Vec<SourceFile>> {
    let earlier = example
        .earlier
        .as_ref()
        .map(|record| maze_of(exam, record))
        .transpose()?;
    let trial = exam.pose(maze_of(exam, &example.maze)?, earlier);
    Ok(reproducing(exam, &trial, Some(example)))
}

/// The paths that every [`reproduction`] has.
pub fn reproduction_paths(exam: &Exam) -> Vec<String> {
    let files = exam
        .trials
        .iter()
        .take(1)
        .flat_map(|trial| reproducing(exam, trial, None));
    files.map(|file| file.path).collect()
}

fn reproducing(exam: &Exam, trial: &Trial, failure: Option<&Counterexample>) -> Vec<SourceFile> {
    let handout = super::of(&exam.spec);
    let samples = vec![("maze".into(), (handout.sample)(exam, trial, failure))];
    selftest::files(exam, (handout.harness)(exam), REPRODUCTION, samples)
}

fn maze_of(exam: &Exam, record: &MazeRecord) -> Result<Maze> {
    let rows: Vec<Vec<char>> = record
        .maze
        .iter()
        .map(|row| row.chars().collect())
        .collect();
    let is_open = |pos: Pos| rows[pos.row].get(pos.col) == Some(&exam.rules.notation.open);
    let grid = Grid::from_fn(rows.len(), rows.first().map_or(0, Vec::len), is_open)?;
    let place = |[row, col]: [usize; 2]| Pos::new(row, col);
    let goal = record
        .goal
        .map_or(Goal::Exit, |goal| Goal::Cell(place(goal)));
    Ok(Maze::new(grid, place(record.start), goal)?)
}
