mod summary;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mazegrade_class::{Deadline, MarkingFolder, OptionChange, REPORT, Request};
use mazegrade_grader::Suite;
use mazegrade_marker::{Marker, Status};

use super::marking::{MarkingOptions, load_exam, sandbox};
use crate::exit::Exit;
use crate::options::{BUILT_IN, JobsOption, open_suite};
use crate::terminal;

/// Mark every submission in a download. The output folder remembers the options
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade class samples/class --assignment rat --out marked
  mazegrade class --out marked --due '2027-03-01T23:59[Asia/Shanghai]'
  mazegrade class --out marked")]
pub(in crate::commands) struct Class {
    /// The download: a folder, a zip, a tar or a mailbox. It is never changed
    path: Option<PathBuf>,
    /// `rat`, `traversal`, or the name of your own assignment's folder
    #[arg(long, short, value_name = "NAME")]
    assignment: Option<String>,
    #[command(flatten)]
    marking: MarkingOptions,
    /// The marking folder, for the gradebook, feedback and report. A rerun does only what is left
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// The deadline, with its time zone
    #[arg(long, value_name = "TIME")]
    due: Option<Deadline>,
    /// Forget the deadline
    #[arg(long, conflicts_with = "due")]
    no_due: bool,
    /// When each student handed in: columns `student,submitted`, or a Moodle worksheet in English
    #[arg(long, value_name = "CSV")]
    times: Option<PathBuf>,
    /// Forget the times
    #[arg(long, conflicts_with = "times")]
    no_times: bool,
    /// An exported Canvas gradebook or Moodle worksheet, to fill in as a copy
    #[arg(long, value_name = "CSV")]
    gradebook: Option<PathBuf>,
    /// Forget the gradebook, and remove its filled-in copy
    #[arg(long, conflicts_with = "gradebook")]
    no_gradebook: bool,
    /// The gradebook's column to fill, if it has several assignments
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Remove the students and attempts that are not in the input
    #[arg(long)]
    prune: bool,
    /// Open the report in a browser when done
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    jobs: JobsOption,
}

fn update<T: Clone>(given: Option<&T>, forget: bool) -> OptionChange<T> {
    if forget {
        OptionChange::Forget
    } else {
        given.cloned().into()
    }
}

impl Class {
    pub(super) fn run(self) -> Result<Exit> {
        let folder = MarkingFolder::open(&self.out)?;
        let plan = folder.plan(self.request())?;
        let suite = plan
            .cases
            .as_deref()
            .map_or_else(|| Ok(Suite::built_in(BUILT_IN)), open_suite)?;
        let exam = load_exam(suite, &plan.assignment)?;
        let sandbox = sandbox(!self.marking.unconfined)?;
        let class = Marker::new(&exam, &sandbox).and_then(|marker| {
            self.jobs.run("students", |jobs| {
                mazegrade_class::mark(folder, &plan, &exam, &marker, jobs)
            })
        });
        if sandbox.is_stopped() {
            terminal::note(
                "Interrupted. The finished results are saved; run the same command to go on.",
            );
            return Ok(Exit::Interrupted);
        }
        let class = class?;
        terminal::print(&summary::text(
            &class,
            &self.out,
            &self.marking.cases.caller().program,
        ))?;
        if self.open && open::that_detached(self.out.join(REPORT)).is_err() {
            terminal::note("No browser could be started; open the report by hand.");
        }
        let Some(fault) = class
            .students
            .iter()
            .find(|student| student.marks.status == Status::Fault)
        else {
            return Ok(Exit::Done);
        };
        terminal::note(&format!("error: {}: {}", fault.id, fault.marks.review[0]));
        Ok(Exit::Fault)
    }

    fn request(&self) -> Request {
        let cases = &self.marking.cases;
        Request {
            input: self.path.clone(),
            assignment: self.assignment.clone(),
            cases: cases.cases.clone(),
            default_cases: Some(cases.folder()).filter(|folder| folder.is_dir()),
            due: update(self.due.as_ref(), self.no_due),
            times: update(self.times.as_ref(), self.no_times),
            gradebook: update(self.gradebook.as_ref(), self.no_gradebook),
            column: self.column.clone(),
            prune: self.prune,
        }
    }
}
