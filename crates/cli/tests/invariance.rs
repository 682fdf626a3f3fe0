//! A mark never depends on the names that a student may choose, on layout, or on who else is in the class.

use regex_lite::Regex;

use crate::support::{Desk, Files, has_compiler, sample};

/// Each new name suggests something else.
const NAMES: [(&str, &str); 6] = [
    ("maze", "stackText"),
    ("visited", "dirLabels"),
    ("visited_data", "msg"),
    ("s", "grid2"),
    ("spare", "maze"),
    ("step", "board2"),
];

fn disguised(files: &Files) -> Files {
    let disguise = |bytes: &[u8]| {
        let mut text = String::from_utf8(bytes.to_vec()).unwrap();
        for (old, new) in NAMES {
            text = Regex::new(&format!(r"\b{old}\b"))
                .unwrap()
                .replace_all(&text, new)
                .into_owned();
        }
        text.replace(" {", "\n\t{ /* } */")
            .replace(", ", "\n,")
            .replace("::", "\n:: ")
            .into_bytes()
    };
    files
        .iter()
        .map(|(path, bytes)| (path.clone(), disguise(bytes)))
        .collect()
}

fn marks_agree(assignment: &str, samples: &[&str]) {
    if !has_compiler(assignment) {
        return;
    }
    let desk = Desk::new();
    // The disguised copies are marked in the opposite order.
    let ids = |index: usize| [format!("a{index}"), format!("b{}", samples.len() - index)];
    for (index, name) in samples.iter().enumerate() {
        let (files, [plain, other]) = (sample(assignment, name), ids(index));
        desk.put(&format!("in/{plain}"), &files)
            .put(&format!("in/{other}"), &disguised(&files));
    }
    desk.run(&format!("class in -a {assignment} --out out"))
        .exits(0);
    for (index, name) in samples.iter().enumerate() {
        let [plain, other] = ids(index).map(|id| {
            let result = desk.json(&format!("out/students/{id}/result.json"));
            ["score", "status", "diagnosis"].map(|key| result[key].clone())
        });
        assert_eq!(plain, other, "{name}");
    }
}

#[test]
fn cpp_marks_survive_a_disguise() {
    let samples = [
        "100/initialiser-list",
        "100/pointer-procedure",
        "70-review/static-member",
        "70-review/flat-static",
        "40-review/void-answer",
        "loses-reachable/fixed-stack",
    ];
    marks_agree("rat", &samples);
}

#[test]
fn java_marks_survive_a_disguise() {
    marks_agree(
        "traversal",
        &[
            "100/spare-grid",
            "100/array-parameter",
            "loses-path/dead-ends-stay",
        ],
    );
}
