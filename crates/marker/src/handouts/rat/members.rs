//! The class and its members as the student named them, and our code that calls them.

use mazegrade_grader::assignment::Spec;

use crate::handouts::member::Member;
use crate::handouts::names;
use crate::language::cpp::{Adapter, DebugInfo, Declarations, Spare};

pub(super) const CLASS: &str = "RatInMaze";
pub(super) const IS_REACHABLE: &str = "isReachable";

pub(super) struct RatMembers {
    pub(super) class: Member,
    pub(super) maze: Member,
    pub(super) food: Member,
    pub(super) reachable: Member,
    pub(super) print: Member,
}

impl RatMembers {
    pub(super) fn find(spec: &Spec, declared: &Declarations) -> Self {
        let [class] = Member::find([spec.name_for(CLASS)], &declared.classes);
        let required = [
            "get_maze",
            "get_food_coordinate",
            IS_REACHABLE,
            "print_visited",
        ]
        .map(|name| spec.name_for(name));
        let [maze, food, reachable, mut print] = Member::find(required, &declared.functions);
        if print.found.is_none() {
            let mut names = declared.mentioned.iter();
            print.found = names.find(|name| **name == print.required).cloned();
        }
        Self {
            class,
            maze,
            food,
            reachable,
            print,
        }
    }

    /// Our calls have compiled, so each of these names exists, wherever it is declared.
    pub(super) fn confirm(&mut self) {
        for member in [
            &mut self.class,
            &mut self.maze,
            &mut self.food,
            &mut self.reachable,
        ] {
            member
                .found
                .get_or_insert_with(|| member.required.to_owned());
        }
    }

    pub(super) fn adapter(&self, spec: &Spec) -> Adapter {
        let define = |role: &str, value: &str| format!("#define MAZEGRADE_{role} {value}\n");
        let mut code = String::new();
        let roles = [
            ("CLASS", &self.class),
            ("MAZE", &self.maze),
            ("FOOD", &self.food),
            ("REACHABLE", &self.reachable),
        ];
        for (role, member) in roles {
            code += &define(role, member.found.as_deref().unwrap_or(&member.required));
        }
        code += &names::in_code(include_str!("driver/adapter.cpp"), spec);
        let spare = self.print.found.clone().map(|function| Spare {
            definition: define("PRINT", &function),
            function,
        });
        Adapter { code, spare }
    }
}

/// Whether `isReachable` returns nothing. The adapter links this function in only then.
pub(super) fn has_no_answer(debug: &DebugInfo) -> bool {
    debug
        .defined
        .iter()
        .any(|symbol| symbol.contains("mazegrade_no_answer"))
}
