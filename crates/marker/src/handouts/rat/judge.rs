//! The points for `reachable` and `visited`. Students and model bugs go through the same functions.

use super::program::Outcome;
use super::visited::{self, Convention, Printed};
use crate::Part;
use crate::exam::Trial;
use crate::rubric::Rubric;

pub(super) const ALLOCATION: &str = "allocation";
pub(super) const REACHABLE: &str = "reachable";
pub(crate) const VISITED: &str = "visited";

impl Outcome {
    pub(super) fn is_right(self, trial: &Trial) -> bool {
        self == Self::Answer(trial.reachable)
    }
}

pub(super) fn reachable(rubric: &Rubric, results: &[(&Trial, Outcome)]) -> Part {
    let part = rubric.by_case(REACHABLE, results.iter().map(|&(trial, outcome)| (trial, outcome.is_right(trial))));
    let says = |answer| results.iter().any(|&(_, outcome)| outcome == Outcome::Answer(answer));
    let answers_wrongly = results.iter().any(|&(trial, outcome)| outcome == Outcome::Answer(!trial.reachable));
    if says(true) != says(false) && answers_wrongly && results.len() > 1 {
        return part.forfeit(format!("the answer is always {}, which earns nothing", says(true)));
    }
    part
}

pub(super) struct VisitedVerdict {
    pub(super) part: Part,
    pub(super) convention: Convention,
    /// Whether most of the output is no matrix at all.
    pub(super) is_unreadable: bool,
}

/// `cases` are those answered rightly. A faulty search marks other cells than the handout's even there, and has
/// paid for that already, so then any matrix counts that is not just the maze or a constant.
pub(super) fn visited(rubric: &Rubric, cases: &[Printed<'_>], search_is_faulty: bool) -> VisitedVerdict {
    let (convention, mut verdicts) = visited::best_convention(cases, visited::marked_by_handout);
    let readable: Vec<bool> = cases.iter().map(|case| !case.pictures.is_empty()).collect();
    let is_unreadable = 2 * readable.iter().filter(|&&readable| readable).count() < cases.len();

    // A search that marks nothing gets only a few cases right by luck, and `print_visited` shows that truly.
    const LUCKY_CASES: usize = 4;
    let wrong = verdicts.iter().filter(|&&right| !right).count();
    let is_constant = wrong > if search_is_faulty { LUCKY_CASES } else { 0 } && visited::is_constant(cases);
    let is_maze = wrong > 0 && visited::all_match(cases, visited::whole_maze);
    if search_is_faulty && !is_constant && !is_maze {
        verdicts = readable;
    }
    let part = rubric.by_case(VISITED, cases.iter().map(|case| case.trial).zip(verdicts));
    let part = match () {
        () if cases.is_empty() => part.forfeit("no case was answered rightly, so there is nothing to judge"),
        () if is_unreadable => part.forfeit("the output is not a matrix of the maze's size"),
        () if is_constant => part.forfeit("the matrix never shows a visited cell"),
        () if is_maze => part.forfeit("the matrix is the maze itself"),
        () => part,
    };
    VisitedVerdict { part, convention, is_unreadable }
}
