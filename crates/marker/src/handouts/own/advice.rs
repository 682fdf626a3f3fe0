//! For an author whose model solution loses points: the key of `assignment.toml` that is to blame.

use std::collections::BTreeSet;

use anyhow::Result;
use mazegrade_core::{Direction, Moves, Notation, Promises, Rules, all_orders};
use mazegrade_grader::assignment::{Contract, Field, Key, Piece, Question, Template, is_coherent};
use mazegrade_grader::text::excerpt;

use super::fairness::is_large;
use super::runner::{Ran, Runner};
use crate::answer::question::Asked;

/// The assignment with one key changed.
struct Alternative {
    /// The change, to follow "with".
    change: String,
    rules: Rules,
    contract: Contract,
}

pub(super) fn for_author(runner: &mut Runner<'_>, runs: &[Ran<'_>]) -> Result<Option<String>> {
    let mut small: Vec<&Ran<'_>> = runs.iter().filter(|ran| !is_large(ran.trial)).collect();
    let change = if small.iter().all(|ran| ran.verdict.passes()) {
        let side = |ran: &Ran<'_>| {
            ran.trial
                .maze
                .grid()
                .rows()
                .max(ran.trial.maze.grid().cols())
        };
        let failed = runs
            .iter()
            .filter(|ran| !ran.verdict.passes())
            .map(side)
            .min();
        failed
            .map(|side| format!("a `size` below {side}, or `large = 0` among the rubric's [parts]"))
    } else {
        // Most alternatives then fail at once.
        small.sort_by_key(|ran| ran.verdict.passes());
        let mut fitting = None;
        for alternative in alternatives(&runner.exam.rules, runner.exam.contract(), &small) {
            if passes_under(runner, &alternative, &small)? {
                fitting = Some(alternative.change);
                break;
            }
        }
        fitting
    };
    Ok(change.map(|change| format!("If this is your model solution, it would pass with {change}. After a change to assignment.toml, write the cases again.")))
}

fn passes_under(
    runner: &mut Runner<'_>,
    alternative: &Alternative,
    runs: &[&Ran<'_>],
) -> Result<bool> {
    let (
        exam,
        Alternative {
            rules, contract, ..
        },
    ) = (runner.exam, alternative);
    let mut judged = 0;
    for ran in runs {
        let maze = &ran.trial.maze;
        let Some(key) = rules
            .broken_by(maze)
            .is_none()
            .then(|| Key::of(rules, contract, maze).ok())
            .flatten()
        else {
            continue;
        };
        let asked = Asked {
            rules,
            contract,
            maze,
            key: &key,
        };
        if !asked
            .judge(&contract.right_output(rules, maze, &key))
            .passes()
        {
            continue;
        }
        let invocation = contract.invocation(rules, maze);
        let output = if invocation == exam.contract().invocation(&exam.rules, maze) {
            ran.stop.is_none().then(|| ran.output.clone())
        } else {
            runner.output_for(&invocation)?
        };
        if !output.is_some_and(|output| asked.judge(&output).passes()) {
            return Ok(false);
        }
        judged += 1;
    }
    // A rule that leaves next to no case proves nothing.
    Ok(judged * 10 >= runs.len())
}

/// What the program printed last on each maze that it failed.
fn last_lines<'a>(runs: &'a [&Ran<'_>]) -> impl Iterator<Item = (&'a Ran<'a>, &'a str)> {
    let failed = runs.iter().filter(|ran| !ran.verdict.passes());
    failed.filter_map(|ran| Some((*ran, ran.output.trim_end().lines().last()?.trim())))
}

fn alternatives(rules: &Rules, contract: &Contract, runs: &[&Ran<'_>]) -> Vec<Alternative> {
    let mut all = Vec::new();
    let mut add = |change: &str, edit: &dyn Fn(&mut Rules, &mut Contract)| {
        let mut alternative = Alternative {
            change: change.into(),
            rules: *rules,
            contract: contract.clone(),
        };
        edit(&mut alternative.rules, &mut alternative.contract);
        all.extend(Some(alternative).filter(|it| is_coherent(&it.rules, &it.contract)));
    };
    let length = if contract.output.has(Field::Steps) {
        "{cells} in place of {steps}"
    } else {
        "{steps} in place of {cells}"
    };
    add(&format!("{length} in `output`"), &|_, it| {
        it.output = it.output.with_swapped(Field::Steps, Field::Cells)
    });
    let other_index = 1 - contract.first_index;
    add(&format!("`first_index = {other_index}`"), &|_, it| {
        it.first_index = other_index
    });
    add("`wall` and `open` swapped", &|it, contract| {
        let Notation { wall, open } = it.notation;
        it.notation = Notation {
            wall: open,
            open: wall,
        };
        if contract.mark == open {
            contract.mark = wall;
        }
    });
    add("{row} and {col} swapped in `cell`", &|_, it| {
        it.cell = it.cell.with_swapped(Field::Row, Field::Col)
    });
    add("{rows} and {cols} swapped in `input`", &|_, it| {
        it.input = it.input.with_swapped(Field::Rows, Field::Cols)
    });
    add(
        "each position's row and column swapped in `input`",
        &|_, it| {
            it.input = it
                .input
                .with_swapped(Field::StartRow, Field::StartCol)
                .with_swapped(Field::GoalRow, Field::GoalCol);
        },
    );
    for separator in ["", " ", ","] {
        add(&format!("`separator = \"{separator}\"`"), &|_, it| {
            it.separator = separator.into()
        });
    }
    let failed = runs.iter().filter(|ran| !ran.verdict.passes());
    let printed: BTreeSet<char> = failed
        .flat_map(|ran| ran.output.chars())
        .filter(char::is_ascii_graphic)
        .collect();
    for symbol in printed
        .into_iter()
        .filter(|_| contract.output.has(Field::Grid))
    {
        add(&format!("`mark = \"{symbol}\"`"), &|_, it| it.mark = symbol);
        add(&format!("`tried = \"{symbol}\"`"), &|_, it| {
            it.tried = Some(symbol)
        });
    }
    if let Some((_, words)) = last_lines(runs).find(|(ran, _)| !ran.trial.reachable) {
        add(
            &format!("`no_path = {:?}`", excerpt(words, 60)),
            &|_, it| it.no_path = Some(Template(vec![Piece::Text(words.into())])),
        );
    }
    add("{any} at the end of `output` and `no_path`", &|_, it| {
        let is_said = |template: &&mut Template| !template.0.is_empty();
        for template in [Some(&mut it.output), it.no_path.as_mut()]
            .into_iter()
            .flatten()
            .filter(is_said)
        {
            template.0.push(Piece::Field(Field::Any));
        }
    });
    let down_and_right = Moves::of([Direction::Down, Direction::Right]);
    for (name, moves) in [
        ("4", Moves::FOUR),
        ("8", Moves::EIGHT),
        ("\"DR\"", down_and_right),
    ] {
        add(&format!("`moves = {name}`"), &|it, _| it.moves = moves);
    }
    for order in all_orders().filter(|_| contract.is_ordered) {
        let letters: String = order
            .into_iter()
            .filter(|&way| rules.moves.has(way))
            .map(Direction::letter)
            .collect();
        add(&format!("`order = \"{letters}\"`"), &|it, _| {
            it.order = order
        });
    }
    add("no `order`", &|_, it| it.is_ordered = false);
    if contract.question == Question::Shortest
        && [Field::Moves, Field::Path, Field::Grid]
            .iter()
            .any(|&field| contract.output.has(field))
    {
        add("`answer = \"path\"`", &|_, it| it.question = Question::Path);
    }
    let promises = rules.promises;
    for (name, promises) in [
        (
            "open-ends",
            Promises {
                open_ends: true,
                ..promises
            },
        ),
        (
            "square",
            Promises {
                square: true,
                ..promises
            },
        ),
        (
            "solvable",
            Promises {
                solvable: true,
                ..promises
            },
        ),
    ] {
        add(&format!("\"{name}\" in `promise`"), &|it, _| {
            it.promises = promises
        });
    }
    add("a `size` from 2", &|it, _| it.size[0] = it.size[0].max(2));
    all
}
