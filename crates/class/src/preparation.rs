//! The first half of a run: everything is read and checked, and nothing is changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use mazegrade_grader::parallel::Jobs;
use mazegrade_grader::text::{count, excerpt};
use mazegrade_marker::{Exam, Submission, round};

use crate::copies;
use crate::decision::{Binder, Binding};
use crate::delivery::mail;
use crate::download::{Download, Platform};
use crate::folder::layout::{self, ADJUSTMENTS, Names};
use crate::folder::{MarkingFolder, Record};
use crate::gradebook::{self, Gradebook};
use crate::lateness::Lateness;
use crate::options::Plan;
use crate::outcome::Graded;
use crate::roster::{Arrivals, Attempt, Roster, Student, twin_doubts};
use crate::sheets::{Adjustment, Adjustments, Settlement, Sheet, Times};

/// A row of `adjustments.csv` that fits a student.
pub(crate) struct Bound {
    pub(crate) adjustment: Adjustment,
    /// Nothing for a row that only gives an extension.
    pub(crate) binding: Option<Binding>,
    pub(crate) reopened_by: Option<&'static str>,
}

pub(crate) struct Prepared {
    root: PathBuf,
    pub(crate) roster: Roster,
    /// Each attempt's submission as it is stored, by its name. A review reads one when it needs it.
    pub(crate) works: BTreeMap<String, Vec<u8>>,
    pub(crate) platforms: BTreeSet<Platform>,
    /// By input.
    pub(crate) unclaimed: BTreeMap<String, Vec<String>>,
    /// By id.
    pub(crate) adjustments: BTreeMap<String, Bound>,
    /// Those of the decisions that fit nobody.
    pub(crate) stray_bindings: Vec<Binding>,
    /// A sentence for each row that fits nobody.
    pub(crate) strays: Vec<String>,
    /// What else a person should know about the sheets.
    pub(crate) warnings: BTreeSet<String>,
    /// Reasons for review, by id.
    pub(crate) doubts: BTreeMap<String, Vec<String>>,
    pub(crate) gradebook: Option<Gradebook>,
    /// Where each student's feedback goes, by id.
    pub(crate) addresses: BTreeMap<String, Vec<String>>,
    /// The ids of each set of students who handed in the same code, and the notes on that by id.
    pub(crate) same_code: Vec<Vec<String>>,
    pub(crate) copy_notes: BTreeMap<String, Vec<String>>,
    /// What the folder keeps of the cases and sheets, by path.
    pub(crate) copies: BTreeMap<String, Vec<u8>>,
}

impl Prepared {
    pub(crate) fn read(
        folder: &MarkingFolder,
        plan: &Plan,
        exam: &Exam,
        threads: usize,
    ) -> Result<Self> {
        let record = &folder.record;
        let mut prepared = Self {
            root: folder.root.clone(),
            addresses: BTreeMap::new(),
            same_code: Vec::new(),
            copy_notes: BTreeMap::new(),
            roster: record.students.clone(),
            works: BTreeMap::new(),
            platforms: BTreeSet::new(),
            unclaimed: if plan.prune {
                BTreeMap::new()
            } else {
                record.unclaimed.clone()
            },
            adjustments: BTreeMap::new(),
            stray_bindings: Vec::new(),
            strays: Vec::new(),
            warnings: BTreeSet::new(),
            doubts: BTreeMap::new(),
            gradebook: None,
            copies: exam
                .files
                .iter()
                .map(|file| (layout::case_file(file), file.text.clone().into_bytes()))
                .collect(),
        };
        prepared.read_input(record, plan, exam, threads)?;
        if !plan.is_review {
            prepared.read_stored_work()?;
        }
        prepared.read_adjustments(folder, exam)?;
        prepared.read_times(plan, exam)?;
        prepared.read_gradebook(plan, exam)?;
        let twins: Vec<_> = twin_doubts(&prepared.roster.students)
            .into_iter()
            .map(|(id, doubt)| (id.into(), doubt))
            .collect();
        prepared.add_doubts(twins);
        prepared.addresses = mail::addresses(&prepared.roster, prepared.gradebook.as_ref());
        prepared.same_code = copies::groups(&prepared.roster);
        for group in &prepared.same_code {
            let note = copies::describe(group);
            for id in group {
                prepared
                    .copy_notes
                    .entry(id.clone())
                    .or_default()
                    .push(note.clone());
            }
        }
        Ok(prepared)
    }

    pub(crate) fn submission(&self, attempt: &Attempt) -> Result<Submission> {
        let submission = match self.works.get(&attempt.work) {
            Some(stored) => serde_json::from_slice(stored),
            None => serde_json::from_slice(&self.read_work(&attempt.work)?),
        };
        submission.with_context(|| format!("{} is damaged", layout::work_file(&attempt.work)))
    }

    /// Whether `adjustments.csv` still says what it did when this student was graded.
    pub(crate) fn has_row_of(&self, graded: &Graded) -> bool {
        self.adjustments
            .get(&graded.id)
            .map(|bound| bound.adjustment.digest())
            == graded.row
    }

    fn read_work(&self, work: &str) -> Result<Vec<u8>> {
        let path = self.root.join(layout::work_file(work));
        std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn add_doubts(&mut self, doubts: impl IntoIterator<Item = (String, String)>) {
        for (id, doubt) in doubts {
            let known = self.doubts.entry(id).or_default();
            if !known.contains(&doubt) {
                known.push(doubt);
            }
        }
    }

    fn read_input(
        &mut self,
        record: &Record,
        plan: &Plan,
        exam: &Exam,
        threads: usize,
    ) -> Result<()> {
        let Some(input) = &plan.input else {
            return Ok(());
        };
        let unreadable = || format!("cannot read {}", input.display());
        let Download {
            hand_ins,
            unclaimed,
        } = Download::read(input, exam).with_context(unreadable)?;
        if hand_ins.is_empty() {
            let example = unclaimed.first().map(|file| {
                format!(
                    "; files such as {file} belong to nobody. Put each student's files in a \
                     folder named for them, or use `check` for one student"
                )
            });
            bail!(
                "there is no submission in {}{}",
                input.display(),
                example.unwrap_or_default()
            );
        }
        self.platforms = hand_ins
            .iter()
            .map(|hand_in| hand_in.envelope.platform)
            .collect();
        self.unclaimed
            .insert(plan.input_name().to_owned(), unclaimed);

        let arrival = record.runs.len() + 1;
        let read = Jobs {
            threads,
            progress: &|_, _| (),
        }
        .map(&hand_ins, |hand_in| {
            Attempt::read(hand_in, exam, plan.input_name(), arrival)
        });
        let mut attempts = Vec::new();
        for (hand_in, read) in hand_ins.into_iter().zip(read) {
            let (attempt, stored) = read.with_context(unreadable)?;
            self.works.insert(attempt.work.clone(), stored);
            attempts.push((hand_in.id, attempt));
        }
        self.roster = record.students.merged(Arrivals {
            input: plan.input_name(),
            attempts,
            prune: plan.prune,
        });
        if plan.prune && !plan.has_given_input {
            self.check_pruning(&record.students, plan.input_name())?;
        }
        let kept: BTreeSet<&String> = self
            .roster
            .students
            .iter()
            .flat_map(|student| &student.attempts)
            .map(|attempt| &attempt.work)
            .collect();
        self.works.retain(|work, _| kept.contains(work));

        let mut folders = Names::default();
        record
            .students
            .students
            .iter()
            .for_each(|student| folders.reserve(&student.folder));
        for student in self
            .roster
            .students
            .iter_mut()
            .filter(|student| student.folder.is_empty())
        {
            student.folder = folders.for_id(&student.id);
        }
        Ok(())
    }

    /// The remembered input may be one late hand-in, and not the class that a person has in mind.
    fn check_pruning(&self, before: &Roster, input: &str) -> Result<()> {
        let is_from_elsewhere = |student: &&Student| {
            student
                .attempts
                .iter()
                .any(|attempt| attempt.inputs.iter().any(|other| other != input))
        };
        let pruned = before
            .students
            .iter()
            .filter(|student| self.roster.get(&student.id).is_none());
        let from_elsewhere = pruned.filter(is_from_elsewhere).count();
        ensure!(
            from_elsewhere <= self.roster.students.len(),
            "--prune would remove most of the class, who are not in {input}. Name the input \
             whose students are to stay"
        );
        Ok(())
    }

    fn read_stored_work(&mut self) -> Result<()> {
        for student in &self.roster.students {
            for work in student.attempts.iter().map(|attempt| &attempt.work) {
                if !self.works.contains_key(work) {
                    let stored = self.read_work(work).with_context(|| {
                        format!(
                            "the work of {} is gone. Give their download again",
                            student.id
                        )
                    })?;
                    self.works.insert(work.clone(), stored);
                }
            }
        }
        Ok(())
    }

    fn read_adjustments(&mut self, folder: &MarkingFolder, exam: &Exam) -> Result<()> {
        let path = folder.root.join(ADJUSTMENTS);
        if !path.exists() {
            return Ok(());
        }
        let Adjustments { by_id, strays } =
            Adjustments::read(&Sheet::read(&path, exam.rubric.encoding())?, &self.roster)?;
        let binder = Binder::new(
            &folder.record.decisions,
            &folder.record.students,
            &exam.rubric,
        );
        for adjustment in &strays {
            self.strays
                .push(stray(&adjustment.place, &adjustment.student));
            self.stray_bindings.extend(
                adjustment
                    .is_decision()
                    .then(|| binder.bind(adjustment, None)),
            );
        }
        for (id, adjustment) in by_id {
            let student = self
                .roster
                .get(&id)
                .expect("the row was matched to a student");
            let binding = adjustment
                .is_decision()
                .then(|| binder.bind(&adjustment, Some(student)));
            let reopened_by = binding
                .as_ref()
                .and_then(|binding| binding.what_changed(student, &exam.rubric));
            if reopened_by.is_none() {
                check_decision(&adjustment, student, round(exam.rubric.total()))?;
            }
            self.adjustments.insert(
                id,
                Bound {
                    adjustment,
                    binding,
                    reopened_by,
                },
            );
        }
        Ok(())
    }

    fn read_times(&mut self, plan: &Plan, exam: &Exam) -> Result<()> {
        let Some(path) = &plan.times else {
            self.roster.forget_times();
            return Ok(());
        };
        let sheet = Sheet::read(path, exam.rubric.encoding())?;
        let lateness = plan.options.due.as_ref().map(|deadline| Lateness {
            rule: exam.rubric.late,
            deadline,
            extra_days: 0.0,
        });
        let times = Times::read(&sheet, &self.roster, lateness)?;
        self.roster.set_times(&times.by_id, plan.input_name());
        self.strays
            .extend(times.strays.iter().map(|(place, id)| stray(place, id)));
        self.add_doubts(times.doubts);
        for id in times.extended {
            let has_extra_days = self
                .adjustments
                .get(&id)
                .is_some_and(|bound| bound.adjustment.extra_days.is_some());
            let is_late = lateness
                .zip(times.by_id.get(&id))
                .is_some_and(|(lateness, &time)| lateness.days_late(time) > 0);
            if is_late && !has_extra_days {
                self.add_doubts([(
                    id,
                    "Moodle shows an extension. Give its extra_days in adjustments.csv.".into(),
                )]);
            }
        }
        self.warnings.extend(times.warnings);
        self.copies.insert(layout::TIMES_COPY.into(), sheet.bytes);
        Ok(())
    }

    fn read_gradebook(&mut self, plan: &Plan, exam: &Exam) -> Result<()> {
        let Some(path) = &plan.gradebook else {
            return Ok(());
        };
        let sheet = Sheet::read(path, exam.rubric.encoding())?;
        let gradebook = gradebook::read(&sheet, plan.column(), &self.roster)?;
        self.add_doubts(gradebook.doubts.clone());
        self.warnings.extend(gradebook.warnings.iter().cloned());
        self.gradebook = Some(gradebook);
        self.copies
            .insert(layout::GRADEBOOK_COPY.into(), sheet.bytes);
        Ok(())
    }
}

fn stray(place: &str, id: &str) -> String {
    format!(
        "{} fits nobody. There is no submission: {}",
        excerpt(place, 200),
        excerpt(id, 60)
    )
}

pub(crate) fn check_decision(adjustment: &Adjustment, student: &Student, total: f64) -> Result<()> {
    let place = &adjustment.place;
    match adjustment.settlement {
        Some(Settlement::Set(score)) => {
            ensure!(
                score <= total,
                "{place}: score is `{score}`, but must be a number from 0 to {total}"
            );
        }
        Some(Settlement::Change(points)) => {
            ensure!(
                points.abs() <= total,
                "{place}: change is `{points}`, but must be from -{total} to +{total}"
            );
        }
        Some(Settlement::Stands) | None => {}
    }
    let attempts = student.attempts.len();
    if let Some(number) = adjustment.attempt.filter(|&number| number > attempts) {
        bail!(
            "{place}: attempt is `{number}`, but {} has {}",
            student.id,
            count(attempts, "attempt")
        );
    }
    Ok(())
}
