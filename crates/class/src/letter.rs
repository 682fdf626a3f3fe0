//! What one student is sent.

use anyhow::Result;
use mazegrade_grader::text::printable;
use mazegrade_marker::{Exam, Marks, SourceFile, feedback};

use crate::archive;
use crate::folder::layout::REPRODUCE;
use crate::roster::Student;

pub(crate) const REPRODUCTION_ZIP: &str = "reproduce.zip";

#[derive(Clone, Debug, Default)]
pub(crate) struct Letter {
    /// It stands by itself.
    pub(crate) text: String,
    /// The folder that runs their counterexample. Empty if there is none.
    pub(crate) reproduction: Vec<SourceFile>,
}

impl Letter {
    pub(crate) fn new(exam: &Exam, student: &Student, marks: &Marks) -> Result<Self> {
        let who = match student.own_name() {
            "" => student.id.clone(),
            name => format!("{name} ({})", student.id),
        };
        let heading = printable(&format!("{}: feedback for {who}", exam.title()));
        let reproduction = marks
            .counterexample
            .as_ref()
            .map(|example| mazegrade_marker::reproduction(exam, example));
        Ok(Self {
            text: format!("{heading}\n\n{}", feedback::text(marks)),
            reproduction: reproduction.transpose()?.unwrap_or_default(),
        })
    }

    /// For where the reproduction goes with it.
    pub(crate) fn text_with_directions(&self) -> String {
        if self.reproduction.is_empty() {
            return self.text.clone();
        }
        format!(
            "{}\nTo run that maze yourself, use the folder `{REPRODUCE}` that comes with this,\n\
             unzipped if need be:\n  \
             sh {REPRODUCE}/run.sh YOUR_FOLDER\n\
             Its README.txt has the command for Windows. A program with a memory bug may\n\
             appear to work when you build it the usual way.\n",
            self.text
        )
    }

    pub(crate) fn reproduction_zip(&self) -> Result<Option<Vec<u8>>> {
        let files = self
            .reproduction
            .iter()
            .map(|file| (format!("{REPRODUCE}/{}", file.path), file.text.as_bytes()));
        (!self.reproduction.is_empty())
            .then(|| archive::zip(files))
            .transpose()
    }
}
