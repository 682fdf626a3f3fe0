//! The JDK, and compilers that stay warm between submissions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mazegrade_grader::files;
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use super::Brief;
use super::syntax::Syntax;
use crate::Sandbox;
use crate::language::Installation;
use crate::language::resident::{Resident, Response};
use crate::language::salvage::{Cause, Compiled, Complaint, Suggestion};
use crate::once::UntilDone;
use crate::sandbox::{Policy, Process, Role, find_program};
use crate::source::{SourceFile, SourceLine};

const WIRE: &str = include_str!("driver/Wire.java");
const COMPILER: [&str; 5] = [
    include_str!("driver/Compiler.java"),
    include_str!("driver/ParsedFile.java"),
    include_str!("driver/Outline.java"),
    include_str!("driver/HookEdits.java"),
    WIRE,
];
const RUNNER: [&str; 7] = [
    WIRE,
    include_str!("driver/Runner.java"),
    include_str!("driver/Loader.java"),
    include_str!("driver/Task.java"),
    include_str!("driver/Meter.java"),
    include_str!("driver/Hooks.java"),
    include_str!("driver/Recursion.java"),
];
const INSTALL: &str = "Install JDK 17 or later (on Debian or Ubuntu: apt install default-jdk-headless), and put \
     its javac on the PATH";
const OLDEST_JDK: u32 = 17;
const COMPILE_WALL: Duration = Duration::from_secs(120);
/// Warming one up costs as much as marking several students.
const CORES_FOR_A_COMPILER: usize = 3;
const COMPILER_HEAP_MIB: u64 = 384;
const COMPILER_FILE_MIB: u64 = 1;
/// What a JVM reserves besides its heap. The rest of it bounds the number of threads.
const JVM_ADDRESS_SPACE_MIB: u64 = 1100;
/// This case's and the last one's, which is freed a little late, and the same for a program's own
/// thread.
const LARGE_STACKS: u64 = 4;
/// A JVM serves many cases, and meters each one itself.
const JVM_CPU_SECONDS: u64 = 4000;
const JVM_STACK_MIB: u64 = 8;

/// Short runs gain nothing from the optimising compiler or a parallel collector.
const JVM_FLAGS: &[&str] = &[
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:+DisableAttachMechanism",
    "-XX:ReservedCodeCacheSize=48m",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:MaxMetaspaceSize=192m",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xrs",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
];

pub(super) struct ClassFile {
    /// Its binary name.
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

pub(super) type Classes = Vec<ClassFile>;

pub(crate) struct Toolchain {
    pub(super) sandbox: Arc<Sandbox>,
    pub(super) brief: Brief,
    pub(crate) installation: Installation,
    java: PathBuf,
    /// Each starts when it is first asked.
    compilers: Vec<Mutex<Resident>>,
    /// How often all were busy.
    waits: AtomicUsize,
    runner: UntilDone,
    /// The compiler's source, and the runner's classes.
    shared: TempDir,
}

/// The JDK whose `bin` has this `javac`.
fn home_of(javac: PathBuf) -> Option<PathBuf> {
    let home = javac.canonicalize().ok()?.ancestors().nth(2)?.to_owned();
    home.join("release").is_file().then_some(home)
}

fn find_home() -> Result<PathBuf> {
    let from_variable =
        || find_program(Path::new(&std::env::var_os("JAVA_HOME")?).join("bin/javac"));
    let home = find_program("javac")
        .and_then(home_of)
        .or_else(|| from_variable().and_then(home_of));
    home.with_context(|| format!("there is no JDK. {INSTALL}, or set JAVA_HOME"))
}

fn read_version(home: &Path) -> Result<String> {
    let release = fs::read_to_string(home.join("release"))?;
    let version = release
        .lines()
        .find_map(|line| line.strip_prefix("JAVA_VERSION="));
    let version = version.unwrap_or_default().trim_matches('"');
    let major: Option<u32> = version
        .split(['.', '-'])
        .next()
        .and_then(|major| major.parse().ok());
    ensure!(
        major >= Some(OLDEST_JDK),
        "the JDK in {} is version {version}. {INSTALL}",
        home.display()
    );
    Ok(version.to_owned())
}

/// Distributions keep the JDK's settings in a folder of /etc, behind links.
fn settings_folders(home: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for link in ["lib/jvm.cfg", "conf", "conf/security/java.security"] {
        let Ok(file) = home.join(link).canonicalize() else {
            continue;
        };
        folders.extend(
            file.ancestors()
                .find(|path| path.parent() == Some(Path::new("/etc")))
                .map(Path::to_owned),
        );
    }
    folders
}

/// `java` launches one source file, which from JDK 22 on must have no package or lie in its folder.
fn compiler_source() -> String {
    let lines = COMPILER.iter().flat_map(|text| text.lines());
    let (imports, code): (Vec<&str>, Vec<&str>) = lines
        .filter(|line| !line.starts_with("package "))
        .partition(|line| line.starts_with("import "));
    [imports, code].concat().join("\n")
}

impl Toolchain {
    pub(crate) fn find(sandbox: Arc<Sandbox>, brief: Brief) -> Result<Self> {
        let home = find_home()?;
        let identity = format!("{} {}", home.display(), read_version(&home)?);
        let shared = sandbox.scratch()?;
        fs::create_dir(shared.path().join("classes"))?;
        fs::write(shared.path().join("Compiler.java"), compiler_source())?;
        let mut readable = settings_folders(&home);
        readable.extend([home.clone(), shared.path().to_owned(), "/dev/random".into()]);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let compilers = (0..cores.div_ceil(CORES_FOR_A_COMPILER))
            .map(|_| Resident::new(&sandbox).map(Mutex::new))
            .collect::<Result<_>>()?;
        Ok(Self {
            sandbox,
            brief,
            installation: Installation { identity, readable },
            java: home.join("bin/java"),
            compilers,
            waits: AtomicUsize::new(0),
            runner: UntilDone::default(),
            shared,
        })
    }

    /// The folder of our compiled runner.
    pub(super) fn class_path(&self) -> PathBuf {
        self.shared.path().join("classes")
    }

    pub(super) fn start_jvm(
        &self,
        scratch: &Path,
        heap_mib: u64,
        stack_mib: u64,
        file_mib: u64,
        arguments: &[&str],
    ) -> Result<Process> {
        let mut command = Command::new(&self.java);
        command.args(JVM_FLAGS);
        command.args([
            format!("-Xmx{heap_mib}m"),
            format!("-Djava.io.tmpdir={}", scratch.display()),
        ]);
        command.args(arguments);
        let policy = Policy {
            role: Role::Jvm,
            readable: &self.installation.readable,
            scratch,
            cpu_seconds: JVM_CPU_SECONDS,
            address_space_mib: heap_mib + LARGE_STACKS * stack_mib + JVM_ADDRESS_SPACE_MIB,
            stack_mib: JVM_STACK_MIB,
            file_mib,
            scratch_mib: Some(file_mib),
        };
        self.sandbox.spawn(command, &policy)
    }

    pub(super) fn broken(&self, why: &str) -> anyhow::Error {
        anyhow!(
            "{} cannot run our own code: {}. {INSTALL}",
            self.java.display(),
            excerpt(why.trim(), 300)
        )
    }

    /// The syntax of each file.
    pub(super) fn parse(&self, files: &[SourceFile]) -> Result<Vec<Syntax>> {
        let sources: Vec<_> = files
            .iter()
            .map(|file| file.text.clone())
            .enumerate()
            .collect();
        let descriptions = self.with_compiler(|compiler| self.ask(compiler, "parse", &sources))?;
        let mut syntaxes: Vec<Syntax> = descriptions
            .iter()
            .map(|description| Syntax::read(&String::from_utf8_lossy(description)))
            .collect();
        syntaxes.resize_with(files.len(), Syntax::default);
        Ok(syntaxes)
    }

    /// Compiles numbered sources against our hooks.
    pub(super) fn compile(&self, sources: &[(usize, String)]) -> Result<Compiled<Classes>> {
        self.with_compiler(|compiler| self.compile_with(compiler, sources))
    }

    fn with_compiler<T>(&self, work: impl FnOnce(&mut Resident) -> Result<T>) -> Result<T> {
        let idle = self.compilers.iter().find_map(|it| it.try_lock().ok());
        let mut compiler = idle.unwrap_or_else(|| {
            let turn = self.waits.fetch_add(1, Ordering::Relaxed) % self.compilers.len();
            let compiler = self.compilers[turn].lock();
            compiler.unwrap_or_else(PoisonError::into_inner)
        });
        self.runner.run(|| self.build_runner(&mut compiler))?;
        work(&mut compiler)
    }

    fn start_compiler(&self, scratch: &Path) -> Result<Process> {
        let (source, class_path) = (self.shared.path().join("Compiler.java"), self.class_path());
        let arguments = [
            "-Xss8m",
            "-Xmn64m",
            &source.to_string_lossy(),
            &class_path.to_string_lossy(),
        ];
        self.start_jvm(
            scratch,
            COMPILER_HEAP_MIB,
            JVM_STACK_MIB,
            COMPILER_FILE_MIB,
            &arguments,
        )
    }

    fn build_runner(&self, compiler: &mut Resident) -> Result<()> {
        let texts = RUNNER
            .iter()
            .chain(self.brief.driver)
            .map(|&text| text.to_owned());
        let classes = match self.compile_with(compiler, &texts.enumerate().collect::<Vec<_>>())? {
            Compiled::Program(classes) => classes,
            Compiled::Refused(complaint) => return Err(self.broken(&complaint.message)),
        };
        for class in classes {
            files::write(
                &self
                    .class_path()
                    .join(class.name.replace('.', "/") + ".class"),
                class.bytes,
            )?;
        }
        Ok(())
    }

    fn compile_with(
        &self,
        compiler: &mut Resident,
        sources: &[(usize, String)],
    ) -> Result<Compiled<Classes>> {
        read_compilation(&self.ask(compiler, "compile", sources)?)
            .ok_or_else(|| self.broken("its reply is broken"))
    }

    fn ask(
        &self,
        compiler: &mut Resident,
        command: &str,
        sources: &[(usize, String)],
    ) -> Result<Vec<Vec<u8>>> {
        let mut request = vec![command.to_owned()];
        for (number, text) in sources {
            request.extend([number.to_string(), text.clone()]);
        }
        match compiler.ask(
            |scratch| self.start_compiler(scratch),
            &request,
            COMPILE_WALL,
        )? {
            Response::Fields(fields) => Ok(fields),
            Response::Ended(log) => Err(self.broken(&log)),
            Response::OverQuota => Err(self.broken("it wrote too much")),
            Response::Silent => bail!(
                "the Java compiler did not finish within {} s",
                COMPILE_WALL.as_secs()
            ),
        }
    }
}

/// `Compiler.java` describes the reply.
fn read_compilation(fields: &[Vec<u8>]) -> Option<Compiled<Classes>> {
    let text = |field: &[u8]| String::from_utf8_lossy(field).into_owned();
    let (status, rest) = fields.split_first()?;
    if status == b"ok" {
        let class = |[name, bytes]: &[Vec<u8>; 2]| ClassFile {
            name: text(name),
            bytes: bytes.clone(),
        };
        return Some(Compiled::Program(
            rest.as_chunks().0.iter().map(class).collect(),
        ));
    }
    let [file, line, message, line_before] = rest else {
        return None;
    };
    let place = text(file)
        .parse()
        .ok()
        .zip(text(line).parse().ok())
        .map(|(file, line)| SourceLine { file, line });
    let message = text(message)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    Some(Compiled::Refused(Complaint {
        place,
        message: excerpt(&message, 200),
        cause: Cause::Code,
        suggestion: place.and_then(|place| missing_sign(&message, place, line_before.len())),
    }))
}

/// javac proposes no edits, but says such things as `';' expected`, and where.
fn missing_sign(message: &str, place: SourceLine, column: usize) -> Option<Suggestion> {
    let sign = message.strip_prefix('\'')?.strip_suffix("' expected")?;
    (sign.len() == 1).then(|| Suggestion {
        place,
        bytes: column..column,
        text: sign.to_owned(),
    })
}
