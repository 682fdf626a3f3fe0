//! Builds a submission into a library for the host. An error in `main` or in a spare function
//! spoils only that.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::complaint::{ADAPTER_LABEL, first_complaint, undefined};
use super::debug_info::DebugInfo;
use super::procedures;
use super::tolerance::{Leniency, Tolerated, tolerate};
use super::toolchain::{Compilation, Toolchain};
use super::units::{self, Parsed, Selection, Unit};
use crate::language::salvage::{
    self, Build, Cause, Compiled, Complaint, Project, Remedy, rival_review,
};
use crate::source::{SourceFile, SourceLine};

const LIBRARY: &str = "student.so";
const FORGIVING_LIBRARY: &str = "forgiving.so";

/// What a submission has, by name.
#[derive(Default)]
pub(crate) struct Declarations {
    pub(crate) classes: Vec<String>,
    pub(crate) functions: Vec<String>,
    /// Every name in its text. A macro may hide a definition from the lists above.
    pub(crate) mentioned: Vec<String>,
}

/// Our code that follows the student's in the same translation unit.
pub(crate) struct Adapter {
    pub(crate) code: String,
    pub(crate) spare: Option<Spare>,
}

/// A function of the student's that the build can do without.
pub(crate) struct Spare {
    pub(crate) function: String,
    /// A line that goes before the adapter's code while the function is there. That code must call
    /// it under
    /// `#line 1 "mazegrade-spare SIGNATURE"`.
    pub(crate) definition: String,
}

pub(crate) struct Library {
    pub(crate) debug: DebugInfo,
    /// Whether the spare function was left out because it does not build.
    pub(crate) lacks_spare: bool,
    pub(super) folder: Arc<TempDir>,
    file: &'static str,
    units: usize,
}

impl Library {
    /// The one that has just been built in a folder.
    pub(super) fn read(folder: &Arc<TempDir>, units: usize) -> Result<Self> {
        Ok(Self {
            debug: DebugInfo::read(&fs::read(folder.path().join(LIBRARY))?)?,
            lacks_spare: false,
            folder: Arc::clone(folder),
            file: LIBRARY,
            units,
        })
    }

    pub(super) fn path(&self) -> PathBuf {
        self.folder.path().join(self.file)
    }

    /// The same code with zeros in unset variables, and no checks in the standard containers. Nothing if the compiler cannot make that.
    pub(crate) fn forgiving(&self, toolchain: &Toolchain) -> Result<Option<Self>> {
        let build = |options: &[String]| {
            let options = [options, &toolchain.forgiving_options()].concat();
            toolchain.build_library(
                self.folder.path(),
                &unit_paths(self.units),
                &options,
                FORGIVING_LIBRARY,
            )
        };
        let built = matches!(tolerate(Leniency::Program, build)?, Tolerated::With(_));
        Ok(built.then(|| Self {
            debug: DebugInfo::default(),
            folder: Arc::clone(&self.folder),
            file: FORGIVING_LIBRARY,
            ..*self
        }))
    }
}

/// A submission's files, with those chosen that are to be compiled.
pub(crate) struct Sources<'a> {
    toolchain: &'a Toolchain,
    originals: &'a [SourceFile],
    /// With our edits.
    parsed: Parsed,
    selection: Selection,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(toolchain: &'a Toolchain, originals: &'a [SourceFile]) -> Self {
        let parsed = Parsed::new(originals.to_vec());
        Self {
            toolchain,
            originals,
            selection: units::select(&parsed, &toolchain.brief),
            parsed,
        }
    }

    pub(crate) fn declarations(&self) -> Declarations {
        let Selection {
            roots, programs, ..
        } = &self.selection;
        let mut declarations = Declarations::default();
        for &root in roots.iter().chain(programs) {
            for syntax in Unit::new(&self.parsed, root, &self.toolchain.brief).syntaxes() {
                if root == roots[0] {
                    declarations.classes.extend(syntax.classes.clone());
                }
                let names = syntax.functions.iter().map(|function| &function.name);
                declarations.functions.extend(names.cloned());
                declarations.mentioned.extend(syntax.names.iter().cloned());
            }
        }
        declarations
    }

    pub(crate) fn build(self, adapter: Adapter) -> Result<Build<Library>> {
        let (originals, marked) = (self.originals, &self.originals[self.selection.roots[0]]);
        let review = self
            .selection
            .rivals
            .iter()
            .map(|&rival| rival_review(marked, &originals[rival]))
            .collect();
        let folder = Arc::new(self.toolchain.sandbox.scratch()?);
        let project = CppProject {
            sources: self,
            adapter,
            lacks_spare: false,
            folder,
        };
        salvage::build(project, originals, review)
    }
}

struct CppProject<'a> {
    sources: Sources<'a>,
    adapter: Adapter,
    lacks_spare: bool,
    folder: Arc<TempDir>,
}

impl Project for CppProject<'_> {
    type Program = Library;

    fn compile(&self) -> Result<Compiled<Library>> {
        let Sources {
            toolchain, parsed, ..
        } = &self.sources;
        let (files, units) = (&parsed.files, self.sources.selection.roots.len());
        let options = match self.compile_units(parsed)? {
            Tolerated::With(options) => options,
            Tolerated::Never { log } => {
                return Ok(Compiled::Refused(first_complaint(&log, files.len())?));
            }
        };
        let mut debug = self.debug_info()?;
        if debug.may_miss_a_return() {
            let log =
                toolchain.return_warnings(self.folder.path(), &unit_paths(units), &options)?;
            if let Some(ended) = procedures::with_returns(files, &log, &toolchain.brief) {
                if let Tolerated::Never { .. } = self.compile_units(&Parsed::new(ended))? {
                    self.compile_units(parsed)?;
                }
                debug = self.debug_info()?;
            }
        }
        // g++'s check of bounds garbles the index in `(this->*table[index])()`.
        if debug.has_member_pointers {
            let options = [options, vec!["-fno-sanitize=bounds".into()]].concat();
            toolchain.build_library(self.folder.path(), &unit_paths(units), &options, LIBRARY)?;
            debug = self.debug_info()?;
        }
        let is_students = |name: &str| parsed.syntaxes.iter().any(|it| it.names.contains(name));
        if let Some(name) = debug.undefined_function(is_students) {
            return Ok(Compiled::Refused(undefined(&name)));
        }
        Ok(Compiled::Program(Library {
            debug,
            lacks_spare: self.lacks_spare,
            folder: Arc::clone(&self.folder),
            file: LIBRARY,
            units,
        }))
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let Sources {
            selection, parsed, ..
        } = &mut self.sources;
        if complaint.cause == Cause::Undefined && !selection.programs.is_empty() {
            selection.roots.append(&mut selection.programs);
            return Some(Remedy::Rearranged);
        }
        // A source file may lean on what its includer has included first.
        if complaint.cause == Cause::Code
            && let Some(includer) = selection.includer.take()
        {
            selection.roots.retain(|&root| root != includer);
            selection.programs.retain(|&program| program != includer);
            selection.roots[0] = includer;
            return Some(Remedy::Rearranged);
        }
        let mut cut = |name: &str| {
            complaint
                .place
                .is_some_and(|at| leave_out(parsed, at, name))
        };
        if cut("main") {
            return Some(Remedy::LeftOut(
                "The student's own `main` does not compile".into(),
            ));
        }
        let spare = self.adapter.spare.take_if(|spare| match complaint.cause {
            Cause::SpareCall => true,
            Cause::Undefined => complaint.message.contains(&spare.function),
            Cause::Code => cut(&spare.function),
        })?;
        self.lacks_spare = true;
        Some(Remedy::LeftOut(format!(
            "`{}` does not build",
            spare.function
        )))
    }
}

impl CppProject<'_> {
    fn debug_info(&self) -> Result<DebugInfo> {
        DebugInfo::read(&fs::read(self.folder.path().join(LIBRARY))?)
    }

    fn compile_units(&self, parsed: &Parsed) -> Result<Tolerated> {
        let (toolchain, folder) = (self.sources.toolchain, self.folder.path());
        let roots = self.sources.selection.roots.iter();
        let mut units: Vec<Unit<'_>> = roots
            .map(|&root| Unit::new(parsed, root, &toolchain.brief))
            .collect();
        let adapter = self.adapter_text(&units[0]);
        units[0].text += &adapter;
        compile_units(toolchain, folder, &units, Leniency::Program)
    }

    fn adapter_text(&self, unit: &Unit<'_>) -> String {
        let mut text = format!("#line 1 \"{ADAPTER_LABEL}\"\n");
        if let Some(name) = unit.syntaxes().flat_map(|it| &it.namespaces).next() {
            text += &format!("using namespace {name};\n");
        }
        if let Some(spare) = &self.adapter.spare {
            text += &spare.definition;
        }
        text + &self.adapter.code
    }
}

/// Writes the units into a folder, and builds them there.
pub(super) fn compile_units(
    toolchain: &Toolchain,
    folder: &Path,
    units: &[Unit<'_>],
    leniency: Leniency,
) -> Result<Tolerated> {
    let paths = unit_paths(units.len());
    for (path, unit) in paths.iter().zip(units) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &unit.text)?;
    }
    let build = |options: &[String]| toolchain.build_library(folder, &paths, options, LIBRARY);
    // The same headers come first whether or not some are precompiled, so a mark never depends
    // on who was marked before. If that order fails, the student's own decides.
    if let [only] = units
        && leniency != Leniency::C
    {
        let options = toolchain.options_to_lead_with(&only.leading_headers());
        if !options.is_empty()
            && let Compilation::Done = build(&options)?
        {
            return Ok(Tolerated::With(options));
        }
    }
    tolerate(leniency, build)
}

fn unit_paths(count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("{number}/unit.cpp"))
        .collect()
}

/// Empties the function called `name` if the line is inside it, or removes it if the line is its
/// heading.
pub(super) fn leave_out(parsed: &mut Parsed, at: SourceLine, name: &str) -> bool {
    let file = &mut parsed.files[at.file];
    let at_fault = parsed.syntaxes[at.file].functions.iter().find(|function| {
        let lines = file.line_at(function.bytes.start)..=file.line_at(function.bytes.end);
        function.name == name && lines.contains(&at.line)
    });
    let Some(function) = at_fault else {
        return false;
    };
    if at.line > file.line_at(function.body.start) {
        let filling = if function.is_void { "" } else { "return {};" };
        file.blank(function.body.clone(), filling);
    } else {
        file.blank(function.bytes.clone(), "");
    }
    *parsed = Parsed::new(std::mem::take(&mut parsed.files));
    true
}
