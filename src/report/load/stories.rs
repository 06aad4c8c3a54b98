//! The stories that the Stories page lists.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use chrono::{NaiveDate, NaiveTime};
use chrono_tz::Tz;

use super::each_story::StoryRef;
use super::loader::SiteLoader;
use super::progress::{ProgressLoader, rows};
use super::report::WEEK;
use crate::config::{Config, Site};
use crate::core::{Span, StoryId, Time};
use crate::report::dashboard::Paging;
use crate::report::dashboard::stories::{Filter, ListCursor, Show, StoryList};
use crate::report::model::period;
use crate::report::progress::is_left_out;
use crate::report::recorded::StorySightings;
use crate::store::Store;

/// A story is first seen up to this long before or after the time that it states, or it does not come as new.
const SEEN_WITHIN: Span = Span::days(2);
/// A site that labels stories freely could fill the menu without end.
const MAX_SECTIONS: usize = 500;

#[derive(Default)]
struct Matches<'a> {
    /// Newest first.
    stories: Vec<(ListCursor, &'a Site)>,
    /// Of all the period's stories.
    sections: BTreeSet<Arc<str>>,
}

/// The page that starts at `from`, or else with the newest.
pub fn stories(
    store: &Store,
    config: &Config,
    filter: &Filter,
    from: Option<ListCursor>,
    now: Time,
) -> Result<StoryList> {
    let Matches { stories, sections } = matches(store, config, filter, now)?;
    let skipped = from.map_or(0, |from| stories.partition_point(|(place, _)| *place > from));
    let paging = Paging { skipped: skipped.min(stories.len().saturating_sub(1)), total: stories.len() };
    let place = |position: usize| stories.get(position).map(|(place, _)| *place);
    Ok(StoryList {
        rows: rows(store, &chosen(paging.part_of(&stories)), now)?,
        paging,
        newer: paging.skipped.checked_sub(Paging::ROWS).filter(|position| *position > 0).and_then(place),
        older: place(paging.skipped + Paging::ROWS),
        sites: config.sites.iter().map(|site| site.name.clone()).collect(),
        sections: sections.iter().take(MAX_SECTIONS).map(|name| name.to_string()).collect(),
    })
}

/// Newest first.
pub fn all_stories<'a>(store: &Store, config: &'a Config, filter: &Filter, now: Time) -> Result<Vec<StoryRef<'a>>> {
    Ok(chosen(&matches(store, config, filter, now)?.stories))
}

fn chosen<'a>(stories: &[(ListCursor, &'a Site)]) -> Vec<StoryRef<'a>> {
    stories.iter().map(|(place, site)| StoryRef { site, id: place.story }).collect()
}

fn matches<'a>(store: &Store, config: &'a Config, filter: &Filter, now: Time) -> Result<Matches<'a>> {
    let mut matches = Matches::default();
    for site in config.sites.iter().filter(|site| filter.site.as_ref().is_none_or(|name| *name == site.name)) {
        store.snapshot(|| add_site(&mut matches, SiteLoader::of(store, site, now)?, site, filter))?;
    }
    matches.stories.sort_unstable_by_key(|(place, _)| Reverse(*place));
    Ok(matches)
}

fn add_site<'a>(matches: &mut Matches<'a>, loader: SiteLoader, site: &'a Site, filter: &Filter) -> Result<()> {
    let mut seen = period(WEEK, loader.now);
    if let Some(around) = filter.day.map(utc_day) {
        seen = around.start - SEEN_WITHIN..(around.end + SEEN_WITHIN).min(seen.end);
    }
    let (loader, hit) = match filter.show {
        Show::Problems => {
            let ProgressLoader { loader, incidents, hits, .. } = ProgressLoader::new(loader, seen.clone())?;
            let mut hit = hits.stories(&incidents);
            let inspected = loader.stored(|id| loader.store.inspected(id, seen.clone()))?;
            hit.extend(
                inspected.iter().filter(|story| is_left_out(&story.status, story.came_out)).map(|story| story.id),
            );
            hit.sort_unstable();
            (loader, hit)
        }
        _ => (loader, Vec::new()),
    };
    loader.each_new_story(seen, |story| {
        if filter.day.is_some_and(|day| !came_out_on(story, day, site.timezone)) {
            return;
        }
        if let Some(section) = story.section.as_ref().filter(|section| !matches.sections.contains(*section)) {
            matches.sections.insert(section.clone());
        }
        let in_section = filter.section.as_deref().is_none_or(|name| story.section.as_deref() == Some(name));
        if in_section && is_shown(story, filter.show, &loader, &hit) {
            matches.stories.push((ListCursor { came_out: story.came_out(), story: story.id }, site));
        }
    })
}

/// `hit` holds the stories with a known problem, in order of id.
fn is_shown(story: &StorySightings, show: Show, loader: &SiteLoader, hit: &[StoryId]) -> bool {
    let unlisted = || loader.watching.channels.keys().any(|channel| loader.watching.reach(story, *channel).is_loss());
    match show {
        Show::All => true,
        Show::Unlisted => unlisted(),
        Show::Problems => unlisted() || story.is_kept_out() || hit.binary_search(&story.id).is_ok(),
    }
}

fn came_out_on(story: &StorySightings, day: NaiveDate, zone: Tz) -> bool {
    story.came_out().local(zone).date_naive() == day
}

fn utc_day(day: NaiveDate) -> Range<Time> {
    let start = Time::from(day.and_time(NaiveTime::MIN).and_utc());
    start..start + Span::days(1)
}
