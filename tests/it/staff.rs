//! Staff answer an alert, from the command line and in the browser.

mod accepting;
mod browser;
mod commands;
mod readers;
mod web;

use serde_json::Value;

use crate::support::{FEED, Reply, Story, Watch};

const NOTE: &str = "=1+1 <b>업체</b> \u{1b}[31mticket 4821";
const NOINDEX: &str = r#"<meta name="robots" content="noindex">"#;

/// A site that has been sound for three polls.
fn watched() -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.poll();
    watch.busy_polls(3);
    watch
}

/// Incident 1 is open: the feed answers 500.
fn failing() -> Watch {
    let watch = watched();
    watch.paper.set(FEED, Reply::status(500));
    watch.polls(3);
    watch
}

impl Watch {
    fn said(&self, command: &str) -> String {
        self.run(&command.split(' ').collect::<Vec<_>>()).ok().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Open ones first, and then the latest.
    fn listed(&self) -> Vec<Value> {
        self.run(&["incidents", "--format", "json"]).json().as_array().unwrap().clone()
    }

    fn hide(&self, path: &str) {
        self.paper.set(path, Reply::html(self.paper.usual(path).replacen("<title>", &format!("{NOINDEX}<title>"), 1)));
    }

    /// Publishes a story with noindex in this folder.
    fn publish_hidden(&self, desk: &str, folder: &str) -> Story {
        let mut story = self.paper.publish(desk, 0);
        let path = story.path.replace("/news/", folder);
        self.paper.newsroom().stories.iter_mut().find(|it| it.path == story.path).unwrap().path = path.clone();
        story.path = path;
        self.hide(&story.path);
        story
    }
}
