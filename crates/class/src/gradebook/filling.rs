//! Fills in a gradebook whose rows have been matched to students. Every other cell stays as it was.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;
use mazegrade_marker::{Marks, Status, feedback, round};

use super::Column;
use crate::outcome::Graded;
use crate::sheets::{self, Table};

/// How our own comments begin. Any other is a teacher's, and stays.
const COMMENT_START: &str = "Score: ";

/// A gradebook that the instructor exported.
pub(crate) struct Gradebook {
    pub(crate) file_name: &'static str,
    pub(super) delimiter: u8,
    /// The header, and the rows about the columns.
    pub(super) head: Vec<Vec<String>>,
    pub(super) people: Vec<Person>,
    pub(super) grade_column: usize,
    pub(super) comment_column: Option<usize>,
    /// Nothing if the file has no place for one.
    pub(super) maximum: Option<f64>,
    pub(super) has_decimal_comma: bool,
    /// Whether the platform takes a blank cell as erasing a grade.
    pub(super) blank_erases: bool,
    /// Reasons for review, by id.
    pub(crate) doubts: BTreeMap<String, String>,
    /// What a person should know about the sheet.
    pub(crate) warnings: Vec<String>,
}

/// One person's row.
pub(super) struct Person {
    pub(super) cells: Vec<String>,
    pub(super) name: String,
    /// The id of the student or team whose mark they get.
    pub(super) student: Option<String>,
}

/// The place of the column to fill. `usual` are those that hold grades.
pub(super) fn choose_column(table: &Table, column: Column<'_>, usual: &[usize]) -> Result<usize> {
    let named = |name: &str| -> Vec<usize> {
        let is_named =
            |heading: &str| heading.trim() == name || heading.starts_with(&format!("{name} ("));
        (0..table.header.len())
            .filter(|&at| is_named(&table.header[at]))
            .collect()
    };
    let chosen = match column {
        Column::Given(name) => named(name),
        Column::Remembered(name) if !named(name).is_empty() => named(name),
        _ => usual.to_vec(),
    };
    if let [only] = chosen[..] {
        return Ok(only);
    }
    let headings: Vec<String> = usual
        .iter()
        .map(|&at| format!("`{}`", excerpt(&table.header[at], 60)))
        .collect();
    let headings = if headings.is_empty() {
        "no assignment's".into()
    } else {
        headings.join(", ")
    };
    bail!(
        "say which column of {} to fill with --column. It has {headings}",
        table.name
    )
}

fn listed(what: &str, names: &[String]) -> Option<String> {
    let names: Vec<String> = names.iter().map(|name| excerpt(name, 60)).collect();
    (!names.is_empty()).then(|| format!("{what}: {}.", names.join("; ")))
}

impl Gradebook {
    /// The cells of each row that belongs to a student, with their id.
    pub(crate) fn matched_rows(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.people
            .iter()
            .filter_map(|person| Some((person.student.as_deref()?, &person.cells[..])))
    }

    /// The filled-in file, and what a person should know about it.
    pub(crate) fn fill(&self, graded: &[Graded], total: f64) -> Result<(Vec<u8>, Vec<String>)> {
        let by_id: BTreeMap<&str, &Graded> = graded
            .iter()
            .map(|student| (student.id.as_str(), student))
            .collect();
        let mut rows = self.head.clone();
        let (mut absent, mut excused, mut unsettled) = (Vec::new(), Vec::new(), Vec::new());
        for person in &self.people {
            let marks = person.student.as_deref().map(|id| &by_id[id].marks);
            let grade = person
                .cells
                .get(self.grade_column)
                .map_or("", |cell| cell.trim());
            match marks.zip(marks.and_then(|marks| marks.score)) {
                Some(_) if grade.contains(char::is_alphabetic) => {
                    excused.push(format!("{} ({grade})", person.name))
                }
                Some((marks, _)) if marks.status == Status::Review => {
                    unsettled.push(person.name.clone())
                }
                Some((marks, score)) => {
                    rows.push(self.filled(person, marks, score));
                    continue;
                }
                None if marks.is_none() => absent.push(person.name.clone()),
                None => {}
            }
            if !self.blank_erases {
                rows.push(person.cells.clone());
            }
        }

        let file = self.file_name;
        let matched: BTreeSet<&str> = self
            .people
            .iter()
            .filter_map(|person| person.student.as_deref())
            .collect();
        let unmatched: Vec<String> = by_id
            .keys()
            .filter(|id| !matched.contains(*id))
            .map(|id| (*id).to_owned())
            .collect();
        let scale = match self.maximum {
            None => Some(format!(
                "The gradebook gives no maximum, so the scores in {file} are out of {total}."
            )),
            Some(maximum) if maximum == total => None,
            Some(maximum) => Some(format!(
                "{file} is out of {maximum}, so the scores in it are scaled from {total}."
            )),
        };
        let warnings = [
            scale,
            listed(&format!("Not matched to a row of {file}"), &unmatched),
            listed("In the gradebook, but with no submission", &absent),
            listed(
                "Not filled in, because the gradebook has no number there",
                &excused,
            ),
            listed(
                &format!("Not in {file} until you settle their review"),
                &unsettled,
            ),
        ];
        Ok((
            sheets::write(self.delimiter, rows)?,
            warnings.into_iter().flatten().collect(),
        ))
    }

    fn filled(&self, person: &Person, marks: &Marks, score: f64) -> Vec<String> {
        let mut cells = person.cells.clone();
        cells.resize(cells.len().max(self.head[0].len()), String::new());
        let scaled = match self.maximum {
            Some(maximum) if marks.max > 0.0 => score * maximum / marks.max,
            _ => score,
        };
        let grade = format!("{:.2}", round(scaled));
        cells[self.grade_column] = if self.has_decimal_comma {
            grade.replace('.', ",")
        } else {
            grade
        };
        if let Some(cell) = self.comment_column.map(|column| &mut cells[column])
            && (cell.trim().is_empty() || cell.starts_with(COMMENT_START))
        {
            *cell = comment(marks);
        }
        cells
    }
}

/// Moodle shows it as HTML.
fn comment(marks: &Marks) -> String {
    let mut sentences = vec![feedback::headline(marks) + "."];
    sentences.extend(marks.diagnosis.clone());
    sentences.extend(marks.adjustments.clone());
    sentences
        .join(" ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
}
