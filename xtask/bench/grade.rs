//! `grade` against `insta::glob!`.

use std::path::Path;

use anyhow::{Result, ensure};
use mazegrade_core::Assignment;
use mazegrade_core::generate::{Recipe, Style};
use mazegrade_core::solvers;
use mazegrade_grader::assignment::Specs;
use mazegrade_grader::case::Draft;
use mazegrade_grader::{Case, snapshot};

use crate::measure::{Bench, compare};

/// The argument that makes this program the peer.
pub(crate) const PEER: &str = "--glob-peer";

/// What one would write with insta alone, using the same parser, solver and snapshot text, and no
/// verifier or other solver.
pub(crate) fn peer(folder: &Path) {
    let specs = Specs::default();
    insta::glob!(folder, "*/*.toml", |path| {
        let case = Case::parse(
            &std::fs::read_to_string(path).expect("a readable case"),
            &specs,
        )
        .expect("a valid case");
        let answer = (solvers::ALL[0].run)(&case.maze, case.assignment.rules.order);
        let body = snapshot::render_answer(&case, &answer);
        let name = path.file_stem().expect("a file").to_string_lossy();
        insta::with_settings!({ snapshot_path => path.with_file_name(""), snapshot_suffix => "", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(&*name, body);
        });
    });
}

/// Writes small cases into `folder`, spread over so many subfolders, without snapshots.
pub(crate) fn write_cases(
    bench: &Bench,
    folder: &str,
    count: usize,
    subfolders: usize,
) -> Result<()> {
    for index in 0..count {
        let plain = Recipe::new(
            Assignment::ALL[index % 2],
            5 + index % 8,
            5 + index / 8 % 8,
            bench.seed << 32 | index as u64,
        );
        let maze = Recipe {
            style: Style::ALL[index / 2 % 4],
            no_exit: index % 5 == 0,
            ..plain
        }
        .generate()?;
        let spec = Assignment::ALL[index % 2].into();
        let text = Draft {
            title: Some("A generated case"),
            ..Draft::new(&spec, &maze)
        }
        .to_toml();
        bench.write(
            &format!("{folder}/{}/case-{index}.toml", index % subfolders),
            text,
        )?;
    }
    Ok(())
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let grade = |folder: &str, count: usize| {
        let cost = bench.time(5, bench.ours(&format!("grade --cases {folder}"))?)?;
        ensure!(
            bench
                .output()?
                .trim()
                .ends_with(&format!(": {count} passed")),
            "not every case passed"
        );
        Ok(cost)
    };
    for (folder, count, subfolders) in [("one", 5000, 1), ("fifty", 5000, 50), ("large", 50_000, 1)]
    {
        write_cases(bench, folder, count, subfolders)?;
        bench.time(1, bench.ours(&format!("accept --cases {folder}"))?)?;
    }
    // Otherwise the kernel is still writing those files, on one of the cores that we time.
    bench.command("sync", "").status()?;
    let mut peer = bench.command(std::env::current_exe()?, PEER);
    peer.arg(bench.path("fifty"))
        .env("INSTA_WORKSPACE_ROOT", bench.path(""))
        .env("INSTA_UPDATE", "no");
    let (peer, small, large) = (
        bench.time(5, peer)?,
        grade("one", 5000)?,
        grade("large", 50_000)?,
    );
    compare("5,000 cases", small, peer);
    println!(
        "{:<44} ours {large}   {:.1} times the time",
        "50,000 cases",
        large.seconds / small.seconds
    );
    Ok(())
}
