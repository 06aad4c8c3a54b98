//! The dashboard in real Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::web::Dashboard;
use super::{MARKUP, publish, watched};
use crate::support::{Folder, Reply, wait_for};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe";

struct Tab {
    browser: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    /// What the browser has told us unasked.
    events: Vec<Value>,
    _profile: Folder,
}

impl Tab {
    fn open() -> Self {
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
        let mut tab = Self { browser, answers, session: None, events: Vec::new(), _profile: profile };
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        tab.session =
            Some(tab.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take());
        for domain in ["Log", "Runtime", "Network"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        tab
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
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

    fn value(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    fn shows(&mut self, words: &str) {
        let script = format!("document.readyState == 'complete' && document.body.innerText.includes({})", json!(words));
        wait_for(words, || self.value(&script) == true);
    }

    fn press(&mut self, key: &str, code: u8) {
        for kind in ["keyDown", "keyUp"] {
            let text = if key == "Enter" { "\r" } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text}),
            );
        }
    }

    fn tab_to(&mut self, selector: &str) {
        let reached = (0..60).any(|_| {
            self.press("Tab", 9);
            self.value(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(reached, "the keyboard does not reach {selector}");
    }

    fn assert_fits(&mut self) {
        assert_eq!(self.value("document.documentElement.scrollWidth"), 360, "{}", self.value("location.href"));
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        // Chromium ends, with its helpers, when the pipe closes.
        drop(self.browser.stdin.take());
        let _ = self.browser.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_dashboard_works_by_keyboard_on_a_phone_and_refreshes_itself() {
    let mut watch = watched();
    publish(&watch, "/politics", MARKUP);
    watch.paper.set("/economy", Reply::status(500));
    watch.busy_polls(2);
    let (mut dashboard, mut tab) = (Dashboard::of(&mut watch), Tab::open());
    let origin = format!("http://127.0.0.1:{}/", dashboard.port);
    tab.call(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true}),
    );
    tab.call("Page.navigate", json!({"url": origin}));
    tab.shows("No open incident");

    // The third failure opens an incident, which appears without a reload or a loss of focus.
    tab.tab_to("input");
    watch.poll();
    tab.value("refresh()");
    tab.shows("The server answers 500");
    tab.assert_fits();
    tab.call("Input.insertText", json!({"text": "속보"}));
    tab.press("Enter", 13);
    tab.shows("Stories that match");
    tab.tab_to("main a");
    tab.press("Enter", 13);
    tab.shows("within 4 min of publication");
    assert_eq!(tab.value("document.querySelector('h1').textContent"), MARKUP);
    tab.assert_fits();

    tab.tab_to("main a[href^=site]");
    tab.press("Enter", 13);
    tab.shows("Median delay");
    tab.assert_fits();
    assert_eq!(tab.value("document.querySelector('.heat td.critical').closest('tr').cells[0].innerText"), "/economy");
    tab.tab_to("summary");
    tab.press("Enter", 13);
    tab.value("refresh()");
    assert_eq!(tab.value("document.activeElement.parentElement.open"), true);

    let backgrounds = ["light", "dark"].map(|scheme| {
        tab.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        tab.value("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(backgrounds[0], backgrounds[1]);
    for event in &tab.events {
        assert!(event["method"] != "Log.entryAdded" && event["method"] != "Runtime.exceptionThrown", "{event}");
        let requested = event["params"]["request"]["url"].as_str();
        assert!(requested.is_none_or(|url| url.starts_with(&origin) || url.starts_with("data:")), "{event}");
    }

    dashboard.daemon.stop();
    tab.value("refresh()");
    tab.shows("This page is out of date.");
}
