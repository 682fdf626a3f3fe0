//! Marks one submission, in whichever language the exam is for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use anyhow::{Result, bail};
use mazegrade_core::Assignment;

use crate::once::UntilDone;
use crate::source::SourceFile;
use crate::verdict::Marked;
use crate::{Exam, Fault, Marks, Sandbox, Submission, rat, traversal};

enum Toolchain {
    Cpp(rat::Toolchain),
    Java(traversal::Toolchain),
}

/// An exam with the compiler that it needs. One marker serves any number of threads.
pub struct Marker<'a> {
    exam: &'a Exam,
    /// What runs the compiler and the programs.
    pub sandbox: Arc<Sandbox>,
    toolchain: Toolchain,
    baseline: UntilDone,
    /// Held for writing by a submission that must have the machine to itself.
    machine: RwLock<()>,
}

impl<'a> Marker<'a> {
    /// Fails with a [`Fault`] if there is no working compiler.
    pub fn new(exam: &'a Exam, sandbox: &Arc<Sandbox>) -> Result<Self> {
        let toolchain = match exam.assignment {
            Assignment::Rat => rat::Toolchain::find(Arc::clone(sandbox)).map(Toolchain::Cpp),
            Assignment::Traversal => traversal::Toolchain::find(Arc::clone(sandbox)).map(Toolchain::Java),
        };
        let toolchain = toolchain.map_err(|error| Fault(format!("{error:#}")))?;
        let marker = Self {
            exam,
            sandbox: Arc::clone(sandbox),
            toolchain,
            baseline: UntilDone::default(),
            machine: RwLock::default(),
        };
        exam.folder.iter().try_for_each(|cases| marker.check_hidden(cases))?;
        Ok(marker)
    }

    /// The compiler's name and version, and the folders that students' code can read.
    pub fn toolchain(&self) -> (&str, &[PathBuf]) {
        match &self.toolchain {
            Toolchain::Cpp(toolchain) => (&toolchain.identity, &toolchain.readable),
            Toolchain::Java(toolchain) => (&toolchain.identity, &toolchain.readable),
        }
    }

    /// Fails if students' code could read this folder.
    pub fn check_hidden(&self, private: &Path) -> Result<()> {
        self.sandbox.check_hidden(private, self.toolchain().1)
    }

    /// The submission's marks, or the status `fault` if something of ours went wrong.
    pub fn mark(&self, submission: &Submission) -> Marks {
        let mut marks = self.mark_or_find_fault(submission).unwrap_or_else(|error| self.exam.fault(&error));
        // What could not be read goes first, since it often explains the rest.
        let first_of_ours = marks.review.len();
        submission.problems.iter().for_each(|problem| marks.flag(problem));
        if marks.score.is_some() {
            marks.review.rotate_left(first_of_ours);
        }
        marks
    }

    /// What a program prints never shows that the machine failed. A try that goes wrong is repeated alone, and then
    /// the disk and a known-good program say whose fault it is.
    fn mark_or_find_fault(&self, submission: &Submission) -> Result<Marks> {
        if !self.sandbox.is_cramped() {
            let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            if let Ok(marks) = self.mark_files(submission) {
                return Ok(marks);
            }
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let error = match self.mark_files(submission) {
            Ok(marks) => return Ok(marks),
            Err(error) => error,
        };
        self.sandbox.check_room()?;
        if Fault::is_behind(&error) {
            return Err(error);
        }
        self.prove_baseline()?;
        let reason = format!("The submission cannot be built or run here, though a known-good program can: {error:#}");
        Ok(self.zero("it cannot be built or run", reason))
    }

    fn zero(&self, summary: &str, reason: String) -> Marks {
        let parts = self.exam.parts().iter().map(|id| self.exam.rubric.zero(id, summary));
        let mut marks = Marks::new(self.exam.assignment, parts.collect());
        marks.flag(reason);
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
        if submission.files.is_empty() {
            return Ok(self.zero("there is no code", submission.describe_emptiness(self.exam.assignment)));
        }
        let (mut marks, hit_limit) = match self.run(&submission.files)? {
            Marked::Unbuildable(error) => {
                (self.zero("it does not build", format!("The submission does not build: {error}")), false)
            }
            Marked::Built { marks, hit_limit } => (*marks, hit_limit),
        };
        let main_is_zero = marks.parts.iter().any(|part| part.id == main_part && part.points == 0.0 && part.max > 0.0);
        if !marks.is_full() || !marks.review.is_empty() {
            self.sandbox.check_room()?;
        }
        if hit_limit || main_is_zero {
            self.baseline.run(|| self.prove_baseline())?;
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
        self.sandbox.check_room()?;
        bail!(Fault(format!(
            "a known-good program fails here ({why}). Check the compiler, and raise the rubric's [limits] if they are tight"
        )))
    }
}
