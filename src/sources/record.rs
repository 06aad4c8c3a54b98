//! Puts a round's polls before the rules of sources, and stores the polls and what the rules learn.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use rusqlite::params;

use super::evidence::SourceEvidence;
use super::round::{Round, RoundSource};
use super::rules::{self, failing};
use super::state::{PollState, PollingGaps};
use crate::core::stats::remember;
use crate::core::{Answer, Kind, SiteId, SourceId, Span, Time, Verdict};
use crate::store::Store;

/// What later rooms have made of the round's links.
pub struct Turnover<'a> {
    /// The sources in which links both came and went.
    pub turned_over: &'a [SourceId],
    pub fresh_links: &'a BTreeMap<SourceId, u32>,
    /// When the site last had a new story.
    pub last_story: Option<Time>,
}

/// `states` are as they were before the round. `also_unreachable` are the other sites, if every one of them is.
pub fn record(
    store: &Store,
    site: SiteId,
    round: &Round,
    mut states: Vec<PollState>,
    turnover: Turnover,
    also_unreachable: &[String],
) -> Result<Vec<Verdict<SourceEvidence>>> {
    for (source, state) in round.sources.iter().zip(&mut states) {
        let Some(poll) = source.poll else { continue };
        state.note(poll, source.timing, turnover.turned_over.contains(&source.id), round.site.interval);
        failing::excuse_lack_of_news(state, turnover.last_story, round.now);
    }
    let verdicts = rules::judge(round, &mut states, &store.open_incidents(site)?, also_unreachable);
    for (source, state) in round.sources.iter().zip(&states) {
        store.save_poll(site, source, state, turnover.fresh_links.get(&source.id).copied().unwrap_or_default())?;
    }
    Ok(verdicts)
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

    /// Oldest first.
    pub fn polling_gaps(&self, site: SiteId) -> Result<Vec<Range<Time>>> {
        Ok(self.site_state::<PollingGaps>(site)?.periods.into())
    }
}

/// A busy section's page is replaced in about this time.
const LONG_GAP: Span = Span::hours(2);
const GAPS_KEPT: usize = 400;

pub fn note_gap(store: &Store, id: SiteId, round: &Round) -> Result<()> {
    let is_long_ago = |last: &Time| round.now - *last > LONG_GAP.max(round.site.interval * 3);
    let Some(last) = round.earlier.last.filter(is_long_ago) else { return Ok(()) };
    let mut gaps: PollingGaps = store.site_state(id)?;
    remember(&mut gaps.periods, last..round.now, GAPS_KEPT);
    store.save_site_state(id, &gaps)
}
