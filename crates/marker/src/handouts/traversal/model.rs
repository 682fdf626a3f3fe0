//! One model of a student's walk, with a knob for each way in which it can be wrong.

use mazegrade_core::{Direction, Grid, Maze, Order, Pos};

use super::last_picture;
use crate::catalogue::Model;
use crate::exam::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Finished,
    IndexError,
    OtherCrash,
    Runaway,
}

/// What can be seen of a walk, as far as telling bugs apart goes.
pub(super) struct Seen {
    pub(super) is_right: bool,
    /// Whether the maze is right as the walk leaves it. A walk that prints no retreat can be right without that.
    pub(super) ends_right: bool,
    pub(super) ending: Ending,
    /// The x's at the end, if there is a picture.
    pub(super) marks: Option<Grid>,
    /// Whether it left the entry, if there are frames.
    pub(super) has_moved: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtExit {
    Stops,
    /// It unwinds, and erases as it goes.
    Erases,
    /// It tries the other directions too, and keeps each way that led out.
    SearchesOn,
    /// It tries the other directions too, and erases nothing from then on.
    WandersOn,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtDeadEnd {
    Erases,
    LeavesX,
    /// It takes the first dead end for the end of the walk.
    Stops,
    /// It erases everything at the first dead end.
    GivesUp,
    /// It tries the same dead end again and again.
    Circles,
    /// It steps onto the first neighbouring x, which need not be the one that it came from.
    BacksOntoAnyX,
}

/// How closely a student's wrong result must follow the model's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    SamePicture,
    SameEnding,
    AnyFailure,
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub(super) start: fn(&Maze) -> Pos,
    pub(super) is_exit: fn(&Maze, Pos) -> bool,
    /// Whether it tests the bounds before it looks at a neighbour of this cell.
    pub(super) guards: fn(&Maze, Pos) -> bool,
    pub(super) never_moves: Option<Direction>,
    pub(super) moves_diagonally: bool,
    pub(super) can_enter: fn(&Grid, Pos) -> bool,
    pub(super) at_exit: AtExit,
    pub(super) at_dead_end: AtDeadEnd,
    pub(super) keeps_x_without_exit: bool,
    /// The only size that it works for.
    pub(super) size: Option<usize>,
    /// Whether an exit found in an earlier maze ends this walk at once.
    pub(super) remembers_exit: bool,
    pub(super) likeness: Likeness,
}

pub(super) const RIGHT: Walker = Walker {
    start: Maze::start,
    is_exit: Maze::is_goal,
    guards: |_, _| true,
    never_moves: None,
    moves_diagonally: false,
    can_enter: Grid::is_open,
    at_exit: AtExit::Stops,
    at_dead_end: AtDeadEnd::Erases,
    keeps_x_without_exit: false,
    size: None,
    remembers_exit: false,
    likeness: Likeness::SamePicture,
};

struct Walk {
    ending: Ending,
    marks: Grid,
    has_moved: bool,
    /// The x's erased since the last advance.
    just_erased: Vec<Pos>,
    /// Whether some retreat had more than one x to choose from.
    met_choice_of_x: bool,
}

impl Walker {
    /// Whether it fails even if it prints only when it advances, so that its last frame hides what it erased.
    pub(super) fn fails_without_retreat_frames(&self, order: Order, trial: &Trial) -> bool {
        let mut walk = self.run(order, trial);
        let ends_right = walk.is_right(trial);
        walk.just_erased.iter().for_each(|&pos| walk.marks.set(pos, true));
        !ends_right && !walk.is_right(trial)
    }

    fn run(&self, order: Order, trial: &Trial) -> Walk {
        let earlier = trial.earlier.as_ref().map(|maze| self.walk(order, maze));
        let idle = |ending| Walk { ending, ..Walk::new(trial.maze.grid()) };
        match earlier {
            Some(first) if first.ending != Ending::Finished => idle(first.ending),
            Some(first) if self.remembers_exit && first.marks.count_open() > 1 => idle(Ending::Finished),
            _ => self.walk(order, &trial.maze),
        }
    }

    fn walk(&self, order: Order, maze: &Maze) -> Walk {
        let (grid, start) = (maze.grid(), (self.start)(maze));
        let mut walk = Walk::new(grid);
        if self.size.is_some_and(|size| size != grid.rows()) || !grid.contains(start) {
            return Walk { ending: Ending::IndexError, ..walk };
        } else if !(self.can_enter)(grid, start) {
            return walk;
        }
        let diagonals = [(1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().filter(|_| self.moves_diagonally);
        let moves: Vec<(isize, isize)> = order
            .into_iter()
            .filter(|&way| Some(way) != self.never_moves)
            .map(Direction::delta)
            .chain(diagonals)
            .collect();
        let mut seen = grid.with_only([start]);
        walk.marks.set(start, true);
        // Each cell, how many moves it has tried, and whether one of them led out.
        let mut stack = vec![(start, 0, false)];
        let mut has_found_exit = false;
        while let Some((here, tried, mut leads_out)) = stack.pop() {
            if (self.is_exit)(maze, here) {
                match self.at_exit {
                    AtExit::Stops => return walk,
                    AtExit::Erases => {}
                    AtExit::SearchesOn | AtExit::WandersOn => (leads_out, has_found_exit) = (true, true),
                }
            } else if let Some(&(down, right)) = moves.get(tried) {
                let next = here.offset(down, right);
                stack.push((here, tried + 1, leads_out));
                if !grid.contains(next) && !(self.guards)(maze, here) {
                    return Walk { ending: Ending::IndexError, ..walk };
                } else if grid.contains(next) && (self.can_enter)(grid, next) && !seen.is_open(next) {
                    seen.set(next, true);
                    walk.marks.set(next, true);
                    walk.has_moved = true;
                    walk.just_erased.clear();
                    stack.push((next, 0, false));
                }
                continue;
            }
            let xs: Vec<Pos> =
                order.into_iter().map(|way| here.step(way)).filter(|&pos| walk.marks.is_open(pos)).collect();
            walk.met_choice_of_x |= xs.len() > 1;
            let stays = leads_out
                || self.at_dead_end == AtDeadEnd::LeavesX
                || has_found_exit && self.at_exit == AtExit::WandersOn;
            walk.marks.set(here, stays);
            walk.just_erased.push(here);
            match (self.at_dead_end, stack.last_mut()) {
                (AtDeadEnd::Stops, _) => {
                    walk.marks.set(here, true);
                    return walk;
                }
                (AtDeadEnd::GivesUp, _) => {
                    walk.just_erased.extend(walk.marks.open_cells());
                    return Walk { marks: grid.blank(), ..walk };
                }
                (AtDeadEnd::Circles, Some(_)) => return Walk { ending: Ending::Runaway, ..walk },
                (AtDeadEnd::BacksOntoAnyX, _) => stack = xs.into_iter().take(1).map(|pos| (pos, 0, false)).collect(),
                (_, Some(parent)) => parent.2 |= leads_out,
                (_, None) => {}
            }
        }
        if self.keeps_x_without_exit && !has_found_exit {
            walk.marks = seen;
        }
        walk
    }
}

impl Walk {
    fn new(grid: &Grid) -> Self {
        Self {
            ending: Ending::Finished,
            marks: grid.blank(),
            has_moved: false,
            just_erased: Vec::new(),
            met_choice_of_x: false,
        }
    }

    fn is_right(&self, trial: &Trial) -> bool {
        self.ending == Ending::Finished && last_picture::check(&trial.maze, trial.reachable, &self.marks).is_ok()
    }
}

impl Model for Walker {
    type Seen = Seen;

    fn fails(&self, order: Order, trial: &Trial) -> bool {
        !self.run(order, trial).is_right(trial)
    }

    fn explains(&self, order: Order, trial: &Trial, seen: &Seen) -> bool {
        let (walk, grid) = (self.run(order, trial), trial.maze.grid());
        // What these three bugs do on such a maze depends on details that the model does not have.
        let is_open_question = self.remembers_exit && trial.earlier.is_some()
            || self.at_dead_end == AtDeadEnd::BacksOntoAnyX && walk.met_choice_of_x && seen.ending == Ending::Finished
            || self.size.is_some_and(|size| {
                walk.ending != Ending::Finished && (grid.rows() >= size || !needs_far_border(trial))
            });
        if is_open_question {
            return true;
        } else if walk.is_right(trial) {
            return seen.is_right;
        }
        // Whether the entry and the exit are marked differs from one student to the next.
        let inner = |marks: &Grid| marks.open_cells().filter(|&pos| !grid.is_border(pos)).collect::<Vec<_>>();
        let is_same_picture = || {
            seen.marks.as_ref().map(inner) == Some(inner(&walk.marks))
                && seen.has_moved.is_none_or(|moved| moved == walk.has_moved)
        };
        match self.likeness {
            Likeness::SamePicture => {
                seen.ending == walk.ending
                    && (walk.ending == Ending::Runaway
                        || walk.ending != Ending::Finished && trial.earlier.is_some()
                        || is_same_picture())
            }
            Likeness::SameEnding => !seen.ends_right && seen.ending == walk.ending,
            Likeness::AnyFailure => !seen.ends_right,
        }
    }
}

/// Whether every way out is on the right or at the bottom, where a wrong size must show.
fn needs_far_border(trial: &Trial) -> bool {
    trial.reachable && trial.maze.goals().iter().all(|exit| exit.row > 0 && exit.col > 0)
}
