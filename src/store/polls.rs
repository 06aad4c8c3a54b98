//! Single polls, and their sums by the hour.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::model::kind::Kind;
use crate::model::poll::Answer;
use crate::model::{SiteId, SourceId, Span, Time};

pub struct PollRecord<'a> {
    pub source: SourceId,
    pub at: Time,
    pub answer: Option<&'a Answer>,
    pub failure: Option<Kind>,
    pub fresh_links: u32,
    pub watched: Span,
}

impl Store {
    pub fn add_poll(&self, site: SiteId, poll: &PollRecord) -> Result<()> {
        let PollRecord { source, at, answer, failure, fresh_links, watched } = *poll;
        let lines = |lines: Vec<String>| (!lines.is_empty()).then(|| lines.join("\n"));
        let redirects = answer.and_then(|answer| {
            lines(answer.redirects.iter().map(|hop| format!("{} {}", hop.status, hop.to)).collect())
        });
        let cache = answer
            .and_then(|answer| lines(answer.cache.iter().map(|(name, value)| format!("{name}: {value}")).collect()));
        let (status, millis) = answer.map(|answer| (answer.status, answer.elapsed.as_millis())).unzip();
        self.run(
            "INSERT OR REPLACE INTO polls VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![site, at, source, status, millis, failure, redirects, cache],
        )?;
        self.run(
            "INSERT INTO poll_hours VALUES (?1, ?2, ?3, 1, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET polls = polls + 1,
             failed = failed + ?4, answered = answered + ?5, millis = millis + ?6, fresh_links = fresh_links + ?7, watched = watched + ?8",
            params![site, at.hour(), source, failure.is_some(), answer.is_some(), millis.unwrap_or(0), fresh_links, watched.as_seconds()],
        )
        .map(drop)
    }
}
