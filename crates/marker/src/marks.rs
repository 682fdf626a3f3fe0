//! A submission's result. Its JSON form is what `check` prints and `class` stores.

use mazegrade_core::{Grid, Maze, Notation, Pos, draw};
use mazegrade_grader::assignment::Spec;
use serde::{Deserialize, Serialize};

/// Whether a mark can be used as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It can.
    Marked,
    /// A person should look first.
    Review,
    /// There is no mark, through no fault of the student's.
    Fault,
}

impl Status {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["marked", "review", "fault"][self as usize]
    }
}

/// One part of the rubric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The part's key in the rubric.
    pub id: String,
    /// The points earned.
    pub points: f64,
    /// The points on offer.
    pub max: f64,
    /// How the points came about.
    pub summary: String,
    /// The ids of the cases that failed, smallest first.
    pub failed: Vec<String>,
    /// Why it is lost whatever the cases show, in words that are the same for every student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

impl Part {
    pub(crate) fn caused_by(self, cause: impl Into<String>) -> Self {
        Self {
            cause: Some(cause.into()),
            ..self
        }
    }

    /// The same part with no points, and why.
    pub(crate) fn forfeit(self, summary: impl Into<String>) -> Self {
        Self {
            points: 0.0,
            summary: summary.into(),
            ..self
        }
    }

    /// Like [`Part::forfeit`], where the cases that failed say nothing about the program.
    pub(crate) fn void(self, summary: impl Into<String>) -> Self {
        Self {
            failed: Vec::new(),
            ..self.forfeit(summary)
        }
    }
}

/// A grid, its start and its food.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MazeRecord {
    /// Packed rows in the assignment's notation.
    pub maze: Vec<String>,
    /// `[row, col]`.
    pub start: [usize; 2],
    /// `[row, col]`, unless any exit will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<[usize; 2]>,
}

impl MazeRecord {
    pub(crate) fn new(maze: &Maze, notation: Notation) -> Self {
        Self {
            maze: draw::packed(maze.grid(), notation),
            start: maze.start().into(),
            goal: maze.goal().cell().map(Into::into),
        }
    }
}

/// A caption and packed rows. There are no rows where there is nothing to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// What the rows show.
    pub caption: String,
    /// One character a cell.
    pub rows: Vec<String>,
    /// The `[row, col]` of each cell that is surely wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wrong: Vec<[usize; 2]>,
}

impl Drawing {
    pub(crate) fn new(
        caption: impl Into<String>,
        grid: &Grid,
        symbol: impl Fn(Pos) -> char,
    ) -> Self {
        let row = |row| {
            (0..grid.cols())
                .map(|col| symbol(Pos::new(row, col)))
                .collect()
        };
        Self {
            caption: caption.into(),
            rows: (0..grid.rows()).map(row).collect(),
            wrong: Vec::new(),
        }
    }

    pub(crate) fn with_wrong(self, cells: impl Iterator<Item = Pos>) -> Self {
        Self {
            wrong: cells.map(Into::into).collect(),
            ..self
        }
    }

    pub(crate) fn words(caption: impl Into<String>) -> Self {
        Self {
            caption: caption.into(),
            ..Self::default()
        }
    }
}

/// One run of a program for an instructor's own assignment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    /// The command-line arguments, as a shell takes them.
    pub arguments: String,
    /// The file that has the input. Otherwise it is on standard input.
    pub file: Option<String>,
    /// The exact input.
    pub input: String,
    /// One right output.
    pub expected: String,
    /// What the program printed, or the end of it.
    pub actual: String,
}

/// The smallest maze found on which the submission fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    /// The maze.
    #[serde(flatten)]
    pub maze: MazeRecord,
    /// A maze that another object has to solve first for the failure to show.
    pub earlier: Option<MazeRecord>,
    /// The rubric part that fails.
    pub part: String,
    /// What goes wrong, naming the first wrong cell or step.
    pub problem: String,
    /// What the symbols of the drawings mean.
    #[serde(default)]
    pub legend: String,
    /// What a right program does.
    pub expected: Drawing,
    /// What this program did.
    pub actual: Drawing,
    /// The input and the outputs, for an instructor's own assignment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Transcript>,
    /// The maze as the text of a case file.
    pub case_file: String,
}

/// A submission's mark, with everything needed to explain it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// The version of this JSON document.
    pub format: u32,
    /// The assignment's name.
    pub assignment: String,
    /// Whether the mark can be used as it is.
    pub status: Status,
    /// The final mark, after lateness. Missing on a fault.
    pub score: Option<f64>,
    /// The points on offer.
    pub max: f64,
    /// The points by part, before lateness.
    pub parts: Vec<Part>,
    /// Why a person should look, or what the fault is.
    pub review: Vec<String>,
    /// What is worth knowing and costs nothing.
    pub notes: Vec<String>,
    /// Those of the notes that were reasons for review until a person decided.
    #[serde(skip)]
    pub settled: Vec<String>,
    /// The known bug that the program behaves like.
    pub diagnosis: Option<String>,
    /// Where to look for that bug.
    pub hint: Option<String>,
    /// The smallest maze found that breaks the program.
    pub counterexample: Option<Counterexample>,
    /// Started days after the deadline, where both times are known.
    pub days_late: Option<u32>,
    /// The arithmetic of lateness and of a person's own mark.
    pub adjustments: Vec<String>,
}

impl Marks {
    /// The marks made of these parts.
    pub(crate) fn new(spec: &Spec, mut parts: Vec<Part>) -> Self {
        for part in parts.iter_mut().filter(|part| part.max == 0.0) {
            *part = part.clone().void("worth no points, and not judged");
        }
        Self {
            format: 1,
            assignment: spec.name.clone(),
            status: Status::Marked,
            score: Some(round(parts.iter().map(|part| part.points).sum())),
            max: round(parts.iter().map(|part| part.max).sum()),
            parts,
            review: Vec::new(),
            notes: Vec::new(),
            settled: Vec::new(),
            diagnosis: None,
            hint: None,
            counterexample: None,
            days_late: None,
            adjustments: Vec::new(),
        }
    }

    /// No mark, because of a fault of ours.
    pub(crate) fn fault(spec: &Spec, max: f64, error: &anyhow::Error) -> Self {
        let review = vec![format!("No mark was given: {error:#}")];
        Self {
            status: Status::Fault,
            score: None,
            max,
            review,
            ..Self::new(spec, Vec::new())
        }
    }

    /// Asks a person to look.
    pub fn flag(&mut self, reason: impl Into<String>) {
        self.review.push(reason.into());
        if self.status == Status::Marked {
            self.status = Status::Review;
        }
    }

    /// Whether no point was lost.
    pub fn is_full(&self) -> bool {
        self.score.is_some_and(|score| score >= self.max)
    }

    /// Whether a part is worth points, and has lost none.
    pub(crate) fn has_all_of(&self, id: &str) -> bool {
        self.parts
            .iter()
            .any(|part| part.id == id && part.max > 0.0 && part.points == part.max)
    }

    /// The JSON document.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }
}

/// To two decimals, which every gradebook takes.
pub fn round(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
