//! Compiles a submission. An error in a spare method, or in a file other than the key class's,
//! spoils only that.

use std::collections::HashSet;

use anyhow::Result;

use super::Brief;
use super::instrument::instrument;
use super::syntax::{key_class, methods, top_level_classes};
use super::toolchain::{Classes, Toolchain};
use crate::language::salvage::{self, Build, Compiled, Complaint, Project, Remedy, rival_review};
use crate::language::tokens::{Code, Function};
use crate::source::SourceFile;

const THROW: &str = " throw new UnsupportedOperationException(\"this method does not compile\"); ";
const UNEDITED_REVIEW: &str = "Our edits for sleeps, exits and random numbers do not fit this code, so it ran without \
     them and may have lost points.";

/// The classes and methods that an assignment's driver calls, as the student named them.
pub(crate) trait Roles {
    /// The first of `files` has the key class.
    fn find(files: &[&SourceFile]) -> Self;

    /// The methods of the first file that the build can do without.
    fn spare_methods(&self) -> Vec<&str>;

    /// A statement for the start of a method, if the driver watches that one.
    fn prologue(&self, code: &Code<'_>, method: Function) -> Option<String>;
}

pub(crate) struct Built<R> {
    pub(super) classes: Classes,
    pub(crate) roles: R,
    has_our_edits: bool,
}

pub(crate) fn build<R: Roles>(
    toolchain: &Toolchain,
    originals: &[SourceFile],
) -> Result<Build<Built<R>>> {
    let Selection { chosen, rivals } = select(originals, toolchain.brief);
    let review = rivals
        .iter()
        .map(|&rival| rival_review(&originals[chosen[0]], &originals[rival]))
        .collect();
    let project = JavaProject {
        toolchain,
        files: originals.to_vec(),
        chosen,
        find_roles: R::find,
    };
    let mut build = salvage::build(project, originals, review)?;
    if let Build::Built { program, review } = &mut build
        && !program.has_our_edits
    {
        review.push(UNEDITED_REVIEW.into());
    }
    Ok(build)
}

struct JavaProject<'a, R> {
    toolchain: &'a Toolchain,
    files: Vec<SourceFile>,
    /// The key class's file is first.
    chosen: Vec<usize>,
    find_roles: fn(&[&SourceFile]) -> R,
}

impl<R: Roles> JavaProject<'_, R> {
    fn roles(&self) -> R {
        (self.find_roles)(
            &self
                .chosen
                .iter()
                .map(|&index| &self.files[index])
                .collect::<Vec<_>>(),
        )
    }

    fn compile_as(&self, edit: impl Fn(&str) -> String) -> Result<Compiled<Classes>> {
        let sources: Vec<(usize, String)> = self
            .chosen
            .iter()
            .map(|&index| (index, edit(&self.files[index].text)))
            .collect();
        self.toolchain.compile(&sources)
    }
}

impl<R: Roles> Project for JavaProject<'_, R> {
    type Program = Built<R>;

    fn compile(&self) -> Result<Compiled<Built<R>>> {
        let roles = self.roles();
        let edited =
            self.compile_as(|text| instrument(text, |code, method| roles.prologue(code, method)))?;
        if let Compiled::Program(classes) = edited {
            return Ok(Compiled::Program(Built {
                classes,
                roles,
                has_our_edits: true,
            }));
        }
        // Only the student's own text may be refused.
        Ok(match self.compile_as(str::to_owned)? {
            Compiled::Program(classes) => Compiled::Program(Built {
                classes,
                roles,
                has_our_edits: false,
            }),
            Compiled::Refused(complaint) => Compiled::Refused(complaint),
        })
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let place = complaint.place?;
        if place.file != self.chosen[0] {
            self.chosen.retain(|&other| other != place.file);
            // Unit tests need a library that we do not have, and are not marked.
            if complaint.message.contains("junit") {
                return Some(Remedy::Rearranged);
            }
            return Some(Remedy::LeftOut("A file does not compile".into()));
        }
        let roles = self.roles();
        let mut spare = roles.spare_methods().into_iter().chain(["main"]);
        let method = spare.find(|name| leave_out(&mut self.files[place.file], place.line, name))?;
        Some(Remedy::LeftOut(format!("`{method}` does not compile")))
    }
}

/// Makes the method called `name` throw, if `line` is in its body.
fn leave_out(file: &mut SourceFile, line: usize, name: &str) -> bool {
    let code = Code::new(&file.text);
    let bodies = methods(&code)
        .filter(|method| code.text(method.name) == name)
        .map(|method| code.body(method));
    let mut at_fault =
        bodies.filter(|body| (file.line_at(body.start)..=file.line_at(body.end)).contains(&line));
    let body = at_fault.find(|body| !file.text[body.clone()].starts_with(THROW));
    drop(at_fault);
    let Some(body) = body else { return false };
    file.blank(body, THROW);
    true
}

struct Selection {
    /// The files to compile, the key class's first.
    chosen: Vec<usize>,
    /// Files with a different second copy of the key class.
    rivals: Vec<usize>,
}

/// Of the files that declare one class, the first in this order is compiled: the likeliest
/// solution, and then those beside it.
fn select(files: &[SourceFile], brief: &Brief) -> Selection {
    let codes: Vec<Code<'_>> = files.iter().map(|file| Code::new(&file.text)).collect();
    let mut order: Vec<usize> = (0..files.len())
        .filter(|&index| !files[index].name().ends_with("-info.java"))
        .collect();
    order.sort_by_cached_key(|&index| {
        let (file, class) = (&files[index], key_class(&codes[index], brief));
        let has_right_class = class
            .as_ref()
            .is_some_and(|class| class.name == brief.class);
        let has_key_method = class.is_some_and(|class| class.has_key_method);
        let has_right_name = file.name().strip_suffix(".java") == Some(brief.class);
        (
            !has_right_class,
            !has_key_method,
            !has_right_name,
            file.depth(),
            file.path.len(),
        )
    });
    let Some(&first) = order.first() else {
        return Selection {
            chosen: vec![0],
            rivals: Vec::new(),
        };
    };
    let folder = |index: usize| files[index].path.rsplit_once('/').map(|(folder, _)| folder);
    order[1..].sort_by_key(|&index| (folder(index) != folder(first), files[index].path.len()));

    let mut declared = HashSet::new();
    let mut selection = Selection {
        chosen: Vec::new(),
        rivals: Vec::new(),
    };
    for index in order {
        let classes = top_level_classes(&codes[index]);
        if !classes.iter().any(|name| declared.contains(name)) {
            declared.extend(classes);
            selection.chosen.push(index);
        } else if classes.contains(&brief.class) && files[index].text != files[first].text {
            selection.rivals.push(index);
        }
    }
    selection
}
