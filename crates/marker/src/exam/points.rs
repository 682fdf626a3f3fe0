//! From verdicts to points. Everything here is a pure function.

use std::collections::BTreeMap;

use mazegrade_grader::text::excerpt;

use super::rubric::Rubric;
use super::trial::Trial;
use crate::marks::{Part, round};

const EXAMPLE_LOSS_PERCENT: f64 = 50.0;
const MOST_NAMED_GROUPS: usize = 6;

impl Rubric {
    pub(crate) fn full(&self, id: &str, summary: impl Into<String>) -> Part {
        let max = self.parts[id];
        Part {
            id: id.into(),
            points: max,
            max,
            summary: summary.into(),
            failed: Vec::new(),
            cause: None,
        }
    }

    pub(crate) fn zero(&self, id: &str, summary: &str) -> Part {
        self.full(id, "").forfeit(summary).caused_by(summary)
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

    /// Whether a part is worth any points.
    pub(crate) fn counts(&self, id: &str) -> bool {
        self.parts[id] > 0.0
    }

    /// Credit by case. Each verdict says whether its trial was right.
    pub(crate) fn by_case<'a>(
        &self,
        id: &str,
        verdicts: impl IntoIterator<Item = (&'a Trial, bool)>,
    ) -> Part {
        let verdicts: Vec<(&Trial, bool)> = verdicts.into_iter().collect();
        let (total, passed) = (
            verdicts.len(),
            verdicts.iter().filter(|(_, is_right)| *is_right).count(),
        );
        with_failures(
            self.share(
                id,
                passed,
                total,
                format!("{passed} of {total} cases right"),
            ),
            &verdicts,
        )
    }

    /// The groups share the points equally, and a group earns its share only if all its cases are right.
    pub(crate) fn by_group<'a>(
        &self,
        id: &str,
        verdicts: impl IntoIterator<Item = (&'a Trial, bool)>,
    ) -> Part {
        let verdicts: Vec<(&Trial, bool)> = verdicts.into_iter().collect();
        let has_groups = verdicts.iter().any(|(trial, _)| trial.group.is_some());
        let mut groups: BTreeMap<&str, bool> = BTreeMap::new();
        for (trial, is_right) in &verdicts {
            *groups
                .entry(trial.group.as_deref().unwrap_or(&trial.id))
                .or_insert(true) &= is_right;
        }
        let lost: Vec<&str> = groups
            .iter()
            .filter(|(_, is_right)| !**is_right)
            .map(|(name, _)| *name)
            .collect();
        if !has_groups || lost.is_empty() {
            return self.by_case(id, verdicts);
        }

        let mut part = self.full(id, "");
        let loss = round(part.max * lost.len() as f64 / groups.len() as f64);
        let mut names: Vec<String> = lost
            .iter()
            .take(MOST_NAMED_GROUPS)
            .map(|name| excerpt(name, 40))
            .collect();
        if lost.len() > names.len() {
            names.push(format!("and {} more", lost.len() - names.len()));
        }
        part.points = round(part.max - loss);
        part.summary = format!(
            "-{loss} for {} of {} skills ({})",
            lost.len(),
            groups.len(),
            names.join("; ")
        );
        let why = format!("as any failure costs {}%", self.least_loss_percent);
        with_failures(
            part.losing_at_least(self.least_loss_percent, &why),
            &verdicts,
        )
    }

    /// A share of what is left.
    pub(crate) fn charge_for_memory(&self, part: Part) -> Part {
        let loss = round(part.points * self.memory_loss_percent.unwrap_or_default() / 100.0);
        let summary = format!(
            "with zeros in stray memory, {}; -{loss} for reading outside an array or using unset memory",
            part.summary
        );
        Part {
            points: round(part.points - loss),
            summary,
            ..part
        }
    }
}

impl Part {
    /// `why` ends a sentence that begins with the further loss.
    pub(crate) fn losing_at_least(mut self, percent: f64, why: &str) -> Self {
        let most = round(self.max * (100.0 - percent) / 100.0);
        if self.points > most {
            let more = if self.summary.starts_with('-') {
                " more"
            } else {
                ""
            };
            self.summary += &format!("; -{}{more}, {why}", round(self.points - most));
            self.points = most;
        }
        self
    }
}

fn with_failures(mut part: Part, verdicts: &[(&Trial, bool)]) -> Part {
    let failures = || {
        verdicts
            .iter()
            .filter(|(_, is_right)| !is_right)
            .map(|(trial, _)| trial)
    };
    part.failed = failures().map(|trial| trial.id.clone()).collect();
    if failures().any(|trial| trial.is_example) {
        return part.losing_at_least(
            EXAMPLE_LOSS_PERCENT,
            "as failing the handout's own example costs half",
        );
    }
    part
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

#[test]
fn groups_share_the_points_and_the_sum_is_shown() {
    let rubric = crate::fixtures::exam().rubric;
    let trial = |id: &str, group: Option<&str>| Trial {
        id: id.into(),
        group: group.map(Into::into),
        is_example: id == "example",
        ..crate::fixtures::trial("..")
    };
    let trials = [
        trial("a", Some("left")),
        trial("b", Some("left")),
        trial("c", None),
        trial("example", Some("up")),
    ];
    let table: [(&[&str], f64, &str); 4] = [
        (&[], 60.0, "4 of 4 cases right"),
        (&["a"], 40.0, "-20 for 1 of 3 skills (left)"),
        (&["a", "b", "c"], 20.0, "-40 for 2 of 3 skills (c; left)"),
        (
            &["example"],
            30.0,
            "-20 for 1 of 3 skills (up); -10 more, as failing the handout's own example costs half",
        ),
    ];
    for (failing, points, summary) in table {
        let verdicts = trials
            .iter()
            .map(|trial| (trial, !failing.contains(&trial.id.as_str())));
        let part = rubric.by_group("reachable", verdicts);
        assert_eq!((part.points, part.summary.as_str()), (points, summary));
    }
}
