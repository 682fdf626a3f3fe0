//! Compiles a submission. An error in a spare method, or in a file other than the key class's,
//! spoils only that.

use std::collections::HashSet;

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
pub(crate) trait Roles: Clone {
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

/// The first file that `find_roles` is given has the key class.
pub(crate) fn build<R: Roles>(
    toolchain: &Toolchain,
    originals: &[SourceFile],
    find_roles: impl Fn(&[&Syntax]) -> R,
) -> Result<Build<Built<R>>> {
    let syntaxes = toolchain.parse(originals)?;
    let Selection { chosen, rivals } = select(originals, &syntaxes, &toolchain.brief);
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
        find_roles: &find_roles,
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
    left_out: Vec<Edit>,
    find_roles: &'a dyn Fn(&[&Syntax]) -> R,
}

impl<R: Roles> JavaProject<'_, R> {
    fn roles(&self) -> R {
        let syntax_of = |&index: &usize| &self.syntaxes[index];
        (self.find_roles)(&self.chosen.iter().map(syntax_of).collect::<Vec<_>>())
    }
}

/// What makes a file call our hooks. `prologue` gives a further statement for a method's start.
pub(super) fn hook_edits(
    syntax: &Syntax,
    prologue: impl Fn(&Method) -> Option<String>,
) -> Vec<Edit> {
    let prologues = syntax.methods.iter().map(|method| Edit {
        bytes: method.body.start..method.body.start,
        text: COUNT_CALL.to_owned() + &prologue(method).unwrap_or_default(),
    });
    prologues.chain(syntax.hook_edits.clone()).collect()
}

/// `edits_of` gives a file's edits that it needs, and then those for our hooks. Only the text
/// without the hooks may be refused.
pub(super) fn compile_edited<R>(
    toolchain: &Toolchain,
    files: &[SourceFile],
    chosen: &[usize],
    roles: R,
    edits_of: impl Fn(usize) -> [Vec<Edit>; 2],
) -> Result<Compiled<Built<R>>> {
    let compile = |has_hooks: bool| {
        let edited = |&file: &usize| {
            let [needed, mut hooks] = edits_of(file);
            // A prologue, at the very start of a body that is left out, stays.
            let is_outside = |hook: &Edit, cut: &Edit| {
                hook.bytes.end <= cut.bytes.start || hook.bytes.start > cut.bytes.end
            };
            hooks.retain(|hook| has_hooks && needed.iter().all(|cut| is_outside(hook, cut)));
            (file, apply(&files[file].text, [hooks, needed].concat()))
        };
        toolchain.compile(&chosen.iter().map(edited).collect::<Vec<_>>())
    };
    let (compiled, has_our_edits) = match compile(true)? {
        Compiled::Refused(_) => (compile(false)?, false),
        compiled => (compiled, true),
    };
    Ok(match compiled {
        Compiled::Program(classes) => Compiled::Program(Built {
            classes,
            roles,
            has_our_edits,
        }),
        Compiled::Refused(complaint) => Compiled::Refused(complaint),
    })
}

/// Adds an edit that makes a spare method throw, if the line is in its body, and gives its name.
pub(super) fn blank_body<'a>(
    file: &SourceFile,
    syntax: &'a Syntax,
    line: usize,
    spare: &[&str],
    edits: &mut Vec<Edit>,
) -> Option<&'a str> {
    let method = syntax.methods.iter().find(|method| {
        let lines = file.line_at(method.body.start)..=file.line_at(method.body.end);
        spare.contains(&method.name.as_str())
            && lines.contains(&line)
            && edits.iter().all(|edit| edit.bytes != method.body)
    })?;
    edits.push(Edit {
        bytes: method.body.clone(),
        text: THROW.into(),
    });
    Some(&method.name)
}

pub(super) fn without_a_file(complaint: &Complaint) -> Remedy {
    // Unit tests need a library that we do not have, and are not marked.
    if complaint.message.contains("junit") {
        Remedy::Rearranged
    } else {
        Remedy::LeftOut("A file does not compile".into())
    }
}

impl<R: Roles> Project for JavaProject<'_, R> {
    type Program = Built<R>;

    fn compile(&self) -> Result<Compiled<Built<R>>> {
        let roles = self.roles();
        compile_edited(
            self.toolchain,
            self.files,
            &self.chosen,
            roles.clone(),
            |file| {
                let left_out = if file == self.chosen[0] {
                    self.left_out.clone()
                } else {
                    Vec::new()
                };
                [
                    left_out,
                    hook_edits(&self.syntaxes[file], |method| roles.prologue(method)),
                ]
            },
        )
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let place = complaint.place?;
        if place.file != self.chosen[0] {
            self.chosen.retain(|&other| other != place.file);
            return Some(without_a_file(complaint));
        }
        let roles = self.roles();
        let spare = [roles.spare_methods(), vec!["main"]].concat();
        let (file, syntax) = (&self.files[place.file], &self.syntaxes[place.file]);
        let method = blank_body(file, syntax, place.line, &spare, &mut self.left_out)?;
        Some(Remedy::LeftOut(format!("`{method}` does not compile")))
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
        let has_right_name = file.name().strip_suffix(".java") == Some(&brief.class);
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

    let mut declared: HashSet<&str> = HashSet::new();
    let mut selection = Selection {
        chosen: Vec::new(),
        rivals: Vec::new(),
    };
    for index in order {
        let classes = syntaxes[index].top_level_names().collect::<Vec<_>>();
        if !classes.iter().any(|name| declared.contains(name)) {
            declared.extend(classes);
            selection.chosen.push(index);
        } else if classes.contains(&brief.class.as_str()) && files[index].text != files[first].text
        {
            selection.rivals.push(index);
        }
    }
    selection
}
