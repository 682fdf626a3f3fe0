//! Random mazes that keep any assignment's rules. They are stored cell by cell, never by seed, so
//! they may change between releases.

use super::Random;
use crate::verify::Distances;
use crate::{Goal, GoalRule, Grid, Maze, Moves, Pos, Rules, StartRule, routes};

/// How the inside of a maze is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// So many cells in a hundred are open.
    Scatter(usize),
    /// Winding corridors, and then so many more cells opened, which makes loops.
    Corridors(usize),
    /// One corridor, to and fro.
    Snake,
    /// One short way, and a few cells beside it. It is quick to search at any size.
    Trail,
}

/// What to draw.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// How it is laid out.
    pub layout: Layout,
    /// Whether the goal is cut off.
    pub is_cut: bool,
    /// Whether ends that may be anywhere lie in opposite corners.
    pub has_far_ends: bool,
}

impl Sketch {
    /// One try. Its ends are open. Nothing if it breaks a rule.
    pub fn draw(self, rules: &Rules, random: &mut Random) -> Option<Maze> {
        let grid = Grid::walls(self.rows, self.cols).ok()?;
        let may_frame = rules.goal == GoalRule::Exit && rules.start != StartRule::Corner;
        let has_inside = self.rows.min(self.cols) > 2;
        let is_framed = rules.promises.walled || may_frame && has_inside && random.chance(80);
        let margin = usize::from(is_framed);
        let first_col = margin.max(usize::from(rules.start == StartRule::Left));
        let last = Pos::new(
            self.rows.checked_sub(margin + 1)?,
            self.cols.checked_sub(margin + 1)?,
        );
        if margin > last.row || first_col > last.col {
            return None;
        }
        let first = Pos::new(margin, first_col);
        let mut site = Site {
            grid,
            first,
            last,
            moves: rules.moves,
        };

        let mut free_cell = |corner: Pos| {
            if self.has_far_ends {
                corner
            } else {
                site.any_cell(random)
            }
        };
        let goal = match rules.goal {
            GoalRule::Corner => Some(Pos::new(self.rows - 1, self.cols - 1)),
            GoalRule::Cell | GoalRule::Marker(_) => Some(free_cell(site.far_corner())),
            GoalRule::Exit => None,
        };
        let start = match rules.start {
            StartRule::Corner => Pos::default(),
            StartRule::Left | StartRule::Border => {
                Pos::new(free_cell(site.near_corner()).row.max(1), 0)
            }
            StartRule::Anywhere | StartRule::Marker(_) => free_cell(site.near_corner()),
        };
        if !site.grid.contains(start) {
            return None;
        }
        let layout = if self.layout == Layout::Trail {
            Layout::Scatter(80)
        } else {
            self.layout
        };
        site.fill(layout, start, goal, random);
        if goal.is_none() && is_framed {
            site.open_exits(rules, start, self.has_far_ends, random);
        }
        let mut maze = Maze::new(site.grid, start, goal.map_or(Goal::Exit, Goal::Cell)).ok()?;
        if self.layout == Layout::Trail {
            maze = thinned(&maze, rules.moves, random)?;
        }
        if self.is_cut {
            maze = cut(maze, rules.moves, self.has_far_ends, random)?;
        }
        rules.broken_by(&maze).is_none().then_some(maze)
    }
}

/// A grid, and the rectangle in which cells may be opened.
struct Site {
    grid: Grid,
    first: Pos,
    last: Pos,
    moves: Moves,
}

impl Site {
    fn holds(&self, pos: Pos) -> bool {
        (self.first.row..=self.last.row).contains(&pos.row)
            && (self.first.col..=self.last.col).contains(&pos.col)
    }

    fn any_cell(&self, random: &mut Random) -> Pos {
        let row = self.first.row + random.below(self.last.row - self.first.row + 1);
        Pos::new(
            row,
            self.first.col + random.below(self.last.col - self.first.col + 1),
        )
    }

    /// The corner that the moves lead away from.
    fn near_corner(&self) -> Pos {
        use crate::Direction::{Down, Right};
        let row = if self.moves.has(Down) {
            self.first.row
        } else {
            self.last.row
        };
        Pos::new(
            row,
            if self.moves.has(Right) {
                self.first.col
            } else {
                self.last.col
            },
        )
    }

    fn far_corner(&self) -> Pos {
        let near = self.near_corner();
        Pos::new(
            self.first.row + self.last.row - near.row,
            self.first.col + self.last.col - near.col,
        )
    }

    fn fill(&mut self, layout: Layout, start: Pos, goal: Option<Pos>, random: &mut Random) {
        self.grid.set(start, true);
        if let Layout::Scatter(percent) = layout {
            for pos in self.grid.cells() {
                if self.holds(pos) && (random.chance(percent) || Some(pos) == goal) {
                    self.grid.set(pos, true);
                }
            }
            return;
        }
        self.carve(start, layout == Layout::Snake, random);
        if let Some(goal) = goal {
            self.dig_back(goal, start);
        }
        if let Layout::Corridors(more) = layout {
            for _ in 0..more {
                let pos = self.any_cell(random);
                self.grid.set(pos, true);
            }
        }
    }

    /// Opens only cells that touch one open cell, so that there is one way to each.
    fn carve(&mut self, start: Pos, is_straight: bool, random: &mut Random) {
        let touching = if self.moves.has_diagonals() {
            Moves::EIGHT
        } else {
            Moves::FOUR
        };
        let mut trail = vec![start];
        while let Some(&here) = trail.last() {
            let is_lone = |&pos: &Pos| {
                let open_around = touching.from(pos).filter(|&near| self.grid.is_open(near));
                self.holds(pos) && !self.grid.is_open(pos) && open_around.count() == 1
            };
            let choices: Vec<Pos> = self.moves.from(here).filter(is_lone).collect();
            let next = if is_straight {
                choices.iter().min_by_key(|pos| pos.row.abs_diff(here.row))
            } else {
                choices.get(random.below(choices.len()))
            };
            match next {
                Some(&next) => {
                    self.grid.set(next, true);
                    trail.push(next);
                }
                None => _ = trail.pop(),
            }
        }
    }

    /// Opens cells from the goal toward the start until they meet a corridor.
    fn dig_back(&mut self, goal: Pos, start: Pos) {
        let mut here = Some(goal);
        while let Some(pos) = here.filter(|&pos| !self.grid.is_open(pos)) {
            self.grid.set(pos, true);
            let before = self
                .moves
                .onto(pos)
                .filter(|&from| self.holds(from) || from == start);
            here = before.min_by_key(|&from| (!self.grid.is_open(from), from.distance(start)));
        }
    }

    fn open_exits(&mut self, rules: &Rules, start: Pos, is_far: bool, random: &mut Random) {
        let is_door = |&pos: &Pos| {
            let is_shut_side = rules.start == StartRule::Left && pos.col == 0;
            let inside = Moves::FOUR.from(pos).find(|&next| self.holds(next));
            let is_entered =
                inside.is_some_and(|from| self.grid.is_open(from) && self.moves.joins(from, pos));
            is_entered && pos != start && !is_shut_side
        };
        let mut doors: Vec<Pos> = self.grid.border().filter(is_door).collect();
        if is_far {
            doors = Vec::from_iter(doors.into_iter().max_by_key(|door| door.distance(start)));
        }
        for _ in 0..1 + usize::from(random.chance(30)) {
            if let Some(&door) = doors.get(random.below(doors.len())) {
                self.grid.set(door, true);
            }
        }
    }
}

fn thinned(maze: &Maze, moves: Moves, random: &mut Random) -> Option<Maze> {
    const SIDE_STEPS: usize = 30;
    let mut cells = routes::shortest(maze, moves)?;
    for _ in 0..SIDE_STEPS {
        // Half of them go on from the last, which makes dead ends and loops.
        let from = if random.chance(50) {
            cells.len() - 1
        } else {
            random.below(cells.len())
        };
        cells.extend(
            Some(cells[from].step(random.direction())).filter(|&pos| maze.grid().is_open(pos)),
        );
    }
    Maze::new(maze.grid().with_only(cells).bits, maze.start(), maze.goal()).ok()
}

/// Closes the exits, or every cell at some distance short of the goal.
fn cut(maze: Maze, moves: Moves, is_late: bool, random: &mut Random) -> Option<Maze> {
    let distances = Distances::proved(&maze, moves);
    let Some(cells) = distances.fewest_cells() else {
        return Some(maze);
    };
    let mut grid = maze.grid().clone();
    if maze.goal() == Goal::Exit {
        maze.goals()
            .into_iter()
            .for_each(|exit| grid.set(exit, false));
    } else {
        let furthest = cells.checked_sub(2).filter(|&moves| moves > 0)?;
        let distance = if is_late {
            furthest
        } else {
            1 + random.below(furthest)
        };
        for pos in maze.grid().open_cells() {
            grid.set(pos, distances.to(pos) != Some(distance));
        }
    }
    Maze::new(grid, maze.start(), maze.goal()).ok()
}
