//! From verdicts to points. Everything here is a pure function.

use mazegrade_core::{Assignment, Grid, Maze, Pos, draw};
use mazegrade_grader::case::short_toml;

use crate::exam::Trial;
use crate::marks::{Drawing, MazeRecord, round};
use crate::rubric::Rubric;
use crate::{Counterexample, Part};

impl Rubric {
    pub(crate) fn full(&self, id: &str, summary: impl Into<String>) -> Part {
        let max = self.parts[id];
        Part { id: id.into(), points: max, max, summary: summary.into(), failed: Vec::new() }
    }

    pub(crate) fn zero(&self, id: &str, summary: impl Into<String>) -> Part {
        self.full(id, "").forfeit(summary)
    }

    /// Credit in proportion, rounded down to a tenth of a percent, but any failure costs the least loss.
    pub(crate) fn share(&self, id: &str, passed: usize, total: usize, summary: impl Into<String>) -> Part {
        let mut part = self.full(id, summary);
        if passed < total {
            let percent = ((passed * 1000 / total) as f64 / 10.0).min(100.0 - self.least_loss_percent);
            part.points = round(part.max * percent / 100.0);
        }
        part
    }

    /// Credit by case.
    pub(crate) fn by_case<'a>(&self, id: &str, verdicts: impl IntoIterator<Item = (&'a Trial, bool)>) -> Part {
        let verdicts: Vec<_> = verdicts.into_iter().collect();
        let failed: Vec<String> =
            verdicts.iter().filter(|(_, right)| !right).map(|(trial, _)| trial.id.clone()).collect();
        let (passed, total) = (verdicts.len() - failed.len(), verdicts.len());
        Part { failed, ..self.share(id, passed, total, format!("{passed} of {total} cases right")) }
    }
}

impl Part {
    /// The same part with no points, and why.
    pub(crate) fn forfeit(self, summary: impl Into<String>) -> Self {
        Self { points: 0.0, summary: summary.into(), ..self }
    }
}

/// Of the parts that have a failed case, the one with the most points on offer.
pub(crate) fn weightiest_failed(parts: &[Part]) -> Option<&Part> {
    parts
        .iter()
        .rev()
        .filter(|part| !part.failed.is_empty() && part.points < part.max)
        .max_by(|a, b| a.max.total_cmp(&b.max))
}

impl Drawing {
    pub(crate) fn new(caption: impl Into<String>, grid: &Grid, symbol: impl Fn(Pos) -> char) -> Self {
        let row = |row| (0..grid.cols()).map(|col| symbol(Pos::new(row, col))).collect();
        Self { caption: caption.into(), rows: (0..grid.rows()).map(row).collect() }
    }

    pub(crate) fn words(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), rows: Vec::new() }
    }
}

impl Counterexample {
    pub(crate) fn new(
        assignment: Assignment,
        trial: &Trial,
        part: &str,
        problem: String,
        expected: Drawing,
        actual: Drawing,
    ) -> Self {
        let record = |maze: &Maze| MazeRecord {
            maze: draw::packed(maze.grid(), assignment),
            start: maze.start().into(),
            goal: maze.goal().cell().map(Into::into),
        };
        let case_file = short_toml(assignment, &trial.maze, trial.earlier.as_ref());
        let (maze, earlier) = (record(&trial.maze), trial.earlier.as_ref().map(record));
        Self { maze, earlier, part: part.into(), problem, expected, actual, case_file }
    }
}
