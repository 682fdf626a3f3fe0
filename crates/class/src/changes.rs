//! What a run has to say about how it differs from the last.

use mazegrade_grader::text::{count, excerpt};
use mazegrade_marker::Status;

use crate::folder::{Record, RecordedMark};
use crate::options::Plan;
use crate::outcome::Graded;
use crate::roster::{Roster, Student};

const MAX_NAMED: usize = 10;

fn describe(grade: RecordedMark) -> String {
    match (grade.score, grade.status) {
        (None, _) => "no mark".into(),
        (Some(score), Status::Review) => format!("{score} (review)"),
        (Some(score), _) => score.to_string(),
    }
}

/// A line for each student whose score or status differs from the last run's, who is new, or who
/// was pruned.
pub(crate) fn changed_marks(last: &Record, roster: &Roster, graded: &[Graded]) -> Vec<String> {
    let mut lines = Vec::new();
    for student in graded.iter().filter(|_| !last.grades.is_empty()) {
        let (id, now) = (excerpt(&student.id, 60), RecordedMark::from(&student.marks));
        match last.grades.get(&student.id) {
            Some(&before) if before == now => {}
            Some(&before) => lines.push(format!(
                "changed {id}: {} -> {}",
                describe(before),
                describe(now)
            )),
            None => lines.push(format!("new {id}: {}", describe(now))),
        }
    }
    for (id, &before) in last
        .grades
        .iter()
        .filter(|(id, _)| roster.get(id).is_none())
    {
        lines.push(format!(
            "pruned {}: was {}",
            excerpt(id, 60),
            describe(before)
        ));
    }
    lines
}

fn name_some(students: &[&Student]) -> String {
    let mut ids: Vec<String> = students
        .iter()
        .take(MAX_NAMED)
        .map(|student| excerpt(&student.id, 60))
        .collect();
    if students.len() > MAX_NAMED {
        ids.push(format!("and {} more", students.len() - MAX_NAMED));
    }
    ids.join("; ")
}

pub(crate) fn warnings(roster: &Roster, plan: &Plan) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_absent = |student: &&Student| {
        !student
            .attempts
            .iter()
            .any(|attempt| attempt.inputs.contains(plan.input_name()))
    };
    let absent: Vec<&Student> = roster.students.iter().filter(is_absent).collect();
    if !absent.is_empty() {
        let number = count(absent.len(), "student");
        warnings.push(format!(
            "Kept {number} from earlier input, until --prune: {}.",
            name_some(&absent)
        ));
    }
    if plan.options.due.is_none() && plan.times.is_some() {
        warnings.push("--times has no effect without --due.".into());
    }
    warnings
}
