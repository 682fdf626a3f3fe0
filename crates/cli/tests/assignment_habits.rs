//! Programs for an instructor's own assignment that are easy to mark or explain wrongly.

use crate::support::{Desk, course, has, has_compiler};

#[test]
fn an_array_that_overflows_costs_points_and_a_look_outside_it_does_not() {
    if !has_compiler("rat") {
        return;
    }
    let desk = course("labyrinth");
    let right = desk.read("cases/labyrinth/right/labyrinth.cpp");
    for (id, code, exit) in [
        (
            "near",
            "volatile int sink = slots[index - 9] + slots[index];",
            0,
        ),
        ("far", "slots[index + 2] = 0;", 1),
    ] {
        let extra = format!(
            "int slots[8], spare[64];\nint touch(int index) {{ {code} return 0; }}\nint touched = touch(8);"
        );
        desk.write(&format!("{id}/main.cpp"), format!("{right}\n{extra}"));
        desk.run(&format!("check {id} -a labyrinth")).exits(exit);
    }
}

#[test]
fn a_student_may_import_a_member_of_their_own_package() {
    if !has_compiler("traversal") {
        return;
    }
    let desk = course("java-class");
    let right = desk.read("cases/java-class/right/King.java");
    desk.write(
        "s/King.java",
        format!(
            "package hw4;\nimport static hw4.Limits.*;\n{right}\nclass Spare {{ int most = MOST; }}"
        ),
    )
    .write(
        "s/Limits.java",
        "package hw4; class Limits { static int MOST = 9; }",
    );
    desk.run("check s -a java-class").exits(0);
}

#[test]
fn other_words_for_no_path_are_named_as_the_key_to_change() {
    if !has("python3", "python3") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "cases/row/assignment.toml",
        "answer = 'reachable'\nwall = '#'\nopen = '.'\nmoves = 'DR'\nsize = [1, 6]\n\
         input = '{grid}'\noutput = 'Out'\nno_path = 'No exit'",
    );
    desk.run("suite -a row").exits(0);
    let model = "import sys
ok = [True] + [False] * 9
for row in sys.stdin.read().split():
    for j, cell in enumerate(row):
        ok[j] = cell == '.' and (ok[j] or ok[j - 1])
print('Out' if ok[j] else 'Trapped!')";
    desk.write("model.py", model)
        .run("check model.py -a row")
        .exits(1)
        .says("it would pass with `no_path =");
}

#[test]
fn the_whole_library_header_builds_and_refuses_what_it_would_anywhere() {
    if !has_compiler("rat") {
        return;
    }
    let desk = course("labyrinth");
    let right = desk.read("cases/labyrinth/right/labyrinth.cpp");
    for (id, extra, verdict) in [
        ("common", "bitset<9> bits;", "Score: 100 of 100\n"),
        ("rare", "minstd_rand chance;", "Score: 100 of 100\n"),
        ("clash", "int real; int copied = real;", "is ambiguous"),
    ] {
        let text = format!("#include <bits/stdc++.h>\nusing namespace std;\n{extra}\n{right}");
        desk.write(&format!("{id}/main.cpp"), text)
            .run(&format!("check {id} -a labyrinth"))
            .says(verdict);
    }
}

#[test]
fn a_student_may_take_the_name_of_a_header_that_they_leave_out() {
    if !has_compiler("rat") {
        return;
    }
    let desk = course("grid-from-a-file");
    let right = desk.read("cases/grid-from-a-file/right/escape.c");
    let own = "#include <iostream>\nusing namespace std;\nint stack[9], vector = stack[0];";
    desk.write("s/main.cpp", format!("{own}\n{right}"))
        .run("check s -a grid-from-a-file")
        .exits(0);
}

#[test]
fn no_static_state_of_java_reaches_the_next_case() {
    if !has_compiler("traversal") {
        return;
    }
    let desk = course("labyrinth");
    let right = include_str!("../../../samples/styles/labyrinth/java/1/Main.java");
    let solver = right
        .replace("class Main", "class Solver")
        .replace(" main(", " solve(");
    for (id, declaration, count) in [
        ("variable", "static int runs;", "runs"),
        ("array", "static final int[] runs = {0};", "runs[0]"),
        ("nested", "static class In { static int runs; }", "In.runs"),
    ] {
        let main = format!(
            "public class Main {{ {declaration} public static void main(String[] none)
                throws Exception {{ if ({count}++ == 0) Solver.solve(none); }} }}"
        );
        desk.write(&format!("{id}/Main.java"), main)
            .write(&format!("{id}/Solver.java"), &solver)
            .run(&format!("check {id} -a labyrinth"))
            .exits(0);
    }
}

#[test]
fn new_cases_replace_only_those_that_nobody_has_edited() {
    let desk = course("labyrinth");
    let edit = |name: &str, old: &str, new: &str| {
        let path = format!("cases/labyrinth/{name}.toml");
        let text = desk.read(&path).replace(old, new);
        assert_ne!(text, desk.read(&path));
        desk.write(&path, &text);
        text
    };
    desk.run("new labyrinth/mine -a labyrinth --size 5 --seed 1")
        .exits(0);
    let edited = edit("example", "title = \"", "title = \"Ours. ");
    edit("example-no-path", "\n", "\r\n");
    edit("assignment", "[1, 300]", "[1, 20]");
    desk.run("audit -a labyrinth").exits(2).says("--replace");
    desk.run("suite -a labyrinth").exits(2).says("--replace");
    desk.run("suite -a labyrinth --replace")
        .exits(0)
        .says("written otherwise: example, mine\n");
    assert_eq!(desk.read("cases/labyrinth/example.toml"), edited);
    desk.run("grade").exits(0);
}
