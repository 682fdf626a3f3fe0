//! The shape of `assignment.toml`. The JSON Schema is derived from it, so the doc comments are
//! editors' hints.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::Question;

pub(super) type Text = Option<Spanned<String>>;

/// A maze assignment for mazegrade. The name of its folder is its name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct AssignmentFile {
    /// Its name for people.
    pub(super) title: Option<String>,
    /// "rat" or "traversal", to vary a built-in handout. Only title, wall, open, order and names go with it.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) based_on: Text,
    /// With based_on: the handout's name for a class or method = yours.
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, String>>"))]
    pub(super) names: Option<BTreeMap<String, Spanned<String>>>,
    /// What a program is asked for.
    pub(super) answer: Option<Question>,
    /// The symbol of a wall.
    #[cfg_attr(test, schemars(with = "Option<char>"))]
    pub(super) wall: Text,
    /// The symbol of an open cell.
    #[cfg_attr(test, schemars(with = "Option<char>"))]
    pub(super) open: Text,
    /// The text between the cells of {grid}. Default: none.
    pub(super) separator: Option<String>,
    /// "corner" (the default), "anywhere", "left", or the character that marks it in the grid.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) start: Text,
    /// "corner" (the default), "anywhere", "exit", or the character that marks it in the grid.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) goal: Text,
    /// 4 (the default), 8, or letters such as "DR".
    #[cfg_attr(test, schemars(with = "Option<MoveSet>"))]
    pub(super) moves: Option<Spanned<MoveSet>>,
    /// Letters such as "LURD". The answer must then be that of a recursive search in this order.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) order: Text,
    /// The number of the first row and column in input and output: 0 (the default) or 1.
    pub(super) first_index: Option<usize>,
    /// [least, most], for rows and for columns. Default: [1, 30].
    #[cfg_attr(test, schemars(with = "Option<[usize; 2]>"))]
    pub(super) size: Option<Spanned<Vec<usize>>>,
    /// What a program may count on.
    pub(super) promise: Option<Vec<Promise>>,
    /// What a program reads, with {rows}, {cols}, {grid}, {start_row}, {start_col}, {goal_row} and {goal_col}.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) input: Text,
    /// Command-line arguments. With {file} among them, the input is in that file.
    #[cfg_attr(test, schemars(with = "Option<Vec<String>>"))]
    pub(super) args: Option<Vec<Spanned<String>>>,
    /// What it prints, with {steps}, {cells}, {count}, {moves}, {path}, {grid} and {any}.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) output: Text,
    /// What it prints when there is no path, with {grid} and {any}.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) no_path: Text,
    /// One cell of {path}. Default: "{row} {col}".
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) cell: Text,
    /// The text between two cells of {path}. Default: white space.
    pub(super) between: Option<String>,
    /// The symbol of the path in a printed {grid}. Default: "*".
    #[cfg_attr(test, schemars(with = "Option<char>"))]
    pub(super) mark: Text,
    /// The symbol of a dead end there, if those may be shown.
    #[cfg_attr(test, schemars(with = "Option<char>"))]
    pub(super) tried: Text,
    /// Your file that reads the input, calls the student's code and prints the output.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) driver: Text,
    /// The course's other files. They replace the students' copies.
    #[cfg_attr(test, schemars(with = "Option<Vec<String>>"))]
    pub(super) provide: Option<Vec<Spanned<String>>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "`moves` is 4, 8, or letters such as \"DR\"")]
pub(super) enum MoveSet {
    Number(usize),
    Letters(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Promise {
    Square,
    Walled,
    Solvable,
    OpenEnds,
    OnePath,
}

#[test]
fn the_shipped_schema_is_the_derived_one() {
    crate::toml_file::check_schema::<AssignmentFile>("assignment.schema.json");
}
