//! An instructor's own assignments, from `assignment.toml` to a marked class.

use serde_json::Value;

use crate::support::{Desk, course, files_in, has, has_compiler, literal};

fn has_every_language() -> bool {
    has_compiler("rat") && has_compiler("traversal") && has("python3", "python3")
}

fn result(desk: &Desk, id: &str) -> Value {
    desk.json(&format!("out/students/{id}/result.json"))
}

/// Its id, its files, and words that its feedback must have.
type Program<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

/// Marks the programs as a class.
fn expect_feedback(desk: &Desk, assignment: &str, programs: &[Program<'_>]) {
    for (id, files, _) in programs {
        for (name, text) in *files {
            desk.write(&format!("in/{id}/{name}"), text);
        }
    }
    desk.run(&format!("class in -a {assignment} --out out"))
        .exits(0);
    for (id, _, expected) in programs {
        let feedback = desk.read(&format!("out/students/{id}/feedback.txt"));
        let words: Vec<&str> = feedback.split_whitespace().collect();
        assert!(
            feedback.contains(expected) || words.join(" ").contains(expected),
            "{id} lacks `{expected}`:\n{feedback}"
        );
    }
}

const FULL: &str = "Score: 100 of 100\n";

#[test]
fn each_example_passes_its_right_solution_and_explains_its_wrong_one() {
    if !has_every_language() {
        return;
    }
    for (example, bug) in [
        ("all-paths", "never opens a cell again"),
        ("count-paths", "whether the start is a wall"),
        ("grid-from-a-file", "leaves its dead ends"),
        ("java-class", "backwards"),
        ("labyrinth", "depth-first"),
        ("python-function", "only down and right"),
    ] {
        let desk = course(example);
        desk.run("grade").exits(0);
        desk.run("audit").exits(0);
        desk.shell(&format!(
            "mkdir in; mv cases/{example}/right cases/{example}/wrong in"
        ));
        desk.run(&format!("class in -a {example} --out out"))
            .exits(0)
            .says("2 marked");
        assert_eq!(result(&desk, "right")["score"], 100.0, "{example}");
        let wrong = result(&desk, "wrong");
        let diagnosis = wrong["diagnosis"].as_str().unwrap_or_default();
        assert!(
            diagnosis.contains(bug) && !diagnosis.contains("or one"),
            "{wrong:#}"
        );
        desk.run(&format!(
            "check in/wrong -a {example} --cases out/students/wrong/counterexample.toml"
        ))
        .exits(1)
        .says("Your output");
    }
}

const STEPS: &str = r##"answer = "shortest"
wall = "#"
open = "."
moves = "DR"
size = [1, 9]
promise = ["open-ends"]
input = "{rows} {cols}\n{grid}\n"
output = "{steps}"
no_path = "-1"
"##;
const IN_C: &str = "int r, c, ok[99], i, j; char row[99];
    scanf(\"%d %d\", &r, &c); for (j = 0; j < c; j++) ok[j] = j == 0;
    for (i = 0; i < r; i++) { scanf(\"%s\", row);
      for (j = 0; j < c; j++) ok[j] = row[j] == '.' && (ok[j] || (j && ok[j - 1])); }
    printf(\"Steps: %d\", ok[c - 1] ? r + c - 2 : -1);";
const IN_JAVA: &str = "Scanner in = new Scanner(System.in); int r = in.nextInt(), c = in.nextInt();
    boolean[] ok = new boolean[c]; ok[0] = true;
    for (int i = 0; i < r; i++) { String row = in.next();
      for (int j = 0; j < c; j++) ok[j] = row.charAt(j) == '.' && (ok[j] || j > 0 && ok[j - 1]); }
    System.out.println(ok[c - 1] ? r + c - 2 : -1);";
const IN_PYTHON: &str = "def main():
    r, c = map(int, input('Size? ').split())
    ok = [True] + [False] * c
    for _ in range(r):
        for j, cell in enumerate(input()):
            ok[j] = cell == '.' and (ok[j] or ok[j - 1])
    print(r + c - 2 if ok[c - 1] else -1)
";

fn steps_course() -> Desk {
    let desk = Desk::new();
    desk.write("cases/steps/assignment.toml", STEPS);
    desk.run("suite -a steps").exits(0);
    desk
}

#[test]
fn a_class_may_mix_languages_and_habits() {
    if !has_every_language() {
        return;
    }
    let desk = steps_course();
    let c = format!("#include <stdio.h>\nmain() {{ int new; {IN_C} return 7; }}");
    let cpp_in_c = format!("#include <iostream>\nvoid main() {{ {IN_C} exit(3); }}");
    let judge = format!(
        "#include <cmath>\n#include <cstdio>\nint y1;\nint main() {{\n#ifndef ONLINE_JUDGE\n\
         freopen(\"in.txt\", \"r\", stdin);\n#endif\n{IN_C} }}"
    );
    let crash = format!("#include <cstdio>\nint main() {{ {IN_C}\n if (!ok[c - 1]) throw 1; }}");
    let java = format!(
        "package a.b; public class M {{ static int runs; public static void main(String[] a) {{
           if (runs++ > 0 || System.setProperty(\"seen\", \"1\") != null) return;
           new Thread(null, () -> {{ {IN_JAVA} System.exit(1); }}, \"\", 1 << 28).start(); }} }}"
    );
    let threaded = format!(
        "import sys, threading, helper\nassert not helper.runs\nhelper.runs.append(1)\n{IN_PYTHON}\
         threading.stack_size(1 << 27)\nthreading.Thread(target=main).start()\nsys.exit(2)"
    );
    let with = |ending: &str| format!("{IN_PYTHON}{ending}");
    let (chatty, hangs) = (with("main()\nprint('Bye')"), with("while True: pass"));
    let cells = with("main()").replace("c - 2", "c - 1");
    expect_feedback(
        &desk,
        "steps",
        &[
            ("c", &[("m.c", &c)], FULL),
            ("cpp-in-c", &[("m.c", &cpp_in_c)], FULL),
            ("judge", &[("m.cpp", &judge)], FULL),
            (
                "crash",
                &[("m.cpp", &crash)],
                "crashes when there is no path",
            ),
            ("java", &[("renamed-1.java", &java)], FULL),
            (
                "threaded",
                &[("m.py", &threaded), ("helper.py", "runs = []")],
                FULL,
            ),
            (
                "chatty",
                &[("m.py", &chatty)],
                "Review: Every answer is right, but other text",
            ),
            ("cells", &[("m.py", &cells)], "counts the cells of a path"),
            (
                "hangs",
                &[("m.py", &hangs)],
                "did not finish within the time limit",
            ),
            (
                "broken",
                &[("m.py", "print 'hello'")],
                "does not build: m.py:1",
            ),
        ],
    );
    desk.run("check in/cells -a steps")
        .says("pass with {cells} in place of");
    assert!(
        !desk
            .read("out/students/cells/feedback.txt")
            .contains("model solution")
    );
    assert!(desk.read("out/report.html").contains("One right output"));
    desk.shell("rm -r cases in; mazegrade class --out out")
        .exits(0)
        .says("10 students");
}

#[test]
fn python_is_confined() {
    if !has("python3", "python3") {
        return;
    }
    let desk = steps_course();
    let secret = desk.path("cases/steps/assignment.toml");
    let program = format!(
        "import os, socket\n{IN_PYTHON}\n\
         for attempt in [lambda: open({secret:?}), lambda: open({:?}, 'w'), os.fork, socket.socket,
                         lambda: os.kill(os.getppid(), 0), lambda: os.execv('/bin/true', ['true'])]:
             try: attempt()
             except OSError: continue
             raise SystemExit
main()",
        desk.path("escaped")
    );
    desk.write("m.py", program)
        .run("check m.py -a steps")
        .exits(0);
}

#[test]
fn a_driver_reaches_code_as_students_hand_it_in() {
    if !has_every_language() {
        return;
    }
    let right = |desk: &Desk, example: &str| {
        let files = files_in(&desk.path(&format!("cases/{example}/right")));
        String::from_utf8(files.into_values().next().unwrap()).unwrap()
    };
    let desk = course("all-paths");
    let code = right(&desk, "all-paths");
    let bare = code.split_once("std;").unwrap().1.to_owned() + "int main() { undeclared(); }";
    let long = format!("#include <bits/stdc++.h>\n#define int long long\n{code}signed main() {{}}");
    expect_feedback(
        &desk,
        "all-paths",
        &[
            ("bare", &[("a.cpp", &bare)], FULL),
            ("long", &[("a.cpp", &long)], FULL),
        ],
    );

    let desk = course("java-class");
    let code = right(&desk, "java-class").replace("import java.util.*;", "package hw;");
    let pasted = code + "class Driver { public static void main(String[] a) {} }";
    expect_feedback(
        &desk,
        "java-class",
        &[("a", &[("x.java", &pasted), ("Cell.java", "edited")], FULL)],
    );

    let desk = course("python-function");
    let code = right(&desk, "python-function").replace("(grid, s", "(grid: List[List[int]], s");
    let script = code + "print('Hello')\ninput()\nexit()\nif __name__ == '__main__': 1 / 0";
    let test = "import hw\ndef helper(): pass";
    expect_feedback(
        &desk,
        "python-function",
        &[
            ("script", &[("hw.py", &script), ("a.py", test)], FULL),
            (
                "misnamed",
                &[("hw.py", "def hasPath(): pass")],
                "has no attribute 'has_path'",
            ),
        ],
    );
}

#[test]
fn a_mistake_in_the_description_has_its_line_and_a_way_out() {
    for (old, new, expected) in [
        (
            "answer",
            "anwser",
            ":1: unknown key `anwser`; did you mean `answer`?",
        ),
        (
            "shortest",
            "shortes",
            ":1: unknown variant `shortes`; did you mean `shortest`?",
        ),
        (
            "{steps}",
            "{step}",
            ":8: unknown field `{step}`; did you mean `{steps}`?",
        ),
        ("\"#\"", "\"##\"", ":2: this must be one character"),
        (
            "\"DR\"",
            "\"DR\"\norder = \"RD\"",
            ":5: `order` goes only with",
        ),
        (
            "open-ends",
            "walled",
            ":6: a corner lies in the ring of walls",
        ),
        ("no_path = \"-1\"", "", "missing key `no_path`"),
        (
            "moves",
            "start = 'anywhere'\nmoves",
            ":8: the start may be anywhere",
        ),
        (
            "moves",
            "driver = 'gone.py'\nmoves",
            ":4: cannot read gone.py",
        ),
        (
            "moves",
            "based_on = 'rat'\nmoves",
            ":1: `answer` cannot go with `based_on`",
        ),
    ] {
        let desk = Desk::new();
        desk.write("cases/steps/assignment.toml", STEPS.replacen(old, new, 1));
        desk.run("suite -a steps").exits(2).says(expected);
    }
}

#[test]
fn its_cases_are_cases_like_any_other() {
    let desk = steps_course();
    let before = files_in(&desk.path("cases"));
    desk.run("suite -a steps")
        .exits(2)
        .says("nothing was written");
    assert_eq!(files_in(&desk.path("cases")), before);
    desk.write("m", "..\n#.\n")
        .run("new steps/mine -a steps --from m")
        .exits(0)
        .says("input:\n2 2\n..\n#.\n\none right output:\n2\n");
    desk.run("new steps/drawn -a steps --size 8 --seed 1")
        .exits(0);
    desk.run("grade --cases cases/steps").exits(0);
    desk.write(
        "cases/steps/mine.toml",
        desk.read("cases/steps/mine.toml").replace("# .", "# #"),
    );
    desk.run("grade")
        .exits(2)
        .says("it breaks the promise `open-ends`");

    let old_case = "assignment = 'rat'\nmaze = '11'\ngoal = [0, 1]\nexpect.reachable = true";
    desk.write("old/assignment.toml", old_case)
        .run("accept --cases old")
        .exits(0)
        .says("1 passed");
}

#[test]
fn a_variant_has_its_own_symbols_order_and_names() {
    if !has_every_language() {
        return;
    }
    let desk = Desk::new();
    desk.write("cases/dots/assignment.toml", "based_on = 'traversal'\nopen = '.'\nwall = '@'\n[names]\nmazeTraversal = 'solve'\nprint = 'show'");
    desk.write(
        "cases/mouse/assignment.toml",
        "based_on = 'rat'\nwall = '1'\nopen = '0'\norder = 'LUDR'\nnames.isReachable = 'solve'",
    );
    let put_edited = |folder: &str, handout: &str, edit: &dyn Fn(String) -> String| {
        for (name, bytes) in literal(handout, &[]) {
            desk.write(
                &format!("{folder}/{name}"),
                edit(String::from_utf8(bytes).unwrap()),
            );
        }
    };
    put_edited("dots", "traversal", &|text| {
        let in_rows = |line: &str| {
            if line.contains("\"#") || line.contains("#\"") {
                line.replace('0', ".")
            } else {
                line.replace("'0'", "'.'")
            }
        };
        let text = text.lines().map(in_rows).collect::<Vec<_>>().join("\n");
        text.replace('#', "@")
            .replace("mazeTraversal", "solve")
            .replace(" print()", " show()")
    });
    put_edited("mouse", "rat", &|text| {
        let text = text
            .replace("isReachable", "solve")
            .replace("[b] == 1", "[b] == 0");
        text.replace("d == 0", "d == X")
            .replace("d == 1", "d == 0")
            .replace("d == X", "d == 1")
    });
    desk.run("check dots -a dots").exits(0);
    desk.run("check mouse -a mouse").exits(0);
    desk.put("plain", &literal("traversal", &[]))
        .run("check plain -a dots")
        .exits(1)
        .says("`solve` is missing");
    desk.put(
        "rat",
        &literal(
            "rat",
            &[
                ("bool RatInMaze::isReachable", "bool RatInMaze::solve"),
                ("bool isReachable", "bool solve"),
            ],
        ),
    );
    desk.run("check rat -a mouse")
        .exits(1)
        .says("solve says")
        .never_says("isReachable");
}

#[test]
fn a_seed_gives_private_cases_that_catch_the_same_bugs() {
    let desk = Desk::new();
    desk.run("suite -a traversal").exits(2).says("--seed");
    desk.run("suite -a traversal --seed 5").exits(0);
    desk.run("suite -a traversal --seed 6 --cases other")
        .exits(0);
    desk.run("audit").exits(0);
    let ours = files_in(&desk.path("cases"));
    let shared = files_in(&desk.path("other"))
        .into_values()
        .filter(|text| ours.values().any(|it| it == text));
    assert!(shared.count() < ours.len() / 4);
}
