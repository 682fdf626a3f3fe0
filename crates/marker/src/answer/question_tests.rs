//! Outputs for an instructor's own question, and their verdicts.

use mazegrade_grader::assignment::{CourseFile, Key, Spec};

use super::question::Slip::{self, *};
use super::question::{Asked, Verdict};
use crate::fixtures::trial;

const LOOP: &str = ".../.#./...";
const SHUT: &str = ".#/#.";

/// `keys` are parted by `;`, and the rows of an output by `/`.
fn verdict(keys: &str, maze: &str, output: &str) -> Verdict {
    let open = if keys.contains("open =") {
        ""
    } else {
        "open = '.'"
    };
    let text = format!("wall = '#';{open};input = '{{grid}}';{keys}").replace(';', "\n");
    let spec = Spec::read(
        "a",
        CourseFile {
            path: String::new(),
            text,
        },
        "".as_ref(),
    )
    .unwrap();
    let (rules, contract, maze) = (&spec.rules, spec.contract().unwrap(), &trial(maze).maze);
    let key = &Key::of(rules, contract, maze).unwrap();
    Asked {
        rules,
        contract,
        maze,
        key,
    }
    .judge_closely(&output.replace('/', "\n"))
}

fn check(keys: &str, table: &[(&str, &str, Option<Slip>)]) {
    for &(maze, output, expected) in table {
        let verdict = verdict(keys, maze, output);
        assert_eq!(
            verdict.mistake().map(|it| it.slip),
            expected,
            "{output}: {verdict:?}"
        );
    }
}

#[test]
fn whole_words_and_the_longest_fit_count() {
    check(
        "answer = 'reachable';output = 'Path Found!';no_path = 'No Path Found!'",
        &[
            (LOOP, "looking.../  path   FOUND !/", None),
            (LOOP, "No Path Found!", Some(SaysNo)),
            (SHUT, "No Path Found!", None),
            (SHUT, "Piano Path Found!", Some(SaysYes)),
            (LOOP, "Footpath found!", Some(Unreadable)),
        ],
    );
    check(
        "answer = 'shortest';output = '{steps}';no_path = '-1'",
        &[
            (LOOP, "steps=4", None),
            (LOOP, "164", Some(Number)),
            (LOOP, "-4", Some(Number)),
            (LOOP, "1.4", Some(Unreadable)),
            (SHUT, "-1", None),
            (SHUT, "1", Some(SaysYes)),
        ],
    );
    check(
        "answer = 'shortest';output = 'Length {cells}{any}';no_path = ''",
        &[
            (LOOP, "Length 9/Length 5, in 3 ms/Bye", None),
            (SHUT, "Sorry", None),
            (LOOP, "", Some(SaysNo)),
        ],
    );
}

#[test]
fn any_shortest_path_is_right_if_its_fields_agree() {
    check(
        "answer = 'shortest';output = 'YES {steps} {moves}';no_path = 'NO'",
        &[
            (LOOP, "YES/4/RRDD", None),
            (LOOP, "yes 4 D D R R", None),
            (LOOP, "YES 5 RRDD", Some(Disagreement)),
            (LOOP, "YES 4 RDRD", Some(BadStep)),
            (LOOP, "YES 3 RRD", Some(WrongEnd)),
            (".../.../...", "YES 6 RDLDRR", Some(NotShortest)),
            (SHUT, "NO/RD", Some(Unreadable)),
            (".", "YES 0", None),
        ],
    );
    check(
        "answer = 'path';first_index = 1;output = '{cells} {path}';no_path = '0'",
        &[
            ("../#.", "3/1 1/1 2/2 2", None),
            ("../#.", "3/0 0/0 1/1 1", Some(WrongStart)),
        ],
    );
}

#[test]
fn text_around_a_right_answer_fails_it_but_is_noticed() {
    let keys = "answer = 'path';output = '{path}';no_path = 'none'";
    for (output, is_noticed) in [
        ("0 0 0 1/Done.", true),
        ("1 2/0 0 0 1", true),
        ("0 0 1 1/Done.", false),
    ] {
        assert_eq!(
            verdict(keys, "..", output)
                .mistake()
                .unwrap()
                .hides_right_answer,
            is_noticed
        );
    }
}

#[test]
fn a_grid_must_mark_exactly_one_path() {
    check(
        "answer = 'path';output = '{grid}';tried = '?';no_path = 'none'",
        &[
            (LOOP, "* * */. # */. . *", None),
            (LOOP, ".??/*#./**.", None),
            (LOOP, "***/*#*/..*", Some(BadMarks)),
            (LOOP, "*.*/.#*/..*", Some(BadMarks)),
            (LOOP, "**./.*./.**", Some(BadStep)),
            (".../.../...", "***/***/***", None),
            ("../..", "**/**", Some(BadMarks)),
        ],
    );
    check(
        "answer = 'path';output = '{grid}';mark = '.';order = 'DRUL';no_path = '{grid}'",
        &[
            (LOOP, ".##/.##/...", None),
            (LOOP, ".../##./##.", Some(OtherOrder)),
            (SHUT, "##/##", None),
        ],
    );
    check(
        "answer = 'path';open = ' ';output = '{grid}';no_path = 'none'",
        &[
            (LOOP, "Here:/*/*#/**", None),
            (LOOP, " **/ #*/", None),
            (LOOP, "*  /*# /*  ", Some(BadMarks)),
        ],
    );
}

#[test]
fn all_paths_are_each_there_once() {
    check(
        "answer = 'all';output = '{path}';no_path = 'none'",
        &[
            ("../..", "0 0 0 1 1 1/0 0 1 0 1 1", None),
            ("../..", "0 0 0 1 1 1", Some(MissingPath)),
            ("../..", "0 0 0 1 1 1/0 0 0 1 1 1", Some(RepeatedPath)),
        ],
    );
    check(
        "answer = 'all';order = 'DLRU';output = 'Path {any}: {moves}';no_path = '-1'",
        &[
            (LOOP, "Path 1: DDRR/Path 2: RRDD", None),
            (LOOP, "Path 1: RRDD/Path 2: DDRR", Some(OtherOrder)),
        ],
    );
    check(
        "answer = 'count';output = '{count}'",
        &[
            (LOOP, "2", None),
            (SHUT, "0", None),
            (SHUT, "1", Some(Number)),
        ],
    );
}
