//! Builds a submission into a library for the host. An error in `main` or `print_visited` spoils only that.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use mazegrade_grader::text::excerpt;
use tempfile::TempDir;

use super::debug_info::DebugInfo;
use super::hoist;
use super::toolchain::{Rejection, Toolchain};
use super::units::{self, Selection, Unit, labelled};
use crate::member::Member;
use crate::source::{Code, Function, SourceFile, rival_review};

const ADAPTER: &str = include_str!("../../handouts/rat/driver/adapter.cpp");
const LIBRARY: &str = "student.so";
const MAX_ATTEMPTS: usize = 5;
/// Errors that valid C++14 gets in C++17: `throw(int)`, `register`, and a global named `size`, `data` or `byte`.
const OLDER_STANDARD_SIGNS: [&str; 2] = ["C++17 does not allow", "is ambiguous"];

/// The class and its members, as the student named them.
pub(super) struct Names {
    pub(super) class: Member,
    pub(super) maze: Member,
    pub(super) food: Member,
    pub(super) reachable: Member,
    pub(super) print: Member,
    /// Whether `isReachable` returns nothing.
    pub(super) has_no_answer: bool,
}

pub(super) struct Built {
    pub(super) library: PathBuf,
    pub(super) names: Names,
    pub(super) debug: DebugInfo,
    /// Whether `print_visited` was left out because it does not compile.
    pub(super) print_is_broken: bool,
    pub(super) review: Vec<String>,
    pub(super) scratch: TempDir,
}

/// The first thing that the compiler or linker objects to.
struct Complaint {
    /// A file's index and a line in it.
    place: Option<(usize, usize)>,
    message: String,
    is_in_print_call: bool,
    is_undefined: bool,
}

impl Complaint {
    fn undefined(symbol: &str) -> Self {
        let message = format!("`{}` is declared but never defined", excerpt(symbol, 100));
        Self { place: None, message, is_in_print_call: false, is_undefined: true }
    }

    fn describe(&self, files: &[SourceFile]) -> String {
        match self.place {
            Some((file, line)) => format!("{}: {}", files[file].quote(line), self.message),
            None => self.message.clone(),
        }
    }
}

/// The inner error is the first build error, for the student.
pub(super) fn build(toolchain: &Toolchain, originals: &[SourceFile]) -> Result<Result<Built, String>> {
    let Selection { mut roots, mut programs, rivals } = units::select(originals);
    let scratch = toolchain.sandbox.scratch()?;
    let mut files = originals.to_vec();
    files.iter_mut().for_each(end_procedures);
    let mut names = find_names(&files, &[&roots[..], &programs].concat());
    let mut review: Vec<String> = rivals.iter().map(|&rival| rival_review(&files[roots[0]], &files[rival])).collect();
    let (mut print_is_broken, mut first_error) = (false, None);

    for _ in 0..MAX_ATTEMPTS {
        let complaint = match attempt(toolchain, &scratch, &files, &roots, &names)? {
            Ok(debug) => {
                return Ok(Ok(Built {
                    library: scratch.path().join(LIBRARY),
                    names,
                    debug,
                    print_is_broken,
                    review,
                    scratch,
                }));
            }
            Err(complaint) => complaint,
        };
        let error = complaint.describe(originals);
        let print = names.print.name().to_owned();
        if complaint.is_undefined && !programs.is_empty() {
            roots.append(&mut programs);
            continue;
        } else if complaint.place.is_some_and(|(file, line)| leave_out(&mut files[file], line, "main")) {
            review.push(format!("The student's own `main` does not compile, and was left out: {error}"));
        } else if !print.is_empty()
            && !print_is_broken
            && (complaint.is_in_print_call
                || complaint.is_undefined && complaint.message.contains(&print)
                || complaint.place.is_some_and(|(file, line)| leave_out(&mut files[file], line, &print)))
        {
            review.push(format!("`{print}` does not build, and was left out: {error}"));
            (names.print.found, print_is_broken) = (None, true);
        } else {
            // Once something has been cut out, a later error may be of our making.
            return Ok(Err(first_error.unwrap_or(error)));
        }
        first_error.get_or_insert(error);
    }
    Ok(Err(first_error.unwrap_or_default()))
}

fn find_names(files: &[SourceFile], roots: &[usize]) -> Names {
    let units: Vec<Unit> = roots.iter().map(|&root| Unit::new(files, root)).collect();
    let codes: Vec<Code<'_>> = units.iter().map(|unit| Code::new(&unit.text)).collect();
    let functions: Vec<&str> =
        codes.iter().flat_map(|code| code.functions().map(|function| code.text(function.name))).collect();
    let classes: Vec<&str> = codes[0].classes().map(|(name, _)| name).collect();
    let [class] = Member::find(["RatInMaze"], &classes);
    let [maze, food, reachable, print] =
        Member::find(["get_maze", "get_food_coordinate", "isReachable", "print_visited"], &functions);
    let is_void = |code: &Code<'_>| {
        code.functions()
            .any(|function| code.text(function.name) == reachable.name() && return_type(code, function) == "void")
    };
    Names { has_no_answer: codes.iter().any(is_void), class, maze, food, reachable, print }
}

/// A helper declared `int` or `bool` that has no `return` at all is a procedure, and works as one with a plain
/// g++. Only a function that returns on some paths is stopped for missing one.
fn end_procedures(file: &mut SourceFile) {
    let code = Code::new(&file.text);
    let is_procedure = |function: &Function| {
        let name = code.text(function.name);
        ["int", "bool"].contains(&return_type(&code, *function))
            && name != "isReachable"
            && !(function.open_brace..function.close_brace).any(|index| code.text(index) == "return")
    };
    let ends: BTreeSet<usize> = code.functions().filter(is_procedure).map(|function| code.body(function).end).collect();
    ends.into_iter().rev().for_each(|end| file.text.insert_str(end, "return 0;"));
}

/// The last word of it, before any `Class::`.
fn return_type<'a>(code: &Code<'a>, function: Function) -> &'a str {
    code.before(function.name, if code.before(function.name, 1) == ":" { 4 } else { 1 })
}

/// Empties the function called `name` if `line` is inside it, or removes it if `line` is its heading.
fn leave_out(file: &mut SourceFile, line: usize, name: &str) -> bool {
    let code = Code::new(&file.text);
    let line_of = |index: usize| file.line_at(code.tokens[index].start);
    let named = code.functions().filter(|function| code.text(function.name) == name);
    let Some(function) =
        { named }.find(|function| (line_of(function.first)..=line_of(function.close_brace)).contains(&line))
    else {
        return false;
    };
    if line > line_of(function.open_brace) {
        let returns_value = return_type(&code, function) != "void";
        file.blank(code.body(function), if returns_value { "return {};" } else { "" });
    } else {
        file.blank(code.tokens[function.first].start..code.tokens[function.close_brace].end(), "");
    }
    true
}

fn adapter(unit: &str, names: &Names) -> String {
    let mut text = "#line 1 \"mazegrade-adapter\"\n".to_owned();
    let code = Code::new(unit);
    let opens_namespace = |&index: &usize| code.text(index) == "namespace" && code.text(index + 2) == "{";
    if let Some(index) = (0..code.tokens.len()).find(opens_namespace) {
        text += &format!("using namespace {};\n", code.text(index + 1));
    }
    for (role, member) in
        [("CLASS", &names.class), ("MAZE", &names.maze), ("FOOD", &names.food), ("REACHABLE", &names.reachable)]
    {
        text += &format!("#define MAZEGRADE_{role} {}\n", member.found.as_deref().unwrap_or(member.required));
    }
    text.extend(names.print.found.iter().map(|print| format!("#define MAZEGRADE_PRINT {print}\n")));
    text + if names.has_no_answer { "#define MAZEGRADE_ANSWER , false\n" } else { "#define MAZEGRADE_ANSWER\n" }
        + ADAPTER
}

fn attempt(
    toolchain: &Toolchain,
    scratch: &TempDir,
    files: &[SourceFile],
    roots: &[usize],
    names: &Names,
) -> Result<Result<DebugInfo, Complaint>> {
    let mut texts: Vec<String> = roots.iter().map(|&root| Unit::new(files, root).text).collect();
    let header = if let [only] = &texts[..] { toolchain.precompiled(&hoist::headers(only)) } else { None };
    texts[0] = format!("{}{}", texts[0], adapter(&texts[0], names));
    let mut unit_names = Vec::new();
    for (number, text) in texts.iter().enumerate() {
        fs::create_dir_all(scratch.path().join(number.to_string()))?;
        unit_names.push(format!("{number}/unit.cpp"));
        fs::write(scratch.path().join(&unit_names[number]), text)?;
    }
    let build = |extra: &[&OsStr]| toolchain.build(scratch.path(), &unit_names, extra, LIBRARY);
    let quick = header.map(|header| build(&["-include".as_ref(), header.as_os_str()])).transpose()?;
    // Only the plain build may refuse a submission, so the message never depends on who was marked before.
    let mut outcome = if let Some(Ok(())) = quick { Ok(()) } else { build(&[])? };
    if let Err(Rejection(log)) = &outcome
        && OLDER_STANDARD_SIGNS.iter().any(|sign| log.contains(sign))
    {
        outcome = build(&["-std=gnu++14".as_ref()])?.or(outcome);
    }
    Ok(Err(match outcome {
        Ok(()) => {
            let debug = DebugInfo::read(&fs::read(scratch.path().join(LIBRARY))?)?;
            match debug.undefined_function(&Code::new(&texts.concat())) {
                Some(name) => Complaint::undefined(&name),
                None => return Ok(Ok(debug)),
            }
        }
        Err(Rejection(log)) => first_complaint(&log, files.len())?,
    }))
}

/// Fails if the log blames no line of code. That may be the machine's doing, which the marker then looks into.
fn first_complaint(log: &str, file_count: usize) -> Result<Complaint> {
    if let Some((_, symbol)) = log.split_once("undefined reference to `") {
        return Ok(Complaint::undefined(symbol.split('\'').next().unwrap_or_default()));
    }
    let lines: Vec<&str> = log.lines().collect();
    let Some((at, (origin, message))) = lines.iter().enumerate().find_map(|(at, line)| {
        Some((at, ["fatal error: ", "error: ", "Error: "].iter().find_map(|sign| line.split_once(sign))?))
    }) else {
        bail!("the compiler failed without naming an error: {}", excerpt(log.trim(), 300));
    };
    let place = |line: &str| {
        let mut parts = line.split(':');
        Some((labelled(parts.next()?).filter(|&file| file < file_count)?, parts.next()?.parse().ok()?))
    };
    let is_ours = origin.starts_with("mazegrade-");
    let has_line = origin.split(':').nth(1).is_some_and(|line| line.parse::<usize>().is_ok());
    if !has_line || message.starts_with("error writing") {
        bail!("the compiler failed, or passed its limit of time, memory or space: {}", excerpt(log.trim(), 200));
    }
    // An error inside a library's template is blamed on the student's line that asked for it.
    let asked_for = lines[..at].iter().rev().chain(&lines[at..]).filter(|_| !is_ours).find_map(|line| place(line));
    let message =
        excerpt(message, 200) + if is_ours { ", when called as the handout's sample program does" } else { "" };
    Ok(Complaint {
        place: place(origin).or(asked_for),
        message,
        is_in_print_call: origin.starts_with("mazegrade-print"),
        is_undefined: false,
    })
}
