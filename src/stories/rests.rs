//! How long a server that has answered with `Retry-After` is left alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::pages::PageCheck;
use crate::core::{Span, Time};
use crate::sources::rest::{is_within, rest_end};

/// The hosts whose story pages have asked for a rest. What one page asks holds for all on its host, since
/// each story is fetched only once or twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PageRests(BTreeMap<String, Rest>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Rest {
    from: Time,
    until: Time,
}

impl PageRests {
    /// Begins the rests that these checks were asked for, and forgets those that are over.
    pub fn note(&mut self, checks: &[PageCheck], interval: Span, now: Time) {
        self.0.retain(|_, rest| is_within(rest.from, rest.until + interval, now));
        for check in checks {
            if let Some(asked) = check.retry_after {
                self.begin(&check.target.url, asked, interval, now);
            }
        }
    }

    pub fn begin(&mut self, page: &Url, asked: Span, interval: Span, now: Time) {
        let until = rest_end(asked, interval, now);
        let rest = self.0.entry(host(page).into()).or_insert(Rest { from: now, until });
        *rest = Rest { from: now, until: until.max(rest.until) };
    }

    pub fn holds(&self, page: &Url, now: Time) -> bool {
        self.0.get(host(page)).is_some_and(|rest| is_within(rest.from, rest.until, now))
    }

    pub fn holds_any(&self, now: Time) -> bool {
        self.0.values().any(|rest| is_within(rest.from, rest.until, now))
    }

    /// A round waits an interval longer than the rechecks. Otherwise its new stories would begin each next
    /// rest, and no broken page could ever be confirmed.
    pub fn holds_round(&self, page: &Url, interval: Span, now: Time) -> bool {
        self.0.get(host(page)).is_some_and(|rest| is_within(rest.from, rest.until + interval, now))
    }
}

fn host(url: &Url) -> &str {
    &url[url::Position::BeforeHost..url::Position::AfterPort]
}
