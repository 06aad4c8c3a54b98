//! Figures over time, for the dashboard's heat map and charts.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use crate::alerts::evidence::Incident;
use crate::config::Config;
use crate::core::{Ending, Span, Time};
use crate::logs::types::SLOT;
use crate::report::model::{Activity, ChartData, SiteReport};
use crate::report::recorded::Polls;
use crate::store::Store;

const HOUR: Span = Span::hours(1);

/// The 48 hours that end with the one that holds `until`.
pub fn activity(store: &Store, site: &SiteReport, until: Time) -> Result<Activity> {
    let hours: Vec<_> = (0..48).rev().map(|back| until.hour() - HOUR * back).collect();
    let Some(id) = store.site_id(&site.name)? else { return Ok(Activity { hours, ..Activity::default() }) };
    let mut polls = BTreeMap::new();
    store.each_hour_of_polls(id, hours[0]..until.hour() + HOUR, |hour, source, more| {
        _ = polls.insert((source, hour), more)
    })?;
    let mut incidents: Vec<Incident> = store.incidents_since(id, hours[0])?;
    incidents.retain(|incident| incident.ending != Some(Ending::Accepted));
    Ok(Activity { polls, incidents, hours })
}

/// The last two weeks, or as much of them as there is.
pub fn history(store: &Store, config: &Config, site: &SiteReport, now: Time) -> Result<ChartData> {
    let (Some(id), Some(first_poll)) = (store.site_id(&site.name)?, site.first_poll()) else {
        return Ok(ChartData::default());
    };
    let end = now.hour() + HOUR;
    let length = (end - first_poll.hour()).clamp(Span::hours(12), Span::days(14));
    let step = if length <= Span::days(3) { HOUR } else { HOUR * 6 };
    let steps = length.ratio(step).ceil() as usize;
    let start = end - step * steps as i64;
    let index = |at: Time| ((at - start).ratio(step) as usize).min(steps - 1);
    let channels = || site.figures.channels.keys().copied();

    let mut delays: BTreeMap<_, _> = channels().map(|channel| (channel, vec![Vec::new(); steps])).collect();
    store.each_new_story(id, start..now + Span::seconds(1), now, |story| {
        for (channel, delays) in &mut delays {
            let delay = story.in_channel(*channel).and_then(|sighting| story.measured(sighting));
            delays[index(story.first_seen)].extend(delay);
        }
    })?;
    let delays = delays.into_iter().map(|(channel, steps)| {
        (channel, steps.into_iter().map(Vec::into_iter).map(FromIterator::from_iter).collect())
    });

    let mut polls: BTreeMap<_, _> = channels().map(|channel| (channel, vec![Polls::default(); steps])).collect();
    let channel_of: BTreeMap<_, _> = site.sources.iter().map(|source| (source.id, source.channel)).collect();
    store.each_hour_of_polls(id, start..end, |hour, source, more| {
        if let Some(polls) = channel_of.get(&Some(source)).and_then(|channel| polls.get_mut(channel)) {
            polls[index(hour)] += more;
        }
    })?;

    // A rate runs over the time from a step's first logged request to its last, so that the step
    // in progress does not look like a drop.
    let mut logged: Vec<Option<Range<Time>>> = vec![None; steps];
    for (at, _) in store.traffic(id, start..end)? {
        logged[index(at)].get_or_insert(at..at).end = at + SLOT;
    }
    let mut visits = Vec::new();
    let crawlers = if logged.iter().any(Option::is_some) { &config.crawlers.watch[..] } else { &[] };
    for crawler in crawlers {
        let mut counts = vec![0; steps];
        for (hour, more) in store.crawl_hours(id, crawler.name, start..end)? {
            counts[index(hour)] += more.visits;
        }
        let rate = |(count, logged): (&i64, &Option<Range<Time>>)| {
            logged.as_ref().map(|logged| *count as f64 / (logged.end - logged.start).max(HOUR).ratio(HOUR))
        };
        visits.push((crawler.name, counts.iter().zip(&logged).map(rate).collect()));
    }
    Ok(ChartData { start, step, delays: delays.collect(), polls, visits })
}
