//! What `class` prints when it is done.

use std::path::Path;

use mazegrade_class::{Class, copies};
use mazegrade_grader::text::{count, excerpt, printable, shell_word};
use mazegrade_marker::Status;

/// More of a list than this is left to the report.
const MAX_LISTED: usize = 30;

fn add_list(lines: &mut Vec<String>, indent: &str, items: &[String]) {
    lines.extend(
        items
            .iter()
            .take(MAX_LISTED)
            .map(|item| format!("{indent}{item}")),
    );
    if items.len() > MAX_LISTED {
        lines.push(format!(
            "{indent}The report has {} more.",
            items.len() - MAX_LISTED
        ));
    }
}

/// A row that fits nobody comes first, since somebody's mark is wrong without it.
pub(super) fn text(class: &Class, out: &Path, program: &str) -> String {
    let mut lines = Vec::new();
    add_list(&mut lines, "", &class.strays);
    lines.extend(class.setting.iter().cloned());
    lines.push(tally(class));

    let unsettled = class
        .students
        .iter()
        .filter(|student| student.marks.status != Status::Marked);
    let queue: Vec<String> = unsettled
        .map(|student| {
            let (status, reason) = (student.marks.status.name(), &student.marks.review[0]);
            let name = if student.name.is_empty() || student.name == student.id {
                String::new()
            } else {
                format!(" ({})", excerpt(&student.name, 40))
            };
            let (id, reason) = (excerpt(&student.id, 40), excerpt(reason, 150));
            format!("{status} {id}: {reason}{name}")
        })
        .collect();
    let unclaimed: Vec<String> = class
        .unclaimed
        .iter()
        .map(|file| format!("belongs to nobody: {file}"))
        .collect();
    for list in [&class.changes, &queue, &unclaimed] {
        add_list(&mut lines, "  ", list);
    }

    let same_code: Vec<String> = class
        .copies
        .iter()
        .map(|ids| copies::describe(ids))
        .collect();
    add_list(&mut lines, "", &same_code);
    lines.extend(class.warnings.iter().cloned());
    lines.extend(
        class
            .written
            .iter()
            .map(|path| format!("wrote {}", path.display())),
    );
    if class
        .students
        .iter()
        .any(|student| student.marks.status == Status::Review)
    {
        let out = shell_word(&out.to_string_lossy());
        lines.push(format!("To settle the reviews: {program} review {out}"));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn tally(class: &Class) -> String {
    let with = |status| {
        class
            .students
            .iter()
            .filter(|student| student.marks.status == status)
            .count()
    };
    let students = count(class.students.len(), "student");
    let mut text = format!(
        "{students}: {} marked, {} to review",
        with(Status::Marked),
        with(Status::Review)
    );
    let reused = class
        .students
        .iter()
        .filter(|student| student.is_reused)
        .count();
    for (number, what) in [
        (with(Status::Fault), "with no mark through a fault of ours"),
        (reused, "reused"),
    ] {
        if number > 0 {
            text += &format!(", {number} {what}");
        }
    }
    text
}
