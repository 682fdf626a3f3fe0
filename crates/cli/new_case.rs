//! A case with its snapshot, ready to be written.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use mazegrade_grader::assignment::Specs;
use mazegrade_grader::{Case, files, judge, snapshot};

const SCHEMA: &str = "case.schema.json";

pub(crate) struct CaseFiles {
    pub(crate) file: PathBuf,
    text: String,
    /// The snapshot's.
    pub(crate) body: String,
}

impl CaseFiles {
    /// Fails if the case is not valid and right.
    pub(crate) fn prepare(
        file: PathBuf,
        mut text: String,
        cases: &Path,
        specs: &Specs,
    ) -> Result<Self> {
        if cases.join(SCHEMA).is_file() {
            let depth = file
                .strip_prefix(cases)
                .map_or(0, |inside| inside.iter().count() - 1);
            text.insert_str(0, &format!("#:schema {}{SCHEMA}\n", "../".repeat(depth)));
        }
        let case = Case::parse(&text, specs)
            .map_err(|problems| anyhow!("{}; nothing was written", problems.0[0].message))?;
        let judgement = judge(&case);
        let Some(body) = snapshot::render(&case, &judgement) else {
            bail!(
                "{}; nothing was written",
                judgement.disagreements[0].message
            );
        };
        Ok(Self { file, text, body })
    }

    /// Fails if either file exists.
    pub(crate) fn check_is_new(&self) -> Result<()> {
        for file in [&self.file, &self.file.with_extension("snap")] {
            ensure!(
                file.symlink_metadata().is_err(),
                "{} already exists; nothing was written",
                file.display()
            );
        }
        Ok(())
    }

    pub(crate) fn write(&self) -> Result<()> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        files::write_new(&self.file, &self.text)?;
        files::write_new(
            &self.file.with_extension("snap"),
            snapshot::file_text(&name, &self.body),
        )
    }
}
