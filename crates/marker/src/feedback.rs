//! Marks as plain text for a student: the most useful thing first, in lines that survive e-mail.

use mazegrade_grader::text::{count, excerpt, indent, printable};

use crate::marks::{Drawing, MazeRecord};
use crate::{Counterexample, Marks, Part, Status, Transcript};

const WIDTH: usize = 78;
/// A maze with a longer side is not drawn.
const MAX_DRAWN_SIDE: usize = 24;
/// Three drawings of a wider maze do not fit side by side.
const MAX_SIDE_OF_THREE: usize = 12;
const MAX_NAMED_CASES: usize = 2;

/// The name under which a counterexample's case file is saved.
pub const CASE_FILE: &str = "counterexample.toml";

/// Breaks between words, and indents every line after the first by `hang`.
fn wrap(text: &str, hang: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let line = lines.last_mut().expect("never empty");
        match line.chars().count() {
            0 => *line += word,
            length if length + 1 + word.chars().count() <= WIDTH => *line += &format!(" {word}"),
            _ => lines.push(" ".repeat(hang) + word),
        }
    }
    lines.join("\n") + "\n"
}

/// The score in a line.
pub fn headline(marks: &Marks) -> String {
    match (marks.score, marks.status) {
        (None, _) => "No mark: this is a fault of the grader, not of the submission.".into(),
        (Some(score), Status::Review) => {
            format!("Score: {score} of {} (for review by a person)", marks.max)
        }
        (Some(score), _) => format!("Score: {score} of {}", marks.max),
    }
}

/// The whole message.
pub fn text(marks: &Marks) -> String {
    let mut text = headline(marks) + "\n";
    let hint = marks.hint.iter().map(|hint| format!("Hint: {hint}"));
    let review = marks.review.iter().map(|reason| {
        if marks.score.is_some() {
            format!("Review: {reason}")
        } else {
            reason.clone()
        }
    });
    for sentence in marks
        .diagnosis
        .iter()
        .cloned()
        .chain(hint)
        .chain(review)
        .chain(marks.adjustments.iter().cloned())
    {
        text += &wrap(&sentence, 2);
    }
    text.extend(
        marks
            .counterexample
            .iter()
            .map(|example| format!("\n{}", counterexample(example))),
    );
    if !marks.parts.is_empty() {
        text.push('\n');
    }
    // Beside a drawing, the parts that lost nothing share a line, so that the message fits on a
    // screen.
    let (brief, detailed): (Vec<_>, Vec<_>) = marks
        .parts
        .iter()
        .partition(|part| marks.counterexample.is_some() && part.points == part.max);
    text.extend(detailed.into_iter().map(part));
    let brief: Vec<String> = brief
        .iter()
        .map(|part| format!("{} {}/{}", part.id, part.points, part.max))
        .collect();
    text.extend((!brief.is_empty()).then(|| wrap(&brief.join(", "), 2)));
    text.extend(
        marks
            .notes
            .iter()
            .map(|note| wrap(&format!("Note: {note}"), 2)),
    );
    text
}

/// How to run the counterexample again, given the command that runs [`CASE_FILE`].
pub fn replay(marks: &Marks, command: &str) -> String {
    // With the exact input, nobody needs a case file.
    let example = marks
        .counterexample
        .as_ref()
        .filter(|it| it.transcript.is_none());
    example.map_or(String::new(), |example| {
        let case = indent(&example.case_file, "  ");
        format!("\nTo replay it, save the lines below as {CASE_FILE} and run\n{command}\n{case}")
    })
}

fn part(part: &Part) -> String {
    let points = format!("{}/{}", part.points, part.max);
    let head = format!("{:<11}{points:>8}  ", part.id);
    wrap(&format!("{head}{}", part_details(part)), 2)
}

/// A part's summary, with its first failed cases.
pub fn part_details(part: &Part) -> String {
    let named: Vec<String> = part
        .failed
        .iter()
        .take(MAX_NAMED_CASES)
        .map(|id| printable(id))
        .collect();
    match part.failed.len() - named.len() {
        _ if named.is_empty() => part.summary.clone(),
        0 => format!("{}. Failed: {}", part.summary, named.join(", ")),
        more => format!(
            "{}. Failed: {} and {more} more",
            part.summary,
            named.join(", ")
        ),
    }
}

/// The size of a counterexample, and its ends unless the input shows them.
pub fn heading(example: &Counterexample) -> String {
    let mut whole = describe(&example.maze);
    // The drawing has `F` there, whatever the cell is.
    let cell = |[row, col]: [usize; 2]| example.maze.maze.get(row)?.chars().nth(col);
    if example
        .maze
        .goal
        .is_some_and(|food| cell(food) != cell(example.maze.start))
    {
        whole += ", which is a wall";
    }
    match (&example.transcript, whole.split_once(',')) {
        (Some(_), Some((size, _))) => size.to_owned(),
        _ => whole,
    }
}

/// The input, a right output and the program's own, each cut to a few lines under its caption.
pub fn panels(transcript: &Transcript) -> [(String, Vec<String>); 3] {
    const MOST_LINES: usize = 14;
    let clip = |text: &str, keeps_end: bool| {
        let lines: Vec<&str> = text.trim_end_matches(['\n', '\r']).lines().collect();
        let hidden = lines.len().saturating_sub(MOST_LINES);
        let kept = if keeps_end {
            &lines[hidden..]
        } else {
            &lines[..lines.len() - hidden]
        };
        let mut shown: Vec<String> = kept.iter().map(|line| excerpt(line, WIDTH - 6)).collect();
        if hidden > 0 {
            shown.insert(
                if keeps_end { 0 } else { MOST_LINES },
                format!("({})", count(hidden, "more line")),
            );
        } else if shown.is_empty() {
            shown.push("(nothing)".into());
        }
        shown
    };
    let Transcript {
        arguments,
        file,
        input,
        expected,
        actual,
    } = transcript;
    let mut caption = file
        .as_ref()
        .map_or("Input".into(), |file| format!("Input, in {file}"));
    if !arguments.is_empty() {
        caption += &format!(" (arguments: {arguments})");
    }
    [
        (caption, clip(input, false)),
        ("One right output".into(), clip(expected, false)),
        ("Your output".into(), clip(actual, true)),
    ]
}

/// The size, start and food of a maze.
pub fn describe(record: &MazeRecord) -> String {
    let [row, col] = record.start;
    let ends = record
        .goal
        .map_or(format!("entry ({row},{col})"), |[x, y]| {
            format!("start ({row},{col}), food ({x},{y})")
        });
    format!(
        "{} x {}, {ends}",
        record.maze.len(),
        record.maze.first().map_or(0, |row| row.chars().count())
    )
}

/// Whether a maze is small enough to draw.
pub fn is_drawn(record: &MazeRecord) -> bool {
    let cols = record.maze.first().map_or(0, |row| row.chars().count());
    record.maze.len().max(cols) <= MAX_DRAWN_SIDE
}

/// The maze with `S` on its start and `F` on its food.
pub fn with_ends(record: &MazeRecord) -> Drawing {
    let mut rows = record.maze.clone();
    let ends = record
        .goal
        .map(|food| (food, 'F'))
        .into_iter()
        .chain([(record.start, 'S')]);
    for ([row, col], letter) in ends {
        let cells = rows[row].chars().enumerate();
        rows[row] = cells
            .map(|(at, cell)| if at == col { letter } else { cell })
            .collect();
    }
    Drawing {
        rows,
        ..Drawing::words("Maze")
    }
}

fn counterexample(example: &Counterexample) -> String {
    let mut text = wrap(
        &format!(
            "The smallest maze found that fails `{}`: {}",
            example.part,
            heading(example)
        ),
        2,
    );
    if let Some(earlier) = &example.earlier {
        text += &wrap(
            &format!(
                "It fails only after another object has solved a maze of {}.",
                describe(earlier)
            ),
            2,
        );
    }
    if let Some(transcript) = &example.transcript {
        let columns = panels(transcript).map(|(caption, lines)| [vec![caption], lines].concat());
        let beside = in_columns(&columns);
        if beside.lines().all(|line| line.chars().count() <= WIDTH) {
            text += &beside;
        } else {
            text.extend(columns.iter().map(|lines| {
                format!(
                    "  {}:\n{}",
                    lines[0],
                    indent(&lines[1..].join("\n"), "    ")
                )
            }));
        }
    } else if is_drawn(&example.maze) {
        let maze = with_ends(&example.maze);
        let drawings = [&maze, &example.expected, &example.actual];
        text += &side_by_side(
            &drawings[usize::from(example.maze.maze[0].chars().count() > MAX_SIDE_OF_THREE)..],
        );
        text += &wrap(&format!("({})", example.legend), 2);
    }
    text + &wrap(&example.problem, 0)
}

fn side_by_side(drawings: &[&Drawing]) -> String {
    let spaced = |row: &String| row.chars().flat_map(|cell| [cell, ' ']).collect::<String>();
    let column = |drawing: &&Drawing| {
        [drawing.caption.clone()]
            .into_iter()
            .chain(drawing.rows.iter().map(spaced))
            .collect::<Vec<_>>()
    };
    in_columns(&drawings.iter().map(column).collect::<Vec<_>>())
}

fn in_columns(columns: &[Vec<String>]) -> String {
    let line = |index: usize| {
        let cells = columns.iter().map(|column| {
            let width = column
                .iter()
                .map(|line| line.trim_end().chars().count())
                .max()
                .unwrap_or(0)
                + 3;
            format!(
                "{:width$}",
                column.get(index).map_or("", |line| line.trim_end())
            )
        });
        format!("  {}\n", cells.collect::<String>().trim_end())
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0))
        .map(line)
        .collect()
}
