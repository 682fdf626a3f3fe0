//! `report.html`: one page that needs nothing else.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::Environment;
use serde::Serialize;

use crate::outcome::{Class, Graded};
use mazegrade_marker::round;
use mazegrade_marker::{Drawing, Exam, Status, feedback};

const BINS: usize = 10;
const MOST_FAILED: usize = 10;

#[derive(Serialize)]
struct Page<'a> {
    assignment: &'a str,
    title: &'a str,
    wall: char,
    origin: &'a str,
    max: String,
    parts: &'a [&'a str],
    students: Vec<StudentRow<'a>>,
    /// Indices into `students`, as are the groups' members.
    queue: Vec<usize>,
    median: String,
    mean: String,
    full_marks: usize,
    spread: Vec<Bar>,
    bugs: Vec<Group<'a>>,
    cases: Vec<Bar>,
    #[serde(flatten)]
    class: &'a Class,
    style: &'static str,
    script: &'static str,
}

#[derive(Serialize)]
struct StudentRow<'a> {
    #[serde(flatten)]
    graded: &'a Graded,
    headline: String,
    score: String,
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

#[derive(Serialize)]
struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

#[derive(Serialize)]
struct Group<'a> {
    diagnosis: &'a str,
    members: Vec<usize>,
}

fn bars(counts: Vec<(String, usize)>) -> Vec<Bar> {
    let most = counts
        .iter()
        .map(|(_, count)| *count)
        .max()
        .unwrap_or(0)
        .max(1);
    counts
        .into_iter()
        .map(|(label, count)| Bar {
            label,
            count,
            percent: (100 * count).div_ceil(most),
        })
        .collect()
}

/// Ten equal ranges of marks, and full marks by themselves.
fn spread(scores: &[f64], max: f64) -> Vec<Bar> {
    let bin_of = |score: f64| (score * BINS as f64 / max) as usize;
    let label = |bin: usize| {
        round(max * bin as f64 / BINS as f64).to_string() + if bin < BINS { "+" } else { "" }
    };
    bars(
        (0..=BINS)
            .map(|bin| {
                (
                    label(bin),
                    scores.iter().filter(|&&score| bin_of(score) == bin).count(),
                )
            })
            .collect(),
    )
}

fn groups(students: &[Graded]) -> Vec<Group<'_>> {
    let mut members: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, Graded { marks, .. }) in students.iter().enumerate() {
        let lost_points = marks.parts.iter().any(|part| part.points < part.max);
        if let Some(diagnosis) = marks.diagnosis.as_deref().or(lost_points.then_some("")) {
            members.entry(diagnosis).or_default().push(index);
        }
    }
    let mut groups: Vec<Group<'_>> = members
        .into_iter()
        .map(|(diagnosis, members)| Group { diagnosis, members })
        .collect();
    groups.sort_by_key(|group| {
        (
            group.diagnosis.is_empty(),
            std::cmp::Reverse(group.members.len()),
        )
    });
    groups
}

fn most_failed(students: &[Graded]) -> Vec<Bar> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for student in students {
        let failed: BTreeSet<&str> = student
            .marks
            .parts
            .iter()
            .flat_map(|part| &part.failed)
            .map(String::as_str)
            .collect();
        failed
            .into_iter()
            .for_each(|id| *counts.entry(id).or_default() += 1);
    }
    let mut counts: Vec<(String, usize)> = counts
        .into_iter()
        .map(|(id, count)| (id.to_owned(), count))
        .collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.truncate(MOST_FAILED);
    bars(counts)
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
            .filter(|example| feedback::is_drawn(example))
            .map(|example| feedback::with_ends(&example.maze)),
    }
}

pub(crate) fn page(exam: &Exam, class: &Class) -> Result<String> {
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
    let page = Page {
        assignment: &exam.spec.name,
        title: exam.title(),
        wall: exam.rules.notation.wall,
        origin: exam.origin(),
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
        spread: spread(&scores, round(exam.rubric.total())),
        bugs: groups(students),
        cases: most_failed(students),
        class,
        style: include_str!("report.css"),
        script: include_str!("report.js"),
    };
    let mut templates = Environment::new();
    templates.add_filter("prose", |text: &str| {
        let escape = |piece: &str| {
            piece
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
        };
        let pieces = text
            .split('`')
            .map(escape)
            .enumerate()
            .map(|(index, piece)| {
                if index % 2 == 1 {
                    format!("<code>{piece}</code>")
                } else {
                    piece
                }
            });
        minijinja::Value::from_safe_string(pieces.collect::<String>())
    });
    // The name's ending is what turns escaping on.
    templates.add_template("report.html", include_str!("report.html"))?;
    Ok(templates
        .get_template("report.html")?
        .render(minijinja::value::Serde(&page))?)
}
