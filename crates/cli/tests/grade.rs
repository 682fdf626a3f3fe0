//! `grade`, `accept`, `new` and `init`.

use serde_json::json;

use crate::support::{Desk, files_in, finish};

const CASE: &str = "assignment = \"rat\"\nmaze = \"\"\"\n1 1\n1 0\n\"\"\"\ngoal = [0, 1]\n\n[expect]\n\
     reachable = true\n";

fn with_case() -> Desk {
    let desk = Desk::new();
    desk.write("cases/a.toml", CASE);
    desk
}

#[test]
fn a_snapshot_goes_from_new_to_accepted_to_changed_to_orphaned() {
    let desk = with_case();
    desk.run("grade")
        .exits(1)
        .says("+> *")
        .says("mazegrade accept a");
    assert!(desk.path("cases/a.snap.new").exists());
    desk.run("accept").exits(0);
    assert!(!desk.path("cases/a.snap.new").exists());
    desk.write(
        "cases/a.snap",
        desk.read("cases/a.snap").replace('\n', "\r\n"),
    );
    desk.run("grade").exits(0).says("1 passed");

    desk.write("cases/a.toml", CASE.replace("1 0", "0 0"));
    desk.run("grade")
        .exits(1)
        .says("changed a")
        .says("-o #")
        .says("+# #");
    desk.write("cases/b.toml", CASE).run("accept b").exits(0);
    std::fs::remove_file(desk.path("cases/a.toml")).unwrap();
    desk.run("grade b").exits(0);
    desk.run("grade")
        .exits(1)
        .says("orphaned")
        .says("accept --prune");
    desk.run("accept --prune").exits(0);
    assert_eq!(
        files_in(&desk.path("cases"))
            .into_keys()
            .collect::<Vec<_>>(),
        ["b.snap", "b.toml"]
    );
    desk.run("grade nothing").exits(2);
}

#[test]
fn the_environment_means_what_it_means_in_insta() {
    for (variables, code, written) in [
        (&[("CI", "true")][..], 1, None),
        (&[("CI", "false")], 1, Some("a.snap.new")),
        (
            &[("CI", "1"), ("INSTA_UPDATE", "new")],
            1,
            Some("a.snap.new"),
        ),
        (&[("INSTA_UPDATE", "no")], 1, None),
        (&[("INSTA_UPDATE", "always")], 0, Some("a.snap")),
        (&[("INSTA_UPDATE", "unseen")], 0, Some("a.snap")),
        (&[("INSTA_UPDATE", "sometimes")], 2, None),
    ] {
        let desk = with_case();
        finish(desk.command("grade").envs(variables.iter().copied())).exits(code);
        assert_eq!(
            files_in(&desk.path("cases"))
                .into_keys()
                .find(|name| name != "a.toml")
                .as_deref(),
            written,
            "{variables:?}"
        );
    }
}

#[test]
fn a_wrong_answer_is_never_stored_and_takes_its_pending_file_away() {
    let desk = with_case();
    desk.run("grade").exits(1);
    for wrong in [
        CASE.replace("true", "false"),
        format!("{CASE}path = [[0, 0], [1, 0]]"),
    ] {
        desk.write("cases/a.toml", wrong);
        for mode in ["new", "always", "force"] {
            finish(desk.command("grade").env("INSTA_UPDATE", mode))
                .exits(1)
                .says("failed a");
        }
        desk.run("accept").exits(1);
        assert_eq!(files_in(&desk.path("cases")).len(), 1);
    }
}

#[test]
fn a_bad_case_names_its_line_and_the_others_still_run() {
    for (old, new, expected) in [
        (
            "goal",
            "gaol",
            "b.toml:6: unknown key `gaol`; did you mean `goal`?",
        ),
        (
            "1 0\n",
            "1 0\n1\n",
            "b.toml:5: this line of the maze has 1 cell, not 2",
        ),
        (
            "1 0\n",
            "1 x\n",
            "b.toml:4: this line of the maze has the stray symbol `x`",
        ),
        (
            "[0, 1]",
            "[2, 1]",
            "b.toml:6: the goal (2,1) is outside the grid",
        ),
        (
            "[0, 1]",
            "[0, 1, 1]",
            "b.toml:6: a position is [row, column]",
        ),
        ("\"rat\"", "\"mouse\"", "b.toml:1: `mouse` is not known"),
        ("reachable = true", "", "missing key `reachable`"),
        (
            "maze = \"\"\"\n1 1\n1 0\n\"\"\"",
            "generate = { size = 99999, seed = 1 }",
            "b.toml:2: a maze of 99999 x 99999 is outside the size limit",
        ),
    ] {
        let desk = with_case();
        desk.write("cases/b.toml", CASE.replace(old, new))
            .run("accept")
            .exits(2)
            .says(expected)
            .says("1 passed, 1 invalid");
    }
}

#[test]
fn case_files_work_as_editors_save_them() {
    let desk = Desk::new();
    let utf16: Vec<u8> = format!("\u{feff}{CASE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write("cases/utf16.toml", utf16).write(
        "cases/bom.toml",
        format!("\u{feff}{}", CASE.replace('\n', "\r\n")),
    );
    desk.write(
        "cases/braces.toml",
        CASE.replace("1 1\n1 0", "    {{1, 1},\n     {1, 0}};"),
    );
    let cases = desk.run("grade --format json").exits(1).json()["cases"].take();
    let rows: Vec<_> = cases
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["id"], case["status"], case["path"]]))
        .collect();
    assert_eq!(
        rows,
        ["bom", "braces", "utf16"].map(|id| json!([id, "new", [[0, 0], [0, 1]]]))
    );
}

#[test]
fn a_title_stays_text_in_every_format() {
    let desk = Desk::new();
    desk.write(
        "cases/a,b.toml",
        format!("title = \"<b>\\u001b[2J\\n::error::x ##[group] ```\"\n{CASE}"),
    );
    for format in ["text", "junit", "github"] {
        let ran = finish(
            desk.command(&format!("grade --format {format}"))
                .env("GITHUB_STEP_SUMMARY", "summary.md"),
        );
        ran.exits(1)
            .never_says("\u{1b}")
            .never_says("##[")
            .never_says("\n::error::");
    }
    desk.run("grade --format github")
        .says("::error file=cases/a%2Cb.toml,line=1,title=new a%2Cb::");
    desk.run("grade --format junit")
        .says("failures=\"1\"")
        .says("+&gt; *");
    assert!(
        desk.read("summary.md")
            .contains("````diff\n@@ new a,b: <b>")
    );
}

#[test]
fn init_and_new_work_anywhere_and_overwrite_nothing() {
    let desk = Desk::new();
    finish(desk.command("grade").env("PATH", ""))
        .exits(0)
        .says("from the built-in set");
    desk.run("accept").exits(2).says("init");
    desk.run("init cases").exits(0);
    desk.write("maze.txt", "S.#\n#.G\n");
    desk.run("new rat/mine -a rat --from maze.txt").exits(0);
    desk.run("new traversal/made -a traversal --seed 4 --style braid --size 9")
        .exits(0);
    assert!(
        desk.read("cases/rat/mine.toml")
            .contains("1 1 0\n0 1 1\n\"\"\"\ngoal = [1, 2]")
    );
    let before = files_in(&desk.path(""));
    for refused in [
        "init cases",
        "new rat/mine -a rat --seed 1",
        "new ../up -a rat --seed 1",
        "new rat/x -a rat --goal 1,1",
    ] {
        desk.run(refused).exits(2);
    }
    assert_eq!(
        desk.run("grade -v --jobs 1").exits(0).out,
        desk.run("grade -v --jobs 7").out
    );
    assert_eq!(files_in(&desk.path("")), before);
}

#[test]
fn a_renamed_case_is_one_line_and_accept_moves_its_snapshot() {
    let desk = with_case();
    desk.run("accept").exits(0);
    std::fs::rename(desk.path("cases/a.toml"), desk.path("cases/b.toml")).unwrap();
    assert_eq!(
        desk.run("grade").exits(1).out,
        "renamed b: its snapshot is cases/a.snap. To move that, run `mazegrade accept b`.\n\
         1 case from cases: 0 passed, 1 renamed\n"
    );
    desk.run("accept b").exits(0).says("moved b");
    let names: Vec<_> = files_in(&desk.path("cases")).into_keys().collect();
    assert_eq!(names, ["b.snap", "b.toml"]);
}

#[test]
fn wrong_answers_come_first_and_github_gets_ten_annotations() {
    let desk = Desk::new();
    for index in 0..12 {
        desk.write(&format!("cases/a{index}.toml"), CASE);
    }
    desk.write("cases/z.toml", format!("{CASE}shortest = 3"));
    let text = desk.run("grade").exits(1).out;
    let expected = "failed z\n  cases/z.toml:10: the case expects a shortest path of 3 cells, but \
                    it has 2\n    10 | shortest = 3\n    > *\n    . #\n";
    assert!(text.starts_with(expected), "{text}");
    let log = desk
        .run("grade --format github")
        .says("title=4 more findings")
        .out;
    assert_eq!(log.matches("::error ").count(), 10);
    assert_eq!(
        desk.run("grade --format junit")
            .out
            .matches(" time=\"")
            .count(),
        15
    );
}

#[test]
fn a_cases_mistakes_are_reported_together() {
    let desk = Desk::new();
    let text = CASE.replace(
        "goal = [0, 1]",
        "gaol = [5, 1]\nstart = [7, 7]\nmarks = 'no'",
    );
    desk.write(
        "cases/a.toml",
        format!("solver = 'best'\ncolour = 1\n{text}"),
    );
    let cases = desk.run("grade --format json").exits(2).json()["cases"].take();
    let lines = cases[0]["mistakes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["line"].clone());
    assert_eq!(lines.collect::<Vec<_>>(), [1, 2, 8, 8, 9, 10], "{cases:#}");
}

#[test]
fn a_long_path_is_read_whole_and_keeps_the_lines() {
    let cells: Vec<String> = (0..3000).map(|col| format!("[0, {col}]")).collect();
    let path = cells.join(", # a cell\n");
    let (desk, maze) = (Desk::new(), "1".repeat(3000));
    let text = format!(
        "assignment = 'rat'\nmaze = '{maze}'\ngoal = [0, 2999]\n[expect]\npath = [{path}]\n\
         reachable = true\n"
    );
    desk.write("cases/a.toml", text.replace("[0, 1500]", "[0, 1_500]"));
    desk.run("accept").exits(0);
    desk.write("cases/a.toml", text.replace("[0, 1500]", "[0, 7]"));
    desk.run("grade").exits(1).says("cell 1501 of the path");
    desk.write("cases/a.toml", text.replace("true", "1"));
    desk.run("grade").exits(2).says("a.toml:3005:");
}

#[test]
#[cfg(target_os = "linux")]
fn twins_strays_and_broken_links_do_not_stop_the_others() {
    let desk = with_case();
    for name in [
        "x.toml",
        "x.TOML",
        "blocked.toml",
        "blocked.snap/file",
        "notes.txt",
    ] {
        desk.write(&format!("cases/{name}"), CASE);
    }
    desk.shell("cd cases; ln -s gone lost.toml; ln -s gone lost; ln -s . loop");
    desk.run("accept")
        .exits(2)
        .says("x.toml:1: x.TOML would have the same snapshot")
        .says("lost.toml:1: cannot read the file")
        .says("cases/lost is a link that cannot be followed")
        .says("stands where its snapshot goes")
        .says("1 passed, 4 invalid");
    assert!(!desk.path("cases/x.snap").exists());
}
