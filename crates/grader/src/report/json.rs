//! The report for scripts.

use std::borrow::Cow;

use mazegrade_core::Path;
use serde::{Serialize, Serializer};

use crate::{SuiteResult, Trail};

/// A path as a JSON list of `[row, col]`, empty when there is none. It is written without being
/// copied.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a>(pub Option<&'a Path>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0
                .into_iter()
                .flat_map(Path::cells)
                .map(<[usize; 2]>::from),
        )
    }
}

fn serialize_trail<S: Serializer>(
    trail: &Option<&Trail>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match trail {
        None => Cells(None).serialize(serializer),
        Some(Trail::Straight(path)) => Cells(Some(path)).serialize(serializer),
        Some(Trail::Any(route)) => {
            serializer.collect_seq(route.iter().map(|&pos| <[usize; 2]>::from(pos)))
        }
    }
}

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    origin: &'a str,
    cases: Vec<CaseRow<'a>>,
    orphans: Vec<Cow<'a, str>>,
}

#[derive(Serialize)]
struct CaseRow<'a> {
    id: &'a str,
    file: Cow<'a, str>,
    title: Option<&'a str>,
    status: &'static str,
    reachable: Option<bool>,
    #[serde(serialize_with = "serialize_trail")]
    path: Option<&'a Trail>,
    line: Option<usize>,
    message: Option<&'a str>,
    diff: Option<&'a str>,
    mistakes: Vec<MistakeRow<'a>>,
    renamed_from: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct MistakeRow<'a> {
    line: usize,
    message: &'a str,
    solver: Option<&'static str>,
}

/// One JSON document with every case.
pub fn json(run: &SuiteResult) -> String {
    let cases = run.outcomes.iter().map(|outcome| CaseRow {
        id: &outcome.id,
        file: outcome.file.to_string_lossy(),
        title: outcome.title.as_deref(),
        status: outcome.status.name(),
        reachable: outcome.reachable,
        path: outcome.path.as_ref(),
        line: outcome.mistakes.first().map(|first| first.problem.line),
        message: outcome
            .mistakes
            .first()
            .map(|first| first.problem.message.as_str()),
        diff: outcome.diff.as_deref(),
        mistakes: outcome
            .mistakes
            .iter()
            .map(|mistake| MistakeRow {
                line: mistake.problem.line,
                message: &mistake.problem.message,
                solver: mistake.solver,
            })
            .collect(),
        renamed_from: outcome
            .renamed_from
            .as_ref()
            .map(|old| old.to_string_lossy()),
    });
    let orphans = run
        .orphans
        .iter()
        .map(|orphan| orphan.file.to_string_lossy())
        .collect();
    let document = Document {
        format: 1,
        origin: &run.origin,
        cases: cases.collect(),
        orphans,
    };
    serde_json::to_string(&document).expect("plain data") + "\n"
}
