//! `class` against a compiler and a process for each case, on all cores.

use std::fs::{self, File};

use anyhow::{Result, ensure};
use mazegrade_core::generate::{Recipe, Style};
use mazegrade_core::{Assignment, Maze, draw, is_reachable};
use mazegrade_grader::case::Draft;

use crate::measure::{Bench, all_cores, compare, time_call};

pub(crate) const STUDENTS: usize = 40;
const CASES: usize = 60;
const STYLES: usize = 10;

/// Right programs in each style in turn, or else the literal sample with a bug. No two are the same.
pub(crate) fn write_class(
    bench: &Bench,
    folder: &str,
    assignment: Assignment,
    count: usize,
    bug: Option<(&str, &str)>,
) -> Result<()> {
    for student in 0..count {
        let source = match bug {
            None => format!("samples/styles/{assignment}/{}", 1 + student % STYLES),
            Some(_) => format!("samples/{assignment}/100/literal"),
        };
        for file in fs::read_dir(source)? {
            let file = file?;
            let mut text = fs::read_to_string(file.path())?;
            if let Some((old, new)) = bug {
                text = text.replace(old, new);
            }
            text += &format!("// {} {student}\n", bench.seed);
            bench.write(
                &format!("{folder}/{student}/{}", file.file_name().display()),
                text,
            )?;
        }
    }
    Ok(())
}

/// Writes the same mazes as our case files and as the peer's input.
fn write_cases(bench: &Bench, assignment: Assignment) -> Result<Vec<Maze>> {
    let case = |index: usize| {
        let plain = Recipe::new(
            assignment,
            5 + index % 8,
            5 + index % 8,
            bench.seed << 32 | index as u64,
        );
        let maze = Recipe {
            style: Style::Perfect,
            no_exit: index.is_multiple_of(3),
            ..plain
        }
        .generate()?;
        bench.write(
            &format!("cases/{index}.toml"),
            Draft::new(&assignment.into(), &maze).to_toml(),
        )?;
        let (grid, start) = (maze.grid(), maze.start());
        let input = match maze.goal().cell() {
            Some(food) => {
                format!(
                    "{} {} {} {}\n{}",
                    grid.rows(),
                    grid.cols(),
                    food.row,
                    food.col,
                    draw::plain(grid, assignment)
                )
            }
            None => format!(
                "{}\n{}\n{}",
                start.row,
                start.col,
                draw::packed(grid, assignment).join("\n")
            ),
        };
        bench
            .write(&format!("inputs/{index}"), input)
            .map(|()| maze)
    };
    (0..CASES).map(case).collect()
}

/// `commands` gives a student's program and arguments, to build and to run.
fn side_by_side(
    bench: &Bench,
    assignment: Assignment,
    commands: impl Fn(usize) -> [(String, String); 2] + Sync,
) -> Result<()> {
    write_class(bench, "in", assignment, STUDENTS, None)?;
    let mazes = write_cases(bench, assignment)?;
    let mark = |student: usize| {
        let [(compiler, build), (program, arguments)] = commands(student);
        ensure!(
            bench.command(compiler, &build).status()?.success(),
            "the peer's build failed"
        );
        for (index, maze) in mazes.iter().enumerate() {
            let input = File::open(bench.path(&format!("inputs/{index}")))?;
            let output = bench.command(&program, &arguments).stdin(input).output()?;
            let text = String::from_utf8(output.stdout)?;
            // A Java program has words of its own for a maze with no exit.
            let agrees = match assignment {
                Assignment::Rat => is_reachable(maze) != text.contains("No Path Found!"),
                Assignment::Traversal => text.contains(['x', 'X']),
            };
            ensure!(
                output.status.success() && agrees,
                "the peer's answer differs"
            );
        }
        Ok(())
    };
    against_peer(bench, "in", assignment.name(), CASES, mark)
}

/// Times `class` on a folder of right programs, and the peer's way to `mark` each of them.
pub(crate) fn against_peer(
    bench: &Bench,
    folder: &str,
    assignment: &str,
    cases: usize,
    mark: impl Fn(usize) -> Result<()> + Sync,
) -> Result<()> {
    let students = Vec::from_iter(0..STUDENTS);
    let (peer, marked) = time_call(1, || all_cores().map(&students, |&student| mark(student)));
    marked.into_iter().collect::<Result<()>>()?;
    _ = fs::remove_dir_all(bench.path("cache"));
    for cache in ["first", "again"] {
        _ = fs::remove_dir_all(bench.path("out"));
        let ours = bench.time(
            1,
            bench.ours(&format!(
                "class {folder} --assignment {assignment} --out out"
            ))?,
        )?;
        ensure!(
            fs::read_to_string(bench.path("errors"))?.contains(&format!("with {cases} ")),
            "not every case counted"
        );
        let grades = fs::read_to_string(bench.path("out/grades.csv"))?;
        ensure!(
            grades.matches(",100,marked").count() == STUDENTS,
            "not everyone got 100"
        );
        compare(
            &format!("{folder}: {STUDENTS} submissions, {cases} cases, {cache}"),
            ours,
            peer,
        );
    }
    Ok(())
}

pub(crate) fn cpp(bench: &Bench) -> Result<()> {
    // One translation unit, which is the peer's quickest way.
    bench.write("driver.cpp", include_str!("peers/driver.cpp"))?;
    side_by_side(bench, Assignment::Rat, |student| {
        let build = format!("-O1 -include in/{student}/rat.cpp driver.cpp -o program-{student}");
        [
            ("g++".into(), build),
            (
                bench
                    .path(&format!("program-{student}"))
                    .display()
                    .to_string(),
                String::new(),
            ),
        ]
    })
}

pub(crate) fn java(bench: &Bench) -> Result<()> {
    bench.write("Driver.java", include_str!("peers/Driver.java"))?;
    side_by_side(bench, Assignment::Traversal, |student| {
        let build = format!(
            "-d classes-{student} in/{student}/Maze.java in/{student}/TestMaze.java Driver.java"
        );
        [
            ("javac".into(), build),
            ("java".into(), format!("-cp classes-{student} Driver")),
        ]
    })
}
