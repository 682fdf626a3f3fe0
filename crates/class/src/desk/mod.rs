//! The review desk: a person's decisions, written into a marking folder one at a time.
//!
//! It runs no code and reads only the folder, so nothing but a decision can change a mark.

mod page;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mazegrade_grader::files;
use mazegrade_grader::parallel::Jobs;
use mazegrade_marker::{Exam, Marks, Status, round};
use serde::Deserialize;

use crate::digest;
use crate::examiner::Tools;
use crate::folder::layout::{ADJUSTMENTS, CASES_COPY};
use crate::folder::{MarkingFolder, Saved};
use crate::marking::{Pass, Scope};
use crate::options::Plan;
use crate::outcome::Class;
use crate::preparation::{Bound, Prepared, check_decision};
use crate::report;
use crate::roster::Student;
use crate::sheets::{Adjustment, Settlement, Sheet, Typed, with_row};
use crate::student_marking::{Assessment, Marking};

/// What a person has chosen for one student. The numbers are as they were typed.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Decision {
    /// The student's id.
    pub id: String,
    /// Stands for the work and the row that the person was shown.
    pub seen: String,
    /// The columns of `adjustments.csv`.
    #[serde(flatten)]
    typed: Typed,
}

/// A marking folder that is being reviewed. It is locked only while it is read or written.
pub struct Desk {
    root: PathBuf,
    exam: Exam,
    /// The digest that the results are saved under.
    setting: String,
    class: Class,
    /// How many runs the folder had when `class` was made.
    runs: usize,
}

/// The folder as it is now.
struct Reading {
    folder: MarkingFolder,
    plan: Plan,
    prepared: Prepared,
    saved: Saved,
    tools: Tools,
}

impl Desk {
    /// `load_exam` is given the folder's own copy of the cases, and the assignment's name.
    pub fn open(root: &Path, load_exam: impl FnOnce(&Path, &str) -> Result<Exam>) -> Result<Self> {
        let record = MarkingFolder::open(root)?.record;
        let (Some(assignment), Some(last)) = (&record.options.assignment, record.runs.last())
        else {
            bail!(
                "{0} has no record of a marking. Run `class DOWNLOAD --out {0}` first",
                root.display()
            );
        };
        ensure!(
            last.changes.is_some(),
            "the last run did not finish. Run `class --out {}` first",
            root.display()
        );
        let mut exam = load_exam(&root.join(CASES_COPY), assignment)?;
        exam.rubric.is_built_in = record.rubric_is_built_in;
        exam.origin = record.origin;
        let mut desk = Self {
            root: root.to_owned(),
            exam,
            setting: record.setting,
            class: Class::default(),
            runs: 0,
        };
        desk.update(desk.read()?)?;
        Ok(desk)
    }

    /// How many students a person must still look at.
    pub fn unsettled(&self) -> usize {
        let students = self.class.students.iter();
        students
            .filter(|student| student.marks.status != Status::Marked)
            .count()
    }

    /// The report with the desk's controls, after any edit by hand.
    pub fn page(&mut self) -> Result<String> {
        self.update(self.read()?)?;
        report::desk_page(&self.exam, &self.class)
    }

    /// One student's result, code and attempts, and the form for a decision.
    pub fn student(&mut self, id: &str) -> Result<String> {
        let mut reading = self.read()?;
        if self.is_behind(&reading) {
            self.update(reading)?;
            reading = self.read()?;
        }
        page::student(self, &reading, reading.student(id)?)
    }

    /// The marks that a decision would give. Nothing is written.
    pub fn preview(&self, decision: &Decision) -> Result<Marks> {
        let reading = self.read()?;
        let (student, adjustment) = reading.row_for(decision, &self.exam)?;
        Ok(reading.assess_under(&self.exam, student, adjustment)?.marks)
    }

    /// Writes the decision into `adjustments.csv`, and then all that follows from it.
    pub fn decide(&mut self, decision: &Decision) -> Result<Marks> {
        let mut reading = self.read()?;
        let (student, adjustment) = reading.row_for(decision, &self.exam)?;
        let marks = reading
            .assess_under(&self.exam, student, adjustment.clone())?
            .marks;
        ensure!(
            marks.score.is_some(),
            "there is no mark to let stand or change; set a score"
        );

        let path = self.root.join(ADJUSTMENTS);
        let sheet = path
            .exists()
            .then(|| Sheet::read(&path, self.exam.rubric.encoding()))
            .transpose()?;
        let line = reading
            .prepared
            .adjustments
            .get(&decision.id)
            .map(|bound| bound.adjustment.line);
        files::write(&path, with_row(sheet.as_ref(), line, &adjustment)?)?;

        // The same words as in a decision that was set aside are a new decision.
        let row = adjustment.digest();
        reading
            .folder
            .record
            .decisions
            .retain(|binding| !binding.is_for(&row));
        reading.prepared = Prepared::read(&reading.folder, &reading.plan, &self.exam, 1)?;
        self.class
            .students
            .retain(|student| student.id != decision.id);
        self.update(reading)?;
        Ok(marks)
    }

    fn read(&self) -> Result<Reading> {
        let folder = MarkingFolder::open(&self.root)?;
        let record = &folder.record;
        ensure!(
            record.setting == self.setting,
            "the class has been marked with other cases or tools. Start `review` again"
        );
        let plan = folder.plan_for_review();
        let prepared = Prepared::read(&folder, &plan, &self.exam, 1)?;
        let saved = Saved::open(&self.root, self.setting.clone());
        for student in &record.students.students {
            let has_mark = record
                .grades
                .get(&student.id)
                .is_some_and(|mark| mark.status != Status::Fault);
            let is_saved = student
                .contenders()
                .all(|(_, attempt)| saved.was_there(&attempt.work));
            // A set score may stand in for the mark that a fault prevented.
            let settlement = prepared
                .adjustments
                .get(&student.id)
                .and_then(|bound| bound.adjustment.settlement);
            ensure!(
                is_saved || !has_mark || matches!(settlement, Some(Settlement::Set(_))),
                "the saved result of {} is gone. Run `class --out {}` first",
                student.id,
                self.root.display()
            );
        }
        let tools = record
            .runs
            .last()
            .context("the folder has no run")?
            .tools
            .clone();
        Ok(Reading {
            folder,
            plan,
            prepared,
            saved,
            tools,
        })
    }

    fn is_behind(&self, reading: &Reading) -> bool {
        let students = &self.class.students;
        reading.folder.record.runs.len() != self.runs
            || students.len() != reading.prepared.roster.students.len()
            || !students
                .iter()
                .all(|student| reading.prepared.has_row_of(student))
    }

    /// Writes again whatever belongs to a student whose row has changed.
    fn update(&mut self, reading: Reading) -> Result<()> {
        if !self.is_behind(&reading) {
            return Ok(());
        }
        let mut unchanged = std::mem::take(&mut self.class.students);
        let is_our_run = reading.folder.record.runs.len() == self.runs;
        unchanged.retain(|student| is_our_run && reading.prepared.has_row_of(student));
        let Reading {
            mut folder,
            plan,
            prepared,
            saved,
            tools,
        } = reading;
        let marking = Marking {
            plan: &plan,
            exam: &self.exam,
            examiner: None,
            tools: &tools,
            prepared: &prepared,
            saved: &saved,
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let pass = Pass {
            marking,
            scope: Scope::Decisions { unchanged },
            jobs: Jobs {
                threads,
                progress: &|_, _| (),
            },
        };
        self.class = pass.run(&mut folder)?;
        self.runs = folder.record.runs.len();
        Ok(())
    }
}

impl Reading {
    fn student(&self, id: &str) -> Result<&Student> {
        self.prepared
            .roster
            .get(id)
            .with_context(|| format!("there is no student {id}. Reload the page"))
    }

    /// It changes with the student's work and their row.
    fn seen(&self, student: &Student) -> String {
        let row = self
            .prepared
            .adjustments
            .get(&student.id)
            .map(|bound| bound.adjustment.digest());
        digest::of_pieces([
            student.fingerprint(),
            student.name.clone(),
            row.unwrap_or_default(),
        ])
    }

    /// The student's row with the decision in it. An extension stays, with its reason.
    fn row_for(&self, decision: &Decision, exam: &Exam) -> Result<(&Student, Adjustment)> {
        let student = self.student(&decision.id)?;
        ensure!(
            decision.seen == self.seen(student),
            "this student's work or row has changed since it was shown. Open it again"
        );
        let earlier = self
            .prepared
            .adjustments
            .get(&student.id)
            .map(|bound| &bound.adjustment);
        let adjustment = Adjustment::from_typed(&student.id, &decision.typed, earlier)?;
        check_decision(&adjustment, student, round(exam.rubric.total()))?;
        Ok((student, adjustment))
    }

    fn assess<'s>(
        &self,
        exam: &Exam,
        student: &'s Student,
        bound: Option<&Bound>,
    ) -> Result<Assessment<'s>> {
        let Self {
            plan,
            prepared,
            saved,
            tools,
            ..
        } = self;
        Marking {
            plan,
            exam,
            examiner: None,
            tools,
            prepared,
            saved,
        }
        .assess(student, bound)
    }

    fn assess_under<'s>(
        &self,
        exam: &Exam,
        student: &'s Student,
        adjustment: Adjustment,
    ) -> Result<Assessment<'s>> {
        self.assess(
            exam,
            student,
            Some(&Bound {
                adjustment,
                binding: None,
                reopened_by: None,
            }),
        )
    }
}
