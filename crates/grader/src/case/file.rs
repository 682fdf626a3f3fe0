//! The shape of a case file. The JSON Schema is derived from it, so the doc comments are editors'
//! hints.

use serde::Deserialize;
use toml::Spanned;

/// A list, not a pair, because TOML arrays that are too long would otherwise be cut short in
/// silence.
pub(super) type Position = Vec<usize>;

/// A mazegrade case: one maze and the answer that its author claims.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CaseFile {
    /// What the case is for.
    pub(super) title: Option<String>,
    /// `rat` (1 is open, 0 is a wall), `traversal` (0 is open, # is a wall), or the folder of your own.
    #[cfg_attr(test, schemars(with = "String", extend("examples" = ["rat", "traversal"])))]
    pub(super) assignment: Spanned<String>,
    /// Whose answer the snapshot shows. Every solver is verified either way. Default: `walk`.
    #[cfg_attr(test, schemars(with = "Option<String>", extend("examples" = ["walk", "shortest", "reach"])))]
    pub(super) solver: Option<Spanned<String>>,
    /// The grid, one row a line. Give this or `[generate]`.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) maze: Option<Spanned<String>>,
    /// A seeded recipe for the maze. Give this or `maze`.
    #[cfg_attr(test, schemars(with = "Option<Generate>"))]
    pub(super) generate: Option<Spanned<Generate>>,
    /// [row, column] from 0. Default: (0,0) for rat; the only open cell of the left border for traversal.
    #[cfg_attr(test, schemars(with = "Option<[usize; 2]>"))]
    pub(super) start: Option<Spanned<Position>>,
    /// The goal's [row, column], unless any exit will do.
    #[cfg_attr(test, schemars(with = "Option<[usize; 2]>"))]
    pub(super) goal: Option<Spanned<Position>>,
    /// False keeps the case for the reference solvers: it never counts toward a student's mark.
    pub(super) marks: Option<bool>,
    /// The skill that the case tests. A group earns its points only if all its cases are right.
    pub(super) group: Option<String>,
    /// True for a case that the handout prints. Failing it costs at least half of a part.
    pub(super) example: Option<bool>,
    /// A maze that a student's program solves first, on another object in the same process.
    pub(super) earlier: Option<Earlier>,
    /// The author's own claim, which no tool rewrites.
    pub(super) expect: Expect,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Earlier {
    /// The grid, one row a line.
    #[cfg_attr(test, schemars(with = "String"))]
    pub(super) maze: Spanned<String>,
    /// [row, column] from 0.
    #[cfg_attr(test, schemars(with = "Option<[usize; 2]>"))]
    pub(super) start: Option<Spanned<Position>>,
    /// The goal's [row, column], unless any exit will do.
    #[cfg_attr(test, schemars(with = "Option<[usize; 2]>"))]
    pub(super) goal: Option<Spanned<Position>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Generate {
    /// How the maze is made. Default: `dig`.
    #[cfg_attr(test, schemars(with = "Option<String>", extend("enum" = ["dig", "perfect", "braid", "scatter"])))]
    pub(super) style: Option<Spanned<String>>,
    /// One number for a square, or [rows, columns].
    #[cfg_attr(test, schemars(with = "Size"))]
    pub(super) size: Spanned<Size>,
    /// The same seed always gives the same maze.
    pub(super) seed: u64,
    /// True cuts the goal off.
    #[serde(default)]
    pub(super) no_exit: bool,
    /// The fewest cells that the shortest path may have.
    #[serde(default)]
    pub(super) min_path: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a size is one number, or [rows, columns]")]
pub(super) enum Size {
    Square(usize),
    Rectangle([usize; 2]),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Expect {
    /// Whether the goal can be reached.
    #[cfg_attr(test, schemars(with = "bool"))]
    pub(super) reachable: Spanned<bool>,
    /// The number of cells of a shortest path.
    #[cfg_attr(test, schemars(with = "Option<usize>"))]
    pub(super) shortest: Option<Spanned<usize>>,
    /// The walk's path, as [row, column] cells from the start to the goal.
    #[cfg_attr(test, schemars(with = "Option<Vec<[usize; 2]>>"))]
    pub(super) path: Option<Spanned<Vec<Position>>>,
}

#[test]
fn the_shipped_schema_is_the_derived_one() {
    crate::toml_file::check_schema::<CaseFile>("case.schema.json");
}
