//! `check`: rubrics, faults and formats. What each kind of submission gets is in `samples`.

use serde_json::json;

use crate::support::{Desk, finish, has_compiler, literal, sample};

#[test]
fn a_missing_or_broken_compiler_gives_no_mark() {
    let desk = Desk::new();
    for (assignment, remedy) in [("rat", "Install g++"), ("traversal", "Install JDK 17")] {
        let mut check = desk
            .put(assignment, &literal(assignment, &[]))
            .command(&format!(
                "check {assignment} -a {assignment} --format json --unconfined"
            ));
        let result = finish(
            check
                .env("PATH", "")
                .env_remove("JAVA_HOME")
                .env_remove("CXX"),
        )
        .exits(3)
        .says(remedy)
        .json();
        assert_eq!(
            (&result["status"], &result["score"]),
            (&json!("fault"), &json!(null))
        );
    }
    finish(
        desk.command("class . -a rat --out /nowhere --unconfined")
            .env("CXX", "false"),
    )
    .exits(3);
    desk.run("check missing -a rat").exits(2);
}

#[test]
fn limits_that_right_code_cannot_meet_are_our_fault() {
    if !has_compiler("rat") {
        return;
    }
    let desk = Desk::new();
    desk.put("s", &literal("rat", &[])).write(
        "cases/rubric.toml",
        "limits.memory_mib = 1\nbudget.printed_cells = 999_999_999",
    );
    desk.write(
        "cases/wide.toml",
        "assignment = 'rat'\ngenerate = { size = [600, 600], seed = 1, style = 'perfect' }\n\
         goal = [0, 0]\nexpect.reachable = true",
    );
    desk.run("check s -a rat")
        .exits(3)
        .says("known-good program fails");
}

#[test]
fn the_rubric_can_be_edited_and_its_mistakes_are_named() {
    let desk = Desk::new();
    desk.run("init cases");
    desk.put("static", &sample("rat", "70-review/static-member"));
    for (rubric, message) in [
        (
            "[parts]\nreachible = 1",
            "rubric.toml:2: unknown key `reachible`; did you mean `reachable`?",
        ),
        (
            "[late]\npercent_per_day = 110",
            "rubric.toml:2: `percent_per_day` must be a number from 0 to 100",
        ),
    ] {
        desk.write("cases/rat/rubric.toml", rubric)
            .run("check static -a rat")
            .exits(2)
            .says(message);
    }
    if has_compiler("rat") {
        desk.write("cases/rat/rubric.toml", "parts.reachable = 15.5")
            .run("check static -a rat")
            .exits(1)
            .says("Score: 25.5 of 55.5");
        desk.write("cases/rat/rubric.toml", "static_array_costs = 'everything'")
            .run("check static -a rat")
            .exits(1)
            .says("Score: 0 of 100");
    }
}

#[test]
fn a_case_that_claims_a_wrong_answer_marks_nobody() {
    let desk = Desk::new();
    desk.write(
        "cases/a.toml",
        "assignment = 'rat'\nmaze = '101'\ngoal = [0, 2]\nexpect.reachable = true",
    );
    desk.run("check . -a rat")
        .exits(2)
        .says("a.toml:4: the case expects a path, but there is none");
}

#[test]
fn feedback_fits_a_screen_repeats_exactly_and_can_be_replayed() {
    for (assignment, name, maze) in [
        (
            "rat",
            "loses-reachable/never-left",
            json!({ "maze": ["11", "01", "11"], "start": [0, 0], "goal": [2, 0] }),
        ),
        (
            "traversal",
            "loses-path/dead-ends-stay",
            json!({ "maze": ["###", "00#", "###"], "start": [1, 0], "goal": null }),
        ),
    ] {
        if !has_compiler(assignment) {
            continue;
        }
        let desk = Desk::new();
        let text = desk
            .put("s", &sample(assignment, name))
            .run(&format!(
                "check s -a {assignment} --save counterexample.toml"
            ))
            .exits(1)
            .out;
        assert!(
            text.lines().count() <= 24 && text.lines().all(|line| line.len() < 80),
            "{text}"
        );
        assert_eq!(desk.run(&format!("check s -a {assignment}")).out, text);
        desk.shell(
            text.lines()
                .find(|line| line.starts_with("mazegrade check"))
                .unwrap(),
        )
        .exits(1)
        .says("Marking with 1 ");
        let example = desk
            .run(&format!("check s -a {assignment} --format json"))
            .json()["counterexample"]
            .take();
        assert_eq!(
            json!({ "maze": example["maze"], "start": example["start"], "goal": example["goal"] }),
            maze
        );
    }
}

#[test]
fn right_code_gets_full_marks_on_any_one_case() {
    for (assignment, recipe) in [
        ("rat", "size = 9"),
        ("rat", "size = [1, 101]"),
        ("traversal", "size = 3"),
        ("traversal", "size = 5, no_exit = true"),
    ] {
        if has_compiler(assignment) {
            let desk = Desk::new();
            let case = format!(
                "assignment = '{assignment}'\ngenerate = {{ {recipe}, style = 'perfect', seed = \
                 1 }}\nexpect.reachable = {}",
                !recipe.contains("no_exit")
            );
            desk.put("s", &literal(assignment, &[]))
                .write("one.toml", case)
                .run(&format!("check s -a {assignment} --cases one.toml"))
                .exits(0);
        }
    }
}

#[test]
fn the_cache_changes_no_mark() {
    if !has_compiler("rat") {
        return;
    }
    let desk = Desk::new();
    desk.put("s", &sample("rat", "loses-reachable/loose-bound"))
        .write("not-a-folder", "");
    let check = |cache: &str| {
        finish(
            desk.command("check s -a rat --format json")
                .env("XDG_CACHE_HOME", desk.path(cache)),
        )
        .exits(1)
        .out
    };
    let without = check("not-a-folder");
    for _ in 0..3 {
        assert_eq!(check("cache"), without);
    }
    let kept = crate::support::files_in(&desk.path("cache"));
    assert!(
        kept.values()
            .any(|bytes| bytes.starts_with(b"gpch") || bytes.starts_with(b"CPCH"))
    );
}
