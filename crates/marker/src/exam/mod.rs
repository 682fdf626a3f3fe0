//! The cases that count toward marks, with the rubric.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use mazegrade_core::{Assignment, Maze, is_reachable, solve};
use mazegrade_grader::text::count;
use mazegrade_grader::{Problem, Suite, judge};

use crate::rubric::Rubric;
use crate::source::SourceFile;
use crate::{Marks, fairness};

/// One run of a student's program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trial {
    /// The case's id. Empty for a maze of our own making.
    pub(crate) id: String,
    pub(crate) maze: Maze,
    /// A maze that another object solves first, in the same process.
    pub(crate) earlier: Option<Maze>,
    pub(crate) reachable: bool,
}

impl Trial {
    pub(crate) fn new(maze: Maze, earlier: Option<Maze>) -> Self {
        Self { id: String::new(), reachable: is_reachable(&maze), maze, earlier }
    }

    /// In the order in which they are solved.
    pub(crate) fn mazes(&self) -> impl Iterator<Item = &Maze> {
        self.earlier.iter().chain([&self.maze])
    }

    pub(crate) fn cells(&self) -> usize {
        self.mazes().map(|maze| maze.grid().area()).sum()
    }
}

/// Everything that decides a mark, apart from the submission.
#[derive(Debug)]
pub struct Exam {
    /// The handout.
    pub assignment: Assignment,
    /// Its points and rules.
    pub rubric: Rubric,
    /// The rubric's file and then the cases' files, by their paths in the cases folder.
    pub files: Vec<SourceFile>,
    /// Smallest first.
    pub(crate) trials: Vec<Trial>,
    /// The id of each case that does not count, and why.
    pub(crate) excluded: Vec<(String, String)>,
    pub(crate) folder: Option<PathBuf>,
    origin: String,
}

impl Exam {
    /// Reads a suite's cases for one assignment. A case that is invalid or claims a wrong answer is an error.
    pub fn load(suite: &Suite, built_in: &Suite, assignment: Assignment) -> Result<Self> {
        let (rubric, rubric_file) = Rubric::load(suite, built_in, assignment)?;
        let rubric_origin = if rubric.is_built_in {
            "the built-in rubric".to_owned()
        } else {
            suite.path(&rubric_file.path).display().to_string()
        };
        let mut files = vec![rubric_file];
        let (mut trials, mut excluded) = (Vec::new(), Vec::new());
        for (id, name) in suite.cases(&[]) {
            let refuse = |problem: Problem| anyhow!(problem.describe(&suite.path(name)));
            let case = suite.load(name).map_err(refuse)?;
            if case.assignment != assignment {
                continue;
            }
            if let Err((line, message)) = judge(&case, &solve(&case.maze, assignment.order())) {
                return Err(refuse(Problem::on_line(&suite.text(name)?, line, message)));
            }
            files.push(SourceFile { path: name.to_owned(), text: suite.text(name)?.into_owned() });
            let trial =
                Trial { id: id.to_owned(), maze: case.maze, earlier: case.earlier, reachable: case.reachable.value };
            match if case.marks { check_fair(&trial, &rubric) } else { Err("it says `marks = false`".into()) } {
                Ok(()) => trials.push(trial),
                Err(reason) => excluded.push((trial.id, reason)),
            }
        }
        trials.sort_by_key(Trial::cells);
        let origin = format!(
            "{} from {}, with {rubric_origin}",
            count(trials.len(), &format!("{assignment} case")),
            suite.origin()
        );
        let folder = (!suite.is_built_in()).then(|| suite.path(""));
        Ok(Self { assignment, rubric, files, trials, excluded, folder, origin })
    }

    /// Which cases and rubric these are, for a message.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether the suite has no case at all for the assignment.
    pub fn is_empty(&self) -> bool {
        self.trials.is_empty() && self.excluded.is_empty()
    }

    /// Fails unless there is a case to mark with.
    pub fn check_usable(&self) -> Result<()> {
        let reason =
            self.excluded.first().map(|(id, reason)| format!(". {id} does not count: {reason}")).unwrap_or_default();
        ensure!(!self.trials.is_empty(), "there is nothing to mark with: {}{reason}", self.origin);
        Ok(())
    }

    /// The ids of the rubric's parts, in the handout's order.
    pub fn parts(&self) -> &'static [&'static str] {
        match self.assignment {
            Assignment::Rat => &crate::rat::PARTS,
            Assignment::Traversal => &crate::traversal::PARTS,
        }
    }

    /// The result that stands for a fault of ours.
    pub fn fault(&self, error: &anyhow::Error) -> Marks {
        Marks::fault(self.assignment, self.rubric.total(), error)
    }

    pub(crate) fn trial(&self, id: &str) -> &Trial {
        self.trials.iter().find(|trial| trial.id == id).expect("the id is of one of our trials")
    }

    pub(crate) fn is_fair(&self, trial: &Trial) -> bool {
        check_fair(trial, &self.rubric).is_ok()
    }
}

fn check_fair(trial: &Trial, rubric: &Rubric) -> Result<(), String> {
    trial.mazes().try_for_each(|maze| fairness::check(maze, rubric.budget))
}
