//! The shipped cases, through insta's own macro.

use mazegrade_core::solvers::{self, Answer, Solver};
use mazegrade_core::{Direction, Maze, Order, Path, solve, walk_path};
use mazegrade_grader::assignment::Specs;
use mazegrade_grader::{Case, Suite, judge, judge_with, snapshot};

use crate::support::checkout;

#[test]
fn shipped_cases_match_their_snapshots() {
    let suite = Suite::open(&checkout("cases")).unwrap();
    assert!(suite.cases(&[]).len() >= 60);
    assert_eq!(suite.orphans(&[]), [""; 0]);
    for (id, name) in suite.cases(&[]) {
        let case = suite
            .load(name)
            .unwrap_or_else(|problem| panic!("{}", problem.describe(&suite.path(name))));
        let judgement = judge(&case);
        // Before the macro, so that no setting of insta's can store a wrong answer.
        assert_eq!(judgement.disagreements, [], "{id}");
        let (folder, stem) = id.rsplit_once('/').unwrap_or(("", id));
        insta::with_settings!({ snapshot_path => suite.path(folder), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(stem, snapshot::render(&case, &judgement).unwrap());
        });
    }
}

#[test]
fn the_shipped_cases_name_each_broken_solver() {
    type Run = fn(&Maze, Order) -> Answer;
    let table: [(&str, Run, &str); 7] = [
        (
            "shortest",
            |maze, order| Answer::Shortest(walk_path(maze, order)),
            "cells, but one of",
        ),
        (
            "shortest",
            |_, _| Answer::Shortest(None),
            "but one leads to",
        ),
        (
            "reach",
            |maze, _| Answer::Verdict(!maze.goals().is_empty()),
            "but there is none",
        ),
        ("reach", |_, _| Answer::Verdict(false), "but one leads to"),
        (
            "walk",
            |maze, _| Answer::Walk(solve(maze, [Direction::Down; 4])),
            "was never explored",
        ),
        (
            "walk",
            |maze, [a, b, c, d]| Answer::Walk(solve(maze, [d, c, b, a])),
            "is expected to be",
        ),
        (
            "mine",
            |_, _| std::panic::resume_unwind(Box::new(())),
            "panics",
        ),
    ];
    let suite = Suite::open(&checkout("cases")).unwrap();
    let load = |(_, name)| suite.load(name).unwrap();
    let cases: Vec<Case> = suite.cases(&[]).into_iter().map(load).collect();
    for (name, run, expected) in table {
        let broken = [Solver {
            name,
            run,
            ..solvers::ALL[0]
        }];
        let mut wrong = cases
            .iter()
            .flat_map(|case| judge_with(case, &broken).disagreements);
        let found = wrong
            .find(|wrong| wrong.message.contains(expected))
            .expect(expected);
        assert!(found.message.contains(&format!("`{name}`")), "{found:?}");
    }
}

#[test]
fn a_wrong_answer_is_drawn_with_its_flaw() {
    let text = "assignment = 'rat'\nmaze = '101'\ngoal = [0, 2]\nexpect.reachable = false";
    let through_the_wall = Solver {
        run: |maze, _| {
            let steps = vec![Direction::Right; 2];
            Answer::AnyPath(Some(Path {
                start: maze.start(),
                steps,
            }))
        },
        ..solvers::ALL[0]
    };
    let wrong = judge_with(
        &Case::parse(text, &Specs::default()).unwrap(),
        &[through_the_wall],
    )
    .disagreements;
    assert_eq!(
        [&wrong[0].message, &wrong[0].picture],
        [
            "the solver `walk` is wrong: the path steps onto (0,1), which is not an open cell",
            "> ! *\n^ < v > path   * its end   ! the flaw\n"
        ]
    );
}

#[test]
fn a_large_snapshot_is_short_and_changes_with_a_far_part_of_the_path() {
    let (top, bottom) = ("1".repeat(199), "0".repeat(197) + "11");
    let text = format!(
        "assignment = 'rat'\nmaze = '{top}\\n{bottom}'\ngoal = [1, 198]\nexpect.reachable = true"
    );
    let case = Case::parse(&text.replace('\'', "\""), &Specs::default()).unwrap();
    let solution = solve(&case.maze, case.assignment.rules.order);
    let mut other = solution.clone();
    other.path.as_mut().unwrap().steps.swap(197, 198);
    let [first, second] =
        [solution, other].map(|walk| snapshot::render_answer(&case, &Answer::Walk(walk)));
    assert!(first != second && first.len() < 1000, "{first}");
}
