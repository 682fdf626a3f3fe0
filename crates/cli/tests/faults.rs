//! A fault of the machine is never a mark, and nothing of a student's passes for one.
#![cfg(target_os = "linux")]

use std::io::Write;

use crate::support::{Desk, Files, Ran, finish, has_compiler, literal};

fn cpp(code: &str) -> Files {
    let headers = "#include <iostream>\n#include <cstdio>\n#include <fstream>";
    literal(
        "rat",
        &[
            ("#include <iostream>", headers),
            (
                "s.push(node(0, 0));",
                &format!("{code}\ns.push(node(0, 0));"),
            ),
        ],
    )
}

fn desk_with_one_case() -> Desk {
    let desk = Desk::new();
    desk.write(
        "cases/rat.toml",
        "assignment = 'rat'\nmaze = '111'\ngoal = [0, 2]\nexpect.reachable = true",
    );
    desk
}

/// Runs a script in a mount namespace of its own, in which `small` is a disk of 24 MiB.
fn with_small_disk(desk: &Desk, script: &str) -> Option<Ran> {
    let run = |script: &str| {
        let script = format!("mkdir -p small; mount -t tmpfs -o size=24m none small; {script}");
        finish(
            desk.any("unshare")
                .args(["--map-root-user", "--mount", "bash", "-ec", &script]),
        )
    };
    if run("true").code != 0 {
        std::io::stderr()
            .write_all(b"SKIPPED a test of a full disk: it needs user namespaces\n")
            .unwrap();
        return None;
    }
    Some(run(script))
}

#[test]
fn a_students_words_never_pass_for_a_fault() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk_with_one_case();
    let submissions = [
        ("error", "\n#error No space left on device"),
        ("killed", "\n#error Killed signal terminated program"),
        ("assembler", r#"asm(".error \"No space left on device\"");"#),
        (
            "chatty",
            r#"asm(".rept 9000\n.print \"\"\n.warning \"hidden\"\n.endr\n.err");"#,
        ),
        (
            "huge",
            r#"asm(".pushsection .data\n.fill 100000000,1,1\n.popsection");"#,
        ),
    ];
    for (id, code) in submissions {
        desk.put(&format!("in/{id}"), &cpp(code));
    }
    desk.run("class in -a rat --out out")
        .exits(0)
        .says("0 marked, 5 to review");
    assert!(
        desk.read("out/students/killed/feedback.txt")
            .contains("does not build")
    );
}

#[test]
fn a_disk_that_fills_during_the_link_is_a_fault_and_is_not_saved() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk_with_one_case();
    desk.put("in/a", &literal("rat", &[]));
    // The stand-in compiler waits at the student's build until the disk has been filled.
    desk.write(
        "tools/bin/c++",
        "#!/bin/sh\ncase \"$*\" in *student.so*) : > waiting; until [ -e ../../full ]; do :; \
         done;; esac\nexec g++ \"$@\"\n",
    );
    let script = "chmod +x tools/bin/c++; export TMPDIR=$PWD/small
        (timeout 100 sh -c 'until ls small/*/.tmp*/waiting && [ -x small/*/.tmp*/host ]; do sleep 0.05; done'
         cat /dev/zero > small/filling || mv small/filling small/full) > /dev/null 2>&1 &
        CXX=tools/bin/c++ mazegrade class in -a rat --out out || echo exit $?
        cat out/grades.csv; wait; rm small/full
        mazegrade class in -a rat --out out; cat out/grades.csv";
    let Some(ran) = with_small_disk(&desk, script) else {
        return;
    };
    ran.exits(0)
        .says("exit 3")
        .says("is full")
        .says("a,a,,,,,,fault")
        .says("a,a,30,60,10,,100,marked");
}

#[test]
fn one_students_files_cannot_fill_the_space_of_others() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk_with_one_case();
    desk.put(
        "in/a-hog",
        &cpp("for (int i = 0;; i++) ofstream(to_string(i)) << string(1 << 20, 'x');"),
    );
    for id in ["b", "c", "d"] {
        desk.put(&format!("in/{id}"), &cpp(&format!("// {id}")));
    }
    let script = "TMPDIR=$PWD/small mazegrade class in -a rat --out out --jobs 4";
    if let Some(ran) = with_small_disk(&desk, script) {
        ran.exits(0)
            .says("3 marked, 1 to review")
            .says("review a-hog");
    }
    desk.run("check in/a-hog -a rat")
        .exits(1)
        .says("output limit");
    // A file that has lost its name would not be counted.
    desk.put(
        "hidden",
        &cpp(r#"ofstream own("own"); if (!remove("own") || tmpfile()) return false;"#),
    );
    desk.run("check hidden -a rat").exits(0);
}

#[test]
fn a_full_output_disk_is_a_fault() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk_with_one_case();
    desk.put("in/a", &literal("rat", &[]));
    let script = "cat /dev/zero > small/full || true; mazegrade class in -a rat --out small/out || echo exit $?
        rm small/full; mazegrade class in -a rat --out small/out";
    let Some(ran) = with_small_disk(&desk, script) else {
        return;
    };
    ran.exits(0)
        .says("exit 3")
        .says("No space left")
        .says("1 marked");
}
