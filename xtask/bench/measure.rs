//! Timing, and the table rows that report it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use mazegrade_grader::files;
use mazegrade_grader::parallel::Jobs;
use wait4::Wait4;

/// A seed and a scratch folder.
pub(crate) struct Bench {
    pub(crate) seed: u64,
    folder: tempfile::TempDir,
}

/// The best of some runs.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    /// Of the largest process, where it is known.
    pub(crate) peak_mib: Option<u64>,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:>10.2} ms {:>9}",
            self.seconds * 1e3,
            self.peak_mib
                .map(|mib| format!("{mib} MiB"))
                .unwrap_or_default()
        )
    }
}

impl Bench {
    pub(crate) fn new(seed: u64) -> Result<Self> {
        Ok(Self {
            seed,
            folder: tempfile::tempdir()?,
        })
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        files::write(&self.path(name), content)
    }

    /// A command in the scratch folder. Its arguments have no spaces in them.
    pub(crate) fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .current_dir(self.folder.path())
            .env_remove("CI")
            .env_remove("INSTA_UPDATE");
        command
    }

    pub(crate) fn ours(&self, arguments: &str) -> Result<Command> {
        Ok(self.command(
            std::env::current_exe()?.with_file_name("mazegrade"),
            arguments,
        ))
    }

    /// Runs a command that must exit with 0 or 1. What it printed is left in the file `output`.
    pub(crate) fn time(&self, runs: usize, mut command: Command) -> Result<Cost> {
        let mut best = Cost {
            seconds: f64::MAX,
            peak_mib: None,
        };
        for _ in 0..runs {
            command
                .stdin(Stdio::null())
                .stdout(File::create(self.path("output"))?)
                .stderr(File::create(self.path("errors"))?);
            // A child starts out with its parent's peak, so ours is set back to what we hold now.
            _ = std::fs::write("/proc/self/clear_refs", "5");
            let started = Instant::now();
            let usage = command.spawn()?.wait4()?;
            best = Cost {
                seconds: best.seconds.min(started.elapsed().as_secs_f64()),
                peak_mib: Some(usage.rusage.maxrss >> 20),
            };
            ensure!(
                matches!(usage.status.code(), Some(0 | 1)),
                "{command:?} failed: {}",
                std::fs::read_to_string(self.path("errors"))?
            );
        }
        Ok(best)
    }

    pub(crate) fn output(&self) -> Result<String> {
        Ok(std::fs::read_to_string(self.path("output"))?)
    }
}

pub(crate) fn all_cores() -> Jobs<'static> {
    Jobs {
        threads: std::thread::available_parallelism().map_or(1, usize::from),
        progress: &|_, _| (),
    }
}

pub(crate) fn time_call<T>(runs: usize, mut call: impl FnMut() -> T) -> (Cost, T) {
    let once = |_| {
        let started = Instant::now();
        let result = std::hint::black_box(call());
        (
            Cost {
                seconds: started.elapsed().as_secs_f64(),
                peak_mib: None,
            },
            result,
        )
    };
    (0..runs)
        .map(once)
        .min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds))
        .expect("at least one run")
}

/// Prints both costs, and gives how many times faster ours is.
pub(crate) fn compare(job: &str, ours: Cost, peer: Cost) -> f64 {
    let ratio = peer.seconds / ours.seconds;
    println!("{job:<44} ours {ours}   peer {peer} {ratio:>8.2}x");
    ratio
}

pub(crate) fn summarise(job: &str, ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "{job}: geometric mean {mean:.2}x, lowest {:.2}x",
        ratios.iter().copied().fold(f64::MAX, f64::min)
    );
}
