//! A gradebook is filled in rightly, or refused.

use crate::support::Desk;

fn canvas_class() -> Desk {
    let desk = Desk::new();
    desk.write("in/li_101_901_a.cpp", "100")
        .write("in/wu_102_902_a.cpp", "50");
    desk
}

fn moodle_class(first: &str, second: &str) -> Desk {
    Desk::with(&[
        (&format!("{first}_assignsubmission_file"), "100"),
        (&format!("{second}_assignsubmission_file"), "50"),
    ])
}

/// The filled-in copy.
fn filled(desk: &Desk, export: &str) -> String {
    let class = desk
        .write("book.csv", export)
        .try_mark("in --gradebook book.csv")
        .unwrap();
    std::fs::read_to_string(&class.written[1])
        .unwrap()
        .trim_start_matches('\u{feff}')
        .to_owned()
}

#[test]
fn canvas_is_scaled_to_a_maximum_that_has_one_reading() {
    let export = |maximum: &str, li: &str, wu: &str| {
        format!(
            "LastName;FirstName;ID;Lab (7)\n;;;Manual Posting\nPunkte;;;{maximum}\n\
             Li;=A1;101;{li}\nWu;-B;102;{wu}\n"
        )
    };
    let desk = canvas_class();
    for (maximum, li, wu) in [
        ("1,500.00", "1500.00", "750.00"),
        ("1.500,00", "1500,00", "750,00"),
        ("5", "5.00", "2.50"),
    ] {
        assert_eq!(
            filled(&desk, &export(maximum, "", "3")),
            export(maximum, li, wu)
        );
    }
    for maximum in ["", "0", "1,500", "(read only)"] {
        desk.write("book.csv", export(maximum, "", ""))
            .refuses("", "book.csv:3: the maximum");
    }
}

#[test]
fn canvas_rows_with_no_mark_or_an_excuse_are_left_out() {
    let head = "Student,ID,SIS User ID,Lab (7)\nPoints Possible,,,100\n";
    let export = format!("{head}Li,101,5,EX\nWu,102,101,\nYu,103,102,9\n");
    assert_eq!(
        filled(&canvas_class(), &export),
        format!("{head}Wu,102,101,50.00\n")
    );
}

#[test]
fn typed_ids_are_found_in_one_column() {
    let desk = Desk::with(&[("0071", "100"), ("72", "50")]);
    let head = "Student,ID,SIS User ID,Lab (7)\nPoints Possible,,,100\n";
    let export = format!("{head}A,72,71,\nB,8,72.0,\n");
    assert_eq!(
        filled(&desk, &export),
        format!("{head}A,72,71,100.00\nB,8,72.0,50.00\n")
    );
    desk.write("book.csv", format!("{head}A,72,71,\nB,71,72,\n"))
        .refuses("", "equally well");
}

#[test]
fn moodle_teams_are_matched_by_name_in_any_language() {
    let desk = moodle_class("Team 1_12", "Team B_13");
    for header in [
        "Identifier,Full name,Group,Grade,Maximum grade",
        "ID,Name,Gruppe,Bewertung,Bestwertung",
    ] {
        let export = |[a, b]: [&str; 2]| {
            format!(
                "{header}\nParticipant 11,A,Team 1,{a},100.00\nParticipant 12,B,Team_B,{b},100.00\n\
                 Participant 13,C,Team 1,{a},100.00\nParticipant 14,D,Team 3,,100.00\n"
            )
        };
        assert_eq!(
            filled(&desk, &export(["", ""])),
            export(["100.00", "50.00"])
        );
    }
    // With no team column, the numbers alone prove nothing.
    let export = "Identifier,Full name,Grade,Maximum grade\nParticipant 12,Li,,100.00\n";
    assert_eq!(filled(&desk, export), export);
}

#[test]
fn moodle_keeps_a_teachers_comment_and_refuses_a_scale() {
    let desk = moodle_class("Li Na_11", "Wu_12");
    let export = |[li, wu, ours]: [&str; 3]| {
        format!(
            "Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 11,Li \
             Na,{li},10.00,Nice\nParticipant 12,Wu,{wu},10.00,{ours}\n"
        )
    };
    assert_eq!(
        filled(&desk, &export(["", "1.00", "Score: 1 of 100."])),
        export(["10.00", "5.00", "Score: 50 of 100. 50"])
    );
    for (heading, problem) in [("Scale", "on a scale"), ("Skala", "no maximum")] {
        let export =
            format!("Identifier,Full name,Grade,{heading}\nParticipant 11,Li Na,,\"Fail\nPass\"\n");
        desk.write("book.csv", export).refuses("", problem);
    }
}

#[test]
fn moodle_names_must_agree_however_their_accents_are_stored() {
    let desk = moodle_class("Jose\u{301} Wu_11", "Li_12");
    let export = |grade| {
        format!(
            "Full name,Grade,Identifier,Maximum grade\nJosé Wu,{grade},Participant 11,10\n\
             Yu,,Participant 12,10\n"
        )
    };
    assert_eq!(filled(&desk, &export("")), export("10.00"));
    assert!(desk.marks("", "11=100 12=50").warnings[0].starts_with("Participant 12 is `Yu` in "));
    desk.write("book.csv", export("").replace("12,10", "12,n/a"))
        .refuses("", "book.csv:3: the maximum grade is `n/a`");
}

#[test]
fn two_people_with_one_id_are_refused() {
    let desk = Desk::with(&[("20270001_Li", "90")]);
    desk.write(
        "book.csv",
        "Student,ID,SIS User ID,Lab (7)\nLi,101,20270001,\nWu,102,20270001,\n",
    );
    desk.refuses(
        "in --gradebook book.csv",
        "book.csv:3: an earlier row for another person has the id 20270001",
    );
}

#[test]
fn a_mark_is_filled_in_only_once_its_review_is_settled() {
    let desk = canvas_class();
    desk.write("in/wu_102_902_a.cpp", "50 review");
    let head = "Student,ID,Lab (7)\nPoints Possible,,100\n";
    let export = format!("{head}Li,101,\nWu,102,\n");
    assert_eq!(filled(&desk, &export), format!("{head}Li,101,100.00\n"));
    assert_eq!(
        desk.marks("", "101=100 102=50?").warnings[0],
        "Not in canvas.csv until you settle their review: Wu."
    );
    desk.adjust("102,,stands,Checked");
    assert!(filled(&desk, &export).ends_with("Wu,102,50.00\n"));
}
