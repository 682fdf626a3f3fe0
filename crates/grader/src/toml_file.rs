//! Parses a TOML file, and goes on past a wrong key so that one run reports every mistake.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

use crate::problem::line_of;
use crate::text::nearest;
use crate::{Problem, Problems};

/// A file with more wrong keys than this is probably something else.
const MOST_PROBLEMS: usize = 8;

/// What could be made of a file.
pub(crate) struct Salvaged<T> {
    /// With misspelt keys put right, and without the other wrong ones.
    pub(crate) value: Option<T>,
    pub(crate) problems: Vec<Problem>,
    /// The keys that were left out, which are therefore not to be reported as missing.
    pub(crate) dropped: Vec<String>,
}

/// Parses TOML, and suggests the right key for an unknown one.
pub fn parse_toml<T: DeserializeOwned>(source: &str) -> Result<T, Problems> {
    let Salvaged {
        value, problems, ..
    } = salvage(source, source);
    value
        .filter(|_| problems.is_empty())
        .ok_or(Problems::sorted(problems))
}

/// `text` is parsed, and `source`, which has the same offsets, is quoted.
pub(crate) fn salvage<T: DeserializeOwned>(source: &str, text: &str) -> Salvaged<T> {
    let mut salvaged = Salvaged {
        value: toml::from_str(text).ok(),
        problems: Vec::new(),
        dropped: Vec::new(),
    };
    if salvaged.value.is_some() {
        return salvaged;
    }
    let offset_of = |error: &Error| error.span().map_or(0, |span| span.start);
    let mut table = match DeTable::parse(text) {
        Ok(table) => table,
        Err(error) => {
            let problem = Problem::at(source, offset_of(&error), error.message());
            salvaged.problems.push(problem);
            return salvaged;
        }
    };
    while salvaged.problems.len() < MOST_PROBLEMS {
        let error = match T::deserialize(Deserializer::from(table.clone())) {
            Ok(value) => {
                salvaged.value = Some(value);
                break;
            }
            Err(error) => error,
        };
        let mut message = error.message().replace(" field `", " key `");
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        let named = quoted.next().unwrap_or_default();
        let is_missing = message.starts_with("missing key");
        if is_missing && salvaged.dropped.iter().any(|key| key == named) {
            break;
        }
        let meant = nearest(named, quoted).filter(|_| message.starts_with("unknown "));
        if let Some(meant) = meant {
            let unknown = message.split(", expected").next().unwrap_or_default();
            message = format!("{unknown}; did you mean `{meant}`?");
        }
        let new_name = meant.filter(|_| message.starts_with("unknown key"));
        let offset = offset_of(&error);
        salvaged.problems.push(Problem::at(source, offset, message));
        match mend(table.get_mut(), offset, new_name).filter(|_| !is_missing) {
            Some(key) => salvaged.dropped.push(key),
            None => break,
        }
    }
    salvaged
}

/// Renames or removes the innermost entry at an offset, and gives its old key.
fn mend(table: &mut DeTable<'_>, offset: usize, new_name: Option<&str>) -> Option<String> {
    for (_, value) in table.iter_mut() {
        if let DeValue::Table(inner) = value.get_mut()
            && let Some(key) = mend(inner, offset, new_name)
        {
            return Some(key);
        }
    }
    let (key, _) = table
        .iter()
        .find(|(key, value)| key.span().contains(&offset) || value.span().contains(&offset))?;
    let key = key.clone();
    let value = table.remove(&key)?;
    if let Some(name) = new_name.filter(|name| !table.contains_key(*name)) {
        table.insert(Spanned::new(key.span(), name.to_owned().into()), value);
    }
    Some(key.into_inner().into_owned())
}

/// The problems of a file whose values are being read. Each method gives nothing once it has noted a problem.
pub(crate) struct Notes<'a> {
    pub(crate) source: &'a str,
    /// Keys that are wrong, and have been reported.
    pub(crate) dropped: &'a [String],
    pub(crate) problems: &'a mut Vec<Problem>,
}

impl Notes<'_> {
    pub(crate) fn check<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    pub(crate) fn refuse<T, U>(
        &mut self,
        value: &Spanned<U>,
        message: impl std::fmt::Display,
    ) -> Option<T> {
        self.check(Err(Problem::at(self.source, value.span().start, message)))
    }

    /// Notes that one of these keys is missing, unless it is there and wrong.
    pub(crate) fn miss<T>(&mut self, keys: &[&str], problem: Problem) -> Option<T> {
        if !self.dropped.iter().any(|key| keys.contains(&key.as_str())) {
            self.problems.push(problem);
        }
        None
    }
}

/// The line on which a top-level key is set, or else the first.
pub(crate) fn line_of_key(source: &str, name: &str) -> usize {
    let table = DeTable::parse(source)
        .map(Spanned::into_inner)
        .unwrap_or_default();
    let key = table.keys().find(|key| key.get_ref() == name);
    line_of(source, key.map_or(0, |key| key.span().start))
}

/// Fails unless the schema in the cases folder is the one that the type gives.
#[cfg(test)]
pub(crate) fn check_schema<T: schemars::JsonSchema>(name: &str) {
    let settings = schemars::generate::SchemaSettings::draft07();
    let schema = settings.into_generator().into_root_schema_for::<T>();
    let derived = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../cases")
        .join(name);
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, &derived).unwrap();
    }
    let shipped = std::fs::read_to_string(path).unwrap();
    assert!(shipped == derived, "rerun this test with UPDATE_SCHEMA=1");
}
