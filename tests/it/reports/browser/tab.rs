//! Real Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, wait_for};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe";

pub struct Tab {
    browser: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    /// What the browser has told us unasked.
    events: Vec<Value>,
    width: u64,
    _profile: Folder,
}

impl Tab {
    pub fn open() -> Self {
        let profile = Folder::new();
        let mut command = Command::new("sh");
        // The pipe is descriptors 3 and 4.
        command.args([
            "-c",
            r#"exec "$(command -v chromium || command -v chromium-browser || command -v google-chrome)" "$@" 3<&0 4>&1 1>&2"#,
            "sh",
        ]);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path("profile").display()));
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut browser = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let answers = BufReader::new(browser.stdout.take().unwrap());
        let mut tab = Self { browser, answers, session: None, events: Vec::new(), width: 0, _profile: profile };
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        tab.session =
            Some(tab.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take());
        for domain in ["Log", "Runtime", "Network"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        tab
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.browser.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            let mut message: Value =
                serde_json::from_slice(bytes.strip_suffix(b"\0").expect("Chromium ended")).unwrap();
            if message["id"] == 1 {
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn value(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn shows(&mut self, words: &str) {
        let script = format!("document.readyState == 'complete' && document.body.innerText.includes({})", json!(words));
        wait_for(words, || self.value(&script) == true);
    }

    pub fn press(&mut self, key: &str, code: u8) {
        for kind in ["keyDown", "keyUp"] {
            let text = if key == "Enter" { "\r" } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text}),
            );
        }
    }

    pub fn tab_to(&mut self, selector: &str) {
        let reached = (0..60).any(|_| {
            self.press("Tab", 9);
            self.value(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(reached, "the keyboard does not reach {selector}");
    }

    pub fn assert_fits(&mut self) {
        let width = self.value("document.documentElement.scrollWidth").as_u64().unwrap();
        assert!(width <= self.width, "{} is {width} wide", self.value("location.href"));
    }

    pub fn resize(&mut self, width: u64) {
        self.width = width;
        let screen = json!({"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": width < 500});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn visit(&mut self, url: &str, words: &str) {
        self.call("Page.navigate", json!({"url": url}));
        self.shows(words);
    }

    /// Follows the first link that `selector` matches, to a page that has these words and fits the window.
    pub fn follow(&mut self, selector: &str, words: &str) {
        let script = format!("document.querySelector({}).click(), document.body.dataset.left = 1", json!(selector));
        assert_eq!(self.value(&script), 1, "no {selector} on {}", self.value("location.href"));
        wait_for("the next page", || self.value("!!document.body && !document.body.dataset.left") == true);
        self.shows(words);
        self.assert_fits();
    }

    pub fn assert_no_errors_and_no_requests_beyond(&self, origin: &str) {
        for event in &self.events {
            assert!(event["method"] != "Log.entryAdded" && event["method"] != "Runtime.exceptionThrown", "{event}");
            let requested = event["params"]["request"]["url"].as_str();
            assert!(requested.is_none_or(|url| url.starts_with(origin) || url.starts_with("data:")), "{event}");
        }
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        // Chromium ends, with its helpers, when the pipe closes.
        drop(self.browser.stdin.take());
        let _ = self.browser.wait();
    }
}
