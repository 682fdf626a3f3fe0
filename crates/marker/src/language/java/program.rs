//! A compiled submission, running in our JVM.

use anyhow::Result;
use mazegrade_core::{Assignment, Maze, draw};
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use super::build::Built;
use super::toolchain::Toolchain;
use crate::exam::Trial;
use crate::picture::plain_text;
use crate::rubric::Limits;
use crate::sandbox::{Process, Reply, sweep};
use crate::source::SourceFile;
use crate::verdict::Stop;

/// How a walk is set up. The mark comes from the default; the rest are for finding out why it fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Setup {
    #[default]
    Standard,
    Seed(u64),
    StartSwapped,
    DotIsOpen,
}

/// Which of the student's methods ours stand in for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StandIns {
    pub(super) print: bool,
    pub(super) walk: bool,
    pub(super) generator: bool,
}

#[derive(Clone)]
pub(super) struct Run {
    pub(super) stop: Option<Stop>,
    /// What each command gives is described in `Tasks.java`.
    pub(super) results: Vec<String>,
    pub(super) cpu_ms: u64,
}

impl Run {
    /// One piece of printed output.
    pub(super) fn printed(&self, index: usize) -> String {
        self.results.get(index).map(|output| plain_text(output)).unwrap_or_default()
    }

    pub(super) fn ran_away(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_runaway)
    }
}

pub(super) struct Program<'a> {
    toolchain: &'a Toolchain,
    built: &'a Built,
    files: &'a [SourceFile],
    limits: Limits,
    jvm: Option<Process>,
    work: TempDir,
    /// Whether walks use our `print`, because the student's is wrong.
    pub(super) replaces_print: bool,
    pub(super) saw_recursion: bool,
    /// The line that every prompt gets.
    answer: &'static str,
    pub(super) has_prompted: bool,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        toolchain: &'a Toolchain,
        built: &'a Built,
        files: &'a [SourceFile],
        limits: Limits,
        answer: &'static str,
    ) -> Result<Self> {
        let work = toolchain.sandbox.scratch()?;
        Ok(Self {
            toolchain,
            built,
            files,
            limits,
            jvm: None,
            work,
            replaces_print: false,
            saw_recursion: false,
            answer,
            has_prompted: false,
        })
    }

    fn start_jvm(&self) -> Result<Process> {
        let Limits { memory_mib, stack_mib, output_mib, .. } = self.limits;
        let (class_path, stack, output) = (self.toolchain.class_path(), stack_mib.to_string(), output_mib.to_string());
        #[rustfmt::skip]
        let arguments = [
            "--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-opens=java.base/java.util=ALL-UNNAMED", "-Xss8m",
            "-cp", &class_path.to_string_lossy(), "mazegrade.Runner", &stack, &output, self.answer,
        ];
        let mut jvm = self.toolchain.start_jvm(self.work.path(), memory_mib, output_mib, &arguments)?;
        let names = &self.built.names;
        let head = [
            "load",
            names.class.name(),
            names.walk.name(),
            names.print.name(),
            names.generator.name(),
            names.test.name(),
        ];
        let request: Vec<&[u8]> =
            head.iter().map(|name| name.as_bytes()).chain(self.built.classes.iter().map(Vec::as_slice)).collect();
        match jvm.ask(&request, self.limits.wall())? {
            Reply::Fields(_) => Ok(jvm),
            Reply::Ended | Reply::Silent | Reply::OverQuota => Err(self.toolchain.broken(&jvm.log())),
        }
    }

    /// What `print()` prints before any walk.
    pub(super) fn print(&mut self, maze: &Maze, cpu_ms: u64) -> Result<Run> {
        self.ask("print", 1, cpu_ms, StandIns::default(), maze_fields(maze, Setup::Standard))
    }

    pub(super) fn walk(&mut self, trial: &Trial, cpu_ms: u64, setup: Setup) -> Result<Run> {
        let seed = if let Setup::Seed(seed) = setup { seed } else { 1 };
        let stand_ins = StandIns { print: self.replaces_print, ..StandIns::default() };
        self.ask("walk", seed, cpu_ms, stand_ins, trial.mazes().flat_map(|maze| maze_fields(maze, setup)))
    }

    pub(super) fn generate(&mut self, samples: usize, cpu_ms: u64) -> Result<Run> {
        self.ask(
            "generate",
            1,
            cpu_ms,
            StandIns { print: self.replaces_print, ..StandIns::default() },
            [samples.to_string()],
        )
    }

    pub(super) fn test_maze(&mut self, stand_ins: StandIns, cpu_ms: u64) -> Result<Run> {
        self.ask("main", 1, cpu_ms, stand_ins, [])
    }

    fn ask(
        &mut self,
        command: &str,
        seed: u64,
        cpu_ms: u64,
        stand_ins: StandIns,
        fields: impl IntoIterator<Item = String>,
    ) -> Result<Run> {
        let flags = [(true, '-'), (stand_ins.print, 'p'), (stand_ins.walk, 'w'), (stand_ins.generator, 'g')];
        let flags: String = flags.into_iter().filter_map(|(set, letter)| set.then_some(letter)).collect();
        let request: Vec<String> =
            [command.to_owned(), format!("{seed} {cpu_ms} {flags}")].into_iter().chain(fields).collect();
        let mut jvm = self.jvm.take().map_or_else(|| self.start_jvm(), Ok)?;
        let reply = jvm.ask(&request, self.limits.wall())?;
        let lost = |stop| Run { stop: Some(stop), results: Vec::new(), cpu_ms };
        let run = match reply {
            Reply::Fields(fields) => self.read_run(&fields).map(|(run, can_go_on)| {
                self.jvm = can_go_on.then_some(jvm);
                run
            }),
            Reply::Silent => Some(lost(Stop::Time)),
            Reply::OverQuota => {
                drop(jvm);
                Some(lost(Stop::Output))
            }
            Reply::Ended => jvm.check_not_killed().map(|()| None)?,
        };
        sweep(self.work.path());
        Ok(run.unwrap_or_else(|| lost(Stop::Crash("ends the JVM, or writes past System.out".into()))))
    }

    fn read_run(&mut self, fields: &[Vec<u8>]) -> Option<(Run, bool)> {
        let mut fields = fields.iter().map(|field| String::from_utf8_lossy(field).into_owned());
        let (summary, thrown, place) = (fields.next()?, fields.next()?, fields.next()?);
        let [ending, cpu_ms, saw_recursion, has_prompted, can_go_on] = summary.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        self.saw_recursion |= saw_recursion == "true";
        self.has_prompted |= has_prompted == "true";
        let place = place
            .split_once(".java:")
            .and_then(|(file, line)| Some(self.files.get(file.parse::<usize>().ok()?)?.quote(line.parse().ok()?)));
        let stop = match (ending, thrown.strip_prefix("NoSuchMethodException: ")) {
            ("finished", _) => None,
            ("exit", _) => Some(Stop::Crash("calls System.exit in a constructor".into())),
            ("exception", Some(method)) => {
                let method = method.replace(".<init>", "").replace("[[C", "char[][]");
                Some(Stop::Crash(format!("has no `{}`", excerpt(&method, 80))))
            }
            ("exception", None) => Some(Stop::Crash(format!(
                "throws {}{}",
                excerpt(&thrown, 120),
                place.map(|place| format!(", at {place}")).unwrap_or_default()
            ))),
            (limit, _) => Some(Stop::limit(limit)?),
        };
        Some((Run { stop, results: fields.collect(), cpu_ms: cpu_ms.parse().ok()? }, can_go_on == "true"))
    }
}

fn maze_fields(maze: &Maze, setup: Setup) -> [String; 2] {
    let start = if setup == Setup::StartSwapped { maze.start().transposed() } else { maze.start() };
    let rows = draw::packed(maze.grid(), Assignment::Traversal).join("\n");
    [format!("{} {}", start.row, start.col), if setup == Setup::DotIsOpen { rows.replace('0', ".") } else { rows }]
}
