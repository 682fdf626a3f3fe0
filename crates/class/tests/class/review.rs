//! The review desk changes one row, and only for the work that was shown.

use anyhow::Result;
use mazegrade_class::{Decision, Desk as ReviewDesk};
use mazegrade_grader::Suite;
use serde_json::{Value, json};

use crate::support::{DUE, Desk, load_exam};

fn open(desk: &Desk) -> Result<ReviewDesk> {
    ReviewDesk::open(&desk.path("out"), |cases, name| {
        load_exam(Some(&Suite::open(cases)?), name)
    })
}

/// About the student as they are shown now.
fn decision(review: &mut ReviewDesk, id: &str, mut cells: Value) -> Decision {
    let page = review.student(id).unwrap();
    cells["seen"] = page.split_once(r#"name="seen" value=""#).unwrap().1[..64].into();
    cells["id"] = id.into();
    serde_json::from_value(cells).unwrap()
}

fn decide(review: &mut ReviewDesk, id: &str, cells: Value) -> Option<f64> {
    let decision = decision(review, id, cells);
    let shown = review.preview(&decision).unwrap().score;
    assert_eq!(review.decide(&decision).unwrap().score, shown);
    shown
}

#[test]
fn hand_edits_and_extensions_survive_a_decision() {
    let desk = Desk::with(&[("a", "50 review"), ("b", "60 review"), ("007", "70 review")]);
    let sheet = "Lab 1\r\nStudent;Mine;Extra days;Score;Reason\r\n7;x;1;;Ill; at home\r\nb;y;;55;One; two\r\nnobody;;;1;Who\r\n";
    desk.write("out/adjustments.csv", sheet).write(
        "times.csv",
        "student,submitted\n007,2027-03-03T10:00Z\na,2027-03-01T10:00Z\nb,2027-03-01T10:00Z",
    );
    desk.marks(&format!("in {DUE} --times times.csv"), "007=63? a=50? b=55");
    let mut review = open(&desk).unwrap();
    assert_eq!(
        decide(
            &mut review,
            "007",
            json!({ "change": "+10", "reason": "Neat" })
        ),
        Some(72.0)
    );
    assert_eq!(
        decide(
            &mut review,
            "a",
            json!({ "score": "stands", "reason": "=Fine" })
        ),
        Some(50.0)
    );
    assert_eq!(
        desk.read("out/adjustments.csv"),
        "\u{feff}Lab 1\nStudent;Mine;Extra days;Score;change;Reason\n7;x;1;;10;\"Ill; at home; Neat\"\n\
         b;y;;55;;One; two\nnobody;;;1;;Who\na;;;stands;;'=Fine\n"
    );
    let written = desk.files("out/students");
    assert!(desk.marks("", "007=72 a=50 b=55").changes.is_empty());
    assert_eq!(desk.files("out/students"), written);
    assert!(
        desk.read("out/students/a/feedback.txt")
            .contains("stand: =Fine")
    );
}

#[test]
fn a_decision_is_about_the_work_that_was_shown() {
    let desk = Desk::with(&[("a", "50 review")]);
    desk.marks("in", "a=50?");
    let mut review = open(&desk).unwrap();
    let cells = || json!({ "score": "80", "reason": "Close" });
    decide(&mut review, "a", cells());
    let stale = decision(&mut review, "a", cells());
    desk.write("in/a/rat.cpp", "20").marks("", "a=20?");
    assert!(
        review
            .decide(&stale)
            .unwrap_err()
            .to_string()
            .contains("has changed")
    );
    decide(&mut review, "a", cells());
    desk.marks("", "a=80");
}

#[test]
fn nothing_but_a_decision_changes_a_mark() {
    let desk = Desk::with(&[("a", "50 review"), ("b", "fault")]);
    desk.try_mark("in").unwrap();
    let grades = desk.read("out/grades.csv");
    desk.write("in/c/rat.cpp", "100");
    let mut review = open(&desk).unwrap();
    let before = desk.files("out");
    for (id, cells, words) in [
        (
            "a",
            json!({ "score": "101", "reason": "Why" }),
            "from 0 to 100",
        ),
        ("a", json!({ "score": "9", "reason": " " }), "give a reason"),
        (
            "b",
            json!({ "score": "stands", "reason": "Why" }),
            "set a score",
        ),
    ] {
        let refused = decision(&mut review, id, cells);
        assert!(
            review
                .decide(&refused)
                .unwrap_err()
                .to_string()
                .contains(words)
        );
    }
    assert_eq!(
        (desk.files("out"), desk.read("out/grades.csv")),
        (before, grades)
    );
    assert_eq!(
        decide(
            &mut review,
            "b",
            json!({ "score": "9", "reason": "By hand" })
        ),
        Some(9.0)
    );
    desk.remove("out/.saved");
    assert!(
        open(&desk)
            .err()
            .unwrap()
            .to_string()
            .contains("Run `class")
    );
}

#[test]
fn a_decision_does_not_hide_a_doubt_that_comes_later() {
    let desk = Desk::with(&[("a", "50 review"), ("b", "60 review")]);
    desk.marks("in", "a=50? b=60?");
    desk.adjust("a,,stands,Fine\nb,,70,Final")
        .marks("", "a=50 b=70");
    let class = desk.marks(DUE, "a=50? b=70");
    assert!(class.students[0].marks.review[0].contains("no trusted time"));
    desk.marks("", "a=50? b=70");
    decide(
        &mut open(&desk).unwrap(),
        "a",
        json!({ "score": "stands", "reason": "Fine" }),
    );
    desk.marks("", "a=50 b=70");
}
