//! The C++ compiler, and what is built with it once for all submissions.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use crate::once::UntilDone;
use crate::sandbox::{Exit, Policy, Role, find_program};
use crate::{Fault, Sandbox};

const DRIVER: [(&str, &str); 7] = [
    ("host.cpp", include_str!("driver/host.cpp")),
    ("heap.h", include_str!("driver/heap.h")),
    ("report.h", include_str!("driver/report.h")),
    ("stand_ins.h", include_str!("driver/stand_ins.h")),
    ("include/windows.h", include_str!("driver/include/windows.h")),
    ("include/conio.h", include_str!("driver/include/conio.h")),
    ("include/stdafx.h", include_str!("driver/include/stdafx.h")),
];
const INSTALL: &str = "Install g++ (on Debian or Ubuntu: apt install g++), or set CXX to a working compiler";

const COMPILE_CPU_SECONDS: u64 = 8;
const COMPILE_WALL: Duration = Duration::from_secs(180);
/// What one build of a student's may write. Ours may write more, for a precompiled header.
const STUDENT_BUILD_MIB: u64 = 64;
const OUR_FILE_MIB: u64 = 512;
/// Each takes about 25 MB of scratch space.
const MAX_PRECOMPILED: usize = 24;

/// These take most of the time that a build spends on headers.
const STREAM_HEADERS: [&str; 2] = ["iostream", "bits/stdc++.h"];

/// Unoptimised, so that undefined behaviour stays where the student wrote it, with checks that call the host.
#[rustfmt::skip]
const FLAGS: &[&str] = &[
    "-std=gnu++17", "-O0", "-w", "-pipe", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections",
    "-gdwarf-4", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=kernel-address,bool,return,bounds", "-fdiagnostics-color=never",
];
#[rustfmt::skip]
const GCC_FLAGS: &[&str] = &[
    "--param=asan-instrumentation-with-call-threshold=0", "--param=asan-stack=0", "--param=asan-globals=0",
    "-femit-struct-debug-baseonly", "-fmax-errors=1", "-fno-diagnostics-show-caret",
];
#[rustfmt::skip]
const CLANG_FLAGS: &[&str] = &[
    "-mllvm", "-asan-instrumentation-with-call-threshold=0", "-mllvm", "-asan-stack=0", "-mllvm", "-asan-globals=0",
    "-fstandalone-debug", "-ferror-limit=1", "-fno-caret-diagnostics",
];
/// The host has the libraries loaded already, and leaving them out saves most of the time that linking takes.
#[rustfmt::skip]
const LINK_FLAGS: &[&str] = &[
    "-shared", "-nodefaultlibs", "-lgcc",
    "-Wl,--gc-sections,--allow-multiple-definition,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
];

/// What the compiler said as it refused to build.
pub(super) struct Rejection(pub(super) String);

#[derive(Default)]
struct Precompiled {
    sightings: usize,
    is_begun: bool,
    header: Option<PathBuf>,
}

pub(crate) struct Toolchain {
    pub(super) sandbox: Arc<Sandbox>,
    compiler: PathBuf,
    flags: Vec<String>,
    /// The toolchain's folders and ours.
    pub(crate) readable: Vec<PathBuf>,
    /// The compiler's name and version.
    pub(crate) identity: String,
    shared: TempDir,
    host: UntilDone,
    precompiled: Mutex<HashMap<Vec<String>, Precompiled>>,
}

impl Toolchain {
    pub(crate) fn find(sandbox: Arc<Sandbox>) -> Result<Self> {
        let compiler = match std::env::var_os("CXX").filter(|name| !name.is_empty()) {
            Some(name) => find_program(&name)
                .with_context(|| format!("CXX names {}, which is not there. {INSTALL}", name.display()))?,
            None => ["g++", "clang++"]
                .into_iter()
                .find_map(find_program)
                .with_context(|| format!("there is no C++ compiler. {INSTALL}"))?,
        };
        let shared = sandbox.scratch()?;
        fs::create_dir(shared.path().join("include"))?;
        DRIVER.iter().try_for_each(|(name, text)| fs::write(shared.path().join(name), text))?;
        let real = compiler.canonicalize()?;
        let mut readable: Vec<PathBuf> =
            vec![shared.path().to_owned(), real.clone(), "/bin".into(), "/usr/local/include".into()];
        for prefix in real.ancestors().nth(2).into_iter().chain([Path::new("/usr")]) {
            readable.extend(["bin", "include", "lib", "lib64", "libexec"].map(|folder| prefix.join(folder)));
        }
        let mut toolchain = Self {
            sandbox,
            compiler,
            flags: Vec::new(),
            readable,
            identity: String::new(),
            shared,
            host: UntilDone::default(),
            precompiled: Mutex::default(),
        };
        toolchain.choose_flags()?;
        Ok(toolchain)
    }

    fn choose_flags(&mut self) -> Result<()> {
        self.run_ours(&["-dM", "-E", "-x", "c++", "/dev/null", "-o", "macros"])?;
        let macros =
            fs::read_to_string(self.shared.path().join("macros")).map_err(|_| self.broken("it wrote nothing"))?;
        let value = |name: &str| {
            macros.lines().find_map(|line| line.strip_prefix("#define ")?.strip_prefix(name)?.strip_prefix(' '))
        };
        let is_clang = value("__clang__").is_some();
        self.flags =
            FLAGS.iter().chain(if is_clang { CLANG_FLAGS } else { GCC_FLAGS }).map(|&flag| flag.into()).collect();
        if is_clang || value("__GNUC__").and_then(|major| major.parse().ok()) >= Some(12) {
            self.flags.push("-ftrivial-auto-var-init=pattern".into());
        }
        self.flags.extend(["-idirafter".into(), self.shared.path().join("include").display().to_string()]);
        self.identity = format!("{} {}", self.compiler.display(), value("__VERSION__").unwrap_or_default());
        Ok(())
    }

    fn broken(&self, why: &str) -> anyhow::Error {
        if let Err(full) = self.sandbox.check_room() {
            return full;
        }
        let why = excerpt(why.trim(), 300);
        anyhow!(Fault(format!("{} cannot build our own code: {why}. {INSTALL}", self.compiler.display())))
    }

    fn run(
        &self,
        scratch: &Path,
        scratch_mib: Option<u64>,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Result<(), Rejection>> {
        let policy = Policy {
            role: Role::Compiler,
            readable: &self.readable,
            scratch,
            cpu_seconds: COMPILE_CPU_SECONDS,
            address_space_mib: 2048,
            stack_mib: 64,
            file_mib: scratch_mib.unwrap_or(OUR_FILE_MIB),
            scratch_mib,
        };
        let mut command = Command::new(&self.compiler);
        command.args(arguments);
        let mut process = self.sandbox.spawn(command, &policy)?;
        match process.finish(COMPILE_WALL)? {
            Exit::Status(status) if status.success() => Ok(Ok(())),
            Exit::Status(_) => Ok(Err(Rejection(process.log()))),
            Exit::OverQuota => bail!("the compiler wrote more than {STUDENT_BUILD_MIB} MiB"),
            Exit::Stalled => bail!("the compiler did not finish within {} s", COMPILE_WALL.as_secs()),
        }
    }

    fn run_ours(&self, arguments: &[&str]) -> Result<()> {
        match self.run(self.shared.path(), None, arguments) {
            Ok(Ok(())) => Ok(()),
            Ok(Err(Rejection(log))) => Err(self.broken(&log)),
            Err(error) => Err(self.broken(&format!("{error:#}"))),
        }
    }

    /// The host program, built on first use.
    pub(super) fn host(&self) -> Result<PathBuf> {
        let host = self.shared.path().join("host");
        self.host.run(|| {
            self.run_ours(&[
                "-std=gnu++17",
                "-O1",
                "-w",
                "-pipe",
                "-U_FORTIFY_SOURCE",
                "host.cpp",
                "-o",
                "host",
                "-rdynamic",
                "-Wl,--no-as-needed",
                "-ldl",
            ])?;
            #[cfg(unix)]
            fs::set_permissions(&host, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            Ok(())
        })?;
        Ok(host)
    }

    /// A precompiled header with some or all of these system headers, and no other.
    pub(super) fn precompiled(&self, headers: &[String]) -> Option<PathBuf> {
        let mut known = self.precompiled.lock().ok()?;
        let ready = known.iter().filter_map(|(list, entry)| Some((list, entry.header.clone()?)));
        let made = ready.clone().count();
        let has_streams = |list: &[String]| list.iter().any(|header| STREAM_HEADERS.contains(&header.as_str()));
        let subsets = ready.filter(|(list, _)| list.iter().all(|header| headers.contains(header)));
        let best = subsets.max_by_key(|(list, _)| (has_streams(list), list.len()));
        // Making one takes as long as two plain builds, so a list must recur more often the less it would save.
        let worthwhile =
            if best.as_ref().is_some_and(|(list, _)| has_streams(list) == has_streams(headers)) { 12 } else { 2 };
        let (best, number) =
            (best.map(|(_, header)| header), known.values().map(|entry| entry.sightings).sum::<usize>());
        let entry = known.entry(headers.to_vec()).or_default();
        entry.sightings += 1;
        if entry.sightings < worthwhile || entry.is_begun || made >= MAX_PRECOMPILED || headers.is_empty() {
            return best;
        }
        if self.sandbox.is_cramped() {
            return best;
        }
        entry.is_begun = true;
        drop(known);

        let name = format!("precompiled-{number}.h");
        let header = self.shared.path().join(&name);
        fs::write(&header, headers.iter().map(|header| format!("#include <{header}>\n")).collect::<String>()).ok()?;
        let compiled = format!("{name}.gch");
        let flags = self.flags.iter().map(String::as_str);
        self.run_ours(&flags.chain(["-x", "c++-header", &name, "-o", &compiled]).collect::<Vec<_>>()).ok()?;
        self.precompiled.lock().ok()?.get_mut(headers)?.header = Some(header.clone());
        Some(header)
    }

    /// Compiles and links `units`, which lie in `scratch`, into `library`.
    pub(super) fn build(
        &self,
        scratch: &Path,
        units: &[String],
        extra: &[&OsStr],
        library: &str,
    ) -> Result<Result<(), Rejection>> {
        let rest = units.iter().map(String::as_str).chain(LINK_FLAGS.iter().copied()).chain(["-o", library]);
        let flags = self.flags.iter().map(OsStr::new).chain(extra.iter().copied());
        self.run(scratch, Some(STUDENT_BUILD_MIB), flags.chain(rest.map(OsStr::new)))
    }
}
