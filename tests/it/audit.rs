//! `audit`, `explain` and `robots`, and the incidents that share their rules.

mod as_google;
mod browser;
mod commands;
mod daily;
mod findings;
mod firewalls;
mod lists;
mod not_the_story;
mod rests;
mod stories;
mod watching;

use serde_json::Value;

use crate::support::{Reply, Watch};

const ROBOTS: &str = "/robots.txt";
const NOINDEX: &str = r#"<meta name="robots" content="noindex">"#;

/// A site that has been sound for two polls.
fn watched() -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.poll();
    watch.busy_polls(2);
    watch
}

impl Watch {
    /// A mail's text, on one line.
    fn mail_text(&self, number: usize) -> String {
        self.mails()[number].text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Serves `path` as it is now, with an edit.
    fn edit(&self, path: &str, change: impl FnOnce(String) -> String) {
        let body = change(self.paper.usual(path));
        let kind = if path.ends_with(".xml") { "application/xml" } else { "text/html; charset=utf-8" };
        self.paper.set(path, Reply::ok(kind, body));
    }

    fn add_to_head(&self, path: &str, markup: &str) {
        self.edit(path, |html| html.replacen("<title>", &format!("{markup}<title>"), 1));
    }

    /// Serves a robots.txt with these rules, which also names the sitemap.
    fn set_robots(&self, rules: &str) {
        let sitemap = self.paper.url(crate::support::SITEMAP);
        self.paper.set(ROBOTS, Reply::ok("text/plain", format!("{rules}\nSitemap: {sitemap}\n")));
    }

    /// Publishes a story now, and gives its path.
    fn story(&self) -> String {
        self.paper.publish("/politics", 0).path
    }

    /// Each finding as `cause path` or `cause path agent`, apart from the notes about markup and the missing browser.
    fn found_in(&self, output: &Value) -> Vec<String> {
        let describe = |finding: &Value| {
            let parts = ["cause", "url", "agent"].map(|key| finding[key].as_str().unwrap_or_default());
            parts.join(" ").replace(&self.paper.origin, "").trim_end().to_owned()
        };
        let is_advice = |it: &&Value| it["severity"] == "note" && it["code"].as_str().unwrap().starts_with("article-");
        output["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| !is_advice(it))
            .map(describe)
            .filter(|it| !it.starts_with("no-browser"))
            .collect()
    }

    fn audit(&self) -> Vec<String> {
        self.found_in(&self.run(&["audit", "--json"]).json())
    }
}
