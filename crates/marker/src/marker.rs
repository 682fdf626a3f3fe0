//! Marks one submission, in whichever language the exam is for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use mazegrade_core::Assignment;

use crate::source::SourceFile;
use crate::verdict::Marked;
use crate::{Exam, Fault, Marks, Sandbox, Submission, rat, traversal};

enum Toolchain {
    Cpp(rat::Toolchain),
    Java(traversal::Toolchain),
}

/// An exam with the compiler that it needs. One marker serves any number of threads.
pub struct Marker<'a> {
    pub(crate) exam: &'a Exam,
    pub(crate) sandbox: Arc<Sandbox>,
    toolchain: Toolchain,
    baseline: OnceLock<Result<(), String>>,
}

impl<'a> Marker<'a> {
    /// Fails with a [`Fault`] if there is no working compiler.
    pub fn new(exam: &'a Exam, sandbox: &Arc<Sandbox>) -> Result<Self> {
        let toolchain = match exam.assignment {
            Assignment::Rat => rat::Toolchain::find(Arc::clone(sandbox)).map(Toolchain::Cpp),
            Assignment::Traversal => traversal::Toolchain::find(Arc::clone(sandbox)).map(Toolchain::Java),
        };
        let toolchain = toolchain.map_err(|error| Fault(format!("{error:#}")))?;
        let marker = Self { exam, sandbox: Arc::clone(sandbox), toolchain, baseline: OnceLock::new() };
        exam.folder.iter().try_for_each(|cases| marker.check_hidden(cases))?;
        Ok(marker)
    }

    /// The compiler's name and version, and the folders that students' code can read.
    pub(crate) fn toolchain(&self) -> (&str, &[PathBuf]) {
        match &self.toolchain {
            Toolchain::Cpp(toolchain) => (&toolchain.identity, &toolchain.readable),
            Toolchain::Java(toolchain) => (&toolchain.identity, &toolchain.readable),
        }
    }

    /// The ids of the rubric's parts, in the handout's order.
    pub(crate) fn parts(&self) -> &'static [&'static str] {
        match self.toolchain {
            Toolchain::Cpp(_) => &rat::PARTS,
            Toolchain::Java(_) => &traversal::PARTS,
        }
    }

    pub(crate) fn check_hidden(&self, private: &Path) -> Result<()> {
        self.sandbox.check_hidden(private, self.toolchain().1)
    }

    /// The submission's marks, or the status `fault` if something of ours went wrong.
    pub fn mark(&self, submission: &Submission) -> Marks {
        let mut marks = self.mark_files(submission).unwrap_or_else(|error| self.exam.fault(&error));
        // What could not be read goes first, since it often explains the rest.
        let first_of_ours = marks.review.len();
        submission.problems.iter().for_each(|problem| marks.flag(problem));
        if marks.score.is_some() {
            marks.review.rotate_left(first_of_ours);
        }
        marks
    }

    fn run(&self, files: &[SourceFile]) -> Result<Marked> {
        match &self.toolchain {
            Toolchain::Cpp(toolchain) => rat::mark(toolchain, self.exam, files),
            Toolchain::Java(toolchain) => traversal::mark(toolchain, self.exam, files),
        }
    }

    fn mark_files(&self, submission: &Submission) -> Result<Marks> {
        let main_part = match self.toolchain {
            Toolchain::Cpp(_) => rat::MAIN_PART,
            Toolchain::Java(_) => traversal::MAIN_PART,
        };
        let zero = |summary: &str, reason: String| {
            let mut marks = Marks::new(
                self.exam.assignment,
                self.parts().iter().map(|id| self.exam.rubric.zero(id, summary)).collect(),
            );
            marks.flag(reason);
            marks
        };
        if submission.files.is_empty() {
            return Ok(zero("there is no code", submission.describe_emptiness(self.exam.assignment)));
        }
        let (mut marks, hit_limit) = match self.run(&submission.files)? {
            Marked::Unbuildable(error) => {
                (zero("it does not build", format!("The submission does not build: {error}")), false)
            }
            Marked::Built { marks, hit_limit } => (*marks, hit_limit),
        };
        let main_is_zero = marks.parts.iter().any(|part| part.id == main_part && part.points == 0.0 && part.max > 0.0);
        if hit_limit || main_is_zero {
            self.baseline
                .get_or_init(|| self.prove_baseline().map_err(|error| format!("{error:#}")))
                .clone()
                .map_err(Fault)?;
        }
        if marks.review.is_empty() && (main_is_zero || marks.score == Some(0.0)) {
            marks.flag(format!("It earns nothing for `{main_part}`, and every zero is worth a look."));
        }
        Ok(marks)
    }

    /// A result that a broken machine or too tight a rubric could explain stands only if right code passes.
    fn prove_baseline(&self) -> Result<()> {
        let (path, text) = match self.toolchain {
            Toolchain::Cpp(_) => rat::KNOWN_GOOD,
            Toolchain::Java(_) => traversal::KNOWN_GOOD,
        };
        let why = match self.run(&[SourceFile { path: path.into(), text: text.into() }])? {
            Marked::Built { marks, .. } if marks.is_full() => return Ok(()),
            Marked::Built { marks, .. } => {
                let lost = marks
                    .parts
                    .iter()
                    .filter(|part| part.points < part.max)
                    .map(|part| format!("{}: {}.", part.id, part.summary));
                marks.review.iter().cloned().chain(lost).collect::<Vec<_>>().join(" ")
            }
            Marked::Unbuildable(error) => error,
        };
        Err(anyhow!(
            "a known-good program fails here ({why}). Check the compiler, and raise the rubric's [limits] if they are tight"
        ))
    }
}
