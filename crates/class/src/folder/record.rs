//! `record/marking.json`: all that a marking folder remembers.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use mazegrade_grader::files;
use mazegrade_marker::{Marks, Status};
use serde::{Deserialize, Serialize};

use super::layout::RECORD_FILE;
use super::ledger::read_if_there;
use crate::decision::Binding;
use crate::examiner::Tools;
use crate::options::Options;
use crate::roster::Roster;

const FORMAT: u32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) options: Options,
    /// Which cases and rubric were used, in words.
    pub(crate) origin: String,
    /// Every setting of the rubric, those that its file leaves out too.
    pub(crate) rubric: BTreeMap<String, String>,
    pub(crate) rubric_is_built_in: bool,
    /// The digest that the last run saved its results under.
    pub(crate) setting: String,
    /// Oldest first.
    pub(crate) runs: Vec<Run>,
    /// What the last run that finished gave each student, by id.
    pub(crate) grades: BTreeMap<String, RecordedMark>,
    pub(crate) decisions: Vec<Binding>,
    /// The files that belong to nobody, by input.
    pub(crate) unclaimed: BTreeMap<String, Vec<String>>,
    pub(crate) students: Roster,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) date: Timestamp,
    pub(crate) input: String,
    #[serde(flatten)]
    pub(crate) tools: Tools,
    /// Whose mark it changed. Nothing if it did not finish.
    pub(crate) changes: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedMark {
    pub(crate) score: Option<f64>,
    pub(crate) status: Status,
}

impl From<&Marks> for RecordedMark {
    fn from(marks: &Marks) -> Self {
        Self {
            score: marks.score,
            status: marks.status,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

impl Record {
    /// Nothing if the folder has none.
    pub(super) fn read(root: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Anything {}

        let path = root.join(RECORD_FILE);
        let Some(bytes) = read_if_there(&path)? else {
            return Ok(None);
        };
        let damaged = || {
            format!(
                "{} is damaged, or was not written by `class`",
                path.display()
            )
        };
        let Versioned {
            format,
            content: Anything {},
        } = serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(
            format == FORMAT,
            "{} is in format {format}, which needs a later mazegrade",
            root.display()
        );
        serde_json::from_slice(&bytes).with_context(damaged)
    }

    pub(crate) fn save(&self, root: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(&Versioned {
            format: FORMAT,
            content: self,
        })?;
        files::write(&root.join(RECORD_FILE), text + "\n")
    }
}
