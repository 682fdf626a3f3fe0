//! A case of an instructor's own assignment: what a program gets, and one right output. Users store
//! this text, so it must not change.

use mazegrade_core::{Goal, Maze};

use super::render::digest;
use crate::assignment::{Contract, Key, Spec};
use crate::text::{count, shell_word};

/// A text with more lines or columns than this is shown by its corner and a digest.
const FULL: (usize, usize) = (60, 160);
const CORNER: (usize, usize) = (8, 60);

pub(super) fn render(spec: &Spec, contract: &Contract, maze: &Maze, key: &Key) -> String {
    let (grid, start) = (maze.grid(), maze.start());
    let goal = match maze.goal() {
        Goal::Cell(goal) => format!("goal {goal}"),
        Goal::Exit => "any exit".into(),
    };
    let verdict = match key.fewest_cells.map(|cells| count(cells, "cell")) {
        None => "no path".into(),
        Some(cells) if contract.question.is_exhaustive() => {
            format!(
                "{}, the shortest of {cells}",
                count(key.count as usize, "path")
            )
        }
        Some(cells) => format!("reachable, by a shortest path of {cells}"),
    };
    let mut text = format!(
        "{spec}, {} x {}, start {start}, {goal}\nverdict: {verdict}\n",
        grid.rows(),
        grid.cols()
    );
    let invocation = contract.invocation(&spec.rules, maze);
    if !invocation.args.is_empty() {
        let words: Vec<String> = invocation
            .args
            .iter()
            .map(|word| shell_word(word))
            .collect();
        text += &format!("arguments: {}\n", words.join(" "));
    }
    let heading = invocation
        .file
        .map_or("input".into(), |file| format!("input, in {file}"));
    text += &block(&heading, &invocation.input);
    text + &block(
        "one right output",
        &contract.right_output(&spec.rules, maze, key),
    )
}

fn block(heading: &str, text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let is_wide = |line: &&str| line.chars().count() > FULL.1;
    if lines.is_empty() {
        return format!("\n{heading}: nothing\n");
    } else if lines.len() <= FULL.0 && !lines.iter().any(is_wide) {
        return format!("\n{heading}:\n{}\n", lines.join("\n"));
    }
    let digest = digest(text.bytes().map(u64::from));
    let mut block = format!(
        "\n{heading}, {} with the digest {digest:016x}, begins:\n",
        count(lines.len(), "line")
    );
    for line in lines.iter().take(CORNER.0) {
        block.extend(line.chars().take(CORNER.1).chain(['\n']));
    }
    block
}
