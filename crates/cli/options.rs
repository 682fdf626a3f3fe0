//! Options that several commands share.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazegrade_core::Assignment;
use mazegrade_core::generate::{Recipe, Style};
use mazegrade_grader::assignment::{self, Spec};
use mazegrade_grader::parallel::Jobs;
use mazegrade_grader::report::Caller;
use mazegrade_grader::{BuiltIn, Suite};

use crate::terminal::{self, Progress};

pub(crate) const BUILT_IN: BuiltIn = include!(concat!(env!("OUT_DIR"), "/cases.rs"));
/// `cargo xtask` names its checkout here.
const CHECKOUT_VARIABLE: &str = "MAZEGRADE_CHECKOUT";

#[cfg(feature = "full")]
pub(crate) fn assignment_parser() -> impl TypedValueParser<Value = Assignment> {
    PossibleValuesParser::new(Assignment::ALL.map(Assignment::name)).try_map(|name| name.parse())
}

#[derive(Args)]
pub(crate) struct CasesOption {
    /// The folder of cases, or one case file [default: ./cases if it exists, else the built-in set]
    #[arg(long, value_name = "DIR")]
    pub(crate) cases: Option<PathBuf>,
}

impl CasesOption {
    /// The folder that is meant, whether or not it exists.
    pub(crate) fn folder(&self) -> PathBuf {
        let in_checkout = env::var_os(CHECKOUT_VARIABLE).map(|checkout| {
            let cases = Path::new(&checkout).join("cases");
            let from_here = env::current_dir()
                .ok()
                .and_then(|here| cases.strip_prefix(here).ok().map(Path::to_owned));
            from_here
                .filter(|path| !path.as_os_str().is_empty())
                .unwrap_or(cases)
        });
        self.cases
            .clone()
            .or(in_checkout)
            .unwrap_or_else(|| "cases".into())
    }

    pub(crate) fn suite(&self) -> Result<Suite> {
        let folder = self.folder();
        if self.cases.is_none() && !folder.is_dir() {
            Ok(Suite::built_in(BUILT_IN))
        } else {
            open_suite(&folder)
        }
    }

    pub(crate) fn caller(&self) -> Caller {
        let program = if env::var_os(CHECKOUT_VARIABLE).is_some() {
            "cargo xtask"
        } else {
            "mazegrade"
        };
        Caller {
            program: program.into(),
            cases: self
                .cases
                .as_ref()
                .map(|path| path.to_string_lossy().into_owned()),
        }
    }
}

/// `given` is an assignment's name, or the path of its folder.
pub(crate) fn find_assignment(suite: &mut Suite, given: &str) -> Result<Arc<Spec>> {
    match suite.specs.named(given).cloned() {
        Ok(spec) => Ok(spec),
        Err(_) if Path::new(given).join(assignment::FILE).is_file() => {
            suite.adopt(Path::new(given))
        }
        Err(unknown) => Err(anyhow!("the assignment {unknown}")),
    }
}

pub(crate) fn open_suite(path: &Path) -> Result<Suite> {
    let suite = Suite::open(path)?;
    suite.skipped.iter().for_each(|link| terminal::note(link));
    Ok(suite)
}

#[derive(Args)]
pub(crate) struct JobsOption {
    /// How many to run at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl JobsOption {
    /// Runs a batch with a progress line that counts `noun`.
    pub(crate) fn run<T>(&self, noun: &'static str, batch: impl FnOnce(Jobs<'_>) -> T) -> T {
        const MAX_THREADS: usize = 256;
        let threads = self
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get);
        let progress = Progress::new(noun);
        batch(Jobs {
            threads: threads.min(MAX_THREADS),
            progress: &|done, total| progress.show(done, total),
        })
    }
}

#[derive(Args)]
pub(crate) struct RecipeOptions {
    /// How the maze is made: the handout's dig, corridors with no loop, corridors with loops, or
    /// random walls
    #[arg(long, default_value = "dig", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Style::ALL.map(Style::name)).try_map(|name| name.parse::<Style>()))]
    style: Style,
    /// One side of a square, or rows x columns
    #[arg(long, value_name = "N|RxC", default_value = "12", value_parser = parse_size)]
    size: (usize, usize),
    /// The same seed always gives the same maze [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Cut the goal off
    #[arg(long)]
    no_exit: bool,
    /// The fewest cells that the shortest path may have
    #[arg(long, value_name = "CELLS", conflicts_with = "no_exit")]
    min_path: Option<usize>,
}

impl RecipeOptions {
    pub(crate) fn recipe(&self, assignment: Assignment) -> Recipe {
        let plain = Recipe::new(
            assignment,
            self.size.0,
            self.size.1,
            seed_or_random(self.seed),
        );
        Recipe {
            style: self.style,
            no_exit: self.no_exit,
            min_path: self.min_path.unwrap_or(0),
            ..plain
        }
    }
}

/// A seed that was not given is reported, so that the maze can be made again.
pub(crate) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        terminal::note(&format!("seed {seed}"));
        seed
    })
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.trim()
        .parse()
        .ok()
        .zip(cols.trim().parse().ok())
        .ok_or("write a size as N or RxC, such as 12 or 9x15")
}
