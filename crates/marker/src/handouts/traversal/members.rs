//! The classes and methods as the student named them, and the hooks that our driver needs in them.

use mazegrade_grader::assignment::Spec;
use mazegrade_grader::text::excerpt;

use crate::handouts::member::Member;
use crate::language::java::{Brief, Method, Roles, Syntax};

const CLASS: &str = "Maze";
const WALK: &str = "mazeTraversal";
/// The handout describes both.
const WALK_SIGNATURES: [&str; 2] = ["int, int", "char[][], int, int"];
const TEST: &str = "TestMaze";
const OBSERVER: &str = "mazegrade.Observer";
/// A walk with a smaller syntax tree than this is a stub, and has no bug to name.
const LEAST_WALK_SIZE: usize = 40;

pub(super) fn brief(spec: &Spec) -> Brief {
    Brief {
        class: spec.name_for(CLASS).into(),
        key_method: spec.name_for(WALK).into(),
        driver: &[
            include_str!("driver/Driver.java"),
            include_str!("driver/Observer.java"),
            include_str!("driver/Grids.java"),
        ],
    }
}

#[derive(Clone)]
pub(super) struct MazeMembers {
    pub(super) class: Member,
    pub(super) walk: Member,
    pub(super) print: Member,
    pub(super) generator: Member,
    pub(super) test: Member,
    pub(super) walk_is_stub: bool,
    /// A helper with the array may serve a walk without it, and is then no walk of its own.
    walk_signature: &'static str,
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

/// Of the classes that have a `main`, the likeliest to be the test.
fn test_class(files: &[&Syntax], required: &str) -> Option<String> {
    let methods = files.iter().flat_map(|file| &file.methods);
    methods
        .filter(|method| method.name == "main")
        .map(|main| main.class.clone())
        .min_by_key(|class| (class != required, !class.contains("Test")))
}

/// The method that has the name, or nearly, and one of the signatures. The first is the usual one.
fn find_method(own: &[&Method], name: &str, signatures: &[&str]) -> Member {
    let fitting: Vec<String> = own
        .iter()
        .filter(|method| signatures.contains(&method.signature().as_str()))
        .map(|method| method.name.clone())
        .collect();
    let [mut member] = Member::find([name], &fitting);
    let namesake = own.iter().find(|method| method.name == name);
    member.mismatch = namesake.map(|method| {
        let (found, wanted) = (excerpt(&method.signature(), 80), signatures[0]);
        format!("The program has `{name}({found})`, but the handout asks for `{name}({wanted})`.")
    });
    member
}

impl MazeMembers {
    /// The first of `files` has the key class.
    pub(super) fn find(spec: &Spec, files: &[&Syntax]) -> Self {
        let class = Member {
            required: spec.name_for(CLASS).into(),
            mismatch: None,
            found: files[0]
                .key_class(&brief(spec))
                .map(|class| class.name.to_owned()),
        };
        let methods = &files[0].methods;
        let own: Vec<&Method> = methods
            .iter()
            .filter(|method| method.class == class.name())
            .collect();
        let walk = find_method(&own, spec.name_for(WALK), &WALK_SIGNATURES);
        let print = find_method(&own, spec.name_for("print"), &[""]);
        let generator = find_method(&own, spec.name_for("mazeGenerator"), &[""]);
        let has_plain_walk = own
            .iter()
            .any(|method| method.name == walk.name() && method.signature() == WALK_SIGNATURES[0]);
        let walk_size: usize = methods
            .iter()
            .filter(|method| ![print.name(), generator.name(), "main"].contains(&&*method.name))
            .map(|method| method.size)
            .sum();
        let test = Member {
            required: spec.name_for(TEST).into(),
            mismatch: None,
            found: test_class(files, spec.name_for(TEST)),
        };
        Self {
            class,
            walk,
            print,
            generator,
            test,
            walk_is_stub: walk_size < LEAST_WALK_SIZE,
            walk_signature: WALK_SIGNATURES[usize::from(!has_plain_walk)],
        }
    }
}

impl Roles for MazeMembers {
    fn spare_methods(&self) -> Vec<&str> {
        vec![self.print.name(), self.generator.name()]
    }

    fn prologue(&self, method: &Method) -> Option<String> {
        if method.class != self.class.name() {
            return None;
        }
        let this = if method.is_static {
            format!("{}.class", method.class)
        } else {
            "this".into()
        };
        let value = match method.result.as_str() {
            "void" => "",
            "boolean" => "true",
            "int" => "1",
            _ => "null",
        };
        let signature = method.signature();
        if method.name == self.walk.name() && signature == self.walk_signature {
            let arguments = method.parameter_names.join(", ");
            Some(format!(
                "if ({OBSERVER}.walk({this}, {arguments})) return {value};"
            ))
        } else if method.name == self.print.name() && signature.is_empty() {
            Some(format!("if ({OBSERVER}.print({this})) return {value};"))
        } else if method.name != self.generator.name() {
            None
        } else if method.result == "char[][]" {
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
