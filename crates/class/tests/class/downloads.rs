//! Which student each file of a download belongs to.

use crate::support::{Desk, gzip, mail, mailbox, tar, zip};

type Files<'a> = &'a [(&'a str, &'a [u8])];

/// The same result must come from a zip, a tar.gz, and a folder with a wrapper in it.
#[track_caller]
fn sorts(files: Files<'_>, platform: &str, expected: &str) {
    for input in ["all.zip", "all.tar.gz", "all"] {
        let desk = Desk::new();
        desk.write("all.zip", zip(files))
            .write("all.tar.gz", gzip(&tar(files)));
        for (name, content) in files {
            desk.write(&format!("all/download/{name}"), content);
        }
        let class = desk.marks(input, expected);
        assert!(
            class.setting.concat().contains(platform),
            "{input}: {:?}",
            class.setting
        );
    }
}

fn packed(text: &str) -> Vec<u8> {
    zip(&[("lab/rat.cpp", text)])
}

#[test]
fn canvas() {
    let table: [(Files<'_>, &str); 8] = [
        (
            &[
                ("anon_aB3xZ_5001_rat.cpp", b"1"),
                ("LATE_anon_Qq7Lm_5002_rat.cpp", b"2"),
            ],
            "Qq7Lm=2 aB3xZ=1",
        ),
        (
            &[
                ("a_101_901_rat.cpp", b"1"),
                ("b_102_text.html", b""),
                ("c_LATE_103_link.html", b""),
            ],
            "101=1 102=0? 103=0?",
        ),
        (
            &[
                ("team1_101_901_rat.cpp", b"1"),
                ("team_2_102_902_rat.cpp", b"2"),
                ("3_103_903_rat.cpp", b"3"),
            ],
            "101=1 102=2? 103=3",
        ),
        (
            &[
                ("team_1_101_901_rat.cpp", b"1"),
                ("team_2_102_902_rat.cpp", b"2"),
            ],
            "101=1? 102=2?",
        ),
        (
            &[
                ("a_101_901_20270001_rat.cpp", b"1"),
                ("b_102_902_20270002_rat.cpp", b"2"),
            ],
            "101=1 102=2",
        ),
        (
            &[
                ("a_101_901_rat.h", b"1"),
                ("a_101_902_205_rat.cpp", b"1"),
                ("b_102_903_rat.cpp", b"2"),
            ],
            "101=1 102=2",
        ),
        (
            &[
                ("a_101_12345678_rat.h", b"1"),
                ("a_101_12345679_rat.cpp", b"1"),
            ],
            "101=1",
        ),
        (
            &[("a_101_901_rat.cpp", b"1"), ("20270009_Late/rat.cpp", b"2")],
            "101=1 20270009=2",
        ),
    ];
    for (files, expected) in table {
        sorts(files, "Canvas", expected);
    }
}

#[test]
fn canvas_files_are_never_two_attempts() {
    let desk = Desk::new();
    let uuid = "a_101_903_node-9d2c1f3a-1b2c-4d5e-8f90-0123456789ab.h";
    let files = [
        ("a_101_901_part-1.cpp", "1"),
        ("a_101_902_part-2.cpp", "2"),
        (uuid, "3"),
        ("a_101_904_rat-1.h", "4"),
    ];
    let class = desk.write("in.zip", zip(&files)).marks("in.zip", "101=1");
    assert_eq!(
        class.students[0].marks.diagnosis.as_deref(),
        Some("1+2+3+4")
    );
    assert_eq!(
        (
            desk.read("out/sources/101/node.h"),
            desk.read("out/sources/101/rat.h")
        ),
        ("3".into(), "4".into())
    );
}

#[test]
fn names_that_only_look_like_canvas() {
    let (one, two) = (&packed("1")[..], &packed("2")[..]);
    for prefix in ["lab_2", "cs_101", "CS101_3"] {
        let names = [
            format!("{prefix}_20270001_rat.zip"),
            format!("{prefix}_20270002_rat.zip"),
        ];
        sorts(
            &[(&names[0], one), (&names[1], two)],
            "named for each",
            "20270001=1 20270002=2",
        );
    }
}

#[test]
fn moodle_blackboard_brightspace_and_classroom() {
    let moodle: [(&str, &[u8]); 4] = [
        ("Li Na_5_assignsubmission_file_/lab.zip", &packed("1")),
        ("Li Na_5_assignsubmission_onlinetext/text.html", b""),
        ("Wu_6_assignsubmission_file_a.cpp", b"2"),
        ("Default group_assignsubmission_file/a.cpp", b"3"),
    ];
    sorts(&moodle, "Moodle", "5=1 6=2 Default group=3");
    let blackboard: [(&str, &[u8]); 4] = [
        ("Lab_2_s_1_尝试_2027-03-01-10-00-00_a.cpp", b"1"),
        ("Lab_2_s_1_尝试_2027-03-02-09-00-00_a.cpp", b"2"),
        (
            "Lab_2_s_1_尝试_2027-03-02-09-00-00.txt",
            "名称: Li Na (s_1)\n".as_bytes(),
        ),
        ("Lab_2_s_2_尝试_2027-03-01-10-00-00_a.cpp", b"3"),
    ];
    sorts(&blackboard, "Blackboard", "s_1=2 s_2=3");
    let brightspace: [(&str, &[u8]); 4] = [
        ("301-25 - Li Na - Mar 1, 2027 926 PM/a.cpp", b"1"),
        ("301-25 - Li Na - Mar 1, 2027 1105 PM/a.cpp", b"2"),
        (
            "302-25 - Wu - Lei - 1 March, 2027 9_00 AM - a - b.cpp",
            b"3",
        ),
        ("index.html", b""),
    ];
    sorts(&brightspace, "Brightspace", "301=2 302=3");
    sorts(
        &[
            ("Lab 2/rat - Li Na.cpp", b"1"),
            ("Lab 2/rat - Wu.cpp", b"2"),
        ],
        "Classroom",
        "Li Na=1 Wu=2",
    );
    sorts(
        &[("Li Na - rat.cpp", b"1"), ("Li Na - node.h", b"1")],
        "Classroom",
        "Li Na=1",
    );
    sorts(
        &[("rat - Li Na.cpp", b"1"), ("rat - Li Na(1).cpp", b"1")],
        "Classroom",
        "Li Na=1?",
    );
}

#[test]
fn mailboxes_wherever_they_lie() {
    let messages = [
        mail("a", "CS61A_17_Li", 1, &[("a.cpp", "1")]),
        mail("b", "my homework", 1, &[("CS61A_18_Wu.cpp", "2")]),
        mail("c", "Lab 2 from 20270003", 1, &[("a.cpp", "3")]),
    ];
    let inbox = mailbox(&messages);
    for place in ["Inbox", "Takeout/Mail/Lab2.mbox", "Lab2.mbox/mbox"] {
        sorts(
            &[(place, inbox.as_bytes())],
            "e-mail",
            "17=1 18=2 20270003=3",
        );
    }
    let desk = Desk::new();
    let strangers = [
        mail("d", "Order 55512345", 1, &[]),
        mail("e", "homework", 1, &[("a.cpp", "9")]),
    ];
    let text = format!("\u{feff}\n{inbox}{}", mailbox(&strangers))
        .replace("From \n", "From - Mon Mar 01 10:00:00 2027\n");
    let class = desk
        .write("in.mbox", text.replace('\n', "\r\n"))
        .marks("in.mbox", "17=1 18=2 20270003=3");
    assert_eq!(
        class.unclaimed,
        [
            "in.mbox, message 4 (subject: Order 55512345)",
            "in.mbox, message 5 (subject: homework)"
        ]
    );
}

#[test]
fn folders_archives_and_files_that_people_named() {
    let (one, two) = (&packed("1")[..], &packed("2")[..]);
    let table: [(Files<'_>, &str); 12] = [
        (
            &[
                ("20270001_Li.zip", one),
                ("20270001_Li (1).zip", two),
                ("20270002_Wu.zip", one),
            ],
            "20270001=2? 20270002=1",
        ),
        (
            &[
                ("20270001_Li.zip", one),
                ("20270001_Li/rat.cpp", b"1"),
                ("Wu.zip", one),
            ],
            "20270001=1 Wu=1",
        ),
        (
            &[
                ("li.tar", &tar(&[("a.cpp", "1")])),
                ("wu.TGZ", &gzip(&tar(&[("./a.cpp", "2")]))),
            ],
            "li=1 wu=2",
        ),
        (
            &[
                ("li.rar", b"?"),
                ("20270002_Wu.tar.xz", b"?"),
                ("broken.tar.gz", b"?"),
            ],
            "20270002=0? broken=0? li=0?",
        ),
        (
            &[("li_20270301.zip", one), ("wu_20270301.zip", two)],
            "li_20270301=1 wu_20270301=2",
        ),
        (
            &[("20270001_Li.zip", one), ("20270001_Wu.zip", two)],
            "20270001_Li=1? 20270001_Wu=2?",
        ),
        (
            &[
                ("EE205_17_Li.zip", one),
                ("EE205_17_Wu.zip", one),
                ("EE205_18_Yu.zip", two),
            ],
            "17=1? 18=2",
        ),
        (
            &[
                ("work.zip", one),
                ("work (1).zip", two),
                ("Group (1).zip", one),
            ],
            "Group (1)=1 work=1? work (1)=2?",
        ),
        (
            &[("Li Na/a.cpp", b"1"), ("20270001_Li_Na/a.cpp", b"2")],
            "20270001=2? Li Na=1?",
        ),
        (
            &[("0027001_Li/a.cpp", b"1"), ("EE205_27001_Li/a.cpp", b"2")],
            "0027001=1? 27001=2?",
        ),
        (
            &[
                ("MA101_17_Li.cpp", b"1"),
                ("MA101_17_Li (1).cpp", b"2"),
                ("20270002_rat.cpp", b"3"),
            ],
            "17=2 20270002=3",
        ),
        (
            &[
                ("A/20270001_Li/a.cpp", b"1"),
                ("A/20270002_Wu/a.cpp", b"2"),
                ("B/20270003_Yu.zip", one),
                ("B/20270004_Xu.zip", two),
            ],
            "20270001=1 20270002=2 20270003=1 20270004=2",
        ),
    ];
    for (files, expected) in table {
        sorts(files, "named for each", expected);
    }
}

#[test]
fn ids_in_doubt_go_to_review() {
    let table: [(&[&str], &str); 8] = [
        (
            &["li_20270301", "li_20270303", "wu_20270302"],
            "20270301=1? 20270302=2 20270303=1?",
        ),
        (&["20270301_li", "20270303_li"], "20270301=1 20270303=1"),
        (
            &["20270017_li", "2027017_li", "20270018_wu"],
            "20270017=1? 20270018=2 2027017=1?",
        ),
        (
            &["s1234567_li", "li_S1234567", "s1234568_wu"],
            "li_S1234567=1? s1234567_li=1? s1234568_wu=2",
        ),
        (
            &["20270001_20270002", "20270003_wu"],
            "20270001_20270002=1? 20270003=2",
        ),
        (
            &["20270001_li", "20270002_li", "sent on/20270003_wu"],
            "20270001=1 20270002=1 20270003=2",
        ),
        (&["li", "Late/wu"], "li=1 wu=2"),
        (
            &["Section A/li", "Section A/yu", "Section B/wu"],
            "li=1 wu=2 yu=1",
        ),
    ];
    for (folders, expected) in table {
        let score = |folder: &str| {
            if folder.ends_with("wu") || folder.starts_with("wu") {
                "2"
            } else {
                "1"
            }
        };
        let students: Vec<(&str, &str)> = folders
            .iter()
            .map(|&folder| (folder, score(folder)))
            .collect();
        Desk::with(&students).marks("in", expected);
    }
    let mixed: Files<'_> = &[
        ("rat - Li Na.cpp", b"1"),
        ("rat - Bo Yu.cpp", b"2"),
        ("Cy Wu - rat.cpp", b"3"),
    ];
    sorts(mixed, "Classroom", "Bo Yu=2 Li Na=1 rat=3?");
    let message = |sender, id| mail(sender, &format!("Lab from {id}"), 1, &[("a.cpp", "1")]);
    let inbox = mailbox(&[
        message("20270001", "20270001"),
        message("b", "20270002"),
        message("912345678", "912345678"),
    ]);
    sorts(
        &[("Inbox", inbox.as_bytes())],
        "e-mail",
        "20270001=1 20270002=1 912345678=1?",
    );
}

#[test]
fn late_hand_ins_without_ids_are_never_merged_unseen() {
    let desk = Desk::new();
    desk.write("dan.zip", zip(&[("hw1/a.cpp", "1")]))
        .marks("dan.zip", "dan=1?");
    desk.write("eve/src/a.cpp", "2")
        .marks("eve", "dan=1? eve=2?");

    let desk = Desk::new();
    desk.write("dan.zip", zip(&[("Mine/a.cpp", "1")]))
        .marks("dan.zip", "Mine=1");
    desk.write("eve.zip", zip(&[("Mine/a.cpp", "2")]))
        .marks("eve.zip", "Mine=1?");
}

#[test]
fn one_students_folders_are_not_a_class() {
    let desk = Desk::new();
    desk.write("late/20270009_Li/old/a.cpp", "1")
        .write("late/20270009_Li/new/a.cpp", "1");
    desk.marks("late", "20270009=1");
    desk.write(
        "20270010_Wu.zip",
        zip(&[("src/a.cpp", "2"), ("test/b.cpp", "2")]),
    );
    desk.marks("20270010_Wu.zip", "20270009=1 20270010=2");
    Desk::new()
        .write("in/late/EE205_17_Li.cpp", "1")
        .marks("in", "late=1");
    desk.write("plain/a.cpp", "1")
        .refuses("plain", "use `check`");
}

#[test]
fn one_name_that_is_not_utf8_gives_the_encoding_of_the_zip() {
    let mut bytes = zip(&[("EE205_17_AAAA/a.cpp", "1"), ("EE205_18_BBBB/a.cpp", "2")]);
    // The second name is valid UTF-8 too.
    for (mark, name) in [
        (b"AAAA", b"\xca\xbe\xc0\xfd"),
        (b"BBBB", b"\xd2\xb6\xc6\xbd"),
    ] {
        while let Some(at) = bytes.windows(4).position(|window| window == mark) {
            bytes[at..at + 4].copy_from_slice(name);
        }
    }
    let class = Desk::new()
        .write("in.zip", bytes)
        .marks("in.zip", "17=1 18=2");
    assert_eq!(
        [&class.students[0].name, &class.students[1].name],
        ["示例", "叶平"]
    );
}

#[test]
fn any_path_in_a_submission_can_be_kept_under_sources() {
    let (long, deep) = (
        format!("{}.cpp", "长".repeat(200)),
        format!("{}a.cpp", "deeper/".repeat(900)),
    );
    let files = [
        ("a.cpp", "1"),
        ("A.cpp", "2"),
        ("a.cpp/b.cpp", "3"),
        (&long, "4"),
        (&deep, "5"),
        ("x\n/.cpp", "6"),
    ];
    let desk = Desk::new();
    desk.write("in/li.zip", zip(&files))
        .write("in/wu.zip", packed("1"))
        .marks("in", "li=2 wu=1");
    assert_eq!(desk.files("out/sources/li").len(), files.len());
    desk.marks("", "li=2 wu=1");
}
