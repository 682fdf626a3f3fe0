//! `cargo xtask bench [--seed N] [SECTION...]`: mazegrade and its peers in turn, on inputs made
//! from a seed.

mod class;
mod commands;
mod grade;
mod mazes;
mod measure;
mod own;
mod solvers;
mod term;

use anyhow::{Context, Result, ensure};

use measure::Bench;

type Section = fn(&Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 9] = [
    ("grade", grade::run),
    ("cpp", class::cpp),
    ("java", class::java),
    ("own", own::small),
    ("own-large", own::large),
    ("term", term::run),
    ("solve", solvers::files),
    ("library", solvers::library),
    ("commands", commands::run),
];

fn main() -> Result<()> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [peer, folder] = &arguments[..]
        && peer == grade::PEER
    {
        grade::peer(folder.as_ref());
        return Ok(());
    }
    let mut seed = 1;
    if let Some(at) = arguments.iter().position(|argument| argument == "--seed") {
        seed = arguments
            .get(at + 1)
            .and_then(|seed| seed.parse().ok())
            .context("--seed takes a number")?;
        arguments.drain(at..at + 2);
    }
    let names = SECTIONS.map(|(name, _)| name);
    ensure!(
        arguments.iter().all(|name| names.contains(&name.as_str())),
        "usage: cargo xtask bench [--seed N] [{}]...",
        names.join("|")
    );
    for (name, section) in SECTIONS
        .into_iter()
        .filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}, seed {seed}");
        section(&Bench::new(seed)?)?;
    }
    Ok(())
}
