//! Snapshots as insta files.

use std::env;

use anyhow::{Result, bail};

use crate::{Suite, files};

/// What to do with a snapshot that is missing or differs. These are insta's `INSTA_UPDATE` modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// Write nothing.
    No,
    /// Write a pending `.snap.new` file.
    New,
    /// Accept a missing snapshot, and write a changed one as pending.
    Unseen,
    /// Accept it.
    Always,
    /// Accept it, and write matching snapshots again too.
    Force,
}

impl Update {
    /// The mode that `INSTA_UPDATE` and `CI` select, as insta reads them.
    pub fn from_env() -> Result<Self> {
        let in_ci = env::var("CI").map_or(env::var("TF_BUILD").is_ok(), |ci| {
            !matches!(ci.as_str(), "" | "0" | "false")
        });
        Ok(
            match env::var("INSTA_UPDATE").unwrap_or_default().as_str() {
                "" | "auto" if in_ci => Self::No,
                "" | "auto" | "new" => Self::New,
                "no" => Self::No,
                "unseen" => Self::Unseen,
                "always" | "1" => Self::Always,
                "force" => Self::Force,
                other => bail!(
                    "INSTA_UPDATE is `{other}`; it can be auto, new, no, unseen, always or force"
                ),
            },
        )
    }
}

/// The whole snapshot file for the case file called `case_name`.
pub fn file_text(case_name: &str, body: &str) -> String {
    let source = case_name.rsplit('/').next().unwrap_or(case_name);
    let is_plain = source.starts_with(char::is_alphanumeric)
        && source
            .chars()
            .all(|symbol| symbol.is_alphanumeric() || "-_.".contains(symbol));
    // A JSON string is a YAML string too.
    let source = if is_plain {
        source.to_owned()
    } else {
        serde_json::Value::from(source).to_string()
    };
    format!("---\nsource: {source}\n---\n{body}")
}

/// [`stored`] for a case whose answer gives `body`. Nearly every snapshot is just as we would write
/// it, and need not be parsed.
pub(crate) fn stored_for(suite: &Suite, id: &str, case_name: &str, body: &str) -> Option<String> {
    let name = format!("{id}.snap");
    let is_on_disk = !suite.is_built_in() && suite.has(&name);
    if is_on_disk && files::holds(&suite.path(&name), &file_text(case_name, body)) {
        return Some(body.trim_end().to_owned());
    }
    stored(suite, &name)
}

/// The body of an accepted snapshot as insta reads it, with no white space at the end.
pub(crate) fn stored(suite: &Suite, name: &str) -> Option<String> {
    if !suite.has(name) {
        return None;
    }
    let body = if suite.is_built_in() {
        suite
            .text(name)
            .ok()
            .and_then(|text| Some(text.split_once("\n---\n")?.1.trim_end().to_owned()))
    } else {
        insta::Snapshot::from_file(&suite.path(name))
            .ok()
            .and_then(|snapshot| Some(snapshot.as_text()?.to_string()))
    };
    Some(body.unwrap_or_else(|| "(this file is not an insta snapshot)".into()))
}
