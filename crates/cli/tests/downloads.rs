//! `class` on each kind of download.

use std::io::{Cursor, Write};

use crate::support::{Desk, Files, Ran, has_compiler, literal, sample};

/// A right solution's header and source, and a source that scores less.
fn parts() -> [Vec<u8>; 3] {
    let [source, header] = literal("rat", &[])
        .into_values()
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    [
        header,
        source,
        sample("rat", "90/prints-maze")
            .into_values()
            .next()
            .unwrap(),
    ]
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn mail(subject: &str, received: &str, files: &[(&str, &[u8])]) -> String {
    let part = |(name, content): &(&str, &[u8])| {
        format!(
            "--cut\nContent-Type: text/x-c++; charset=utf-8\nContent-Disposition: attachment; \
             filename=\"{name}\"\n\n{}\n",
            String::from_utf8_lossy(content)
        )
    };
    format!(
        "Received: from out.example by in.example; {received}\nReceived: by out.example; Mon, 1 \
         Feb 2027 00:00:00 +0000\nDate: Mon, 1 Feb 2027 00:00:00 +0000\nSubject: {subject}\n\
         MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=cut\n\n--cut\n\nHello.\n\n\
         From a student.\n{}--cut--\n",
        files.iter().map(part).collect::<String>()
    )
}

/// Marks the input, and checks each row's student, name, days late, score and status.
#[track_caller]
fn grades(desk: &Desk, arguments: &str, expected: &[&str]) -> Ran {
    _ = std::fs::remove_dir_all(desk.path("out"));
    let ran = desk
        .run(&format!("class {arguments} -a rat --out out"))
        .exits(0);
    let row = |row: &str| {
        row.split(',')
            .enumerate()
            .filter(|(column, _)| [0, 1, 5, 6, 7].contains(column))
            .map(|(_, cell)| cell)
            .collect::<Vec<_>>()
            .join(",")
    };
    assert_eq!(
        desk.read("out/grades.csv")
            .lines()
            .skip(1)
            .map(row)
            .collect::<Vec<_>>(),
        expected,
        "{}",
        ran.out
    );
    ran
}

#[test]
fn platform_downloads_zipped_or_not() {
    if !has_compiler("rat") {
        return;
    }
    let [header, source, worse] = &parts();
    let nested = &zip(&[
        ("lab/rat.h", header),
        ("lab/rat.cpp", source),
        ("__MACOSX/lab/._rat.cpp", b"\0"),
    ]);
    type Download<'a> = (&'a [(&'a str, &'a [u8])], &'a [&'a str]);
    let downloads: [Download<'_>; 4] = [
        (
            &[
                ("EE205_17_（示例）.h", header),
                ("EE205_17_（示例）.cpp", worse),
                ("EE205_17_（示例） (1).cpp", source),
                ("EE205_18_例二.zip", nested),
            ],
            &["17,示例,,100,marked", "18,例二,,100,marked"],
        ),
        (
            &[
                ("one_71_900_rat-1.h", header),
                ("one_71_901_EE205_5_x.cpp", source),
                ("two_LATE_72_902_lab.zip", nested),
            ],
            &["71,one,,100,marked", "72,two,,100,marked"],
        ),
        (
            &[
                ("Sample One_5_assignsubmission_file_/lab.zip", nested),
                ("Two_6_assignsubmission_file_a.h", header),
                ("Two_6_assignsubmission_file_a.cpp", worse),
            ],
            &["5,Sample One,,100,marked", "6,Two,,90,marked"],
        ),
        (
            &[
                ("Lab_2_s_1_attempt_2027-03-01-10-00-00_a.cpp", worse),
                ("Lab_2_s_1_attempt_2027-03-02-09-00-00_lab.zip", nested),
                (
                    "Lab_2_s_1_attempt_2027-03-02-09-00-00.txt",
                    b"Name: Sample One (s_1)\n",
                ),
                (
                    "Lab_2_t2_attempt_2027-03-01-10-00-00.txt",
                    b"Name: Sample Two (t2)\n",
                ),
            ],
            &["s_1,Sample One,,100,marked", "t2,Sample Two,,0,review"],
        ),
    ];
    let desk = Desk::new();
    for (index, (files, expected)) in downloads.into_iter().enumerate() {
        let files = [files, &[("notes.txt", b"?"), (".DS_Store", b"")]].concat();
        let wrapped: Files = files
            .iter()
            .map(|(name, content)| (format!("download/{name}"), content.to_vec()))
            .collect();
        desk.put(&index.to_string(), &wrapped)
            .write("all.zip", zip(&files));
        for input in ["all.zip", &index.to_string()] {
            grades(&desk, input, expected)
                .says("belongs to nobody: ")
                .says("notes.txt")
                .never_says("DS_Store");
        }
    }
}

#[test]
fn mail_counts_by_the_receivers_clock_and_the_latest_accepted_attempt() {
    if !has_compiler("rat") {
        return;
    }
    let [header, source, worse] = &parts();
    let (right, wrong) = (
        [("a.h", &header[..]), ("a.cpp", source)],
        [("a.h", &header[..]), ("a.cpp", worse)],
    );
    let messages = [
        mail(
            "=?GBK?B?RUUyMDVfMTdfyr7A/Q==?=",
            "Tue, 2 Mar 2027 08:00:00 +0800",
            &right,
        ),
        mail("EE205_17_示例", "Mon, 1 Mar 2027 08:00:00 +0800", &wrong),
        mail(
            "Re: EE205_17_示例",
            "Sat, 20 Mar 2027 08:00:00 +0800",
            &wrong,
        ),
        mail("EE205_17_示例", "Wed, 3 Mar 2027 08:00:00 +0800", &[]),
        mail(
            "my homework",
            "Mon, 1 Mar 2027 15:59:00 +0000",
            &[("EE205_18_b.h", header), ("EE205_18_b.cpp", source)],
        ),
        mail("a question", "Mon, 1 Mar 2027 08:00:00 +0800", &[]),
    ];
    let desk = Desk::new();
    for (index, message) in messages.iter().enumerate() {
        desk.write(&format!("in/{index}.eml"), message.replace('\n', "\r\n"));
    }
    desk.write(
        "inbox.mbox",
        messages
            .map(|message| format!("From someone Mon Mar  1 00:00:00 2027\n{message}\n"))
            .concat(),
    );
    for input in ["in", "inbox.mbox"] {
        grades(
            &desk,
            &format!("{input} --due 2027-03-01T23:59:00+08:00"),
            &["17,示例,1,90,marked", "18,b,0,100,marked"],
        )
        .says("subject: a question");
        assert!(
            desk.read("out/students/17/feedback.txt")
                .contains("Of 4 attempts")
        );
    }
}

#[test]
#[cfg(unix)]
fn a_bad_archive_or_link_puts_one_student_under_review() {
    if !has_compiler("rat") {
        return;
    }
    let [header, source, _] = &parts();
    let good = zip(&[("a.h", header), ("a.cpp", source)]);
    let mut gbk = zip(&[
        ("EE205_19_ABCD/a.h", header),
        ("EE205_19_ABCD/a.cpp", source),
        ("other/a.zip", &good),
    ]);
    for at in (0..gbk.len() - 4)
        .filter(|&at| &gbk[at..at + 4] == b"ABCD")
        .collect::<Vec<_>>()
    {
        gbk[at..at + 4].copy_from_slice(b"\xca\xbe\xc0\xfd");
    }
    let desk = Desk::new();
    grades(
        desk.write("gbk.zip", gbk),
        "gbk.zip",
        &["19,示例,,100,marked", "other,other,,100,marked"],
    );

    desk.write("in/broken.zip", &good[..100])
        .write("in/good.zip", &good)
        .write("outside.cpp", source)
        .write("in/linked/a.h", header);
    desk.write(
        "in/escapes.zip",
        zip(&[
            ("a.h", header),
            ("a.cpp", source),
            ("../../planted.cpp", b""),
        ]),
    );
    desk.write("in/huge.zip", zip(&[("a.cpp", &vec![b' '; 3 << 20])]));
    desk.write(
        "in/deep.zip",
        (0..5).fold(good, |inner, _| zip(&[("inner.zip", &inner)])),
    );
    std::os::unix::fs::symlink(desk.path("outside.cpp"), desk.path("in/linked/a.cpp")).unwrap();
    std::fs::create_dir(desk.path("in/empty")).unwrap();
    let rows = [
        "broken,broken,,0,review",
        "deep,deep,,0,review",
        "empty,empty,,0,review",
        "escapes,escapes,,100,review",
        "good,good,,100,marked",
        "huge,huge,,0,review",
        "linked,linked,,0,review",
    ];
    grades(&desk, "in", &rows)
        .says("nesting limit")
        .says("size limit")
        .says("points outside");
}
