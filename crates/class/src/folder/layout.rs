//! Where things are in a marking folder, and names that any file system takes.

use std::collections::BTreeSet;

use mazegrade_marker::feedback::CASE_FILE;
use mazegrade_marker::{SourceFile, Submission};

/// The file that gives extensions and a person's own decisions.
pub(crate) const ADJUSTMENTS: &str = "adjustments.csv";
/// The page for the whole class.
pub const REPORT: &str = "report.html";
pub(crate) const GRADES: &str = "grades.csv";
pub(crate) const STUDENTS: &str = "students";
pub(crate) const SOURCES: &str = "sources";
pub(crate) const MAIL: &str = "mail";
pub(crate) const SAVED: &str = ".saved";
pub(crate) const RECORD: &str = "record";
pub(crate) const RECORD_FILE: &str = "record/marking.json";
pub(crate) const LEDGER_FILE: &str = "record/written.sha256";
pub(crate) const CASES_COPY: &str = "record/cases";
pub(crate) const TIMES_COPY: &str = "record/times.csv";
pub(crate) const GRADEBOOK_COPY: &str = "record/gradebook.csv";
/// Where exports go that a folder of format 1 had.
pub(crate) const OLD_EXPORTS: &str = "record/old-exports";

pub(crate) const RESULT: &str = "result.json";
pub(crate) const FEEDBACK: &str = "feedback.txt";
pub(crate) const REPRODUCE: &str = "reproduce";
pub(crate) const STUDENT_FILES: [&str; 3] = [RESULT, FEEDBACK, CASE_FILE];

const MAX_NAME_BYTES: usize = 200;
const MAX_SOURCE_DEPTH: usize = 8;

pub(crate) fn student_file(folder: &str, name: &str) -> String {
    format!("{STUDENTS}/{folder}/{name}")
}

pub(crate) fn reproduction_file(folder: &str, path: &str) -> String {
    student_file(folder, &format!("{REPRODUCE}/{path}"))
}

pub(crate) fn mail_file(folder: &str) -> String {
    format!("{MAIL}/{folder}.eml")
}

/// The folder name of the student whose file this is.
pub(crate) fn owner_of(path: &str) -> Option<&str> {
    match path.split_once('/')? {
        (STUDENTS | SOURCES, rest) => rest.split('/').next(),
        (MAIL, name) => name.strip_suffix(".eml"),
        _ => None,
    }
}

pub(crate) fn work_file(work: &str) -> String {
    format!("{RECORD}/work/{work}.json")
}

pub(crate) fn case_file(file: &SourceFile) -> String {
    format!(
        "{CASES_COPY}/{}",
        file.path
            .replace(|symbol: char| symbol.is_control() || symbol == '\\', "_")
    )
}

fn safe_name(name: &str) -> String {
    let safe = |symbol: char| {
        if symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol) {
            '_'
        } else {
            symbol
        }
    };
    name[..name.floor_char_boundary(MAX_NAME_BYTES)]
        .trim_matches(['.', ' '])
        .chars()
        .map(safe)
        .collect()
}

/// Hands out names that differ in more than letter case.
#[derive(Default)]
pub(crate) struct Names {
    taken: BTreeSet<String>,
}

impl Names {
    pub(crate) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_lowercase());
    }

    /// The folder for a student.
    pub(crate) fn for_id(&mut self, id: &str) -> String {
        self.unique("", &safe_name(id), "")
    }

    fn unique(&mut self, folder: &str, stem: &str, ending: &str) -> String {
        let numbered = (1..).map(|number| match number {
            1 if !stem.is_empty() => format!("{folder}{stem}{ending}"),
            _ => format!("{folder}{stem}~{number}{ending}"),
        });
        { numbered }
            .find(|name| self.taken.insert(name.to_lowercase()))
            .expect("the numbers do not end")
    }
}

/// The path and text of each file under `sources/`, without the folders and archives that all of
/// them are in.
pub(crate) fn source_files<'a>(folder: &str, submission: &'a Submission) -> Vec<(String, &'a str)> {
    let paths: Vec<Vec<&str>> = submission
        .files
        .iter()
        .map(|file| file.path.split('/').collect())
        .collect();
    let is_shared = |depth: usize| {
        paths
            .iter()
            .all(|path| depth + 1 < path.len() && path[depth] == paths[0][depth])
    };
    let shared = if paths.is_empty() {
        0
    } else {
        (0..).take_while(|&depth| is_shared(depth)).count()
    };

    let mut names = Names::default();
    let mut files = Vec::new();
    for (path, file) in paths.iter().zip(&submission.files) {
        let [folders @ .., name] = &path[shared.max(path.len().saturating_sub(MAX_SOURCE_DEPTH))..]
        else {
            continue;
        };
        let mut place = format!("{SOURCES}/{folder}/");
        for name in folders {
            // With no dot in it, a folder cannot take the name of a file.
            place += &format!("{:_<1}/", safe_name(name).replace('.', "_"));
        }
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        files.push((
            names.unique(&place, &safe_name(stem), ending),
            file.text.as_str(),
        ));
    }
    files
}
