//! What an assignment asks: a built-in handout, a variant of one, or an instructor's own.

mod checks;
mod contract;
mod file;
mod key;
mod read;
mod template;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use checks::is_coherent;
pub use contract::{Contract, CourseFile, Invocation, Question};
pub use key::{Key, KeyError};
use mazegrade_core::{Assignment, Rules};
pub use template::{Field, Piece, Template};

use crate::text::{excerpt, nearest};

/// The name of the file that describes an assignment.
pub const FILE: &str = "assignment.toml";

/// One assignment.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Its name in case files and on the command line.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// The rules of its mazes.
    pub rules: Rules,
    /// What students write.
    pub task: Task,
    /// Its `assignment.toml`, by its path in the cases folder. Nothing if it is built in.
    pub file: Option<CourseFile>,
}

/// What students write.
#[derive(Clone, Debug)]
pub enum Task {
    /// The classes of a built-in handout.
    Handout {
        /// Which one.
        base: Assignment,
        /// For a name in that handout, the course's own.
        names: BTreeMap<String, String>,
    },
    /// A program that reads and prints as the instructor has described.
    Own(Box<Contract>),
}

impl From<Assignment> for Spec {
    fn from(base: Assignment) -> Self {
        Self {
            name: base.name().into(),
            title: base.title().into(),
            rules: base.rules(),
            task: Task::Handout {
                base,
                names: BTreeMap::new(),
            },
            file: None,
        }
    }
}

impl Spec {
    /// The handout that it is, or is based on.
    pub fn base(&self) -> Option<Assignment> {
        match self.task {
            Task::Handout { base, .. } => Some(base),
            Task::Own(_) => None,
        }
    }

    /// The input and output of an instructor's own assignment.
    pub fn contract(&self) -> Option<&Contract> {
        match &self.task {
            Task::Handout { .. } => None,
            Task::Own(contract) => Some(contract),
        }
    }

    /// What this course calls a class or method of its handout.
    pub fn name_for<'a>(&'a self, handouts: &'a str) -> &'a str {
        match &self.task {
            Task::Handout { names, .. } => names.get(handouts).map_or(handouts, String::as_str),
            Task::Own(_) => handouts,
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The assignments that cases may name. The built-in ones come first.
#[derive(Clone, Debug)]
pub struct Specs(pub(crate) Vec<Arc<Spec>>);

impl Default for Specs {
    fn default() -> Self {
        Self(Assignment::ALL.map(|base| Arc::new(base.into())).into())
    }
}

impl Specs {
    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Spec>> {
        self.0.iter()
    }

    /// The one of this name, in any letter case. The error says which there are.
    pub fn named(&self, name: &str) -> Result<&Arc<Spec>, String> {
        let found = self
            .iter()
            .find(|spec| spec.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let names: Vec<&str> = self.iter().map(|spec| spec.name.as_str()).collect();
            let advice = match nearest(name, names.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "the assignments are `{}`. Your own is a folder of the cases with an {FILE}",
                    names.join("`, `")
                ),
            };
            format!("`{}` is not known: {advice}", excerpt(name, 60))
        })
    }
}
