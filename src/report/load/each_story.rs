//! Single stories, with all that is known of them.

use std::collections::BTreeMap;

use anyhow::Result;
use url::Url;

use crate::config::{Config, Site};
use crate::core::{StoryId, Time};
use crate::report::story::StoryDetails;
use crate::store::Store;
use crate::stories::story::{Correction, Story};

/// How many stories are read on one snapshot.
const BATCH: usize = 1000;

/// A story that a list has picked, with its site.
pub struct StoryRef<'a> {
    pub site: &'a Site,
    pub id: StoryId,
}

/// The story that has this URL in any spelling. Sites that share a story each keep their own, and
/// the one whose host it is comes first.
pub fn story_by_url<'a>(store: &Store, config: &'a Config, url: &Url, now: Time) -> Result<Option<StoryRef<'a>>> {
    let mut sites: Vec<_> = config.sites.iter().collect();
    sites.sort_by_cached_key(|site| (!site.watches_host(url), !site.may_visit(url)));
    // A story on a host that no site may visit can be any site's.
    let is_claimed = sites.first().is_some_and(|site| site.may_visit(url));
    for site in sites.into_iter().filter(|site| !is_claimed || site.may_visit(url)) {
        let Some(id) = store.site_id(&site.name)? else { continue };
        if let Some(stored) = store.story_at(id, url)?.filter(|it| it.arrival.is_story() && it.first_seen <= now) {
            return Ok(Some(StoryRef { site, id: stored.id }));
        }
    }
    Ok(None)
}

/// Hands over a site's stories from `from` on, oldest first. No read is open while `take` runs, so
/// a slow consumer holds nothing up.
pub fn each_story(
    store: &Store,
    site: &Site,
    from: Time,
    now: Time,
    mut take: impl FnMut(&StoryDetails) -> Result<()>,
) -> Result<()> {
    let Some(id) = store.site_id(&site.name)? else { return Ok(()) };
    let mut after = (from, StoryId(0));
    loop {
        let stories: Vec<StoryDetails> = store.snapshot(|| {
            let stories = store.stories_after(id, after, now, BATCH as u32)?;
            stories.into_iter().map(|stored| details(store, site, stored, now)).collect()
        })?;
        for story in &stories {
            take(story)?;
        }
        let Some(last) = stories.last() else { return Ok(()) };
        after = (last.stored.first_seen, last.stored.id);
    }
}

pub fn details(store: &Store, site: &Site, stored: Story, now: Time) -> Result<StoryDetails> {
    let (visits, engines) = (store.first_visits(stored.id)?, store.engine_record(stored.id)?);
    let (corrections, mut crawled_again) = (store.corrections(stored.id)?, BTreeMap::new());
    if let Some(Correction { at, .. }) = corrections.last() {
        crawled_again = store.fetches_after(stored.id, *at)?;
        if let Some(crawl) = engines.index.as_ref().and_then(|index| index.last_crawl).filter(|crawl| crawl > at) {
            crawled_again.entry("Googlebot".into()).or_insert(crawl);
        }
    }
    Ok(StoryDetails {
        site: site.name.clone(),
        zone: site.zone(now),
        sightings: store.source_sightings(stored.id, now)?,
        crawled: visits.crawled,
        first_search_visit: visits.search,
        engines,
        corrections,
        crawled_again,
        stored,
    })
}
