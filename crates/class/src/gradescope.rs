//! Gradescope's `results.json` and `submission_metadata.json`.

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::lateness::{Deadline, parse_time};
use mazegrade_marker::{Marks, feedback};

/// The results file. On a fault it has no score, which Gradescope shows as an autograder that
/// failed to run.
pub fn results(marks: &Marks, replay: &str) -> String {
    let test = |part: &mazegrade_marker::Part| {
        json!({
            "name": part.id,
            "score": part.points,
            "max_score": part.max,
            "status": if part.points < part.max { "failed" } else { "passed" },
            "output": feedback::part_details(part),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut results = json!({
        "output": feedback::text(marks, replay),
        "output_format": "text",
        "extra_data": { "status": marks.status },
    });
    if let Some(score) = marks.score {
        results["score"] = score.into();
        results["tests"] = marks.parts.iter().map(test).collect();
    }
    format!("{results:#}\n")
}

/// When the work was due and when it came. A student's own due date, from an extension, comes
/// first.
pub fn times(metadata: &str) -> Result<(Option<Deadline>, Timestamp)> {
    let metadata: Value = serde_json::from_str(metadata)?;
    let text = |pointer| metadata.pointer(pointer).and_then(Value::as_str);
    let due = text("/users/0/assignment/due_date").or(text("/assignment/due_date"));
    let due = due
        .map(str::parse)
        .transpose()
        .map_err(|why: String| anyhow!(why))?;
    let created = text("/created_at").context("there is no `created_at`")?;
    Ok((
        due,
        parse_time(created).map_err(|why| anyhow!(why))?.timestamp(),
    ))
}
