//! Python 3. One interpreter for each submission compiles its files, and forks for each case.

mod program;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use program::Program;

use super::whole::{Job, Runtime, Startable};
use super::{Build, Installation, Language};
use crate::Sandbox;
use crate::sandbox::{find_program, query};

pub(crate) const LANGUAGE: Language = Language {
    name: "Python",
    extensions: &["py"],
};

const INSTALL: &str =
    "Install Python 3.9 or later (on Debian or Ubuntu: apt install python3), or set PYTHON";
/// Prints the real program, its version, and the files that it needs.
const ABOUT: &str = "import ctypes, sys; assert sys.version_info >= (3, 9); \
    print(sys.executable, sys.version.split()[0], sys.base_prefix + '/lib', \
    sys.prefix + '/pyvenv.cfg', *sys.path, sep='\\n')";

pub(crate) struct Interpreter {
    sandbox: Arc<Sandbox>,
    program: PathBuf,
    installation: Installation,
}

impl Interpreter {
    /// What is on the `PATH` may be a version manager's script, so it is asked for the real one.
    pub(crate) fn find(sandbox: Arc<Sandbox>) -> Result<Self> {
        let name = std::env::var_os("PYTHON").filter(|name| !name.is_empty());
        let named = find_program(name.unwrap_or("python3".into()));
        let named = named.with_context(|| format!("there is no Python. {INSTALL}"))?;
        let about = query(&named, &["-I", "-c", ABOUT]).unwrap_or_default();
        let lines: Vec<&str> = about.lines().collect();
        ensure!(
            lines.len() > 2,
            "{} does not work, or is too old. {INSTALL}",
            named.display()
        );
        let program = PathBuf::from(lines[0]);
        let needed = lines[2..].iter().map(PathBuf::from);
        Ok(Self {
            sandbox,
            installation: Installation {
                identity: format!("{} {}", lines[0], lines[1]),
                readable: needed.chain([program.clone()]).collect(),
            },
            program,
        })
    }
}

impl Runtime for Interpreter {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn build<'a>(&'a self, job: &'a Job) -> Result<Build<Box<dyn Startable + 'a>>> {
        Ok(Program::load(self, job)?.map(|program| Box::new(program) as _))
    }
}
