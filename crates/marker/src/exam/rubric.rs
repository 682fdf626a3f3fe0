//! An assignment's `rubric.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use encoding_rs::Encoding;
use mazegrade_grader::assignment::Spec;
use mazegrade_grader::text::nearest;
use mazegrade_grader::{Problem, Suite, parse_toml};
use serde::Deserialize;
use toml::{Table, Value};

use super::fairness::Budget;
use crate::language::Limits;
use crate::source::SourceFile;

/// The rubric's rule for late work.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct LateRule {
    /// The share of the points earned that each started day costs.
    pub percent_per_day: f64,
    /// Later work scores 0.
    pub max_days: f64,
}

/// Which of a student's attempts counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counting {
    /// The last that has code and is not too late to be accepted.
    Latest,
    /// The one that scores most after lateness.
    Best,
}

/// The points, the late rule and the limits.
#[derive(Clone, Debug, Deserialize)]
pub struct Rubric {
    encoding: String,
    pub(crate) least_loss_percent: f64,
    pub(crate) memory_loss_percent: Option<f64>,
    static_array_costs: Option<String>,
    pub(crate) parts: BTreeMap<String, f64>,
    /// Which attempt counts.
    pub attempt: Counting,
    /// What late work loses.
    pub late: LateRule,
    pub(crate) limits: Limits,
    pub(crate) budget: Budget,
    /// Every setting as text, by a key such as `parts.visited`.
    #[serde(skip)]
    pub values: BTreeMap<String, String>,
    /// Whether the course has no rubric file of its own.
    #[serde(skip)]
    pub is_built_in: bool,
}

impl Rubric {
    /// The suite's rubric for an assignment, laid over the built-in one, and the file that it came
    /// from.
    pub(crate) fn load(
        suite: &Suite,
        built_in: &Suite,
        spec: &Spec,
        default_text: Option<String>,
    ) -> Result<(Self, SourceFile)> {
        let base = spec.base().map_or(spec.name.as_str(), |base| base.name());
        let (mut file, mut table) = match default_text {
            Some(text) => {
                let mut table: Table = toml::from_str(&text)?;
                table.insert("assignment".into(), spec.name.clone().into());
                (
                    SourceFile {
                        path: format!("{spec}/rubric.toml"),
                        text,
                    },
                    table,
                )
            }
            None => {
                find(built_in, base)?.ok_or_else(|| anyhow!("no rubric is built in for {base}"))?
            }
        };
        let own = match find(suite, &spec.name)? {
            None => find(suite, base)?,
            found => found,
        };
        let own = own.filter(|_| !suite.is_built_in());
        let is_built_in = own.is_none();
        if let Some((own_file, own_table)) = own {
            file = own_file;
            overlay(&mut table, own_table).map_err(|(key, message)| {
                let line = file
                    .text
                    .lines()
                    .position(|line| line.trim_start_matches([' ', '[', '"']).starts_with(&key));
                anyhow!(
                    Problem::on_line(&file.text, line.unwrap_or(0) + 1, message)
                        .describe(&suite.path(&file.path))
                )
            })?;
        }
        let values = flatten(&table, "");
        let rubric = table
            .try_into()
            .map_err(|error| anyhow!("{}: {error}", suite.path(&file.path).display()))?;
        Ok((
            Self {
                values,
                is_built_in,
                ..rubric
            },
            file,
        ))
    }

    /// The encoding of names and files that are not UTF-8.
    pub fn encoding(&self) -> &'static Encoding {
        Encoding::for_label(self.encoding.as_bytes()).expect("checked when the rubric was read")
    }

    pub(crate) fn static_array_costs_everything(&self) -> bool {
        self.static_array_costs.as_deref() == Some("everything")
    }

    /// The points on offer for one part.
    pub fn points(&self, part: &str) -> Option<f64> {
        self.parts.get(part).copied()
    }

    /// The points on offer.
    pub fn total(&self) -> f64 {
        self.parts.values().sum()
    }
}

/// `10` and `10.0` come out the same.
fn flatten(table: &Table, prefix: &str) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    for (key, value) in table.iter().filter(|(key, _)| *key != "assignment") {
        let key = format!("{prefix}{key}");
        let text = match value {
            Value::Table(inner) => {
                values.extend(flatten(inner, &format!("{key}.")));
                continue;
            }
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        values.insert(key, text);
    }
    values
}

/// The rubric that names the assignment, or lies in its folder, or names none and lies at the top.
fn find(suite: &Suite, assignment: &str) -> Result<Option<(SourceFile, Table)>> {
    let mut found = Vec::new();
    for name in suite.rubrics() {
        let text = suite.text(name)?.into_owned();
        let table: Table =
            parse_toml(&text).map_err(|problem| anyhow!(problem.describe(&suite.path(name))))?;
        let named = table
            .get("assignment")
            .and_then(Value::as_str)
            .or(name.rsplit('/').nth(1));
        match named.map(|name| suite.specs.named(name)) {
            Some(Err(known)) => bail!(
                "{} needs `assignment = \"...\"`; {known}",
                suite.path(name).display()
            ),
            Some(Ok(other)) if other.name != assignment => {}
            _ => found.push((
                SourceFile {
                    path: name.to_owned(),
                    text,
                },
                table,
            )),
        }
    }
    if let [(first, ..), (second, ..), ..] = &found[..] {
        let (first, second) = (&first.path, &second.path);
        bail!(
            "{first} and {second} in {} are both rubrics for {assignment}; keep one",
            suite.origin()
        );
    }
    Ok(found.pop())
}

/// The built-in rubric has every key, so it says which keys exist. The error is a key and a
/// message.
fn overlay(base: &mut Table, own: Table) -> Result<(), (String, String)> {
    for (key, value) in own {
        let known: Vec<String> = base.keys().cloned().collect();
        match (base.get_mut(&key), value) {
            (None, _) => {
                let meant = nearest(&key, known.iter().map(String::as_str))
                    .map(|meant| format!("did you mean `{meant}`?"));
                let message = format!(
                    "unknown key `{key}`; {}",
                    meant.unwrap_or(format!("the keys here are {}", known.join(", ")))
                );
                return Err((key, message));
            }
            (Some(Value::Table(base)), Value::Table(own)) => overlay(base, own)?,
            (Some(slot), value) => match requirement(&key, slot, &value) {
                Some(requirement) => {
                    return Err((key.clone(), format!("`{key}` must be {requirement}")));
                }
                None => *slot = value,
            },
        }
    }
    Ok(())
}

/// What a value has to be, if it is not.
fn requirement(key: &str, built_in: &Value, value: &Value) -> Option<String> {
    let text = value.as_str().unwrap_or_default();
    let (least, most, whole) = match key {
        _ if built_in.is_table() => return Some("a table".into()),
        "assignment" => return None,
        "encoding" => {
            return Encoding::for_label(text.as_bytes())
                .is_none()
                .then(|| "an encoding, such as \"GB18030\"".into());
        }
        "static_array_costs" => {
            return (!["allocation", "everything"].contains(&text))
                .then(|| "\"allocation\" or \"everything\"".into());
        }
        "attempt" => {
            return (!["latest", "best"].contains(&text)).then(|| "\"latest\" or \"best\"".into());
        }
        "least_loss_percent" | "memory_loss_percent" | "percent_per_day" => (0.0, 100.0, false),
        "max_days" => (0.0, f64::INFINITY, false),
        "cpu_seconds" | "wall_seconds" => (0.01, 3600.0, false),
        "output_mib" => (1.0, 64.0, true),
        "memory_mib" | "stack_mib" => (1.0, 16_384.0, true),
        "moves" | "large_moves" | "depth" | "printed_cells" => (1.0, 1e9, true),
        _ => (0.0, 1e6, false),
    };
    let number = value
        .as_integer()
        .map(|number| number as f64)
        .or(value.as_float().filter(|_| !whole));
    let kind = if whole { "a whole number" } else { "a number" };
    (!number.is_some_and(|number| (least..=most).contains(&number)))
        .then(|| format!("{kind} from {least} to {most}"))
}
