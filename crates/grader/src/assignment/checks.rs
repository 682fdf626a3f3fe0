//! The combinations of keys that have no meaning.

use mazegrade_core::{Assignment, GoalRule, Notation, Rules, StartRule};

use super::{Contract, Field, Piece, Question, Task, Template};

const DRIVER_ENDINGS: [&str; 6] = [".c", ".cpp", ".cc", ".cxx", ".java", ".py"];
const MOST_ARGUMENTS: usize = 8;

pub(super) struct Objection {
    /// The key whose line is shown.
    pub(super) key: &'static str,
    pub(super) message: String,
}

#[derive(Default)]
struct Objections(Vec<Objection>);

impl Objections {
    fn when(&mut self, is_wrong: bool, key: &'static str, message: impl Into<String>) {
        if is_wrong {
            let message = message.into();
            self.0.push(Objection { key, message });
        }
    }
}

pub(super) fn objections(rules: &Rules, task: &Task) -> Vec<Objection> {
    let mut found = Objections::default();
    let Notation { wall, open } = rules.notation;
    found.when(
        wall == open,
        "open",
        "`wall` and `open` are the same symbol; give both",
    );
    match task {
        Task::Handout { base, .. } => {
            for (key, symbol) in [("wall", wall), ("open", open)] {
                let is_rat = *base == Assignment::Rat;
                found.when(
                    is_rat && !symbol.is_ascii_digit(),
                    key,
                    "the rat's maze holds numbers, so this must be a digit",
                );
                let is_taken = !symbol.is_ascii() || "xX".contains(symbol);
                found.when(
                    !is_rat && is_taken,
                    key,
                    "this must be an ASCII symbol other than x, which marks the path",
                );
            }
        }
        Task::Own(contract) => {
            maze(rules, &mut found);
            symbols(rules, contract, &mut found);
            input(rules, contract, &mut found);
            output(rules, contract, &mut found);
        }
    }
    found.0
}

/// Whether an `assignment.toml` with these keys would be taken.
pub fn is_coherent(rules: &Rules, contract: &Contract) -> bool {
    objections(rules, &Task::Own(Box::new(contract.clone()))).is_empty()
}

fn maze(rules: &Rules, found: &mut Objections) {
    let is_walled = rules.promises.walled;
    let has_corner = rules.start == StartRule::Corner || rules.goal == GoalRule::Corner;
    found.when(
        is_walled && has_corner,
        "promise",
        "a corner lies in the ring of walls; give `start` and `goal`, or drop `walled`",
    );
    let needs_three = is_walled || rules.start == StartRule::Left;
    found.when(
        needs_three && rules.size[1] < 3,
        "size",
        "these mazes need at least 3 rows",
    );
}

fn symbols(rules: &Rules, contract: &Contract, found: &mut Objections) {
    let Notation { wall, open } = rules.notation;
    let [start, goal] = rules.markers();
    let mut used = vec![wall, open];
    let shows_grid = contract.output.has(Field::Grid);
    let mark = Some(contract.mark).filter(|&mark| shows_grid && mark != open);
    for (key, symbol) in [
        ("start", start),
        ("goal", goal),
        ("mark", mark),
        ("tried", contract.tried),
    ] {
        if let Some(symbol) = symbol {
            found.when(
                used.contains(&symbol),
                key,
                format!("`{key}` is `{symbol}`, which has another meaning; give another"),
            );
            used.push(symbol);
        }
    }
    let is_ambiguous = contract
        .separator
        .contains(|symbol| used.contains(&symbol) && symbol != ' ');
    found.when(
        is_ambiguous || contract.separator.contains('\n'),
        "separator",
        "the separator cannot have a cell's symbol or a line break",
    );
}

fn input(rules: &Rules, contract: &Contract, found: &mut Objections) {
    let has = |field| contract.input.has(field) || contract.args.iter().any(|it| it.has(field));
    found.when(!has(Field::Grid), "input", "`input` needs {grid}");
    let lacks_start = !has(Field::StartRow) || !has(Field::StartCol);
    found.when(
        rules.start == StartRule::Anywhere && lacks_start,
        "input",
        "the start may be anywhere, so `input` needs {start_row} and {start_col}",
    );
    let lacks_goal = !has(Field::GoalRow) || !has(Field::GoalCol);
    found.when(
        rules.goal == GoalRule::Cell && lacks_goal,
        "input",
        "the goal may be anywhere, so `input` needs {goal_row} and {goal_col}",
    );
    let names_goal = has(Field::GoalRow) || has(Field::GoalCol);
    found.when(
        rules.goal == GoalRule::Exit && names_goal,
        "input",
        "any exit will do, so there is no {goal_row} or {goal_col}; give `goal = \"anywhere\"`",
    );
    found.when(
        contract.first_index > 1,
        "first_index",
        "`first_index` is 0 or 1",
    );
    found.when(
        contract.args.len() > MOST_ARGUMENTS,
        "args",
        format!("there can be at most {MOST_ARGUMENTS} arguments"),
    );
    let driver = contract
        .driver
        .as_ref()
        .map(|driver| driver.path.to_lowercase());
    let is_foreign =
        driver.is_some_and(|path| !DRIVER_ENDINGS.iter().any(|ending| path.ends_with(ending)));
    found.when(
        is_foreign,
        "driver",
        format!(
            "a driver's name ends in one of {}",
            DRIVER_ENDINGS.join(" ")
        ),
    );
}

fn output(rules: &Rules, contract: &Contract, found: &mut Objections) {
    let Contract {
        question,
        output,
        no_path,
        cell,
        ..
    } = contract;
    let has_any = |fields: &[Field]| fields.iter().any(|&field| output.has(field));
    let shows_path = has_any(&[Field::Moves, Field::Path, Field::Grid]);
    let shows_length = has_any(&[Field::Steps, Field::Cells]);
    let is_one_path = contract.is_ordered || rules.promises.one_path;
    let (fits, need) = match question {
        Question::Reachable => (
            !shows_path && !shows_length,
            "`reachable` is answered in fixed words, such as \"YES\"; for more, use `answer = \"path\"` or \"shortest\"",
        ),
        Question::Count => (
            output.has(Field::Count) && !shows_path && !shows_length,
            "`count` is answered with {count}, and no path or length",
        ),
        Question::Shortest => (
            shows_path || shows_length,
            "`shortest` is answered with {steps}, {cells}, {moves}, {path} or {grid}",
        ),
        Question::Path => (
            shows_path || shows_length && is_one_path,
            "a path is shown with {moves}, {path} or {grid}; for a length alone, use `answer = \"shortest\"`",
        ),
        Question::All => (
            shows_path,
            "each path is shown with {moves}, {path} or {grid}",
        ),
    };
    found.when(!fits, "output", need);
    found.when(
        *question != Question::Count && output.has(Field::Count),
        "output",
        "{count} goes only with `answer = \"count\"`; {any} skips a number",
    );
    found.when(
        rules.moves.has_diagonals() && output.has(Field::Moves),
        "output",
        "{moves} has no letters for diagonal moves; use {path} or {grid}",
    );
    let takes_order = matches!(question, Question::Path | Question::All);
    found.when(
        contract.is_ordered && !takes_order,
        "order",
        "`order` goes only with `answer = \"path\"` or \"all\"; remove it",
    );
    let needs_no_path = *question != Question::Count && !rules.promises.solvable;
    found.when(
        needs_no_path && no_path.is_none(),
        "output",
        "missing key `no_path`; say what is printed when there is no path, or promise `solvable`",
    );
    found.when(
        *question == Question::Reachable && rules.promises.solvable,
        "promise",
        "every answer would be yes; drop this promise",
    );
    let words = |template: &Template| {
        template
            .fill(|field| field.name().into())
            .to_lowercase()
            .split_whitespace()
            .collect::<String>()
    };
    let is_same = no_path
        .as_ref()
        .is_some_and(|it| words(it) == words(output));
    found.when(
        is_same && !output.has(Field::Grid),
        "no_path",
        "`no_path` cannot be told from `output`",
    );
    found.when(
        words(output).is_empty() || output.0 == [Piece::Field(Field::Any)],
        "output",
        "`output` needs some text",
    );
    found.when(
        !cell.has(Field::Row) || !cell.has(Field::Col),
        "cell",
        "`cell` needs {row} and {col}",
    );
    for (key, template) in [("output", output), ("cell", cell)] {
        let run_together = |pair: &[Piece]| matches!(pair, [Piece::Field(a), Piece::Field(b)] if a.is_number() && b.is_number());
        found.when(
            template.0.windows(2).any(run_together),
            key,
            "two numbers need something between them",
        );
    }
}
