//! `format-1/out` is a marking folder as the release of format 1 wrote it. It must open whole, and
//! never be edited.

use crate::support::{Desk, checkout, files_in, has_compiler};

const DUE: &str = "--due 2027-03-01T23:59:00Z --times times.csv";
const STUDENTS: [(&str, &str); 3] = [
    ("0027001_Student A", "right"),
    ("20270002_Student B", "misspelt"),
    ("MA101_17_Student C", "never-left"),
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put(".", &files_in(&checkout("crates/cli/tests/format-1")));
    for (folder, sample) in STUDENTS {
        desk.put(
            &format!("in/{folder}"),
            &files_in(&checkout("samples/class").join(sample)),
        );
    }
    desk
}

/// The id, score and status in each row of `grades.csv`.
fn grades(desk: &Desk) -> Vec<String> {
    let row = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        [cells[0], cells[6], cells[7]].join(" ")
    };
    desk.read("out/grades.csv")
        .lines()
        .skip(1)
        .map(row)
        .collect()
}

#[test]
fn it_opens_with_its_adjustments_and_binds_them_to_the_work() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk();
    let (before, grades_before) = (files_in(&desk.path("out")), grades(&desk));
    assert_eq!(
        grades_before,
        [
            "0027001 90 marked",
            "20270002 98 marked",
            "MA101_17_Student C 80 marked"
        ]
    );
    desk.run("class in -a rat --out out")
        .exits(2)
        .says("--due")
        .says("--no-due");
    desk.run("class --out out --no-due")
        .exits(2)
        .says("give the download");
    desk.run("class in -a traversal --out out --no-due")
        .exits(2)
        .says("holds the marks for `rat`");
    assert_eq!(files_in(&desk.path("out")), before);

    desk.run(&format!("class in --out out {DUE}"))
        .exits(0)
        .never_says("changed")
        .says("old-exports");
    assert_eq!(grades(&desk), grades_before);
    assert_eq!(
        desk.read("out/adjustments.csv").as_bytes(),
        before["adjustments.csv"]
    );
    assert_eq!(
        desk.read("out/record/old-exports/canvas.csv").as_bytes(),
        before["canvas.csv"]
    );
    assert!(!desk.path("out/canvas.csv").exists());

    desk.put(
        "in/20270002_Student B",
        &files_in(&checkout("samples/class/right")),
    );
    desk.run("class --out out")
        .exits(0)
        .says("changed 20270002: 98 -> 100 (review)");
    assert_eq!(grades(&desk)[2], grades_before[2]);
}

#[test]
fn students_who_are_not_in_the_input_keep_their_marks_or_go_to_review() {
    if !has_compiler("rat") {
        return;
    }
    let desk = desk();
    let grades_before = grades(&desk);
    desk.put("late/zed", &files_in(&checkout("samples/class/right")));
    desk.run("init cases");
    desk.write("cases/rat/rubric.toml", "parts.visited = 20");
    desk.run(&format!("class late --out out {DUE}"))
        .exits(2)
        .says("other points");
    std::fs::remove_dir_all(desk.path("cases")).unwrap();

    desk.run(&format!("class late --out out {DUE} --gradebook book.csv"))
        .exits(0)
        .says("Kept 3 students");
    assert_eq!(grades(&desk)[..3], grades_before);
    assert!(
        desk.read("out/canvas.csv")
            .ends_with("0027001,90.00\nStudent B,102,20270002,98.00\n")
    );
    assert!(
        desk.path("out/students/MA101_17_Student C/counterexample.toml")
            .exists()
    );

    desk.write(
        "out/adjustments.csv",
        "student,extra_days,score,reason\n27001,2,,Longer\n20270002,,97,Again",
    );
    desk.run("class --out out")
        .exits(0)
        .says("Give their download again");
    assert_eq!(
        grades(&desk)[..3],
        [
            "0027001 90 review",
            "20270002 97 marked",
            "MA101_17_Student C 80 review"
        ]
    );

    desk.run("class in --out out").exits(0);
    assert_eq!(
        grades(&desk)[..2],
        ["0027001 100 marked", "20270002 97 marked"]
    );
}
