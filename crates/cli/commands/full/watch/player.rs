//! The clock and the keys of the animation.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use mazegrade_core::{Maze, Walk};

use super::screen::Screen;

/// Faster than this, several moves share a frame.
const FRAME: Duration = Duration::from_millis(16);
const FASTEST: Duration = Duration::from_micros(1);
const SLOWEST: Duration = Duration::from_secs(60);
/// How long a signal can go unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Plays the walk to its end. False if the user or a signal stopped it first.
pub(super) fn play(maze: &Maze, walk: &mut Walk<'_>, delay: Duration) -> io::Result<bool> {
    let signalled = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let mut screen = Screen::enter(maze)?;
    let (mut delay, mut paused, mut last_frame) = (delay.max(FASTEST), false, Instant::now());
    screen.draw(walk.here(), delay, paused)?;
    while !signalled.load(Ordering::Relaxed) {
        let until_due = delay.max(FRAME).saturating_sub(last_frame.elapsed());
        let mut moves = 0;
        if screen.has_event(if paused {
            LONGEST_WAIT
        } else {
            until_due.min(LONGEST_WAIT)
        })? {
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                match key.code {
                    KeyCode::Char('q' | 'Q') | KeyCode::Esc => break,
                    KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                        break;
                    }
                    KeyCode::Char(' ' | 'p') => paused = !paused,
                    KeyCode::Char('n' | 's' | '.') | KeyCode::Right => (paused, moves) = (true, 1),
                    KeyCode::Char('+' | '=') | KeyCode::Up => delay = (delay / 2).max(FASTEST),
                    KeyCode::Char('-' | '_') | KeyCode::Down => delay = (delay * 2).min(SLOWEST),
                    _ => {}
                }
            }
        } else if paused || until_due > LONGEST_WAIT {
            continue;
        } else {
            moves = (FRAME.as_micros() / delay.as_micros()).max(1);
            last_frame = Instant::now();
        }
        for _ in 0..moves {
            let Some(step) = walk.next() else {
                return Ok(true);
            };
            screen.record(step);
        }
        screen.draw(walk.here(), delay, paused)?;
    }
    Ok(false)
}
