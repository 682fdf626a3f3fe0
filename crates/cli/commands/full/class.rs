use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mazegrade_class::late::{Time, parse_time};
use mazegrade_class::{self as class, ADJUSTMENTS, Options};
use mazegrade_grader::text::{count, excerpt, printable};
use mazegrade_marker::{Marker, Status};

use super::marking::MarkingOptions;
use crate::exit::Exit;
use crate::options::JobsOption;
use crate::terminal;

/// More of the review queue than this is left to the report.
const MAX_LISTED: usize = 20;

/// Mark every submission in a folder, zip or mailbox
#[derive(Args)]
#[command(after_help = "Examples:
  mazegrade class samples/class --assignment rat --out marked
  mazegrade class samples/class --assignment rat --out marked --due 2027-03-01T23:59:00+08:00")]
pub(in crate::commands) struct Class {
    /// The download: a folder, a zip or a mailbox. It is never changed
    path: PathBuf,
    #[command(flatten)]
    marking: MarkingOptions,
    /// The folder for the gradebook, feedback and report. A rerun does only what is left
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// The deadline, with its time zone
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    due: Option<Time>,
    /// When each student handed in: columns `student,submitted`, with RFC 3339 times
    #[arg(long, value_name = "CSV")]
    times: Option<PathBuf>,
    /// An exported Canvas gradebook or Moodle worksheet, to fill in as a copy
    #[arg(long, value_name = "CSV")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if it has several assignments
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Open the report in a browser when done
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    jobs: JobsOption,
}

impl Class {
    pub(super) fn run(self) -> Result<Exit> {
        let exam = self.marking.exam()?;
        let sandbox = self.marking.sandbox()?;
        let options = Options {
            input: &self.path,
            out: &self.out,
            due: self.due,
            times: self.times.as_deref(),
            gradebook: self.gradebook.as_deref(),
            column: self.column.as_deref(),
        };
        let class = Marker::new(&exam, &sandbox)
            .and_then(|marker| self.jobs.run("students", |jobs| class::mark(&marker, &options, jobs)));
        if sandbox.is_stopped() {
            terminal::note("Interrupted. The finished results are saved; run the same command to go on.");
            return Ok(Exit::Interrupted);
        }
        let class = class?;
        terminal::print(&self.summary(&class))?;
        if self.open && open::that_detached(self.out.join("report.html")).is_err() {
            terminal::note("No browser could be started; open the report by hand.");
        }
        let fault = class.students.iter().find(|student| student.marks.status == Status::Fault);
        fault.inspect(|student| terminal::note(&format!("error: {}: {}", student.id, student.marks.review[0])));
        Ok(if fault.is_some() { Exit::Fault } else { Exit::Done })
    }

    fn summary(&self, class: &class::Class) -> String {
        let with = |status| class.students.iter().filter(|student| student.marks.status == status).count();
        let reused = class.students.iter().filter(|student| student.is_reused).count();
        let mut text = format!(
            "{}: {} marked, {} to review",
            count(class.students.len(), "student"),
            with(Status::Marked),
            with(Status::Review)
        );
        for (number, what) in [(with(Status::Fault), "with no mark through a fault of ours"), (reused, "reused")] {
            text.extend((number > 0).then(|| format!(", {number} {what}")));
        }
        text.push('\n');
        let queue: Vec<_> = class.students.iter().filter(|student| student.marks.status != Status::Marked).collect();
        for student in queue.iter().take(MAX_LISTED) {
            text += &format!(
                "  {} {}: {}\n",
                student.marks.status.name(),
                excerpt(&student.id, 40),
                excerpt(&student.marks.review[0], 110)
            );
        }
        text.extend(class.unclaimed.iter().take(MAX_LISTED).map(|file| format!("  belongs to nobody: {file}\n")));
        if queue.len().max(class.unclaimed.len()) > MAX_LISTED {
            text += "  The report has the rest.\n";
        }
        text.extend(class.warnings.iter().map(|warning| format!("{warning}\n")));
        text.extend(class.written.iter().map(|path| format!("wrote {}\n", printable(&path.to_string_lossy()))));
        if !queue.is_empty() {
            text += &format!(
                "Settle each review in {}, then run this again.\n",
                printable(&self.out.join(ADJUSTMENTS).to_string_lossy())
            );
        }
        text
    }
}
