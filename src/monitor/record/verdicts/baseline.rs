//! The stories of a first round, with their marks and the sources that list them.

use rustc_hash::FxHashMap;
use url::Url;

use crate::judge::{Watched, marks};
use crate::model::listing::{Format, Link};
use crate::model::summary::Recent;
use crate::model::{Key, Time};
use crate::monitor::record::Recording;

/// Enough for ten examples from each busy desk. A sitemap's other thousands would only cost time.
const STORIES: usize = 200;

impl Recording<'_> {
    /// Empty unless this round holds a source's first poll.
    pub(super) fn baseline(&self) -> Vec<Recent> {
        let is_first = |source: &Watched| {
            source.poll.as_ref().is_some_and(|poll| poll.failure.is_none() && poll.timing.after.is_none())
        };
        if !self.sources.iter().any(is_first) {
            return Vec::new();
        }
        let parts = self
            .gathered
            .polls
            .iter()
            .flat_map(|poll| poll.parts().iter().map(|part| (poll.plan.source, &part.listing)));
        // A sitemap without times of publication is no news sitemap, and may be rebuilt only at night.
        let prompt = parts.filter(|(_, listing)| {
            listing.format != Format::Sitemap || listing.links.iter().any(|link| link.published.is_some())
        });
        let listings: Vec<_> =
            prompt.map(|(position, listing)| (position, listing, self.keys_and_own(position, listing))).collect();

        let links = listings.iter().flat_map(|(_, listing, (keys, _))| keys.iter().zip(&listing.links));
        let dated =
            links.filter_map(|(key, link)| Some((link.published.filter(|time| *time <= self.now)?, *key, link)));
        let mut stories = newest(dated.collect());
        for (position, listing, (keys, own)) in &listings {
            let source = self.sources[*position].id;
            for ((link, key), _) in listing.links.iter().zip(keys).zip(own).filter(|(_, own)| **own) {
                if let Some(story) = stories.get_mut(key).filter(|story| !story.listed.contains(&source)) {
                    story.listed.push(source);
                    story.marks.extend(marks::of_labels(source, &link.labels));
                }
            }
        }
        let mut stories: Vec<_> = stories.into_values().collect();
        stories.sort_by_key(Recent::time);
        stories
    }
}

fn newest(mut links: Vec<(Time, Key, &Link)>) -> FxHashMap<Key, Recent> {
    links.sort_unstable_by_key(|(time, key, _)| std::cmp::Reverse((*time, *key)));
    links.dedup_by_key(|(_, key, _)| *key);
    let story = |(time, key, link): (Time, Key, &Link)| {
        let marks = Url::parse(&link.url).map(|url| marks::of_url(&url)).unwrap_or_default();
        (key, Recent { first_seen: time, published: Some(time), marks, ..Recent::default() })
    };
    links.into_iter().take(STORIES).map(story).collect()
}
