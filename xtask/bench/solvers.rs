//! The solvers against a plain C++ search and the `pathfinding` crate.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use mazegrade_core::{Assignment, Maze, Path, Pos, draw, is_reachable, shortest_path, walk_path};
use pathfinding::prelude::{astar, bfs, dfs};

use crate::mazes;
use crate::measure::{Bench, Cost, compare, summarise, time_call};

const RUNS: usize = 5;

fn build_peer(bench: &Bench) -> Result<()> {
    bench.write("search.cpp", include_str!("peers/search.cpp"))?;
    bench
        .time(1, bench.command("g++", "-O2 search.cpp -o search"))
        .map(drop)
}

fn write_maze(bench: &Bench, maze: &Maze) -> Result<()> {
    bench.write(
        "maze",
        draw::packed(maze.grid(), Assignment::Rat).join("\n") + "\n",
    )
}

/// The C++ peer's answer, and its own timing of the search.
fn peer_result(bench: &Bench) -> Result<(usize, Cost)> {
    let output = bench.output()?;
    let (cells, seconds) = output
        .trim()
        .split_once(' ')
        .context("the peer printed no answer")?;
    Ok((
        cells.parse()?,
        Cost {
            seconds: seconds.parse()?,
            peak_mib: None,
        },
    ))
}

pub(crate) fn files(bench: &Bench) -> Result<()> {
    build_peer(bench)?;
    let mut ratios = Vec::new();
    mazes::for_each(3001, bench.seed, |name, maze| {
        write_maze(bench, maze)?;
        let peer = bench.time(RUNS, bench.command(bench.path("search"), "maze reach"))?;
        let (reachable, _) = peer_result(bench)?;
        let ours = bench.time(
            RUNS,
            bench.ours("solve maze --assignment rat --solver reach")?,
        )?;
        ensure!(
            bench.output()?.trim() == draw::rat_verdict(reachable == 1),
            "the answers differ on {name}"
        );
        ratios.push(compare(name, ours, peer));
        Ok(())
    })?;
    summarise("solve --solver reach", &ratios);
    Ok(())
}

/// The quickest of `pathfinding`'s searches for a job. Each is stopped once it is slower than
/// `limit`.
fn pathfinding(job: &str, maze: &Maze, limit: Cost) -> Option<(Cost, usize)> {
    let (start, goal) = (maze.start(), maze.grid().last_cell());
    let attempt = |algorithm: &str| {
        let (started, mut calls, mut gave_up) = (Instant::now(), 0_usize, false);
        let mut next = |pos: &Pos| {
            calls += 1;
            gave_up |=
                calls.is_multiple_of(1024) && started.elapsed().as_secs_f64() > limit.seconds;
            pos.neighbours()
                .into_iter()
                .take(if gave_up { 0 } else { 4 })
                .filter(|&next| maze.grid().is_open(next))
        };
        let (cost, path) = time_call(1, || match algorithm {
            "dfs" => dfs(start, &mut next, |&pos| pos == goal),
            "bfs" => bfs(&start, &mut next, |&pos| pos == goal),
            _ => astar(
                &start,
                |pos| next(pos).map(|next| (next, 1)),
                |pos| pos.distance(goal),
                |&pos| pos == goal,
            )
            .map(|found| found.0),
        });
        (!gave_up).then(|| {
            (
                cost,
                path.map_or(0, |path| if job == "reach" { 1 } else { path.len() }),
            )
        })
    };
    let algorithms: &[&str] = match job {
        "reach" => &["dfs", "astar"],
        "walk" => &["dfs"],
        _ => &["bfs", "astar"],
    };
    algorithms
        .iter()
        .flat_map(|&algorithm| [algorithm; 2])
        .filter_map(attempt)
        .min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds))
}

type Solver = fn(&Maze) -> usize;

pub(crate) fn library(bench: &Bench) -> Result<()> {
    build_peer(bench)?;
    fn cells(path: Option<Path>) -> usize {
        path.map_or(0, |path| path.cell_count())
    }
    let jobs: [(&str, Solver); 3] = [
        ("reach", |maze| usize::from(is_reachable(maze))),
        ("walk", |maze| {
            cells(walk_path(maze, Assignment::Rat.order()))
        }),
        ("shortest", |maze| cells(shortest_path(maze))),
    ];
    let mut ratios = jobs.map(|_| Vec::new());
    for side in [1025, 4097] {
        mazes::for_each(side, bench.seed, |name, maze| {
            write_maze(bench, maze)?;
            for ((job, solver), ratios) in jobs.iter().zip(&mut ratios) {
                bench.time(
                    1,
                    bench.command(bench.path("search"), &format!("maze {job} {RUNS}")),
                )?;
                let (expected, plain) = peer_result(bench)?;
                let (ours, answer) = time_call(RUNS, || solver(maze));
                let library =
                    pathfinding(job, maze, plain).filter(|(cost, _)| cost.seconds < plain.seconds);
                ensure!(
                    answer == expected && library.is_none_or(|(_, cells)| cells == expected),
                    "the {job} answers differ on {name}"
                );
                let peer = if library.is_some() {
                    "pathfinding"
                } else {
                    "C++"
                };
                ratios.push(compare(
                    &format!("{job} {name} ({peer})"),
                    ours,
                    library.map_or(plain, |(cost, _)| cost),
                ));
            }
            Ok(())
        })?;
    }
    jobs.iter()
        .zip(&ratios)
        .for_each(|((job, _), ratios)| summarise(job, ratios));
    Ok(())
}
