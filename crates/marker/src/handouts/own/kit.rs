//! What a student's own run of a maze must print: every right answer, as patterns.

use mazegrade_core::routes::{self, Route};
use mazegrade_core::{Direction, Pos};
use mazegrade_grader::assignment::{Field, Piece, Question, Template};

use super::runtimes::source_of;
use crate::answer::question::Asked;
use crate::exam::{Exam, Trial};
use crate::selftest::pattern::{
    GAP, LISTING_BUDGET, MOST_ANSWERS, Rule, SPACE, any_of, in_any_case, literal,
};
use crate::selftest::{Harness, Sample};
use crate::{Counterexample, SourceFile};

/// Patterns for more cells than this, in all, are too slow for `grep`.
const MOST_LISTED_CELLS: usize = 8000;
/// What comes before an answer that begins with a word or a number.
const BOUNDARY: &str = "[^a-zA-Z0-9-]";

pub(super) fn starter(exam: &Exam) -> Vec<SourceFile> {
    exam.contract().provided.iter().map(source_of).collect()
}

pub(super) fn harness(exam: &Exam) -> Harness {
    Harness {
        driver: exam.contract().driver.as_ref().map(source_of),
        provided: starter(exam),
        checks_memory: false,
    }
}

pub(super) fn sample(exam: &Exam, trial: &Trial, _: Option<&Counterexample>) -> Sample {
    let (contract, key) = (exam.contract(), exam.key(trial));
    let invocation = contract.invocation(&exam.rules, &trial.maze);
    Sample {
        input: invocation.input,
        args: invocation.args,
        right_output: contract.right_output(&exam.rules, &trial.maze, &key),
        rules: rules(Asked::of(exam, trial, &key)),
    }
}

fn at_the_end(answer: &str) -> String {
    format!("{answer}{GAP}$")
}

fn rules(asked: Asked<'_>) -> Vec<Rule> {
    let contract = asked.contract;
    let is_solvable = asked.key.fewest_cells.is_some();
    let no_path = contract.no_path.as_ref();
    let (right, rival) = match no_path.filter(|_| !is_solvable) {
        Some(words) => (words, Some(&contract.output)),
        None => (&contract.output, no_path),
    };
    if squashed(right).is_empty() {
        return vec![Rule::Lacks(at_the_end(&whole(
            asked,
            &contract.output,
            None,
        )))];
    }
    let mut rules = match right_routes(asked) {
        None => vec![
            Rule::Has(at_the_end(&whole(asked, right, None))),
            Rule::Undecided,
        ],
        Some(routes) if is_solvable && contract.question == Question::All => {
            listing(asked, &routes)
        }
        Some(routes) => {
            let answers = routes.iter().map(|route| whole(asked, right, Some(route)));
            vec![Rule::Has(at_the_end(&any_of(answers)))]
        }
    };
    // `No Path Found!` ends with `Path Found!`.
    if let Some(rival) = rival.filter(|rival| {
        squashed(rival) != squashed(right) && squashed(rival).ends_with(&squashed(right))
    }) {
        rules.push(Rule::Lacks(at_the_end(&whole(asked, rival, None))));
    }
    rules
}

fn squashed(template: &Template) -> String {
    let text = template.fill(|field| field.name().into()).to_lowercase();
    text.split_whitespace().collect()
}

/// Every path that a right answer may show. Nothing if there are too many to list.
fn right_routes(asked: Asked<'_>) -> Option<Vec<Route>> {
    let Asked {
        contract,
        key,
        maze,
        rules,
    } = asked;
    let shows = |fields: &[Field]| fields.iter().any(|&field| contract.output.has(field));
    let shows_cells = shows(&[Field::Path, Field::Moves, Field::Grid]);
    let has_choice = match contract.question {
        Question::Path => {
            !contract.is_ordered && (shows_cells || shows(&[Field::Steps, Field::Cells]))
        }
        Question::Shortest => shows_cells,
        Question::Reachable | Question::Count | Question::All => false,
    };
    let mut routes = match key.fewest_cells {
        None => vec![Route::new()],
        Some(_) if has_choice => routes::every(maze, rules.moves, LISTING_BUDGET)?,
        Some(_) => key.routes.clone(),
    };
    if contract.question == Question::Shortest {
        routes.retain(|route| route.len() == key.fewest_cells.unwrap_or(0));
    }
    let size = |route: &Route| match (shows(&[Field::Grid]), shows_cells) {
        (true, _) => maze.grid().area(),
        (false, true) => route.len(),
        (false, false) => 0,
    };
    (routes.len() <= MOST_ANSWERS && routes.iter().map(size).sum::<usize>() <= MOST_LISTED_CELLS)
        .then_some(routes)
}

/// Each path once, and no other before them.
fn listing(asked: Asked<'_>, routes: &[Route]) -> Vec<Rule> {
    let output = &asked.contract.output;
    let any_answer = format!("({SPACE}{})", pattern(asked, output, None));
    if asked.contract.is_ordered || routes.len() == 1 {
        let in_order = routes
            .iter()
            .map(|route| format!("{SPACE}{}", pattern(asked, output, Some(route))));
        let in_order = at_the_end(&in_order.collect::<String>());
        return vec![
            Rule::Lacks(format!("{any_answer}{in_order}")),
            Rule::Has(in_order),
        ];
    }
    let times = |count: usize| at_the_end(&format!("{any_answer}{{{count}}}"));
    let each = routes
        .iter()
        .map(|route| Rule::Has(format!("{}[ \t]", whole(asked, output, Some(route)))));
    each.chain([
        Rule::Has(times(routes.len())),
        Rule::Lacks(times(routes.len() + 1)),
    ])
    .collect()
}

/// An answer that does not begin inside a word or a number.
fn whole(asked: Asked<'_>, template: &Template, route: Option<&[Pos]>) -> String {
    let begins_with_word = match template.0.first() {
        Some(Piece::Text(text)) => text.trim_start().starts_with(char::is_alphanumeric),
        Some(Piece::Field(field)) => ![Field::Any, Field::Grid, Field::Path].contains(field),
        None => false,
    };
    let boundary = if begins_with_word { BOUNDARY } else { "" };
    format!("{boundary}{}", pattern(asked, template, route))
}

/// The answer that shows this route. With none, it is any answer of that form.
fn pattern(asked: Asked<'_>, template: &Template, route: Option<&[Pos]>) -> String {
    let number =
        |of: fn(&[Pos]) -> usize| route.map_or("[0-9]+".into(), |route| of(route).to_string());
    join(template, |field| match field {
        Field::Steps => number(|route| route.len().saturating_sub(1)),
        Field::Cells => number(<[Pos]>::len),
        Field::Count => asked.key.count.to_string(),
        Field::Moves => moves(asked, route),
        Field::Path => path(asked, route),
        Field::Grid => grid(asked, route),
        _ => format!("({BOUNDARY}.*)?"),
    })
}

/// White space is free, but two fields need some between them.
fn join(template: &Template, field_pattern: impl Fn(Field) -> String) -> String {
    let mut text = String::new();
    let mut follows_field = false;
    for piece in &template.0 {
        let (next, is_field) = match piece {
            Piece::Text(fixed) => (words(fixed), false),
            Piece::Field(field) => (
                field_pattern(*field),
                ![Field::Any, Field::Grid].contains(field),
            ),
        };
        if next.is_empty() {
            continue;
        }
        if !text.is_empty() {
            text += if follows_field && is_field {
                SPACE
            } else {
                GAP
            };
        }
        text += &next;
        follows_field = is_field;
    }
    text
}

fn words(text: &str) -> String {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    symbols.map(in_any_case).collect::<Vec<_>>().join(GAP)
}

fn moves(asked: Asked<'_>, route: Option<&[Pos]>) -> String {
    let Some(route) = route else {
        return "[UDLRudlr]+".into();
    };
    let ways = route
        .windows(2)
        .filter_map(|pair| Direction::between(pair[0], pair[1]));
    let letters: Vec<String> = ways.map(|way| in_any_case(way.letter())).collect();
    letters.join(if asked.contract.question == Question::All {
        ""
    } else {
        GAP
    })
}

fn path(asked: Asked<'_>, route: Option<&[Pos]>) -> String {
    let contract = asked.contract;
    let cell = |pos: &Pos| {
        let index = |field| {
            if field == Field::Row {
                pos.row
            } else {
                pos.col
            }
        };
        join(&contract.cell, |field| {
            (index(field) + contract.first_index).to_string()
        })
    };
    let between = match words(&contract.between) {
        words if !words.is_empty() => format!("{GAP}{words}{GAP}"),
        _ if matches!(contract.cell.0.last(), Some(Piece::Field(_))) => SPACE.into(),
        _ => GAP.into(),
    };
    match route {
        Some(route) => route.iter().map(cell).collect::<Vec<_>>().join(&between),
        None => {
            let any_cell = join(&contract.cell, |_| "[0-9]+".into());
            format!("{}({between}{any_cell})*", cell(&asked.maze.start()))
        }
    }
}

fn grid(asked: Asked<'_>, route: Option<&[Pos]>) -> String {
    let Asked {
        rules,
        contract,
        maze,
        ..
    } = asked;
    let (grid, notation) = (maze.grid(), rules.notation);
    if grid.area() > MOST_LISTED_CELLS {
        return ".*".into();
    }
    let on_path = grid.with_only(route.unwrap_or_default().iter().copied());
    let off_path = if contract.mark == notation.open {
        notation.wall
    } else {
        notation.open
    };
    let [start_marker, goal_marker] = rules.markers();
    let symbols = |pos: Pos| -> Vec<char> {
        let is_end = pos == maze.start() || route.and_then(<[Pos]>::last) == Some(&pos);
        let marker = start_marker
            .filter(|_| pos == maze.start())
            .or(goal_marker.filter(|_| maze.is_goal(pos)));
        let mut symbols = Vec::from_iter(marker);
        if !grid.is_open(pos) {
            symbols.push(notation.wall);
        } else if on_path.contains(pos) && !is_end {
            symbols.push(contract.mark);
        } else {
            symbols.push(off_path);
            symbols.extend(contract.tried);
            symbols.extend((is_end || route.is_none()).then_some(contract.mark));
        }
        symbols
    };
    // Where a space is a cell, the rows are lines, and the spaces at their ends may be missing.
    let has_spaces = [notation.wall, notation.open, contract.mark].contains(&' ');
    let separator = match words(&contract.separator) {
        _ if has_spaces => contract.separator.chars().map(literal).collect(),
        words if words.is_empty() => GAP.to_owned(),
        words => format!("{GAP}({words}{GAP})?"),
    };
    let row = |row| {
        let cells: Vec<Vec<char>> = (0..grid.cols())
            .map(|col| symbols(Pos::new(row, col)))
            .collect();
        let visible = cells
            .iter()
            .rposition(|cell| !cell.contains(&' '))
            .map_or(0, |last| last + 1);
        let piece = |(col, cell): (usize, &Vec<char>)| {
            let before = if col == 0 { "" } else { &separator };
            let piece = format!("{before}{}", any_of(cell.iter().copied().map(literal)));
            if col < visible {
                piece
            } else {
                format!("({piece})?")
            }
        };
        cells.iter().enumerate().map(piece).collect::<String>()
    };
    let rows: Vec<String> = (0..grid.rows()).map(row).collect();
    rows.join(if has_spaces { " *\t" } else { &separator })
}
