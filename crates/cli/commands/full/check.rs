use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use mazegrade_class::Lateness;
use mazegrade_class::gradescope::{self, Metadata};
use mazegrade_grader::assignment;
use mazegrade_grader::files::{self, MIB};
use mazegrade_grader::report::Caller;
use mazegrade_marker::{Exam, Fault, Marker, Marks, Status, Submission, feedback};

use super::marking::{MarkingOptions, PointsOption, load_exam, sandbox};
use crate::exit::Exit;
use crate::terminal;

/// Mark one submission
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade check samples/class/never-left --assignment rat
  mazegrade check samples/traversal/100/literal --assignment traversal --format json")]
pub(in crate::commands) struct Check {
    /// A folder, an archive, an e-mail or one source file
    path: PathBuf,
    /// `rat`, `traversal`, or the folder of your own assignment
    #[arg(long, short, value_name = "NAME")]
    assignment: String,
    #[command(flatten)]
    marking: MarkingOptions,
    /// The form of the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write the smallest failing maze to this new case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Gradescope's submission_metadata.json, for the late rule and the assignment's points
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,
    #[command(flatten)]
    scale: PointsOption,
    /// One submission's cases run in turn, but a script may pass `--jobs` to every command.
    #[arg(long, short, hide = true)]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Gradescope,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        let mut exam = load_exam(self.marking.cases.suite()?, &self.assignment)?;
        // Students read what Gradescope shows.
        exam.advises_author = !matches!(self.format, Format::Gradescope);
        let submission = Submission::read(&self.path, &exam)?;
        let metadata = self.metadata.as_ref().map(|path| {
            let read = || Metadata::parse(&files::decode(&files::read(path, 64 * MIB)?));
            read().with_context(|| format!("cannot read {}", path.display()))
        });
        let metadata = metadata.transpose()?;
        let mut marks = match self.mark(&exam, &submission) {
            Ok(Some(marks)) => marks,
            Ok(None) => return Ok(Exit::Interrupted),
            Err(error) if Fault::is_behind(&error) => exam.fault(&error),
            Err(error) => return Err(error),
        };
        if let Some(Metadata {
            due: Some(deadline),
            submitted,
            ..
        }) = &metadata
        {
            Lateness {
                rule: exam.rubric.late,
                deadline,
                extra_days: 0.0,
            }
            .apply(&mut marks, *submitted);
        }

        terminal::print(&match self.format {
            Format::Text => feedback::text(&marks) + &feedback::replay(&marks, &self.replay()),
            Format::Json => marks.to_json(),
            Format::Gradescope => gradescope::results(
                &exam,
                &marks,
                self.scale.points.or(metadata.and_then(|it| it.points)),
            ),
        })?;
        if marks.status == Status::Fault {
            terminal::note(&format!("error: {}", marks.review[0]));
            return Ok(Exit::Fault);
        }
        if let Some((path, example)) = self.save.as_ref().zip(marks.counterexample.as_ref()) {
            files::write_new(path, &example.case_file)?;
        }
        Ok(Exit::done_if(marks.is_full()))
    }

    /// Nothing if it was interrupted.
    fn mark(&self, exam: &Exam, submission: &Submission) -> Result<Option<Marks>> {
        let sandbox = sandbox(!self.marking.unconfined)?;
        let marks = Marker::new(exam, &sandbox).map(|marker| marker.mark(submission));
        (!sandbox.is_stopped()).then_some(marks).transpose()
    }

    fn replay(&self) -> String {
        let path = self.path.to_string_lossy();
        // A lone case file has no assignment.toml with it.
        let folder = self.marking.cases.folder().join(&self.assignment);
        let is_own = folder.join(assignment::FILE).is_file();
        let name = if is_own {
            folder.to_string_lossy()
        } else {
            (&self.assignment).into()
        };
        let mut arguments = vec![
            &*path,
            "--assignment",
            &name,
            "--cases",
            feedback::CASE_FILE,
        ];
        arguments.extend(self.marking.unconfined.then_some("--unconfined"));
        Caller {
            cases: None,
            ..self.marking.cases.caller()
        }
        .command("check", &arguments)
    }
}
