//! Chooses the files to compile and joins each to its headers, however they were named or nested.

use std::collections::BTreeSet;

use super::precompiled::USUAL_HEADERS;
use super::syntax::{Include, Syntax};
use super::{Brief, everything};
use crate::source::{SourceFile, has_extension, is_nearly};

const SOURCE_EXTENSIONS: [&str; 5] = ["cpp", "cc", "cxx", "c++", "c"];
const C_HEADERS: [&str; 17] = [
    "assert.h",
    everything::HEADER,
    "ctype.h",
    "errno.h",
    "float.h",
    "limits.h",
    "malloc.h",
    "math.h",
    "memory.h",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "time.h",
    "unistd.h",
];
const VISUAL_STUDIO_HEADERS: [&str; 6] = [
    "stdafx.h",
    "pch.h",
    "tchar.h",
    "targetver.h",
    "sdkddkver.h",
    "framework.h",
];
/// From before the standard. Each stands for the header without the `.h`, and `using namespace std`.
pub(super) const OLD_HEADERS: [&str; 3] = ["iostream.h", "iomanip.h", "fstream.h"];
const MAX_INCLUDE_DEPTH: usize = 30;

/// What `#line` calls a student's file. The same base name for all makes g++ describe each one's
/// types.
fn label(index: usize) -> String {
    format!("file-{index}/unit.cpp")
}

/// The file that a path with a [`label`] in it stands for.
pub(super) fn labelled(path: &str) -> Option<usize> {
    let (_, after) = path.rsplit_once("file-")?;
    after.split('/').next()?.parse().ok()
}

/// The file's name, without its folders and in lower case.
fn base_name(include: &Include) -> String {
    let base = include.name.rsplit(['/', '\\']).next();
    base.unwrap_or_default().to_lowercase()
}

fn is_system_header(name: &str) -> bool {
    C_HEADERS.contains(&name)
        || name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

fn is_stand_in(name: &str) -> bool {
    ["windows.h", "conio.h", "stdafx.h"].contains(&name) || OLD_HEADERS.contains(&name)
}

/// C's headers are quick to read, and leaving them out lets more students share a list.
fn is_slow_header(name: &str) -> bool {
    let is_from_c = name.contains('.') || name.starts_with('c');
    [everything::HEADER, "chrono"].contains(&name) || is_system_header(name) && !is_from_c
}

/// Whether the library's headers read a macro.
fn steers_headers(name: &str) -> bool {
    name == "NDEBUG" || name.starts_with("_GLIBCXX")
}

/// A submission's files, each with its syntax.
pub(super) struct Parsed {
    pub(super) files: Vec<SourceFile>,
    pub(super) syntaxes: Vec<Syntax>,
}

impl Parsed {
    pub(super) fn new(files: Vec<SourceFile>) -> Self {
        let parse = |file: &SourceFile| Syntax::of(&file.text);
        let syntaxes = files.iter().map(parse).collect();
        Self { files, syntaxes }
    }
}

/// The files that a driver's `#include "student.h"` stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct StudentCode<'a> {
    pub(super) files: &'a [usize],
    /// Whether their macros hold in the rest of the driver.
    pub(super) keeps_macros: bool,
}

/// One source file with the student's headers written into it.
pub(super) struct Unit<'a> {
    pub(super) text: String,
    /// The student's files that went into it.
    included: BTreeSet<usize>,
    slow_headers: BTreeSet<String>,
    files: &'a [SourceFile],
    syntaxes: &'a [Syntax],
    brief: &'a Brief,
    students: StudentCode<'a>,
}

impl<'a> Unit<'a> {
    pub(super) fn new(parsed: &'a Parsed, root: usize, brief: &'a Brief) -> Self {
        Self::with_students(parsed, root, brief, StudentCode::default())
    }

    pub(super) fn with_students(
        parsed: &'a Parsed,
        root: usize,
        brief: &'a Brief,
        students: StudentCode<'a>,
    ) -> Self {
        let mut unit = Self {
            students,
            text: String::new(),
            included: BTreeSet::new(),
            slow_headers: BTreeSet::new(),
            files: &parsed.files,
            syntaxes: &parsed.syntaxes,
            brief,
        };
        unit.add(root, 0);
        unit
    }

    pub(super) fn includes(&self, file: usize) -> bool {
        self.included.contains(&file)
    }

    /// Their `main` is renamed, so that the driver's is the one.
    fn add_students(&mut self) {
        let StudentCode {
            files,
            keeps_macros,
        } = std::mem::take(&mut self.students);
        self.text += "\n#define main mazegrade_students_main\n";
        files.iter().for_each(|&file| self.add(file, 1));
        self.text += "#undef main\n";
        if keeps_macros {
            // Under `#define int long long`, g++ would refuse the driver's `int main`.
            self.text += "#define main mazegrade_unused_main\n";
            return;
        }
        for name in files.iter().flat_map(|&file| &self.syntaxes[file].macros) {
            self.text += &format!("#undef {name}\n");
        }
    }

    /// The syntax of each file in it.
    pub(super) fn syntaxes(&self) -> impl Iterator<Item = &Syntax> {
        self.included.iter().map(|&index| &self.syntaxes[index])
    }

    /// The system headers that may be read before the rest, and so precompiled. Sorted.
    pub(super) fn leading_headers(&self) -> Vec<String> {
        let mut macros = self.syntaxes().flat_map(|syntax| &syntax.macros);
        if macros.any(|name| steers_headers(name)) {
            return Vec::new();
        }
        let mut headers = self.slow_headers.clone();
        let is_mentioned = |name: &str| self.syntaxes().any(|it| it.names.contains(name));
        if !everything::needs_the_rest(is_mentioned) && headers.remove(everything::HEADER) {
            headers.extend(everything::common_headers().map(str::to_owned));
        }
        if headers.contains(USUAL_HEADERS[0]) {
            headers.extend(USUAL_HEADERS.map(str::to_owned));
        }
        headers.into_iter().collect()
    }

    fn add(&mut self, index: usize, depth: usize) {
        if depth > MAX_INCLUDE_DEPTH || !self.included.insert(index) {
            return;
        }
        let (file, syntax) = (&self.files[index], &self.syntaxes[index]);
        // g++ refuses `void main`, which Visual Studio takes. Nothing calls the student's main
        // here.
        let mut functions = syntax.functions.iter();
        if functions.any(|function| function.name == "main" && function.is_void) {
            self.text += "#define main mazegrade_unused_main\n";
        }
        self.text += &format!("#line 1 \"{}\"\n", label(index));
        let (mut copied, mut line) = (0, 1);
        for include in &syntax.includes {
            let before = &file.text[copied..include.bytes.start];
            self.text += before;
            line += before.matches('\n').count();
            let base = base_name(include);
            match self.resolve(index, include) {
                _ if base == "student.h" && depth == 0 && !self.students.files.is_empty() => {
                    self.add_students();
                    self.text += &format!("#line {line} \"{}\"\n", label(index));
                }
                Some(header) => {
                    self.text.push('\n');
                    self.add(header, depth + 1);
                    self.text += &format!("\n#line {line} \"{}\"\n", label(index));
                }
                None if VISUAL_STUDIO_HEADERS.contains(&base.as_str()) => {
                    self.text += "#include <stdafx.h>"
                }
                None if is_stand_in(&base) => self.text += &format!("#include <{base}>"),
                None => {
                    self.text += &file.text[include.bytes.clone()];
                    if is_slow_header(&include.name) {
                        self.slow_headers.insert(include.name.clone());
                    }
                }
            }
            copied = include.bytes.end;
        }
        self.text += &file.text[copied..];
        self.text += "\n\n";
    }

    /// The student's file of that name nearest to the includer. Students rename their header to
    /// hand it in and forget the `#include`, so a quoted name that matches nothing means the
    /// nearest such file that has the class.
    fn resolve(&self, from: usize, include: &Include) -> Option<usize> {
        if !include.is_quoted && is_system_header(&include.name) {
            return None;
        }
        let base = base_name(include);
        if let Some(named) = self.nearest(from, |file| file.name().to_lowercase() == base) {
            return Some(named);
        }
        let is_known = is_system_header(&base)
            || is_stand_in(&base)
            || VISUAL_STUDIO_HEADERS.contains(&base.as_str());
        if !include.is_quoted || include.name.starts_with('/') || is_known {
            return None;
        }
        let class = self.brief.class.to_lowercase();
        let wants_source = has_extension(&base, &SOURCE_EXTENSIONS);
        self.nearest(from, |file| {
            is_source(file) == wants_source && file.text.to_lowercase().contains(&class)
        })
    }

    fn nearest(&self, from: usize, is_wanted: impl Fn(&SourceFile) -> bool) -> Option<usize> {
        let shared_length = |&index: &usize| {
            let pairs = self.files[index]
                .path
                .bytes()
                .zip(self.files[from].path.bytes());
            pairs.take_while(|(a, b)| a == b).count()
        };
        let wanted = (0..self.files.len())
            .rev()
            .filter(|&index| index != from && is_wanted(&self.files[index]));
        wanted.max_by_key(shared_length)
    }
}

/// Whether it is no header.
pub(super) fn is_source(file: &SourceFile) -> bool {
    file.has_extension(&SOURCE_EXTENSIONS)
}

/// The units to build.
pub(super) struct Selection {
    /// The first is the one that has the class.
    pub(super) roots: Vec<usize>,
    /// The other source files, wanted only if a function turns out to be missing.
    pub(super) programs: Vec<usize>,
    /// A file that includes the first root, through which that may be compiled instead.
    pub(super) includer: Option<usize>,
    /// Files with a different second copy of the solution.
    pub(super) rivals: Vec<usize>,
}

/// Whether a name begins with a course code, as the names that handouts ask for do.
fn has_course_code(name: &str) -> bool {
    let digits = name.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    digits.len() < name.len() && digits.bytes().take_while(u8::is_ascii_digit).count() >= 3
}

pub(super) fn select(parsed: &Parsed, brief: &Brief) -> Selection {
    let files = &parsed.files;
    let functions = |index: usize| parsed.syntaxes[index].functions.iter();
    let is_solution = |&index: &usize| {
        functions(index).any(|function| is_nearly(&function.name, &brief.key_function))
    };
    let has_main = |index: usize| functions(index).any(|function| function.name == "main");
    let has_members = |index: usize| functions(index).any(|function| function.is_qualified);
    // The file named as the handout asks, then the one least deeply nested, then the shortest name.
    let rank = |index: usize| {
        (
            !has_course_code(files[index].name()),
            files[index].depth(),
            files[index].path.len(),
        )
    };
    let included_by = |root: usize| Unit::new(parsed, root, brief).included;

    let mut solutions: Vec<usize> = (0..files.len()).filter(is_solution).collect();
    solutions.sort_by_key(|&index| rank(index));
    let sources: Vec<usize> = (0..files.len())
        .filter(|&index| is_source(&files[index]))
        .collect();
    let Some(&solution) = solutions.first().or(sources.first()) else {
        return Selection {
            roots: vec![0],
            includer: None,
            programs: Vec::new(),
            rivals: Vec::new(),
        };
    };
    let mut root = solution;
    // A header may lean on what its source file includes first, so it is compiled through that
    // file.
    if !sources.contains(&solution) {
        let includers = sources
            .iter()
            .copied()
            .filter(|&source| included_by(source).contains(&solution));
        root = includers
            .min_by_key(|&source| (!has_members(source), rank(source)))
            .unwrap_or(solution);
    }

    let inside = included_by(root);
    let includers =
        (0..files.len()).filter(|&file| file != root && included_by(file).contains(&root));
    let includer = includers.max_by_key(|&file| included_by(file).len());
    let mut selection = Selection {
        roots: vec![root],
        includer,
        programs: Vec::new(),
        rivals: solutions.clone(),
    };
    selection
        .rivals
        .retain(|other| !inside.contains(other) && files[*other].text != files[solution].text);
    for source in sources
        .into_iter()
        .filter(|source| !inside.contains(source) && !solutions.contains(source))
    {
        let is_needed = has_members(source) && !has_main(source);
        if is_needed {
            selection.roots.push(source)
        } else {
            selection.programs.push(source)
        }
    }
    selection
}
