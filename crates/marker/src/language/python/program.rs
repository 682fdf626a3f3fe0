//! A submission in our host. `driver/host.py` describes the messages.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use mazegrade_grader::text::excerpt;

use super::Interpreter;
use crate::Fault;
use crate::language::resident::{Resident, Response};
use crate::language::salvage::rival_review;
use crate::language::whole::{Call, Job, Running, Startable};
use crate::language::{Build, CrashKind, Observation, Refusal, Stop};
use crate::sandbox::{Policy, Process, Role};
use crate::source::SourceLine;

const HOST: &str = include_str!("driver/host.py");
/// The host serves many cases, and each fork has a limit of its own.
const HOST_CPU_SECONDS: u64 = 4000;
/// For the interpreter, and for the large stack that programs give a thread to recurse in.
const SPARE_ADDRESS_SPACE_MIB: u64 = 640;
const BROKEN_REPLY: &str = "our Python driver sent a broken reply";

pub(super) struct Program<'a> {
    interpreter: &'a Interpreter,
    job: &'a Job,
    load_request: Vec<Vec<u8>>,
    host: Resident,
}

impl<'a> Program<'a> {
    pub(super) fn load(interpreter: &'a Interpreter, job: &'a Job) -> Result<Build<Self>> {
        let mut load_request = vec![
            b"load".to_vec(),
            interpreter.sandbox.filter_for(Role::Script)?,
            job.students.to_string().into(),
            if job.has_driver { "driver" } else { "" }.into(),
        ];
        for file in &job.files {
            load_request.extend([file.path.clone().into(), file.text.clone().into()]);
        }
        let mut host = Resident::new(&interpreter.sandbox)?;
        let start = |folder: &Path| start_host(interpreter, job, folder);
        let fields = match host.ask(start, &load_request, job.limits.wall())? {
            Response::Fields(fields) => texts(&fields),
            Response::Ended(log) => bail!("our Python driver ended early: {}", last_line(&log)),
            Response::Silent | Response::OverQuota => bail!("Python did not finish compiling it"),
        };
        let file = |number: &String| job.files.get(number.parse::<usize>().ok()?);
        match &fields[..] {
            [status, number, line, message] if status == "error" => {
                let place = quote(&format!("{number} {line}"), job).context(BROKEN_REPLY)?;
                let error = format!("{place}: {}", excerpt(message, 200));
                Ok(Build::Refused(Refusal {
                    error,
                    suggestion: None,
                }))
            }
            [_, marked, rivals @ ..] => {
                let marked = file(marked).context(BROKEN_REPLY)?;
                let review = rivals
                    .iter()
                    .filter_map(file)
                    .map(|rival| rival_review(marked, rival));
                let program = Self {
                    interpreter,
                    job,
                    load_request,
                    host,
                };
                Ok(Build::Built {
                    program,
                    review: review.collect(),
                })
            }
            _ => bail!(BROKEN_REPLY),
        }
    }

    fn read_reply(&self, fields: Vec<String>) -> Result<Observation<String>> {
        let [summary, raised, place, printed] =
            <[String; 4]>::try_from(fields).ok().context(BROKEN_REPLY)?;
        let (ending, cpu_ms) = summary.split_once(' ').context(BROKEN_REPLY)?;
        let stop = match ending {
            "killed" if self.interpreter.sandbox.is_confined() => bail!(Fault::killed()),
            "finished" if raised.is_empty() => None,
            "finished" if raised.starts_with("MemoryError") => Some(Stop::Memory),
            "finished" => {
                let place = quote(&place, self.job).map(|place| format!(", at {place}"));
                let what = format!(
                    "raises {}{}",
                    excerpt(&raised, 120),
                    place.unwrap_or_default()
                );
                Some(Stop::crash(CrashKind::Other, what))
            }
            _ => Stop::limit(ending).or(Some(Stop::crash(
                CrashKind::Other,
                "crashes the interpreter",
            ))),
        };
        Ok(Observation {
            stop,
            cpu_ms: cpu_ms.parse().context(BROKEN_REPLY)?,
            seen: printed,
        })
    }
}

impl Startable for Program<'_> {
    fn start(&mut self) -> Result<Box<dyn Running + '_>> {
        Ok(Box::new(self))
    }
}

impl Running for &mut Program<'_> {
    fn run(&mut self, call: &Call<'_>) -> Result<Observation<String>> {
        let cpu_ms = call.cpu_ms.to_string();
        let mut request = vec!["run", &cpu_ms, call.stdin];
        request.extend(call.args.iter().map(String::as_str));
        let wall = self.job.limits.wall();
        let restart = |folder: &Path| {
            let mut host = start_host(self.interpreter, self.job, folder)?;
            host.ask(&self.load_request, wall)?;
            Ok(host)
        };
        self.host.provide(call.files);
        match self.host.ask(restart, &request, wall)? {
            Response::Fields(fields) => self.read_reply(texts(&fields)),
            Response::Silent => Ok(Observation::stopped(Stop::Time)),
            Response::OverQuota => Ok(Observation::stopped(Stop::Output)),
            Response::Ended(log) => bail!("our Python driver ended early: {}", last_line(&log)),
        }
    }
}

fn texts(fields: &[Vec<u8>]) -> Vec<String> {
    fields
        .iter()
        .map(|field| String::from_utf8_lossy(field).into_owned())
        .collect()
}

fn last_line(log: &str) -> String {
    excerpt(log.trim().lines().last().unwrap_or_default(), 300)
}

/// From "file line".
fn quote(place: &str, job: &Job) -> Option<String> {
    let (file, line) = place.split_once(' ')?;
    SourceLine {
        file: file.parse().ok()?,
        line: line.parse().ok()?,
    }
    .quote(&job.files)
}

fn start_host(interpreter: &Interpreter, job: &Job, folder: &Path) -> Result<Process> {
    let limits = job.limits;
    let mut command = Command::new(&interpreter.program);
    command.args(["-s", "-B", "-X", "utf8", "-c", HOST]);
    // Sets then have the same order on every run.
    command.env("PYTHONHASHSEED", "0").env("ONLINE_JUDGE", "1");
    let policy = Policy {
        role: Role::Interpreter,
        readable: &interpreter.installation.readable,
        scratch: folder,
        cpu_seconds: HOST_CPU_SECONDS,
        address_space_mib: limits.memory_mib + limits.stack_mib + SPARE_ADDRESS_SPACE_MIB,
        stack_mib: limits.stack_mib,
        file_mib: limits.output_mib,
        scratch_mib: Some(limits.output_mib),
    };
    interpreter.sandbox.spawn(command, &policy)
}
