//! Opens a marking folder of format 1, which has no record and no ledger. Our files are known by
//! their content.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use mazegrade_marker::Marks;
use mazegrade_marker::feedback::CASE_FILE;

use super::layout::{FEEDBACK, GRADES, Names, REPORT, RESULT, STUDENTS, student_file};
use super::ledger::{Ledger, read_if_there};
use super::record::Record;
use crate::gradebook::EXPORTS;
use crate::roster::Student;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The record that the folder would have had. The files that we wrote are added to the ledger.
pub(super) fn read(root: &Path, ledger: &mut Ledger) -> Result<Record> {
    let results = read_results(root, ledger)?;
    let mut record = Record::default();
    let Some(first) = results.values().next() else {
        return Ok(record);
    };
    record.options.assignment = Some(first.assignment.clone());

    let mut people = BTreeMap::new();
    if let Some(bytes) = read_if_there(&root.join(GRADES))?
        && let Some(rows) = people_in_grades(&bytes, &results)
    {
        ledger.adopt(GRADES.into(), &bytes);
        people = rows;
    }
    if let Some(bytes) = read_if_there(&root.join(REPORT))?
        && String::from_utf8_lossy(&bytes).contains("<title>Class report: ")
    {
        ledger.adopt(REPORT.into(), &bytes);
    }
    for name in EXPORTS {
        // The platforms and spreadsheets end their lines otherwise, or write no byte order mark.
        let is_ours =
            |bytes: &Vec<u8>| bytes.starts_with(BYTE_ORDER_MARK) && !bytes.contains(&b'\r');
        if let Some(bytes) = read_if_there(&root.join(name))?.filter(is_ours) {
            ledger.adopt(name.into(), &bytes);
        }
    }

    for (folder, marks) in results {
        let (id, name) = people
            .remove(&folder)
            .unwrap_or_else(|| (folder.clone(), String::new()));
        record.grades.insert(id.clone(), (&marks).into());
        let student = Student {
            id,
            name,
            folder,
            attempts: Vec::new(),
            marks_without_work: Some(marks),
        };
        record.students.students.push(student);
    }
    record.students.students.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(record)
}

/// Each student's marks, by folder.
fn read_results(root: &Path, ledger: &mut Ledger) -> Result<BTreeMap<String, Marks>> {
    let mut results = BTreeMap::new();
    for entry in fs::read_dir(root.join(STUDENTS)).into_iter().flatten() {
        let folder = entry?.file_name().to_string_lossy().into_owned();
        let read = |name| read_if_there(&root.join(student_file(&folder, name)));
        let Some(result) = read(RESULT)? else {
            continue;
        };
        let Ok(marks) = serde_json::from_slice::<Marks>(&result) else {
            continue;
        };
        ledger.adopt(student_file(&folder, RESULT), &result);
        if let Some(text) = read(FEEDBACK)?
            .filter(|text| text.starts_with(b"Score: ") || text.starts_with(b"No mark: "))
        {
            ledger.adopt(student_file(&folder, FEEDBACK), &text);
        }
        if let Some(example) = &marks.counterexample {
            ledger.adopt(
                student_file(&folder, CASE_FILE),
                example.case_file.as_bytes(),
            );
        }
        results.insert(folder, marks);
    }
    Ok(results)
}

/// Each folder's id and name. Nothing unless the file is as we wrote it for these results.
fn people_in_grades(
    bytes: &[u8],
    results: &BTreeMap<String, Marks>,
) -> Option<BTreeMap<String, (String, String)>> {
    let mut reader = csv::Reader::from_reader(bytes.strip_prefix(BYTE_ORDER_MARK)?);
    let header: Vec<&str> = reader.headers().ok()?.iter().collect();
    if !matches!(
        header[..],
        ["student", "name", .., "days_late", "score", "status"]
    ) {
        return None;
    }
    let mut folders = Names::default();
    let mut people = BTreeMap::new();
    for row in reader.records() {
        let row = row.ok()?;
        let [id, name, .., score, status] = row.iter().collect::<Vec<_>>()[..] else {
            return None;
        };
        let folder = folders.for_id(without_guard(id));
        let marks = results.get(&folder)?;
        if marks.score != score.parse().ok() || marks.status.name() != status {
            return None;
        }
        people.insert(
            folder,
            (without_guard(id).to_owned(), without_guard(name).to_owned()),
        );
    }
    Some(people)
}

/// Without the `'` that kept a spreadsheet from running it.
fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| crate::sheets::inert(text) == cell)
        .unwrap_or(cell)
}
