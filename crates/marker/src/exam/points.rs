//! From verdicts to points. Everything here is a pure function.

use super::rubric::Rubric;
use super::trial::Trial;
use crate::marks::{Part, round};

impl Rubric {
    pub(crate) fn full(&self, id: &str, summary: impl Into<String>) -> Part {
        let max = self.parts[id];
        Part {
            id: id.into(),
            points: max,
            max,
            summary: summary.into(),
            failed: Vec::new(),
        }
    }

    pub(crate) fn zero(&self, id: &str, summary: impl Into<String>) -> Part {
        self.full(id, "").forfeit(summary)
    }

    /// Credit in proportion, rounded down to a tenth of a percent, but any failure costs the least
    /// loss.
    pub(crate) fn share(
        &self,
        id: &str,
        passed: usize,
        total: usize,
        summary: impl Into<String>,
    ) -> Part {
        let mut part = self.full(id, summary);
        if passed < total {
            let tenths_of_percent = passed * 1000 / total;
            let percent = (tenths_of_percent as f64 / 10.0).min(100.0 - self.least_loss_percent);
            part.points = round(part.max * percent / 100.0);
        }
        part
    }

    /// Credit by case. Each verdict says whether its trial was right.
    pub(crate) fn by_case<'a>(
        &self,
        id: &str,
        verdicts: impl IntoIterator<Item = (&'a Trial, bool)>,
    ) -> Part {
        let mut total = 0;
        let mut failed = Vec::new();
        for (trial, is_right) in verdicts {
            total += 1;
            if !is_right {
                failed.push(trial.id.clone());
            }
        }
        let passed = total - failed.len();
        Part {
            failed,
            ..self.share(
                id,
                passed,
                total,
                format!("{passed} of {total} cases right"),
            )
        }
    }
}

/// Of the parts that have a failed case, the first with the most points on offer.
pub(crate) fn weightiest_failed(parts: &[Part]) -> Option<&Part> {
    let failed = parts
        .iter()
        .filter(|part| !part.failed.is_empty() && part.points < part.max);
    failed.min_by(|a, b| b.max.total_cmp(&a.max))
}

#[test]
fn credit_is_in_proportion_but_any_failure_costs_the_least_loss() {
    let mut rubric = crate::fixtures::exam().rubric;
    rubric.parts.insert("part".into(), 60.0);
    rubric.least_loss_percent = 10.0;
    let table = [
        (50, 50, 60.0),
        (49, 50, 54.0),
        (40, 50, 48.0),
        (2, 3, 39.96),
        (0, 50, 0.0),
        (0, 0, 60.0),
    ];
    for (passed, total, points) in table {
        assert_eq!(
            rubric.share("part", passed, total, "").points,
            points,
            "{passed} of {total}"
        );
    }
}
