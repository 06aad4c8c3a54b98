//! What shuts crawlers out.

mod evidence;
mod explanation;
mod finding;
mod page;
mod record;
mod summary;

use serde::{Deserialize, Serialize};
use url::Url;

use super::Time;
use super::robots::{Difference, Line, Outage};
pub use evidence::*;
pub use explanation::{Presence, Reason};
pub use finding::{Fault, Finding, Proof, Severity};
pub use page::{Directive, Effect, Login, PageAccess};
pub use record::{PageRecord, StandingFinding};
pub use summary::{AccessSummary, AuditState, Headline, PageRun, RobotsFile, RobotsRead, SourceAccess};

/// The evidence of a `blocked` incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blocked {
    /// The source that is shut. Absent when articles or a whole host are.
    pub url: Option<Url>,
    pub barriers: Vec<Barrier>,
    /// The newest of the `count` articles that are shut.
    pub articles: Vec<Headline>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub cause: Cause,
    /// The watched crawlers that it stops.
    pub crawlers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Disallowed { file: Url, group: String, line: Line, change: Option<RobotsChange> },
    RobotsDown { file: Url, outage: Outage, reads: u32 },
    Directive(Directive),
    Login(Login),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotsChange {
    /// The last read of the old file, and the first of the new.
    pub after: Time,
    pub by: Time,
    /// Its first few lines, and how many more there are.
    pub difference: Difference,
    pub more: usize,
}

/// The evidence of a `needs-javascript` incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NeedsJavascript {
    pub url: Option<Url>,
}

/// Adds `crawler` to the barrier with this cause, or else adds the barrier.
pub fn add_barrier(barriers: &mut Vec<Barrier>, cause: Cause, crawler: &str) {
    match barriers.iter_mut().find(|barrier| barrier.cause == cause) {
        Some(barrier) if barrier.crawlers.iter().any(|name| name == crawler) => {}
        Some(barrier) => barrier.crawlers.push(crawler.into()),
        None => barriers.push(Barrier { cause, crawlers: vec![crawler.into()] }),
    }
}

#[cfg(test)]
pub mod testing {
    use url::Url;

    use crate::model::Span;
    use crate::model::crawler::Crawler;
    use crate::model::response::Response;

    pub fn url(path: &str) -> Url {
        Url::parse("https://herald.example/").unwrap().join(path).unwrap()
    }

    pub fn crawler(name: &str) -> &'static Crawler {
        Crawler::named(name).unwrap()
    }

    pub fn response(status: u16, body: &str) -> Response {
        Response {
            url: url("/politics"),
            status,
            headers: Vec::new(),
            body: body.into(),
            elapsed: Span::ZERO,
            redirects: Vec::new(),
            address: None,
            certificate: None,
        }
    }
}
