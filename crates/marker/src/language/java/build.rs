//! Compiles a submission. An error in a spare method, or in a file other than the key class's,
//! spoils only that.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::Brief;
use super::syntax::{Edit, Method, Syntax, apply};
use super::toolchain::{Classes, Toolchain};
use crate::language::salvage::{self, Build, Compiled, Complaint, Project, Remedy, rival_review};
use crate::source::SourceFile;

const COUNT_CALL: &str = " mazegrade.Hooks.call(); ";
const THROW: &str = " throw new UnsupportedOperationException(\"this method does not compile\"); ";
const UNEDITED_REVIEW: &str = "Our edits for sleeps, exits and random numbers do not fit this code, so it ran without \
     them and may have lost points.";

/// The classes and methods that an assignment's driver calls, as the student named them.
pub(crate) trait Roles {
    /// The first of `files` has the key class.
    fn find(files: &[&Syntax]) -> Self;

    /// The methods of the first file that the build can do without.
    fn spare_methods(&self) -> Vec<&str>;

    /// A statement for the start of a method, if the driver watches that one.
    fn prologue(&self, method: &Method) -> Option<String>;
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
    let syntaxes = toolchain.parse(originals)?;
    let Selection { chosen, rivals } = select(originals, &syntaxes, toolchain.brief);
    let review = rivals
        .iter()
        .map(|&rival| rival_review(&originals[chosen[0]], &originals[rival]))
        .collect();
    let project = JavaProject {
        toolchain,
        files: originals,
        syntaxes,
        left_out: Vec::new(),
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
    files: &'a [SourceFile],
    syntaxes: Vec<Syntax>,
    /// The key class's file is first.
    chosen: Vec<usize>,
    /// The bodies of that file's methods that do not compile.
    left_out: Vec<Range<usize>>,
    find_roles: fn(&[&Syntax]) -> R,
}

impl<R: Roles> JavaProject<'_, R> {
    fn roles(&self) -> R {
        let syntax_of = |&index: &usize| &self.syntaxes[index];
        (self.find_roles)(&self.chosen.iter().map(syntax_of).collect::<Vec<_>>())
    }

    fn compile_with(&self, edits_for: impl Fn(&Syntax) -> Vec<Edit>) -> Result<Compiled<Classes>> {
        let mut sources = Vec::new();
        for &index in &self.chosen {
            let mut edits = edits_for(&self.syntaxes[index]);
            for body in self.left_out.iter().filter(|_| index == self.chosen[0]) {
                // A prologue, at the body's very start, stays.
                edits.retain(|edit| edit.bytes.end <= body.start || edit.bytes.start > body.end);
                edits.push(Edit {
                    bytes: body.clone(),
                    text: THROW.into(),
                });
            }
            sources.push((index, apply(&self.files[index].text, edits)));
        }
        self.toolchain.compile(&sources)
    }
}

fn our_edits(syntax: &Syntax, roles: &impl Roles) -> Vec<Edit> {
    let prologues = syntax.methods.iter().map(|method| Edit {
        bytes: method.body.start..method.body.start,
        text: COUNT_CALL.to_owned() + &roles.prologue(method).unwrap_or_default(),
    });
    prologues.chain(syntax.hook_edits.clone()).collect()
}

impl<R: Roles> Project for JavaProject<'_, R> {
    type Program = Built<R>;

    fn compile(&self) -> Result<Compiled<Built<R>>> {
        let roles = self.roles();
        let edited = self.compile_with(|syntax| our_edits(syntax, &roles))?;
        if let Compiled::Program(classes) = edited {
            return Ok(Compiled::Program(Built {
                classes,
                roles,
                has_our_edits: true,
            }));
        }
        // Only the student's own text may be refused.
        Ok(match self.compile_with(|_| Vec::new())? {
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
        let (roles, file) = (self.roles(), &self.files[place.file]);
        let spare = [roles.spare_methods(), vec!["main"]].concat();
        let method = self.syntaxes[place.file].methods.iter().find(|method| {
            let lines = file.line_at(method.body.start)..=file.line_at(method.body.end);
            spare.contains(&method.name.as_str())
                && lines.contains(&place.line)
                && !self.left_out.contains(&method.body)
        })?;
        self.left_out.push(method.body.clone());
        Some(Remedy::LeftOut(format!(
            "`{}` does not compile",
            method.name
        )))
    }
}

struct Selection {
    /// The files to compile, the key class's first.
    chosen: Vec<usize>,
    /// Files with a different second copy of the key class.
    rivals: Vec<usize>,
}

/// Of the files that declare one class, the first in this order is compiled: the likeliest
/// solution, and then those beside it.
fn select(files: &[SourceFile], syntaxes: &[Syntax], brief: &Brief) -> Selection {
    let mut order: Vec<usize> = (0..files.len())
        .filter(|&index| !files[index].name().ends_with("-info.java"))
        .collect();
    order.sort_by_cached_key(|&index| {
        let (file, class) = (&files[index], syntaxes[index].key_class(brief));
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

    let mut declared: HashSet<&String> = HashSet::new();
    let mut selection = Selection {
        chosen: Vec::new(),
        rivals: Vec::new(),
    };
    for index in order {
        let classes = &syntaxes[index].top_level_classes;
        if !classes.iter().any(|name| declared.contains(name)) {
            declared.extend(classes);
            selection.chosen.push(index);
        } else if classes.iter().any(|name| name == brief.class)
            && files[index].text != files[first].text
        {
            selection.rivals.push(index);
        }
    }
    selection
}
