use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use mazegrade_grader::case::{is_as_stamped, stamped};
use mazegrade_grader::text::{count, excerpt, printable};
use mazegrade_grader::{Suite, files};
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
    /// Another seed gives other mazes, in files of other names
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace the cases that `suite` wrote before. Any that you wrote or edited stay
    #[arg(long)]
    replace: bool,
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
                CaseFiles::prepare(file, stamped(&case.to_toml(&spec)), &root, &suite.specs)
            })
        });
        let mut prepared: Vec<CaseFiles> = prepared.into_iter().collect::<Result<_>>()?;
        let mut replaced = String::new();
        if self.replace {
            replaced = remove_unedited(&folder)?;
            prepared.retain(|case| case.check_is_new().is_ok());
        } else if let Err(taken) = prepared.iter().try_for_each(CaseFiles::check_is_new) {
            bail!("{taken}. To write the cases again, add --replace, which keeps your own");
        }
        prepared.iter().try_for_each(CaseFiles::write)?;
        let example = prepared.first().filter(|_| spec.contract().is_some());
        let advice = "Check this input and output against your handout. In the heading, \
            positions count from 0, and a path's cells include both its ends.";
        let example = example.map(|case| format!("{}\n{advice}\n", case.body));
        terminal::print(&format!(
            "{}{replaced}wrote {} and their snapshots into {}\nNext: {}\n",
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

/// Removes the cases in a folder that are just as `suite` wrote them, and says what stays.
fn remove_unedited(folder: &Path) -> Result<String> {
    if !folder.exists() {
        return Ok(String::new());
    }
    let suite = Suite::open(folder)?;
    let (mut removed, mut kept) = (0, Vec::new());
    let is_at_top = |(id, _): &(&str, &str)| !id.contains('/');
    for (id, name) in suite.cases(&[]).into_iter().filter(is_at_top) {
        if suite.text(name).is_ok_and(|text| is_as_stamped(&text)) {
            for file in [format!("{id}.snap.new"), format!("{id}.snap"), name.into()] {
                files::remove(&suite.path(&file))?;
            }
            removed += 1;
        } else {
            kept.push(printable(id));
        }
    }
    let mut text = format!("removed {}\n", count(removed, "earlier case"));
    if !kept.is_empty() {
        text += &format!(
            "kept those that were edited, or written otherwise: {}\n",
            excerpt(&kept.join(", "), 300)
        );
    }
    Ok(text)
}
