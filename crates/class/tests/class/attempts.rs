//! Which attempt counts, and how late it is.

use crate::support::{DUE, Desk, mail, mailbox, zip};

/// A mailbox of messages about one student, each with its sender, day and attachment.
fn inbox(messages: &[(&str, usize, &str, &str)]) -> Desk {
    let message = |&(sender, day, file, text): &(&str, usize, &str, &str)| {
        mail(sender, "EE205_17_Li", day, &[(file, text)])
    };
    let desk = Desk::new();
    desk.write(
        "in.mbox",
        mailbox(&messages.iter().map(message).collect::<Vec<_>>()),
    );
    desk
}

#[test]
fn the_latest_with_code_counts_and_doubt_goes_to_review() {
    let first = ("li", 1, "a.cpp", "90");
    let table = [
        (("li", 2, "a.cpp", "100"), "17=90", ""),
        (("li", 3, "pictures.pdf", ""), "17=90", ""),
        (("li", 20, "a.cpp", "100"), "17=90", ""),
        (
            ("li", 3, "a.cpp", "100"),
            "17=80?",
            "Attempt 2 counts and scores 80; attempt 1 scores 90.",
        ),
        (
            ("wu", 2, "a.cpp", "100"),
            "17=90?",
            "different senders. Attempt 1 counts and scores 90; attempt 2 scores 90.",
        ),
        (
            ("li", 1, "a.cpp", "100"),
            "17=100?",
            "Nothing says which attempt is the latest",
        ),
        (("li", 3, "code.rar", ""), "17=90?", "may be newer code"),
        (("li", 2, "a.cpp", "fault"), "17=fault", "disk is full"),
    ];
    for (second, expected, reason) in table {
        let class = inbox(&[first, second]).marks(&format!("in.mbox {DUE}"), expected);
        assert!(
            class.students[0].marks.review.concat().contains(reason),
            "{:?}",
            class.students[0].marks.review
        );
    }
}

#[test]
fn a_rubric_or_a_person_can_choose_another_attempt() {
    let desk = inbox(&[("li", 1, "a.cpp", "90"), ("li", 3, "a.cpp", "100")]);
    desk.marks(&format!("in.mbox {DUE}"), "17=80?");
    assert_eq!(desk.read("out/sources/17/a.cpp").trim(), "100");
    let pick = |number| format!("student,extra_days,score,attempt,reason\n17,,,{number},Asked\n");
    desk.write("out/adjustments.csv", pick(3)).refuses(
        "",
        "adjustments.csv:2: attempt is `3`, but 17 has 2 attempts",
    );
    desk.write("out/adjustments.csv", pick(1))
        .marks("", "17=90");
    assert_eq!(desk.read("out/sources/17/a.cpp").trim(), "90");
    desk.adjust("17,2,,Ill").marks("", "17=100");
    desk.adjust("")
        .rubric("attempt = 'best'")
        .marks("--cases course", "17=90");
}

#[test]
fn a_resubmission_in_another_download_is_a_further_attempt() {
    let desk = Desk::new();
    desk.write(
        "first.zip",
        zip(&[("li_101_901_a.cpp", "90"), ("wu_102_902_a.cpp", "70")]),
    );
    desk.write("second.zip", zip(&[("li_101_903_a.cpp", "100")]));
    desk.write(
        "times.csv",
        "student,submitted\n101,2027-03-01T00:00:00Z\n102,2027-03-02T00:00:00Z",
    );
    desk.marks(
        &format!("first.zip {DUE} --times times.csv"),
        "101=90 102=63",
    );

    let class = desk.marks("second.zip", "101=100? 102=63");
    desk.marks("", "101=100? 102=63");
    assert!(class.students[0].marks.review[0].contains("--times still has the time of the old"));
    desk.write("times.csv", "student,submitted\n101,2027-03-03T12:00:00Z")
        .marks("", "101=80? 102=63");
    desk.write(
        "times.csv",
        "student,submitted\n101,2027-03-02T00:00:00Z\n102,2027-03-02T00:00:00Z",
    );
    // The older download does not bring the older work back.
    desk.marks("first.zip", "101=90 102=63");
    assert_eq!(desk.read("out/sources/101/a.cpp"), "100");
    desk.write("third.zip", zip(&[("li_101_text.html", "")]))
        .marks("third.zip", "101=90? 102=63");
}

#[test]
fn new_work_in_the_same_download_does_not_take_the_old_time_unseen() {
    let desk = Desk::with(&[("a", "50")]);
    desk.write("times.csv", "student,submitted\na,2027-03-01T00:00:00Z")
        .marks(&format!("in {DUE} --times times.csv"), "a=50");
    desk.remove("in/a")
        .write("in/a/new.cpp", "100")
        .marks("", "a=100?");
    desk.write("times.csv", "student,submitted\na,2027-03-02T12:00:00Z")
        .marks("", "a=90");
}

#[test]
fn an_older_canvas_download_is_older_whenever_it_is_given() {
    let desk = Desk::new();
    desk.write("new.zip", zip(&[("li_101_903_a.cpp", "100")]))
        .marks("new.zip", "101=100");
    desk.write("old.zip", zip(&[("li_101_901_a.cpp", "90")]))
        .marks("old.zip", "101=100");
}

#[test]
fn an_extension_in_moodle_is_not_overlooked() {
    let desk = Desk::with(&[("Li_5_assignsubmission_file", "100")]);
    desk.write(
        "sheet.csv",
        "Identifier,Full name,Status,Last modified (submission)\nParticipant 5,Li,Submitted - \
         Extension granted until: Friday,\"Tuesday, 2 March 2027, 10:00 AM\"",
    );
    desk.marks(&format!("in {DUE} --times sheet.csv"), "5=90?");
    desk.adjust("5,3,,Granted").marks("", "5=100");
}

#[test]
fn times_are_shown_in_the_deadlines_zone() {
    let desk = Desk::with(&[("a", "100"), ("b", "100")]);
    desk.write(
        "times.csv",
        "Week 5;\r\nSubmitted;Student;\r\n;\r\n2027-11-08T04:30:00Z;A;\r\n\
         2027-11-06T00:00:00Z;c;\r\n",
    );
    let class = desk.marks(
        "in --times times.csv --due 2027-11-06T23:59[America/New_York]",
        "a=90 b=100?",
    );
    assert!(
        class.students[0].marks.adjustments[0]
            .starts_with("Received 2027-11-07T23:30:00-05:00, due 2027-11-06T23:59")
    );
    assert!(
        class.strays[0].ends_with("times.csv:5 fits nobody. There is no submission: c"),
        "{:?}",
        class.strays
    );
    desk.adjust("a,1,,Ill").marks("", "a=100 b=100?");
    for (row, problem) in [
        ("a,2027-03-02 10:00", "not a time with a zone"),
        ("a,\"2027-03-02T10:00:00Z\nb,2027-03-02T10:00:00Z", "quote"),
        ("a,,2027-03-02T10:00:00Z", "more fields"),
    ] {
        desk.write("times.csv", format!("student,submitted\n\n{row}"));
        desk.refuses("", "times.csv:3:");
        desk.refuses("", problem);
    }
}

#[test]
fn a_moodle_worksheet_gives_times_and_drafts() {
    let folders = ["Li_11", "Wu_12", "Yu_13"].map(|name| format!("{name}_assignsubmission_file"));
    let desk = Desk::with(&folders.each_ref().map(|folder| (folder.as_str(), "100")));
    let sheet = "Identifier,Full name,Status,Last modified (submission)\n\
        Participant 11,Li,Submitted,\"Monday, 1 March 2027, 11:59 PM\"\n\
        Participant 12,Wu,Submitted,\"Tuesday, March 2, 2027, 12:00\u{202f}AM\"\n\
        Participant 13,Yu,Draft (not submitted),\"Monday, 1 March 2027, 13:00\"\n\
        Participant 14,Xu,No submission,-\n";
    let class = desk.write("sheet.csv", sheet).marks(
        "in --times sheet.csv --due 2027-03-01T23:59[Asia/Shanghai]",
        "11=100 12=90 13=100?",
    );
    assert_eq!(class.strays, [""; 0]);
    assert!(class.warnings[0].contains("sheet.csv calls nobody late"));
    desk.write(
        "sheet.csv",
        sheet.replace("Monday, 1 March", "Montag, 1. März"),
    )
    .refuses("", "sheet.csv:2:");
}

#[test]
fn a_worksheet_from_another_zone_costs_nobody_points_unseen() {
    let folders = ["Li_11", "Wu_12", "Yu_13"].map(|name| format!("{name}_assignsubmission_file"));
    let desk = Desk::with(&folders.each_ref().map(|folder| (folder.as_str(), "100")));
    let sheet = |[li, wu, yu]: [&str; 3]| {
        format!(
            "Identifier,Full name,Status,Last modified (submission)\n\
             Participant 11,Li,Submitted for grading,{li}\n\
             Participant 12,Wu,Submitted for grading - 2 hours 1 min late,{wu}\n\
             Participant 13,Yu,Submitted for grading - 1 day late - Graded,{yu}\n"
        )
    };
    let (monday, tuesday, wednesday) = (
        "Monday 1 March 2027",
        "Tuesday 2 March 2027",
        "Wednesday 3 March 2027",
    );
    for (times, expected) in [
        (
            [(monday, "22:00"), (tuesday, "02:00"), (wednesday, "00:20")],
            "11=100 12=90 13=80",
        ),
        (
            [(tuesday, "03:00"), (tuesday, "07:00"), (wednesday, "05:20")],
            "11=90? 12=90 13=80?",
        ),
        (
            [(monday, "17:00"), (monday, "21:00"), (tuesday, "19:20")],
            "11=100 12=100? 13=90?",
        ),
    ] {
        let times = times.map(|(day, time)| format!("{day} {time}"));
        desk.write("sheet.csv", sheet(times.each_ref().map(String::as_str)));
        desk.marks(
            "in --times sheet.csv --due 2027-03-01T23:59[America/New_York]",
            expected,
        );
    }
}

#[test]
fn doubts_about_whose_work_it_is_stay_out_of_the_feedback() {
    let desk = Desk::with(&[("20270001_Li", "90 review"), ("Li", "80")]);
    desk.marks("in", "20270001=90? Li=80?");
    for row in ["", "20270001,,stands,Checked"] {
        desk.adjust(row).try_mark("").unwrap();
        let feedback = desk.read("out/students/20270001/feedback.txt");
        assert!(
            feedback.contains("The marker has doubts") && !feedback.contains("The row Li"),
            "{feedback}"
        );
        assert!(
            desk.read("out/students/20270001/result.json")
                .contains("The row Li")
        );
    }
}
