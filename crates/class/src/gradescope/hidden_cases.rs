//! Students read Gradescope's results before the deadline, so these name only the example cases.

use std::cmp::Reverse;

use mazegrade_grader::text::count;
use mazegrade_marker::{Exam, Marks};

pub(super) fn unnamed(exam: &Exam, marks: &Marks) -> Marks {
    let mut hidden: Vec<&str> = exam.hidden_cases().collect();
    hidden.sort_by_key(|id| Reverse(id.len()));
    let mut marks = marks.clone();
    let summaries = marks.parts.iter_mut().map(|part| &mut part.summary);
    for sentence in summaries.chain(&mut marks.review).chain(&mut marks.notes) {
        for id in &hidden {
            *sentence = without(sentence, id);
        }
    }
    for part in &mut marks.parts {
        let failed = part.failed.len();
        part.failed.retain(|id| !hidden.contains(&id.as_str()));
        if part.failed.len() < failed {
            part.summary += &format!(
                ". It fails {}",
                count(failed - part.failed.len(), "hidden case")
            );
        }
    }
    marks
}

/// An id that is a plain word is taken for that word, unless it follows "on" or is in a list.
fn without(sentence: &str, id: &str) -> String {
    let is_part = |symbol: char| symbol.is_alphanumeric() || "-_/".contains(symbol);
    let (mut text, mut done) = (String::new(), 0);
    for (at, _) in sentence.match_indices(id) {
        let (before, after) = (&sentence[..at], &sentence[at + id.len()..]);
        let is_whole = !before.ends_with(is_part) && !after.starts_with(is_part);
        let is_meant = !id.chars().all(char::is_alphabetic)
            || ["On ", " on ", "(", "; "]
                .iter()
                .any(|lead| before.ends_with(lead));
        if is_whole && is_meant {
            text += &sentence[done..at];
            text += "a hidden case";
            done = at + id.len();
        }
    }
    text + &sentence[done..]
}

#[test]
fn only_a_whole_id_is_replaced() {
    assert_eq!(
        without("On loop it ends in a loop (loop; loop-2)", "loop"),
        "On a hidden case it ends in a loop (a hidden case; loop-2)"
    );
    assert_eq!(
        without("Try rat/tall, not rat/tall-2.", "rat/tall"),
        "Try a hidden case, not rat/tall-2."
    );
}
