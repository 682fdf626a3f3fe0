//! Real Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Desk, has, is_installed};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --no-proxy-server --user-data-dir=profile --remote-debugging-pipe";

pub(crate) struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    calls: u64,
    page: Option<Value>,
}

impl Browser {
    /// Nothing if there is none to start.
    pub(crate) fn start(desk: &Desk) -> Option<Self> {
        let program = if is_installed("google-chrome") {
            "google-chrome"
        } else {
            "chromium"
        };
        if !has(program, "chromium") {
            return None;
        }
        // Chromium's own sandbox does not start as root.
        let sandbox = if desk.is_root() { "--no-sandbox" } else { "" };
        let script =
            format!("exec {program} {FLAGS} {sandbox} 3<&0 4>&1 </dev/null >/dev/null 2>&1");
        let mut command = desk.any("sh");
        let mut child = command
            .args(["-c", &script])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self {
            child,
            replies,
            calls: 0,
            page: None,
        };
        browser.call(
            "Browser.grantPermissions",
            json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] }),
        );
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        browser.page = Some(attached["sessionId"].clone());
        browser.call(
            "Emulation.setFocusEmulationEnabled",
            json!({ "enabled": true }),
        );
        browser.resize(1400);
        Some(browser)
    }

    pub(crate) fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(page) = &self.page {
            message["sessionId"] = page.clone();
        }
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{message}\0").as_bytes())
            .unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "the browser has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
        }
    }

    pub(crate) fn resize(&mut self, width: u32) {
        let screen =
            json!({ "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub(crate) fn open(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        self.wait_for("document.readyState === 'complete' && rows.length > 0");
    }

    /// The value of a script, or null if it throws.
    pub(crate) fn eval(&mut self, script: &str) -> Value {
        let asked = json!({ "expression": script, "returnByValue": true, "awaitPromise": true, "userGesture": true });
        self.call("Runtime.evaluate", asked)["result"]["value"].take()
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, condition: &str) {
        for _ in 0..3000 {
            if self.eval(condition) == true {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!(
            "never `{condition}`, in:\n{}",
            self.eval("document.body.innerText")
        );
    }

    pub(crate) fn click(&mut self, selector: &str) {
        assert_eq!(
            self.eval(&format!(
                "document.querySelector({selector:?}).click(), true"
            )),
            true,
            "{selector}"
        );
    }

    /// Presses each key. `\r` is Enter.
    pub(crate) fn press(&mut self, keys: &str) {
        for symbol in keys.chars() {
            let (key, code) = if symbol == '\r' {
                ("Enter".into(), 13)
            } else {
                (symbol.to_string(), 0)
            };
            self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": symbol, "windowsVirtualKeyCode": code }));
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": "keyUp", "key": key }),
            );
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends, with its helpers, when its pipe closes.
        self.child.stdin = None;
        _ = self.child.wait();
    }
}
