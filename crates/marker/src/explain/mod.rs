//! Why a submission loses points: the known bug that it behaves like, and the smallest maze that
//! breaks it. Nothing here changes a score.

mod audit;
mod bug;
mod counterexample;
mod diagnosis;
mod further;
mod shrink;
pub(crate) mod sides;
mod small_mazes;
mod suite;

pub use audit::Audit;
pub(crate) use audit::{PartMarker, Suspect};
pub(crate) use bug::{Bug, BugName, Model, bug};
pub(crate) use counterexample::{Illustration, Subject, counterexample, describe};
pub(crate) use diagnosis::{Diagnosis, changeable_case, match_bugs};
pub(crate) use further::{doubt_a_near_miss, further_trials, report_further_failure};
pub(crate) use shrink::{Probe, shrink};
pub(crate) use small_mazes::{promised_trials, trials_of_side};
pub use suite::NewCase;
pub(crate) use suite::private_cases;
