//! Canvas's gradebook export.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;

use super::Column;
use super::filling::{Gradebook, Person, choose_column};
use crate::download::Platform;
use crate::roster::{Ids, Roster, Student};
use crate::sheets::{Row, Sheet, Table, grouped, has_decimal_comma};

pub(super) const FILE_NAME: &str = "canvas.csv";
const ID_COLUMNS: [&str; 3] = ["ID", "SIS User ID", "SIS Login ID"];

/// Canvas heads an assignment's column `Title (id)`.
fn is_assignment(heading: &str) -> bool {
    let bracketed = heading
        .trim()
        .strip_suffix(')')
        .and_then(|heading| heading.rsplit_once('('));
    bracketed.is_some_and(|(_, id)| id.parse::<u64>().is_ok())
}

/// Nothing if the sheet is not Canvas's.
pub(super) fn read(
    sheet: &Sheet,
    column: Column<'_>,
    roster: &Roster,
) -> Result<Option<Gradebook>> {
    let is_header = |row: &Row, _: Option<&Row>| {
        row.has_headings(&["Student", "ID"]) || row.has_headings(&["LastName", "FirstName", "ID"])
    };
    let Some(table) = sheet.find(is_header)? else {
        return Ok(None);
    };
    let assignments: Vec<usize> = (0..table.header.len())
        .filter(|&at| is_assignment(&table.header[at]))
        .collect();
    let grade_column = choose_column(&table, column, &assignments)?;
    let name_columns: Vec<usize> = columns(&table, ["Student", "LastName", "FirstName"])?;
    let name = |row: &Row| {
        name_columns
            .iter()
            .map(|&at| row.get(at))
            .collect::<Vec<_>>()
            .join(" ")
            .trim()
            .to_owned()
    };
    let id_columns = columns(&table, ID_COLUMNS)?;

    // The rows about the columns have no id. `Points Possible`, in any language, is the one that
    // has a label.
    let (about, people): (Vec<&Row>, Vec<&Row>) = table
        .rows
        .iter()
        .partition(|row| id_columns.iter().all(|&at| row.get(at).is_empty()));
    let points_row = about.iter().find(|row| !name(row).is_empty());
    let maximum = points_row
        .map(|row| read_maximum(&table, row, grade_column))
        .transpose()?;

    let owners = owners(&table, &people, &id_columns, roster)?;
    let person = |(row, owner): (&&Row, Option<&Student>)| Person {
        cells: row.cells.clone(),
        name: name(row),
        student: owner.map(|student| student.id.clone()),
    };
    let head = about.iter().filter(|row| {
        name(row).is_empty() || points_row.is_some_and(|points| points.line == row.line)
    });
    Ok(Some(Gradebook {
        file_name: FILE_NAME,
        delimiter: table.delimiter,
        head: [table.header.clone()]
            .into_iter()
            .chain(head.map(|row| row.cells.clone()))
            .collect(),
        people: people.iter().zip(owners).map(person).collect(),
        grade_column,
        comment_column: None,
        maximum,
        has_decimal_comma: points_row.is_some_and(|row| has_decimal_comma(row.get(grade_column))),
        blank_erases: true,
        doubts: BTreeMap::new(),
        warnings: Vec::new(),
    }))
}

/// The places of those that the table has.
fn columns(table: &Table, names: [&str; 3]) -> Result<Vec<usize>> {
    names
        .into_iter()
        .filter_map(|name| table.column(name).transpose())
        .collect()
}

fn read_maximum(table: &Table, row: &Row, column: usize) -> Result<f64> {
    grouped(row.get(column))
        .filter(|&maximum| maximum > 0.0)
        .ok_or_else(|| {
            let (heading, cell) = (
                excerpt(&table.header[column], 60),
                excerpt(row.get(column), 40),
            );
            table.error(
                row,
                format!(
                    "the maximum of `{heading}` is `{cell}`. Write it as a number above 0, such as \
                 1500.00"
                ),
            )
        })
}

/// Whose mark each row gets. Ids from a Canvas download are in `ID`. Any others are in whichever
/// one column fits most of them, so that one student's number can never pass for another's.
fn owners<'a>(
    table: &Table,
    people: &[&Row],
    id_columns: &[usize],
    roster: &'a Roster,
) -> Result<Vec<Option<&'a Student>>> {
    let issued_by = |issuer| {
        Ids::new(
            roster
                .students
                .iter()
                .filter(move |student| student.id_issuer() == issuer),
        )
    };
    let by_canvas_id = owners_by(people, id_columns[0], &issued_by(Some(Platform::Canvas)));

    let typed_ids = issued_by(None);
    let choices: Vec<_> = id_columns
        .iter()
        .map(|&column| owners_by(people, column, &typed_ids))
        .collect();
    let fit = |owners: &[Option<&Student>]| owners.iter().flatten().count();
    let ids = |owners: &[Option<&'a Student>]| {
        owners
            .iter()
            .map(|owner| owner.map(|it| &it.id))
            .collect::<Vec<_>>()
    };
    let best = choices
        .iter()
        .max_by_key(|owners| fit(owners))
        .expect("there is a column `ID`");
    if choices
        .iter()
        .any(|other| fit(other) == fit(best) && ids(other) != ids(best))
    {
        bail!(
            "two id columns of {} fit the students equally well, in different rows; empty the \
             wrong one",
            table.name
        );
    }

    let mut owners = Vec::new();
    let mut canvas_ids: BTreeMap<&str, &str> = BTreeMap::new();
    for ((row, from_canvas), typed) in people.iter().zip(by_canvas_id).zip(best) {
        if let (Some(first), Some(second)) = (from_canvas, typed) {
            let (first, second) = (excerpt(&first.id, 60), excerpt(&second.id, 60));
            return Err(table.error(
                row,
                format!("both {first} and {second} fit this row; hand in the work under one id"),
            ));
        }
        let canvas_id = row.get(id_columns[0]);
        if let Some(student) = typed
            && *canvas_ids.entry(&student.id).or_insert(canvas_id) != canvas_id
        {
            let id = excerpt(&student.id, 60);
            return Err(table.error(
                row,
                format!("an earlier row for another person has the id {id} too"),
            ));
        }
        owners.push(from_canvas.or(*typed));
    }
    Ok(owners)
}

/// A row that has a student's exact id keeps them from a row that only resembles it.
fn owners_by<'a>(people: &[&Row], column: usize, ids: &Ids<'a>) -> Vec<Option<&'a Student>> {
    let cells: BTreeSet<&str> = people.iter().map(|row| row.get(column)).collect();
    let owner = |cell: &str| {
        ids.find(cell)
            .filter(|student| student.id == cell || !cells.contains(student.id.as_str()))
    };
    people.iter().map(|row| owner(row.get(column))).collect()
}
