//! The classes and methods as the student named them, and the hooks that our driver needs in them.

use mazegrade_grader::text::excerpt;

use crate::handouts::member::Member;
use crate::language::java::{Brief, Roles, key_class, methods, parameters, signature};
use crate::language::tokens::{Code, Function};
use crate::source::SourceFile;

const WALK: &str = "mazeTraversal";
/// The handout describes both.
const WALK_SIGNATURES: [&str; 2] = ["int, int", "char[][], int, int"];
const TEST: &str = "TestMaze";
const OBSERVER: &str = "mazegrade.Observer";
/// A walk with fewer tokens than this is a stub, and has no bug to name.
const LEAST_WALK_TOKENS: usize = 60;

pub(super) static BRIEF: Brief = Brief {
    class: "Maze",
    key_method: WALK,
    driver: &[
        include_str!("driver/Driver.java"),
        include_str!("driver/Observer.java"),
        include_str!("driver/Grids.java"),
    ],
};

pub(super) struct MazeMembers {
    pub(super) class: Member,
    pub(super) walk: Member,
    pub(super) print: Member,
    pub(super) generator: Member,
    pub(super) test: Member,
    pub(super) walk_is_stub: bool,
}

impl MazeMembers {
    /// In the order in which `Driver.java` takes them.
    pub(super) fn names(&self) -> [&str; 5] {
        [
            &self.class,
            &self.walk,
            &self.print,
            &self.generator,
            &self.test,
        ]
        .map(Member::name)
    }
}

fn is_in_class(code: &Code<'_>, method: Function, class: &str) -> bool {
    let braces = code
        .classes()
        .find(|(name, _)| *name == class)
        .map(|(_, braces)| braces);
    braces.is_some_and(|braces| braces.contains(&method.name))
}

/// Of the classes that have a `main`, the likeliest to be the test.
fn test_class(files: &[&SourceFile]) -> Option<String> {
    let mut programs = Vec::new();
    for file in files {
        let code = Code::new(&file.text);
        for main in methods(&code).filter(|method| code.text(method.name) == "main") {
            let innermost = code
                .classes()
                .filter(|(_, braces)| braces.contains(&main.name))
                .last();
            programs.extend(innermost.map(|(name, _)| name.to_owned()));
        }
    }
    programs
        .into_iter()
        .min_by_key(|name| (name != TEST, !name.contains("Test")))
}

impl Roles for MazeMembers {
    fn find(files: &[&SourceFile]) -> Self {
        let code = Code::new(&files[0].text);
        let class = Member {
            required: BRIEF.class,
            mismatch: None,
            found: key_class(&code, &BRIEF).map(|class| class.name.to_owned()),
        };
        let own: Vec<Function> = methods(&code)
            .filter(|&method| is_in_class(&code, method, class.name()))
            .collect();
        let taking = |signatures: &[&str]| -> Vec<String> {
            let fitting = own
                .iter()
                .filter(|&&method| signatures.contains(&signature(&code, method).as_str()));
            fitting
                .map(|method| code.text(method.name).to_owned())
                .collect()
        };
        let required = [WALK, "print", "mazeGenerator"];
        let [mut walk, ..] = Member::find(required, &taking(&WALK_SIGNATURES));
        let [_, mut print, mut generator] = Member::find(required, &taking(&[""]));
        for (member, wanted) in [
            (&mut walk, WALK_SIGNATURES[0]),
            (&mut print, ""),
            (&mut generator, ""),
        ] {
            let name = member.required;
            let namesake = own.iter().find(|method| code.text(method.name) == name);
            member.mismatch = namesake.map(|&method| {
                let found = excerpt(&signature(&code, method), 80);
                format!("The program has `{name}({found})`, but the handout asks for `{name}({wanted})`.")
            });
        }
        let others = own
            .iter()
            .filter(|method| ![print.name(), generator.name()].contains(&code.text(method.name)));
        let walk_tokens: usize = others
            .map(|method| method.close_brace - method.open_brace)
            .sum();
        let test = Member {
            required: TEST,
            mismatch: None,
            found: test_class(files),
        };
        Self {
            class,
            walk,
            print,
            generator,
            test,
            walk_is_stub: walk_tokens < LEAST_WALK_TOKENS,
        }
    }

    fn spare_methods(&self) -> Vec<&str> {
        vec![self.print.name(), self.generator.name()]
    }

    fn prologue(&self, code: &Code<'_>, method: Function) -> Option<String> {
        let name = code.text(method.name);
        let has_role = [&self.walk, &self.print, &self.generator]
            .iter()
            .any(|member| member.name() == name);
        if !has_role || !is_in_class(code, method, self.class.name()) {
            return None;
        }
        let is_static = (method.first..method.name).any(|index| code.text(index) == "static");
        let this = if is_static {
            format!("{}.class", self.class.name())
        } else {
            "this".into()
        };
        let value = match code.before(method.name, 1) {
            "void" => "",
            "boolean" => "true",
            "int" => "1",
            _ => "null",
        };
        if name == self.walk.name() {
            let names: Vec<&str> = parameters(code, method)
                .iter()
                .map(|parameter| parameter.name)
                .collect();
            let arguments = names.join(", ");
            // A helper with the array may serve a walk without it, and is then no walk of its own.
            let has_plain_walk = methods(code).any(|other| {
                code.text(other.name) == name && signature(code, other) == WALK_SIGNATURES[0]
            });
            let called = WALK_SIGNATURES[usize::from(!has_plain_walk)];
            (signature(code, method) == called)
                .then(|| format!("if ({OBSERVER}.walk({this}, {arguments})) return {value};"))
        } else if name == self.print.name() {
            signature(code, method)
                .is_empty()
                .then(|| format!("if ({OBSERVER}.print({this})) return {value};"))
        } else if code.follows(method.name, &["char", "[", "]", "[", "]"]) {
            Some(format!(
                "if ({OBSERVER}.generate({this})) return {OBSERVER}.sample({this});"
            ))
        } else {
            Some(format!(
                "if ({OBSERVER}.generate({this})) {{ {OBSERVER}.sample({this}); return {value}; }}"
            ))
        }
    }
}
