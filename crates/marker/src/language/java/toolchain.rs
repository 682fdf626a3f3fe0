//! The JDK, and compilers that stay warm between submissions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mazegrade_grader::files;
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use crate::Sandbox;
use crate::once::UntilDone;
use crate::sandbox::{Policy, Process, Reply, Role, find_program};

const WIRE: &str = include_str!("driver/Wire.java");
const COMPILER: &str = include_str!("driver/Compiler.java");
const RUNNER: [&str; 6] = [
    WIRE,
    include_str!("driver/Runner.java"),
    include_str!("../../handouts/traversal/driver/Tasks.java"),
    include_str!("driver/Meter.java"),
    include_str!("driver/Hooks.java"),
    include_str!("../../handouts/traversal/driver/Observer.java"),
];
const INSTALL: &str =
    "Install JDK 17 or later (on Debian or Ubuntu: apt install default-jdk-headless), and put its javac on the PATH";
const COMPILE_WALL: Duration = Duration::from_secs(120);
const COMPILER_HEAP_MIB: u64 = 384;
/// What a JVM reserves besides its heap. The rest of it bounds the number of threads.
const JVM_ADDRESS_SPACE_MIB: u64 = 1100;

/// Short runs gain nothing from the optimising compiler or a parallel collector.
#[rustfmt::skip]
const JVM_FLAGS: &[&str] = &[
    "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto", "-XX:+DisableAttachMechanism",
    "-XX:ReservedCodeCacheSize=48m", "-XX:CompressedClassSpaceSize=64m", "-XX:MaxMetaspaceSize=192m",
    "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:-OmitStackTraceInFastThrow", "-Xrs",
    "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8",
];

/// Each class's binary name, then its bytes.
pub(super) type Classes = Vec<Vec<u8>>;

/// The compiler's first error.
pub(super) struct Complaint {
    /// A file's number and a line in it.
    pub(super) place: Option<(usize, usize)>,
    pub(super) message: String,
}

pub(crate) struct Toolchain {
    pub(super) sandbox: Arc<Sandbox>,
    java: PathBuf,
    /// The JDK's folders and ours.
    pub(crate) readable: Vec<PathBuf>,
    /// The JDK's place and version.
    pub(crate) identity: String,
    idle_compilers: Mutex<Vec<(Process, TempDir)>>,
    runner: UntilDone,
    shared: TempDir,
}

impl Toolchain {
    pub(crate) fn find(sandbox: Arc<Sandbox>) -> Result<Self> {
        let from_variable = || find_program(Path::new(&std::env::var_os("JAVA_HOME")?).join("bin/javac"));
        let home_of = |javac: PathBuf| {
            Some(javac.canonicalize().ok()?.ancestors().nth(2)?.to_owned())
                .filter(|home| home.join("release").is_file())
        };
        let home = find_program("javac").and_then(home_of).or_else(|| from_variable().and_then(home_of));
        let home = home.with_context(|| format!("there is no JDK. {INSTALL}, or set JAVA_HOME"))?;
        let release = fs::read_to_string(home.join("release"))?;
        let version =
            release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")).unwrap_or_default().trim_matches('"');
        let major: Option<u32> = version.split(['.', '-']).next().and_then(|major| major.parse().ok());
        ensure!(major >= Some(17), "the JDK in {} is version {version}. {INSTALL}", home.display());

        let shared = sandbox.scratch()?;
        fs::create_dir(shared.path().join("classes"))?;
        // From JDK 22 on, a source file that is launched must have no package, or lie in that package's folder.
        fs::write(shared.path().join("Compiler.java"), [COMPILER, WIRE].concat().replace("package mazegrade;", ""))?;
        // Distributions keep the JDK's settings under /etc, behind links.
        let settings =
            ["lib/jvm.cfg", "conf", "conf/security/java.security"].map(|file| home.join(file).canonicalize());
        let settings = settings
            .into_iter()
            .flatten()
            .filter_map(|file| file.ancestors().find(|path| is_settings_folder(path)).map(Path::to_owned));
        Ok(Self {
            readable: [home.clone(), shared.path().to_owned(), "/dev/random".into()]
                .into_iter()
                .chain(settings)
                .collect(),
            java: home.join("bin/java"),
            identity: format!("{} {version}", home.display()),
            sandbox,
            idle_compilers: Mutex::default(),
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
        file_mib: u64,
        arguments: &[&str],
    ) -> Result<Process> {
        let mut command = Command::new(&self.java);
        command
            .args(JVM_FLAGS)
            .arg(format!("-Xmx{heap_mib}m"))
            .arg(format!("-Djava.io.tmpdir={}", scratch.display()))
            .args(arguments);
        let policy = Policy {
            role: Role::Jvm,
            readable: &self.readable,
            scratch,
            cpu_seconds: 4000,
            address_space_mib: heap_mib + JVM_ADDRESS_SPACE_MIB,
            stack_mib: 8,
            file_mib,
            scratch_mib: Some(file_mib),
        };
        self.sandbox.spawn(command, &policy)
    }

    pub(super) fn broken(&self, why: &str) -> anyhow::Error {
        anyhow!("{} cannot run our own code: {}. {INSTALL}", self.java.display(), excerpt(why.trim(), 300))
    }

    /// Compiles numbered sources against our hooks.
    pub(super) fn compile(&self, sources: &[(usize, &str)]) -> Result<Result<Classes, Complaint>> {
        let idle = self.idle_compilers.lock().ok().and_then(|mut idle| idle.pop());
        let (mut compiler, scratch) = idle.map_or_else(|| self.start_compiler(), Ok)?;
        self.runner.run(|| self.build_runner(&mut compiler))?;
        let outcome = self.ask(&mut compiler, sources)?;
        if let Ok(mut idle) = self.idle_compilers.lock() {
            idle.push((compiler, scratch));
        }
        Ok(outcome)
    }

    fn start_compiler(&self) -> Result<(Process, TempDir)> {
        let scratch = self.sandbox.scratch()?;
        let (source, class_path) = (self.shared.path().join("Compiler.java"), self.class_path());
        let arguments = ["-Xss8m", "-Xmn64m", &source.to_string_lossy(), &class_path.to_string_lossy()];
        Ok((self.start_jvm(scratch.path(), COMPILER_HEAP_MIB, 1, &arguments)?, scratch))
    }

    fn build_runner(&self, compiler: &mut Process) -> Result<()> {
        let sources: Vec<(usize, &str)> = RUNNER.into_iter().enumerate().collect();
        let classes = self.ask(compiler, &sources)?.map_err(|complaint| self.broken(&complaint.message))?;
        classes.as_chunks::<2>().0.iter().try_for_each(|[name, bytes]| {
            files::write(&self.class_path().join(String::from_utf8_lossy(name).replace('.', "/") + ".class"), bytes)
        })
    }

    fn ask(&self, compiler: &mut Process, sources: &[(usize, &str)]) -> Result<Result<Classes, Complaint>> {
        let request: Vec<String> =
            sources.iter().flat_map(|(number, text)| [number.to_string(), (*text).to_owned()]).collect();
        let mut fields = match compiler.ask(&request, COMPILE_WALL)? {
            Reply::Fields(fields) => fields,
            Reply::Ended | Reply::OverQuota => {
                compiler.check_not_killed()?;
                return Err(self.broken(&compiler.log()));
            }
            Reply::Silent => bail!("the Java compiler did not finish within {} s", COMPILE_WALL.as_secs()),
        };
        if fields.first().is_some_and(|status| status == b"ok") {
            return Ok(Ok(fields.split_off(1)));
        }
        let text = |index: usize| fields.get(index).map(|field| String::from_utf8_lossy(field)).unwrap_or_default();
        let message = text(3).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Err(Complaint { place: text(1).parse().ok().zip(text(2).parse().ok()), message: excerpt(&message, 200) }))
    }
}

fn is_settings_folder(path: &Path) -> bool {
    path.starts_with("/etc") && path.parent() == Some(Path::new("/etc"))
}
