use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use mazegrade_class::gradescope;
use mazegrade_grader::files::{self, MIB};
use mazegrade_grader::text::printable;
use mazegrade_marker::{Exam, Marker};

use super::marking::{PointsOption, load_exam, sandbox};
use crate::exit::Exit;
use crate::options::CasesOption;
use crate::terminal;

/// The start of a 64-bit ELF file, and the place and number of its processor.
const ELF: &[u8] = b"\x7fELF\x02";
const X86_64: (usize, u8) = (18, 62);

/// Write the autograder zip for Gradescope
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade gradescope --assignment rat --out autograder.zip")]
pub(in crate::commands) struct Gradescope {
    /// `rat`, `traversal`, or the name of your own assignment's folder
    #[arg(long, short, value_name = "NAME")]
    assignment: String,
    /// The zip. It is never overwritten
    #[arg(long, short, value_name = "FILE", required_unless_present = "prove")]
    out: Option<PathBuf>,
    #[command(flatten)]
    cases: CasesOption,
    #[command(flatten)]
    scale: PointsOption,
    /// The build of mazegrade for x86-64 Linux that goes in the zip [default: this program]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Write nothing, and prove that marking works on this machine. The zip's setup does this
    #[arg(long, conflicts_with_all = ["out", "program"])]
    prove: bool,
}

impl Gradescope {
    pub(super) fn run(self) -> Result<Exit> {
        let exam = load_exam(self.cases.suite()?, &self.assignment)?;
        let Some(out) = self.out else {
            return prove(&exam);
        };
        let path = self.program.map_or_else(env::current_exe, Ok)?;
        let program = files::read(&path, 512 * MIB)
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            program.starts_with(ELF) && program.get(X86_64.0) == Some(&X86_64.1),
            "Gradescope runs x86-64 Linux, and {} is not a program for that. Give a release's binary as --program",
            path.display()
        );
        files::write_new(
            &out,
            gradescope::autograder(&exam, &program, self.scale.points)?,
        )?;
        terminal::print(&format!(
            "wrote {}. Upload it as the autograder. It holds every case, so students must not get it.\n",
            printable(&out.to_string_lossy())
        ))?;
        Ok(Exit::Done)
    }
}

fn prove(exam: &Exam) -> Result<Exit> {
    let sandbox = sandbox(true)?;
    let marker = Marker::new(exam, &sandbox)?;
    marker.prove()?;
    terminal::print(&format!(
        "Marking works here, confined by {}, with {}.\n",
        sandbox.method(),
        marker.compiler()
    ))?;
    Ok(Exit::Done)
}
