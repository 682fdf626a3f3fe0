//! A file's classes and methods, as javac's parser found them, and our edits to its text.

use std::ops::Range;

use super::Brief;
use crate::source::is_nearly;

/// A method with a body. Constructors are left out.
pub(crate) struct Method {
    /// The innermost class around it. Empty if that has no name.
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) is_static: bool,
    pub(crate) result: String,
    /// The bytes between its braces.
    pub(super) body: Range<usize>,
    /// The nodes of its syntax tree.
    pub(crate) size: usize,
    parameter_types: Vec<String>,
    pub(crate) parameter_names: Vec<String>,
}

impl Method {
    /// The types of its parameters, as in `char[][], int`, wherever the brackets were written.
    pub(crate) fn signature(&self) -> String {
        self.parameter_types.join(", ")
    }
}

/// Bytes of the source, and what takes their place.
#[derive(Clone)]
pub(super) struct Edit {
    pub(super) bytes: Range<usize>,
    pub(super) text: String,
}

/// The source with edits made. Those at one place keep their order, and every line its number.
pub(super) fn apply(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
    let mut edited = String::new();
    let mut copied = 0;
    for Edit { bytes, text } in edits {
        // A tree with a syntax error may have places that make no sense.
        let (Some(kept), Some(replaced)) =
            (source.get(copied..bytes.start), source.get(bytes.clone()))
        else {
            continue;
        };
        edited += kept;
        edited += &text;
        edited.extend(replaced.matches('\n'));
        copied = bytes.end;
    }
    edited + &source[copied..]
}

/// A class, package or import, and all the bytes that declare it.
pub(super) struct Declaration {
    pub(super) name: String,
    pub(super) bytes: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Syntax {
    classes: Vec<String>,
    pub(super) top_level_classes: Vec<Declaration>,
    pub(super) package: Option<Declaration>,
    pub(super) imports: Vec<Declaration>,
    pub(crate) methods: Vec<Method>,
    /// What makes loops, waits, exits and random numbers call our hooks.
    pub(super) hook_edits: Vec<Edit>,
}

/// The class of a file that is taken for the one that students write.
pub(crate) struct KeyClass<'a> {
    pub(crate) name: &'a str,
    pub(super) has_key_method: bool,
}

impl Syntax {
    /// Reads the lines that `ParsedFile.java` writes. One with no place in the file is dropped.
    pub(super) fn read(description: &str) -> Self {
        let mut syntax = Self::default();
        for line in description.lines() {
            let fields: Vec<&str> = line.split_terminator('\t').collect();
            match fields[..] {
                ["class", name] => syntax.classes.push(name.into()),
                [kind @ ("top" | "package" | "import"), name, start, end] => {
                    let name = name.to_owned();
                    let declaration =
                        read_range(start, end).map(|bytes| Declaration { name, bytes });
                    match kind {
                        "top" => syntax.top_level_classes.extend(declaration),
                        "import" => syntax.imports.extend(declaration),
                        _ => syntax.package = declaration,
                    }
                }
                ["method", ref fields @ ..] => syntax.methods.extend(read_method(fields)),
                ["edit", start, end, text] => {
                    let text = text.to_owned();
                    let edit = read_range(start, end).map(|bytes| Edit { bytes, text });
                    syntax.hook_edits.extend(edit);
                }
                _ => {}
            }
        }
        syntax
    }

    pub(super) fn top_level_names(&self) -> impl Iterator<Item = &str> {
        self.top_level_classes
            .iter()
            .map(|class| class.name.as_str())
    }

    /// The class that has a method like the key one, or else the one with the right name.
    pub(crate) fn key_class(&self, brief: &Brief) -> Option<KeyClass<'_>> {
        let key_methods = self.methods.iter().filter(|method| {
            !method.class.is_empty() && is_nearly(&method.name, &brief.key_method)
        });
        if let Some(method) = key_methods.min_by_key(|method| method.class != brief.class) {
            return Some(KeyClass {
                name: &method.class,
                has_key_method: true,
            });
        }
        let name = self.classes.iter().find(|name| **name == brief.class)?;
        Some(KeyClass {
            name,
            has_key_method: false,
        })
    }
}

fn read_range(start: &str, end: &str) -> Option<Range<usize>> {
    Some(start.parse().ok()?..end.parse().ok()?)
}

fn read_method(fields: &[&str]) -> Option<Method> {
    let ([class, name, is_static, result, start, end, size], parameters) =
        fields.split_first_chunk()?;
    let parameters = parameters.as_chunks().0.iter();
    let (parameter_types, parameter_names) = parameters
        .map(|&[kind, name]| (kind.to_owned(), name.to_owned()))
        .unzip();
    Some(Method {
        class: class.to_string(),
        name: name.to_string(),
        is_static: *is_static == "true",
        result: result.to_string(),
        body: read_range(start, end)?,
        size: size.parse().ok()?,
        parameter_types,
        parameter_names,
    })
}

#[test]
fn edits_keep_their_order_and_the_lines() {
    let edit = |bytes, text: &str| Edit {
        bytes,
        text: text.into(),
    };
    let edits = vec![
        edit(2..5, "X"),
        edit(2..2, "<"),
        edit(2..2, "("),
        edit(3..4, "inside another"),
        edit(6..99, "outside the file"),
    ];
    assert_eq!(apply("a b\nc d", edits), "a <(X\n d");
}
