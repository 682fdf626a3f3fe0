//! Standard output, standard error and the progress line.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use mazegrade_grader::text::printable;

/// Writes a result. A closed pipe is no error, so the command's own exit code stands.
pub(crate) fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Whether standard output wants colour.
pub(crate) fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Like [`print`], for text with ANSI colours.
pub(crate) fn print_styled(text: &str) -> io::Result<()> {
    if has_colour() {
        anstyle_query::windows::enable_ansi_colors();
        print(text)
    } else {
        print(&anstream::adapter::strip_str(text).to_string())
    }
}

/// Writes a message to standard error.
pub(crate) fn note(message: &str) {
    let lines: String = message.lines().map(|line| printable(line) + "\n").collect();
    _ = io::stderr().write_all(lines.as_bytes());
}

/// Shows how far a long run is: in place on a terminal, and every few seconds in a log.
pub(crate) struct Progress {
    noun: &'static str,
    in_place: bool,
    next_at: Mutex<Instant>,
}

impl Progress {
    pub(crate) fn new(noun: &'static str) -> Self {
        let in_place = io::stderr().is_terminal();
        let wait = Duration::from_millis(if in_place { 200 } else { 2000 });
        Self {
            noun,
            in_place,
            next_at: Mutex::new(Instant::now() + wait),
        }
    }

    pub(crate) fn show(&self, done: usize, total: usize) {
        const WIDTH: usize = 30;
        let Ok(mut next_at) = self.next_at.try_lock() else {
            return;
        };
        if Instant::now() < *next_at {
            return;
        }
        *next_at = Instant::now() + Duration::from_millis(if self.in_place { 80 } else { 5000 });
        let count = format!("{done}/{total} {}", self.noun);
        let bar = "=".repeat(WIDTH * done / total);
        _ = if self.in_place {
            write!(io::stderr(), "\r[{bar:WIDTH$}] {count}")
        } else {
            writeln!(io::stderr(), "{count}")
        };
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.in_place {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
