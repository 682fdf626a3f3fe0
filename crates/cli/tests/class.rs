//! `class`: reruns, lateness, adjustments and gradebooks.

use std::time::Duration;

use crate::support::{Desk, files_in, finish, has_compiler, literal, sample};

const DUE: &str = "--due 2027-03-01T23:59:00+08:00";

fn class_of(ids: &[&str]) -> Desk {
    let desk = Desk::new();
    for id in ids {
        desk.put(&format!("in/{id}"), &literal("rat", &[]));
    }
    desk
}

#[test]
fn a_rerun_reuses_only_what_is_unchanged() {
    if !has_compiler("rat") {
        return;
    }
    let desk = class_of(&["a", "gone"]);
    desk.put("in/b", &sample("rat", "loses-reachable/never-left"))
        .run("init cases");
    let input = files_in(&desk.path("in"));
    desk.run("class in -a rat --out out --jobs 1").exits(0);
    desk.run("class in -a rat --out other --jobs 3").exits(0);
    assert_eq!(
        files_in(&desk.path("out/students")),
        files_in(&desk.path("other/students"))
    );
    assert_eq!(
        (desk.read("out/grades.csv"), files_in(&desk.path("in"))),
        (desk.read("other/grades.csv"), input)
    );

    std::fs::remove_dir_all(desk.path("in/gone")).unwrap();
    desk.put("in/b", &literal("rat", &[("d >= 4", "d > 3")]))
        .run("class --out out --prune")
        .says("Remembered: ")
        .says(
            "2 students: 2 marked, 0 to review, 1 reused\n  changed b: 75 -> 100\n  pruned \
             gone: was 100\n",
        );
    assert!(
        !desk.path("out/students/gone").exists()
            && !desk.path("out/students/b/counterexample.toml").exists()
    );
    desk.write("cases/rat/rubric.toml", "parts.visited = 20")
        .run("class in -a rat --out out")
        .never_says("reused");
    assert_eq!(
        desk.read("out/grades.csv"),
        "\u{feff}student,name,allocation,reachable,visited,days_late,score,status,note\n\
         a,a,30,60,20,,110,marked,\nb,b,30,60,20,,110,marked,\n"
    );
    desk.run("class in -a rat --out in/out")
        .exits(2)
        .says("never changed");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_leaves_nothing_running_and_goes_on_where_it_stopped() {
    if !has_compiler("rat") {
        return;
    }
    for signal in ["INT", "KILL"] {
        let desk = class_of(&["a"]);
        desk.put(
            "in/b",
            &literal("rat", &[("s.push(node(0, 0));", "for (;;);")]),
        )
        .write("tmp/keep", "");
        let mut class = desk
            .command("class in -a rat --out out --jobs 1")
            .env("TMPDIR", desk.path("tmp"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        let running = || {
            let folders = std::fs::read_dir("/proc")
                .unwrap()
                .flatten()
                .filter_map(|process| process.path().join("cwd").read_link().ok());
            folders
                .filter(|folder| folder.starts_with(desk.path("tmp")))
                .count()
        };
        let wait_until = |done: &dyn Fn() -> bool| {
            assert!((0..3000).any(|_| done() || {
                std::thread::sleep(Duration::from_millis(20));
                false
            }))
        };
        wait_until(&|| desk.path("out/students/a/result.json").exists() && running() >= 2);
        desk.shell(&format!("kill -{signal} {}", class.id()));
        assert!(!class.wait().unwrap().success());
        wait_until(&|| running() == 0);
        assert!(!desk.path("out/students/b").exists());
        assert!(signal == "KILL" || files_in(&desk.path("tmp")).len() == 1);
        desk.put("in/b", &literal("rat", &[("d >= 4", "d > 3")]))
            .run("class in -a rat --out out")
            .exits(0)
            .says("1 reused");
    }
}

#[test]
fn lateness_and_adjustments() {
    if !has_compiler("rat") {
        return;
    }
    let desk = class_of(&["extended", "late", "on-time", "set", "too-late", "untimed"]);
    desk.write(
        "times.csv",
        "\u{feff}Week 5;\r\nSubmitted;Student\r\n2027-03-01T15:59:00Z;on-time\r\n\
         2027-03-02T23:59:01+08:00;late\r\n;\r\n2027-03-07T00:00:00+08:00;too-late\r\n\
         2027-03-04T12:00:00+08:00;extended\r\n2027-03-01T00:00:00Z;nobody\r\n",
    );
    let adjustments =
        "student,extra_days,score,reason\nextended,2,,ill\nset,,77.5,read by hand, and fine\n";
    let ran = desk.write("out/adjustments.csv", adjustments).run(&format!(
        "class in -a rat --out out {DUE} --times times.csv"
    ));
    assert!(
        ran.exits(0)
            .out
            .starts_with("times.csv:8 fits nobody. There is no submission: nobody\n")
    );
    let row = |row: &str| row.split(',').skip(5).take(3).collect::<Vec<_>>().join(",");
    let rows: Vec<String> = desk
        .read("out/grades.csv")
        .lines()
        .skip(1)
        .map(row)
        .collect();
    assert_eq!(
        rows,
        [
            "1,90,marked",
            "2,80,marked",
            "0,100,marked",
            ",77.5,marked",
            "6,0,review",
            ",100,review"
        ]
    );
    assert!(
        desk.json("out/students/late/result.json")["adjustments"][0]
            .as_str()
            .unwrap()
            .ends_with("100 - 2 x 10% of 100 = 80.")
    );
    assert!(
        desk.json("out/students/too-late/result.json")["review"][0]
            .as_str()
            .unwrap()
            .contains("would have scored 100")
    );
    assert_eq!(desk.read("out/adjustments.csv"), adjustments);

    desk.write("times.csv", "student,submitted\nlate,2027-03-02 10:00")
        .run(&format!(
            "class in -a rat --out out {DUE} --times times.csv"
        ))
        .exits(2)
        .says("times.csv:2:");
    desk.write(
        "out/adjustments.csv",
        "student,extra_days,score,reason\nset,,700,typo",
    )
    .run("class in -a rat --out out --no-times")
    .exits(2)
    .says("from 0 to 100");
}

#[test]
fn exported_gradebooks_are_filled_in() {
    if !has_compiler("rat") {
        return;
    }
    let desk = class_of(&["71", "=cmd()"]);
    desk.write(
        "canvas.csv",
        "Student,ID,Section,Quiz (1),Lab 2 (2),Current Score\n  Points Possible,,,5,20,\n\"One, \
         Sample\",71,A,4,,80\n\"Two, Sample\",72,A,3,9,60\n",
    );
    desk.run("class in -a rat --out out --gradebook canvas.csv")
        .exits(2)
        .says("`Quiz (1)`, `Lab 2 (2)`");
    let ran = finish(
        desk.command("class in -a rat --out out --gradebook canvas.csv --column")
            .arg("Lab 2"),
    );
    ran.exits(0)
        .says("Not matched to a row of canvas.csv: =cmd()")
        .says("no submission: Two, Sample")
        .says("scaled");
    assert!(
        desk.read("out/canvas.csv").ends_with(
            "Current Score\n  Points Possible,,,5,20,\n\"One, Sample\",71,A,4,20.00,80\n"
        )
    );
    assert!(
        desk.read("out/grades.csv")
            .contains("\n'=cmd(),'=cmd(),30,")
    );

    desk.run("class in -a rat --out out --gradebook out/canvas.csv --column Quiz")
        .exits(2)
        .says("move the export");
    desk.write(
        "sis.csv",
        "Student,ID,SIS User ID,Lab (2)\nOne,71,5,\nTwo,8,71.0,\nThree,9,=cmd(),\n",
    );
    desk.run("class in -a rat --out out --gradebook sis.csv")
        .exits(0)
        .says("no submission: One");

    let header =
        "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert;Feedback als Kommentar\n";
    desk.write(
        "moodle.csv",
        format!(
            "{header}Teilnehmer/in71;示例;Abgegeben;;100,00;Ja;-;\n\
             Teilnehmer/in72;B;Nichts;;100,00;Ja;-;\n"
        ),
    );
    desk.run("class in -a rat --out out --gradebook moodle.csv")
        .exits(0);
    let rows = "Teilnehmer/in71;示例;Abgegeben;100.00;100,00;Ja;-;Score: 100 of 100.\n\
         Teilnehmer/in72;B;Nichts;;100,00;Ja;-;\n";
    assert_eq!(
        desk.read("out/moodle.csv"),
        format!("\u{feff}{header}{rows}")
    );
}
