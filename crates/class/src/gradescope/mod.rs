//! Gradescope: the autograder's zip, `submission_metadata.json` and `results.json`.

mod hidden_cases;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use mazegrade_grader::text::shell_word;
use mazegrade_marker::{Exam, Marks, Part, Status, feedback, round};
use serde_json::{Value, json};

use crate::archive;
use crate::lateness::{Deadline, parse_time};

/// For a file's ending: the program that it needs, and Ubuntu's package of that.
const TOOLS: [(&str, &str); 3] = [
    ("cpp", "g++ g++"),
    ("java", "javac openjdk-17-jdk-headless"),
    ("py", "python3 python3"),
];

/// Gradescope keeps no list of doubtful marks, so the student is the one who must ask.
const REVIEW_ADVICE: &str = "\nThis mark may be wrong, for the reason above. If this is your last \
    submission, ask your instructor to look at it.\n";

/// The zip to upload. `program` is a build of mazegrade for x86-64 Linux. Scores are scaled to `points`, or
/// else to the whole assignment's.
pub fn autograder(exam: &Exam, program: &[u8], points: Option<f64>) -> Result<Vec<u8>> {
    let tools = TOOLS.iter().filter(|(ending, _)| exam.takes(ending));
    let needs: Vec<String> = tools.map(|(_, tool)| format!("need {tool}")).collect();
    let scripts = [
        ("setup.sh", include_str!("setup.sh")),
        ("run_autograder", include_str!("run_autograder")),
    ];
    let scripts = scripts.map(|(name, text)| {
        let text = text.replace("@NEEDS@", &needs.join("\n"));
        let text = text.replace(
            "@POINTS@",
            &points.map_or(String::new(), |points| format!(" --points {points}")),
        );
        (
            name,
            text.replace("@ASSIGNMENT@", &shell_word(&exam.spec.name)),
        )
    });
    let scripts = scripts
        .iter()
        .map(|(name, text)| (name.to_string(), text.as_bytes()));
    let cases = exam
        .files
        .iter()
        .map(|file| (format!("cases/{}", file.path), file.text.as_bytes()));
    archive::zip(scripts.chain([("mazegrade".into(), program)]).chain(cases))
}

/// What Gradescope says about a submission.
pub struct Metadata {
    /// A student's own due date, from an extension, or else the assignment's.
    pub due: Option<Deadline>,
    /// When the work came.
    pub submitted: Timestamp,
    /// What the assignment is worth there.
    pub points: Option<f64>,
}

impl Metadata {
    /// Reads `submission_metadata.json`.
    pub fn parse(text: &str) -> Result<Self> {
        let metadata: Value = serde_json::from_str(text)?;
        let text = |pointer| metadata.pointer(pointer).and_then(Value::as_str);
        let due = text("/users/0/assignment/due_date").or(text("/assignment/due_date"));
        let created = text("/created_at").context("there is no `created_at`")?;
        let points = metadata.pointer("/assignment/total_points");
        let points =
            points.and_then(|points| points.as_f64().or_else(|| points.as_str()?.parse().ok()));
        Ok(Self {
            due: due
                .map(str::parse)
                .transpose()
                .map_err(|why: String| anyhow!(why))?,
            submitted: parse_time(created).map_err(|why| anyhow!(why))?.timestamp(),
            points: points.filter(|points| points.is_finite() && *points > 0.0),
        })
    }
}

/// The results file, out of `points` if those are known. On a fault it has no score, which
/// Gradescope shows as an autograder that failed to run.
pub fn results(exam: &Exam, marks: &Marks, points: Option<f64>) -> String {
    let marks = hidden_cases::unnamed(exam, marks);
    let scaled = |score: f64| points.map_or(score, |points| round(score * points / marks.max));
    let test = |part: &Part| {
        json!({
            "name": part.id,
            "score": scaled(part.points),
            "max_score": scaled(part.max),
            "status": if part.points < part.max { "failed" } else { "passed" },
            "output": feedback::part_details(part),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut output = feedback::text(&marks);
    if let Some((score, points)) = marks
        .score
        .zip(points)
        .filter(|&(_, points)| points != marks.max)
    {
        output += &format!(
            "\nScaled to this assignment's {points} points, the score is {}.\n",
            scaled(score)
        );
    }
    if marks.status == Status::Review {
        output += REVIEW_ADVICE;
    }
    let mut results = json!({
        "output": output,
        "output_format": "text",
        "extra_data": { "status": marks.status },
    });
    if let Some(score) = marks.score {
        results["score"] = scaled(score).into();
        results["tests"] = marks.parts.iter().map(test).collect();
    }
    format!("{results:#}\n")
}
