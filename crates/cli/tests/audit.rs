//! `audit`.

use crate::support::{Desk, checkout};

#[test]
fn the_shipped_cases_catch_every_bug() {
    let ran = Desk::new()
        .run("audit")
        .exits(0)
        .says("never-left")
        .says("dead-ends-stay")
        .never_says("SURVIVES");
    ran.says("rat/sealed-hall: the literal algorithm makes over 20000 moves")
        .says("rat/start-on-wall: the start is a wall");
}

#[test]
fn the_handouts_mazes_alone_fail_and_the_offered_cases_mend_that() {
    let desk = Desk::new();
    for case in [
        "rat/handout-1.toml",
        "rat/handout-2.toml",
        "traversal/figure.toml",
    ] {
        desk.write(
            &format!("cases/{case}"),
            std::fs::read(checkout("cases").join(case)).unwrap(),
        );
    }
    desk.run("audit -a rat")
        .exits(1)
        .says("A solver that never moves left can pass every case");
    for round in 0..4 {
        let audits = desk.run("audit --format json").json();
        let bugs = audits["audits"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|audit| audit["bugs"].as_array().unwrap());
        for (index, case) in bugs
            .filter_map(|bug| bug["suggestion"].as_str())
            .enumerate()
        {
            desk.write(&format!("cases/offered-{round}-{index}.toml"), case);
        }
    }
    desk.run("audit").exits(0);
    desk.run("accept").exits(0);
}
