//! Whether watched crawlers get many errors, or have all but stopped coming.

pub mod health;
#[cfg(test)]
mod tests;
pub mod verdicts;

use std::ops::Range;

use super::types::{Counts, Dropped, Erring, RequestTotals, SLOT};
use crate::core::stats::percentile;
use crate::core::{Span, Time};

/// A log with no line for this long says nothing of the present.
pub const CURRENT_WITHIN: Span = Span::minutes(90);

/// Errors are judged on the latest visits: half an hour's and at least 20, within a day.
pub const ERROR_HISTORY: Span = Span::days(1);
const ERROR_WINDOW: Span = Span::minutes(30);
const ERROR_VISITS: i64 = 20;
const MIN_ERRORS: i64 = 10;

/// A week to compare with, and the longest window.
pub const RATE_HISTORY: Span = Span::days(8);
/// The shortest of these that usually holds `MIN_USUAL` visits is used.
const RATE_WINDOWS: [Span; 3] = [Span::hours(3), Span::hours(6), Span::hours(24)];
const MIN_USUAL: i64 = 50;
const MIN_COMPARISONS: usize = 3;

/// What a rule makes of one crawler.
#[derive(Clone, Debug, PartialEq)]
pub enum Reckoning<T> {
    Wrong { since: Time, evidence: T },
    Right,
    Unknown,
}

/// One crawler's visits, and all the site's requests. Both are by time, oldest first.
#[derive(Clone, Copy)]
pub struct CrawlerRecord<'a> {
    pub crawler: &'a str,
    pub visits: &'a [(Time, Counts)],
    pub traffic: &'a [(Time, RequestTotals)],
    /// The start of the log's newest slot.
    pub until: Time,
}

/// Wrong from a quarter of the latest visits, and right again under a tenth. The evidence lacks
/// what is known of the crawler's identity.
pub fn errors(record: CrawlerRecord) -> Reckoning<Erring> {
    let mut counts = Counts::default();
    let mut from = record.until;
    let mut since = None;
    for (at, slot) in record.visits.iter().rev() {
        if counts.visits >= ERROR_VISITS && record.until - *at > ERROR_WINDOW {
            break;
        }
        counts += *slot;
        from = *at;
        since = if slot.errors() > 0 { Some(*at) } else { since };
    }
    // Errors that have ended by the time they are read of are no incident.
    let goes_on =
        record.visits.last().is_some_and(|(at, slot)| slot.errors() > 0 && record.until - *at <= Span::hours(3));
    match since {
        Some(since) if goes_on && counts.errors() >= MIN_ERRORS && counts.errors() * 4 >= counts.visits => {
            let RequestTotals { readers, reader_errors, .. } = sum(record.traffic, from..record.until + SLOT);
            let crawler = record.crawler.into();
            let evidence =
                Erring { crawler, from, counts, verified: false, readers, reader_errors, address: None, agent: None };
            Reckoning::Wrong { since, evidence }
        }
        _ if counts.visits >= MIN_ERRORS && counts.errors() * 10 < counts.visits => Reckoning::Right,
        _ => Reckoning::Unknown,
    }
}

/// Wrong under a quarter of the usual visits, and right again from half. Only time before
/// `usual_before` teaches what is usual, so that a long drop does not become the rule.
pub fn rate(record: CrawlerRecord, usual_before: Time) -> Reckoning<Dropped> {
    let end = record.until.hour();
    let mut is_rare = false;
    for window in RATE_WINDOWS {
        let Some(usual) = UsualCrawling::of(record, end, window, usual_before) else { continue };
        is_rare = usual.visits < MIN_USUAL;
        if is_rare {
            continue;
        }
        let period = end - window..end;
        let visits = sum(record.visits, period.clone()).visits;
        // When the readers went with the crawler, it is the log that has a hole.
        let is_whole = is_logged(record.traffic, period.clone())
            && sum(record.traffic, period.clone()).readers * 3 >= usual.readers;
        return if visits * 2 >= usual.visits {
            Reckoning::Right
        } else if is_whole && visits * 4 < usual.visits && visits * usual.margin < usual.lowest {
            let errors = sum(record.visits, period.start - Span::days(1)..end).errors();
            let evidence = Dropped { crawler: record.crawler.into(), window, visits, usual: usual.visits, errors };
            Reckoning::Wrong { since: period.start, evidence }
        } else {
            Reckoning::Unknown
        };
    }
    if is_rare { Reckoning::Right } else { Reckoning::Unknown }
}

/// What earlier windows held.
struct UsualCrawling {
    /// Medians.
    visits: i64,
    readers: i64,
    lowest: i64,
    /// How many times under the lowest a window must be: some crawlers come in bursts.
    margin: i64,
}

impl UsualCrawling {
    /// From the same hours of earlier days. In the first days, from any hours, with a wider margin.
    fn of(record: CrawlerRecord, end: Time, window: Span, before: Time) -> Option<Self> {
        [(Span::days(1), 2), (window, 10)].into_iter().find_map(|(step, margin)| {
            let ends = (1..).map(|back| end - step * back).skip_while(|end| *end > before);
            let periods = ends.take_while(|end| before - *end < Span::days(7)).map(|end| end - window..end);
            let (mut visits, mut readers): (Vec<_>, Vec<_>) = periods
                .filter(|period| is_logged(record.traffic, period.clone()))
                .map(|period| (sum(record.visits, period.clone()).visits, sum(record.traffic, period).readers))
                .unzip();
            visits.sort_unstable();
            readers.sort_unstable();
            (visits.len() >= MIN_COMPARISONS).then_some(())?;
            Some(Self {
                visits: percentile(&visits, 50)?,
                readers: percentile(&readers, 50)?,
                lowest: visits[0],
                margin,
            })
        })
    }
}

fn within<T>(rows: &[(Time, T)], period: Range<Time>) -> &[(Time, T)] {
    let before = |time| rows.partition_point(|(at, _)| *at < time);
    &rows[before(period.start)..before(period.end)]
}

fn sum<T: Copy + Default + std::ops::AddAssign>(rows: &[(Time, T)], period: Range<Time>) -> T {
    let mut total = T::default();
    for (_, row) in within(rows, period) {
        total += *row;
    }
    total
}

/// Whether the log has a line in every hour.
fn is_logged(traffic: &[(Time, RequestTotals)], period: Range<Time>) -> bool {
    let hours = within(traffic, period.clone()).chunk_by(|(a, _), (b, _)| a.hour() == b.hour()).count();
    Span::hours(hours as i64) == period.end - period.start
}
