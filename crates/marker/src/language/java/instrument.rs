//! Edits a student's source so that it calls our hooks. Every edit keeps the lines and the types as they were.

use std::collections::HashSet;
use std::ops::Range;

use crate::source::{Code, Function};

const HOOKS: &str = "mazegrade.Hooks";

/// The maze class and its methods, by the student's names.
pub(super) struct Roles<'a> {
    pub(super) class: &'a str,
    pub(super) walk: &'a str,
    pub(super) print: &'a str,
    pub(super) generator: &'a str,
}

/// The functions that are methods, not constructors, anonymous classes or enum constants.
pub(super) fn methods<'a>(code: &'a Code<'_>) -> impl Iterator<Item = Function> + 'a {
    let classes: HashSet<&str> = code.classes().map(|(name, _)| name).collect();
    code.functions().filter(move |function| {
        let before = code.before(function.name, 1);
        let follows_type =
            ["]", ">"].contains(&before) || function.name > 0 && code.tokens[function.name - 1].is_name();
        follows_type && before != "new" && !classes.contains(code.text(function.name))
    })
}

/// The names of a method's parameters, if they are exactly `count` of type `int`.
pub(super) fn int_parameters<'a>(code: &Code<'a>, method: Function, count: usize) -> Option<Vec<&'a str>> {
    let tokens = (method.name + 2..method.close_paren).map(|index| code.text(index));
    let words: Vec<&str> = tokens.filter(|word| !["final", ","].contains(word)).collect();
    (words.len() == 2 * count && words.iter().step_by(2).all(|&word| word == "int"))
        .then(|| words.into_iter().skip(1).step_by(2).collect())
}

pub(super) fn instrument(source: &str, roles: &Roles<'_>) -> String {
    let code = Code::new(source);
    let own_methods = methods(&code).map(|method| code.text(method.name)).collect();
    let mut editor = Editor { code: &code, own_methods, edits: Vec::new() };
    let maze_class =
        code.classes().find(|(name, _)| *name == roles.class).map(|(_, braces)| braces).unwrap_or_default();
    for method in methods(&code) {
        editor.insert_after(method.open_brace, format!(" {HOOKS}.call();"));
        if maze_class.contains(&method.name) {
            editor.hook_role(method, roles);
        }
    }
    for index in 0..code.tokens.len() {
        editor.count_loop(index);
        editor.tame_call(index);
    }

    editor.edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut copied) = (String::new(), 0);
    for (range, text) in editor.edits {
        edited += &source[copied..range.start.max(copied)];
        edited += &text;
        copied = range.end.max(copied);
    }
    edited + &source[copied..]
}

struct Editor<'a> {
    code: &'a Code<'a>,
    own_methods: HashSet<&'a str>,
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn insert_after(&mut self, index: usize, text: String) {
        let at = self.code.tokens[index].end();
        self.edits.push((at..at, text));
    }

    fn replace(&mut self, tokens: Range<usize>, text: &str) {
        let each = self.code.tokens[tokens].iter().zip([text].into_iter().chain(std::iter::repeat("")));
        self.edits.extend(each.map(|(token, text)| (token.start..token.end(), text.to_owned())));
    }

    /// Passes the tokens through a hook.
    fn wrap(&mut self, tokens: Range<usize>, hook: &str) {
        self.insert_after(tokens.start - 1, format!(" {HOOKS}.{hook}("));
        self.insert_after(tokens.end - 1, ")".into());
    }

    fn hook_role(&mut self, method: Function, roles: &Roles<'_>) {
        let code = self.code;
        let is_static = (method.first..method.name).any(|index| code.text(index) == "static");
        let this = if is_static { format!("{}.class", roles.class) } else { "this".into() };
        let (name, returns) = (code.text(method.name), code.before(method.name, 1));
        let value = match returns {
            "void" => "",
            "boolean" => "true",
            "int" => "1",
            _ => "null",
        };
        let takes_nothing = int_parameters(code, method, 0).is_some();
        let hook = match int_parameters(code, method, 2).as_deref() {
            Some([row, col]) if name == roles.walk => format!("walk({this}, {row}, {col})) return {value};"),
            _ if name == roles.print && takes_nothing => format!("print({this})) return {value};"),
            _ if name == roles.generator && code.before(method.name, 5) == "char" => {
                format!("generate({this})) return {HOOKS}.sample({this});")
            }
            _ if name == roles.generator => format!("generate({this})) {{ {HOOKS}.sample({this}); return {value}; }}"),
            _ => return,
        };
        self.insert_after(method.open_brace, format!(" if ({HOOKS}.{hook}"));
    }

    /// `if ... else` fits before any loop body, braced or not, and a `throw` leaves definite assignment as it was.
    fn count_loop(&mut self, index: usize) {
        let code = self.code;
        let ends_do = || code.partner(index.wrapping_sub(1)).is_some_and(|brace| code.before(brace, 1) == "do");
        let head_end = match (code.text(index), code.partner(index + 1)) {
            ("do", _) if code.text(index + 1) == "{" => index,
            ("while", Some(close))
                if !ends_do()
                    && (code.text(close + 1) != ";" || code.before(index, 1) != ";" || !code.mentions("do")) =>
            {
                close
            }
            // An empty counting loop is a delay, and takes next to no time if left alone.
            ("for", Some(close)) if code.text(close + 1) != ";" || code.before(close, 1) == ";" => close,
            _ => return,
        };
        self.insert_after(head_end, format!(" if ({HOOKS}.loop()) throw null; else "));
    }

    /// Deals with a call that waits, exits, starts a process, or reads the clock or chance.
    fn tame_call(&mut self, index: usize) {
        let code = self.code;
        let (name, is_member) = (code.text(index), code.before(index, 1) == ".");
        if name == "ProcessBuilder" && !is_member && code.text(index + 1) != "." {
            self.replace(index..index + 1, &format!("{HOOKS}.Builder"));
        }
        let Some(close) = code.partner(index + 1).filter(|_| code.text(index + 1) == "(" && index > 2) else { return };
        let (has_arguments, is_own, owner) =
            (close > index + 2, self.own_methods.contains(name), code.before(index, 2));
        let is_on_system = is_member && owner == "System" && code.before(index, 3) != ".";
        let is_library_call = has_arguments
            && if is_member {
                !is_own || ["Thread", "System"].contains(&owner) || owner == owner.to_uppercase()
            } else {
                !is_own
            };
        let is_declaration =
            !is_member && code.tokens[index - 1].is_name() && !["else", "return"].contains(&code.before(index, 1));
        let mut qualified = index;
        while code.before(qualified, 1) == "." && qualified > 2 && code.tokens[qualified - 2].is_name() {
            qualified -= 2;
        }
        let is_new = code.before(qualified, 1) == "new" && !has_arguments;
        match name {
            "sleep" | "parkNanos" if is_library_call && !is_declaration => {
                self.wrap(index + 2..self.first_argument_end(index + 2, close), "nap")
            }
            "wait" if is_library_call && !is_declaration => {
                self.wrap(index + 2..self.first_argument_end(index + 2, close), "blink")
            }
            "exit" | "halt" if is_library_call && !is_declaration => self.wrap(index + 2..close, "exit"),
            "Random" | "SplittableRandom" if is_new => self.insert_after(index + 1, format!("{HOOKS}.seed()")),
            "Date" if is_new => self.insert_after(index + 1, format!("{HOOKS}.currentTimeMillis()")),
            "SecureRandom" if is_new => self.wrap(qualified - 1..close + 1, "seeded"),
            "current" if owner == "ThreadLocalRandom" && code.text(close + 1) == "." => {
                self.wrap(qualified..close + 1, "seeded")
            }
            "currentTimeMillis" | "nanoTime" if is_on_system => self.replace(index - 2..index - 1, HOOKS),
            "console" if is_on_system && code.text(close + 1) == "." => self.replace(index - 2..index - 1, HOOKS),
            "exec" if is_member && code.before(index, 6) == "Runtime" && code.before(index, 7) != "." => {
                self.replace(index - 6..index - 1, HOOKS)
            }
            "exec" if !is_own && qualified + 2 == index => self.replace(qualified..qualified + 1, HOOKS),
            _ => {}
        }
    }

    fn first_argument_end(&self, mut index: usize, close: usize) -> usize {
        while index < close && self.code.text(index) != "," {
            index = self.code.partner(index).unwrap_or(index).max(index) + 1;
        }
        index
    }
}
