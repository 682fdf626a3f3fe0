//! `adjustments.csv`, and the work that its decisions belong to.

use crate::support::{DUE, Desk};

const LI: &str = "0027001_Li";
const HEADER: &str = "student,extra_days,score,change,reason";

fn marked() -> Desk {
    let desk = Desk::with(&[(LI, "80 review"), ("wu", "100")]);
    desk.write(
        "times.csv",
        "student,submitted\n27001,2027-03-03T00:00:00Z\nwu,2027-03-01T00:00:00Z",
    );
    desk.rubric("").marks(
        &format!("in {DUE} --times times.csv --cases course"),
        "0027001=64? wu=100",
    );
    desk
}

#[test]
fn each_kind_of_row_gives_its_score_and_note() {
    let desk = marked();
    let table = [
        (
            "27001,1,,,Ill",
            "72?",
            "Extension of 1 day(s): Ill Received",
        ),
        (
            "27001.0,,50,,Copied, twice",
            "50",
            "set the score to 50, in place of 64: Copied, twice",
        ),
        ("'0027001,,Stands,,Read", "64", "let the score stand: Read"),
        (
            "27001,,,+5,Bonus",
            "68",
            "changed 80 by +5, to 85: Bonus Received",
        ),
        (
            "27001,2,,\"-2,5\",Style",
            "77.5",
            "changed 80 by -2.5, to 77.5: Style",
        ),
        (
            "27001,2,,30,Bonus",
            "100",
            "changed 80 by +30, to 100: Bonus",
        ),
        (
            "27001,,7,,\"Two\nlines, \"\"quoted\"\"\"",
            "7",
            "Two lines, \"\"quoted\"\"",
        ),
    ];
    for (row, score, note) in table {
        desk.write("out/adjustments.csv", format!("{HEADER}\n{row}"))
            .marks("", &format!("0027001={score} wu=100"));
        assert!(
            desk.read("out/grades.csv").contains(note),
            "{}",
            desk.read("out/grades.csv")
        );
    }
}

#[test]
fn a_malformed_row_is_an_error_with_its_line() {
    let desk = marked();
    let table = [
        ("wu,,85,\"Builds now\n27001,,0,Copied", "not closed"),
        ("wu,,85,\"Builds now\n27001,,0,\"Copied\"", "not closed"),
        (
            "wu,,85,\"Builds now\n27001,,0,Copied\"",
            "takes in the next row",
        ),
        ("wu,,85,\"Builds now", "not closed"),
        ("wu,1,5,,Medical note", "shifted"),
        ("wu,,85,5,Builds now", "shifted"),
        ("wu,,85,5", "shifted"),
        ("wu,,+5,Bonus", "Signed points go in a column `change`"),
        ("wu,,-5,Style", "Signed points"),
        ("wu,,700,Typo", "from 0 to 100"),
        ("wu,,85,", "needs a reason"),
        (",,85,Whose?", "names no student"),
    ];
    for (rows, problem) in table {
        for line_break in ["\n", "\r\n"] {
            let text = format!("Lab 2\nstudent,extra_days,score,reason\n\n{rows}")
                .replace('\n', line_break);
            desk.write("out/adjustments.csv", text)
                .refuses("", "adjustments.csv:4: ");
            desk.refuses("", problem);
        }
    }
    desk.adjust("27001,,1,A\n0027001,,2,B")
        .refuses("", "adjustments.csv:3: 0027001 has a row already");
    desk.write("out/adjustments.csv", format!("{HEADER}\nwu,,85,5,Both"))
        .refuses("", "both a score and a change");
    desk.write(
        "out/adjustments.csv",
        "student,extra_days,score,chnage,reason",
    )
    .refuses("", "did you mean `change`");
}

#[test]
fn an_exact_id_wins_and_a_row_that_fits_nobody_is_listed() {
    let desk = Desk::with(&[("007", "1"), ("7", "2"), ("0008", "3"), ("008", "4")]);
    let class = desk
        .adjust("7,,50,A\n8,,50,B")
        .marks("in", "0008=3? 007=1? 008=4? 7=50");
    assert!(class.strays[0].ends_with("adjustments.csv:3 fits nobody. There is no submission: 8"));
    desk.write("in/8/rat.cpp", "5")
        .marks("in", "0008=3? 007=1? 008=4? 7=50 8=5?");
}

#[test]
fn a_decision_is_set_aside_when_what_it_was_about_changes() {
    type Change = fn(&Desk) -> &Desk;
    let table: [(Change, &str, &str); 3] = [
        (
            |desk| desk.write(&format!("in/{LI}/rat.cpp"), "90"),
            "The submission",
            "0027001=81? wu=100",
        ),
        (
            |desk| {
                desk.remove(&format!("in/{LI}"))
                    .write("in/0027001_Yu/rat.cpp", "80 review")
            },
            "The name",
            "0027001=72? wu=100",
        ),
        (
            |desk| desk.rubric("parts = { allocation = 0, reachable = 20 }"),
            "The rubric",
            "0027001=21.6? wu=30",
        ),
    ];
    for (change, what, expected) in table {
        let desk = marked();
        desk.adjust("27001,1,40,Copied")
            .marks("", "0027001=40 wu=100");
        let class = change(&desk).marks("", expected);
        assert!(class.students[0].marks.review[0].starts_with(what));
        let showing_reason = desk
            .files("out")
            .into_iter()
            .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains("Copied"));
        assert_eq!(
            showing_reason.map(|(path, _)| path).collect::<Vec<_>>(),
            [desk.path("out/adjustments.csv")]
        );
        // A spreadsheet that saves the file again has not edited the row.
        desk.write(
            "out/adjustments.csv",
            "student;extra_days;score;reason\r\n0027001;1,0;40,00;Copied\r\n",
        )
        .marks("", expected);
        let settled = desk.adjust("27001,1,20,Copied").try_mark("").unwrap();
        assert_eq!(
            (
                settled.students[0].marks.score,
                settled.students[0].marks.review.len()
            ),
            (Some(20.0), 0)
        );
    }
}

#[test]
fn a_row_is_about_the_work_that_its_writer_could_see() {
    let desk = marked();
    desk.adjust("wu,,0,Copied")
        .write("in/wu/rat.cpp", "99")
        .marks("", "0027001=64? wu=99?");
    desk.write("in/wu/rat.cpp", "100")
        .marks("", "0027001=64? wu=0");
}

#[test]
fn nothing_else_reopens_a_decision() {
    let desk = marked();
    desk.adjust("27001,,stands,Read\nwu,,50,Copied")
        .marks("", "0027001=64 wu=50");
    desk.rubric("# The same points.\nparts.visited = 10.0")
        .remove("in/wu")
        .write("in/wu/moved/other.cpp", "100");
    desk.marks("", "0027001=64 wu=50");
    let class = desk.marks("--build stricter", "0027001=64 wu=50");
    assert!(
        class.students[0]
            .marks
            .adjustments
            .concat()
            .contains("This release would give 63.2")
    );
}

#[test]
fn a_score_stands_only_while_it_is_the_score() {
    let desk = marked();
    desk.adjust("27001,,stands,Read")
        .marks("", "0027001=64 wu=100");
    desk.marks("--due 2027-02-01T00:00:00Z", "0027001=0? wu=0?");
    desk.marks(DUE, "0027001=64 wu=100");
}

#[test]
fn only_a_set_score_stands_in_for_a_fault() {
    let desk = Desk::with(&[("a", "fault"), ("b", "fault")]);
    desk.adjust("a,,stands,Read\nb,,70,By hand")
        .marks("in", "a=fault b=70");
    assert_eq!(desk.files("out/.saved").len(), 0);
}
