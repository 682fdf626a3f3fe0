//! Gradescope's `results.json` and `submission_metadata.json`.

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use crate::late::{Time, parse_time};
use mazegrade_marker::{Marks, feedback};

/// The results file. On a fault it has no score, which Gradescope shows as an autograder that failed to run.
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
    let mut results = json!({ "output": feedback::text(marks, replay), "output_format": "text", "extra_data": { "status": marks.status } });
    if let Some(score) = marks.score {
        results["score"] = score.into();
        results["tests"] = marks.parts.iter().map(test).collect();
    }
    format!("{results:#}\n")
}

/// When the work was due and when it came. A student's own due date, from an extension, comes first.
pub fn times(metadata: &str) -> Result<(Option<Time>, Time)> {
    let metadata: Value = serde_json::from_str(metadata)?;
    let time = |pointer| {
        metadata.pointer(pointer).and_then(Value::as_str).map(parse_time).transpose().map_err(|why| anyhow!(why))
    };
    let due = time("/users/0/assignment/due_date")?.or(time("/assignment/due_date")?);
    Ok((due, time("/created_at")?.context("there is no `created_at`")?))
}
