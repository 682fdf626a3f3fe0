//! The spreadsheets that a person gives `class`.

mod adjustments;
mod moodle_clock;
mod number;
mod rewrite;
mod table;
mod times;
mod worksheet;

pub(crate) use adjustments::{Adjustment, Adjustments, Settlement, Typed, blank_adjustments};
pub(crate) use number::{grouped, has_decimal_comma};
pub(crate) use rewrite::with_row;
pub(crate) use table::{Row, Sheet, Table, inert, write};
pub(crate) use times::Times;
pub(crate) use worksheet::Worksheet;
