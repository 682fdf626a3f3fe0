//! `class` on an instructor's own assignment, against a compiler and a process for each case.

use std::fs::{self, File};

use anyhow::{Result, ensure};
use mazegrade_grader::Suite;

use crate::class::{STUDENTS, against_peer};
use crate::measure::Bench;

/// A language's name, its file, its program, and the peer's commands to build and to run that.
/// `@` stands for the student's number.
type Language = [&'static str; 5];

const LANGUAGES: [Language; 3] = [
    [
        "Python",
        "main.py",
        include_str!("programs/labyrinth.py"),
        "true",
        "python3 Python/@/main.py",
    ],
    [
        "Java",
        "Main.java",
        include_str!("programs/Main.java"),
        "javac -d classes-@ Java/@/Main.java",
        "java -cp classes-@ Main",
    ],
    [
        "C++",
        "main.cpp",
        include_str!("programs/labyrinth.cpp"),
        "g++ -O1 C++/@/main.cpp -o program-@",
        "./program-@",
    ],
];

/// Writes the labyrinth's cases, and each one's input for the peer. Gives whether each has a path.
fn write_cases(bench: &Bench, most_side: usize) -> Result<Vec<bool>> {
    bench.time(1, bench.ours("init cases --example labyrinth")?)?;
    let description = "cases/labyrinth/assignment.toml";
    let text = fs::read_to_string(bench.path(description))?;
    bench.write(
        description,
        text.replace("[1, 300]", &format!("[1, {most_side}]")),
    )?;
    bench.time(
        1,
        bench.ours(&format!("suite -a labyrinth --seed {}", bench.seed))?,
    )?;
    let suite = Suite::open(&bench.path("cases"))?;
    let mut answers = Vec::new();
    for (_, name) in suite.cases(&[]) {
        let case = suite.load(name).expect("`suite` writes valid cases");
        let contract = case.assignment.contract().expect("the labyrinth has one");
        let input = contract
            .invocation(&case.assignment.rules, &case.maze)
            .input;
        bench.write(&format!("inputs/{}", answers.len()), input)?;
        answers.push(case.reachable.value);
    }
    Ok(answers)
}

/// With the default size of an assignment.
pub(crate) fn small(bench: &Bench) -> Result<()> {
    run(bench, 30)
}

/// With the shipped example's, where the students' own searches take much of the time.
pub(crate) fn large(bench: &Bench) -> Result<()> {
    run(bench, 300)
}

fn run(bench: &Bench, most_side: usize) -> Result<()> {
    let answers = write_cases(bench, most_side)?;
    for [language, file, text, build, run] in LANGUAGES {
        for student in 0..STUDENTS {
            let own = text.replace("came", &format!("came{}x{student}", bench.seed));
            bench.write(&format!("{language}/{student}/{file}"), &own)?;
        }
        let mark = |student: usize| {
            let command = |line: &str| {
                let line = line.replace('@', &student.to_string());
                let (program, arguments) = line.split_once(' ').unwrap_or((&line, ""));
                bench.command(program, arguments)
            };
            ensure!(
                command(build).status()?.success(),
                "the peer's build failed"
            );
            for (index, &has_path) in answers.iter().enumerate() {
                let input = File::open(bench.path(&format!("inputs/{index}")))?;
                let output = command(run).stdin(input).output()?;
                ensure!(
                    output.stdout.starts_with(b"YES") == has_path,
                    "the peer's answer differs"
                );
            }
            Ok(())
        };
        against_peer(bench, language, "labyrinth", answers.len(), mark)?;
    }
    Ok(())
}
