//! Polling, remembering and alerting, through the real binary.

mod alerts;
mod daemon;
mod history;
mod identity;
mod indexes;
mod survival;

use serde_json::Value;

use crate::support::{Story, Watch};

const XML: &str = "application/xml";

impl Watch {
    /// Polled once, and then through this many busy polls. Fourteen teach the witnesses.
    fn after(polls: usize) -> Self {
        let watch = Self::new();
        watch.poll();
        watch.busy_polls(polls);
        watch
    }

    fn stored(&self) -> Vec<Value> {
        self.run(&["export", "--format", "json"]).json().as_array().unwrap().clone()
    }

    #[track_caller]
    fn stored_once(&self, story: &Story) -> Value {
        let mut rows: Vec<_> = self.stored().into_iter().filter(|row| row["title"] == story.title).collect();
        assert_eq!(rows.len(), 1, "{rows:#?}");
        rows.remove(0)
    }

    fn new_articles(&self) -> u64 {
        self.status()["sites"][0]["channels"].as_object().unwrap().values().next().unwrap()["articles"]
            .as_u64()
            .unwrap()
    }
}

/// A category page with these paths and headlines as its list.
fn page(links: &[(&str, &str)]) -> String {
    let items: String = links.iter().map(|(path, title)| format!("<li><a href='{path}'>{title}</a></li>")).collect();
    format!("<html><body><main><ul class='list'>{items}</ul></main></body></html>")
}
