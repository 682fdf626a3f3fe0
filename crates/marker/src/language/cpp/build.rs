//! Builds a submission into a library for the host. An error in `main` or in a spare function
//! spoils only that.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::complaint::{ADAPTER_LABEL, first_complaint, undefined};
use super::debug_info::DebugInfo;
use super::toolchain::{Compilation, Toolchain};
use super::units::{self, Selection, Unit};
use super::{Brief, hoist};
use crate::language::salvage::{
    self, Build, Cause, Compiled, Complaint, Project, Remedy, rival_review,
};
use crate::language::tokens::{Code, Function};
use crate::source::SourceFile;

const LIBRARY: &str = "student.so";
/// Errors that valid C++14 gets in C++17: `throw(int)`, `register`, and a global named `size`,
/// `data` or `byte`.
const OLDER_STANDARD_SIGNS: [&str; 2] = ["C++17 does not allow", "is ambiguous"];

/// What a submission has, by name.
pub(crate) struct Declarations {
    pub(crate) classes: Vec<String>,
    pub(crate) functions: Vec<String>,
    /// Those of the functions that return nothing.
    pub(crate) procedures: Vec<String>,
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
}

impl Library {
    pub(super) fn path(&self) -> PathBuf {
        self.folder.path().join(LIBRARY)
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
        let mut files = originals.to_vec();
        for file in &mut files {
            end_procedures(file, toolchain.brief);
        }
        Self {
            toolchain,
            originals,
            files,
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
            procedures: Vec::new(),
        };
        for &root in roots.iter().chain(programs) {
            let text = self.unit_text(root);
            let code = Code::new(&text);
            if root == roots[0] {
                declarations.classes = code.classes().map(|(name, _)| name.to_owned()).collect();
            }
            for function in code.functions() {
                let name = code.text(function.name).to_owned();
                if return_type(&code, function) == "void" {
                    declarations.procedures.push(name.clone());
                }
                declarations.functions.push(name);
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
            toolchain,
            selection,
            files,
            ..
        } = &self.sources;
        let mut texts: Vec<String> = selection
            .roots
            .iter()
            .map(|&root| self.sources.unit_text(root))
            .collect();
        let header = match &texts[..] {
            [only] => toolchain.precompiled(&hoist::headers(only, toolchain.brief)),
            _ => None,
        };
        let adapter = self.adapter_text(&texts[0]);
        texts[0] += &adapter;

        if let Compilation::Failed { log } =
            compile_units(toolchain, self.folder.path(), &texts, header)?
        {
            return Ok(Compiled::Refused(first_complaint(&log, files.len())?));
        }
        let debug = DebugInfo::read(&fs::read(self.folder.path().join(LIBRARY))?)?;
        if let Some(name) = debug.undefined_function(&Code::new(&texts.concat())) {
            return Ok(Compiled::Refused(undefined(&name)));
        }
        Ok(Compiled::Program(Library {
            debug,
            lacks_spare: self.lacks_spare,
            folder: Arc::clone(&self.folder),
        }))
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let Sources {
            selection, files, ..
        } = &mut self.sources;
        if complaint.cause == Cause::Undefined && !selection.programs.is_empty() {
            selection.roots.append(&mut selection.programs);
            return Some(Remedy::Widened);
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

fn compile_units(
    toolchain: &Toolchain,
    folder: &Path,
    texts: &[String],
    header: Option<PathBuf>,
) -> Result<Compilation> {
    let mut units = Vec::new();
    for (number, text) in texts.iter().enumerate() {
        let unit = format!("{number}/unit.cpp");
        fs::create_dir_all(folder.join(number.to_string()))?;
        fs::write(folder.join(&unit), text)?;
        units.push(unit);
    }
    let build = |extra: &[&OsStr]| toolchain.build(folder, &units, extra, LIBRARY);
    // Only the plain build may refuse a submission, so the message never depends on who was marked
    // before.
    if let Some(header) = header
        && let Compilation::Done = build(&["-include".as_ref(), header.as_os_str()])?
    {
        return Ok(Compilation::Done);
    }
    let plain = build(&[])?;
    if let Compilation::Failed { log } = &plain
        && OLDER_STANDARD_SIGNS.iter().any(|sign| log.contains(sign))
        && let Compilation::Done = build(&["-std=gnu++14".as_ref()])?
    {
        return Ok(Compilation::Done);
    }
    Ok(plain)
}

/// A helper declared `int` or `bool` that has no `return` at all is a procedure, and works as one
/// with a plain g++. Only a function that returns on some paths is stopped for missing one.
fn end_procedures(file: &mut SourceFile, brief: &Brief) {
    let code = Code::new(&file.text);
    let is_procedure = |&function: &Function| {
        let has_return =
            (function.open_brace..function.close_brace).any(|index| code.text(index) == "return");
        let has_value = ["int", "bool"].contains(&return_type(&code, function));
        has_value && !has_return && code.text(function.name) != brief.key_function
    };
    let ends: BTreeSet<usize> = code
        .functions()
        .filter(is_procedure)
        .map(|function| code.body(function).end)
        .collect();
    for end in ends.into_iter().rev() {
        file.text.insert_str(end, "return 0;");
    }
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
