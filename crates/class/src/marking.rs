//! The second half of a run: the folder is changed.

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::Timestamp;
use mazegrade_grader::files;
use mazegrade_grader::parallel::Jobs;
use mazegrade_marker::{Exam, Status, reproduction_paths, round};

use crate::decision::Settled;
use crate::delivery::upload;
use crate::examiner::Examiner;
use crate::folder::layout::{self, ADJUSTMENTS, GRADES, RECORD, REPORT, STUDENT_FILES};
use crate::folder::{MarkingFolder, Record, Run, Saved};
use crate::options::Plan;
use crate::outcome::{Class, Graded};
use crate::preparation::Prepared;
use crate::roster::Student;
use crate::sheets::blank_adjustments;
use crate::student_marking::Marking;
use crate::{changes, gradebook, report};

/// Marks every attempt that has no saved result, and writes all the output. Bad input changes
/// nothing.
pub fn mark(
    mut folder: MarkingFolder,
    plan: &Plan,
    exam: &Exam,
    examiner: &dyn Examiner,
    jobs: Jobs<'_>,
) -> Result<Class> {
    folder.check_plan(plan, exam)?;
    for private in [&plan.input, &plan.times, &plan.gradebook]
        .into_iter()
        .flatten()
        .chain([&folder.root])
    {
        examiner.check_hidden(private)?;
    }
    let prepared = Prepared::read(&folder, plan, exam, jobs.threads)?;
    let tools = examiner.tools()?;
    let saved = Saved::open(&folder.root, Saved::setting_of(exam, &tools)?);
    let marking = Marking {
        plan,
        exam,
        examiner: Some(examiner),
        tools: &tools,
        prepared: &prepared,
        saved: &saved,
    };
    let class = Pass {
        marking,
        scope: Scope::Everything,
        jobs,
    }
    .run(&mut folder)?;
    saved.keep_only(prepared.works.keys().map(String::as_str))?;
    Ok(class)
}

/// Which files a pass writes.
pub(crate) enum Scope {
    Everything,
    /// Only what a decision can change, and nothing of the students whose rows are as before.
    Decisions {
        unchanged: Vec<Graded>,
    },
}

/// One pass over the class.
pub(crate) struct Pass<'a> {
    pub(crate) marking: Marking<'a>,
    pub(crate) scope: Scope,
    pub(crate) jobs: Jobs<'a>,
}

impl Pass<'_> {
    /// The folder has its new record afterwards.
    pub(crate) fn run(self, folder: &mut MarkingFolder) -> Result<Class> {
        let Self {
            marking,
            scope,
            jobs,
        } = self;
        let Marking {
            plan,
            exam,
            prepared,
            ..
        } = marking;
        let (is_whole, mut students) = match scope {
            Scope::Everything => (true, Vec::new()),
            Scope::Decisions { unchanged } => (false, unchanged),
        };
        let done: BTreeSet<&str> = students
            .iter()
            .map(|student| student.folder.as_str())
            .collect();
        let is_left_alone = |path: &str| {
            !is_whole && path.starts_with(RECORD)
                || layout::owner_of(path).is_some_and(|owner| done.contains(owner))
        };
        let to_do: Vec<&Student> = prepared
            .roster
            .students
            .iter()
            .filter(|student| !done.contains(student.folder.as_str()))
            .collect();
        let mut paths = paths_to_write(prepared, exam, &to_do)?;
        paths.retain(|path| !is_left_alone(path));
        let (writer, put_aside) = folder.begin(&paths, is_left_alone)?;
        let (root, last) = (&folder.root, &folder.record);

        let mut record = next_record(last, &marking);
        if is_whole {
            // The record comes first, so that a run that is cut short can be repeated with no options.
            for (work, stored) in &prepared.works {
                writer.write(&layout::work_file(work), stored)?;
            }
            for (path, content) in &prepared.copies {
                writer.write(path, content)?;
            }
            record.save(root)?;
        }
        if !root.join(ADJUSTMENTS).exists() {
            files::write_new(&root.join(ADJUSTMENTS), blank_adjustments()?)?;
        }

        let first_date = record.runs[0].date;
        for graded in jobs.map(&to_do, |student| {
            marking.finish(student, &writer, first_date)
        }) {
            students.push(graded?);
        }
        students.sort_by(|a, b| a.id.cmp(&b.id));
        let mut class = summarise(students, last, plan, prepared);
        class.warnings.extend(put_aside);
        // Looking at the desk is no run.
        if !is_whole && class.changes.is_empty() {
            record.runs.pop();
            class.changes = record
                .runs
                .last()
                .and_then(|run| run.changes.clone())
                .unwrap_or_default();
        }
        for (name, content) in class_files(&mut class, prepared, exam)? {
            writer.write(name, content)?;
            class.written.push(root.join(name));
        }
        let has_drafts = !prepared.addresses.is_empty();
        class
            .written
            .extend(has_drafts.then(|| root.join(layout::MAIL)));

        complete_record(&mut record, &class, &marking);
        record.save(root)?;
        writer.finish()?;
        folder.record = record;
        Ok(class)
    }
}

fn summarise(students: Vec<Graded>, last: &Record, plan: &Plan, prepared: &Prepared) -> Class {
    let unclaimed: BTreeSet<&String> = prepared.unclaimed.values().flatten().collect();
    let mut warnings = changes::warnings(&prepared.roster, plan);
    warnings.extend(prepared.warnings.iter().cloned());
    Class {
        strays: prepared.strays.clone(),
        setting: describe_setting(plan, prepared),
        changes: changes::changed_marks(last, &prepared.roster, &students),
        students,
        unclaimed: unclaimed.into_iter().cloned().collect(),
        copies: prepared.same_code.clone(),
        warnings,
        written: Vec::new(),
    }
}

/// Every file that the run might write, whichever attempts turn out to count.
fn paths_to_write(
    prepared: &Prepared,
    exam: &Exam,
    students: &[&Student],
) -> Result<BTreeSet<String>> {
    let mut paths = BTreeSet::from([GRADES.to_owned(), REPORT.to_owned()]);
    paths.extend(
        prepared
            .gradebook
            .iter()
            .map(|gradebook| gradebook.file_name.to_owned()),
    );
    paths.extend(
        upload::names(&prepared.roster)
            .into_iter()
            .map(str::to_owned),
    );
    paths.extend(prepared.copies.keys().cloned());
    paths.extend(prepared.works.keys().map(|work| layout::work_file(work)));
    let reproduction = reproduction_paths(exam);
    for Student {
        id,
        folder,
        attempts,
        ..
    } in students
    {
        paths.extend(STUDENT_FILES.map(|name| layout::student_file(folder, name)));
        paths.extend(
            reproduction
                .iter()
                .map(|path| layout::reproduction_file(folder, path)),
        );
        paths.extend(
            prepared
                .addresses
                .contains_key(id)
                .then(|| layout::mail_file(folder)),
        );
        for attempt in attempts {
            let submission = prepared.submission(attempt)?;
            paths.extend(
                layout::source_files(folder, &submission)
                    .into_iter()
                    .map(|(path, _)| path),
            );
        }
    }
    Ok(paths)
}

/// The record of a run that has begun. It keeps the last run's grades, to compare with.
fn next_record(last: &Record, marking: &Marking<'_>) -> Record {
    let Marking {
        plan,
        exam,
        prepared,
        ..
    } = marking;
    let run = Run {
        date: Timestamp::now(),
        input: plan.input_name().to_owned(),
        tools: marking.tools.clone(),
        changes: None,
    };
    let bindings = prepared
        .adjustments
        .values()
        .filter_map(|bound| bound.binding.as_ref());
    Record {
        options: plan.options.clone(),
        origin: exam.origin.clone(),
        rubric: exam.rubric.values.clone(),
        rubric_is_built_in: exam.rubric.is_built_in,
        setting: marking.saved.setting.clone(),
        runs: last.runs.iter().cloned().chain([run]).collect(),
        grades: last.grades.clone(),
        decisions: prepared
            .stray_bindings
            .iter()
            .chain(bindings)
            .cloned()
            .collect(),
        unclaimed: prepared.unclaimed.clone(),
        students: prepared.roster.clone(),
    }
}

/// Adds what the run has given.
fn complete_record(record: &mut Record, class: &Class, marking: &Marking<'_>) {
    let (prepared, build) = (marking.prepared, &marking.tools.build);
    record.decisions.clone_from(&prepared.stray_bindings);
    for graded in &class.students {
        if let Some(mut binding) = prepared
            .adjustments
            .get(&graded.id)
            .and_then(|bound| bound.binding.clone())
        {
            binding.stood = binding.stood.or(graded.stood.clone());
            // Another build may have other words for the same reasons.
            let known = binding.settled.take().filter(|it| it.build == *build);
            let has_applied = graded.marks.status == Status::Marked;
            binding.settled = known.or(has_applied.then(|| Settled {
                reasons: graded.marks.settled.clone(),
                build: build.clone(),
            }));
            record.decisions.push(binding);
        }
    }
    record.grades = class
        .students
        .iter()
        .map(|student| (student.id.clone(), (&student.marks).into()))
        .collect();
    if let Some(run) = record.runs.last_mut() {
        run.changes = Some(class.changes.clone());
    }
}

fn describe_setting(plan: &Plan, prepared: &Prepared) -> Vec<String> {
    let platforms: Vec<&str> = prepared
        .platforms
        .iter()
        .map(|platform| platform.description())
        .collect();
    let recognised = (!platforms.is_empty())
        .then(|| format!("The input was read as {}.", platforms.join(", and ")));
    plan.reminders.iter().cloned().chain(recognised).collect()
}

/// The name and content of each file for the whole class. What a gradebook has to say is added to
/// the warnings.
fn class_files(
    class: &mut Class,
    prepared: &Prepared,
    exam: &Exam,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut files = vec![(
        GRADES,
        gradebook::grades_csv(&class.students, exam.parts())?,
    )];
    if let Some(gradebook) = &prepared.gradebook {
        let (content, warnings) = gradebook.fill(&class.students, round(exam.rubric.total()))?;
        class.warnings.extend(warnings);
        files.push((gradebook.file_name, content));
    }
    let is_in_review = |student: &Graded| student.marks.status == Status::Review;
    if class.students.iter().any(is_in_review) {
        let zips = upload::names(&prepared.roster).into_iter();
        let notes = zips
            .map(|zip| format!("{zip} gets a student's feedback once you settle their review."));
        class.warnings.extend(notes);
    }
    files.extend(upload::zips(&prepared.roster, &class.students)?);
    files.push((REPORT, report::page(exam, class)?.into_bytes()));
    Ok(files)
}
