//! The review desk: a real server, and a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::browser::Browser;
use crate::support::{Desk, checkout, files_in, has_compiler};

struct Served {
    child: Child,
    url: String,
}

impl Served {
    fn start(desk: &Desk) -> Self {
        let mut child = desk
            .command("review out --no-open")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        Self {
            child,
            url: url.trim().to_owned(),
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn marked_class(students: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (id, sample) in students {
        desk.put(
            &format!("in/{id}"),
            &files_in(&checkout("samples/class").join(sample)),
        );
    }
    desk.run("class in -a rat --out out").exits(0);
    desk
}

#[test]
fn reviews_are_settled_from_the_keyboard() {
    if !has_compiler("rat") {
        return;
    }
    let desk = marked_class(&[
        ("a", "static-array"),
        ("b", "misspelt"),
        ("c<i>", "static-array"),
        ("d", "right"),
    ]);
    let Some(mut browser) = Browser::start(&desk) else {
        return;
    };
    let served = Served::start(&desk);
    let showing = |id: &str| {
        format!(
            "!isBusy && dialog.open && document.querySelector('#student-name').textContent === {id:?}"
        )
    };
    browser.open(&served.url);
    browser.click("#review [autofocus]");
    browser.wait_for(&showing("a"));
    assert_eq!(
        browser.eval("document.querySelector('.cited').textContent.includes('visited[')"),
        true
    );
    browser.press("s");

    browser.wait_for(&showing("b"));
    assert_eq!(
        browser.eval("document.querySelector('.cited').textContent.includes('printVisited')"),
        true
    );
    desk.shell("echo 'd,,99,By hand, meanwhile' >> out/adjustments.csv")
        .exits(0);
    browser.press("t101");
    browser.wait_for("final.value.includes('must be a number from 0 to 100')");
    browser.eval("document.activeElement.blur()");
    browser.press("c+5");
    browser.wait_for("final.value === 'Final score: 95 of 100'");
    browser.press("\r=A name, \"only\"\r");

    browser.wait_for(&showing("c<i>"));
    browser.press("t12.5\rAgreed\r");
    browser.wait_for("document.querySelector('#review').innerText.includes('Nobody needs a look')");

    let grades = desk.read("out/grades.csv");
    for row in [
        ",70,marked,A person let the score stand: The mark was checked",
        ",95,marked,",
        "to 95: =A name, \"\"only",
        ",12.5,marked,",
        "By hand, meanwhile",
    ] {
        assert!(grades.contains(row), "{row}: {grades}");
    }
    let report = desk.read("out/report.html");
    assert!(report.contains("Nobody needs a look") && !report.contains("fetch("));
    desk.run("class --out out").exits(0).never_says("changed");
    assert_eq!(desk.read("out/grades.csv"), grades);
}

#[test]
fn only_its_own_page_is_answered() {
    if !has_compiler("rat") {
        return;
    }
    let desk = marked_class(&[("a", "misspelt")]);
    let served = Served::start(&desk);
    let (host, secret) = served
        .url
        .trim_start_matches("http://")
        .split_once('/')
        .unwrap();
    assert!(host.starts_with("127.0.0.1:") && secret.len() > 32);
    let status = |start: &str, named_host: &str, origin: &str| {
        let body = r#"{"id":"a"}"#;
        let mut stream = TcpStream::connect(host).unwrap();
        write!(stream, "{start} HTTP/1.1\r\nHost: {named_host}\r\n{origin}Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut reply = [0; 12];
        stream.read_exact(&mut reply).unwrap();
        String::from_utf8_lossy(&reply[9..]).into_owned()
    };
    let (page, student) = (format!("GET /{secret}"), format!("POST /{secret}student"));
    let ours = format!("Origin: http://{host}\r\n");
    assert_eq!(
        [status(&page, host, ""), status(&student, host, &ours)],
        ["200"; 2]
    );
    let refused = [
        status("GET /", host, ""),
        status("POST /student", host, &ours),
        status(&page, "elsewhere.invalid", ""),
        status(&student, host, "Origin: http://elsewhere.invalid\r\n"),
        status(&student, host, ""),
    ];
    assert_eq!(refused, ["403"; 5]);
    desk.run("review in --no-open")
        .exits(2)
        .says("no record of a marking");
}
