//! What students run by themselves, with no mazegrade on their path.
#![cfg(unix)]

use crate::support::{Desk, Ran, checkout, files_in, finish, has, has_compiler, literal, sample};

fn run(desk: &Desk, script: &str, code: &str) -> Ran {
    let mut command = desk.any(desk.path(script).to_str().unwrap());
    finish(
        command
            .arg(code)
            .env("PATH", std::env::var_os("PATH").unwrap()),
    )
}

/// Each wrong program fails its own reproduction, and the right one passes it.
fn expect_reproductions(desk: &Desk, assignment: &str, wrong: &[&str]) {
    desk.run(&format!("class in -a {assignment} --out out"))
        .exits(0);
    for id in wrong {
        let script = format!("out/students/{id}/reproduce/run.sh");
        run(desk, &script, &format!("in/{id}"))
            .exits(1)
            .says("NOT PASSED");
        run(desk, &script, "in/right").exits(0);
    }
}

fn try_handout(assignment: &str, wrong: &[&str]) {
    if !has_compiler(assignment) {
        return;
    }
    let desk = Desk::new();
    desk.put("in/right", &literal(assignment, &[]));
    desk.run(&format!("kit -a {assignment} --out kit")).exits(0);
    run(&desk, "kit/selftest/run.sh", "in/right").exits(0);
    run(&desk, "kit/selftest/run.sh", "kit")
        .exits(1)
        .says("the output is wrong");
    let ids: Vec<&str> = wrong
        .iter()
        .map(|path| path.rsplit('/').next().unwrap())
        .collect();
    for (id, path) in ids.iter().zip(wrong) {
        desk.put(&format!("in/{id}"), &sample(assignment, path));
    }
    expect_reproductions(&desk, assignment, &ids);
}

#[test]
fn the_rat_is_tested_and_reproduced_with_its_memory_bugs() {
    try_handout(
        "rat",
        &[
            "loses-reachable/never-left",
            "loses-reachable/loose-bound",
            "loses-reachable/uninitialised",
            "loses-reachable/stale-state",
            "loses-visited/direction-order",
        ],
    );
}

#[test]
fn the_traversal_is_tested_and_reproduced() {
    try_handout(
        "traversal",
        &[
            "loses-path/dead-ends-stay",
            "loses-path/static-state",
            "loses-print-review/print-transposed",
        ],
    );
}

#[test]
fn each_example_is_tested_and_reproduced() {
    if !has_compiler("rat") || !has_compiler("traversal") || !has("python3", "python3") {
        return;
    }
    for entry in checkout("assignments").read_dir().unwrap() {
        let (example, desk) = (
            entry.unwrap().file_name().into_string().unwrap(),
            Desk::new(),
        );
        desk.shell(&format!(
            "mazegrade init cases --example {example}; mazegrade suite -a {example}
             mazegrade kit -a {example} --out kit; mkdir in; mv cases/*/right cases/*/wrong in"
        ))
        .exits(0);
        run(&desk, "kit/selftest/run.sh", "in/right").exits(0);
        expect_reproductions(&desk, &example, &["wrong"]);
    }
}

#[test]
fn a_kit_has_only_the_examples_and_needs_one() {
    let desk = Desk::new();
    let case = |maze: &str| {
        format!("assignment = 'rat'\nmaze = '{maze}'\ngoal = [0, 2]\nexpect.reachable = true\n")
    };
    desk.write("cases/secret.toml", case("111011"));
    desk.run("kit -a rat --out kit")
        .exits(2)
        .says("example = true");
    desk.write(
        "cases/shown.toml",
        format!("example = true\n{}", case("111")),
    );
    desk.run("kit -a rat --out kit").exits(0).says("1 example");
    let files = files_in(&desk.path("kit"));
    let inputs: Vec<_> = files
        .iter()
        .filter(|(name, _)| name.ends_with(".in"))
        .map(|(_, text)| &text[..])
        .collect();
    assert_eq!(inputs, [b"1 3 0 2\n1 1 1\n"]);
    desk.run("kit -a rat --out kit")
        .exits(2)
        .says("not an empty folder");
}
