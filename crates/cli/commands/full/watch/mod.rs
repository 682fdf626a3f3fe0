mod player;
mod screen;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mazegrade_core::{Assignment, Move, Pos, Walk, draw};

use super::answer;
use crate::exit::Exit;
use crate::maze_input::{Input, MazeOptions};
use crate::options::assignment_parser;
use crate::terminal;

/// Show the walk move by move
#[derive(Args)]
#[command(
    after_help = "Keys: space pauses, n makes one move, + is faster, - is slower, q quits.
Piped, it prints the maze after every move with no delay.

Examples:
  mazegrade watch cases/traversal/figure.toml
  mazegrade generate --style braid --size 41 | mazegrade watch - --delay 20"
)]
pub(in crate::commands) struct Watch {
    /// A maze file or a case file (`-` is standard input)
    file: PathBuf,
    /// Use this handout's notation, direction order and defaults
    #[arg(long, short, value_parser = assignment_parser(), ignore_case = true)]
    assignment: Option<Assignment>,
    #[command(flatten)]
    maze: MazeOptions,
    /// Milliseconds between moves on a terminal
    #[arg(long, value_name = "MS", default_value_t = 100)]
    delay: u16,
}

impl Watch {
    pub(super) fn run(self) -> Result<Exit> {
        let input = self
            .maze
            .load(&self.file, self.assignment.map(Assignment::rules))?;
        let Input {
            maze,
            order,
            notation,
        } = &input;
        let mut walk = Walk::new(maze, *order);
        let on_terminal = io::stdout().is_terminal();
        if !on_terminal {
            print_every_move(&input, &mut walk)?;
        } else if !player::play(maze, &mut walk, Duration::from_millis(self.delay.into()))? {
            return Ok(Exit::Done);
        }
        let path = walk.finish().path;
        if on_terminal && answer::fits_terminal(maze) {
            terminal::print(&answer::picture(maze, path.as_ref(), *notation))?;
        }
        terminal::print(&(answer::verdict(maze, path.is_some(), path.as_ref()) + "\n"))?;
        Ok(Exit::Done)
    }
}

fn print_every_move(Input { maze, notation, .. }: &Input, walk: &mut Walk<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut picture = (draw::plain(maze.grid(), *notation) + "\n").into_bytes();
    let mut show = |pos: Pos, symbol: char| {
        picture[(pos.row * maze.grid().cols() + pos.col) * 2] = symbol as u8;
        out.write_all(&picture)
    };
    let start_is_open = maze.grid().is_open(maze.start());
    if start_is_open {
        show(maze.start(), 'x')?;
    }
    for step in walk.by_ref() {
        match step {
            Move::Advance(pos) => show(pos, 'x')?,
            Move::Retreat(pos) => show(pos, notation.symbol(true))?,
        }
    }
    if !walk.has_arrived() {
        show(maze.start(), notation.symbol(start_is_open))?;
    }
    out.flush()
}
