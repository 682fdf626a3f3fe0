//! What the generators promise.

use mazegrade_core::generate::{Random, Recipe, RecipeError, Style, dig};
use mazegrade_core::{Assignment, Goal, Grid, Maze, Pos, draw, is_reachable, shortest_path};

#[test]
fn a_seed_gives_the_same_maze_for_ever() {
    let drawn = Style::ALL.map(|style| {
        Assignment::ALL.map(|assignment| {
            let maze = Recipe {
                style,
                ..Recipe::new(assignment, 5, 7, 2027)
            }
            .generate()
            .unwrap();
            draw::packed(maze.grid(), Assignment::Rat).join("/")
        })
    });
    let pinned = [
        [
            "1111110/0011111/0001001/0000001/0000001",
            "0010000/0111110/1111100/0001000/0000000",
        ],
        [
            "1011111/1010001/1010111/1000101/1111101",
            "0000000/1101110/0100010/0111111/0000000",
        ],
        [
            "1111111/1010001/1110111/1000101/1111111",
            "0000000/1111110/0100010/0111111/0000000",
        ],
        [
            "1111111/0010110/0111111/1111110/1111011",
            "0000000/1100010/0100010/0111111/0000000",
        ],
    ];
    assert_eq!(drawn, pinned);
}

#[test]
fn a_dig_runs_from_the_entry_to_one_exit() {
    for seed in 0..500 {
        let grid = dig(12, 12, &mut Random::new(seed)).unwrap();
        let maze = Maze::new(grid, Pos::new(6, 0), Goal::Exit).unwrap();
        assert!(maze.grid().is_open(Pos::new(6, 1)) && is_reachable(&maze));
        assert_eq!(maze.goals().len(), 1);
    }
}

#[test]
fn every_small_recipe_is_met() {
    for (assignment, least) in [(Assignment::Rat, 1), (Assignment::Traversal, 3)] {
        for size in Grid::walls(9, 9)
            .unwrap()
            .cells()
            .filter(|size| size.row.min(size.col) >= least)
        {
            for (style, no_exit) in Style::ALL
                .into_iter()
                .flat_map(|style| [(style, false), (style, true)])
            {
                let recipe = Recipe {
                    style,
                    no_exit,
                    ..Recipe::new(assignment, size.row, size.col, 5)
                };
                let maze = recipe.generate().unwrap();
                assert_eq!(is_reachable(&maze), !no_exit, "{recipe:?}");
                assert_eq!(
                    Maze::with_default_start(maze.grid().clone(), None, maze.goal()),
                    Ok(maze)
                );
            }
        }
    }
}

#[test]
fn a_perfect_maze_has_no_loop_and_a_braid_has_some() {
    let loops = |style| {
        let maze = Recipe {
            style,
            ..Recipe::new(Assignment::Rat, 21, 21, 3)
        }
        .generate()
        .unwrap();
        let grid = maze.grid();
        let sides = grid
            .open_cells()
            .flat_map(Pos::neighbours)
            .filter(|&pos| grid.is_open(pos))
            .count();
        sides / 2 + 1 - grid.count_open()
    };
    assert_eq!(loops(Style::Perfect), 0);
    assert!(loops(Style::Braid) > 3);
}

#[test]
fn a_least_path_length_is_met_or_refused() {
    let recipe = |min_path| Recipe {
        min_path,
        ..Recipe::new(Assignment::Traversal, 12, 12, 1)
    };
    assert!(
        shortest_path(&recipe(18).generate().unwrap())
            .unwrap()
            .cell_count()
            >= 18
    );
    assert!(matches!(
        recipe(100).generate(),
        Err(RecipeError::NotFound(_))
    ));
    assert_eq!(recipe(145).generate(), Err(RecipeError::PathTooLong(145)));
}
