//! `class` with a stand-in for the marker, so that no compiler is needed.

mod adjustments;
mod attempts;
mod delivery;
mod downloads;
mod folder;
mod gradebooks;
mod layouts;
mod review;
mod support;
