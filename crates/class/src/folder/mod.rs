//! The marking folder: the record of one marking.

mod format_1;
pub(crate) mod layout;
mod ledger;
mod record;
mod saved;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use layout::{
    CASES_COPY, GRADEBOOK_COPY, LEDGER_FILE, MAIL, OLD_EXPORTS, RECORD, SOURCES, STUDENTS,
    TIMES_COPY,
};
use ledger::Ledger;
pub(crate) use ledger::Writer;
use mazegrade_grader::files;
use mazegrade_marker::Exam;
pub(crate) use record::{Record, RecordedMark, Run};
pub(crate) use saved::Saved;

use crate::gradebook::EXPORTS;
use crate::options::{Copies, OptionChange, Plan, Request};

/// A marking folder that has been read, and not yet changed. It need not exist.
pub struct MarkingFolder {
    pub(crate) root: PathBuf,
    pub(crate) record: Record,
    ledger: Ledger,
    is_format_1: bool,
    lock: Option<File>,
}

impl MarkingFolder {
    /// Reads what the folder remembers, and keeps other runs out of it.
    pub fn open(root: &Path) -> Result<Self> {
        ensure!(
            root.is_dir() || !root.exists(),
            "{} is not a folder",
            root.display()
        );
        let lock = lock(root)?;
        let mut ledger = Ledger::read(root)?.with_context(|| {
            format!(
                "{} was not written by `class`; move it",
                root.join(LEDGER_FILE).display()
            )
        })?;
        let (record, is_format_1) = match Record::read(root)? {
            Some(record) => (record, false),
            None => {
                let record = format_1::read(root, &mut ledger)?;
                let has_students = !record.students.students.is_empty();
                (record, has_students)
            }
        };
        Ok(Self {
            root: root.to_owned(),
            record,
            ledger,
            is_format_1,
            lock,
        })
    }

    /// The options for a run: those that were given, and the remembered ones.
    pub fn plan(&self, request: Request) -> Result<Plan> {
        let shows_late_days = self
            .marks_of_format_1()
            .any(|marks| marks.days_late.is_some());
        let says_nothing_of_deadline = matches!(request.due, OptionChange::Keep);
        let plan = Plan::new(
            request,
            self.record.options.clone(),
            &self.copies(),
            &self.root,
        )?;
        ensure!(
            !(shows_late_days && says_nothing_of_deadline),
            "{} shows late days, and is from a release that remembered no options. Give --due \
             again, with --times if you used it, or give --no-due",
            self.root.display()
        );
        Ok(plan)
    }

    /// The remembered options, with no input and with the folder's own copies of the sheets.
    pub(crate) fn plan_for_review(&self) -> Plan {
        Plan::from_copies(self.record.options.clone(), self.copies())
    }

    fn copies(&self) -> Copies {
        Copies {
            cases: self.root.join(CASES_COPY),
            times: self.root.join(TIMES_COPY),
            gradebook: self.root.join(GRADEBOOK_COPY),
        }
    }

    fn marks_of_format_1(&self) -> impl Iterator<Item = &mazegrade_marker::Marks> {
        let students = self
            .record
            .students
            .students
            .iter()
            .filter(|_| self.is_format_1);
        students.filter_map(|student| student.marks_without_work.as_ref())
    }

    /// Fails if a run with these options would read its own output, or change what it reads.
    pub(crate) fn check_plan(&self, plan: &Plan, exam: &Exam) -> Result<()> {
        let root = resolved(&self.root)?;
        if let Some(input) = &plan.input {
            let input = resolved(input)?;
            ensure!(
                !root.starts_with(&input),
                "--out is inside the input, which is never changed; put it somewhere else"
            );
            for ours in [STUDENTS, SOURCES, MAIL, RECORD] {
                ensure!(
                    !input.starts_with(root.join(ours)),
                    "the input is where --out writes `{ours}`; move one of them"
                );
            }
        }
        if let Some(cases) = &plan.cases {
            ensure!(
                !root.starts_with(resolved(cases)?),
                "--out is inside the cases, and would add to them; move one of them"
            );
        }
        for export in [&plan.gradebook, &plan.times].into_iter().flatten() {
            let is_ours = EXPORTS
                .iter()
                .any(|name| resolved(export).is_ok_and(|export| export == root.join(name)));
            ensure!(
                !is_ours,
                "{} is where the filled-in copy goes; move the export",
                export.display()
            );
        }
        let has_other_points = self
            .marks_of_format_1()
            .flat_map(|marks| &marks.parts)
            .any(|part| exam.rubric.points(&part.id) != Some(part.max));
        ensure!(
            plan.has_given_cases || !has_other_points,
            "{} was marked with other points, by a release that remembered no options. Give \
             --cases again",
            self.root.display()
        );
        Ok(())
    }

    /// Begins to change the folder, unless one of `paths` or of our earlier files is someone else's
    /// by now. It also gives a sentence for each export of format 1 that is put aside.
    pub(crate) fn begin(
        &mut self,
        paths: &BTreeSet<String>,
        is_left_alone: impl Fn(&str) -> bool,
    ) -> Result<(Writer, Vec<String>)> {
        let left_alone = self.ledger.split_off(is_left_alone);
        self.ledger.check(&self.root, paths)?;
        if self.lock.is_none() {
            fs::create_dir_all(&self.root)
                .with_context(|| format!("cannot create {}", self.root.display()))?;
            self.lock = lock(&self.root)?;
        }
        // Nothing proves that these are ours, so their content is kept.
        let mut put_aside = Vec::new();
        for name in EXPORTS
            .into_iter()
            .filter(|name| self.is_format_1 && self.ledger.has(name))
        {
            let (export, copy) = (self.root.join(name), self.root.join(OLD_EXPORTS).join(name));
            files::write(
                &copy,
                fs::read(&export).with_context(|| format!("cannot read {}", export.display()))?,
            )?;
            put_aside.push(format!(
                "The earlier {name} is now {}. --gradebook fills in a new one.",
                copy.display()
            ));
        }
        Ok((
            std::mem::take(&mut self.ledger).into_writer(&self.root, left_alone)?,
            put_aside,
        ))
    }
}

/// Nothing if the folder is not there yet, or the system cannot lock one.
fn lock(root: &Path) -> Result<Option<File>> {
    let Ok(folder) = File::open(root) else {
        return Ok(None);
    };
    match folder.try_lock() {
        Ok(()) => Ok(Some(folder)),
        Err(TryLockError::WouldBlock) => bail!(
            "another `class` is marking into {}; wait for it",
            root.display()
        ),
        Err(TryLockError::Error(_)) => Ok(None),
    }
}

/// An absolute path with no links in it, as far as it exists.
fn resolved(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let through = |folder: &Path| {
        Some(
            folder
                .canonicalize()
                .ok()?
                .join(absolute.strip_prefix(folder).ok()?),
        )
    };
    Ok(absolute
        .ancestors()
        .find_map(through)
        .unwrap_or(absolute.clone()))
}
