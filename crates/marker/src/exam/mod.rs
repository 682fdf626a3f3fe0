//! The cases that count toward marks, the rubric, and points.

mod fairness;
mod points;
mod rubric;
mod trial;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use mazegrade_core::{Assignment, Rules};
use mazegrade_grader::text::count;
use mazegrade_grader::{Case, Problem, Problems, Suite, judge};
pub(crate) use points::weightiest_failed;
pub use rubric::{Counting, LateRule, Rubric};
pub(crate) use trial::Trial;

use crate::Marks;
use crate::language::Language;
use crate::source::SourceFile;

/// What an assignment asks of students, besides the rules of its mazes.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) title: &'static str,
    pub(crate) language: &'static Language,
    /// The ids of the rubric's parts, in the handout's order.
    pub(crate) parts: &'static [&'static str],
    /// The part for the search itself. A zero for it goes to review.
    pub(crate) main_part: &'static str,
}

/// A case that does not count toward marks.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Excluded {
    pub(crate) id: String,
    pub(crate) reason: String,
}

/// Everything that decides a mark, apart from the submission.
#[derive(Debug)]
pub struct Exam {
    /// The handout.
    pub assignment: Assignment,
    /// The rules of its mazes.
    pub rules: Rules,
    /// Its points and limits.
    pub rubric: Rubric,
    /// The rubric's file and then the cases' files, by their paths in the cases folder.
    pub files: Vec<SourceFile>,
    pub(crate) outline: &'static Outline,
    /// Smallest first.
    pub(crate) trials: Vec<Trial>,
    pub(crate) excluded: Vec<Excluded>,
    /// Nothing for the built-in cases.
    pub(crate) folder: Option<PathBuf>,
    origin: String,
}

impl Exam {
    /// A case that is invalid or claims a wrong answer is an error.
    pub(crate) fn load(
        suite: &Suite,
        built_in: &Suite,
        assignment: Assignment,
        outline: &'static Outline,
    ) -> Result<Self> {
        let (rubric, rubric_file) = Rubric::load(suite, built_in, assignment)?;
        let rubric_origin = if rubric.is_built_in {
            "the built-in rubric".to_owned()
        } else {
            suite.path(&rubric_file.path).display().to_string()
        };
        let mut exam = Self {
            assignment,
            rules: assignment.rules(),
            rubric,
            files: vec![rubric_file],
            outline,
            trials: Vec::new(),
            excluded: Vec::new(),
            folder: (!suite.is_built_in()).then(|| suite.path("")),
            origin: String::new(),
        };
        for (id, name) in suite.cases(&[]) {
            let refuse = |problems: Problems| anyhow!(problems.describe(&suite.path(name)));
            let case = suite.load(name).map_err(refuse)?;
            if case.assignment != assignment {
                continue;
            }
            let text = suite.text(name)?.into_owned();
            if let Some(wrong) = judge(&case).disagreements.pop() {
                return Err(refuse(
                    Problem::on_line(&text, wrong.line, wrong.message).into(),
                ));
            }
            exam.files.push(SourceFile {
                path: name.to_owned(),
                text,
            });
            exam.add(id, case);
        }
        exam.trials.sort_by_key(Trial::cells);
        let cases = count(exam.trials.len(), &format!("{assignment} case"));
        exam.origin = format!("{cases} from {}, with {rubric_origin}", suite.origin());
        Ok(exam)
    }

    fn add(&mut self, id: &str, case: Case) {
        let trial = Trial {
            id: id.to_owned(),
            maze: case.maze,
            earlier: case.earlier,
            reachable: case.reachable.value,
            group: case.group,
            is_example: case.is_example,
        };
        let objection = if case.marks {
            self.objection(&trial)
        } else {
            Some("it says `marks = false`".into())
        };
        match objection {
            None => self.trials.push(trial),
            Some(reason) => self.excluded.push(Excluded {
                id: trial.id,
                reason,
            }),
        }
    }

    /// Which cases and rubric these are, for a message.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The assignment's name for people.
    pub fn title(&self) -> &str {
        self.outline.title
    }

    /// The ids of the rubric's parts, in the handout's order.
    pub fn parts(&self) -> &'static [&'static str] {
        self.outline.parts
    }

    /// Whether the suite has no case at all for the assignment.
    pub fn is_empty(&self) -> bool {
        self.trials.is_empty() && self.excluded.is_empty()
    }

    /// Fails unless there is a case to mark with.
    pub fn check_usable(&self) -> Result<()> {
        let example = self
            .excluded
            .first()
            .map(|Excluded { id, reason }| format!(". {id} does not count: {reason}"));
        ensure!(
            !self.trials.is_empty(),
            "there is nothing to mark with: {}{}",
            self.origin,
            example.unwrap_or_default()
        );
        Ok(())
    }

    /// The result that stands for a fault of ours.
    pub fn fault(&self, error: &anyhow::Error) -> Marks {
        Marks::fault(self.assignment, self.rubric.total(), error)
    }

    pub(crate) fn trial(&self, id: &str) -> &Trial {
        self.trials
            .iter()
            .find(|trial| trial.id == id)
            .expect("the id is of one of our trials")
    }

    pub(crate) fn is_fair(&self, trial: &Trial) -> bool {
        self.objection(trial).is_none()
    }

    fn objection(&self, trial: &Trial) -> Option<String> {
        trial
            .mazes()
            .find_map(|maze| fairness::objection(maze, self.rules, self.rubric.budget))
    }
}
