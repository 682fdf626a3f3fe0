//! A scratch folder to mark in, and ways to write downloads.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use mazegrade_class::{Class, Examiner, MarkingFolder, OptionChange, Request, Tools};
use mazegrade_grader::Suite;
use mazegrade_grader::parallel::Jobs;
use mazegrade_marker::{Exam, Marks, Status, Submission};

pub(crate) const DUE: &str = "--due 2027-03-01T23:59:00Z";

/// One case, with the shipped rubric.
static BUILT_IN: LazyLock<Suite> = LazyLock::new(|| {
    Suite::built_in(&[
        (
            "rat/one.toml",
            b"assignment = 'rat'\nmaze = '11'\ngoal = [0, 1]\nexpect.reachable = true",
        ),
        (
            "rat/rubric.toml",
            include_bytes!("../../../../cases/rat/rubric.toml"),
        ),
    ])
});

pub(crate) fn load_exam(own: Option<&Suite>, assignment: &str) -> Result<Exam> {
    let spec = BUILT_IN.specs.named(assignment).unwrap();
    mazegrade_marker::load_exam(own.unwrap_or(&BUILT_IN), &BUILT_IN, spec)
}

/// The first word of the first source file is its score, in percent. `fault` gives one, and
/// `review` asks for one.
struct StandIn<'a> {
    exam: &'a Exam,
    build: &'a str,
}

impl Examiner for StandIn<'_> {
    fn mark(&self, submission: &Submission) -> Marks {
        let text = submission
            .files
            .first()
            .map_or("0 review", |file| &file.text);
        let mut marks = self.exam.fault(&anyhow::anyhow!("the disk is full"));
        let Ok(percent) = text.split_whitespace().next().unwrap().parse::<f64>() else {
            return marks;
        };
        let percent = if self.build == "stricter" {
            percent - 1.0
        } else {
            percent
        };
        marks.score = Some(percent * self.exam.rubric.total() / 100.0);
        marks.status = Status::Marked;
        marks.review.clear();
        marks.hint = Some("The diagnosis shows which files were marked.".into());
        marks.diagnosis = Some(
            submission
                .files
                .iter()
                .map(|file| file.text.trim())
                .collect::<Vec<_>>()
                .join("+"),
        );
        if text.contains("review") || !submission.problems.is_empty() {
            marks.flag("The marker has doubts.");
        }
        marks
    }

    fn tools(&self) -> Result<Tools> {
        Ok(Tools {
            build: self.build.into(),
            compiler: "stand-in 1".into(),
            ..Tools::default()
        })
    }

    fn check_hidden(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        self.build == "interrupted"
    }
}

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A class in `in`, with a folder for each id and text.
    pub(crate) fn with(students: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (folder, text) in students {
            desk.write(&format!("in/{folder}/rat.cpp"), text);
        }
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn remove(&self, name: &str) -> &Self {
        fs::remove_dir_all(self.path(name))
            .or_else(|_| fs::remove_file(self.path(name)))
            .unwrap();
        self
    }

    /// A course in `course`, with this rubric.
    pub(crate) fn rubric(&self, text: &str) -> &Self {
        self.write(
            "course/one.toml",
            BUILT_IN.text("rat/one.toml").unwrap().as_bytes(),
        );
        self.write("course/rubric.toml", text)
    }

    pub(crate) fn adjust(&self, rows: &str) -> &Self {
        self.write(
            "out/adjustments.csv",
            format!("student,extra_days,score,reason\n{rows}\n"),
        )
    }

    pub(crate) fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(folder))
            .into_iter()
            .flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files
            .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap()))
            .collect()
    }

    /// Marks into `out`, with arguments as on the command line. `--build` names the stand-in.
    pub(crate) fn try_mark(&self, arguments: &str) -> Result<Class> {
        let mut request = Request {
            assignment: Some("rat".into()),
            ..Request::default()
        };
        let mut build = "first";
        let mut words = arguments.split_whitespace();
        while let Some(word) = words.next() {
            let mut value = || words.next().unwrap();
            match word {
                "--assignment" => request.assignment = value().parse().ok(),
                "--cases" => request.cases = Some(self.path(value())),
                "--due" => request.due = OptionChange::Set(value().parse().unwrap()),
                "--no-due" => request.due = OptionChange::Forget,
                "--times" => request.times = OptionChange::Set(self.path(value())),
                "--gradebook" => request.gradebook = OptionChange::Set(self.path(value())),
                "--no-gradebook" => request.gradebook = OptionChange::Forget,
                "--column" => request.column = Some(value().into()),
                "--prune" => request.prune = true,
                "--build" => build = value(),
                input => request.input = Some(self.path(input)),
            }
        }
        let folder = MarkingFolder::open(&self.path("out"))?;
        let plan = folder.plan(request)?;
        let own = plan.cases.as_deref().map(Suite::open).transpose()?;
        let exam = load_exam(own.as_ref(), &plan.assignment)?;
        let jobs = Jobs {
            threads: 1,
            progress: &|_, _| (),
        };
        mazegrade_class::mark(folder, &plan, &exam, &StandIn { exam: &exam, build }, jobs)
    }

    /// Marks, and checks each student's id and score. A `?` follows one that is in review.
    #[track_caller]
    pub(crate) fn marks(&self, arguments: &str, expected: &str) -> Class {
        let class = self.try_mark(arguments).unwrap();
        assert_eq!(rows(&class), expected, "{class:#?}");
        class
    }

    /// Checks that marking is refused with these words, and changes nothing.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, words: &str) {
        let before = self.files("");
        let error = format!("{:#}", self.try_mark(arguments).unwrap_err());
        assert!(error.contains(words), "no `{words}` in: {error}");
        assert!(self.files("") == before);
    }
}

pub(crate) fn rows(class: &Class) -> String {
    let row = |student: &mazegrade_class::Graded| match (student.marks.score, student.marks.status)
    {
        (Some(score), Status::Marked) => format!("{}={score}", student.id),
        (Some(score), _) => format!("{}={score}?", student.id),
        (None, _) => format!("{}=fault", student.id),
    };
    class.students.iter().map(row).collect::<Vec<_>>().join(" ")
}

pub(crate) fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn tar(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.as_ref().len() as u64);
        tar.append_data(&mut header, name.as_ref(), content.as_ref())
            .unwrap();
    }
    tar.into_inner().unwrap()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A message that was received at noon on a day of March 2027.
pub(crate) fn mail(sender: &str, subject: &str, day: usize, files: &[(&str, &str)]) -> String {
    let mut text = format!(
        "Received: by in.example; {day} Mar 2027 12:00 +0000\nReceived: by out.example; 1 Feb \
         2027 00:00 +0000\nFrom: {sender}@example.org\nSubject: {subject}\nContent-Type: \
         multipart/mixed; boundary=cut\n\n--cut\n\nHello.\n\nFrom 10:30 on I was in the lab.\n\
         Thanks.\n"
    );
    for (name, content) in files {
        text +=
            &format!("--cut\nContent-Disposition: attachment; filename=\"{name}\"\n\n{content}\n");
    }
    text + "--cut--\n"
}

pub(crate) fn mailbox(messages: &[String]) -> String {
    messages
        .iter()
        .map(|message| format!("From \n{message}\n"))
        .collect()
}
