//! Edits a student's source so that it calls our hooks. Every edit keeps the lines and the types as
//! they were.

use std::collections::HashSet;
use std::ops::Range;

use super::syntax::methods;
use crate::language::tokens::{Code, Function};

const HOOKS: &str = "mazegrade.Hooks";

/// `prologue` gives a further statement for the start of a method.
pub(super) fn instrument(
    source: &str,
    prologue: impl Fn(&Code<'_>, Function) -> Option<String>,
) -> String {
    let code = Code::new(source);
    let own_methods = methods(&code)
        .map(|method| code.text(method.name))
        .collect();
    let mut editor = Editor {
        code: &code,
        own_methods,
        edits: Vec::new(),
    };
    for method in methods(&code) {
        let more = prologue(&code, method).unwrap_or_default();
        editor.insert_after(method.open_brace, format!(" {HOOKS}.call(); {more}"));
    }
    for index in 0..code.tokens.len() {
        editor.count_loop(index);
        editor.tame_process_builder(index);
        if let Some(call) = Call::at(&code, index) {
            editor.tame_wait_or_exit(&call);
            editor.tame_chance(&call);
            editor.tame_system(&call);
        }
    }
    editor.apply(source)
}

/// A name with arguments after it. The numbers are indices of tokens.
struct Call<'a> {
    name: &'a str,
    at: usize,
    close_paren: usize,
    /// Where `a.b.name` begins.
    qualifier: usize,
    /// What stands before the dot, if there is one.
    owner: Option<&'a str>,
}

impl<'a> Call<'a> {
    fn at(code: &Code<'a>, at: usize) -> Option<Self> {
        // A class's heading comes before any call.
        const EARLIEST: usize = 3;
        if code.text(at + 1) != "(" || at < EARLIEST {
            return None;
        }
        let mut qualifier = at;
        while qualifier >= EARLIEST
            && code.follows(qualifier, &["."])
            && code.tokens[qualifier - 2].is_name()
        {
            qualifier -= 2;
        }
        let owner = code.follows(at, &["."]).then(|| code.before(at, 2));
        Some(Self {
            name: code.text(at),
            at,
            close_paren: code.partner(at + 1)?,
            qualifier,
            owner,
        })
    }

    fn arguments(&self) -> Range<usize> {
        self.at + 2..self.close_paren
    }
}

struct Editor<'a> {
    code: &'a Code<'a>,
    own_methods: HashSet<&'a str>,
    /// Bytes of the source, and what takes their place.
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn apply(mut self, source: &str) -> String {
        self.edits
            .sort_by_key(|(range, _)| (range.start, range.end));
        let mut edited = String::new();
        let mut copied = 0;
        for (range, text) in self.edits {
            edited += &source[copied..range.start.max(copied)];
            edited += &text;
            copied = range.end.max(copied);
        }
        edited + &source[copied..]
    }

    fn insert_after(&mut self, index: usize, text: String) {
        let at = self.code.tokens[index].end();
        self.edits.push((at..at, text));
    }

    /// The line breaks between the tokens stay.
    fn replace(&mut self, tokens: Range<usize>, text: &str) {
        let mut text = text.to_owned();
        for token in &self.code.tokens[tokens] {
            self.edits
                .push((token.start..token.end(), std::mem::take(&mut text)));
        }
    }

    /// Passes the tokens through a hook.
    fn wrap(&mut self, tokens: Range<usize>, hook: &str) {
        self.insert_after(tokens.start - 1, format!(" {HOOKS}.{hook}("));
        self.insert_after(tokens.end - 1, ")".into());
    }

    /// `if ... else` fits before any loop body, braced or not, and a `throw` leaves definite
    /// assignment as it was.
    fn count_loop(&mut self, index: usize) {
        let code = self.code;
        let head_end = match (code.text(index), code.partner(index + 1)) {
            ("do", _) if code.text(index + 1) == "{" => index,
            ("while", Some(close)) if !self.ends_do_loop(index, close) => close,
            // An empty counting loop is a delay, and takes next to no time if left alone.
            ("for", Some(close)) if code.text(close + 1) != ";" || code.follows(close, &[";"]) => {
                close
            }
            _ => return,
        };
        self.insert_after(head_end, format!(" if ({HOOKS}.loop()) throw null; else "));
    }

    fn ends_do_loop(&self, at_while: usize, close_paren: usize) -> bool {
        let code = self.code;
        let follows_block = code
            .partner(at_while.wrapping_sub(1))
            .is_some_and(|brace| code.follows(brace, &["do"]));
        let may_follow_statement = code.follows(at_while, &[";"]) && code.mentions("do");
        follows_block || may_follow_statement && code.text(close_paren + 1) == ";"
    }

    fn tame_process_builder(&mut self, index: usize) {
        let code = self.code;
        if code.text(index) == "ProcessBuilder"
            && !code.follows(index, &["."])
            && code.text(index + 1) != "."
        {
            self.replace(index..index + 1, &format!("{HOOKS}.Builder"));
        }
    }

    /// Whether a method of the library is called with arguments, and not one of the student's that
    /// has its name.
    fn is_library_call(&self, call: &Call<'_>) -> bool {
        let is_own = self.own_methods.contains(call.name);
        let is_library = match call.owner {
            // Such as `TimeUnit.SECONDS.sleep`.
            Some(owner) => {
                !is_own || ["Thread", "System"].contains(&owner) || owner == owner.to_uppercase()
            }
            None => {
                let before = self.code.tokens[call.at - 1];
                let is_declaration = before.is_name() && !["else", "return"].contains(&before.text);
                !is_own && !is_declaration
            }
        };
        is_library && !call.arguments().is_empty()
    }

    fn tame_wait_or_exit(&mut self, call: &Call<'_>) {
        let hook = match call.name {
            "sleep" | "parkNanos" => "nap",
            "wait" => "blink",
            "exit" | "halt" => "exit",
            _ => return,
        };
        if self.is_library_call(call) {
            self.wrap(self.first_argument(call), hook);
        }
    }

    fn first_argument(&self, call: &Call<'_>) -> Range<usize> {
        let arguments = call.arguments();
        let mut end = arguments.start;
        while end < arguments.end && self.code.text(end) != "," {
            let closing = self.code.partner(end).unwrap_or(end);
            end = closing.max(end) + 1;
        }
        arguments.start..end
    }

    fn tame_chance(&mut self, call: &Call<'_>) {
        let is_plain_new =
            self.code.follows(call.qualifier, &["new"]) && call.arguments().is_empty();
        let (open_paren, end) = (call.at + 1, call.close_paren + 1);
        match call.name {
            "Random" | "SplittableRandom" if is_plain_new => {
                self.insert_after(open_paren, format!("{HOOKS}.seed()"))
            }
            "Date" if is_plain_new => {
                self.insert_after(open_paren, format!("{HOOKS}.currentTimeMillis()"))
            }
            "SecureRandom" if is_plain_new => self.wrap(call.qualifier - 1..end, "seeded"),
            "current" if call.owner == Some("ThreadLocalRandom") && self.code.text(end) == "." => {
                self.wrap(call.qualifier..end, "seeded");
            }
            _ => {}
        }
    }

    /// The clock, the console, dialogs, and other processes.
    fn tame_system(&mut self, call: &Call<'_>) {
        let is_chained = self.code.text(call.close_paren + 1) == ".";
        match call.name {
            "currentTimeMillis" | "nanoTime" => self.replace_owner(call, &["System"]),
            "showMessageDialog" | "showInputDialog" | "showConfirmDialog"
                if call.owner == Some("JOptionPane") =>
            {
                self.replace(call.qualifier..call.at - 1, HOOKS);
            }
            "console" if is_chained => self.replace_owner(call, &["System"]),
            "exec" if self.code.follows(call.at, &[")", "."]) => {
                self.replace_owner(call, &["Runtime", ".", "getRuntime", "(", ")"]);
            }
            "exec" if !self.own_methods.contains(call.name) => {
                if let Some(variable) = call.owner.filter(|_| call.qualifier + 2 == call.at) {
                    self.replace_owner(call, &[variable]);
                }
            }
            _ => {}
        }
    }

    /// Makes it a call of our hook, if these tokens and no others are what it is called on.
    fn replace_owner(&mut self, call: &Call<'_>, owner: &[&str]) {
        let dot = call.at - 1;
        if call.owner.is_some()
            && self.code.follows(dot, owner)
            && !self.code.follows(dot - owner.len(), &["."])
        {
            self.replace(dot - owner.len()..dot, HOOKS);
        }
    }
}

#[test]
fn calls_that_wait_or_vary_go_through_hooks() {
    let table = [
        (
            "Thread.sleep(f(1, 2), 3);",
            "Thread.sleep( H.nap(f(1, 2)), 3);",
        ),
        ("System.exit(0);", "System.exit( H.exit(0));"),
        (
            "r = new java.util.Random();",
            "r = new java.util.Random(H.seed());",
        ),
        ("r = new Random(7);", "r = new Random(7);"),
        ("t = System.nanoTime();", "t = H.nanoTime();"),
        ("Runtime.getRuntime().exec(c);", "H.exec(c);"),
        (
            "while (a) b();",
            "while (a) if (H.loop()) throw null; else  b();",
        ),
        (
            "do { b(); } while (a);",
            "do if (H.loop()) throw null; else  { b(); } while (a);",
        ),
    ];
    for (statement, expected) in table {
        let edited = instrument(&format!("class A {{ {{ {statement} }} }}"), |_, _| None);
        assert_eq!(
            edited.replace(HOOKS, "H"),
            format!("class A {{ {{ {expected} }} }}")
        );
    }
}
