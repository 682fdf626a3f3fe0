//! Builds as much of a submission as can be built, so that an error in one part spoils only that
//! part.

use std::ops::Range;

use anyhow::Result;
use mazegrade_grader::text::excerpt;

use crate::source::{SourceFile, SourceLine};

const MAX_COMPILATIONS: usize = 8;

/// The first thing that a compiler or linker objects to.
pub(super) struct Complaint {
    pub(super) place: Option<SourceLine>,
    pub(super) message: String,
    pub(super) cause: Cause,
    pub(super) suggestion: Option<Suggestion>,
}

/// An edit within one line that the compiler proposes.
#[derive(Clone)]
pub(crate) struct Suggestion {
    pub(super) place: SourceLine,
    /// In the line, from 0.
    pub(super) bytes: Range<usize>,
    pub(super) text: String,
}

impl Suggestion {
    /// The files with the edit made, if it fits them.
    pub(crate) fn apply(&self, files: &[SourceFile]) -> Option<Vec<SourceFile>> {
        let mut edited = files.to_vec();
        let text = &mut edited.get_mut(self.place.file)?.text;
        let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
        let line = lines.get_mut(self.place.line.checked_sub(1)?)?;
        line.get(self.bytes.clone())?;
        line.replace_range(self.bytes.clone(), &self.text);
        *text = lines.join("\n");
        Some(edited)
    }

    /// The edited line, for a message.
    pub(crate) fn quote(&self, edited: &[SourceFile]) -> String {
        self.place.quote(edited).unwrap_or_default()
    }
}

/// Why a submission does not build.
#[derive(Default)]
pub(crate) struct Refusal {
    /// The first error, for the student.
    pub(crate) error: String,
    pub(crate) suggestion: Option<Suggestion>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Code,
    /// Something is declared, and not defined in the files that were built.
    Undefined,
    /// Our call of a function that the build can do without.
    SpareCall,
}

impl Complaint {
    /// One that is about no line.
    pub(super) fn of(message: &str) -> Self {
        Self {
            place: None,
            message: message.into(),
            cause: Cause::Code,
            suggestion: None,
        }
    }

    fn describe(&self, files: &[SourceFile]) -> String {
        match self.place.and_then(|place| place.quote(files)) {
            Some(place) => format!("{place}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

pub(super) enum Compiled<T> {
    Program(T),
    Refused(Complaint),
}

/// What was done about a complaint.
pub(super) enum Remedy {
    /// Other files of the student's are built, and nothing that is marked is lost.
    Rearranged,
    /// Something was left out. The text is the beginning of a sentence, such as "`main` does not
    /// compile".
    LeftOut(String),
}

/// A submission as one language builds it.
pub(super) trait Project {
    type Program;

    fn compile(&self) -> Result<Compiled<Self::Program>>;

    /// Changes the project so that the complaint may go away, if that can be done.
    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy>;
}

pub(crate) enum Build<T> {
    Built {
        program: T,
        /// What a person should know about the build.
        review: Vec<String>,
    },
    Refused(Refusal),
}

impl<T> Build<T> {
    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Build<U> {
        match self {
            Self::Built { program, review } => Build::Built {
                program: change(program),
                review,
            },
            Self::Refused(refusal) => Build::Refused(refusal),
        }
    }
}

/// `review` is what there is to say before anything is compiled.
pub(super) fn build<P: Project>(
    mut project: P,
    originals: &[SourceFile],
    mut review: Vec<String>,
) -> Result<Build<P::Program>> {
    // Once something has been cut out, a later error may be of our making.
    let mut first_error = None;
    for _ in 0..MAX_COMPILATIONS {
        let complaint = match project.compile()? {
            Compiled::Program(program) => return Ok(Build::Built { program, review }),
            Compiled::Refused(complaint) => complaint,
        };
        let refusal = Refusal {
            error: complaint.describe(originals),
            suggestion: complaint.suggestion.clone(),
        };
        match project.remedy(&complaint) {
            Some(Remedy::Rearranged) => {}
            Some(Remedy::LeftOut(what)) => {
                review.push(format!("{what}, and was left out: {}", refusal.error));
                first_error.get_or_insert(refusal);
            }
            None => return Ok(Build::Refused(first_error.unwrap_or(refusal))),
        }
    }
    Ok(Build::Refused(first_error.unwrap_or_default()))
}

/// The sentence for a person when a submission has two different solutions.
pub(super) fn rival_review(marked: &SourceFile, rival: &SourceFile) -> String {
    let (marked, rival) = (excerpt(&marked.path, 120), excerpt(&rival.path, 120));
    format!("There is more than one solution: {marked} was marked, and {rival} was not.")
}
