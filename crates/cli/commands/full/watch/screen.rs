//! The animation's picture. Dropping it restores the terminal.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{Ansi256Color, Color, Style};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use mazegrade_core::{CellSet, Maze, Move, Pos};

/// A cell's two characters, which tell it apart without colour too, and its colours.
type Look = (&'static str, Style);

const fn colours(text: u8, ground: u8) -> Style {
    Ansi256Color(text)
        .on_default()
        .bg_color(Some(Color::Ansi256(Ansi256Color(ground))))
}

const WALL: Look = ("##", colours(239, 238));
const OPEN: Look = ("  ", Style::new());
const PATH: Look = ("x ", colours(22, 78));
const DEAD_END: Look = (". ", colours(94, 180));
const WALKER: Look = ("@ ", colours(231, 27).bold());
const FOOD: Look = ("F ", colours(231, 160).bold());
const STATUS_LINES: usize = 2;

pub(super) struct Screen<'a> {
    maze: &'a Maze,
    path: CellSet,
    dead_ends: CellSet,
    moves: usize,
    /// The top left cell in view.
    corner: Pos,
    has_colour: bool,
    /// False where output is a terminal but there is none to read from.
    has_keys: bool,
}

impl<'a> Screen<'a> {
    pub(super) fn enter(maze: &'a Maze) -> io::Result<Self> {
        let (path, dead_ends) = (maze.grid().with_only([maze.start()]), maze.grid().blank());
        let screen = Self {
            maze,
            path,
            dead_ends,
            moves: 0,
            corner: Pos::default(),
            has_colour: crate::terminal::has_colour(),
            has_keys: terminal::enable_raw_mode().is_ok(),
        };

        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Whether a key is pressed, or the window resized, within a time.
    pub(super) fn has_event(&self, within: Duration) -> io::Result<bool> {
        if self.has_keys {
            return crossterm::event::poll(within);
        }
        std::thread::sleep(within);
        Ok(false)
    }

    pub(super) fn record(&mut self, step: Move) {
        self.moves += 1;
        match step {
            Move::Advance(pos) => self.path.insert(pos),
            Move::Retreat(pos) => self.dead_ends.insert(pos),
        }
    }

    pub(super) fn draw(&mut self, walker: Pos, delay: Duration, paused: bool) -> io::Result<()> {
        let (width, height) = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0)
            .unwrap_or((80, 24));
        let grid = self.maze.grid();
        let rows = usize::from(height)
            .saturating_sub(STATUS_LINES)
            .clamp(1, grid.rows());
        let cols = (usize::from(width) / 2).clamp(1, grid.cols());
        self.corner = Pos::new(
            follow(self.corner.row, walker.row, rows, grid.rows()),
            follow(self.corner.col, walker.col, cols, grid.cols()),
        );

        let mut lines: Vec<String> = (self.corner.row..self.corner.row + rows)
            .map(|row| {
                let looks: Vec<Look> = (0..cols)
                    .map(|col| self.look(Pos::new(row, self.corner.col + col), walker))
                    .collect();
                looks
                    .chunk_by(|a, b| a == b)
                    .map(|run| self.paint(run[0], run.len()))
                    .collect()
            })
            .collect();
        let speed = if paused {
            "paused".into()
        } else {
            format!("{:.1} moves/s", 1.0 / delay.as_secs_f64())
        };
        let [here, path, dead_end] = [WALKER, PATH, DEAD_END].map(|look| self.paint(look, 1));
        lines.push(format!(
            "{here} here  {path} path  {dead_end} dead end   move {} at {walker}, {speed}",
            self.moves
        ));
        lines.push("space pause   n step   + faster   - slower   q quit".into());

        let mut frame = Vec::new();
        for (row, line) in (0..height).zip(&lines) {
            queue!(
                frame,
                cursor::MoveTo(0, row),
                Clear(ClearType::UntilNewLine)
            )?;
            frame.extend(line.as_bytes());
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout()
            .write_all(&frame)
            .and_then(|()| io::stdout().flush())
    }

    fn look(&self, pos: Pos, walker: Pos) -> Look {
        match pos {
            _ if pos == walker => WALKER,
            _ if self.maze.goal().cell() == Some(pos) => FOOD,
            _ if self.dead_ends.contains(pos) => DEAD_END,
            _ if self.path.contains(pos) => PATH,
            _ if self.maze.grid().is_open(pos) => OPEN,
            _ => WALL,
        }
    }

    fn paint(&self, (text, style): Look, cells: usize) -> String {
        let style = if self.has_colour { style } else { Style::new() };
        format!("{style}{}{style:#}", text.repeat(cells))
    }
}

/// The first row or column in view, moved only as far as keeps the walker out of the view's outer
/// quarters.
fn follow(first: usize, walker: usize, in_view: usize, total: usize) -> usize {
    let margin = in_view / 4;
    first
        .clamp(
            (walker + margin + 1).saturating_sub(in_view),
            walker.saturating_sub(margin),
        )
        .min(total - in_view)
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        _ = terminal::disable_raw_mode();
    }
}
