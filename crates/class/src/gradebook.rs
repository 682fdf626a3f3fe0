//! `grades.csv`, and a course platform's own gradebook filled in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use mazegrade_grader::text::{count, excerpt};

use super::graded::Graded;
use super::table::{self, Row, Table, has_columns, number};
use mazegrade_marker::round;
use mazegrade_marker::{Exam, Status, feedback};

pub(super) fn grades_csv(graded: &[Graded], parts: &[&str]) -> Result<Vec<u8>> {
    let header = [&["student", "name"], parts, &["days_late", "score", "status"]]
        .concat()
        .into_iter()
        .map(str::to_owned)
        .collect();
    let row = |Graded { id, name, marks, .. }: &Graded| {
        let text = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
        let points =
            parts.iter().map(|&id| text(marks.parts.iter().find(|part| part.id == id).map(|part| part.points)));
        let last = [text(marks.days_late.map(f64::from)), text(marks.score), marks.status.name().into()];
        [id.clone(), name.clone()].into_iter().chain(points).chain(last).collect()
    };
    table::write(b',', [header].into_iter().chain(graded.iter().map(row)))
}

enum Platform {
    Canvas { ids: Vec<usize> },
    Moodle { maximum: Option<usize>, comments: Option<usize> },
}

/// A gradebook that the instructor exported.
pub(super) struct Export {
    table: Table,
    platform: Platform,
    grade: usize,
}

/// The participant id in Moodle's `Participant 731`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (word.len() < cell.len() && word.contains(char::is_alphabetic)).then(|| &cell[word.len()..])
}

/// Canvas heads an assignment's column `Title (id)`.
fn is_assignment(heading: &str) -> bool {
    heading
        .trim()
        .strip_suffix(')')
        .and_then(|heading| heading.rsplit_once('('))
        .is_some_and(|(_, id)| id.parse::<u64>().is_ok())
}

impl Export {
    pub(super) fn read(path: &Path, column: Option<&str>, exam: &Exam) -> Result<Self> {
        let encoding = exam.rubric.encoding();
        let is_worksheet = |row: &Row, next: Option<&Row>| {
            (0..3).all(|column| !row.get(column).is_empty())
                && next.is_some_and(|next| participant(next.get(0)).is_some())
        };
        let (table, platform, candidates) = if let Some(table) =
            Table::find(path, encoding, |row, _| has_columns(row, &["Student", "ID"]))?
        {
            let ids = ["ID", "SIS User ID", "SIS Login ID"].into_iter().filter_map(|name| table.column(name)).collect();
            let assignments: Vec<usize> =
                (0..table.header.len()).filter(|&at| is_assignment(&table.header[at])).collect();
            (table, Platform::Canvas { ids }, assignments)
        } else {
            let table = Table::find(path, encoding, is_worksheet)?;
            let table = table.with_context(|| {
                format!("{} is neither a Canvas gradebook nor a Moodle grading worksheet", path.display())
            })?;
            // Headings are translated, but the maximum grade is the one decimal that every row has, right after the grade.
            let is_maximum = |&at: &usize| {
                table.rows.iter().all(|row| {
                    row.get(at) == table.rows[0].get(at)
                        && row.get(at).contains(['.', ','])
                        && number(row.get(at)).is_some()
                })
            };
            let maximum = table.column("Maximum Grade").or((2..table.header.len()).rfind(is_maximum));
            // Dates follow it, in which Moodle writes `-` for none. A last column with empty cells is for comments.
            let last = table.header.len() - 1;
            let has_comments =
                maximum.is_some_and(|at| last > at) && table.rows.iter().any(|row| row.get(last).is_empty());
            let comments = table.column("Feedback comments").or(has_comments.then_some(last));
            let grade = Vec::from_iter(table.column("Grade").or(maximum.map(|at| at - 1)));
            (table, Platform::Moodle { maximum, comments }, grade)
        };
        let is_named = |&at: &usize, name: &str| {
            table.header[at].trim() == name || table.header[at].starts_with(&format!("{name} ("))
        };
        let chosen: Vec<usize> =
            column.map_or(candidates.clone(), |name| (0..table.header.len()).filter(|at| is_named(at, name)).collect());
        let [grade] = chosen[..] else {
            let headings: Vec<String> =
                candidates.iter().map(|&at| format!("`{}`", excerpt(&table.header[at], 60))).collect();
            bail!(
                "say which column of {} to fill with --column. It has {}",
                path.display(),
                if headings.is_empty() { "no assignment's".into() } else { headings.join(", ") }
            );
        };
        Ok(Self { table, platform, grade })
    }

    pub(super) fn file_name(&self) -> &'static str {
        match self.platform {
            Platform::Canvas { .. } => "canvas.csv",
            Platform::Moodle { .. } => "moodle.csv",
        }
    }

    /// The filled-in file. What a person should know about it is added to `warnings`.
    pub(super) fn fill(&self, graded: &[Graded], warnings: &mut Vec<String>) -> Result<Vec<u8>> {
        let by_id: BTreeMap<&str, &Graded> = graded.iter().map(|student| (student.id.as_str(), student)).collect();
        let is_points_row = |row: &Row| row.get(0).eq_ignore_ascii_case("Points Possible");
        let possible =
            self.table.rows.iter().find(|row| is_points_row(row)).and_then(|row| number(row.get(self.grade)));
        // One column for all rows, so that one student's number can never pass for another's Canvas id.
        let matches = |&&at: &&usize| self.table.rows.iter().filter(|row| by_id.contains_key(row.id(at))).count();
        let id_column = if let Platform::Canvas { ids } = &self.platform {
            ids.iter().rev().max_by_key(matches).copied()
        } else {
            None
        };
        let (mut rows, mut matched, mut absent, mut scales) =
            (vec![self.table.header.clone()], BTreeSet::new(), Vec::new(), BTreeSet::new());
        for row in &self.table.rows {
            let (student, maximum, name) = match &self.platform {
                Platform::Canvas { .. } => (id_column.and_then(|at| by_id.get(row.id(at))), possible, row.get(0)),
                Platform::Moodle { maximum, .. } => (
                    participant(row.get(0)).and_then(|id| by_id.get(id)),
                    maximum.and_then(|at| number(row.get(at))),
                    row.get(1),
                ),
            };
            let mut cells = row.cells.clone();
            cells.resize(cells.len().max(self.table.header.len()), String::new());
            if let Some((Graded { marks, .. }, score)) =
                student.and_then(|student| Some((student, student.marks.score?)))
            {
                let maximum = maximum.filter(|&maximum| maximum > 0.0 && maximum != marks.max && marks.max > 0.0);
                scales.extend(maximum.map(|maximum| {
                    format!(
                        "{} is out of {maximum}, so the scores in it are scaled from {}.",
                        self.file_name(),
                        marks.max
                    )
                }));
                cells[self.grade] =
                    format!("{:.2}", round(maximum.map_or(score, |maximum| score * maximum / marks.max)));
                if let Platform::Moodle { comments: Some(at), .. } = self.platform {
                    let sentences = [feedback::headline(marks) + "."]
                        .into_iter()
                        .chain(marks.diagnosis.clone())
                        .chain(marks.adjustments.clone());
                    cells[at] = sentences.collect::<Vec<_>>().join(" ").replace('&', "&amp;").replace('<', "&lt;");
                }
            }
            matched.extend(student.map(|student| &student.id));
            if student.is_none() && !is_points_row(row) && !name.is_empty() {
                absent.push(excerpt(name, 60));
            }
            // To Canvas, a blank over an existing grade is a change.
            let has_mark = student.is_some_and(|student| student.marks.score.is_some());
            if has_mark || is_points_row(row) || matches!(self.platform, Platform::Moodle { .. }) {
                rows.push(cells);
            }
        }
        let unmatched: Vec<String> = graded
            .iter()
            .filter(|student| !matched.contains(&student.id))
            .map(|student| excerpt(&student.id, 60))
            .collect();
        let to_review = graded
            .iter()
            .filter(|student| matched.contains(&student.id) && student.marks.status == Status::Review)
            .count();
        let file = self.file_name();
        warnings.extend(scales);
        warnings.extend(
            (!unmatched.is_empty()).then(|| format!("Not matched to a row of {file}: {}.", unmatched.join("; "))),
        );
        warnings.extend(
            (!absent.is_empty()).then(|| format!("In the gradebook, but with no submission: {}.", absent.join("; "))),
        );
        warnings.extend((to_review > 0).then(|| {
            format!("{file} has {} still to review. Settle them before you upload it.", count(to_review, "mark"))
        }));
        table::write(self.table.delimiter, rows)
    }
}
