//! One model of a student's walk, with a knob for each way in which it can be wrong.

use std::ops::ControlFlow;

use mazegrade_core::{CellSet, Direction, Grid, Maze, Order, Pos};

use crate::answer::marked_path;
use crate::exam::Trial;
use crate::explain::Model;
use crate::explain::sides::{ALL_SIDES, Sides, borders_at};

const DIAGONALS: [(isize, isize); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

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
    /// Whether the maze is right as the walk leaves it. A walk that prints no retreat can be right
    /// without that.
    pub(super) ends_right: bool,
    pub(super) ending: Ending,
    /// The x's at the end, if there is a picture.
    pub(super) marks: Option<CellSet>,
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
    /// It erases only a cell from which it made no move.
    ErasesTip,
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
    /// The borders on which it knows an exit.
    pub(super) exit_borders: Sides,
    /// Whether it tests the bounds before it looks at a neighbour of this cell.
    pub(super) guards: fn(&Maze, Pos) -> bool,
    pub(super) never_moves: Option<Direction>,
    pub(super) moves_diagonally: bool,
    pub(super) can_enter: fn(&Grid, Pos) -> bool,
    pub(super) at_exit: AtExit,
    /// The direction whose call it takes for a failure, whatever that returns.
    pub(super) ignores_result: Option<Direction>,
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
    exit_borders: ALL_SIDES,
    guards: |_, _| true,
    never_moves: None,
    moves_diagonally: false,
    can_enter: Grid::is_open,
    at_exit: AtExit::Stops,
    ignores_result: None,
    at_dead_end: AtDeadEnd::Erases,
    keeps_x_without_exit: false,
    size: None,
    remembers_exit: false,
    likeness: Likeness::SamePicture,
};

struct ModelWalk {
    ending: Ending,
    marks: CellSet,
    has_moved: bool,
    has_found_exit: bool,
    /// The x's erased since the last advance.
    just_erased: Vec<Pos>,
    /// Whether some retreat had more than one x to choose from.
    met_choice_of_x: bool,
}

/// A call that is under way.
#[derive(Clone, Copy)]
struct Frame {
    pos: Pos,
    /// How many moves it has tried.
    tried: usize,
    /// Whether one of them led out.
    leads_out: bool,
}

impl Frame {
    fn at(pos: Pos) -> Self {
        Self {
            pos,
            tried: 0,
            leads_out: false,
        }
    }
}

impl Walker {
    /// Whether it fails even if it prints only when it advances, so that its last frame hides what
    /// it erased.
    pub(super) fn fails_without_retreat_frames(&self, order: Order, trial: &Trial) -> bool {
        let mut walk = self.run(order, trial);
        let ends_right = walk.is_right(trial);
        walk.just_erased
            .iter()
            .for_each(|&pos| walk.marks.insert(pos));
        !ends_right && !walk.is_right(trial)
    }

    fn run(&self, order: Order, trial: &Trial) -> ModelWalk {
        let earlier = trial.earlier.as_ref().map(|maze| self.walk(order, maze));
        let idle = |ending| ModelWalk {
            ending,
            ..ModelWalk::new(trial.maze.grid())
        };
        match earlier {
            Some(first) if first.ending != Ending::Finished => idle(first.ending),
            Some(first) if self.remembers_exit && first.marks.len() > 1 => idle(Ending::Finished),
            _ => self.walk(order, &trial.maze),
        }
    }

    /// What three of the bugs do on some mazes depends on details that the model does not have.
    fn leaves_open(&self, trial: &Trial, walk: &ModelWalk, seen: &Seen) -> bool {
        let has_stale_state = self.remembers_exit && trial.earlier.is_some();
        let had_choice = self.at_dead_end == AtDeadEnd::BacksOntoAnyX && walk.met_choice_of_x;
        let may_hide_size = |size| trial.maze.grid().rows() >= size || !needs_far_border(trial);
        let has_wrong_size =
            walk.ending != Ending::Finished && self.size.is_some_and(may_hide_size);
        has_stale_state || had_choice && seen.ending == Ending::Finished || has_wrong_size
    }

    fn takes_for_exit(&self, maze: &Maze, pos: Pos) -> bool {
        let unknown_borders = ALL_SIDES - self.exit_borders;
        let borders = borders_at(pos, maze.grid().last_cell());
        let is_only_on_unknown = borders != 0 && borders & unknown_borders == borders;
        (self.is_exit)(maze, pos) && !is_only_on_unknown
    }

    fn moves(&self, order: Order) -> Vec<(isize, isize)> {
        let straight = order
            .into_iter()
            .filter(|&way| Some(way) != self.never_moves)
            .map(Direction::delta);
        straight
            .chain(DIAGONALS.into_iter().filter(|_| self.moves_diagonally))
            .collect()
    }

    fn walk(&self, order: Order, maze: &Maze) -> ModelWalk {
        let (grid, start) = (maze.grid(), (self.start)(maze));
        let mut walk = ModelWalk::new(grid);
        if self.size.is_some_and(|size| size != grid.rows()) || !grid.contains(start) {
            return ModelWalk {
                ending: Ending::IndexError,
                ..walk
            };
        }
        if !(self.can_enter)(grid, start) {
            return walk;
        }
        let moves = self.moves(order);
        let mut entered = grid.with_only([start]);
        walk.marks.insert(start);
        let mut stack = vec![Frame::at(start)];
        while let Some(mut frame) = stack.pop() {
            if self.takes_for_exit(maze, frame.pos) {
                match self.at_exit {
                    AtExit::Stops => {
                        let ignored = self.ignores_result.map(Direction::delta);
                        let ignores = |caller: &Frame| Some(moves[caller.tried - 1]) == ignored;
                        let Some(caller) = stack.iter().rposition(ignores) else {
                            return walk;
                        };
                        stack.truncate(caller + 1);
                        continue;
                    }
                    AtExit::Erases => {}
                    AtExit::SearchesOn | AtExit::WandersOn => {
                        frame.leads_out = true;
                        walk.has_found_exit = true;
                    }
                }
            } else if let Some(&(down, right)) = moves.get(frame.tried) {
                stack.push(Frame {
                    tried: frame.tried + 1,
                    ..frame
                });
                let next = frame.pos.offset(down, right);
                if !grid.contains(next) && !(self.guards)(maze, frame.pos) {
                    return ModelWalk {
                        ending: Ending::IndexError,
                        ..walk
                    };
                }
                if grid.contains(next) && (self.can_enter)(grid, next) && !entered.contains(next) {
                    entered.insert(next);
                    walk.advance(next);
                    stack.push(Frame::at(next));
                }
                continue;
            }
            if self.retreat(frame, order, &mut stack, &mut walk).is_break() {
                return walk;
            }
        }
        if self.keeps_x_without_exit && !walk.has_found_exit {
            walk.marks = entered;
        }
        walk
    }

    /// Leaves a cell that has no move left. It breaks if that ends the walk.
    fn retreat(
        &self,
        frame: Frame,
        order: Order,
        stack: &mut Vec<Frame>,
        walk: &mut ModelWalk,
    ) -> ControlFlow<()> {
        let here = frame.pos;
        let xs: Vec<Pos> = order
            .into_iter()
            .map(|way| here.step(way))
            .filter(|&pos| walk.marks.contains(pos))
            .collect();
        walk.met_choice_of_x |= xs.len() > 1;
        let has_stopped_erasing = walk.has_found_exit && self.at_exit == AtExit::WandersOn;
        let leaves_x = match self.at_dead_end {
            AtDeadEnd::LeavesX => true,
            AtDeadEnd::ErasesTip => !walk.just_erased.is_empty(),
            _ => false,
        };
        walk.marks
            .set(here, frame.leads_out || leaves_x || has_stopped_erasing);
        walk.just_erased.push(here);
        match (self.at_dead_end, stack.last_mut()) {
            (AtDeadEnd::Stops, _) => walk.marks.insert(here),
            (AtDeadEnd::GivesUp, _) => walk.erase_all(),
            (AtDeadEnd::Circles, Some(_)) => walk.ending = Ending::Runaway,
            (AtDeadEnd::BacksOntoAnyX, _) => {
                *stack = xs.into_iter().take(1).map(Frame::at).collect();
                return ControlFlow::Continue(());
            }
            (_, parent) => {
                if let Some(parent) = parent {
                    parent.leads_out |= frame.leads_out;
                }
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }
}

impl ModelWalk {
    fn new(grid: &Grid) -> Self {
        Self {
            ending: Ending::Finished,
            marks: grid.blank(),
            has_moved: false,
            has_found_exit: false,
            just_erased: Vec::new(),
            met_choice_of_x: false,
        }
    }

    fn advance(&mut self, onto: Pos) {
        self.marks.insert(onto);
        self.has_moved = true;
        self.just_erased.clear();
    }

    fn erase_all(&mut self) {
        for pos in self.marks.clone().iter() {
            self.marks.remove(pos);
            self.just_erased.push(pos);
        }
    }

    fn is_right(&self, trial: &Trial) -> bool {
        self.ending == Ending::Finished
            && marked_path::judge(&trial.maze, trial.reachable, &self.marks).is_right()
    }
}

impl Model for Walker {
    type Seen = Seen;

    fn fails(&self, order: Order, trial: &Trial) -> bool {
        !self.run(order, trial).is_right(trial)
    }

    fn explains(&self, order: Order, trial: &Trial, seen: &Seen) -> bool {
        let (walk, grid) = (self.run(order, trial), trial.maze.grid());
        if self.leaves_open(trial, &walk, seen) {
            return true;
        } else if walk.is_right(trial) {
            return seen.is_right;
        }
        // Whether the entry and the exit are marked differs from one student to the next.
        let inner = |marks: &CellSet| {
            marks
                .iter()
                .filter(|&pos| !grid.is_border(pos))
                .collect::<Vec<_>>()
        };
        let is_same_picture = || {
            seen.marks.as_ref().map(inner) == Some(inner(&walk.marks))
                && seen.has_moved.is_none_or(|moved| moved == walk.has_moved)
        };
        match self.likeness {
            Likeness::SamePicture => {
                let crashed_after_earlier =
                    walk.ending != Ending::Finished && trial.earlier.is_some();
                let has_no_picture = walk.ending == Ending::Runaway || crashed_after_earlier;
                seen.ending == walk.ending && (has_no_picture || is_same_picture())
            }
            Likeness::SameEnding => !seen.ends_right && seen.ending == walk.ending,
            Likeness::AnyFailure => !seen.ends_right,
        }
    }
}

/// Whether every way out is on the right or at the bottom, where a wrong size must show.
fn needs_far_border(trial: &Trial) -> bool {
    trial.reachable
        && trial
            .maze
            .goals()
            .iter()
            .all(|exit| exit.row > 0 && exit.col > 0)
}
