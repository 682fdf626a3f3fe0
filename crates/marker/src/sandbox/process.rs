//! A running child, and the messages that our drivers exchange with it.
//!
//! A message is a count and that many fields, each a length and its bytes. Numbers are 32 bits,
//! big-endian.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{Quota, Running, lock, platform};
use crate::Fault;

const MAX_FIELDS: usize = 10_000;
const MAX_MESSAGE_BYTES: usize = 128 << 20;
const MAX_LOG_BYTES: u64 = 64 << 10;
const QUOTA_POLL: Duration = Duration::from_millis(10);
const EXIT_POLL: Duration = Duration::from_micros(200);

/// What came back for a request.
pub(crate) enum Reply {
    Fields(Vec<Vec<u8>>),
    /// The process ended, or sent something that is no message.
    Ended,
    /// Nothing, within the wall-clock limit.
    Silent,
    /// Its files passed their quota.
    OverQuota,
}

/// How a program that was left to finish ended.
pub(crate) enum Finish {
    Exited(ExitStatus),
    /// Not within the wall-clock limit.
    Stalled,
    OverQuota,
}

/// Dropping it kills the child and everything that the child started.
pub(crate) struct Process {
    child: Child,
    replies: Receiver<Vec<Vec<u8>>>,
    log: File,
    quota: Option<Quota>,
    _keep_alive: mpsc::Sender<()>,
    running: Running,
}

impl Process {
    pub(super) fn start(
        mut command: Command,
        log: File,
        quota: Option<Quota>,
        running: &Running,
    ) -> Result<Self> {
        let program = command.get_program().to_owned();
        let (send_child, child) = mpsc::channel();
        let (send_reply, replies) = mpsc::sync_channel(1);
        let (keep_alive, released) = mpsc::channel::<()>();
        // The kernel kills a child when the thread that started it ends, so that thread lives as
        // long as this value.
        std::thread::Builder::new().spawn(move || {
            let mut child = command.spawn();
            drop(command);
            let output = child.as_mut().ok().and_then(|child| child.stdout.take());
            _ = send_child.send(child);
            if let Some(mut output) = output.map(BufReader::new) {
                while read_message(&mut output)
                    .is_ok_and(|message| send_reply.send(message).is_ok())
                {}
            }
            drop(send_reply);
            _ = released.recv();
        })?;
        let child = child
            .recv()?
            .with_context(|| format!("cannot start {}", program.display()))?;
        if let Some(groups) = lock(running).as_mut() {
            groups.insert(child.id());
        }
        let process = Self {
            child,
            replies,
            log,
            quota,
            running: Running::clone(running),
            _keep_alive: keep_alive,
        };
        process.check_not_stopped()?;
        Ok(process)
    }

    fn check_not_stopped(&self) -> Result<()> {
        ensure!(lock(&self.running).is_some(), "interrupted");
        Ok(())
    }

    /// Sends a message and waits for the answer.
    pub(crate) fn ask(&mut self, request: &[impl AsRef<[u8]>], wall: Duration) -> Result<Reply> {
        let mut message = (request.len() as u32).to_be_bytes().to_vec();
        for field in request.iter().map(AsRef::as_ref) {
            message.extend((field.len() as u32).to_be_bytes());
            message.extend(field);
        }
        // A child that has gone shows as `Ended` below.
        _ = self
            .child
            .stdin
            .as_mut()
            .map(|input| input.write_all(&message));
        self.reply(wall)
    }

    fn is_over_quota(&self) -> bool {
        self.quota.as_ref().is_some_and(Quota::is_exceeded)
    }

    fn reply(&mut self, wall: Duration) -> Result<Reply> {
        let deadline = Instant::now() + wall;
        loop {
            let received = self.replies.recv_timeout(QUOTA_POLL);
            self.check_not_stopped()?;
            return Ok(match received {
                _ if self.is_over_quota() => Reply::OverQuota,
                Ok(fields) => Reply::Fields(fields),
                Err(RecvTimeoutError::Disconnected) => Reply::Ended,
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => continue,
                Err(RecvTimeoutError::Timeout) => Reply::Silent,
            });
        }
    }

    /// Waits for a program that reads nothing and writes only files.
    pub(crate) fn finish(&mut self, wall: Duration) -> Result<Finish> {
        self.child.stdin = None;
        let deadline = Instant::now() + wall;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            if matches!(self.reply(left)?, Reply::OverQuota) {
                return Ok(Finish::OverQuota);
            }
            if let Some(status) = self.child.try_wait()? {
                self.check_not_stopped()?;
                return Ok(Finish::Exited(status));
            }
            std::thread::sleep(EXIT_POLL);
        }
        Ok(Finish::Stalled)
    }

    /// Fails if a child whose output has ended was killed from outside, which is no doing of a
    /// student's.
    pub(crate) fn check_not_killed(&mut self) -> Result<()> {
        // Its output closes a moment before its status can be had.
        let exit = self.finish(Duration::from_millis(50))?;
        ensure!(
            !matches!(exit, Finish::Exited(status) if platform::was_killed(status)),
            Fault::killed()
        );
        Ok(())
    }

    /// The start of what the child wrote to standard error.
    pub(crate) fn log(&mut self) -> String {
        let mut bytes = Vec::new();
        _ = self
            .log
            .rewind()
            .and_then(|()| (&self.log).take(MAX_LOG_BYTES).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(groups) = lock(&self.running).as_mut() {
            groups.remove(&self.child.id());
        }
        // The number of a child that has been waited for may belong to another process by now.
        if matches!(self.child.try_wait(), Ok(None)) {
            platform::kill_group(self.child.id());
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

fn read_message(input: &mut impl Read) -> io::Result<Vec<Vec<u8>>> {
    fn number(input: &mut impl Read, most: usize) -> io::Result<usize> {
        let mut bytes = [0; 4];
        input.read_exact(&mut bytes)?;
        Some(u32::from_be_bytes(bytes) as usize)
            .filter(|&number| number <= most)
            .ok_or(io::ErrorKind::InvalidData.into())
    }
    let mut room = MAX_MESSAGE_BYTES;
    (0..number(input, MAX_FIELDS)?)
        .map(|_| {
            let mut field = vec![0; number(input, room)?];
            room -= field.len();
            input.read_exact(&mut field).map(|()| field)
        })
        .collect()
}
