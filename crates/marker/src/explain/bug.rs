//! A known bug, as variations of a model solver.

use mazegrade_core::Order;

use crate::exam::Trial;

/// What a student is told about a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BugName {
    pub(crate) id: &'static str,
    /// The rest of a sentence that begins "Behaves like a solver that".
    pub(crate) behaviour: &'static str,
    /// Where to look, without the solution.
    pub(crate) hint: &'static str,
}

/// One kind of bug, and the ways in which students write it. The first is the typical one.
pub(crate) struct Bug<M> {
    pub(crate) name: BugName,
    pub(crate) variants: Vec<M>,
}

pub(crate) fn bug<M>(
    id: &'static str,
    behaviour: &'static str,
    hint: &'static str,
    variants: impl IntoIterator<Item = M>,
) -> Bug<M> {
    Bug {
        name: BugName {
            id,
            behaviour,
            hint,
        },
        variants: variants.into_iter().collect(),
    }
}

/// A model solver with a bug.
pub(crate) trait Model {
    /// What can be seen of a program on one maze.
    type Seen;

    /// Whether the model answers wrongly.
    fn fails(&self, order: Order, trial: &Trial) -> bool;

    /// Whether a program with this bug could have done what was seen.
    fn explains(&self, order: Order, trial: &Trial, seen: &Self::Seen) -> bool;
}
