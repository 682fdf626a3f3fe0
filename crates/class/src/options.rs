//! What `class` is asked to do, and what a marking folder remembers of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use mazegrade_grader::text::shell_word;
use serde::{Deserialize, Serialize};

use crate::gradebook::Column;
use crate::lateness::Deadline;

/// What to do with an option that a folder may remember.
#[derive(Clone, Debug, Default)]
pub enum OptionChange<T> {
    /// Use the remembered value.
    #[default]
    Keep,
    /// Use this one from now on.
    Set(T),
    /// Use none from now on.
    Forget,
}

impl<T> From<Option<T>> for OptionChange<T> {
    fn from(given: Option<T>) -> Self {
        given.map_or(Self::Keep, Self::Set)
    }
}

/// The options that were given. The folder remembers the rest.
#[derive(Debug, Default)]
pub struct Request {
    /// A folder, archive or mailbox. It is never changed.
    pub input: Option<PathBuf>,
    /// The name of the assignment that the work answers.
    pub assignment: Option<String>,
    /// The folder of cases, or one case file.
    pub cases: Option<PathBuf>,
    /// The cases for a folder that has been given none. Without these, they are the built-in ones.
    pub default_cases: Option<PathBuf>,
    /// The deadline.
    pub due: OptionChange<Deadline>,
    /// A CSV file of `student,submitted`, or a Moodle worksheet.
    pub times: OptionChange<PathBuf>,
    /// A Canvas gradebook or Moodle worksheet to fill in.
    pub gradebook: OptionChange<PathBuf>,
    /// The column of `gradebook` to fill.
    pub column: Option<String>,
    /// Whether to remove the students and attempts that the input does not have.
    pub prune: bool,
}

/// What is remembered. Paths are absolute.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) assignment: Option<String>,
    pub(crate) input: Option<String>,
    pub(crate) cases: Option<String>,
    pub(crate) due: Option<Deadline>,
    pub(crate) times: Option<String>,
    pub(crate) gradebook: Option<String>,
    pub(crate) column: Option<String>,
}

/// Where a marking folder keeps its own copies.
pub(crate) struct Copies {
    pub(crate) cases: PathBuf,
    pub(crate) times: PathBuf,
    pub(crate) gradebook: PathBuf,
}

/// The options for one run.
#[derive(Debug)]
pub struct Plan {
    /// The name of the assignment that the work answers.
    pub assignment: String,
    /// Where to read the cases. Nothing for the built-in ones.
    pub cases: Option<PathBuf>,
    /// Nothing if the remembered input is gone.
    pub(crate) input: Option<PathBuf>,
    pub(crate) times: Option<PathBuf>,
    pub(crate) gradebook: Option<PathBuf>,
    pub(crate) options: Options,
    pub(crate) has_given_input: bool,
    pub(crate) has_given_cases: bool,
    has_given_column: bool,
    pub(crate) prune: bool,
    /// Whether only decisions are taken in, so that no work has to be read beforehand.
    pub(crate) is_review: bool,
    /// Sentences on what was remembered.
    pub(crate) reminders: Vec<String>,
}

/// Applies a request to the remembered options, one at a time, and notes those that it keeps.
#[derive(Default)]
struct Recall {
    kept: Vec<String>,
    gone: Vec<String>,
}

impl Recall {
    fn keep(&mut self, flag: &str, value: &str) {
        self.kept.push(
            format!("{flag} {}", shell_word(value))
                .trim_start()
                .to_owned(),
        );
    }

    /// The file to read, if any. Where a remembered one is gone, that is the folder's copy.
    fn file(
        &mut self,
        flag: &str,
        update: OptionChange<PathBuf>,
        remembered: &mut Option<String>,
        copy: Option<&Path>,
    ) -> Result<Option<PathBuf>> {
        match (update, remembered.as_deref()) {
            (OptionChange::Set(path), _) => {
                let absolute = path
                    .canonicalize()
                    .with_context(|| format!("cannot read {}", path.display()))?;
                *remembered = Some(absolute.to_string_lossy().into_owned());
                Ok(Some(path))
            }
            (OptionChange::Keep, Some(path)) => {
                self.keep(flag, path);
                if Path::new(path).exists() {
                    return Ok(Some(path.into()));
                }
                self.gone.push(format!(
                    "{} is gone, so the marking folder's copy was used.",
                    shell_word(path)
                ));
                Ok(copy.map(Path::to_owned))
            }
            (OptionChange::Keep | OptionChange::Forget, _) => {
                *remembered = None;
                Ok(None)
            }
        }
    }
}

impl Plan {
    pub(crate) fn new(
        request: Request,
        mut options: Options,
        copies: &Copies,
        out: &Path,
    ) -> Result<Self> {
        let out = out.display();
        let mut recall = Recall::default();
        ensure!(
            request.input.is_some() || options.input.is_some(),
            "give the download to mark; {out} remembers none"
        );
        let has_given_input = request.input.is_some();
        let input = recall.file("", request.input.into(), &mut options.input, None)?;
        ensure!(
            input.is_some() || !request.prune,
            "--prune needs an input, and the remembered one is gone"
        );

        let name = match (request.assignment, &options.assignment) {
            (Some(given), Some(held)) if !given.eq_ignore_ascii_case(held) => {
                return Err(anyhow!(
                    "{out} holds the marks for `{held}`, not `{given}`; give another --out"
                ));
            }
            (Some(given), _) => given,
            (None, Some(held)) => {
                recall.keep("--assignment", held);
                held.clone()
            }
            (None, None) => return Err(anyhow!("give --assignment; {out} remembers none")),
        };
        options.assignment = Some(name.clone());

        // A plain rerun gives the same marks from any working folder.
        let has_given_cases = request.cases.is_some();
        let default_cases = request
            .default_cases
            .filter(|_| has_given_input && options.cases.is_none());
        let cases = recall.file(
            "--cases",
            request.cases.or(default_cases).into(),
            &mut options.cases,
            Some(&copies.cases),
        )?;

        match (request.due, &options.due) {
            (OptionChange::Set(due), _) => options.due = Some(due),
            (OptionChange::Keep, Some(due)) => recall.keep("--due", &due.to_string()),
            (OptionChange::Keep | OptionChange::Forget, _) => options.due = None,
        }
        let times = recall.file(
            "--times",
            request.times,
            &mut options.times,
            Some(&copies.times),
        )?;
        let gradebook = recall.file(
            "--gradebook",
            request.gradebook,
            &mut options.gradebook,
            Some(&copies.gradebook),
        )?;
        let has_given_column = request.column.is_some();
        ensure!(
            gradebook.is_some() || !has_given_column,
            "--column needs --gradebook"
        );
        options.column = request
            .column
            .or(options.column)
            .filter(|_| gradebook.is_some());
        if let Some(column) = options.column.as_deref().filter(|_| !has_given_column) {
            recall.keep("--column", column);
        }

        let remembered =
            (!recall.kept.is_empty()).then(|| format!("Remembered: {}", recall.kept.join(" ")));
        let reminders = remembered.into_iter().chain(recall.gone).collect();
        let prune = request.prune;
        Ok(Self {
            assignment: name,
            cases,
            input,
            times,
            gradebook,
            options,
            has_given_input,
            has_given_cases,
            has_given_column,
            prune,
            is_review: false,
            reminders,
        })
    }

    pub(crate) fn from_copies(options: Options, copies: Copies) -> Self {
        Self {
            assignment: options.assignment.clone().unwrap_or_default(),
            cases: Some(copies.cases),
            input: None,
            times: options.times.is_some().then_some(copies.times),
            gradebook: options.gradebook.is_some().then_some(copies.gradebook),
            options,
            has_given_input: false,
            has_given_cases: false,
            has_given_column: false,
            prune: false,
            is_review: true,
            reminders: Vec::new(),
        }
    }

    /// The input's absolute path.
    pub(crate) fn input_name(&self) -> &str {
        self.options.input.as_deref().unwrap_or_default()
    }

    pub(crate) fn column(&self) -> Column<'_> {
        match &self.options.column {
            None => Column::Unnamed,
            Some(name) if self.has_given_column => Column::Given(name),
            Some(name) => Column::Remembered(name),
        }
    }
}
