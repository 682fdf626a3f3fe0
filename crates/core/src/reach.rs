//! Reachability alone, by union-find over strips of two rows.
//!
//! In such a strip the open cells of a column are always joined, so each piece of the strip is one run of
//! columns, and bit operations find 64 columns' worth at once. Only the pieces of the last strip are kept.

use crate::grid::set_bits;
use crate::{Goal, Maze, Pos};

/// The two sets that matter. The smaller number wins a union, so these are always roots until they meet.
const START: u32 = 0;
const GOAL: u32 = 1;
const FIRST_FREE: u32 = 2;

/// Whether any path leads from the start to a goal. It takes memory for a few rows only.
///
/// ```
/// use mazegrade_core::{Assignment, Goal, Maze, Pos, is_reachable, read};
///
/// let maze = Maze::new(read::grid("101", Assignment::Rat)?, Pos::new(0, 0), Goal::Cell(Pos::new(0, 2)))?;
/// assert!(!is_reachable(&maze));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_reachable(maze: &Maze) -> bool {
    let grid = maze.grid();
    let mut ends: Vec<(Pos, u32)> =
        maze.goals().into_iter().map(|pos| (pos, GOAL)).chain([(maze.start(), START)]).collect();
    if !grid.is_open(maze.start()) || ends.len() == 1 {
        return false;
    }
    ends.sort_unstable();
    let mut ends = &ends[..];
    let mut sets = Sets { parents: vec![START, GOAL] };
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
        for &(pos, set) in here {
            sets.join(strip.piece_at(pos.col / 64, pos.col % 64), set);
        }
        for (word, (&over, &top)) in over.unwrap_or_default().iter().zip(top).enumerate() {
            // Of doors that are side by side, the first says it all.
            let doors = over & top;
            for bit in set_bits(doors & !(doors << 1)) {
                sets.join(above.piece_at(word, bit), strip.piece_at(word, bit));
            }
        }
        if sets.parents[GOAL as usize] == START {
            return true;
        } else if sets.parents.len() > 8 * (strip.end - strip.first) as usize + 1024 {
            sets.keep_only(&mut strip);
            let is_cut_off =
                |set| !sets.parents[FIRST_FREE as usize..].contains(&set) && ends.iter().all(|end| end.1 != set);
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
        Self { words: vec![(0, 0); stride], first: 0, end: 0 }
    }

    fn find_pieces(&mut self, top: &[u64], bottom: &[u64], first: u32) {
        let (mut top_carry, mut bottom_carry, mut count) = (0, 0, 0);
        for (word, (&top, &bottom)) in self.words.iter_mut().zip(top.iter().zip(bottom)) {
            let joined_to_left = top & (top << 1 | top_carry) | bottom & (bottom << 1 | bottom_carry);
            *word = ((top | bottom) & !joined_to_left, count);
            count += word.0.count_ones();
            (top_carry, bottom_carry) = (top >> 63, bottom >> 63);
        }
        (self.first, self.end) = (first, first + count);
    }

    #[inline]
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
        // Two steps nearly always do, and taking them blindly spares a branch that could not be predicted.
        let mut root = self.parents[self.parents[piece as usize] as usize];
        while self.parents[root as usize] != root {
            let grandparent = self.parents[self.parents[root as usize] as usize];
            self.parents[root as usize] = grandparent;
            root = grandparent;
        }
        self.parents[piece as usize] = root;
        root
    }

    #[inline]
    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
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
