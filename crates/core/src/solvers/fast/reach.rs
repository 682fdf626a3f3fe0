//! Reachability alone, by union-find over strips of two rows.
//!
//! In such a strip the open cells of a column are always joined, so each piece of the strip is one
//! run of columns, and bit operations find 64 columns' worth at once. Only the pieces of the last
//! strip are kept.

use multiversion::multiversion;

use crate::grid::set_bits;
use crate::{Direction, Goal, Maze, Pos};

/// The two sets that matter. The smaller number wins a union, so these are always roots until they
/// meet.
const START: u32 = 0;
const GOAL: u32 = 1;
const FIRST_FREE: u32 = 2;

/// Whether any path leads from the start to a goal. It takes about a bit of memory a cell.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Pos, is_reachable, read};
///
/// let maze = Maze::new(read::grid("101", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(0, 2)))?;
/// assert!(!is_reachable(&maze));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_reachable(maze: &Maze) -> bool {
    maze.goal()
        .cell()
        .and_then(|food| head_for(food, maze))
        .unwrap_or_else(|| by_strips(maze))
}

/// A short walk that heads for the food. In open country, or shut in a corner, it settles the
/// question at once.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn head_for(food: Pos, maze: &Maze) -> Option<bool> {
    const STEPS_PER_SIDE: usize = 8;
    let grid = maze.grid();
    let mut free = grid.clone();
    let mut waiting = vec![maze.start()];
    for _ in 0..STEPS_PER_SIDE * (grid.rows() + grid.cols()) {
        let Some(here) = waiting.pop().filter(|&pos| grid.is_open(pos)) else {
            return Some(false);
        };
        if here == food {
            return Some(true);
        }
        let vertical = if food.row < here.row {
            Direction::Up
        } else {
            Direction::Down
        };
        let horizontal = if food.col < here.col {
            Direction::Left
        } else {
            Direction::Right
        };
        let (best, next_best) = if here.row.abs_diff(food.row) > here.col.abs_diff(food.col) {
            (vertical, horizontal)
        } else {
            (horizontal, vertical)
        };
        for next in
            [best.opposite(), next_best.opposite(), next_best, best].map(|way| here.step(way))
        {
            if free.is_open(next) {
                free.set(next, false);
                waiting.push(next);
            }
        }
    }
    None
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(crate) fn by_strips(maze: &Maze) -> bool {
    let grid = maze.grid();
    let mut ends: Vec<(Pos, u32)> = maze
        .goals()
        .into_iter()
        .map(|pos| (pos, GOAL))
        .chain([(maze.start(), START)])
        .collect();
    if !grid.is_open(maze.start()) || ends.len() == 1 {
        return false;
    }
    ends.sort_unstable();
    let mut ends = &ends[..];
    let mut sets = Sets {
        parents: vec![START, GOAL],
    };
    let (mut above, mut strip) = (Strip::new(grid.stride), Strip::new(grid.stride));
    let mut last_top = None;
    for row in (0..grid.rows()).step_by(2) {
        // One row past the end is the grid's padding of walls.
        let (top, bottom) = (grid.row_words(row), grid.row_words(row + 1));
        let here;
        (here, ends) = ends.split_at(ends.partition_point(|(pos, _)| pos.row < row + 2));
        let over = row.checked_sub(1).map(|row| grid.row_words(row));
        if here.is_empty() && top == bottom && over == Some(top) && last_top == over {
            continue;
        }
        last_top = Some(top);
        strip.find_pieces(top, bottom, sets.parents.len() as u32);
        sets.parents.extend(strip.first..strip.end);
        // A piece's doors come one after another, so its root can be carried along and not looked
        // up.
        let (mut last_piece, mut last_root) = (u32::MAX, 0);
        for (word, (&over, &top)) in over.unwrap_or_default().iter().zip(top).enumerate() {
            // Of doors that are side by side, the first says it all.
            let doors = over & top;
            for bit in set_bits(doors & !(doors << 1)) {
                let (piece, root_above) = (
                    strip.piece_at(word, bit),
                    sets.root(above.piece_at(word, bit)),
                );
                let root = std::hint::select_unpredictable(piece == last_piece, last_root, piece);
                (last_piece, last_root) = (piece, sets.join_roots(root, root_above));
            }
        }
        for &(pos, set) in here {
            let roots =
                [strip.piece_at(pos.col / 64, pos.col % 64), set].map(|piece| sets.root(piece));
            sets.join_roots(roots[0], roots[1]);
        }
        if sets.parents[GOAL as usize] == START {
            return true;
        } else if sets.parents.len() > 8 * (strip.end - strip.first) as usize + 1024 {
            sets.keep_only(&mut strip);
            let is_cut_off = |set| {
                !sets.parents[FIRST_FREE as usize..].contains(&set)
                    && ends.iter().all(|end| end.1 != set)
            };
            if is_cut_off(START) || maze.goal() != Goal::Exit && is_cut_off(GOAL) {
                return false;
            }
        }
        std::mem::swap(&mut above, &mut strip);
    }
    false
}

/// The pieces of two rows, numbered from left to right.
struct Strip {
    /// For each word, the columns where a piece begins, and how many began before it.
    words: Vec<(u64, u32)>,
    first: u32,
    end: u32,
}

impl Strip {
    fn new(stride: usize) -> Self {
        Self {
            words: vec![(0, 0); stride],
            first: 0,
            end: 0,
        }
    }

    #[inline(always)]
    fn find_pieces(&mut self, top: &[u64], bottom: &[u64], first: u32) {
        let (mut top_carry, mut bottom_carry, mut count) = (0, 0, 0);
        for (word, (&top, &bottom)) in self.words.iter_mut().zip(top.iter().zip(bottom)) {
            let joined_to_left =
                top & (top << 1 | top_carry) | bottom & (bottom << 1 | bottom_carry);
            *word = ((top | bottom) & !joined_to_left, count);
            count += word.0.count_ones();
            (top_carry, bottom_carry) = (top >> 63, bottom >> 63);
        }
        (self.first, self.end) = (first, first + count);
    }

    #[inline(always)]
    fn piece_at(&self, word: usize, bit: usize) -> u32 {
        let (beginnings, before) = self.words[word];
        self.first + before + (beginnings << (63 - bit)).count_ones() - 1
    }
}

struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    #[inline]
    fn root(&mut self, piece: u32) -> u32 {
        // Three steps nearly always do, and taking them blindly spares a branch that could not be
        // predicted.
        let parent = |piece: u32| self.parents[piece as usize];
        let mut root = parent(parent(parent(piece)));
        while self.parents[root as usize] != root {
            let grandparent = self.parents[self.parents[root as usize] as usize];
            self.parents[root as usize] = grandparent;
            root = grandparent;
        }
        root
    }

    /// Gives the root of the union.
    #[inline]
    fn join_roots(&mut self, a: u32, b: u32) -> u32 {
        self.parents[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// Forgets all pieces but the strip's, which are numbered afresh.
    fn keep_only(&mut self, strip: &mut Strip) {
        let mut renamed = vec![u32::MAX; self.parents.len()];
        (renamed[START as usize], renamed[GOAL as usize]) = (START, GOAL);
        let mut parents = vec![START, GOAL];
        for piece in strip.first..strip.end {
            let name = &mut renamed[self.root(piece) as usize];
            *name = (*name).min(parents.len() as u32);
            parents.push(*name);
        }
        (strip.first, strip.end) = (FIRST_FREE, parents.len() as u32);
        self.parents = parents;
    }
}
