//! The reference solvers.

pub(crate) mod fast;
