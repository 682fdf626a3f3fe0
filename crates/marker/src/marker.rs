//! Marks one submission, and tells the student's failures from the machine's.

use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use anyhow::{Result, bail, ensure};

use crate::handouts::{self, Checked, Checker};
use crate::language::Refusal;
use crate::once::UntilDone;
use crate::{Exam, Fault, Marks, Sandbox, SourceFile, Submission};

const MOST_SUGGESTIONS: usize = 3;

/// An exam with the compiler that it needs. One marker serves any number of threads.
pub struct Marker<'a> {
    exam: &'a Exam,
    /// What runs the compiler and the programs.
    pub sandbox: Arc<Sandbox>,
    checker: Arc<dyn Checker>,
    baseline: UntilDone,
    /// Held for writing by a submission that must have the machine to itself.
    machine: RwLock<()>,
}

impl<'a> Marker<'a> {
    /// Fails with a [`Fault`] if there is no working compiler.
    pub fn new(exam: &'a Exam, sandbox: &Arc<Sandbox>) -> Result<Self> {
        let checker = (handouts::of(&exam.spec).checker)(Arc::clone(sandbox), &exam.spec);
        Self::with_checker(
            exam,
            sandbox,
            checker.map_err(|error| Fault(format!("{error:#}")))?.into(),
        )
    }

    fn with_checker(
        exam: &'a Exam,
        sandbox: &Arc<Sandbox>,
        checker: Arc<dyn Checker>,
    ) -> Result<Self> {
        let marker = Self {
            exam,
            sandbox: Arc::clone(sandbox),
            checker,
            baseline: UntilDone::default(),
            machine: RwLock::default(),
        };
        if let Some(cases) = &exam.folder {
            marker.check_hidden(cases)?;
        }
        Ok(marker)
    }

    /// A marker for other cases of the same assignment, which shares this one's warm compiler.
    pub fn for_exam<'b>(&self, exam: &'b Exam) -> Result<Marker<'b>> {
        ensure!(
            exam.spec.name == self.exam.spec.name,
            "the exam is for another assignment"
        );
        Marker::with_checker(exam, &self.sandbox, Arc::clone(&self.checker))
    }

    /// The compiler's place and version.
    pub fn compiler(&self) -> &str {
        &self.checker.installation().identity
    }

    /// Fails if students' code could read this folder.
    pub fn check_hidden(&self, private: &Path) -> Result<()> {
        self.sandbox
            .check_hidden(private, &self.checker.installation().readable)
    }

    /// Fails with a [`Fault`] unless a known-good program passes in each language that is allowed.
    pub fn prove(&self) -> Result<()> {
        for ending in ["cpp", "java", "py"]
            .into_iter()
            .filter(|ending| self.exam.takes(ending))
        {
            let file = SourceFile {
                path: format!("any.{ending}"),
                text: String::new(),
            };
            let submission = Submission {
                files: vec![file],
                ..Submission::default()
            };
            self.prove_baseline(&submission)
                .map_err(|error| Fault(format!("{error:#}")))?;
        }
        Ok(())
    }

    /// The submission's marks, or the status `fault` if something of ours went wrong.
    pub fn mark(&self, submission: &Submission) -> Marks {
        let mut marks = self
            .mark_or_find_fault(submission)
            .unwrap_or_else(|error| self.exam.fault(&error));
        // What could not be read goes first, since it often explains the rest.
        let first_of_ours = marks.review.len();
        submission
            .problems
            .iter()
            .for_each(|problem| marks.flag(problem));
        if marks.score.is_some() {
            marks.review.rotate_left(first_of_ours);
        }
        marks
    }

    /// What a program prints never shows that the machine failed. A try that goes wrong is repeated
    /// alone, and then the disk and a known-good program say whose fault it is.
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
        self.prove_baseline(submission)?;
        let reason = format!(
            "The submission cannot be built or run here, though a known-good program can: {error:#}"
        );
        Ok(self.zero("it cannot be built or run", reason))
    }

    fn zero(&self, summary: &str, reason: String) -> Marks {
        let parts = self
            .exam
            .parts()
            .iter()
            .map(|id| self.exam.rubric.zero(id, summary));
        let mut marks = Marks::new(&self.exam.spec, parts.collect());
        marks.flag(reason);
        marks
    }

    fn mark_files(&self, submission: &Submission) -> Result<Marks> {
        if submission.files.is_empty() {
            return Ok(self.zero("there is no code", submission.describe_emptiness(self.exam)));
        }
        let (mut marks, hit_limit) = match self.checker.check(self.exam, submission)? {
            Checked::Unbuildable(refusal) => {
                let reason = format!("The submission does not build: {}", refusal.error);
                let mut marks = self.zero("it does not build", reason);
                marks
                    .review
                    .extend(self.try_suggestions(submission, refusal)?);
                (marks, false)
            }
            Checked::NoClass(class) => {
                let reason = format!("There is no class `{class}`, which the handout asks for.");
                (
                    self.zero(&format!("there is no class `{class}`"), reason),
                    false,
                )
            }
            Checked::Ran { marks, hit_limit } => (*marks, hit_limit),
        };
        handouts::names::in_feedback(&mut marks, &self.exam.spec);
        let main_part = self.exam.outline.main_part;
        let main_is_zero = marks
            .parts
            .iter()
            .any(|part| part.id == main_part && part.points == 0.0 && part.max > 0.0);
        if !marks.is_full() || !marks.review.is_empty() {
            self.sandbox.check_room()?;
        }
        if hit_limit || main_is_zero {
            self.baseline.run(|| self.prove_baseline(submission))?;
        }
        if marks.review.is_empty() && (main_is_zero || marks.score == Some(0.0)) {
            marks.flag(format!("It earns nothing for `{main_part}`."));
        }
        Ok(marks)
    }

    /// A sentence on what the program would earn with the compiler's own fixes, if those make it build.
    fn try_suggestions(
        &self,
        submission: &Submission,
        mut refusal: Refusal,
    ) -> Result<Option<String>> {
        let mut fixed = Submission {
            files: submission.files.clone(),
            data: submission.data.clone(),
            ..Submission::default()
        };
        let mut lines = Vec::new();
        while let Some(suggestion) = refusal
            .suggestion
            .filter(|_| lines.len() < MOST_SUGGESTIONS)
            && let Some(files) = suggestion.apply(&fixed.files)
        {
            lines.push(suggestion.quote(&files));
            fixed.files = files;
            match self.checker.check(self.exam, &fixed)? {
                Checked::Unbuildable(next) => refusal = next,
                Checked::NoClass(_) => break,
                Checked::Ran { marks, .. } => {
                    let (score, lines) = (marks.score.unwrap_or_default(), lines.join("; "));
                    return Ok(Some(format!(
                        "With the compiler's suggested fix, it would earn {score} of {}: {lines}",
                        marks.max
                    )));
                }
            }
        }
        Ok(None)
    }

    /// A result that a broken machine or too tight a rubric could explain stands only if right code
    /// passes.
    fn prove_baseline(&self, submission: &Submission) -> Result<()> {
        let Some(why) = self.checker.baseline_failure(self.exam, submission)? else {
            return Ok(());
        };
        self.sandbox.check_room()?;
        bail!(Fault(format!(
            "a known-good program fails here ({why}). Check the compiler, and raise the \
             rubric's [limits] if they are tight"
        )))
    }
}
