//! Every sample gets the mark that it is filed under, the right name for its bug, and a maze on
//! which it fails.

use std::sync::Arc;

use mazegrade_grader::Suite;
use mazegrade_grader::assignment::Spec;
use mazegrade_grader::parallel::Jobs;
use mazegrade_marker::{Marker, Marks, Sandbox, Submission, load_exam};
use serde_json::Value;

use crate::support::{Desk, Variation, checkout, has_compiler};

struct Sample {
    id: String,
    filed_under: String,
    variation: Variation,
}

fn samples(assignment: &str) -> Vec<Sample> {
    let entries = walkdir::WalkDir::new(checkout(&format!("samples/{assignment}")))
        .min_depth(2)
        .max_depth(2)
        .sort_by_file_name();
    let sample = |path: std::path::PathBuf| {
        let id = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let variation = if path.is_dir() {
            Variation::of(&id, &[])
        } else {
            Variation::read(&path)
        };
        Sample {
            id,
            filed_under: path
                .parent()
                .unwrap()
                .file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .into(),
            variation,
        }
    };
    entries
        .into_iter()
        .map(|entry| sample(entry.unwrap().into_path()))
        .collect()
}

/// The folder that a result belongs in: its score, or else the parts that it loses.
fn filing(result: &Value, by_parts: bool) -> String {
    let lost = result["parts"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|part| part["points"] != part["max"]);
    let lost: Vec<&str> = lost.map(|part| part["id"].as_str().unwrap()).collect();
    let mark = if by_parts {
        format!("loses-{}", lost.join("-"))
    } else {
        result["score"].as_f64().unwrap().to_string()
    };
    mark + if result["status"] == "review" {
        "-review"
    } else {
        ""
    }
}

fn has_failed_case(part: &Value) -> bool {
    part["failed"].as_array().is_some_and(|ids| !ids.is_empty())
}

/// Marks each sample on its counterexample alone, with one warm compiler for them all.
struct Replayer<'a> {
    marker: Marker<'a>,
    shipped: &'a Suite,
    assignment: &'a Arc<Spec>,
}

impl Replayer<'_> {
    fn replay(&self, desk: &Desk, id: &str) -> Marks {
        let case =
            Suite::open(&desk.path(&format!("out/students/{id}/counterexample.toml"))).unwrap();
        let exam = load_exam(&case, self.shipped, self.assignment).unwrap();
        exam.check_usable().unwrap();
        let submission = Submission::read(&desk.path(&format!("in/{id}")), &exam).unwrap();
        self.marker.for_exam(&exam).unwrap().mark(&submission)
    }
}

fn faults(
    desk: &Desk,
    replayer: &Replayer<'_>,
    Sample {
        id,
        filed_under,
        variation,
    }: &Sample,
) -> Vec<String> {
    let (result, feedback) = (
        desk.json(&format!("out/students/{id}/result.json")),
        desk.read(&format!("out/students/{id}/feedback.txt")),
    );
    let mut faults = Vec::new();
    if filing(&result, filed_under.starts_with("loses-")) != *filed_under {
        faults.push(format!(
            "is filed under {filed_under}, but gets {}",
            filing(&result, true)
        ));
    }
    match (&variation.diagnosis, result["diagnosis"].as_str()) {
        (Some(expected), Some(given))
            if given.contains(expected) && !given.contains("cannot tell which") => {}
        (None, None) => {}
        (expected, _) => faults.push(format!("should have the diagnosis {expected:?}")),
    }
    let unwrapped = feedback.split_whitespace().collect::<Vec<_>>().join(" ");
    faults.extend(
        variation
            .says
            .iter()
            .filter(|text| !unwrapped.contains(*text))
            .map(|text| format!("should say `{text}`")),
    );

    let example = &result["counterexample"];
    if !example.is_null() {
        let replay = replayer.replay(desk, id);
        if !replay
            .parts
            .iter()
            .any(|part| example["part"] == part.id && part.points != part.max)
        {
            faults.push("does not fail on its counterexample".into());
        }
    } else if variation.diagnosis.is_some()
        && result["parts"]
            .as_array()
            .unwrap()
            .iter()
            .any(has_failed_case)
    {
        faults.push("has no counterexample".into());
    }
    faults
        .into_iter()
        .map(|fault| format!("== {id} {fault}\n{feedback}"))
        .collect()
}

/// A sample's score, status, parts and diagnosis.
fn pinned(desk: &Desk, sample: &Sample) -> String {
    let result = desk.json(&format!("out/students/{}/result.json", sample.id));
    let part = |part: &Value| format!("{} {}", part["id"].as_str().unwrap(), part["points"]);
    let parts: Vec<String> = result["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(part)
        .collect();
    let status = result["status"].as_str().unwrap();
    let mut text = format!(
        "{}: {} {status} ({})\n",
        sample.id,
        result["score"],
        parts.join(", ")
    );
    if let Some(diagnosis) = result["diagnosis"].as_str() {
        text += &format!("  {diagnosis}\n");
    }
    text
}

fn mark_all(assignment: &str) {
    if !has_compiler(assignment) {
        return;
    }
    let (desk, samples) = (Desk::new(), samples(assignment));
    assert!(samples.len() > 40);
    for sample in &samples {
        desk.put(
            &format!("in/{}", sample.id),
            &sample.variation.files(assignment),
        );
    }
    desk.run(&format!("class in --assignment {assignment} --out out"))
        .exits(0);
    let shipped = Suite::open(&checkout("cases")).unwrap();
    let assignment_named = shipped.specs.named(assignment).unwrap();
    let exam = load_exam(&shipped, &shipped, assignment_named).unwrap();
    let marker = Marker::new(&exam, &Arc::new(Sandbox::new(true).unwrap())).unwrap();
    let replayer = Replayer {
        marker,
        shipped: &shipped,
        assignment: assignment_named,
    };
    let faults = Jobs {
        threads: 2,
        progress: &|_, _| (),
    }
    .map(&samples, |sample| faults(&desk, &replayer, sample))
    .concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    let mut marks: Vec<String> = samples.iter().map(|sample| pinned(&desk, sample)).collect();
    marks.sort();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(checkout("crates/cli/tests/marks"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(assignment, marks.concat()));
}

#[test]
fn cpp_samples() {
    mark_all("rat");
}

#[test]
fn java_samples() {
    mark_all("traversal");
}
