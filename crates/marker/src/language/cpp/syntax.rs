//! The few facts that are needed before a C++ file can be compiled, or when it does not compile.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::{Node, Parser};

/// An `#include` line.
pub(super) struct Include {
    pub(super) name: String,
    pub(super) is_quoted: bool,
    /// From the `#` to the end of the name.
    pub(super) bytes: Range<usize>,
}

/// A function that has a body.
pub(super) struct Function {
    pub(super) name: String,
    /// Whether it is written `Class::name`.
    pub(super) is_qualified: bool,
    pub(super) is_void: bool,
    pub(super) bytes: Range<usize>,
    /// The bytes between its braces.
    pub(super) body: Range<usize>,
}

/// One file, without what stands under `#if 0`.
#[derive(Default)]
pub(super) struct Syntax {
    pub(super) includes: Vec<Include>,
    pub(super) functions: Vec<Function>,
    /// Those that have a body.
    pub(super) classes: Vec<String>,
    pub(super) namespaces: Vec<String>,
    pub(super) macros: Vec<String>,
    /// Every name that is written in it.
    pub(super) names: HashSet<String>,
}

impl Syntax {
    pub(super) fn of(text: &str) -> Self {
        let mut parser = Parser::new();
        parser
            .set_language(&tree_sitter_cpp::LANGUAGE.into())
            .expect("the grammar fits the parser");
        let mut syntax = Self::default();
        let Some(tree) = parser.parse(text, None) else {
            return syntax;
        };
        let mut cursor = tree.walk();
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            if is_disabled(node, text) {
                pending.extend(node.child_by_field_name("alternative"));
                continue;
            }
            syntax.note(node, text);
            let first_child = pending.len();
            pending.extend(node.named_children(&mut cursor));
            pending[first_child..].reverse();
        }
        syntax
    }

    fn note(&mut self, node: Node<'_>, text: &str) {
        let name = || field_text(node, "name", text).map(str::to_owned);
        match node.kind() {
            "preproc_include" => self.includes.extend(include(node, text)),
            // Where the grammar expects no `#include`, as inside a class.
            "preproc_call" if field_text(node, "directive", text).is_some_and(is_include) => {
                self.includes.extend(include(node, text))
            }
            "preproc_def" | "preproc_function_def" => self.macros.extend(name()),
            "function_definition" => self.functions.extend(function(node, text)),
            "namespace_definition" => self.namespaces.extend(name()),
            "class_specifier" | "struct_specifier"
                if node.child_by_field_name("body").is_some() =>
            {
                self.classes.extend(name())
            }
            kind if kind.ends_with("identifier") && node.child_count() == 0 => {
                self.names.insert(text[node.byte_range()].to_owned());
            }
            _ => {}
        }
    }
}

fn field_text<'a>(node: Node<'_>, field: &str, text: &'a str) -> Option<&'a str> {
    text.get(node.child_by_field_name(field)?.byte_range())
}

fn is_include(directive: &str) -> bool {
    directive.ends_with("include")
}

fn is_disabled(node: Node<'_>, text: &str) -> bool {
    node.kind() == "preproc_if"
        && matches!(field_text(node, "condition", text), Some("0" | "false"))
}

fn include(node: Node<'_>, text: &str) -> Option<Include> {
    let path = node
        .child_by_field_name("path")
        .or(node.child_by_field_name("argument"))?;
    let written = &text[path.byte_range()];
    let (name, _) = written.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    let end = path.start_byte() + name.len() + "<>".len();
    Some(Include {
        name: name.trim().to_owned(),
        is_quoted: written.starts_with('"'),
        bytes: node.start_byte()..end,
    })
}

fn function(node: Node<'_>, text: &str) -> Option<Function> {
    let body = node.child_by_field_name("body")?.byte_range();
    // The name lies inside any `*`, `&`, parameters and `Class::`.
    let mut name = node.child_by_field_name("declarator")?;
    let (mut is_qualified, mut is_pointer) = (false, false);
    loop {
        is_qualified |= name.kind() == "qualified_identifier";
        is_pointer |= name.kind() == "pointer_declarator";
        let inner = name
            .child_by_field_name("declarator")
            .or(name.child_by_field_name("name"))
            .or(name.named_child(0));
        match inner {
            Some(inner) => name = inner,
            None => break,
        }
    }
    let inside = text[body.clone()].strip_prefix('{')?;
    let inside = inside.strip_suffix('}').unwrap_or(inside);
    Some(Function {
        name: text[name.byte_range()].to_owned(),
        is_qualified,
        is_void: field_text(node, "type", text) == Some("void") && !is_pointer,
        bytes: node.byte_range(),
        body: body.start + 1..body.start + 1 + inside.len(),
    })
}

#[test]
fn definitions_and_includes_are_found_however_they_are_written() {
    let text = "# include<stack>// é\n#include \"a\\b.h\"\n\
        #if 0\n#include <old>\nvoid old() {}\n#else\nvoid main() {}\n#endif\n\
        namespace n { class B; class A { A() : x(0) {} int& y() const { return x; } int x; }; }\n\
        // void said() {}\nvoid* n::A\n:: z(int) throw(int) { if (x) { } }";
    let syntax = Syntax::of(text);
    let includes = syntax.includes.iter().map(|it| &text[it.bytes.clone()]);
    assert_eq!(
        includes.collect::<Vec<_>>(),
        ["# include<stack>", "#include \"a\\b.h\""]
    );
    let functions = syntax.functions.iter();
    let functions = functions.map(|it| (it.name.as_str(), it.is_qualified, it.is_void));
    assert_eq!(
        functions.collect::<Vec<_>>(),
        [
            ("main", false, true),
            ("A", false, false),
            ("y", false, false),
            ("z", true, false)
        ]
    );
    assert_eq!([syntax.classes, syntax.namespaces], [["A"], ["n"]]);
}
