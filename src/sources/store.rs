//! Sources that the config lacks, and the names that a site gives its pages.

use anyhow::Result;
use rusqlite::types::Type;
use rusqlite::{Row, params};
use url::Url;

use super::found::{FoundSource, Learned, PageNames, Standing};
use super::round::RoundSource;
use super::state::PollState;
use crate::core::answer::Answer;
use crate::core::{Kind, SiteId, SourceId, Span, Time};
use crate::store::Store;

impl Store {
    /// Empty for a site that was never polled.
    pub fn learned(&self, site_name: &str) -> Result<Learned> {
        let Some(site) = self.site_id(site_name)? else { return Ok(Learned::default()) };
        let sql = "SELECT url, channel, name, found, offered, standing FROM found_sources WHERE site_id = ? ORDER BY found, url";
        let found = self.all(sql, [site], |row| {
            let standing = match row.get_ref(5)?.as_str()? {
                "offered" => Standing::Offered,
                "unlinked" => Standing::Unlinked,
                _ => Standing::Retired,
            };
            let (channel, name, found, offered) = (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?);
            Ok(FoundSource { url: url(row)?, channel, name, found, offered, standing })
        })?;
        let sql =
            "SELECT url, menu_text, title FROM sources WHERE site_id = ? AND coalesce(menu_text, title) IS NOT NULL";
        let names =
            self.all(sql, [site], |row| Ok(PageNames { url: url(row)?, menu_text: row.get(1)?, title: row.get(2)? }))?;
        Ok(Learned { found, names })
    }

    pub fn save_found_source(&self, site: SiteId, source: &FoundSource) -> Result<()> {
        let FoundSource { channel, url, name, found, offered, standing } = source;
        let standing = match standing {
            Standing::Offered => "offered",
            Standing::Unlinked => "unlinked",
            Standing::Retired => "retired",
        };
        let sql = "INSERT OR REPLACE INTO found_sources VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, params![site, url.as_str(), channel, name, found, offered, standing]).map(drop)
    }

    pub fn forget_found_source(&self, site: SiteId, url: &Url) -> Result<()> {
        self.run("DELETE FROM found_sources WHERE site_id = ? AND url = ?", params![site, url.as_str()]).map(drop)
    }

    /// The sources that were once polled, and are no longer.
    pub fn former_sources(&self, site: SiteId) -> Result<Vec<Url>> {
        self.all("SELECT url FROM sources WHERE site_id = ? AND NOT active", [site], url)
    }

    pub fn save_menu_text(&self, source: SourceId, text: &str) -> Result<()> {
        self.run("UPDATE sources SET menu_text = ? WHERE id = ?", params![text, source]).map(drop)
    }
}

/// The first column.
fn url(row: &Row) -> rusqlite::Result<Url> {
    Url::parse(row.get_ref(0)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into()))
}

impl Store {
    /// Stores the source's poll, if it had one, and the state that has taken it in.
    pub fn save_poll(&self, site: SiteId, source: &RoundSource, state: &PollState, fresh_links: u32) -> Result<()> {
        let Some(poll) = source.poll else { return Ok(()) };
        self.save_source_state(source.id, state)?;
        let PollState { first_poll, last_poll, last_good, answer, reading, .. } = state;
        let status = answer.as_ref().map(|answer| answer.status);
        self.run(
            "UPDATE sources SET first_poll = ?, last_poll = ?, last_good = ?, last_status = ?, title = ? WHERE id = ?",
            params![first_poll, last_poll, last_good, status, reading.title, source.id],
        )?;
        self.add_poll(
            site,
            &PollRecord {
                source: source.id,
                at: poll.at,
                answer: poll.answer.as_ref(),
                failure: source.last_failure,
                fresh_links,
                watched: source.timing.watched,
            },
        )
    }
}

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
