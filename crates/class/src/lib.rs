//! Marks a whole class: the download goes in, and the gradebook, feedback and report come out.

mod folders;
mod gradebook;
mod graded;
pub mod gradescope;
mod html;
mod inputs;
pub mod late;
mod names;
mod roster;
mod store;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub use graded::Graded;
use mazegrade_grader::files;
use mazegrade_grader::parallel::Jobs;
use mazegrade_grader::text::excerpt;

use gradebook::Export;
use inputs::Adjustment;
use late::Time;
use mazegrade_marker::{LateRule, Marker, Submission};
use roster::{Attempt, Roster, Student};
use store::Store;

/// The file in the output folder that gives extensions and a person's own marks.
pub const ADJUSTMENTS: &str = "adjustments.csv";

/// What to mark, and where the results go.
#[derive(Debug)]
pub struct Options<'a> {
    /// A folder, zip or mailbox. It is never changed.
    pub input: &'a Path,
    /// The output folder.
    pub out: &'a Path,
    /// The deadline.
    pub due: Option<Time>,
    /// A CSV file of `student,submitted`.
    pub times: Option<&'a Path>,
    /// A Canvas gradebook or Moodle worksheet to fill in.
    pub gradebook: Option<&'a Path>,
    /// The column of `gradebook` to fill.
    pub column: Option<&'a str>,
}

/// A marked class.
#[derive(Debug)]
pub struct Class {
    /// Sorted by id.
    pub students: Vec<Graded>,
    /// The files that belong to nobody.
    pub unclaimed: Vec<String>,
    /// What else a person should know.
    pub warnings: Vec<String>,
    /// The files for the whole class that were written.
    pub written: Vec<PathBuf>,
}

struct Run<'a> {
    marker: &'a Marker<'a>,
    store: Store,
    due: Option<Time>,
    times: BTreeMap<String, Time>,
    adjustments: BTreeMap<String, Adjustment>,
}

/// Marks every student who has no saved result, and writes all the output.
pub fn mark(marker: &Marker<'_>, options: &Options<'_>, jobs: Jobs<'_>) -> Result<Class> {
    let (exam, out) = (marker.exam, options.out);
    let Roster { students, unclaimed } = Roster::read(options.input, exam)?;
    let first_file = unclaimed
        .first()
        .map(|file| format!("; files such as {file} belong to nobody. For one student's files, use `check`"));
    ensure!(
        !students.is_empty(),
        "there is no submission in {}{}",
        options.input.display(),
        first_file.unwrap_or_default()
    );
    check_apart(options.input, out)?;
    [options.input, out].into_iter().try_for_each(|private| marker.check_hidden(private))?;
    let times = options.times.map(|path| inputs::read_times(path, exam)).transpose()?.unwrap_or_default();
    let export = options.gradebook.map(|path| Export::read(path, options.column, exam)).transpose()?;
    if let Some((path, export)) = options.gradebook.zip(export.as_ref()) {
        let copy = out.join(export.file_name());
        ensure!(
            copy.canonicalize().ok() != Some(path.canonicalize()?),
            "{} is where the filled-in copy goes; move the export",
            copy.display()
        );
    }
    let adjustments = out.join(ADJUSTMENTS);
    if !adjustments.exists() {
        files::write_new(&adjustments, inputs::blank_adjustments()?)?;
    }
    let run = Run {
        marker,
        store: Store::new(out, marker)?,
        due: options.due,
        times,
        adjustments: inputs::read_adjustments(&adjustments, exam)?,
    };

    let folders = store::folder_names(students.iter().map(|student| student.id.as_str()));
    let work: Vec<(&Student, String)> = students.iter().zip(folders).collect();
    let graded: Vec<Graded> =
        jobs.map(&work, |(student, folder)| run.grade(student, folder)).into_iter().collect::<Result<_>>()?;
    run.store.keep_only(
        &graded.iter().map(|student| student.folder.as_str()).collect(),
        &graded.iter().map(|student| student.key.as_str()).collect(),
    )?;

    let mut class = Class { warnings: run.warnings(&students), students: graded, unclaimed, written: Vec::new() };
    let mut outputs = vec![("grades.csv", gradebook::grades_csv(&class.students, marker.parts())?)];
    if let Some(export) = export {
        outputs.push((export.file_name(), export.fill(&class.students, &mut class.warnings)?));
    }
    outputs.push((
        "report.html",
        html::report(exam, &class.students, &class.unclaimed, &class.warnings, marker.parts())?.into_bytes(),
    ));
    for (name, content) in outputs {
        files::write(&out.join(name), content)?;
        class.written.push(out.join(name));
    }
    Ok(class)
}

fn check_apart(input: &Path, out: &Path) -> Result<()> {
    let input = input.canonicalize()?;
    let out = std::path::absolute(out)?;
    let existing = out
        .ancestors()
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(out.strip_prefix(folder).ok()?)))
        .unwrap_or(out);
    ensure!(!existing.starts_with(&input), "--out is inside the input, which is never changed; put it somewhere else");
    ensure!(
        !input.starts_with(existing.join("students")),
        "the input is where --out writes its `students` folder; move one of them"
    );
    Ok(())
}

impl Run<'_> {
    fn grade(&self, student: &Student, folder: &str) -> Result<Graded> {
        ensure!(!self.marker.sandbox.is_stopped(), "interrupted");
        let (exam, adjustment) = (self.marker.exam, self.adjustments.get(&student.id));
        let due = self.due.map(|due| adjustment.map_or(due, |adjustment| adjustment.extend(due)));
        let Choice { attempt, note, doubt } = choose(student, due, exam.late_rule());
        let submission = Submission::gather(attempt.map_or(&[], |attempt| &attempt.entries), exam);
        let key = self.store.key(&submission);
        let saved = self.store.load(&key);
        let is_reused = saved.is_some();
        let mut marks = saved.unwrap_or_else(|| self.marker.mark(&submission));
        ensure!(!self.marker.sandbox.is_stopped(), "interrupted");
        if !is_reused {
            self.store.save(&key, &marks)?;
        }

        student.review.iter().cloned().chain(doubt).for_each(|reason| marks.flag(reason));
        marks.notes.extend(student.notes.iter().cloned().chain(note));
        if let Some(due) = due {
            let submitted = self.times.get(&student.id).copied().or(attempt.and_then(|attempt| attempt.received));
            late::apply(exam.late_rule(), &mut marks, due, submitted);
        }
        adjustment.inspect(|adjustment| adjustment.apply(&mut marks));
        self.store.write_student(folder, &marks)?;
        Ok(Graded {
            id: student.id.clone(),
            name: student.name.clone(),
            folder: folder.to_owned(),
            marks,
            is_reused,
            key,
        })
    }

    fn warnings(&self, students: &[Student]) -> Vec<String> {
        let lists =
            [("--times", self.times.keys().collect::<Vec<_>>()), (ADJUSTMENTS, self.adjustments.keys().collect())];
        let unknown = lists.into_iter().filter_map(|(source, ids)| {
            let is_unknown = |id: &&String| students.binary_search_by(|student| student.id.cmp(id)).is_err();
            let unknown: Vec<String> = ids.into_iter().filter(is_unknown).map(|id| excerpt(id, 60)).collect();
            (!unknown.is_empty()).then(|| format!("In {source}, but with no submission: {}.", unknown.join("; ")))
        });
        let unused =
            (self.due.is_none() && !self.times.is_empty()).then(|| "--times has no effect without --due.".to_owned());
        unknown.chain(unused).collect()
    }
}

struct Choice<'a> {
    attempt: Option<&'a Attempt>,
    note: Option<String>,
    /// Why the choice may be wrong.
    doubt: Option<String>,
}

/// The latest attempt that has work in it and is not too late to be accepted.
fn choose(student: &Student, due: Option<Time>, rule: LateRule) -> Choice<'_> {
    let is_accepted =
        |attempt: &Attempt| due.zip(attempt.received).is_none_or(|(due, received)| late::accepts(rule, due, received));
    let rank = |attempt: &&Attempt| (attempt.has_work, is_accepted(attempt), attempt.received, attempt.label.len());
    let attempt = student.attempts.values().max_by_key(rank);
    let with_work: Vec<&Attempt> = student.attempts.values().filter(|attempt| attempt.has_work).collect();
    let is_ordered =
        with_work.iter().all(|attempt| attempt.received.is_some()) || with_work.iter().all(|attempt| attempt.is_dated);
    let describe = |attempt: &Attempt| {
        excerpt(&attempt.label, 100) + &attempt.received.map(|time| format!(", received {time}")).unwrap_or_default()
    };
    let (chosen, count) = (attempt.map(describe).unwrap_or_default(), student.attempts.len());
    let all = || with_work.iter().map(|attempt| describe(attempt)).collect::<Vec<_>>().join("; ");
    Choice {
        attempt,
        note: (count > 1).then(|| {
            format!("Of {count} attempts, the latest accepted one counts: {chosen}. Those with code are: {}.", all())
        }),
        doubt: (with_work.len() > 1 && !is_ordered)
            .then(|| format!("No trusted time says which attempt is the latest: {}. The mark is for {chosen}.", all())),
    }
}
