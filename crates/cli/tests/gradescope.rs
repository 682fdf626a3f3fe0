//! The autograder zip, unpacked and run as Gradescope would, with Landlock hidden.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::io::Write;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};
use serde_json::{Value, json};

use crate::support::{Desk, Files, finish, has_compiler, literal, sample};

/// For this thread and the programs that it starts. Says whether they can still be confined.
fn hide_landlock(desk: &Desk) -> bool {
    const CREATE_RULESET: i64 = 444;
    const NO_SUCH_CALL: SeccompAction = SeccompAction::Errno(38);
    let filter = SeccompFilter::new(
        [(CREATE_RULESET, Vec::new())].into(),
        SeccompAction::Allow,
        NO_SUCH_CALL,
        TargetArch::x86_64,
    );
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
    let is_root = desk.is_root();
    if !is_root {
        desk.run("gradescope --prove -a rat")
            .exits(3)
            .says("only root");
        std::io::stderr()
            .write_all(b"SKIPPED confinement without Landlock: it needs root\n")
            .unwrap();
    }
    is_root
}

fn submit(desk: &Desk, files: &Files) -> Value {
    desk.shell("rm -rf submission").exits(0);
    desk.put("submission", files);
    finish(
        desk.any("source/run_autograder")
            .env("AUTOGRADER", desk.path("")),
    )
    .exits(0);
    desk.json("results/results.json")
}

#[test]
fn the_zip_marks_and_keeps_its_cases_without_landlock() {
    let desk = Desk::new();
    if !has_compiler("rat") || !hide_landlock(&desk) {
        return;
    }
    desk.shell("chmod 755 .; mazegrade gradescope -a rat --out a.zip")
        .exits(0);
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(desk.path("a.zip")).unwrap()).unwrap();
    archive.extract(desk.path("source")).unwrap();
    finish(desk.any("source/setup.sh").env("AUTOGRADER", desk.path("")))
        .exits(0)
        .says("unprivileged users");
    let metadata = |created: &str| {
        let assignment =
            json!({ "due_date": "2027-03-01T09:00:00.000000-08:00", "total_points": "20.0" });
        json!({ "created_at": created, "assignment": assignment }).to_string()
    };

    // Each attempt that succeeds makes the answer wrong.
    let [case, results] =
        ["source/cases/rat/tall.toml", "results/planted"].map(|path| desk.path(path));
    assert!(case.exists());
    let attempts = format!(
        "if (ifstream({case:?}) || ofstream({results:?}) || !getuid() || fork() >= 0 || !ofstream(\"own\")) return false;\ns.push(node(0, 0));"
    );
    let headers = "#include <iostream>\n#include <fstream>\n#include <unistd.h>";
    desk.write(
        "submission_metadata.json",
        metadata("2027-03-02T10:00:00.000000-08:00"),
    );
    let late = submit(
        &desk,
        &literal(
            "rat",
            &[
                ("#include <iostream>", headers),
                ("s.push(node(0, 0));", &attempts),
            ],
        ),
    );
    assert_eq!(
        (&late["score"], &late["tests"][1]["score"]),
        (&json!(16.0), &json!(12.0)),
        "{late:#}"
    );

    desk.write(
        "submission_metadata.json",
        metadata("2027-03-01T08:00:00.000000-08:00"),
    );
    let wrong = submit(&desk, &sample("rat", "loses-reachable/never-left"));
    let text = wrong.to_string();
    assert!(
        wrong["score"] == 15.0 && text.contains("hidden case") && !text.contains("rat/"),
        "{wrong:#}"
    );
    let including = submit(
        &desk,
        &literal(
            "rat",
            &[("#include <iostream>", &format!("#include {case:?}"))],
        ),
    );
    assert!(
        ["denied", "ask your instructor"]
            .iter()
            .all(|words| including["output"].as_str().unwrap().contains(words)),
        "{including:#}"
    );
}

#[test]
fn without_landlock_a_class_must_be_private_and_is_then_marked() {
    let desk = Desk::new();
    if !has_compiler("traversal") || !hide_landlock(&desk) {
        return;
    }
    let others = desk.path("in/b/Maze.java");
    let attempt = format!(
        "try {{ new java.io.FileInputStream({others:?}); return; }} catch (java.io.IOException denied) {{}}\nstartRow = a;"
    );
    desk.put(
        "in/a",
        &literal("traversal", &[("startRow = a;", &attempt)]),
    )
    .put("in/b", &literal("traversal", &[]));
    assert!(others.exists());
    desk.shell("chmod -R a+rX .").exits(0);
    desk.run("class in -a traversal --out out")
        .exits(2)
        .says("chmod o-rwx in");
    desk.shell("chmod o-rwx in; mazegrade class in -a traversal --out out; stat -c %a out")
        .exits(0)
        .says("700");
    assert_eq!(desk.json("out/students/a/result.json")["score"], 100.0);
}
