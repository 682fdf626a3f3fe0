//! The C++ compiler, and what is built with it once for all submissions.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use mazegrade_grader::files;
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use super::cache::Cache;
use super::precompiled::{Advice, Precompiled};
use super::units::OLD_HEADERS;
use super::{Brief, everything, flags};
use crate::language::Installation;
use crate::once::UntilDone;
use crate::sandbox::{Finish, Policy, Role, find_program};
use crate::{Fault, Sandbox};

const HOST_SOURCES: [(&str, &str); 10] = [
    ("host.cpp", include_str!("driver/host.cpp")),
    ("case.h", include_str!("driver/case.h")),
    ("heap.h", include_str!("driver/heap.h")),
    ("report.h", include_str!("driver/report.h")),
    ("stand_ins.h", include_str!("driver/stand_ins.h")),
    (
        "include/windows.h",
        include_str!("driver/include/windows.h"),
    ),
    (
        "include/mazegrade_names.h",
        include_str!("driver/include/mazegrade_names.h"),
    ),
    (
        "include/mazegrade_judge.h",
        include_str!("driver/include/mazegrade_judge.h"),
    ),
    ("include/conio.h", include_str!("driver/include/conio.h")),
    ("include/stdafx.h", include_str!("driver/include/stdafx.h")),
];
/// A folder in which `<bits/stdc++.h>` is an empty file.
const EMPTIED: &str = "emptied";
const INSTALL: &str =
    "Install g++ (on Debian or Ubuntu: apt install g++), or set CXX to a working compiler";

const COMPILE_CPU_SECONDS: u64 = 8;
const COMPILE_WALL: Duration = Duration::from_secs(180);
const COMPILE_MEMORY_MIB: u64 = 2048;
const COMPILE_STACK_MIB: u64 = 64;
/// What one build of a student's may write. Ours may write more, for a precompiled header.
const STUDENT_BUILD_MIB: u64 = 64;
const OUR_FILE_MIB: u64 = 512;

/// How a run of the compiler ended.
pub(super) enum Compilation {
    Done,
    Failed { log: String },
}

pub(crate) struct Toolchain {
    pub(super) sandbox: Arc<Sandbox>,
    pub(super) brief: Brief,
    pub(crate) installation: Installation,
    compiler: PathBuf,
    flags: Vec<String>,
    /// The host, the stand-in headers and the precompiled ones.
    shared: TempDir,
    host: UntilDone,
    precompiled: Mutex<Precompiled>,
    cache: Option<Cache>,
}

fn find_compiler() -> Result<PathBuf> {
    if let Some(name) = std::env::var_os("CXX").filter(|name| !name.is_empty()) {
        return find_program(&name).with_context(|| {
            format!(
                "CXX names {}, which is not there. {INSTALL}",
                name.display()
            )
        });
    }
    let usual = ["g++", "clang++"].into_iter().find_map(find_program);
    usual.with_context(|| format!("there is no C++ compiler. {INSTALL}"))
}

/// The compiler, and the folders under its own prefix and the system's.
fn compilers_files(compiler: &Path) -> Result<Vec<PathBuf>> {
    let real = compiler.canonicalize()?;
    let mut files = vec![real.clone(), "/bin".into(), "/usr/local/include".into()];
    let own_prefix = real.ancestors().nth(2);
    for prefix in own_prefix.into_iter().chain([Path::new("/usr")]) {
        files.extend(
            ["bin", "include", "lib", "lib64", "libexec"].map(|folder| prefix.join(folder)),
        );
        // Conda's compilers keep their system headers in a folder named for the target.
        let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
        let targets =
            entries.filter(|entry| entry.file_name().to_string_lossy().contains("-linux-"));
        files.extend(targets.map(|entry| entry.path()));
    }
    Ok(files)
}

fn include_option(header: impl Display) -> String {
    format!("-include{header}")
}

impl Toolchain {
    pub(crate) fn find(sandbox: Arc<Sandbox>, brief: Brief) -> Result<Self> {
        let compiler = find_compiler()?;
        let shared = sandbox.scratch()?;
        fs::create_dir(shared.path().join("include"))?;
        for (name, text) in HOST_SOURCES.into_iter().chain([("driver.h", brief.driver)]) {
            fs::write(shared.path().join(name), text)?;
        }
        for name in OLD_HEADERS {
            let text = format!(
                "#include <{}>\nusing namespace std;\n",
                name.trim_end_matches(".h")
            );
            fs::write(shared.path().join("include").join(name), text)?;
        }
        files::write(&shared.path().join(EMPTIED).join(everything::HEADER), "")?;
        let mut readable = compilers_files(&compiler)?;
        readable.push(shared.path().to_owned());
        let mut toolchain = Self {
            sandbox,
            brief,
            installation: Installation {
                identity: String::new(),
                readable,
            },
            compiler,
            flags: Vec::new(),
            shared,
            host: UntilDone::default(),
            precompiled: Mutex::default(),
            cache: None,
        };
        toolchain.choose_flags()?;
        Ok(toolchain)
    }

    /// Asks the compiler what it is, and which versions of the libraries it has.
    fn choose_flags(&mut self) -> Result<()> {
        self.run_ours(&[
            "-dM",
            "-E",
            "-xc++",
            "-includecerrno",
            "/dev/null",
            "-omacros",
        ])?;
        let macros = fs::read_to_string(self.shared.path().join("macros"))
            .map_err(|_| self.broken("it wrote nothing"))?;
        let value = |name: &str| {
            macros
                .lines()
                .find_map(|line| line.strip_prefix(&format!("#define {name} ")))
        };
        let is_clang = value("__clang__").is_some();
        let gcc_version = value("__GNUC__").and_then(|major| major.parse().ok());
        self.flags = flags::choose(is_clang, gcc_version, self.brief.checks_memory);
        let installed = [&self.compiler, Path::new("/usr/include")]
            .map(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
        let ours = (
            HOST_SOURCES,
            OLD_HEADERS,
            self.brief.driver,
            flags::HOST,
            &self.flags,
        );
        self.cache = Cache::open((&self.compiler, installed, &macros, ours));
        self.flags.extend([
            "-idirafter".into(),
            self.shared.path().join("include").display().to_string(),
        ]);
        self.installation.identity = format!(
            "{} {}",
            self.compiler.display(),
            value("__VERSION__").unwrap_or_default()
        );
        Ok(())
    }

    fn broken(&self, why: &str) -> anyhow::Error {
        if let Err(full) = self.sandbox.check_room() {
            return full;
        }
        let why = excerpt(why.trim(), 300);
        anyhow!(Fault(format!(
            "{} cannot build our own code: {why}. {INSTALL}",
            self.compiler.display()
        )))
    }

    fn run(
        &self,
        scratch: &Path,
        scratch_mib: Option<u64>,
        arguments: &[&OsStr],
    ) -> Result<Compilation> {
        let policy = Policy {
            role: Role::Compiler,
            readable: &self.installation.readable,
            scratch,
            cpu_seconds: COMPILE_CPU_SECONDS,
            address_space_mib: COMPILE_MEMORY_MIB,
            stack_mib: COMPILE_STACK_MIB,
            file_mib: scratch_mib.unwrap_or(OUR_FILE_MIB),
            scratch_mib,
        };
        let mut command = Command::new(&self.compiler);
        command.args(arguments);
        let mut process = self.sandbox.spawn(command, &policy)?;
        match process.finish(COMPILE_WALL)? {
            Finish::Exited(status) if status.success() => Ok(Compilation::Done),
            Finish::Exited(_) => Ok(Compilation::Failed { log: process.log() }),
            Finish::OverQuota => bail!("the compiler wrote more than {STUDENT_BUILD_MIB} MiB"),
            Finish::Stalled => bail!(
                "the compiler did not finish within {} s",
                COMPILE_WALL.as_secs()
            ),
        }
    }

    fn run_ours(&self, arguments: &[&str]) -> Result<()> {
        let arguments: Vec<&OsStr> = arguments.iter().map(OsStr::new).collect();
        match self.run(self.shared.path(), None, &arguments) {
            Ok(Compilation::Done) => Ok(()),
            Ok(Compilation::Failed { log }) => Err(self.broken(&log)),
            Err(error) => Err(self.broken(&format!("{error:#}"))),
        }
    }

    /// Makes `target`, unless the cache has it under `name`.
    fn make_or_fetch(
        &self,
        name: impl Hash + Copy,
        target: &Path,
        arguments: &[&str],
    ) -> Result<()> {
        if self
            .cache
            .as_ref()
            .is_some_and(|cache| cache.fetch(name, target))
        {
            return Ok(());
        }
        self.run_ours(arguments)?;
        _ = self.cache.as_ref().map(|cache| cache.store(name, target));
        Ok(())
    }

    /// The host program, built on first use.
    pub(crate) fn host(&self) -> Result<PathBuf> {
        let host = self.shared.path().join("host");
        self.host.run(|| {
            self.make_or_fetch("host", &host, flags::HOST)?;
            #[cfg(unix)]
            fs::set_permissions(&host, std::os::unix::fs::PermissionsExt::from_mode(0o750))?;
            Ok(())
        })?;
        Ok(host)
    }

    /// Options that read these system headers before a unit, which then gets no more of them from
    /// its own `<bits/stdc++.h>`.
    pub(super) fn options_to_lead_with(&self, headers: &[String]) -> Vec<String> {
        if headers.is_empty() {
            return Vec::new();
        }
        let precompiled = self.precompiled(headers);
        let precompiled = precompiled.map(|header| header.display().to_string());
        let included = precompiled.iter().chain(headers);
        let mut options: Vec<String> = included.map(include_option).collect();
        if !headers.iter().any(|header| header == everything::HEADER) {
            options.push(format!("-I{}", self.shared.path().join(EMPTIED).display()));
        }
        options
    }

    /// A precompiled header with some or all of these system headers, and no other.
    fn precompiled(&self, headers: &[String]) -> Option<PathBuf> {
        let advice = self.precompiled.lock().ok()?.advise(
            headers,
            !self.sandbox.is_cramped(),
            self.cache.as_ref(),
        );
        let (name, list) = match advice {
            Advice::Use(header) => return header,
            Advice::Make { number, list } => (format!("precompiled-{number}.h"), list),
        };
        let header = self.shared.path().join(&name);
        fs::write(&header, "").ok()?;
        let compiled = format!("{name}.gch");
        let includes: Vec<String> = list.iter().map(include_option).collect();
        let options = self.flags.iter().chain(&includes);
        let mut arguments: Vec<&str> = options.map(String::as_str).collect();
        // clang++ takes a cached one only if its source is still in the same place.
        arguments.extend(["-x", "c++-header", "/dev/null", "-o", &compiled]);
        self.make_or_fetch(&list, &self.shared.path().join(&compiled), &arguments)
            .ok()?;
        self.precompiled.lock().ok()?.add(list, header.clone());
        Some(header)
    }

    /// These undo the flags that make a use of stray memory fail.
    pub(super) fn forgiving_options(&self) -> Vec<String> {
        let mut options = vec!["-U_GLIBCXX_ASSERTIONS".to_owned()];
        if self.flags.iter().any(|flag| flag == flags::FILL_VARIABLES) {
            options.push(flags::ZERO_VARIABLES.into());
        }
        options
    }

    /// What the compiler says of functions that end without a `return`.
    pub(super) fn return_warnings(
        &self,
        scratch: &Path,
        units: &[String],
        extra: &[String],
    ) -> Result<String> {
        let quiet = ["-w", "-fmax-errors=1", "-ferror-limit=1"];
        let flags = self
            .flags
            .iter()
            .filter(|flag| !quiet.contains(&flag.as_str()));
        let mut arguments: Vec<&OsStr> = flags.chain(extra).chain(units).map(OsStr::new).collect();
        arguments.extend(["-fsyntax-only", "-Werror=return-type", "-ftabstop=1"].map(OsStr::new));
        Ok(
            match self.run(scratch, Some(STUDENT_BUILD_MIB), &arguments)? {
                Compilation::Done => String::new(),
                Compilation::Failed { log } => log,
            },
        )
    }

    /// Compiles and links `units`, which lie in `scratch`, into `library`.
    pub(super) fn build_library(
        &self,
        scratch: &Path,
        units: &[String],
        extra: &[String],
        library: &str,
    ) -> Result<Compilation> {
        let mut arguments: Vec<&OsStr> = self.flags.iter().map(OsStr::new).collect();
        arguments.extend(extra.iter().chain(units).map(OsStr::new));
        arguments.extend(
            flags::LINK
                .iter()
                .chain(&["-o", library])
                .map(|&word| OsStr::new(word)),
        );
        self.run(scratch, Some(STUDENT_BUILD_MIB), &arguments)
    }
}
