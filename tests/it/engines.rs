//! Search Console and IndexNow, against stand-ins on loopback.

mod google;
mod indexnow;
mod markup;
mod signing_in;
mod stand_in;

use serde_json::Value;

use crate::support::{Story, Watch};

/// The story's row in `export`.
fn exported(watch: &Watch, story: &Story) -> Value {
    let rows = watch.run(&["export", "--format", "json"]).json();
    rows.as_array().unwrap().iter().find(|row| row["url"] == watch.paper.url(&story.path)).unwrap().clone()
}

/// Text with its line breaks and runs of spaces undone.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let text = unwrapped(text);
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in: {text}"));
}
