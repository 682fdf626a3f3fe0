//! What each known bug of `isReachable` would cost on an exam.

use mazegrade_core::{Order, all_orders};

use super::bugs::search_bugs;
use super::judge;
use super::model::Rat;
use crate::exam::{Exam, Trial};
use crate::explain::{PartMarker, Suspect};

pub(super) fn suspects(exam: &Exam) -> impl Iterator<Item = Suspect<'_>> {
    let marker = move |solver: Rat, order: Order| -> PartMarker<'_> {
        Box::new(move |trials: &[Trial]| {
            let results: Vec<_> = trials
                .iter()
                .map(|trial| (trial, solver.run(order, trial)))
                .collect();
            judge::reachable(&exam.rubric, &results)
        })
    };
    search_bugs().into_iter().map(move |bug| {
        let mut variants = vec![marker(bug.variants[0], exam.rules.order)];
        for solver in bug.variants {
            variants.extend(all_orders().map(|order| marker(solver, order)));
        }
        Suspect {
            name: bug.name,
            part: judge::REACHABLE,
            is_judged_across_cases: false,
            variants,
        }
    })
}

#[test]
fn the_shipped_cases_charge_each_bug_in_proportion() {
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases");
    let suite = mazegrade_grader::Suite::open(&cases).unwrap();
    let exam = crate::load_exam(&suite, &suite, suite.specs.named("rat").unwrap()).unwrap();
    // Of 60, in every form and direction order.
    let table = [
        ("food-cell-only", 0.0..=15.0),
        ("no-backtracking", 5.0..=30.0),
        ("never-up-or-left", 5.0..=30.0),
        ("never-left", 20.0..=45.0),
        ("never-up", 20.0..=45.0),
        ("food-at-start", 45.0..=56.0),
        ("food-on-wall", 45.0..=56.0),
    ];
    for (id, range) in table {
        let suspect = suspects(&exam)
            .find(|suspect| suspect.name.id == id)
            .unwrap();
        for variant in suspect.variants {
            let part = variant(&exam.trials);
            assert!(range.contains(&part.points), "{id}: {}", part.summary);
        }
    }
}
