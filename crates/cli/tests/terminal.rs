//! `watch` in a real terminal.

use std::time::Duration;

use crate::support::{Desk, finish, has};

struct Tmux(Desk);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        finish(
            self.0
                .any("tmux")
                .args(["-S", "socket", "-f", "/dev/null"])
                .args(arguments),
        )
        .out
    }

    fn wait_for(&self, text: &str) -> String {
        let screens = (0..600).map(|_| {
            std::thread::sleep(Duration::from_millis(50));
            self.run(&["capture-pane", "-p"])
        });
        { screens }
            .find(|screen| screen.contains(text))
            .unwrap_or_else(|| panic!("no `{text}` in\n{}", self.run(&["capture-pane", "-p"])))
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
fn watch_steps_follows_the_walker_and_restores_the_terminal() {
    if !has("tmux", "tmux") {
        return;
    }
    let tmux = Tmux(Desk::new());
    let script = "stty -g > before; mazegrade generate -a rat --style perfect --size 1x300 --seed 1 | \
         mazegrade watch - -a rat --delay 60000; stty -g > after; echo finished; sleep 60";
    tmux.run(&["new", "-d", "-x", "70", "-y", "10", script]);
    tmux.wait_for("move 0 at (0,0)");
    tmux.run(&["send-keys", &"n".repeat(100)]);
    assert!(
        tmux.wait_for("move 100 at (0,100), paused")
            .contains("x x @")
    );
    tmux.run(&["send-keys", "q"]);
    assert!(!tmux.wait_for("finished").contains("q quit"));
    assert_eq!(tmux.0.read("before"), tmux.0.read("after"));
}
