//! Text with `{fields}` in it.

use crate::text::nearest;

/// Something that a template has filled in or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/assignments.md describes each")]
pub enum Field {
    Rows,
    Cols,
    Grid,
    StartRow,
    StartCol,
    GoalRow,
    GoalCol,
    File,
    Steps,
    Cells,
    Count,
    Moves,
    Path,
    Any,
    Row,
    Col,
}

impl Field {
    /// Its name between the braces.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Grid => "grid",
            Self::StartRow => "start_row",
            Self::StartCol => "start_col",
            Self::GoalRow => "goal_row",
            Self::GoalCol => "goal_col",
            Self::File => "file",
            Self::Steps => "steps",
            Self::Cells => "cells",
            Self::Count => "count",
            Self::Moves => "moves",
            Self::Path => "path",
            Self::Any => "any",
            Self::Row => "row",
            Self::Col => "col",
        }
    }

    pub(super) const fn is_number(self) -> bool {
        !matches!(
            self,
            Self::Grid | Self::File | Self::Moves | Self::Path | Self::Any
        )
    }
}

/// A stretch of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Fixed text.
    Text(String),
    /// A field.
    Field(Field),
}

/// Its pieces, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template(pub Vec<Piece>);

impl Template {
    /// A brace that does not stand around a word is text. The error is a message.
    pub(super) fn parse(text: &str, allowed: &[Field]) -> Result<Self, String> {
        let (mut pieces, mut fixed) = (Vec::new(), String::new());
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            fixed += before;
            let is_word = |name: &str| {
                !name.trim().is_empty()
                    && name
                        .trim()
                        .chars()
                        .all(|it| it.is_alphabetic() || it == '_')
            };
            let Some((name, after_field)) = after.split_once('}').filter(|(name, _)| is_word(name))
            else {
                fixed.push('{');
                rest = after;
                continue;
            };
            let field = allowed.iter().find(|field| field.name() == name);
            let field = field.ok_or_else(|| unknown_field(name, allowed))?;
            pieces.extend((!fixed.is_empty()).then(|| Piece::Text(std::mem::take(&mut fixed))));
            pieces.push(Piece::Field(*field));
            rest = after_field;
        }
        fixed += rest;
        pieces.extend((!fixed.is_empty()).then_some(Piece::Text(fixed)));
        Ok(Self(pieces))
    }

    /// Whether it has a field.
    pub fn has(&self, field: Field) -> bool {
        self.0.contains(&Piece::Field(field))
    }

    /// The same with two fields in each other's place.
    pub fn with_swapped(&self, a: Field, b: Field) -> Self {
        let swap = |piece: &Piece| match *piece {
            Piece::Field(field) if field == a => Piece::Field(b),
            Piece::Field(field) if field == b => Piece::Field(a),
            _ => piece.clone(),
        };
        Self(self.0.iter().map(swap).collect())
    }

    /// The text, with each field's value.
    pub fn fill(&self, value: impl Fn(Field) -> String) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field(field) => value(*field),
        };
        self.0.iter().map(text).collect()
    }
}

fn unknown_field(name: &str, allowed: &[Field]) -> String {
    let names = allowed.iter().map(|field| field.name());
    let advice = match nearest(name.trim(), names.clone()) {
        Some(meant) => format!("did you mean `{{{meant}}}`?"),
        None => format!(
            "the fields here are {{{}}}",
            names.collect::<Vec<_>>().join("}, {")
        ),
    };
    format!("unknown field `{{{name}}}`; {advice}")
}
