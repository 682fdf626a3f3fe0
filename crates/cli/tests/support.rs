//! A scratch folder to run the program in, and the sample submissions.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde_json::Value;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_mazegrade");

pub(crate) fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn is_installed(tool: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(tool).is_file())
}

/// Whether a tool is installed. Outside CI a missing one skips the test, and says so past the test
/// runner's capture.
pub(crate) fn has(tool: &str, package: &str) -> bool {
    let found = is_installed(tool) && cfg!(target_os = "linux");
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{tool} is missing");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("SKIPPED {test}: it needs Linux and {tool} (apt install {package})\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

pub(crate) fn has_compiler(assignment: &str) -> bool {
    if assignment == "rat" {
        has("g++", "g++")
    } else {
        has("javac", "default-jdk-headless")
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no `{text}` in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "`{text}` in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

pub(crate) fn finish(command: &mut Command) -> Ran {
    let output = command.stdin(Stdio::null()).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub(crate) fn put(&self, folder: &str, files: &Files) -> &Self {
        files.iter().fold(self, |desk, (name, content)| {
            desk.write(&format!("{folder}/{name}"), content)
        })
    }

    /// Any program, run here with nothing of the test's own environment that mazegrade reads.
    pub(crate) fn any(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for variable in [
            "CI",
            "TF_BUILD",
            "INSTA_UPDATE",
            "GITHUB_STEP_SUMMARY",
            "MAZEGRADE_CHECKOUT",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(variable);
        }
        let beside = [Path::new(PROGRAM).parent().unwrap().to_owned()];
        let path = std::env::join_paths(
            beside
                .into_iter()
                .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
        );
        command
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env("PATH", path.unwrap());
        command
    }

    /// The program, with arguments that have no spaces in them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.any(PROGRAM);
        command.args(arguments.split_whitespace());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        finish(&mut self.command(arguments))
    }

    pub(crate) fn is_root(&self) -> bool {
        self.shell("id -u").out.trim() == "0"
    }

    pub(crate) fn shell(&self, script: &str) -> Ran {
        finish(self.any("bash").args(["-o", "pipefail", "-ec", script]))
    }
}

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A desk with an example assignment and its cases.
pub(crate) fn course(example: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("init cases --example {example}"))
        .exits(0);
    desk.run(&format!("suite -a {example}")).exits(0);
    desk
}

pub(crate) fn files_in(folder: &Path) -> Files {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    files
        .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap()))
        .collect()
}

/// A sample submission, written as changes to one of the right ones. `samples/README.md` describes
/// the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Variation {
    pub(crate) base: String,
    pub(crate) diagnosis: Option<String>,
    pub(crate) says: Vec<String>,
    edits: Vec<(String, String)>,
    rename: BTreeMap<String, String>,
    add: BTreeMap<String, String>,
    encoding: Option<String>,
    crlf: bool,
}

impl Variation {
    pub(crate) fn of(base: &str, edits: &[(&str, &str)]) -> Self {
        Self {
            base: base.into(),
            edits: edits
                .iter()
                .map(|&(old, new)| (old.into(), new.into()))
                .collect(),
            ..Self::default()
        }
    }

    pub(crate) fn read(path: &Path) -> Self {
        toml::from_str(&fs::read_to_string(path).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub(crate) fn files(&self, assignment: &str) -> Files {
        let base = files_in(&checkout(&format!(
            "samples/{assignment}/100/{}",
            self.base
        )));
        let renamed = |name: String| self.rename.get(&name).cloned().unwrap_or(name);
        let mut texts: BTreeMap<String, String> = base
            .into_iter()
            .map(|(name, bytes)| (renamed(name), String::from_utf8(bytes).unwrap()))
            .collect();
        for (old, new) in &self.edits {
            assert_eq!(
                texts
                    .values()
                    .map(|text| text.matches(old).count())
                    .sum::<usize>(),
                1,
                "`{old}` must occur once"
            );
            texts
                .values_mut()
                .for_each(|text| *text = text.replace(old, new));
        }
        texts.extend(self.add.clone());
        let encode = |text: String| {
            let text = if self.crlf {
                text.replace('\n', "\r\n")
            } else {
                text
            };
            match self.encoding.as_deref() {
                None => text.into_bytes(),
                Some("UTF-8 BOM") => format!("\u{feff}{text}").into_bytes(),
                Some(label) => encoding_rs::Encoding::for_label(label.as_bytes())
                    .unwrap()
                    .encode(&text)
                    .0
                    .into_owned(),
            }
        };
        texts
            .into_iter()
            .map(|(name, text)| (name, encode(text)))
            .collect()
    }
}

/// The files of the literal solution, with some edits.
pub(crate) fn literal(assignment: &str, edits: &[(&str, &str)]) -> Files {
    Variation::of("literal", edits).files(assignment)
}

/// The files of a sample, such as `loses-reachable/never-left`.
pub(crate) fn sample(assignment: &str, name: &str) -> Files {
    Variation::read(&checkout(&format!("samples/{assignment}/{name}.toml"))).files(assignment)
}
