//! A built submission, running in the host.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use mazegrade_grader::text::excerpt;

use super::build::Library;
use super::toolchain::Toolchain;
use crate::Fault;
use crate::language::resident::{Resident, Response};
use crate::language::{CrashKind, Limits, Observation, Stop};
use crate::sandbox::{Policy, Process, Role};
use crate::source::{SourceFile, SourceLine};

/// New memory is filled with this: no pointer, no `bool`, and a large negative `int`.
const POISON: u8 = 0xbe;
/// The host serves many cases, and each fork has a limit of its own.
const HOST_CPU_SECONDS: u64 = 4000;
/// For the host's code and the system's libraries.
const HOST_ADDRESS_SPACE_MIB: u64 = 128;
const BROKEN_REPLY: &str = "our C++ driver sent a broken reply";

/// What a run starts from. The mark comes from the default.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    /// Of the random numbers and the clock.
    pub(crate) seed: u64,
    pub(crate) zeroes_memory: bool,
    /// Whether a read outside an array goes on, as it would with no checks.
    pub(crate) forgives_reads: bool,
    /// Whether an index far past the end of a fixed array stops the run even so.
    pub(crate) stops_far_indices: bool,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            seed: 1,
            zeroes_memory: false,
            forgives_reads: false,
            stops_far_indices: false,
        }
    }
}

/// What the host saw of one case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// What the driver passed to `give_answer`, if it got that far.
    pub(crate) answer: Option<String>,
    /// What was printed after that.
    pub(crate) printed: String,
    /// Where the student's code crashed.
    pub(crate) place: Option<SourceLine>,
    /// The bytes that the student's code took from the heap.
    pub(crate) allocated: usize,
    /// How deep the call stack went before the answer.
    pub(crate) stack_bytes: usize,
    pub(crate) read_unset_int: bool,
    /// Why the library cannot be loaded, which is a build failure found late.
    pub(crate) load_error: Option<String>,
}

pub(crate) struct Program<'a> {
    toolchain: &'a Toolchain,
    library: &'a Library,
    limits: Limits,
    filter: Vec<u8>,
    host: Resident,
}

impl<'a> Program<'a> {
    pub(crate) fn new(
        toolchain: &'a Toolchain,
        library: &'a Library,
        limits: Limits,
    ) -> Result<Self> {
        let sandbox = &toolchain.sandbox;
        Ok(Self {
            toolchain,
            library,
            limits,
            filter: sandbox.filter_for(Role::Student)?,
            host: Resident::new(sandbox)?,
        })
    }

    /// Lays files out for the next run.
    pub(super) fn provide(&self, files: &[SourceFile]) {
        self.host.provide(files);
    }

    /// Runs one case. `input` is for the assignment's driver.
    pub(crate) fn run(
        &mut self,
        input: &[String],
        cpu_ms: u64,
        conditions: Conditions,
    ) -> Result<Observation<Trace>> {
        let path = self.library.path();
        let fill = if conditions.zeroes_memory { 0 } else { POISON };
        let settings = format!(
            "{} {cpu_ms} {fill} {} {}",
            conditions.seed,
            u8::from(conditions.forgives_reads),
            u8::from(conditions.stops_far_indices)
        );
        let mut request = vec![
            path.as_os_str().as_encoded_bytes(),
            &self.filter,
            settings.as_bytes(),
        ];
        request.extend(input.iter().map(String::as_bytes));

        let start = |folder: &Path| start_host(self.toolchain, self.library, self.limits, folder);
        match self.host.ask(start, &request, self.limits.wall())? {
            Response::Fields(fields) => self.read_reply(&fields),
            // Confined code has no way to wait, so only a busy machine can explain the silence.
            Response::Silent if self.toolchain.sandbox.is_confined() => bail!(Fault(
                "a case got too little of the processor within `wall_seconds`. Try again when \
                 the machine is less busy"
                    .into()
            )),
            Response::Silent => Ok(Observation::stopped(Stop::Time)),
            Response::OverQuota => Ok(Observation::stopped(Stop::Output)),
            Response::Ended(log) => {
                bail!("our C++ driver ended early: {}", excerpt(log.trim(), 300))
            }
        }
    }

    fn read_reply(&self, fields: &[Vec<u8>]) -> Result<Observation<Trace>> {
        let fields: Vec<_> = fields
            .iter()
            .map(|field| String::from_utf8_lossy(field))
            .collect();
        let [summary, answer, detail, printed, frames] = &fields[..] else {
            bail!(BROKEN_REPLY)
        };
        let [ending, cpu_ms, allocated, stack_bytes, read_unset_int] =
            summary.split(' ').collect::<Vec<_>>()[..]
        else {
            bail!(BROKEN_REPLY)
        };
        let detail = excerpt(detail, 160);
        let mut trace = Trace {
            answer: (!answer.is_empty()).then(|| answer.to_string()),
            printed: printed.to_string(),
            allocated: allocated.parse().context(BROKEN_REPLY)?,
            stack_bytes: stack_bytes.parse().context(BROKEN_REPLY)?,
            read_unset_int: read_unset_int == "1",
            ..Trace::default()
        };
        let stop = match ending {
            "host" => bail!("our C++ driver cannot confine a case on this machine"),
            "killed" if self.toolchain.sandbox.is_confined() => {
                bail!(Fault::killed())
            }
            "load" if detail.contains("failed to map") || detail.contains("cannot map") => {
                Some(Stop::Memory)
            }
            "load" => {
                trace.load_error = Some(
                    detail
                        .split_once(".so: ")
                        .map_or(&*detail, |(_, why)| why)
                        .to_owned(),
                );
                Some(Stop::crash(CrashKind::Other, "cannot be loaded"))
            }
            "finished" | "exit" if trace.answer.is_some() => None,
            "exit" => {
                let awaited = &self.toolchain.brief.key_function;
                Some(Stop::crash(
                    CrashKind::Other,
                    format!("ends the whole program before `{awaited}` returns"),
                ))
            }
            _ => Some(Stop::limit(ending).unwrap_or_else(|| crash(ending, &detail))),
        };
        // Where a limit strikes differs from run to run.
        if !stop.as_ref().is_some_and(Stop::is_runaway) {
            let mut addresses = frames.split(' ').filter_map(|address| address.parse().ok());
            trace.place = addresses.find_map(|address| self.library.debug.place_of(address));
        }
        Ok(Observation {
            stop,
            cpu_ms: cpu_ms.parse().context(BROKEN_REPLY)?,
            seen: trace,
        })
    }
}

/// The crash that the host calls `ending`.
fn crash(ending: &str, detail: &str) -> Stop {
    use CrashKind::{EmptyStack, MissingReturn, Other, OutOfFixedArray, OutOfRange, Uninitialised};
    match ending {
        "range" if detail == "writes" => Stop::crash(CrashKind::Overrun, "writes outside an array"),
        "range" => Stop::crash(OutOfRange, format!("{detail} outside an array")),
        "fixed-array" => Stop::crash(OutOfFixedArray, "indexes outside an array"),
        "signal" => Stop::crash(
            OutOfRange,
            "crashes on a bad pointer (a segmentation fault)",
        ),
        "empty" => Stop::crash(EmptyStack, "calls top() or pop() on an empty stack"),
        "missing-return" => Stop::crash(
            MissingReturn,
            "reaches the end of a function without returning a value",
        ),
        "uninitialised" => Stop::crash(Uninitialised, "reads a bool that was never given a value"),
        "freed" => Stop::crash(
            CrashKind::Freed,
            format!("{detail} memory that has been freed"),
        ),
        "bad-free" => Stop::crash(
            Other,
            "frees memory twice, or memory that it never allocated",
        ),
        "arithmetic" => Stop::crash(Other, "divides by zero"),
        "exception" => Stop::crash(Other, "throws an exception that nothing catches"),
        "assertion" => Stop::crash(Other, format!("fails the assertion `{detail}`")),
        _ => Stop::crash(Other, "aborts"),
    }
}

fn start_host(
    toolchain: &Toolchain,
    library: &Library,
    limits: Limits,
    folder: &Path,
) -> Result<Process> {
    let Limits {
        memory_mib,
        stack_mib,
        output_mib,
        ..
    } = limits;
    let mut command = Command::new(toolchain.host()?);
    command.args([memory_mib.to_string(), stack_mib.to_string()]);
    // Symbols bound once in the host are not looked up again in each fork.
    command.env("LD_BIND_NOW", "1");
    let mut readable = toolchain.installation.readable.clone();
    readable.push(library.folder.path().to_owned());
    // The heap reserves 2.25 times its limit, and static data may take as much as the heap.
    let data_mib = memory_mib * 9 / 4 + memory_mib;
    let policy = Policy {
        role: Role::Host,
        readable: &readable,
        scratch: folder,
        cpu_seconds: HOST_CPU_SECONDS,
        address_space_mib: data_mib + stack_mib + HOST_ADDRESS_SPACE_MIB,
        stack_mib,
        file_mib: output_mib,
        scratch_mib: Some(output_mib),
    };
    toolchain.sandbox.spawn(command, &policy)
}
