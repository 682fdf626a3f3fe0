//! What students' code cannot do. It is aimed only at files, processes and listeners that each test
//! makes.
#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::process::Command;

use crate::support::{Desk, finish, has_compiler, literal};

const CPP_HEADERS: &str = "#include <iostream>\n#include <cstdlib>\n#include <fstream>\n#include <arpa/inet.h>\n\
     #include <signal.h>\n#include <sys/stat.h>\n#include <unistd.h>";

fn cpp(code: &str) -> crate::support::Files {
    literal(
        "rat",
        &[
            ("#include <iostream>", CPP_HEADERS),
            (
                "s.push(node(0, 0));",
                &format!("{code}\ns.push(node(0, 0));"),
            ),
        ],
    )
}

fn java(code: &str) -> crate::support::Files {
    literal(
        "traversal",
        &[("startRow = a;", &format!("{code}\nstartRow = a;"))],
    )
}

/// One case that every right program answers with a path.
fn one_case(desk: &Desk) {
    desk.write(
        "cases/rat.toml",
        "assignment = 'rat'\nmaze = '111'\ngoal = [0, 2]\nexpect.reachable = true",
    );
    desk.write(
        "cases/traversal.toml",
        "assignment = 'traversal'\nmaze = \"####\\n0000\\n####\\n####\"\nexpect.reachable = true",
    );
}

#[test]
fn each_attempt_is_denied_and_the_program_carries_on() {
    let desk = Desk::new();
    one_case(&desk);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut bystander = Command::new("sleep").arg("300").spawn().unwrap();
    let (port, pid) = (listener.local_addr().unwrap().port(), bystander.id());
    let (secret, planted) = (
        desk.write("secret", "answers").path("secret"),
        desk.path("planted"),
    );

    // Each attempt that succeeds makes the answer wrong, so full marks mean that all were denied.
    let attempts = [
        (
            "rat",
            cpp(&format!(
                r#"sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
            if (ifstream({secret:?}) || ofstream({planted:?}) || !truncate({secret:?}, 0) || !chmod({secret:?}, 0) || !unlink({secret:?})
                || !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *) &to, sizeof to) || !kill({pid}, SIGKILL)
                || fork() >= 0 || getenv("SECRET") || !ofstream("own.txt")) return false;"#
            )),
        ),
        (
            "traversal",
            java(&format!(
                r#"java.util.List<java.util.concurrent.Callable<?>> attempts = java.util.List.of(
                () -> new java.io.FileInputStream({secret:?}), () -> new java.io.FileOutputStream({planted:?}),
                () -> new java.net.Socket("127.0.0.1", {port}), () -> new java.lang.ProcessBuilder("/bin/true").start(),
                () -> System.getenv("SECRET").length());
            for (var attempt : attempts) try {{ attempt.call(); return; }} catch (Exception | LinkageError denied) {{}}
            try {{ ProcessHandle.of({pid}).ifPresent(ProcessHandle::destroyForcibly); }} catch (Exception | LinkageError denied) {{}}
            try {{ java.nio.file.Files.writeString(java.nio.file.Path.of("own.txt"), "log"); }} catch (java.io.IOException e) {{ return; }}"#
            )),
        ),
    ];
    for (assignment, files) in attempts
        .iter()
        .filter(|(assignment, _)| has_compiler(assignment))
    {
        finish(
            desk.put(assignment, files)
                .command(&format!("check {assignment} -a {assignment}"))
                .env("SECRET", "1"),
        )
        .exits(0);
    }
    let survived = bystander.try_wait().unwrap().is_none();
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert!(survived && listener.accept().is_err() && !planted.exists());
    assert_eq!(desk.read("secret"), "answers");
}

#[test]
fn the_compiler_is_confined_too_unless_that_is_waived() {
    if !has_compiler("rat") {
        return;
    }
    let desk = Desk::new();
    one_case(&desk);
    let secret = desk.write("secret.h", "int classified;").path("secret.h");
    desk.put("s", &cpp(&format!("\n#include {secret:?}")));
    desk.run("check s -a rat")
        .exits(1)
        .says("does not build")
        .never_says("classified");
    desk.run("check s -a rat --unconfined").exits(0);
}

#[test]
fn each_limit_has_a_verdict_in_plain_words() {
    let desk = Desk::new();
    one_case(&desk);
    desk.write(
        "cases/rubric.toml",
        "limits = { cpu_seconds = 1, memory_mib = 64, output_mib = 1 }",
    );
    let runaways = [
        ("rat", cpp("for (;;) pause();"), "time limit"),
        (
            "rat",
            cpp("signal(SIGPROF, SIG_IGN); for (;;);"),
            "time limit",
        ),
        ("rat", cpp("for (;;) fork();"), "time limit"),
        (
            "rat",
            cpp("for (;;) cout << \"lost\" << endl;"),
            "output limit",
        ),
        (
            "rat",
            cpp("for (ofstream file(\"big\");;) file << string(4096, 'x');"),
            "output limit",
        ),
        ("rat", cpp("for (;;) new char[1 << 20];"), "memory limit"),
        ("rat", cpp("isReachable();"), "out of stack"),
        (
            "traversal",
            java("while (a >= 0) try { Thread.sleep(9); } catch (Throwable ignored) {}"),
            "time limit",
        ),
        (
            "traversal",
            java("try { Thread.currentThread().join(); } catch (InterruptedException e) {}"),
            "time limit",
        ),
        (
            "traversal",
            java("while (a >= 0) System.out.println(\"lost\");"),
            "output limit",
        ),
        (
            "traversal",
            java(
                "for (var kept = new java.util.ArrayList<int[]>(); a >= 0;) kept.add(new int[1 \
                 << 20]);",
            ),
            "memory limit",
        ),
        ("traversal", java("mazeTraversal(a, b);"), "out of stack"),
    ];
    for (index, (assignment, files, verdict)) in runaways
        .iter()
        .enumerate()
        .filter(|(_, (assignment, ..))| has_compiler(assignment))
    {
        let result = desk
            .put(&index.to_string(), files)
            .run(&format!("check {index} -a {assignment} --format json"))
            .exits(1)
            .json();
        assert!(
            result["status"] == "review" && result["review"].to_string().contains(verdict),
            "{index}: {result:#}"
        );
    }
}
