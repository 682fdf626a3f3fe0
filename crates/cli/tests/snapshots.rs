//! The shipped cases, through insta's own macro.

use mazegrade_core::solve;
use mazegrade_grader::{Suite, judge, snapshot};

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
        let solution = solve(&case.maze, case.assignment.order());
        // Before the macro, so that no setting of insta's can store a wrong answer.
        assert_eq!(judge(&case, &solution), Ok(()), "{id}");
        let (folder, stem) = id.rsplit_once('/').unwrap_or(("", id));
        insta::with_settings!({ snapshot_path => suite.path(folder), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(stem, snapshot::render(case.assignment, &case.maze, &solution));
        });
    }
}

#[test]
fn an_answer_through_a_wall_is_never_right() {
    let case = mazegrade_grader::Case::parse(
        "assignment = 'rat'\nmaze = '101'\ngoal = [0, 2]\nexpect.reachable = true",
    )
    .unwrap();
    let mut solution = solve(&case.maze, case.assignment.order());
    solution.path = Some(mazegrade_core::Path {
        start: case.maze.start(),
        steps: vec![mazegrade_core::Direction::Right; 2],
    });
    assert_eq!(
        judge(&case, &solution),
        Err(mazegrade_grader::Disagreement {
            line: 4,
            message:
                "the solver's answer is wrong: the path steps onto (0,1), which is not an open cell"
                    .into()
        })
    );
}

#[test]
fn a_large_snapshot_is_short_and_changes_with_a_far_part_of_the_path() {
    let open = |pos: mazegrade_core::Pos| pos.row == 0 && pos.col < 198 || pos.col >= 197;
    let grid = mazegrade_core::Grid::from_fn(2, 199, open).unwrap();
    let maze = mazegrade_core::Maze::new(
        grid,
        [0, 0].into(),
        mazegrade_core::Goal::Cell([1, 198].into()),
    )
    .unwrap();
    let solution = solve(&maze, mazegrade_core::Assignment::Rat.order());
    let mut other = solution.clone();
    other.path.as_mut().unwrap().steps.swap(197, 198);
    let [first, second] = [solution, other]
        .map(|solution| snapshot::render(mazegrade_core::Assignment::Rat, &maze, &solution));
    assert!(first != second && first.len() < 1000, "{first}");
}
