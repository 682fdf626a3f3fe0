use anyhow::Result;
use clap::Args;
use mazegrade_grader::Suite;
use mazegrade_grader::text::{count, printable};
use mazegrade_marker::write_suite;

use crate::exit::Exit;
use crate::new_case::CaseFiles;
use crate::options::{BUILT_IN, CasesOption, JobsOption, find_assignment, open_suite};
use crate::terminal;

/// Write a set of cases, with their snapshots, into an assignment's folder
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade suite --assignment rat --seed 4711 --cases private")]
pub(in crate::commands) struct WriteSuite {
    /// The name of your own assignment's folder, or `rat` or `traversal` for private cases
    #[arg(long, short, value_name = "NAME")]
    assignment: String,
    /// Another seed gives other mazes, in files of other names. No file is overwritten
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    cases: CasesOption,
    #[command(flatten)]
    jobs: JobsOption,
}

impl WriteSuite {
    pub(super) fn run(self) -> Result<Exit> {
        let root = self.cases.folder();
        let mut suite = if root.exists() {
            open_suite(&root)?
        } else {
            Suite::built_in(&[])
        };
        let spec = find_assignment(&mut suite, &self.assignment)?;
        let folder = match &spec.file {
            Some(_) => suite.folder_of(&spec),
            None => root.join(&spec.name),
        };
        let cases = write_suite(&suite, &Suite::built_in(BUILT_IN), &spec, self.seed)?;
        let suffix = self
            .seed
            .map(|seed| format!("-seed{seed}"))
            .unwrap_or_default();
        let prepared = self.jobs.run("cases", |jobs| {
            jobs.map(&cases, |case| {
                let file = folder.join(format!("{}{suffix}.toml", case.name));
                CaseFiles::prepare(file, case.to_toml(&spec), &root, &suite.specs)
            })
        });
        let prepared: Vec<CaseFiles> = prepared.into_iter().collect::<Result<_>>()?;
        prepared.iter().try_for_each(CaseFiles::write)?;
        let example = prepared.first().filter(|_| spec.contract().is_some());
        let advice = "Check this input and output against your handout. In the heading, positions count from 0.";
        let example = example.map(|case| format!("{}\n{advice}\n", case.body));
        terminal::print(&format!(
            "{}wrote {} and their snapshots into {}\nNext: {}\n",
            example.unwrap_or_default(),
            count(prepared.len(), "case"),
            printable(&folder.to_string_lossy()),
            self.cases
                .caller()
                .command("check", &["--assignment", &spec.name, "YOUR_SOLUTION"]),
        ))?;
        Ok(Exit::Done)
    }
}
