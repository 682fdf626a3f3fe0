//! Judges a program's output for an instructor's own question. Every valid answer is accepted.

use std::collections::HashSet;

use mazegrade_core::{CellSet, Maze, Pos, Rules};
use mazegrade_grader::assignment::{Contract, Field, Key, Question};
use mazegrade_grader::text::{count, excerpt};

use super::shown_path::{Shown, describe_length, length_in};
use super::template::{Reader, Reading, Value, is_boundary};
use crate::exam::{Exam, Trial};

/// How far from the end of the output a right answer is looked for, in lines and in words.
const EARLIER_ENDS: usize = 12;

/// One maze of an assignment, with its key.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) contract: &'a Contract,
    pub(crate) maze: &'a Maze,
    pub(crate) key: &'a Key,
}

/// The kinds of wrong answer that tell bugs apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    Crash,
    Runaway,
    Unreadable,
    SaysNo,
    SaysYes,
    Number,
    WrongStart,
    WrongEnd,
    BadStep,
    BadMarks,
    Disagreement,
    NotShortest,
    OtherOrder,
    MissingPath,
    RepeatedPath,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) slip: Slip,
    /// It names the first wrong step.
    pub(crate) sentence: String,
    pub(crate) cell: Option<Pos>,
    /// The length or count that was given.
    pub(crate) number: Option<i64>,
    /// Whether the output holds a right answer, with other text in the way.
    pub(crate) hides_right_answer: bool,
}

impl Mistake {
    pub(crate) fn new(slip: Slip, sentence: impl Into<String>) -> Self {
        Self {
            slip,
            sentence: sentence.into(),
            cell: None,
            number: None,
            hides_right_answer: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Right,
    /// Its marks may be a path, but the search for one gave up.
    Unproved,
    Wrong(Mistake),
}

impl Verdict {
    pub(crate) fn mistake(&self) -> Option<&Mistake> {
        match self {
            Self::Wrong(mistake) => Some(mistake),
            Self::Right | Self::Unproved => None,
        }
    }

    pub(crate) fn passes(&self) -> bool {
        self.mistake().is_none()
    }
}

impl<'a> Asked<'a> {
    pub(crate) fn of(exam: &'a Exam, trial: &'a Trial, key: &'a Key) -> Self {
        Self {
            rules: &exam.rules,
            contract: exam.contract(),
            maze: &trial.maze,
            key,
        }
    }

    pub(crate) fn read(&self, output: &str) -> Reading {
        Reader::new(self.rules, self.contract, self.maze).read(output)
    }

    /// The verdict on the end of the output.
    pub(crate) fn judge(&self, output: &str) -> Verdict {
        self.judge_reading(&self.read(output))
            .unwrap_or_else(Verdict::Wrong)
    }

    /// The same, and it also looks for a right answer that other text spoils.
    pub(crate) fn judge_closely(&self, output: &str) -> Verdict {
        let mut mistake = match self.judge(output) {
            Verdict::Wrong(mistake) => mistake,
            passing => return passing,
        };
        let output = output.trim_end();
        let line_ends = output
            .rmatch_indices('\n')
            .map(|(at, _)| at)
            .take(EARLIER_ENDS);
        let word_ends = (1..output.len()).rev().filter(|&at| {
            output.is_char_boundary(at)
                && is_boundary(output, at)
                && !output[..at].ends_with(char::is_whitespace)
        });
        // Silence would fit anywhere.
        let says_something =
            self.key.fewest_cells.is_some() || self.read("") == Reading::Unreadable;
        let mut ends = line_ends
            .chain(word_ends.take(EARLIER_ENDS))
            .filter(|_| says_something);
        if let Some(end) = ends.find(|&end| self.judge(&output[..end]).passes()) {
            mistake.hides_right_answer = true;
            if mistake.slip == Slip::Unreadable {
                let rest = super::quote(&output[end..]).replace("It prints", "Then it prints");
                mistake.sentence =
                    format!("Its answer is right, but must be the end of the output. {rest}");
            }
        } else if mistake.slip == Slip::WrongStart {
            mistake.hides_right_answer = self.ends_in_right_path(output);
        }
        Verdict::Wrong(mistake)
    }

    /// Numbers that stand just before a path are read as cells of it.
    fn ends_in_right_path(&self, output: &str) -> bool {
        let Reading::Answers(mut answers) = self.read(output) else {
            return false;
        };
        let start = <[usize; 2]>::from(self.maze.start())
            .map(|index| (index + self.contract.first_index) as i64);
        for value in answers.iter_mut().flatten() {
            if let Value::Path(cells) = value {
                cells.drain(..cells.iter().rposition(|&cell| cell == start).unwrap_or(0));
            }
        }
        self.judge_reading(&Reading::Answers(answers)).is_ok()
    }

    fn judge_reading(&self, reading: &Reading) -> Result<Verdict, Mistake> {
        let is_solvable = self.key.fewest_cells.is_some();
        match reading {
            Reading::Unreadable => Err(Mistake::new(
                Slip::Unreadable,
                "Its output does not end with an answer in the form that is asked for.",
            )),
            Reading::NoPath(_) if is_solvable => {
                let sentence = match self.read("") {
                    Reading::Unreadable => "It says that there is no path, but there is one.",
                    _ => "Its output does not end with a path, but there is one.",
                };
                Err(Mistake::new(Slip::SaysNo, sentence))
            }
            Reading::NoPath(values) => {
                for value in values {
                    if let Value::Grid(cells) = value {
                        self.marks_in(cells)?;
                    }
                }
                Ok(Verdict::Right)
            }
            Reading::Answers(answers) if self.contract.question == Question::Count => {
                self.judge_count(&answers[0])
            }
            Reading::Answers(answers) if !is_solvable => {
                let flaw = self.shown_path(&answers[0]).err();
                let why = flaw
                    .as_ref()
                    .map(|flaw| format!(" {}", flaw.sentence))
                    .unwrap_or_default();
                let sentence =
                    format!("It answers as if there were a path, but there is none.{why}");
                Err(Mistake {
                    cell: flaw.and_then(|flaw| flaw.cell),
                    ..Mistake::new(Slip::SaysYes, sentence)
                })
            }
            Reading::Answers(answers) if self.contract.question == Question::All => {
                self.judge_all(answers)
            }
            Reading::Answers(answers) => self.judge_one(&answers[0]),
        }
    }

    fn judge_count(&self, values: &[Value]) -> Result<Verdict, Mistake> {
        let paths = self.key.count as usize;
        for value in values {
            if let &Value::Number(_, number) = value
                && number != paths as i64
            {
                let sentence = format!(
                    "It counts {number}, but the maze has {}.",
                    count(paths, "path")
                );
                return Err(Mistake {
                    number: Some(number),
                    ..Mistake::new(Slip::Number, sentence)
                });
            }
        }
        if paths == 0 && self.contract.no_path.is_some() {
            return Err(Mistake::new(
                Slip::SaysYes,
                "It prints a count of 0, where the words for no path are asked for.",
            ));
        }
        Ok(Verdict::Right)
    }

    fn judge_one(&self, values: &[Value]) -> Result<Verdict, Mistake> {
        let right = &self.key.routes[0];
        let Some(shown) = self.shown_path(values)? else {
            for value in values {
                if let &Value::Number(field, number) = value
                    && number != length_in(field, right.len())
                {
                    let path = if self.contract.question == Question::Shortest {
                        "a shortest path"
                    } else {
                        "the path"
                    };
                    let sentence = format!(
                        "It answers {number}, but {path} has {}.",
                        describe_length(field, right.len())
                    );
                    return Err(Mistake {
                        number: Some(number),
                        ..Mistake::new(Slip::Number, sentence)
                    });
                }
            }
            return Ok(Verdict::Right);
        };
        if self.contract.question == Question::Shortest && shown.cells > right.len() {
            let [found, fewest] =
                [shown.cells, right.len()].map(|cells| describe_length(Field::Steps, cells));
            return Err(Mistake::new(
                Slip::NotShortest,
                format!("Its path has {found}, but a shortest one has {fewest}."),
            ));
        }
        if self.contract.is_ordered && !self.is_same(&shown, right) {
            let left_out = |&pos: &Pos| {
                shown
                    .inner
                    .as_ref()
                    .is_some_and(|inner| !inner.contains(pos))
            };
            let parting = match &shown.route {
                Some(route) => right
                    .iter()
                    .zip(route)
                    .find(|(a, b)| a != b)
                    .map(|(pos, _)| *pos),
                None => right[1..].iter().copied().find(left_out),
            };
            let next = parting
                .map(|pos| format!(", which goes to {}", self.name(pos)))
                .unwrap_or_default();
            return Err(Mistake::new(
                Slip::OtherOrder,
                format!("Its path is not the one that the order of the moves gives{next}."),
            ));
        }
        Ok(if shown.is_unproved && !self.contract.is_ordered {
            Verdict::Unproved
        } else {
            Verdict::Right
        })
    }

    fn is_same(&self, shown: &Shown, right: &[Pos]) -> bool {
        match &shown.route {
            Some(route) => route == right,
            None => shown.inner == Some(self.inner_of(right)),
        }
    }

    fn judge_all(&self, answers: &[Vec<Value>]) -> Result<Verdict, Mistake> {
        let mut shown = Vec::new();
        for (number, values) in (1..).zip(answers) {
            let numbered = |mistake: Mistake| Mistake {
                sentence: format!("Answer {number}: {}", mistake.sentence),
                ..mistake
            };
            shown.extend(self.shown_path(values).map_err(numbered)?);
        }
        let right = &self.key.routes;
        let routes: Vec<&Vec<Pos>> = shown
            .iter()
            .filter_map(|path| path.route.as_ref())
            .collect();
        let distinct: HashSet<&Vec<Pos>> = routes.iter().copied().collect();
        // Two paths can go through the same cells, so grids are compared as a whole.
        let sorted = |sets: Vec<CellSet>| {
            let mut lists: Vec<Vec<Pos>> = sets.iter().map(|set| set.iter().collect()).collect();
            lists.sort();
            lists
        };
        let has_other_grids = || {
            let grids = shown.iter().filter_map(|path| path.inner.clone()).collect();
            routes.is_empty()
                && sorted(grids) != sorted(right.iter().map(|route| self.inner_of(route)).collect())
        };
        let tally = format!(
            "It lists {}, and the maze has {}.",
            count(shown.len(), "path"),
            right.len()
        );
        let counted = |slip, sentence: String| Mistake {
            number: Some(shown.len() as i64),
            ..Mistake::new(slip, sentence)
        };
        if distinct.len() < routes.len() || shown.len() > right.len() {
            Err(counted(
                Slip::RepeatedPath,
                format!("It lists a path twice. {tally}"),
            ))
        } else if shown.len() < right.len() || has_other_grids() {
            let missing = right
                .iter()
                .find(|route| !routes.is_empty() && !distinct.contains(route));
            let cells = missing.map(|route| {
                route
                    .iter()
                    .map(|&pos| self.name(pos))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            let which = cells.map_or("A path".into(), |cells| {
                format!("The path {}", excerpt(&cells, 200))
            });
            Err(counted(
                Slip::MissingPath,
                format!("{tally} {which} is missing."),
            ))
        } else if let Some(at) = shown
            .iter()
            .zip(right)
            .position(|(path, route)| self.contract.is_ordered && !self.is_same(path, route))
        {
            Err(Mistake::new(
                Slip::OtherOrder,
                format!(
                    "It lists every path, but from number {} on not in the order that is asked for.",
                    at + 1
                ),
            ))
        } else {
            Ok(Verdict::Right)
        }
    }
}
