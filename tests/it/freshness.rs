//! Frozen sources and who is blamed.

mod blame;
mod first_day;
mod whole_site;

use serde_json::Value;

use crate::support::Watch;

/// Polled once, and then through enough busy polls to know each source's delay.
fn at_work() -> Watch {
    let watch = Watch::new();
    watch.poll();
    watch.busy_polls(6);
    watch
}

#[track_caller]
fn only_incident(watch: &Watch) -> Value {
    let status = watch.status();
    let [incident] = &status["sites"][0]["incidents"].as_array().unwrap()[..] else { panic!("{status:#}") };
    incident.clone()
}

/// The first mail's text on one line.
fn first_mail(watch: &Watch) -> String {
    watch.mails()[0].text.split_whitespace().collect::<Vec<_>>().join(" ")
}
