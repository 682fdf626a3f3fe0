//! The cases that count toward marks, the rubric, and points.

mod fairness;
mod points;
mod rubric;
mod trial;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
pub(crate) use fairness::{Budget, for_handout};
use mazegrade_core::{Maze, Rules, routes};
use mazegrade_grader::assignment::{Contract, Key, Spec};
use mazegrade_grader::case::is_as_stamped;
use mazegrade_grader::text::count;
use mazegrade_grader::{Case, Problem, Problems, Suite, judge};
pub(crate) use points::weightiest_failed;
pub use rubric::{Counting, LateRule, Rubric};
pub(crate) use trial::Trial;

use crate::language::Language;
use crate::marks::{Marks, MazeRecord};
use crate::source::SourceFile;

/// What an assignment asks of students, besides the rules of its mazes.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) language: fn(&Spec) -> &'static Language,
    /// The ids of the rubric's parts, in the handout's order.
    pub(crate) parts: &'static [&'static str],
    /// The part for the search itself. A zero for it goes to review.
    pub(crate) main_part: &'static str,
    /// Why a trial would be unfair to a student, if it would be.
    pub(crate) objection: fn(&Spec, Budget, &Trial) -> Option<String>,
    /// The group in which a case that is too much for the others may still count.
    pub(crate) overflow_group: Option<&'static str>,
    /// The text of the rubric, where the built-in cases have none.
    pub(crate) default_rubric: Option<fn(&Spec) -> String>,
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
    /// The assignment.
    pub spec: Arc<Spec>,
    /// Whether the marks say what in `assignment.toml` would make a program pass.
    pub advises_author: bool,
    /// The rules of its mazes.
    pub rules: Rules,
    /// Its points and limits.
    pub rubric: Rubric,
    /// The rubric's file and then the assignment's and the cases', by their paths in the cases folder.
    pub files: Vec<SourceFile>,
    pub(crate) outline: &'static Outline,
    /// Smallest first.
    pub(crate) trials: Vec<Trial>,
    pub(crate) excluded: Vec<Excluded>,
    /// By case id, for an instructor's own assignment.
    keys: HashMap<String, Key>,
    /// Nothing for the built-in cases.
    pub(crate) folder: Option<PathBuf>,
    /// Which cases and rubric these are, for a message.
    pub origin: String,
}

impl Exam {
    /// The rubric and the rules, with no case yet.
    pub(crate) fn blank(
        suite: &Suite,
        built_in: &Suite,
        spec: &Arc<Spec>,
        outline: &'static Outline,
    ) -> Result<Self> {
        let default_text = outline.default_rubric.map(|text_for| text_for(spec));
        let (rubric, rubric_file) = Rubric::load(suite, built_in, spec, default_text)?;
        let origin = if rubric.is_built_in {
            "the built-in rubric".to_owned()
        } else {
            suite.path(&rubric_file.path).display().to_string()
        };
        Ok(Self {
            spec: Arc::clone(spec),
            advises_author: false,
            rules: spec.rules,
            rubric,
            files: [vec![rubric_file], files_of(spec)].concat(),
            outline,
            trials: Vec::new(),
            excluded: Vec::new(),
            keys: HashMap::new(),
            folder: (!suite.is_built_in()).then(|| suite.path("")),
            origin,
        })
    }

    /// A case that is invalid or claims a wrong answer is an error.
    pub(crate) fn load(
        suite: &Suite,
        built_in: &Suite,
        spec: &Arc<Spec>,
        outline: &'static Outline,
    ) -> Result<Self> {
        let mut exam = Self::blank(suite, built_in, spec, outline)?;
        let mut origin = suite.origin();
        let has_bases_cases = exam.add_cases(suite)?;
        // A variant keeps its handout's cases.
        if spec.file.is_some() && spec.base().is_some() && !has_bases_cases && !suite.is_one_case()
        {
            origin = if exam.is_empty() {
                built_in.origin()
            } else {
                format!("{origin} and {}", built_in.origin())
            };
            exam.add_cases(built_in)?;
        }
        exam.trials.sort_by_key(Trial::cells);
        let cases = count(exam.trials.len(), &format!("{spec} case"));
        exam.origin = format!("{cases} from {origin}, with {}", exam.origin);
        Ok(exam)
    }

    /// Says whether any of them is a case of the built-in handout.
    fn add_cases(&mut self, suite: &Suite) -> Result<bool> {
        let base = self.spec.base().map(|base| base.name());
        let mut has_bases_cases = false;
        for (id, name) in suite.cases(&[]) {
            let refuse = |problems: Problems| {
                let message = problems.describe(&suite.path(name));
                if suite.text(name).is_ok_and(|text| is_as_stamped(&text)) {
                    anyhow!(
                        "{message}\nAfter a change to assignment.toml, run `suite` again with --replace."
                    )
                } else {
                    anyhow!(message)
                }
            };
            let case = suite.load(name).map_err(refuse)?;
            let is_bases = Some(case.assignment.name.as_str()) == base;
            if !is_bases && case.assignment.name != self.spec.name {
                continue;
            }
            has_bases_cases |= is_bases;
            let text = suite.text(name)?.into_owned();
            let mut judgement = judge(&case);
            if let Some(wrong) = judgement.disagreements.pop() {
                return Err(refuse(
                    Problem::on_line(&text, wrong.line, wrong.message).into(),
                ));
            }
            self.keys
                .extend(judgement.key.map(|key| (id.to_owned(), key)));
            self.files.push(SourceFile {
                path: name.to_owned(),
                text,
            });
            self.add(id, case);
        }
        Ok(has_bases_cases)
    }

    fn add(&mut self, id: &str, case: Case) {
        let mut trial = Trial {
            id: id.to_owned(),
            maze: case.maze,
            earlier: case.earlier,
            reachable: case.reachable.value,
            group: case.group,
            is_example: case.is_example,
        };
        if let Some(group) = self
            .outline
            .overflow_group
            .filter(|_| !self.is_fair(&trial))
        {
            trial.group = Some(group.into());
        }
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

    /// The maze of a case that counts.
    pub fn maze_of(&self, id: &str) -> Option<MazeRecord> {
        let trial = self.trials.iter().find(|trial| trial.id == id)?;
        Some(MazeRecord::new(&trial.maze, self.rules.notation))
    }

    /// The ids of the cases that count, and that students may not see.
    pub fn hidden_cases(&self) -> impl Iterator<Item = &str> {
        let hidden = self.trials.iter().filter(|trial| !trial.is_example);
        hidden.map(|trial| trial.id.as_str())
    }

    /// Whether students may hand in files with this ending.
    pub fn takes(&self, ending: &str) -> bool {
        self.language().extensions.contains(&ending)
    }

    /// The assignment's name for people.
    pub fn title(&self) -> &str {
        &self.spec.title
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
        let advice = self
            .spec
            .contract()
            .map(|_| ". `suite` writes cases for it".to_owned());
        let example = example.or(advice);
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
        Marks::fault(&self.spec, self.rubric.total(), error)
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
        (self.outline.objection)(&self.spec, self.rubric.budget, trial)
    }

    pub(crate) fn language(&self) -> &'static Language {
        (self.outline.language)(&self.spec)
    }

    /// A trial of our own making, under this exam's moves.
    pub(crate) fn pose(&self, maze: Maze, earlier: Option<Maze>) -> Trial {
        let mut trial = Trial::new(maze, earlier);
        if !self.rules.moves.is_four() {
            trial.reachable = routes::first(&trial.maze, self.rules.moves).is_some();
        }
        trial
    }

    pub(crate) fn contract(&self) -> &Contract {
        self.spec
            .contract()
            .expect("only an instructor's own assignment asks")
    }

    /// The key to a fair trial of an instructor's own assignment.
    pub(crate) fn key(&self, trial: &Trial) -> Cow<'_, Key> {
        let solve =
            || Key::of(&self.rules, self.contract(), &trial.maze).expect("a fair maze has a key");
        self.keys
            .get(&trial.id)
            .map_or_else(|| Cow::Owned(solve()), Cow::Borrowed)
    }
}

/// Its `assignment.toml` and the files that this names.
fn files_of(spec: &Spec) -> Vec<SourceFile> {
    let Some(description) = &spec.file else {
        return Vec::new();
    };
    let (folder, _) = description.path.rsplit_once('/').unwrap_or_default();
    let mut files = vec![SourceFile {
        path: description.path.clone(),
        text: description.text.clone(),
    }];
    for file in spec
        .contract()
        .iter()
        .flat_map(|contract| contract.driver.iter().chain(&contract.provided))
    {
        files.push(SourceFile {
            path: format!("{folder}/{}", file.path),
            text: file.text.clone(),
        });
    }
    files
}
