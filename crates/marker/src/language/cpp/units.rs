//! Chooses the files to compile and joins each to its headers, however they were named or nested.

use std::collections::BTreeSet;

use mazegrade_grader::text::nearest;

use crate::source::{Code, SourceFile, has_extension};

pub(crate) const SOURCES: [&str; 5] = ["cpp", "cc", "cxx", "c++", "c"];
pub(crate) const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];

#[rustfmt::skip]
const C_HEADERS: [&str; 17] = [
    "assert.h", "bits/stdc++.h", "ctype.h", "errno.h", "float.h", "limits.h", "malloc.h", "math.h", "memory.h",
    "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h",
];
const VISUAL_STUDIO_HEADERS: [&str; 6] = ["stdafx.h", "pch.h", "tchar.h", "targetver.h", "sdkddkver.h", "framework.h"];
const MAX_INCLUDE_DEPTH: usize = 30;

/// What `#line` calls a student's file. The same base name for all makes g++ describe each one's types.
pub(super) fn label(index: usize) -> String {
    format!("file-{index}/unit.cpp")
}

/// The file that a path with a [`label`] in it stands for.
pub(super) fn labelled(path: &str) -> Option<usize> {
    let (_, after) = path.rsplit_once("file-")?;
    after.split('/').next()?.parse().ok()
}

/// One source file with the student's headers written into it.
pub(super) struct Unit {
    pub(super) text: String,
    /// The student's files that went into it.
    pub(super) files: BTreeSet<usize>,
}

/// The name in an `#include` line, and whether it is in quotes.
pub(super) fn included(directive: &str) -> Option<(&str, bool)> {
    let rest = directive.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let quoted = rest.starts_with('"');
    Some((rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?.trim(), quoted))
}

pub(super) fn is_system_header(name: &str) -> bool {
    C_HEADERS.contains(&name) || name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

impl Unit {
    pub(super) fn new(files: &[SourceFile], root: usize) -> Self {
        let mut unit = Self { text: String::new(), files: BTreeSet::new() };
        unit.add(files, root, 0);
        unit
    }

    fn add(&mut self, files: &[SourceFile], index: usize, depth: usize) {
        if depth > MAX_INCLUDE_DEPTH || !self.files.insert(index) {
            return;
        }
        let file = &files[index];
        let code = Code::new(&file.text);
        // g++ refuses `void main`, which Visual Studio takes. Nothing calls the student's main here.
        if code
            .functions()
            .any(|function| code.text(function.name) == "main" && code.before(function.name, 1) == "void")
        {
            self.text += "#define main mazegrade_unused_main\n";
        }
        self.text += &format!("#line 1 \"{}\"\n", label(index));
        let (mut copied, mut line) = (0, 1);
        for token in &code.tokens {
            let Some((name, quoted)) = included(token.text) else { continue };
            let base = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
            let before = &file.text[copied..token.start];
            self.text += before;
            line += before.matches('\n').count();
            match resolve(files, index, &base, quoted && !name.starts_with('/'))
                .filter(|_| quoted || !is_system_header(name))
            {
                Some(header) => {
                    self.text.push('\n');
                    self.add(files, header, depth + 1);
                    self.text += &format!("\n#line {line} \"{}\"\n", label(index));
                }
                None if VISUAL_STUDIO_HEADERS.contains(&base.as_str()) => self.text += "#include <stdafx.h>",
                None if is_stand_in(&base) => self.text += &format!("#include <{base}>"),
                None => self.text += token.text,
            }
            copied = token.end();
        }
        self.text += &file.text[copied..];
        self.text += "\n\n";
    }
}

pub(super) fn is_stand_in(name: &str) -> bool {
    ["windows.h", "conio.h", "stdafx.h"].contains(&name)
}

/// The file of that name nearest to the includer. Students rename their header to hand it in and forget the
/// `#include`, so a quoted name that matches nothing means the nearest header that has a class.
fn resolve(files: &[SourceFile], from: usize, base: &str, may_be_renamed: bool) -> Option<usize> {
    let shared_prefix =
        |&index: &usize| files[index].path.bytes().zip(files[from].path.bytes()).take_while(|(a, b)| a == b).count();
    let others = || (0..files.len()).rev().filter(|&index| index != from);
    let named = others().filter(|&index| files[index].name().to_lowercase() == base).max_by_key(shared_prefix);
    let is_known = is_system_header(base) || is_stand_in(base) || VISUAL_STUDIO_HEADERS.contains(&base);
    named.or_else(|| {
        let kind: &[&str] = if has_extension(base, &SOURCES) { &SOURCES } else { &HEADERS };
        let is_like =
            |&index: &usize| files[index].has_extension(kind) && files[index].text.to_lowercase().contains("ratinmaze");
        others().filter(|_| may_be_renamed && !is_known).filter(is_like).max_by_key(shared_prefix)
    })
}

/// The units to build. The first is the one that has the class.
pub(super) struct Selection {
    pub(super) roots: Vec<usize>,
    /// The other source files, wanted only if a function turns out to be missing.
    pub(super) programs: Vec<usize>,
    /// Files with a different second copy of the solution.
    pub(super) rivals: Vec<usize>,
}

pub(super) fn select(files: &[SourceFile]) -> Selection {
    let codes: Vec<Code<'_>> = files.iter().map(|file| Code::new(&file.text)).collect();
    let defines = |index: usize, name: &str| {
        codes[index].functions().any(|function| nearest(codes[index].text(function.name), [name]).is_some())
    };
    let has_main = |index: usize| codes[index].functions().any(|function| codes[index].text(function.name) == "main");
    let has_members =
        |index: usize| codes[index].functions().any(|function| codes[index].before(function.name, 1) == ":");

    // The file named as the handout asks, then the one least deeply nested, then the shortest name.
    let mut solutions: Vec<usize> = (0..files.len()).filter(|&index| defines(index, "isReachable")).collect();
    let rank = |file: &SourceFile| {
        (!file.name().to_uppercase().starts_with("EE205"), file.path.matches('/').count(), file.path.len())
    };
    solutions.sort_by_key(|&index| rank(&files[index]));
    let sources: Vec<usize> = (0..files.len()).filter(|&index| files[index].has_extension(&SOURCES)).collect();
    let Some(&solution) = solutions.first().or(sources.first()) else {
        return Selection { roots: vec![0], programs: Vec::new(), rivals: Vec::new() };
    };
    let reach = |root: usize| Unit::new(files, root).files;
    // A header may lean on what its source file includes first, so it is compiled through that file.
    let includers = sources.iter().copied().filter(|&source| reach(source).contains(&solution));
    let root = match includers.min_by_key(|&source| (!has_members(source), rank(&files[source]))) {
        Some(source) if !sources.contains(&solution) => source,
        _ => solution,
    };

    let inside = reach(root);
    let rivals = solutions
        .iter()
        .copied()
        .filter(|other| !inside.contains(other) && files[*other].text != files[solution].text)
        .collect();
    let others = sources.into_iter().filter(|source| !inside.contains(source) && !solutions.contains(source));
    let (members, programs): (Vec<usize>, Vec<usize>) =
        others.partition(|&source| has_members(source) && !has_main(source));
    Selection { roots: [vec![root], members].concat(), programs, rivals }
}
