//! `report.html` in real Chromium.

use serde_json::json;

use crate::browser::Browser;
use crate::support::{Desk, checkout, files_in, has_compiler, sample};

const SHOWN: &str = "rows.filter(({ row }) => !row.hidden).map(({ cells }) => cells[0]).join()";

/// Whether each of these elements lies within the width of the window.
fn fits(selector: &str) -> String {
    format!(
        "[...document.querySelectorAll({selector:?})].map((it) => it.getBoundingClientRect()).every((box) => box.width > 0 && box.left >= 0 && box.right <= innerWidth)"
    )
}

fn filter(browser: &mut Browser, settings: &str) -> serde_json::Value {
    browser.eval(&format!(
        "search.value = least.value = most.value = ''; late.checked = false; {settings}; \
         search.dispatchEvent(new Event('input', {{ bubbles: true }})); {SHOWN}"
    ))
}

#[test]
fn an_assistant_can_find_open_copy_and_print() {
    let desk = Desk::new();
    let Some(mut browser) = has_compiler("rat").then(|| Browser::start(&desk)).flatten() else {
        return;
    };
    for (id, sample) in [
        ("<img src=x>", "right"),
        ("García", "never-left"),
        ("c", "static-array"),
        ("d", "misspelt"),
    ] {
        desk.put(
            &format!("in/{id}"),
            &files_in(&checkout("samples/class").join(sample)),
        );
    }
    desk.write("in/e/rat.cpp", "class RatInMaze { oops };")
        .write("times.csv", "student,submitted\nc,2027-03-02T10:00Z")
        .write(
            "out/adjustments.csv",
            "student,extra_days,score,reason\nd,,98,Only a name",
        );
    desk.run("class in -a rat --out out --due 2027-03-01T23:59Z --times times.csv")
        .exits(0);
    browser.open(&format!(
        "file://{}",
        desk.path("out/report.html").display()
    ));

    assert_eq!(filter(&mut browser, "search.value = 'garcia'"), "García");
    assert_eq!(
        filter(&mut browser, "least.value = 60; most.value = 75"),
        "García,c"
    );
    assert_eq!(filter(&mut browser, "late.checked = true"), "c");
    filter(&mut browser, "");
    browser.click("#students th:nth-child(3) button");
    assert_eq!(browser.eval(SHOWN), "e,c,García,d,<img src=x>");
    assert_eq!(browser.eval("document.images.length"), 0);

    let problems = browser.eval("bugs.innerText").to_string();
    for problem in [
        "never moves left",
        "does not build",
        "static",
        "print_visited",
    ] {
        assert!(problems.contains(problem), "{problem}: {problems}");
    }
    assert!(!problems.contains("no known bug"), "{problems}");
    browser.click("#cases summary");
    assert_eq!(browser.eval("cases.querySelector('.case').innerText.endsWith('Failed by\\n\\nGarcía') && cases.querySelector('.maze').offsetHeight > 0"), true);

    browser.click("#students [data-student='3']");
    let settled = browser.eval("dialog.innerText").to_string();
    assert!(
        settled.contains("sum\\t90") && settled.contains("to 98, in place of 90: Only a name"),
        "{settled}"
    );
    browser.eval("dialog.close()");

    browser.resize(390);
    assert_eq!(browser.eval(&fits("#students td:nth-child(-n+3)")), true);
    browser.click("#students [data-student='1']");
    assert_eq!(
        browser.eval(&fits("dialog, dialog td, dialog p, dialog .maze")),
        true
    );
    assert_eq!(
        browser.eval("dialog.scrollWidth <= dialog.clientWidth"),
        true
    );
    assert_eq!(browser.eval("getSelection().selectAllChildren(dialog.querySelector('.maze')); String(getSelection()).trim()"), "S1\n01\nF1");
    browser.click("dialog .copy");
    browser.wait_for("dialog.querySelector('.copy').textContent === 'On the clipboard'");
    let copied = browser.eval("navigator.clipboard.readText()");
    assert!(
        copied
            .as_str()
            .unwrap()
            .contains("feedback for García\n\nScore: 75"),
        "{copied}"
    );
    assert!(
        desk.read("out/students/García/feedback.txt")
            .starts_with(copied.as_str().unwrap())
    );
    browser.eval("dialog.close()");

    // A4 within its margins.
    browser.resize(715);
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert_eq!(browser.eval(&fits("#students td, .bar span span")), true);
    assert_eq!(
        browser.eval(
            "getComputedStyle(document.querySelector('.column span')).webkitPrintColorAdjust"
        ),
        "exact"
    );
}

#[test]
fn the_wrong_cells_are_outlined() {
    if !has_compiler("rat") {
        return;
    }
    let desk = Desk::new();
    desk.put("in/a", &sample("rat", "loses-visited/direction-order"));
    desk.run("class in -a rat --out out").exits(0);
    let result = desk.json("out/students/a/result.json");
    let wrong = result["counterexample"]["actual"]["wrong"].as_array();
    let outlined = desk.read("out/report.html").matches(" wrong\"").count();
    assert_eq!(outlined, wrong.unwrap().len());
}
