//! From what the compiler and the runs showed to the marks. Everything here is a pure function.

use mazegrade_core::{Maze, Order};

use super::allocation::{Allocation, StaticMatrix};
use super::members::RatMembers;
use super::outcome::Outcome;
use super::runner::Ran;
use super::stack;
use crate::answer::visited::{self, Convention, Matrices, Visits};
use crate::answer::{Layout, quote};
use crate::exam::{Exam, Rubric, Trial};
use crate::language::{Stop, runaway_review};
use crate::{Marks, Part};

pub(super) const ALLOCATION: &str = "allocation";
pub(super) const REACHABLE: &str = "reachable";
pub(super) const VISITED: &str = "visited";

const NO_ANSWER_LOSS_PERCENT: f64 = 50.0;
const MAX_NAMED_ARRAYS: usize = 3;
/// An empty class with a std::stack takes some memory too, but the same for every maze, and under
/// this.
const EMPTY_OBJECT_BYTES: usize = 1000;
/// Even at one bit a cell, so many more cells must take more memory.
const TELLING_CELLS: usize = 512;
/// A search that marks nothing gets only a few cases right by luck, and `print_visited` shows that
/// truly.
const LUCKY_CASES: usize = 4;
/// In the smallest mazes, hardly any cell but the start and the food is left to get wrong.
const CHANCE_OF_ONE_IN: usize = 3;
/// Output that cannot be read is quoted from a maze of about this size.
const QUOTED_CELLS: usize = 20;

/// What the build showed.
pub(super) struct Facts {
    pub(super) members: RatMembers,
    pub(super) allocation: Allocation,
    pub(super) has_stack_call: bool,
    /// Whether `isReachable` returns nothing.
    pub(super) has_no_answer: bool,
    /// Whether `print_visited` was left out because it does not compile.
    pub(super) print_is_broken: bool,
    pub(super) build_review: Vec<String>,
}

/// How the output of `print_visited` was read.
pub(super) struct PrintedMatrices<'a> {
    pub(super) cases: Vec<Matrices<'a>>,
    pub(super) layout: Layout,
    pub(super) convention: Convention,
}

/// The marks, with what is needed to explain them.
pub(super) struct Judgement<'a> {
    pub(super) marks: Marks,
    /// The runs that count, smallest first.
    pub(super) judged: Vec<&'a Ran<'a>>,
    pub(super) matrices: PrintedMatrices<'a>,
}

/// `forgiven` are the runs with zeroed memory and no check of reads, if those get more cases right.
pub(super) fn judge<'a>(
    exam: &Exam,
    facts: &Facts,
    runs: &'a [Ran<'a>],
    forgiven: Option<&'a [Ran<'a>]>,
) -> Judgement<'a> {
    let (rubric, members) = (&exam.rubric, &facts.members);
    let static_matrices = &facts.allocation.static_matrices;
    let mut review = facts.build_review.clone();
    let mut allocation_review = Vec::from_iter(facts.allocation.doubt.clone());
    let allocation = allocation(rubric, static_matrices, runs, &mut allocation_review);
    if rubric.counts(ALLOCATION) || rubric.static_array_costs_everything() {
        review.append(&mut allocation_review);
    }
    let judged = within_static_matrices(static_matrices, runs);
    review.extend(runaway_review(
        judged
            .iter()
            .map(|ran| (ran.trial.id.as_str(), ran.stop.as_ref())),
    ));

    let forgiven = forgiven.map(|runs| within_static_matrices(static_matrices, runs));
    let (mut search, counted) = judge_search(rubric, &judged, forgiven.as_deref());
    let (printing, matrices) =
        judge_printing(exam, counted, counted.iter().any(|ran| !ran.is_right()));
    let is_forgiven = forgiven
        .as_deref()
        .is_some_and(|runs| std::ptr::eq(runs, counted));
    if is_forgiven && counted.iter().any(|ran| !ran.is_right()) {
        review.push(
            "The answers depend on stray memory, and some are wrong even if it holds zeros.".into(),
        );
    }
    let has_print = members.print.found.is_some() && !facts.print_is_broken;
    if printing.is_unreadable && has_print && rubric.counts(VISITED) {
        review.push(unreadable_review(members.print.name(), counted));
    }
    let is_depth_first = printing.part.failed.is_empty() && stack::never_recurses(counted);
    if !facts.has_stack_call && !facts.allocation.has_other_array && !is_depth_first {
        review.push(
            "No stack was found in the code that `isReachable` runs, and the handout asks for one."
                .into(),
        );
    }
    if facts.has_no_answer {
        search = search.void("`isReachable` is void, so it gives no answer");
    }
    for member in [
        &members.class,
        &members.maze,
        &members.food,
        &members.reachable,
    ] {
        search = member.charge(search, &mut review);
    }
    let printing = if facts.print_is_broken {
        rubric.zero(VISITED, "`print_visited` does not build")
    } else {
        members.print.charge(printing.part, &mut review)
    };

    let mut parts = [allocation, search, printing];
    if !static_matrices.is_empty() && rubric.static_array_costs_everything() {
        parts = parts.map(|part| part.forfeit("a static array costs everything under this rubric"));
    }
    let mut marks = Marks::new(&exam.spec, parts.into());
    review.into_iter().for_each(|reason| marks.flag(reason));
    if judged.len() < runs.len() {
        let left_out = runs.len() - judged.len();
        marks.notes.push(format!(
            "{left_out} of the cases were too large for the static array, and cost nothing more."
        ));
    }
    Judgement {
        marks,
        judged,
        matrices,
    }
}

fn allocation(
    rubric: &Rubric,
    matrices: &[StaticMatrix],
    runs: &[Ran<'_>],
    review: &mut Vec<String>,
) -> Part {
    if let Some(first) = matrices.first() {
        review.extend(
            matrices
                .iter()
                .take(MAX_NAMED_ARRAYS)
                .map(|matrix| format!("{}.", matrix.description)),
        );
        return rubric
            .zero(ALLOCATION, &first.description)
            .caused_by("a matrix is a static array");
    }
    let alone: Vec<&Ran<'_>> = runs
        .iter()
        .filter(|ran| ran.trial.earlier.is_none())
        .collect();
    if let [smallest, .., largest] = alone[..]
        && largest.trial.cells() >= smallest.trial.cells() + TELLING_CELLS
        && smallest.trace.allocated < EMPTY_OBJECT_BYTES
        && alone
            .iter()
            .all(|ran| ran.stop.is_none() && ran.trace.allocated == smallest.trace.allocated)
    {
        review.push("No memory is allocated for the matrices, however large the maze.".into());
        return rubric.zero(ALLOCATION, "no matrix is allocated");
    }
    rubric.full(ALLOCATION, "the matrices are allocated dynamically")
}

/// A static matrix has cost `allocation`, so the mazes that are too large for it are left out,
/// unless all are.
fn within_static_matrices<'a>(matrices: &[StaticMatrix], runs: &'a [Ran<'a>]) -> Vec<&'a Ran<'a>> {
    let fits = |maze: &Maze| matrices.iter().all(|matrix| matrix.holds(maze.grid()));
    let within: Vec<&Ran<'_>> = runs
        .iter()
        .filter(|ran| ran.trial.mazes().all(fits))
        .collect();
    if within.is_empty() {
        runs.iter().collect()
    } else {
        within
    }
}

/// The part, and the runs that it comes from. A program that only trips over memory pays a fixed share for that, however many cases it spoils.
fn judge_search<'a, 'b>(
    rubric: &Rubric,
    judged: &'b [&'a Ran<'a>],
    forgiven: Option<&'b [&'a Ran<'a>]>,
) -> (Part, &'b [&'a Ran<'a>]) {
    let part_of = |runs: &[&Ran<'_>]| {
        let results: Vec<_> = runs.iter().map(|ran| (ran.trial, ran.outcome)).collect();
        reachable(rubric, &results)
    };
    let strict = part_of(judged);
    let Some(forgiven) = forgiven.filter(|_| !strict.failed.is_empty()) else {
        return (strict, judged);
    };
    let lenient = part_of(forgiven);
    let is_cured = lenient.failed.is_empty();
    let charged = rubric.charge_for_memory(lenient);
    if is_cured || charged.points > strict.points {
        (
            Part {
                failed: strict.failed,
                ..charged
            },
            forgiven,
        )
    } else {
        (strict, judged)
    }
}

/// Students and model bugs go through this same function.
pub(super) fn reachable(rubric: &Rubric, results: &[(&Trial, Outcome)]) -> Part {
    let part = rubric.by_group(
        REACHABLE,
        results
            .iter()
            .map(|&(trial, outcome)| (trial, outcome.is_right(trial))),
    );
    let says = |answer| {
        results
            .iter()
            .any(|&(_, outcome)| outcome == Outcome::Answer(answer))
    };
    let answers_wrongly = results
        .iter()
        .any(|&(trial, outcome)| outcome == Outcome::Answer(!trial.reachable));
    if says(true) != says(false) && answers_wrongly && results.len() > 1 {
        return part.forfeit(format!(
            "the answer is always {}, which earns nothing",
            says(true)
        ));
    }
    // It tells the two kinds of maze apart, so it does search. It only has no way to say no.
    let mut failures = results
        .iter()
        .filter(|(trial, outcome)| !outcome.is_right(trial));
    let only_lacks_no = says(true)
        && failures.all(|(trial, outcome)| {
            (!trial.reachable || trial.earlier.is_some()) && !matches!(outcome, Outcome::Answer(_))
        });
    let half = rubric
        .full(REACHABLE, "right wherever there is a path")
        .losing_at_least(
            NO_ANSWER_LOSS_PERCENT,
            "for giving no answer where there is none",
        );
    if only_lacks_no && half.points > part.points {
        return Part {
            failed: part.failed,
            ..half
        };
    }
    part
}

fn judge_printing<'a>(
    exam: &Exam,
    judged: &[&'a Ran<'a>],
    search_is_faulty: bool,
) -> (VisitedVerdict, PrintedMatrices<'a>) {
    // A `print_visited` that trips over the same thing as the search has been paid for there.
    let is_search_fault = |stop: &Stop| {
        judged
            .iter()
            .any(|ran| !ran.is_right() && ran.stop.as_ref() == Some(stop))
    };
    let answered: Vec<&Ran<'_>> = judged
        .iter()
        .copied()
        .filter(|ran| ran.is_right() && !ran.stop.as_ref().is_some_and(is_search_fault))
        .collect();
    let outputs: Vec<(&Maze, &str)> = answered
        .iter()
        .map(|ran| (&ran.trial.maze, ran.output()))
        .collect();
    let layout = visited::choose_layout(&outputs, exam.rules.order);
    let cases: Vec<Matrices<'_>> = outputs
        .iter()
        .map(|(maze, output)| Matrices::read(maze, output, layout))
        .collect();
    let trials = answered.iter().map(|ran| ran.trial);
    let verdict = visited_part(
        &exam.rubric,
        exam.rules.order,
        trials,
        &cases,
        search_is_faulty,
    );
    let convention = verdict.convention;
    (
        verdict,
        PrintedMatrices {
            cases,
            layout,
            convention,
        },
    )
}

pub(super) struct VisitedVerdict {
    pub(super) part: Part,
    convention: Convention,
    /// Whether most of the output is no matrix at all.
    is_unreadable: bool,
}

/// The cases are those answered rightly. A faulty search marks other cells than the handout's even
/// there, and has paid for that already, so then a matrix counts if some search could have marked it.
pub(super) fn visited_part<'a>(
    rubric: &Rubric,
    order: Order,
    trials: impl Iterator<Item = &'a Trial>,
    cases: &[Matrices<'_>],
    search_is_faulty: bool,
) -> VisitedVerdict {
    let mut fit = visited::best_fit(cases, |maze| Visits::of_search(maze, order));
    let is_unreadable = 2 * cases.iter().filter(|case| case.is_readable()).count() < cases.len();
    let excused = if search_is_faulty { LUCKY_CASES } else { 0 };
    let is_constant = fit.wrong() > excused && visited::is_constant(cases);
    let is_maze = fit.wrong() > 0 && visited::all_match(cases, Visits::whole_maze);
    if search_is_faulty && !is_constant && !is_maze {
        let plausible = visited::plausible_verdicts(cases);
        if 2 * plausible
            .iter()
            .filter(|&&is_plausible| is_plausible)
            .count()
            > cases.len()
        {
            fit.verdicts = fit
                .verdicts
                .iter()
                .zip(plausible)
                .map(|(&is_right, is_plausible)| is_right || is_plausible)
                .collect();
        }
    }

    let mut part = rubric.by_case(VISITED, trials.zip(fit.verdicts));
    if cases.is_empty() {
        part = part.forfeit("no case was answered rightly, so there is nothing to judge");
    } else if is_unreadable {
        part = part.forfeit("the output is not a matrix of the maze's size");
    } else if is_constant {
        part = part.forfeit("the matrix never shows a visited cell");
    } else if is_maze {
        part = part.forfeit("the matrix is the maze itself");
    } else if CHANCE_OF_ONE_IN * (cases.len() - part.failed.len()) < cases.len() {
        let summary = format!("{}, which any matrix gets by chance", part.summary);
        part = part.forfeit(summary);
    }
    VisitedVerdict {
        part,
        convention: fit.convention,
        is_unreadable,
    }
}

fn unreadable_review(print: &str, judged: &[&Ran<'_>]) -> String {
    let answered = judged.iter().filter(|ran| ran.is_right());
    let clearest = answered.min_by_key(|ran| {
        (
            ran.trace.printed.is_empty(),
            ran.trial.cells().abs_diff(QUOTED_CELLS),
        )
    });
    let ran = clearest.expect("some case was unreadable");
    let evidence = ran
        .stop
        .as_ref()
        .map_or_else(|| quote(&ran.trace.printed), |stop| format!("It {stop}."));
    format!(
        "The output of `{print}` cannot be read as a grid. The case is {}. {evidence}",
        ran.trial.id
    )
}

#[test]
fn answers_earn_their_share_unless_they_never_vary() {
    use Outcome::{Answer, OutOfRange, Runaway};
    let trials = ["..", "...", ".#.", ".##."].map(crate::fixtures::trial);
    let (yes, no) = (Answer(true), Answer(false));
    let table = [
        ([yes, yes, no, no], 60.0, ""),
        ([yes, no, no, no], 45.0, "..."),
        ([yes, yes, OutOfRange, Runaway], 30.0, ".#. .##."),
        ([yes, yes, yes, yes], 0.0, ".#. .##."),
        ([no, Runaway, no, no], 0.0, ".. ..."),
    ];
    let rubric = crate::fixtures::exam().rubric;
    for (outcomes, points, failed) in table {
        let part = reachable(&rubric, &trials.iter().zip(outcomes).collect::<Vec<_>>());
        assert_eq!(
            (part.points, part.failed.join(" ").as_str()),
            (points, failed),
            "{outcomes:?}"
        );
    }
}

#[test]
fn a_faulty_search_is_not_charged_again_for_its_matrix() {
    let exam = crate::fixtures::exam();
    let trial = crate::fixtures::trial("..#./#.#./#...");
    let table = [
        ("1100\n0100\n0111", false, 10.0),
        ("1100\n0000\n0111", false, 0.0),
        ("1100\n0100\n0000", true, 10.0),
        ("1010\n0101\n1010", true, 0.0),
        ("\u{1}\u{1}\0\0\n\0\u{1}\0\0\n\0\u{1}\u{1}\u{1}", false, 0.0),
        ("1101\n0101\n0111", true, 0.0),
        ("Done", true, 0.0),
    ];
    for (output, search_is_faulty, points) in table {
        let cases = [Matrices::read(&trial.maze, output, Layout::Characters)];
        let verdict = visited_part(
            &exam.rubric,
            exam.rules.order,
            [&trial].into_iter(),
            &cases,
            search_is_faulty,
        );
        assert_eq!(verdict.part.points, points, "{output}");
    }
}
