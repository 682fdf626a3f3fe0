//! The second half of a run: the folder is changed.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use mazegrade_grader::files;
use mazegrade_grader::parallel::Jobs;
use mazegrade_marker::feedback::{self, CASE_FILE};
use mazegrade_marker::{Exam, Marks, round};

use crate::choice::Candidate;
use crate::decision::Stood;
use crate::examiner::{Examiner, Tools};
use crate::folder::layout::{self, ADJUSTMENTS, FEEDBACK, GRADES, REPORT, RESULT, STUDENT_FILES};
use crate::folder::{MarkingFolder, Record, Run, Saved, Writer};
use crate::grading::{Grading, Ruling};
use crate::options::Plan;
use crate::outcome::{Class, Graded};
use crate::preparation::Prepared;
use crate::roster::{Attempt, Student};
use crate::sheets::{Settlement, blank_adjustments};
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
    for private in plan.input.iter().chain([&folder.root]) {
        examiner.check_hidden(private)?;
    }
    let prepared = Prepared::read(&folder, plan, exam, jobs.threads)?;
    let tools = examiner.tools()?;
    let (writer, put_aside) = folder.begin(&paths_to_write(&prepared)?)?;
    let (root, last) = (&folder.root, &folder.record);

    // The record comes first, so that a run that is cut short can be repeated with no options.
    for (work, stored) in &prepared.works {
        writer.write(&layout::work_file(work), stored)?;
    }
    for (path, content) in &prepared.copies {
        writer.write(path, content)?;
    }
    let mut record = next_record(last, plan, exam, &prepared, &tools);
    record.save(root)?;
    if !root.join(ADJUSTMENTS).exists() {
        files::write_new(&root.join(ADJUSTMENTS), blank_adjustments()?)?;
    }

    let saved = Saved::open(root, exam, &tools)?;
    let marking = Marking {
        plan,
        exam,
        examiner,
        tools: &tools,
        prepared: &prepared,
        saved: &saved,
        writer: &writer,
    };
    let students = &prepared.roster.students;
    let mut class = Class::default();
    record.decisions.clone_from(&prepared.stray_bindings);
    for result in jobs.map(students, |student| marking.finish_student(student)) {
        let (graded, stood) = result?;
        if let Some(mut binding) = prepared
            .adjustments
            .get(&graded.id)
            .and_then(|bound| bound.binding.clone())
        {
            binding.stood = binding.stood.or(stood);
            record.decisions.push(binding);
        }
        class.students.push(graded);
    }

    class.strays.clone_from(&prepared.strays);
    class.setting = describe_setting(plan, &prepared);
    class.changes = changes::changed_marks(last, &prepared.roster, &class.students);
    class.unclaimed = prepared
        .unclaimed
        .values()
        .flatten()
        .collect::<BTreeSet<_>>()
        .into_iter()
        .cloned()
        .collect();
    class.warnings = [changes::warnings(last, &prepared.roster, plan), put_aside].concat();
    class.warnings.extend(prepared.warnings.iter().cloned());
    for (name, content) in class_files(&mut class, &prepared, exam)? {
        writer.write(name, content)?;
        class.written.push(root.join(name));
    }

    record.grades = class
        .students
        .iter()
        .map(|student| (student.id.clone(), (&student.marks).into()))
        .collect();
    if let Some(run) = record.runs.last_mut() {
        run.changes = Some(class.changes.clone());
    }
    record.save(root)?;
    writer.finish()?;
    saved.keep_only(prepared.works.keys().map(String::as_str))?;
    Ok(class)
}

/// Without what the download and the sheets gave rise to. That is for the assistant, and may name other people.
fn for_student(marks: &Marks, candidates: &[Candidate<'_>]) -> Marks {
    let is_about_the_code = |line: &String| {
        let mut own = candidates.iter().map(|candidate| &candidate.marks);
        candidates.is_empty()
            || own.any(|own| own.review.contains(line) || own.notes.contains(line))
    };
    let was_flagged = |line: &String| marks.settled.contains(line);
    let mut shown = marks.clone();
    shown.review.retain(is_about_the_code);
    // A settled review has become a note.
    shown
        .notes
        .retain(|line| is_about_the_code(line) || !was_flagged(line));
    shown
}

/// Every file that the run might write, whichever attempts turn out to count.
fn paths_to_write(prepared: &Prepared) -> Result<BTreeSet<String>> {
    let mut paths = BTreeSet::from([GRADES.to_owned(), REPORT.to_owned()]);
    paths.extend(
        prepared
            .gradebook
            .iter()
            .map(|gradebook| gradebook.file_name.to_owned()),
    );
    paths.extend(prepared.copies.keys().cloned());
    paths.extend(prepared.works.keys().map(|work| layout::work_file(work)));
    for student in &prepared.roster.students {
        paths.extend(STUDENT_FILES.map(|name| layout::student_file(&student.folder, name)));
        for attempt in &student.attempts {
            let submission = prepared.submission(attempt)?;
            paths.extend(
                layout::source_files(&student.folder, &submission)
                    .into_iter()
                    .map(|(path, _)| path),
            );
        }
    }
    Ok(paths)
}

/// The record of a run that has begun. It keeps the last run's grades, to compare with.
fn next_record(
    last: &Record,
    plan: &Plan,
    exam: &Exam,
    prepared: &Prepared,
    tools: &Tools,
) -> Record {
    let run = Run {
        date: Timestamp::now(),
        input: plan.input_name().to_owned(),
        tools: tools.clone(),
        changes: None,
    };
    let bindings = prepared
        .adjustments
        .values()
        .filter_map(|bound| bound.binding.as_ref());
    Record {
        options: plan.options.clone(),
        rubric: exam.rubric.values.clone(),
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
    files.push((REPORT, report::page(exam, class)?.into_bytes()));
    Ok(files)
}

/// What marking each student needs.
struct Marking<'a> {
    plan: &'a Plan,
    exam: &'a Exam,
    examiner: &'a dyn Examiner,
    tools: &'a Tools,
    prepared: &'a Prepared,
    saved: &'a Saved,
    writer: &'a Writer,
}

impl Marking<'_> {
    /// Marks a student and writes their files. It also gives the score if a person has let it
    /// stand.
    fn finish_student(&self, student: &Student) -> Result<(Graded, Option<Stood>)> {
        let bound = self.prepared.adjustments.get(&student.id);
        let grading = Grading {
            student,
            rubric: &self.exam.rubric,
            deadline: self.plan.options.due.as_ref(),
            ruling: bound.map(|bound| Ruling {
                adjustment: &bound.adjustment,
                reopened_by: bound.reopened_by,
            }),
            doubts: self
                .prepared
                .doubts
                .get(&student.id)
                .map_or(&[], Vec::as_slice),
        };
        let candidates = self.candidates(
            student,
            grading.decision().and_then(|decision| decision.attempt),
        )?;
        let marks = if let Some(stored) = &student.marks_without_work {
            grading.grade_without_work(stored)
        } else {
            let stood = bound.and_then(|bound| bound.binding.as_ref()?.stood.as_ref());
            let (marks, attempt) = grading.grade_against(&candidates, stood, &self.tools.build);
            for (path, text) in
                layout::source_files(&student.folder, &self.prepared.submission(attempt)?)
            {
                self.writer.write(&path, text)?;
            }
            marks
        };
        self.write_results(&student.folder, &marks, &for_student(&marks, &candidates))?;

        let stands = grading
            .decision()
            .is_some_and(|decision| decision.settlement == Some(Settlement::Stands));
        let stood = marks.score.filter(|_| stands).map(|score| Stood {
            score,
            build: self.tools.build.clone(),
        });
        let is_reused = candidates
            .iter()
            .all(|candidate| self.saved.was_there(&candidate.attempt.work));
        let Student {
            id, name, folder, ..
        } = student;
        Ok((
            Graded {
                id: id.clone(),
                name: name.clone(),
                folder: folder.clone(),
                marks,
                is_reused,
            },
            stood,
        ))
    }

    /// The attempts that could count, marked. `picked` is the number of one that a person has
    /// chosen.
    fn candidates<'a>(
        &self,
        student: &'a Student,
        picked: Option<usize>,
    ) -> Result<Vec<Candidate<'a>>> {
        let has_code = student.attempts.iter().any(|attempt| attempt.has_code);
        let mut candidates = Vec::new();
        for (number, attempt) in (1..).zip(&student.attempts) {
            if attempt.has_code || !has_code || picked == Some(number) {
                candidates.push(Candidate {
                    number,
                    attempt,
                    marks: self.marks_of(attempt)?,
                });
            }
        }
        Ok(candidates)
    }

    fn marks_of(&self, attempt: &Attempt) -> Result<Marks> {
        ensure!(!self.examiner.is_stopped(), "interrupted");
        if let Some(marks) = self.saved.load(&attempt.work) {
            return Ok(marks);
        }
        let marks = self.examiner.mark(&self.prepared.submission(attempt)?);
        ensure!(!self.examiner.is_stopped(), "interrupted");
        self.saved.save(&attempt.work, &marks)?;
        Ok(marks)
    }

    fn write_results(&self, folder: &str, marks: &Marks, for_student: &Marks) -> Result<()> {
        let replay = format!(
            "mazegrade check YOUR_FOLDER --assignment {} --cases {CASE_FILE}",
            marks.assignment
        );
        self.writer.write(
            &layout::student_file(folder, FEEDBACK),
            feedback::text(for_student, &replay),
        )?;
        if let Some(example) = &marks.counterexample {
            self.writer
                .write(&layout::student_file(folder, CASE_FILE), &example.case_file)?;
        }
        self.writer
            .write(&layout::student_file(folder, RESULT), marks.to_json())
    }
}
