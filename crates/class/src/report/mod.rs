//! `report.html`, one page that needs nothing else, and the same page as the review desk.

mod overview;

use std::sync::LazyLock;

use anyhow::Result;
use mazegrade_marker::{Drawing, Exam, Status, feedback, round};
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use overview::{Bar, Group, HardCase};
use serde::Serialize;

use crate::outcome::{Class, Graded};

#[derive(Serialize)]
struct Page<'a> {
    assignment: &'a str,
    title: &'a str,
    wall: char,
    origin: &'a str,
    max: String,
    parts: &'a [&'a str],
    students: Vec<StudentRow<'a>>,
    /// Indices into `students`, as are the members of the groups.
    queue: Vec<usize>,
    median: String,
    mean: String,
    full_marks: usize,
    spread: Vec<Bar>,
    bugs: Vec<Group>,
    cases: Vec<HardCase<'a>>,
    same_code: Vec<Vec<usize>>,
    #[serde(flatten)]
    class: &'a Class,
    is_desk: bool,
    styles: &'static [&'static str],
    scripts: &'static [&'static str],
}

#[derive(Serialize)]
struct StudentRow<'a> {
    #[serde(flatten)]
    graded: &'a Graded,
    headline: String,
    score: String,
    /// Of the parts.
    sum: String,
    feedback: &'a str,
    /// For each part: the points, the maximum, and how they came about.
    points: Vec<[String; 3]>,
    /// The counterexample's size and ends, and the earlier maze's.
    maze: Option<String>,
    earlier: Option<String>,
    /// Nothing if it is too large to draw.
    drawing: Option<Drawing>,
    /// The captions and lines of the input and the outputs.
    panels: Option<[(String, Vec<String>); 3]>,
}

fn student_row(graded: &Graded) -> StudentRow<'_> {
    let (marks, example) = (&graded.marks, graded.marks.counterexample.as_ref());
    StudentRow {
        graded,
        headline: feedback::headline(marks),
        score: marks
            .score
            .map(|score| score.to_string())
            .unwrap_or_default(),
        sum: round(marks.parts.iter().map(|part| part.points).sum()).to_string(),
        feedback: &graded.letter.text,
        points: marks
            .parts
            .iter()
            .map(|part| {
                [
                    part.points.to_string(),
                    part.max.to_string(),
                    feedback::part_details(part),
                ]
            })
            .collect(),
        maze: example.map(feedback::heading),
        earlier: example
            .and_then(|example| example.earlier.as_ref())
            .map(feedback::describe),
        panels: example
            .and_then(|example| example.transcript.as_ref())
            .map(feedback::panels),
        drawing: example
            .filter(|example| feedback::is_drawn(&example.maze))
            .map(|example| feedback::with_ends(&example.maze)),
    }
}

pub(crate) fn page(exam: &Exam, class: &Class) -> Result<String> {
    render("report.html", &describe(exam, class))
}

pub(crate) fn desk_page(exam: &Exam, class: &Class) -> Result<String> {
    let page = Page {
        is_desk: true,
        styles: &[STYLE, include_str!("desk.css")],
        scripts: &[SCRIPT, include_str!("desk.js")],
        ..describe(exam, class)
    };
    render("report.html", &page)
}

/// What the desk puts in the dialog.
pub(crate) fn desk_panel(exam: &Exam, graded: &Graded, panel: &impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Dialog<'a, T> {
        student: StudentRow<'a>,
        wall: char,
        panel: T,
    }
    render(
        "panel.html",
        &Dialog {
            student: student_row(graded),
            wall: exam.rules.notation.wall,
            panel,
        },
    )
}

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

fn describe<'a>(exam: &'a Exam, class: &'a Class) -> Page<'a> {
    let students = &class.students;
    let mut scores: Vec<f64> = students
        .iter()
        .filter_map(|student| student.marks.score)
        .collect();
    scores.sort_by(f64::total_cmp);
    let mean = |scores: &[f64]| {
        if scores.is_empty() {
            "-".into()
        } else {
            format!("{:.1}", scores.iter().sum::<f64>() / scores.len() as f64)
        }
    };
    let index_of = |id: &String| {
        students
            .binary_search_by_key(&id, |student| &student.id)
            .ok()
    };
    Page {
        assignment: &exam.spec.name,
        title: exam.title(),
        wall: exam.rules.notation.wall,
        origin: &exam.origin,
        max: round(exam.rubric.total()).to_string(),
        parts: exam.parts(),
        students: students.iter().map(student_row).collect(),
        queue: (0..students.len())
            .filter(|&index| students[index].marks.status != Status::Marked)
            .collect(),
        median: mean(
            scores
                .get(scores.len().saturating_sub(1) / 2..=scores.len() / 2)
                .unwrap_or_default(),
        ),
        mean: mean(&scores),
        full_marks: students
            .iter()
            .filter(|student| student.marks.is_full())
            .count(),
        spread: overview::spread(&scores, round(exam.rubric.total())),
        bugs: overview::groups(students),
        cases: overview::hard_cases(exam, students),
        same_code: class
            .copies
            .iter()
            .map(|ids| ids.iter().filter_map(index_of).collect())
            .collect(),
        class,
        is_desk: false,
        styles: &[STYLE],
        scripts: &[SCRIPT],
    }
}

/// Text with its `quoted` pieces as code.
fn prose(text: &str) -> Value {
    let escaped = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let pieces = escaped
        .split('`')
        .enumerate()
        .map(|(index, piece)| match index % 2 {
            1 => format!("<code>{piece}</code>"),
            _ => piece.to_owned(),
        });
    Value::from_safe_string(pieces.collect::<String>())
}

fn render(name: &str, values: &impl Serialize) -> Result<String> {
    static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
        let mut templates = Environment::new();
        templates.add_filter("prose", prose);
        templates.add_filter("number", |number: f64| number.to_string());
        // A name's ending is what turns escaping on.
        for (name, text) in [
            ("report.html", include_str!("report.html")),
            ("student.html", include_str!("student.html")),
            ("panel.html", include_str!("panel.html")),
        ] {
            templates
                .add_template(name, text)
                .expect("our templates parse");
        }
        templates
    });
    Ok(TEMPLATES.get_template(name)?.render(Serde(values))?)
}
