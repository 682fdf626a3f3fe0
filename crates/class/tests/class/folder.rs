//! The marking folder as the record of one marking.

use crate::support::{DUE, Desk};

const GRADEBOOK: &str = "Student,ID,Quiz (1),Lab (2)\nPoints Possible,,5,50\nA,a,,\nB,b,,\n";
const ALL_OPTIONS: &str = "in --times times.csv --gradebook book.csv --column Lab --cases course --due \
     2027-03-01T23:59:00Z";

fn course() -> Desk {
    let desk = Desk::with(&[("a", "100"), ("b", "50")]);
    desk.write(
        "times.csv",
        "student,submitted\na,2027-03-02T00:00:00Z\nb,2027-03-01T00:00:00Z",
    );
    desk.write("book.csv", GRADEBOOK)
        .rubric("parts.visited = 110");
    desk
}

#[test]
fn options_are_kept_until_they_are_replaced() {
    let desk = course();
    assert_eq!(desk.marks(ALL_OPTIONS, "a=180 b=100").changes, [""; 0]);
    desk.write(
        "times.csv",
        desk.read("times.csv").replace("01T00", "01T09"),
    );
    let class = desk.write("in/b/rat.cpp", "60").marks("", "a=180 b=120");
    assert_eq!(class.changes, ["changed b: 100 -> 120"]);
    for option in [
        "/in ",
        "--cases",
        DUE.trim_end_matches('Z'),
        "--times",
        "--gradebook",
        "--column Lab",
    ] {
        assert!(
            class.setting[0].contains(option),
            "{option}: {}",
            class.setting[0]
        );
    }
    assert!(
        desk.read("out/canvas.csv")
            .ends_with("A,a,,45.00\nB,b,,30.00\n")
    );
    desk.marks("--no-due --no-gradebook", "a=200 b=120");
    desk.marks("", "a=200 b=120");
    assert!(!desk.path("out/canvas.csv").exists());
}

#[test]
fn the_folder_alone_gives_the_same_marks_next_year() {
    let desk = course();
    desk.marks(ALL_OPTIONS, "a=180 b=100");
    let gradebook = desk.read("out/canvas.csv");
    for gone in ["in", "course", "times.csv", "book.csv", "out/.saved"] {
        desk.remove(gone);
    }
    for _ in 0..2 {
        assert_eq!(
            desk.marks("", "a=180 b=100")
                .setting
                .iter()
                .filter(|line| line.contains("is gone"))
                .count(),
            4
        );
    }
    assert_eq!(
        (
            desk.read("out/canvas.csv"),
            desk.read("out/sources/b/rat.cpp")
        ),
        (gradebook, "50".into())
    );
    let record: serde_json::Value =
        serde_json::from_str(&desk.read("out/record/marking.json")).unwrap();
    assert_eq!(
        (
            &record["runs"][2]["compiler"],
            &record["rubric"]["parts.visited"]
        ),
        (&"stand-in 1".into(), &"110".into())
    );
    assert!(
        record["runs"][0]["date"]
            .as_str()
            .unwrap()
            .parse::<jiff::Timestamp>()
            .is_ok()
    );
    desk.refuses("--prune", "needs an input");
}

#[test]
fn students_stay_until_they_are_pruned() {
    let desk = course();
    desk.marks(ALL_OPTIONS, "a=180 b=100");
    desk.write("late/c/rat.cpp", "10").write(
        "late-times.csv",
        "student,submitted\nc,2027-03-02T00:00:00Z",
    );
    let class = desk.marks("late --times late-times.csv", "a=180 b=100 c=18");
    assert_eq!(class.changes, ["new c: 18"]);
    assert!(class.warnings[0].starts_with("Kept 2 students"));
    desk.rubric("").marks("", "a=90 b=50 c=9");

    desk.refuses("--prune", "would remove most of the class");
    let class = desk
        .write("out/students/a/mine.txt", "")
        .marks("late --prune", "c=9");
    assert_eq!(class.changes, ["pruned a: was 90", "pruned b: was 50"]);
    assert_eq!(
        desk.files("out/students/a").len() + desk.files("out/record/work").len(),
        2
    );
    assert!(!desk.path("out/students/b").exists() && !desk.path("out/sources/a").exists());
}

#[test]
fn nothing_of_anyone_elses_is_replaced() {
    let own_files = [
        "grades.csv",
        "report.html",
        "canvas.csv",
        "students/a/feedback.txt",
        "sources/a/rat.cpp",
        "sources",
    ];
    for file in own_files
        .into_iter()
        .chain(["record/marking.json", "record/written.sha256"])
    {
        course()
            .write(&format!("out/{file}"), "mine")
            .refuses(ALL_OPTIONS, file);
    }
    let desk = course();
    desk.write("out/notes.txt", "mine")
        .write("out/.saved/mine", "mine")
        .marks(ALL_OPTIONS, "a=180 b=100");
    assert_eq!(
        desk.read("out/notes.txt") + &desk.read("out/.saved/mine"),
        "minemine"
    );
    desk.refuses("--assignment traversal", "holds the marks for `rat`");
    desk.refuses("--gradebook out/canvas.csv", "move the export");
    desk.refuses("out/sources", "where --out writes");
    desk.refuses("--cases .", "");
    let feedback = desk.read("out/students/a/feedback.txt") + "Well done!";
    desk.write("out/students/a/feedback.txt", feedback)
        .refuses("", "edited since");
    desk.remove("out/students/a/feedback.txt")
        .marks("", "a=180 b=100");
}

#[test]
fn a_run_that_was_cut_short_is_finished_with_no_options() {
    let desk = course();
    desk.marks("in", "a=100 b=50");
    assert!(
        desk.try_mark(&format!("{ALL_OPTIONS} --build interrupted"))
            .is_err()
    );
    assert_eq!(
        desk.marks("", "a=180 b=100").changes,
        ["changed a: 100 -> 180", "changed b: 50 -> 100"]
    );
}

#[test]
fn one_run_at_a_time_and_only_a_known_format() {
    let desk = course();
    desk.refuses("", "give the download");
    desk.marks("in", "a=100 b=50");
    if cfg!(unix) {
        let _other = mazegrade_class::MarkingFolder::open(&desk.path("out")).unwrap();
        desk.refuses("", "another `class`");
    }
    desk.write("out/record/marking.json", r#"{"format": 3}"#)
        .refuses("", "later mazegrade");
}
