//! `report.html` in real Chromium.

use crate::support::{Desk, checkout, files_in, finish, has, has_compiler, is_installed, sample};

/// Searches, sorts and opens a student, and leaves what it saw in the title.
const SCRIPT: &str = r##"<script>
const shown = () => [...document.querySelectorAll("#students tbody tr:not([hidden]) button")].map((b) => b.textContent).join();
const seen = [];
document.querySelectorAll("#students th button")[6].click();
seen.push(shown());
search.value = "moves left";
search.dispatchEvent(new Event("input"));
seen.push(shown());
document.querySelector("#students tbody tr:not([hidden]) button").click();
seen.push(dialog.open, dialog.querySelectorAll(".maze i").length, document.images.length);
document.title = seen.join(" ").replace(/[<>]/g, "");
</script>"##;

#[test]
fn the_page_sorts_searches_and_opens_a_counterexample() {
    let browser = if is_installed("google-chrome") {
        "google-chrome"
    } else {
        "chromium"
    };
    if !has_compiler("rat") || !has(browser, "chromium") {
        return;
    }
    let desk = Desk::new();
    for (id, sample) in [
        ("<img src=x>", "right"),
        ("b", "never-left"),
        ("c", "static-array"),
    ] {
        desk.put(
            &format!("in/{id}"),
            &files_in(&checkout("samples/class").join(sample)),
        );
    }
    desk.run("class in -a rat --out out").exits(0);
    desk.write(
        "page.html",
        desk.read("out/report.html")
            .replace("</body>", &format!("{SCRIPT}</body>")),
    );
    let mut chromium = desk.any(browser);
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--user-data-dir=profile",
        "--dump-dom",
    ]);
    // Chromium's own sandbox does not start as root.
    chromium.args((desk.shell("id -u").out.trim() == "0").then_some("--no-sandbox"));
    finish(chromium.arg(desk.path("page.html")))
        .exits(0)
        .says("<title>c,b,img src=x b true 18 0</title>");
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
