//! The searches under any moves, against each other and the verifier.

use mazegrade_core::generate::{Layout, Random, Sketch};
use mazegrade_core::verify::{self, Distances, Flaw};
use mazegrade_core::*;

fn move_sets() -> Vec<Moves> {
    let letters = ["DR", "UL", "DL", "DLR", "R"];
    let some = letters.map(|set| Moves::of(set.chars().filter_map(Direction::of_letter)));
    [&[Moves::FOUR, Moves::EIGHT][..], &some].concat()
}

#[test]
fn every_search_agrees_with_the_verifier() {
    let mut random = Random::new(14);
    for moves in move_sets().into_iter().cycle().take(4000) {
        let (rows, cols) = (1 + random.below(4), 1 + random.below(4));
        let grid = Grid::from_fn(rows, cols, |_| random.chance(70)).unwrap();
        let [start, food] = [(); 2].map(|()| Pos::new(random.below(rows), random.below(cols)));
        let goal = if random.chance(70) {
            Goal::Cell(food)
        } else {
            Goal::Exit
        };
        let maze = Maze::new(grid, start, goal).unwrap();

        let mut every = routes::every(&maze, moves, usize::MAX).unwrap();
        assert_eq!(
            verify::every_route(&maze, moves, &every),
            Ok(()),
            "{maze:?}"
        );
        assert_eq!(routes::first(&maze, moves).as_ref(), every.first());
        assert_eq!(
            routes::is_unique(&maze, moves),
            every.len() == 1,
            "{maze:?}"
        );
        let fewest = every.iter().map(Vec::len).min();
        assert_eq!(
            routes::shortest(&maze, moves).map(|route| route.len()),
            fewest
        );
        assert_eq!(Distances::proved(&maze, moves).fewest_cells(), fewest);
        if moves.is_one_way() {
            let count = every.len() as u64;
            assert_eq!(routes::count_one_way(&maze, moves), count);
            assert_eq!(verify::one_way_count(&maze, moves, count), Ok(()));
            assert!(verify::one_way_count(&maze, moves, count + 1).is_err());
        }
        if !every.is_empty() {
            let dropped = every.remove(random.below(every.len()));
            let verdict = verify::every_route(&maze, moves, &every);
            assert!(matches!(verdict, Err(Flaw::RouteLeftOut(_))), "{maze:?}");
            every.extend([dropped.clone(), dropped]);
            assert_eq!(
                verify::every_route(&maze, moves, &every),
                Err(Flaw::ListedTwice)
            );
        }
    }
}

#[test]
fn an_open_room_has_its_known_number_of_paths_or_passes_the_budget() {
    let grid = Grid::from_fn(5, 5, |_| true).unwrap();
    let maze = Maze::new(grid, Pos::default(), Goal::Cell(Pos::new(4, 4))).unwrap();
    let count = |budget| routes::every(&maze, Moves::FOUR, budget).map(|all| all.len());
    assert_eq!([count(1_000_000), count(1000)], [Some(8512), None]);
}

#[test]
fn a_solvable_maze_can_be_drawn_under_any_rules() {
    let mut random = Random::new(14);
    let ends = [
        (StartRule::Corner, GoalRule::Corner, false),
        (StartRule::Left, GoalRule::Exit, true),
        (StartRule::Marker('S'), GoalRule::Marker('E'), true),
        (StartRule::Anywhere, GoalRule::Exit, false),
    ];
    for moves in move_sets().into_iter().take(3) {
        for (start, goal, walled) in ends {
            let promises = Promises {
                walled,
                one_path: true,
                ..Promises::NONE
            };
            let rules = Rules {
                moves,
                start,
                goal,
                promises,
                ..Assignment::Rat.rules()
            };
            let layout = Layout::Corridors(0);
            let sketch = Sketch {
                rows: 21,
                cols: 30,
                layout,
                is_cut: false,
                has_far_ends: true,
            };
            assert!(
                (0..50).any(|_| sketch.draw(&rules, &mut random).is_some()),
                "{rules:?}"
            );
        }
    }
}
