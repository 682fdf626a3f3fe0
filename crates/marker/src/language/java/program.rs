//! A compiled submission, running in our JVM.

use std::path::Path;

use anyhow::Result;
use mazegrade_grader::text::excerpt;

use super::build::Built;
use super::toolchain::{Classes, Toolchain};
use crate::language::resident::{Resident, Response};
use crate::language::{CrashKind, Limits, Observation, Stop};
use crate::sandbox::{Process, Reply};
use crate::source::{SourceFile, SourceLine};

/// What the assignment's driver gave for one request.
pub(crate) type Results = Vec<String>;

/// What Swing and AWT throw here.
const NO_DISPLAY: [&str; 3] = ["HeadlessException", "InternalError", "UnsatisfiedLinkError"];

/// What every JVM of one submission is started with.
struct Launch<'a> {
    toolchain: &'a Toolchain,
    classes: &'a Classes,
    /// For the assignment's driver, which gets them with each request.
    names: String,
    limits: Limits,
    /// The line that every prompt gets.
    answer: &'static str,
}

pub(crate) struct Program<'a> {
    launch: Launch<'a>,
    files: &'a [SourceFile],
    jvm: Resident,
    /// The files that the program finds in its working folder.
    pub(crate) data: &'a [SourceFile],
    /// In any run so far.
    pub(crate) wanted_window: bool,
    /// In any run so far in which the driver watched for it.
    pub(crate) saw_recursion: bool,
    /// In any run so far.
    pub(crate) has_prompted: bool,
}

impl<'a> Program<'a> {
    /// The driver gets `names` with each request, and every prompt gets `answer`.
    pub(crate) fn new<R>(
        toolchain: &'a Toolchain,
        built: &'a Built<R>,
        files: &'a [SourceFile],
        names: &[&str],
        limits: Limits,
        answer: &'static str,
    ) -> Result<Self> {
        let launch = Launch {
            toolchain,
            classes: &built.classes,
            names: names.join(" "),
            limits,
            answer,
        };
        Ok(Self {
            launch,
            files,
            jvm: Resident::new(&toolchain.sandbox)?,
            data: &[],
            wanted_window: false,
            saw_recursion: false,
            has_prompted: false,
        })
    }

    /// Lays files out for the next run.
    pub(super) fn provide(&self, files: &[SourceFile]) {
        self.jvm.provide(files);
    }

    /// Runs one case. `input` is for the assignment's driver.
    pub(crate) fn run(
        &mut self,
        input: &[String],
        cpu_ms: u64,
        seed: u64,
    ) -> Result<Observation<Results>> {
        let request = [&[format!("{seed} {cpu_ms}")], input].concat();
        self.jvm.provide(self.data);
        let stop = match self.jvm.ask(
            |folder| self.launch.start(folder),
            &request,
            self.launch.limits.wall(),
        )? {
            Response::Fields(fields) => match self.read_reply(&fields) {
                Some(observation) => return Ok(observation),
                None => garbled(),
            },
            Response::Silent => Stop::Time,
            Response::OverQuota => Stop::Output,
            Response::Ended(_) => garbled(),
        };
        self.jvm.dismiss();
        Ok(Observation {
            cpu_ms,
            ..Observation::stopped(stop)
        })
    }

    /// Nothing if it is not a reply of ours.
    fn read_reply(&mut self, fields: &[Vec<u8>]) -> Option<Observation<Results>> {
        let mut fields = fields
            .iter()
            .map(|field| String::from_utf8_lossy(field).into_owned());
        let (summary, thrown, place) = (fields.next()?, fields.next()?, fields.next()?);
        let [ending, cpu_ms, saw_recursion, has_prompted, can_go_on] =
            summary.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        self.saw_recursion |= saw_recursion == "true";
        self.has_prompted |= has_prompted == "true";
        self.wanted_window |= NO_DISPLAY.iter().any(|error| thrown.starts_with(error));
        if can_go_on != "true" {
            self.jvm.dismiss();
        }
        let stop = match ending {
            "finished" => None,
            "exit" => Some(Stop::crash(
                CrashKind::Other,
                "calls System.exit in a constructor",
            )),
            "exception" => Some(exception(
                &thrown,
                read_place(&place).and_then(|place| place.quote(self.files)),
            )),
            limit => Some(Stop::limit(limit)?),
        };
        Some(Observation {
            stop,
            cpu_ms: cpu_ms.parse().ok()?,
            seen: fields.collect(),
        })
    }
}

fn garbled() -> Stop {
    Stop::crash(CrashKind::Other, "ends the JVM, or writes past System.out")
}

/// The compiler knows each file by its number.
fn read_place(text: &str) -> Option<SourceLine> {
    let (file, line) = text.split_once(".java:")?;
    Some(SourceLine {
        file: file.parse().ok()?,
        line: line.parse().ok()?,
    })
}

fn exception(thrown: &str, place: Option<String>) -> Stop {
    if let Some(method) = thrown.strip_prefix("NoSuchMethodException: ") {
        let method = method.replace(".<init>", "").replace("[[C", "char[][]");
        return Stop::crash(
            CrashKind::Other,
            format!("has no `{}`", excerpt(&method, 80)),
        );
    }
    let kind = if thrown.contains("IndexOutOfBounds") {
        CrashKind::OutOfRange
    } else {
        CrashKind::Other
    };
    let place = place
        .map(|place| format!(", at {place}"))
        .unwrap_or_default();
    Stop::crash(kind, format!("throws {}{place}", excerpt(thrown, 120)))
}

impl Launch<'_> {
    fn start(&self, folder: &Path) -> Result<Process> {
        let Limits {
            memory_mib,
            stack_mib,
            output_mib,
            ..
        } = self.limits;
        let class_path = self.toolchain.class_path();
        let arguments = [
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "-Xss8m",
            "-cp",
            &class_path.to_string_lossy(),
            "mazegrade.Runner",
            &stack_mib.to_string(),
            &output_mib.to_string(),
            self.answer,
        ];
        let mut jvm = self
            .toolchain
            .start_jvm(folder, memory_mib, stack_mib, output_mib, &arguments)?;
        let mut request = vec![self.names.as_bytes()];
        for class in self.classes {
            request.extend([class.name.as_bytes(), &class.bytes]);
        }
        match jvm.ask(&request, self.limits.wall())? {
            Reply::Fields(_) => Ok(jvm),
            Reply::Ended | Reply::Silent | Reply::OverQuota => {
                Err(self.toolchain.broken(&jvm.log()))
            }
        }
    }
}
