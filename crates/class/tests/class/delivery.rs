//! Feedback goes to its own student, and says nothing of any other.

use std::io::Read;

use crate::support::Desk;

fn unzipped(desk: &Desk, name: &str) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(desk.path(name)).unwrap()).unwrap();
    let indices = 0..archive.len();
    let entry = |index| {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (
            file.enclosed_name().unwrap().to_str().unwrap().to_owned(),
            text,
        )
    };
    indices.map(entry).collect()
}

#[test]
fn canvas_and_moodle_get_names_that_they_can_read() {
    let desk = Desk::new();
    desk.write("in/li_LATE_101_901_a.cpp", "100")
        .write("in/wu_102_902_a.cpp", "fault")
        .write("in/yu_103_903_a.cpp", "0 review");
    desk.try_mark("in").unwrap();
    let files = unzipped(&desk, "out/canvas-feedback.zip");
    assert_eq!(
        (files.len(), files[0].0.as_str()),
        (1, "student_101_901_feedback.txt")
    );
    assert!(
        files[0]
            .1
            .starts_with("Rat in a Maze: feedback for li (101)\n\nScore: 100"),
        "{files:?}"
    );

    let desk = Desk::with(&[("Ana_B Li_71_assignsubmission_file", "50")]);
    let sheet = "Identifier,Full name,Email address,Grade,Maximum grade\nParticipant 71,Ana_B Li,ana@uni.example,,100\n";
    desk.write("book.csv", sheet)
        .marks("in --gradebook book.csv", "71=50");
    assert_eq!(
        unzipped(&desk, "out/moodle-feedback.zip")[0].0,
        "Ana-B Li_71_assignsubmission_file_/feedback.txt"
    );
    let draft = desk.read("out/mail/71.eml");
    assert!(
        draft.contains("To: <ana@uni.example>") && draft.contains("Score: 50"),
        "{draft}"
    );
    desk.marks("", "71=50");
    assert_eq!(desk.read("out/mail/71.eml"), draft);
    desk.marks("--no-gradebook", "71=50");
    assert!(!desk.path("out/mail").exists());
}

#[test]
fn a_sender_of_two_students_work_gets_neither_mark() {
    let desk = Desk::new();
    for (sender, id) in [
        ("own", "20270001"),
        ("friend", "20270002"),
        ("friend", "20270003"),
    ] {
        let message = format!(
            "From: {sender}@uni.example\nContent-Type: text/plain\nContent-Disposition: attachment; filename=EE205_{id}_N{id}.cpp\n\n50 {id}\n"
        );
        desk.write(&format!("in/{id}.eml"), message);
    }
    assert_eq!(desk.try_mark("in").unwrap().students.len(), 3);
    assert_eq!(
        desk.files("out/mail").into_keys().collect::<Vec<_>>(),
        [desk.path("out/mail/20270001.eml")]
    );
}

#[test]
fn the_same_code_is_a_note_for_the_assistant_alone() {
    let desk = Desk::with(&[
        ("ana", "90 x=1;"),
        ("bob", "90\r\n  x = 1;"),
        ("cy", "90 x=2;"),
    ]);
    assert_eq!(
        desk.marks("in", "ana=90 bob=90 cy=90").copies,
        [["ana", "bob"]]
    );
    assert!(
        desk.read("out/students/ana/result.json")
            .contains("white space: ana, bob")
    );
    assert!(!desk.read("out/students/ana/feedback.txt").contains("bob"));
}
