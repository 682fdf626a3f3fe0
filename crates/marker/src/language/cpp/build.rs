//! Builds a submission into a library for the host. An error in `main` or in a spare function
//! spoils only that.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::complaint::{ADAPTER_LABEL, first_complaint, undefined};
use super::debug_info::DebugInfo;
use super::tolerance::{Tolerated, tolerate};
use super::toolchain::{Compilation, Toolchain};
use super::units::{self, Selection, Unit};
use super::{hoist, procedures};
use crate::language::salvage::{
    self, Build, Cause, Compiled, Complaint, Project, Remedy, rival_review,
};
use crate::language::tokens::{Code, Function};
use crate::source::SourceFile;

const LIBRARY: &str = "student.so";
const FORGIVING_LIBRARY: &str = "forgiving.so";

/// What a submission has, by name.
pub(crate) struct Declarations {
    pub(crate) classes: Vec<String>,
    pub(crate) functions: Vec<String>,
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
    /// `#line 1 "mazegrade-spare"`.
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
    pub(super) fn path(&self) -> PathBuf {
        self.folder.path().join(self.file)
    }

    /// The same code with zeros in unset variables, and no checks in the standard containers. Nothing if the compiler cannot make that.
    pub(crate) fn forgiving(&self, toolchain: &Toolchain) -> Result<Option<Self>> {
        let build = |options: &[String]| {
            let options = [options, &toolchain.forgiving_options()].concat();
            toolchain.build(
                self.folder.path(),
                &unit_paths(self.units),
                &options,
                FORGIVING_LIBRARY,
            )
        };
        let built = matches!(tolerate(build)?, Tolerated::With(_));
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
    files: Vec<SourceFile>,
    selection: Selection,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(toolchain: &'a Toolchain, originals: &'a [SourceFile]) -> Self {
        Self {
            toolchain,
            originals,
            files: originals.to_vec(),
            selection: units::select(originals, toolchain.brief),
        }
    }

    fn unit_text(&self, root: usize) -> String {
        Unit::new(&self.files, root, self.toolchain.brief).text
    }

    pub(crate) fn declarations(&self) -> Declarations {
        let Selection {
            roots, programs, ..
        } = &self.selection;
        let mut declarations = Declarations {
            classes: Vec::new(),
            functions: Vec::new(),
        };
        for &root in roots.iter().chain(programs) {
            let text = self.unit_text(root);
            let code = Code::new(&text);
            if root == roots[0] {
                declarations.classes = code.classes().map(|(name, _)| name.to_owned()).collect();
            }
            let names = code
                .functions()
                .map(|function| code.text(function.name).to_owned());
            declarations.functions.extend(names);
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
            toolchain, files, ..
        } = &self.sources;
        let mut texts = self.unit_texts(files);
        let options = match self.compile_units(&texts)? {
            Tolerated::With(options) => options,
            Tolerated::Never { log } => {
                return Ok(Compiled::Refused(first_complaint(&log, files.len())?));
            }
        };
        let mut debug = self.debug_info()?;
        if debug.may_miss_a_return() {
            let log = toolchain.return_warnings(
                self.folder.path(),
                &unit_paths(texts.len()),
                &options,
            )?;
            if let Some(ended) = procedures::with_returns(files, &log, toolchain.brief) {
                texts = self.unit_texts(&ended);
                if let Tolerated::Never { .. } = self.compile_units(&texts)? {
                    self.compile_units(&self.unit_texts(files))?;
                }
                debug = self.debug_info()?;
            }
        }
        if let Some(name) = debug.undefined_function(&Code::new(&texts.concat())) {
            return Ok(Compiled::Refused(undefined(&name)));
        }
        Ok(Compiled::Program(Library {
            debug,
            lacks_spare: self.lacks_spare,
            folder: Arc::clone(&self.folder),
            file: LIBRARY,
            units: texts.len(),
        }))
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let Sources {
            selection, files, ..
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
                .is_some_and(|at| leave_out(&mut files[at.file], at.line, name))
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
    /// The adapter ends the first.
    fn unit_texts(&self, files: &[SourceFile]) -> Vec<String> {
        let Sources {
            toolchain,
            selection,
            ..
        } = &self.sources;
        let text_of = |&root: &usize| Unit::new(files, root, toolchain.brief).text;
        let mut texts: Vec<String> = selection.roots.iter().map(text_of).collect();
        let adapter = self.adapter_text(&texts[0]);
        texts[0] += &adapter;
        texts
    }

    fn debug_info(&self) -> Result<DebugInfo> {
        DebugInfo::read(&fs::read(self.folder.path().join(LIBRARY))?)
    }

    fn compile_units(&self, texts: &[String]) -> Result<Tolerated> {
        let (toolchain, folder) = (self.sources.toolchain, self.folder.path());
        let units = unit_paths(texts.len());
        for (unit, text) in units.iter().zip(texts) {
            let path = folder.join(unit);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        let build = |options: &[String]| toolchain.build(folder, &units, options, LIBRARY);
        // Only a build without a precompiled header may refuse a submission, so the message never depends on who was marked before.
        if let [only] = texts
            && let Some(header) = toolchain.precompiled(&hoist::headers(only, toolchain.brief))
        {
            let options = vec!["-include".to_owned(), header.display().to_string()];
            if let Compilation::Done = build(&options)? {
                return Ok(Tolerated::With(options));
            }
        }
        tolerate(build)
    }

    fn adapter_text(&self, unit: &str) -> String {
        let mut text = format!("#line 1 \"{ADAPTER_LABEL}\"\n");
        let code = Code::new(unit);
        let opens_namespace =
            |&index: &usize| code.text(index) == "namespace" && code.text(index + 2) == "{";
        if let Some(index) = (0..code.tokens.len()).find(opens_namespace) {
            text += &format!("using namespace {};\n", code.text(index + 1));
        }
        if let Some(spare) = &self.adapter.spare {
            text += &spare.definition;
        }
        text + &self.adapter.code
    }
}

fn unit_paths(count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("{number}/unit.cpp"))
        .collect()
}

/// The last word of it, before any `Class::`.
fn return_type<'a>(code: &Code<'a>, function: Function) -> &'a str {
    let is_qualified = code.follows(function.name, &[":", ":"]);
    let qualifier_tokens = if is_qualified { 3 } else { 0 };
    code.before(function.name, 1 + qualifier_tokens)
}

/// Empties the function called `name` if `line` is inside it, or removes it if `line` is its
/// heading.
fn leave_out(file: &mut SourceFile, line: usize, name: &str) -> bool {
    let code = Code::new(&file.text);
    let line_of = |index: usize| file.line_at(code.tokens[index].start);
    let is_at_fault = |function: &Function| {
        code.text(function.name) == name
            && (line_of(function.first)..=line_of(function.close_brace)).contains(&line)
    };
    let Some(function) = code.functions().find(is_at_fault) else {
        return false;
    };
    if line > line_of(function.open_brace) {
        let returns_value = return_type(&code, function) != "void";
        file.blank(
            code.body(function),
            if returns_value { "return {};" } else { "" },
        );
    } else {
        file.blank(
            code.tokens[function.first].start..code.tokens[function.close_brace].end(),
            "",
        );
    }
    true
}
