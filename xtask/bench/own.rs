//! `class` on an instructor's own assignment, against a compiler and a process for each case.

use std::fs::{self, File};

use anyhow::{Result, ensure};
use mazegrade_grader::Suite;

use crate::class::{STUDENTS, against_peer};
use crate::measure::Bench;

const STYLES: usize = 8;

struct Language {
    /// Its folder in `samples/styles/labyrinth`.
    name: &'static str,
    file: &'static str,
    comment: &'static str,
    /// The peer's commands. `@` stands for the student's number.
    build: &'static str,
    run: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "python",
        file: "main.py",
        comment: "#",
        build: "true",
        run: "python3 python/@/main.py",
    },
    Language {
        name: "java",
        file: "Main.java",
        comment: "//",
        build: "javac -d classes-@ java/@/Main.java",
        run: "java -cp classes-@ Main",
    },
    Language {
        name: "cpp",
        file: "main.cpp",
        comment: "//",
        build: "g++ -O1 cpp/@/main.cpp -o program-@",
        run: "./program-@",
    },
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
    for language in LANGUAGES {
        let Language {
            name,
            file,
            comment,
            build,
            run,
        } = language;
        for student in 0..STUDENTS {
            let style = 1 + student % STYLES;
            let text =
                fs::read_to_string(format!("samples/styles/labyrinth/{name}/{style}/{file}"))?;
            let own = format!("{text}{comment} {} {student}\n", bench.seed);
            bench.write(&format!("{name}/{student}/{file}"), own)?;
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
        against_peer(bench, name, "labyrinth", answers.len(), mark)?;
    }
    Ok(())
}
