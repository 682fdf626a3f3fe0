//! Compiles a submission. An error outside the walk spoils only the method or file that it is in.

use std::collections::HashSet;

use anyhow::Result;
use mazegrade_grader::text::nearest;

use super::instrument::{Roles, instrument, int_parameters, methods};
use super::toolchain::{Classes, Complaint, Toolchain};
use crate::member::Member;
use crate::source::{Code, SourceFile, rival_review};

const MAX_ATTEMPTS: usize = 8;
/// A walk with fewer tokens than this is a stub, and has no bug to name.
const LEAST_WALK_TOKENS: usize = 60;

/// The classes and methods, as the student named them.
pub(super) struct Names {
    pub(super) class: Member,
    pub(super) walk: Member,
    pub(super) print: Member,
    pub(super) generator: Member,
    pub(super) test: Member,
    pub(super) walk_is_stub: bool,
}

pub(super) struct Built {
    pub(super) classes: Classes,
    pub(super) names: Names,
    pub(super) review: Vec<String>,
}

/// The class in a file that has a method like `mazeTraversal`, or else one called `Maze`, and which it is.
fn maze_class<'a>(code: &Code<'a>) -> Option<(&'a str, bool)> {
    let walks = methods(code).filter(|method| nearest(code.text(method.name), ["mazeTraversal"]).is_some());
    let mut owners: Vec<&str> = walks
        .filter_map(|walk| {
            code.classes().filter(|(_, braces)| braces.contains(&walk.name)).min_by_key(|(_, braces)| braces.len())
        })
        .map(|(name, _)| name)
        .collect();
    owners.sort_by_key(|&name| name != "Maze");
    owners
        .first()
        .map(|&name| (name, true))
        .or(code.classes().find(|(name, _)| *name == "Maze").map(|(name, _)| (name, false)))
}

/// The files to compile, the maze's first, and the files with a different second copy of the maze class.
fn select(files: &[SourceFile]) -> (Vec<usize>, Vec<usize>) {
    let codes: Vec<Code<'_>> = files.iter().map(|file| Code::new(&file.text)).collect();
    let mut order: Vec<usize> =
        (0..files.len()).filter(|&index| !files[index].name().ends_with("-info.java")).collect();
    order.sort_by_cached_key(|&index| {
        let (class, has_walk) = maze_class(&codes[index]).unwrap_or(("", false));
        (
            class != "Maze",
            !has_walk,
            files[index].name() != "Maze.java",
            files[index].path.matches('/').count(),
            files[index].path.len(),
        )
    });
    let Some(&first) = order.first() else { return (vec![0], Vec::new()) };
    let folder = |index: usize| files[index].path.rsplit_once('/').map(|(folder, _)| folder);
    order[1..].sort_by_key(|&index| (folder(index) != folder(first), files[index].path.len()));

    let mut declared = HashSet::new();
    let (mut chosen, mut rivals) = (Vec::new(), Vec::new());
    for index in order {
        let classes: Vec<_> = codes[index].classes().collect();
        let is_nested = |at: usize| classes.iter().any(|(_, outer)| outer.start < at && at < outer.end);
        let top_level: Vec<&str> =
            classes.iter().filter(|(_, braces)| !is_nested(braces.start)).map(|(name, _)| *name).collect();
        if !top_level.iter().any(|name| declared.contains(name)) {
            declared.extend(top_level);
            chosen.push(index);
        } else if top_level.contains(&"Maze") && files[index].text != files[first].text {
            rivals.push(index);
        }
    }
    (chosen, rivals)
}

fn find_names(files: &[SourceFile], chosen: &[usize]) -> Names {
    let code = Code::new(&files[chosen[0]].text);
    let class = maze_class(&code).map(|(name, _)| name);
    let braces = code.classes().find(|(name, _)| Some(*name) == class).map(|(_, braces)| braces).unwrap_or_default();
    let own = || methods(&code).filter(|method| braces.contains(&method.name));
    let taking = |count| {
        own()
            .filter(|&method| int_parameters(&code, method, count).is_some())
            .map(|method| code.text(method.name))
            .collect::<Vec<_>>()
    };
    let [walk] = Member::find(["mazeTraversal"], &taking(2));
    let [print, generator, _] = Member::find(["print", "mazeGenerator", "mazeTraversal"], &taking(0));
    let others = own().filter(|method| ![print.name(), generator.name()].contains(&code.text(method.name)));
    let walk_is_stub = others.map(|method| method.close_brace - method.open_brace).sum::<usize>() < LEAST_WALK_TOKENS;

    let mut programs: Vec<String> = Vec::new();
    for code in chosen.iter().map(|&index| Code::new(&files[index].text)) {
        for main in methods(&code).filter(|method| code.text(method.name) == "main") {
            programs.extend(
                code.classes()
                    .filter(|(_, braces)| braces.contains(&main.name))
                    .last()
                    .map(|(name, _)| name.to_owned()),
            );
        }
    }
    programs.sort_by_key(|name| (name != "TestMaze", !name.contains("Test")));
    let class = Member { required: "Maze", found: class.map(str::to_owned) };
    Names {
        class,
        walk,
        print,
        generator,
        test: Member { required: "TestMaze", found: programs.into_iter().next() },
        walk_is_stub,
    }
}

/// The inner error is the first build error, for the student.
pub(super) fn build(toolchain: &Toolchain, originals: &[SourceFile]) -> Result<Result<Built, String>> {
    let (mut chosen, rivals) = select(originals);
    let mut files = originals.to_vec();
    let mut review: Vec<String> = rivals.iter().map(|&rival| rival_review(&files[chosen[0]], &files[rival])).collect();
    let mut first_error = None;
    for _ in 0..MAX_ATTEMPTS {
        let names = find_names(&files, &chosen);
        let Complaint { place, message } = match attempt(toolchain, &files, &chosen, &names, &mut review)? {
            Ok(classes) => return Ok(Ok(Built { classes, names, review })),
            Err(complaint) => complaint,
        };
        let Some((file, line)) = place else { return Ok(Err(first_error.unwrap_or(message))) };
        let error = format!("{}: {message}", originals[file].quote(line));
        if file != chosen[0] {
            review.push(format!("A file does not compile, and was left out: {error}"));
            chosen.retain(|&other| other != file);
        } else if let Some(method) = [names.print.name(), names.generator.name(), "main"]
            .into_iter()
            .find(|name| leave_out(&mut files[file], line, name))
        {
            review.push(format!("`{method}` does not compile, and was left out: {error}"));
        } else {
            // Once something has been cut out, a later error may be of our making.
            return Ok(Err(first_error.unwrap_or(error)));
        }
        first_error.get_or_insert(error);
    }
    Ok(Err(first_error.unwrap_or_default()))
}

/// Makes the method called `name` throw, if `line` is in its body.
fn leave_out(file: &mut SourceFile, line: usize, name: &str) -> bool {
    const THROW: &str = " throw new UnsupportedOperationException(\"this method does not compile\"); ";
    let code = Code::new(&file.text);
    let mut bodies = methods(&code).filter(|method| code.text(method.name) == name).map(|method| code.body(method));
    let body = bodies.find(|body| {
        (file.line_at(body.start)..=file.line_at(body.end)).contains(&line)
            && !file.text[body.clone()].starts_with(THROW)
    });
    drop(bodies);
    body.map(|body| file.blank(body, THROW)).is_some()
}

fn attempt(
    toolchain: &Toolchain,
    files: &[SourceFile],
    chosen: &[usize],
    names: &Names,
    review: &mut Vec<String>,
) -> Result<Result<Classes, Complaint>> {
    let roles = Roles {
        class: names.class.name(),
        walk: names.walk.name(),
        print: names.print.name(),
        generator: names.generator.name(),
    };
    let edited: Vec<String> = chosen.iter().map(|&index| instrument(&files[index].text, &roles)).collect();
    if let Ok(classes) =
        toolchain.compile(&chosen.iter().copied().zip(edited.iter().map(String::as_str)).collect::<Vec<_>>())?
    {
        return Ok(Ok(classes));
    }
    // Only the student's own text may be refused.
    let plain =
        toolchain.compile(&chosen.iter().map(|&index| (index, files[index].text.as_str())).collect::<Vec<_>>())?;
    if plain.is_ok() {
        review.push("Our edits for sleeps, exits and random numbers do not fit this code, so it ran without them and may have lost points.".into());
    }
    Ok(plain)
}
