//! The commands that have no peer, at the usual size and at ten times that.

use std::process::Command;

use anyhow::Result;
use mazegrade_core::Assignment::{Rat, Traversal};

use crate::class::write_class;
use crate::grade::write_cases;
use crate::measure::{Bench, Cost};

/// `job` is given 1 or 10, prepares an input of that scale and gives the arguments to time.
fn scaled(
    bench: &Bench,
    name: &str,
    runs: usize,
    job: impl Fn(usize) -> Result<String>,
) -> Result<()> {
    let [usual, larger] = [1, 10].map(|scale| bench.time(runs, bench.ours(&job(scale)?)?));
    let (usual, larger): (Cost, Cost) = (usual?, larger?);
    println!(
        "{name:<44} {usual}   ten times: {larger} {:>6.1} times the time",
        larger.seconds / usual.seconds
    );
    Ok(())
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let seed = bench.seed;
    scaled(bench, "accept, 500 new cases", 1, |scale| {
        write_cases(bench, &format!("cases-{scale}"), 500 * scale, 1)
            .map(|()| format!("accept --cases cases-{scale}"))
    })?;
    for format in ["text", "json", "junit", "github"] {
        scaled(
            bench,
            &format!("grade --format {format}, 500 new cases"),
            1,
            |scale| {
                write_cases(bench, &format!("{format}-{scale}"), 500 * scale, 1)
                    .map(|()| format!("grade --format {format} --cases {format}-{scale}"))
            },
        )?;
    }
    let size = |scale: usize| format!("--size 301x{} --seed {seed}", 300 * scale + 1);
    scaled(bench, "new, 301 x 301", 1, |scale| {
        Ok(format!(
            "new n{scale} -a rat --cases new --style perfect {}",
            size(scale)
        ))
    })?;
    for style in ["dig", "perfect", "braid", "scatter"] {
        scaled(
            bench,
            &format!("generate --style {style}, 301 x 301"),
            3,
            |scale| Ok(format!("generate -a rat --style {style} {}", size(scale))),
        )?;
    }
    for format in ["text --picture", "json", "svg"] {
        scaled(
            bench,
            &format!("solve --format {format}, 301 x 301"),
            3,
            |scale| Ok(format!("solve new/n{scale}.toml --format {format}")),
        )?;
    }
    // Moves times cells is what it must print, so three times the cells is ten times the output.
    scaled(bench, "watch, piped, 0.5 MB of pictures", 3, |scale| {
        let row = "1".repeat(500 * (100 * scale).isqrt() / 10);
        bench.write("row", row).map(|()| "watch row -a rat".into())
    })?;

    for (assignment, bug) in [
        (Rat, ("j - 1 >= 0", "j - 1 > 0")),
        (Traversal, ("r == 0 || c == 0 || ", "")),
    ] {
        for (kind, bug) in [("right", None), ("buggy", Some(bug))] {
            let folder = format!("{assignment}-{kind}");
            write_class(bench, &folder, assignment, 1, bug)?;
            println!(
                "{:<44} {}",
                format!("check, {assignment}, {kind}"),
                bench.time(7, bench.ours(&format!("check {folder}/0 -a {assignment}"))?)?
            );
            scaled(
                bench,
                &format!("class, {assignment}, 12 {kind}"),
                1,
                |scale| {
                    write_class(
                        bench,
                        &format!("{folder}-{scale}"),
                        assignment,
                        12 * scale,
                        bug,
                    )?;
                    Ok(format!(
                        "class {folder}-{scale} -a {assignment} --out out-{folder}-{scale}"
                    ))
                },
            )?;
        }
    }
    println!("{:<44} {}", "audit", bench.time(3, bench.ours("audit")?)?);
    for (name, runs) in [("cold", 1), ("warm", 5)] {
        let mut xtask = Command::new("cargo");
        xtask
            .args(["xtask", "grade"])
            .env("CARGO_TARGET_DIR", bench.path("target"));
        println!(
            "{:<44} {}",
            format!("cargo xtask grade, {name}"),
            bench.time(runs, xtask)?
        );
    }
    Ok(())
}
