//! Finds methods and classes among Java's tokens.

use std::collections::HashSet;

use mazegrade_grader::text::nearest;

use super::Brief;
use crate::language::tokens::{Code, Function};

/// The functions that are methods, not constructors, anonymous classes or enum constants.
pub(crate) fn methods<'a>(code: &'a Code<'_>) -> impl Iterator<Item = Function> + 'a {
    let classes: HashSet<&str> = code.classes().map(|(name, _)| name).collect();
    code.functions().filter(move |function| {
        let before = code.before(function.name, 1);
        let follows_name = function.name > 0 && code.tokens[function.name - 1].is_name();
        let follows_type = follows_name || ["]", ">"].contains(&before);
        follows_type && before != "new" && !classes.contains(code.text(function.name))
    })
}

/// A method's parameter.
pub(crate) struct Parameter<'a> {
    /// Such as `char[][]`, wherever the brackets were written.
    pub(crate) kind: String,
    pub(crate) name: &'a str,
}

pub(crate) fn parameters<'a>(code: &Code<'a>, method: Function) -> Vec<Parameter<'a>> {
    let tokens = (method.name + 2..method.close_paren).map(|index| code.text(index));
    let words: Vec<&str> = tokens.filter(|&word| word != "final").collect();
    let read = |words: &[&'a str]| {
        let at = words.iter().rposition(|word| !["[", "]"].contains(word))?;
        Some(Parameter {
            kind: words[..at].concat() + &words[at + 1..].concat(),
            name: words[at],
        })
    };
    words.split(|&word| word == ",").filter_map(read).collect()
}

/// The types of a method's parameters, as in `int, int`.
pub(crate) fn signature(code: &Code<'_>, method: Function) -> String {
    let kinds: Vec<String> = parameters(code, method)
        .into_iter()
        .map(|parameter| parameter.kind)
        .collect();
    kinds.join(", ")
}

/// The class of a file that is taken for the one that students write.
pub(crate) struct KeyClass<'a> {
    pub(crate) name: &'a str,
    pub(super) has_key_method: bool,
}

/// The class that has a method like the key one, or else the one with the right name.
pub(crate) fn key_class<'a>(code: &Code<'a>, brief: &Brief) -> Option<KeyClass<'a>> {
    let owner = |method: Function| {
        let around = code
            .classes()
            .filter(|(_, braces)| braces.contains(&method.name));
        around
            .min_by_key(|(_, braces)| braces.len())
            .map(|(name, _)| name)
    };
    let key_methods = methods(code)
        .filter(|method| nearest(code.text(method.name), [brief.key_method]).is_some());
    if let Some(name) = key_methods
        .filter_map(owner)
        .min_by_key(|&name| name != brief.class)
    {
        return Some(KeyClass {
            name,
            has_key_method: true,
        });
    }
    let (name, _) = code.classes().find(|(name, _)| *name == brief.class)?;
    Some(KeyClass {
        name,
        has_key_method: false,
    })
}

pub(super) fn top_level_classes<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let classes: Vec<_> = code.classes().collect();
    let is_nested = |at: usize| {
        classes
            .iter()
            .any(|(_, outer)| outer.start < at && at < outer.end)
    };
    classes
        .iter()
        .filter(|(_, braces)| !is_nested(braces.start))
        .map(|(name, _)| *name)
        .collect()
}
