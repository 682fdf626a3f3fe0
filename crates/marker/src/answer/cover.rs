//! Whether one path goes through exactly some cells. A marked grid has no order, and a path may
//! touch itself, so this takes a search. In general that is exponential, so it is bounded.

use mazegrade_core::{CellSet, Maze, Moves, Pos};

/// The steps that each of the two searches may make, beyond a few for each cell.
const SPARE_STEPS: usize = 200_000;
const STEPS_PER_CELL: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Exists,
    /// With a cell that shows it, if one does.
    Impossible(Option<Pos>),
    Undecided,
}

/// For each step, one bit for each step that a recursive search is known to try before it.
type Precedence = [u8; 8];

/// `inner` has the cells between the start and the goal. `is_end` says where the path may end.
pub(super) fn cover(
    maze: &Maze,
    moves: Moves,
    inner: &CellSet,
    is_end: &dyn Fn(Pos) -> bool,
) -> Cover {
    let search = Search {
        start: maze.start(),
        moves,
        inner,
        is_end,
    };
    if let Some(stray) = search.stray_cell() {
        return Cover::Impossible(Some(stray));
    }
    // Nearly every path that touches itself comes from a search with one fixed order of moves.
    match search.run(true) {
        Cover::Exists => Cover::Exists,
        _ => search.run(false),
    }
}

struct Search<'a> {
    start: Pos,
    moves: Moves,
    inner: &'a CellSet,
    is_end: &'a dyn Fn(Pos) -> bool,
}

struct Frame {
    pos: Pos,
    /// The steps that are still to be tried, the best last.
    untried: Vec<usize>,
    /// All those that lead to a free cell.
    possible: u8,
    precedence: Precedence,
}

impl Search<'_> {
    /// A cell that the start does not lead to, or that has no way both in and out.
    fn stray_cell(&self) -> Option<Pos> {
        let mut unreached = self.inner.clone();
        let mut waiting = vec![self.start];
        while let Some(pos) = waiting.pop() {
            for next in self.moves.from(pos) {
                if unreached.contains(next) {
                    unreached.remove(next);
                    waiting.push(next);
                }
            }
        }
        let is_dead_end = |&pos: &Pos| !self.has_a_way_through(pos, self.inner, self.start);
        unreached
            .iter()
            .next()
            .or_else(|| self.inner.iter().find(is_dead_end))
    }

    fn has_a_way_through(&self, pos: Pos, free: &CellSet, head: Pos) -> bool {
        let mut ways_in = self
            .moves
            .onto(pos)
            .filter(|&from| from == head || free.contains(from));
        let leads_on = |from: Pos| {
            self.moves
                .from(pos)
                .any(|to| to != from && (free.contains(to) || (self.is_end)(to)))
        };
        ways_in.any(leads_on)
    }

    fn frame(&self, pos: Pos, free: &CellSet, precedence: Precedence) -> Frame {
        let targets: Vec<Pos> = self.moves.from(pos).collect();
        let mut untried: Vec<usize> = (0..targets.len())
            .filter(|&step| free.contains(targets[step]))
            .collect();
        let possible = untried.iter().fold(0, |bits, step| bits | 1 << step);
        untried.retain(|&step| precedence[step] & possible == 0);
        let room = |&step: &usize| {
            self.moves
                .from(targets[step])
                .filter(|&next| free.contains(next))
                .count()
        };
        untried.sort_by_key(|step| std::cmp::Reverse(room(step)));
        Frame {
            pos,
            untried,
            possible,
            precedence,
        }
    }

    fn run(&self, has_fixed_order: bool) -> Cover {
        let mut free = self.inner.clone();
        let cells = free.len();
        let mut stack = vec![self.frame(self.start, &free, [0; 8])];
        for _ in 0..SPARE_STEPS + STEPS_PER_CELL * cells {
            let is_complete = stack.len() > cells;
            let Some(frame) = stack.last_mut() else {
                return Cover::Impossible(None);
            };
            if is_complete && self.moves.from(frame.pos).any(self.is_end) {
                return Cover::Exists;
            }
            let Some(step) = frame.untried.pop() else {
                free.set(frame.pos, frame.pos != self.start);
                stack.pop();
                continue;
            };
            let Some(next) = self.moves.from(frame.pos).nth(step) else {
                continue;
            };
            let mut precedence = frame.precedence;
            if has_fixed_order {
                let earlier = precedence[step] | 1 << step;
                let passed_over = frame.possible & !(1 << step);
                for (other, before_it) in precedence.iter_mut().enumerate() {
                    if (1 << other | *before_it) & passed_over != 0 {
                        *before_it |= earlier;
                    }
                }
            }
            free.remove(next);
            let is_stranded = |pos| free.contains(pos) && !self.has_a_way_through(pos, &free, next);
            if self.moves.from(frame.pos).any(is_stranded) {
                free.insert(next);
            } else {
                stack.push(self.frame(next, &free, precedence));
            }
        }
        Cover::Undecided
    }
}

#[test]
fn any_recursive_path_is_found_and_a_blob_is_not_searched_for_ever() {
    use mazegrade_core::generate::Random;
    use mazegrade_core::{Goal, Grid, all_orders, routes};
    let mut random = Random::new(5);
    for (index, order) in all_orders().enumerate() {
        let moves = [Moves::FOUR, Moves::EIGHT][index % 2].in_order(order);
        let grid = Grid::from_fn(60, 60, |pos| {
            pos.row % 59 == 0 || pos.col == 0 || random.chance(85)
        })
        .unwrap();
        let maze = Maze::new(grid.clone(), Pos::default(), Goal::Cell(grid.last_cell())).unwrap();
        let route = routes::first(&maze, moves).unwrap();
        let inner = grid.with_only(route[1..route.len() - 1].iter().copied());
        let unordered = moves.in_order(mazegrade_core::Direction::ALL);
        assert_eq!(
            cover(&maze, unordered, &inner, &|pos| maze.is_goal(pos)),
            Cover::Exists,
            "{order:?}"
        );
    }
    // Opposite corners of an even square have one colour, so no path covers it.
    let room = crate::fixtures::trial(&vec![".".repeat(30); 30].join("/")).maze;
    let mut inner = room.grid().open_set();
    [room.start(), room.grid().last_cell()]
        .into_iter()
        .for_each(|end| inner.remove(end));
    assert_ne!(
        cover(&room, Moves::FOUR, &inner, &|pos| room.is_goal(pos)),
        Cover::Exists
    );
}
