//! The solvers against the handouts read literally: real recursion, and cells reopened on retreat.

use mazegrade_core::generate::{Random, Recipe, Style};
use mazegrade_core::verify::Flaw;
use mazegrade_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn literal_walk(
    maze: &Maze,
    order: Order,
    pos: Pos,
    stack: &mut Vec<Pos>,
    explored: &mut mazegrade_core::CellSet,
) -> bool {
    if !maze.grid().is_open(pos) || stack.contains(&pos) {
        return false;
    }
    stack.push(pos);
    explored.set(pos, true);
    if maze.is_goal(pos)
        || order
            .iter()
            .any(|&way| literal_walk(maze, order, pos.step(way), stack, explored))
    {
        return true;
    }
    stack.pop();
    false
}

/// The fewest cells on a path, by growing the set of reached cells.
fn fewest_cells(maze: &Maze) -> Option<usize> {
    let mut unseen = maze.grid().clone();
    let mut ring = vec![maze.start()];
    for cells in 1.. {
        ring.retain(|&pos| {
            unseen
                .is_open(pos)
                .then(|| unseen.set(pos, false))
                .is_some()
        });
        if ring.is_empty() {
            break;
        }
        if ring.iter().any(|&pos| maze.is_goal(pos)) {
            return Some(cells);
        }
        ring = ring.iter().flat_map(|pos| pos.neighbours()).collect();
    }
    None
}

fn check_against_walk(maze: &Maze, order: Order) -> Solution {
    let solution = solve(maze, order);
    assert_eq!(verify::solution(maze, &solution), Ok(()), "{maze:?}");
    let distances = verify::Distances::proved(maze, Moves::FOUR);
    assert_eq!(distances.fewest_cells(), fewest_cells(maze), "{maze:?}");
    assert_eq!(is_reachable(maze), solution.path.is_some(), "{maze:?}");
    let shortest = shortest_path(maze);
    assert_eq!(
        shortest.as_ref().map(Path::cell_count),
        fewest_cells(maze),
        "{maze:?}"
    );
    shortest.inspect(|path| assert_eq!(verify::path(maze, path.cells()), Ok(()), "{maze:?}"));
    solution
}

fn check_against_handout(maze: &Maze) {
    let order = if maze.goal() == Goal::Exit {
        Assignment::Traversal
    } else {
        Assignment::Rat
    }
    .order();
    let (mut stack, mut explored) = (Vec::new(), maze.grid().blank());
    literal_walk(maze, order, maze.start(), &mut stack, &mut explored);
    let solution = check_against_walk(maze, order);
    assert_eq!(
        solution
            .path
            .iter()
            .flat_map(Path::cells)
            .collect::<Vec<_>>(),
        stack,
        "{maze:?}"
    );
    assert_eq!(solution.explored, explored, "{maze:?}");
}

#[test]
fn every_grid_up_to_three_by_four_with_every_goal() {
    for (rows, cols) in (1..=4)
        .flat_map(|rows| (1..=4).map(move |cols| (rows, cols)))
        .filter(|(r, c)| r * c <= 12)
    {
        for bits in 0..1_u32 << (rows * cols) {
            let grid = Grid::from_fn(rows, cols, |pos| {
                bits >> (pos.row * cols + pos.col) & 1 == 1
            })
            .unwrap();
            for pos in grid.cells() {
                check_against_handout(
                    &Maze::new(grid.clone(), Pos::default(), Goal::Cell(pos)).unwrap(),
                );
                check_against_handout(&Maze::new(grid.clone(), pos, Goal::Exit).unwrap());
            }
        }
    }
}

fn random_maze(rows: usize, cols: usize, open_percent: usize, seed: u64) -> Maze {
    let mut random = Random::new(seed);
    let framed = random.chance(50);
    let inside = |pos: Pos| (1..rows - 1).contains(&pos.row) && (1..cols - 1).contains(&pos.col);
    let open = |pos| {
        random.chance(if framed && !inside(pos) {
            2
        } else {
            open_percent
        })
    };
    let grid = Grid::from_fn(rows, cols, open).unwrap();
    with_random_ends(grid, &mut random)
}

fn with_random_ends(mut grid: Grid, random: &mut Random) -> Maze {
    let [start, food] =
        [(); 2].map(|()| Pos::new(random.below(grid.rows()), random.below(grid.cols())));
    grid.set(start, true);
    grid.set(food, true);
    Maze::new(
        grid,
        start,
        if random.chance(70) {
            Goal::Cell(food)
        } else {
            Goal::Exit
        },
    )
    .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(205), failure_persistence: None, ..Default::default() })]

    #[test]
    fn larger_grids_follow_the_handout(rows in 4..7_usize, cols in 4..8_usize, open in 40..70_usize, seed: u64) {
        check_against_handout(&random_maze(rows, cols, open, seed));
    }

    #[test]
    fn fast_solvers_follow_the_walk_on_scatter(
        rows in 1..90_usize, cols in 1..200_usize, open in 50..=100_usize, seed: u64, order in 0..24_usize,
    ) {
        check_against_walk(&random_maze(rows, cols, open, seed), all_orders().nth(order).unwrap());
    }

    #[test]
    fn fast_solvers_follow_the_walk_on_corridors(
        rows in 3..90_usize, cols in 3..200_usize, style in 0..3_usize, seed: u64, order in 0..24_usize, no_exit: bool,
    ) {
        let recipe = Recipe { style: Style::ALL[style], no_exit, ..Recipe::new(Assignment::ALL[cols % 2], rows, cols, seed) };
        let (maze, order) = (recipe.generate().unwrap(), all_orders().nth(order).unwrap());
        assert_eq!(check_against_walk(&maze, order).path.is_none(), no_exit);
        check_against_walk(&with_random_ends(maze.grid().clone(), &mut Random::new(seed)), order);
    }
}

fn rat(text: &str, food: [usize; 2]) -> Maze {
    Maze::new(
        read::grid(&text.replace('/', "\n"), Assignment::Rat).unwrap(),
        Pos::default(),
        Goal::Cell(food.into()),
    )
    .unwrap()
}

#[test]
fn the_first_handout_maze_has_one_retreat() {
    let moves: Vec<Move> = Walk::new(
        &rat("10110/11101/01011/11111", [2, 3]),
        Assignment::Rat.order(),
    )
    .collect();
    let advance = |row, col| Move::Advance(Pos::new(row, col));
    let expected = [
        advance(1, 0),
        advance(1, 1),
        advance(2, 1),
        advance(3, 1),
        advance(3, 0),
        Move::Retreat(Pos::new(3, 0)),
    ];
    assert_eq!(
        moves,
        [
            &expected[..],
            &[advance(3, 2), advance(3, 3), advance(2, 3)]
        ]
        .concat()
    );
}

#[test]
fn a_ten_thousand_square_snake_needs_no_call_stack() {
    let side = 10_000;
    let open = |pos: Pos| {
        pos.row.is_multiple_of(2) || pos.col == if pos.row % 4 == 1 { side - 1 } else { 0 }
    };
    let maze = Maze::new(
        Grid::from_fn(side, side, open).unwrap(),
        Pos::default(),
        Goal::Cell(Pos::new(side - 1, 0)),
    )
    .unwrap();
    assert_eq!(
        solve(&maze, Assignment::Rat.order())
            .path
            .unwrap()
            .cell_count(),
        50_005_000
    );
}

#[test]
fn the_verifier_names_each_flaw() {
    let maze = rat("110/011", [1, 2]);
    let at = Pos::new;
    for (cells, flaw) in [
        (vec![], Flaw::WrongStart(at(0, 0))),
        (
            vec![at(0, 1), at(1, 1), at(1, 2)],
            Flaw::WrongStart(at(0, 0)),
        ),
        (
            vec![at(0, 0), at(1, 0), at(1, 1), at(1, 2)],
            Flaw::NotOpen(at(1, 0)),
        ),
        (
            vec![at(0, 0), at(1, 1), at(1, 2)],
            Flaw::Jump(at(0, 0), at(1, 1)),
        ),
        (vec![at(0, 0), at(0, 1), at(0, 0)], Flaw::Repeat(at(0, 0))),
        (vec![at(0, 0), at(0, 1)], Flaw::WrongEnd(at(0, 1))),
    ] {
        assert_eq!(verify::path(&maze, cells), Err(flaw));
    }
    let grid = maze.grid();
    assert_eq!(
        verify::no_path(&maze, &grid.blank()),
        Err(Flaw::StartLeftOut(at(0, 0)))
    );
    assert_eq!(
        verify::no_path(&maze, &grid.with_only([at(0, 0)])),
        Err(Flaw::Leak(at(0, 0), at(0, 1)))
    );
    assert_eq!(
        verify::no_path(&maze, &grid.open_set()),
        Err(Flaw::GoalInside(at(1, 2)))
    );
}
