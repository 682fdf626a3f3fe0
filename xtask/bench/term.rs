//! The commands around marking: `suite`, `kit`, `gradescope`, a rerun, and the review desk.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::measure::{Bench, time_call};

const DECISIONS: usize = 9;
/// A third of the class has a counterexample, and half of it needs a review.
const SAMPLES: [&str; 6] = [
    "right",
    "never-left",
    "static-array",
    "misspelt",
    "never-left",
    "static-array",
];

fn report(bench: &Bench, name: &str, arguments: &str) -> Result<()> {
    println!("{name:<44} {}", bench.time(1, bench.ours(arguments)?)?);
    Ok(())
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for example in fs::read_dir("assignments")? {
        let name = example?.file_name().to_string_lossy().into_owned();
        bench.time(1, bench.ours(&format!("init course --example {name}"))?)?;
        report(
            bench,
            &format!("suite, {name}"),
            &format!("suite -a {name} --cases course --seed {}", bench.seed),
        )?;
    }
    for name in ["rat", "traversal"] {
        report(
            bench,
            &format!("suite, {name}"),
            &format!("suite -a {name} --cases private --seed {}", bench.seed),
        )?;
    }
    for scale in [1, 10] {
        with_many_cases(bench, scale)?;
    }
    for students in [100, 1000] {
        for student in 0..students {
            for file in fs::read_dir(format!(
                "samples/class/{}",
                SAMPLES[student % SAMPLES.len()]
            ))? {
                let file = file?;
                bench.write(
                    &format!("in-{students}/s{student}/{}", file.file_name().display()),
                    fs::read(file.path())?,
                )?;
            }
        }
        let out = format!("out-{students}");
        bench.time(
            1,
            bench.ours(&format!("class in-{students} -a rat --out {out}"))?,
        )?;
        report(
            bench,
            &format!("class, a rerun of {students}"),
            &format!("class --out {out}"),
        )?;
        settle(bench, &out, students)?;
    }
    Ok(())
}

/// With `scale` times the labyrinth's cells, and then with `scale` times its cases.
fn with_many_cases(bench: &Bench, scale: usize) -> Result<()> {
    let [large, many] = ["large", "many"].map(|name| format!("{name}-{scale}"));
    for folder in [&large, &many] {
        bench.time(
            1,
            bench.ours(&format!("init {folder} --example labyrinth"))?,
        )?;
    }
    let side = (300 * 300 * scale).isqrt();
    let description = format!("{large}/labyrinth/assignment.toml");
    let text = fs::read_to_string(bench.path(&description))?;
    bench.write(
        &description,
        text.replace("[1, 300]", &format!("[1, {side}]")),
    )?;
    let suite = |folder, seed| format!("suite -a labyrinth --cases {folder} --seed {seed}");
    report(
        bench,
        &format!("suite, {side} x {side}"),
        &suite(&large, bench.seed),
    )?;

    for seed in (bench.seed..).take(scale) {
        bench.time(1, bench.ours(&suite(&many, seed))?)?;
    }
    for (command, rest) in [
        ("kit", format!("--out kit-{scale}")),
        ("gradescope", format!("--out autograder-{scale}.zip")),
        ("audit", String::new()),
        ("suite", "--replace".into()),
    ] {
        let arguments = format!("{command} -a labyrinth --cases {many} {rest}");
        report(
            bench,
            &format!("{command}, {scale} x the cases"),
            &arguments,
        )?;
    }
    Ok(())
}

fn post(url: &str, action: &str, request: &Value) -> Result<String> {
    let (host, secret) = url
        .trim()
        .trim_start_matches("http://")
        .split_once('/')
        .context("no address")?;
    let (mut stream, body) = (TcpStream::connect(host)?, request.to_string());
    let head = format!(
        "POST /{secret}{action} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nConnection: close\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all((head + &body).as_bytes())?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply)?;
    ensure!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    Ok(reply)
}

fn settle(bench: &Bench, out: &str, students: usize) -> Result<()> {
    let mut server = bench
        .ours(&format!("review {out} --no-open"))?
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut url = String::new();
    BufReader::new(server.stdout.take().context("no output")?).read_line(&mut url)?;
    let decide = |number: usize| {
        let id = format!("s{}", 2 + number * SAMPLES.len());
        let (showing, page) = time_call(1, || post(&url, "student", &json!({ "id": id })));
        let page = page?;
        let (_, seen) = page
            .split_once(r#"name="seen" value=""#)
            .context("no form")?;
        let decision = json!({ "id": id, "seen": seen[..64], "change": "+5", "reason": "Timed" });
        let (saving, saved) = time_call(1, || post(&url, "decide", &decision));
        saved.map(|_| [showing, saving])
    };
    let costs: Result<Vec<_>> = (0..DECISIONS).map(decide).collect();
    server.kill().and_then(|()| server.wait())?;
    let mut costs = costs?;
    for (index, job) in ["show", "settle"].into_iter().enumerate() {
        costs.sort_by(|a, b| a[index].seconds.total_cmp(&b[index].seconds));
        println!(
            "{:<44} {}",
            format!("review, {job} one of {students}, median"),
            costs[DECISIONS / 2][index]
        );
    }
    Ok(())
}
