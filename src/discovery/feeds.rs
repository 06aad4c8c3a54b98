//! Feeds: from `<link>`, from pages that list feeds, and from the usual paths.

use std::collections::VecDeque;

use url::Url;

use super::explorer::Explorer;
use super::{Discovered, Gap, Holds, is_same_list, newest};
use crate::core::Channel;
use crate::read::html::navigation::Navigation;
use crate::read::listing::{Format, Listing, Shapes};
use crate::read::{self, Hints};
use crate::sources::visit::Visit;
use crate::urls::{Key, same_site};

/// Together with the usual paths, these keep feeds to a third of the budget.
const MOST: usize = 10;
const LINKED_TRIES: usize = 14;
/// Pages that list feeds.
const INDEX_PAGES: usize = 2;

#[rustfmt::skip]
const USUAL_PATHS: [&str; 9] = [
    "feed/", "rss", "rss.xml", "rss/allArticle.xml", "feed.xml", "atom.xml", "index.xml", "?feed=rss2",
    "arc/outboundfeeds/rss/?outputType=xml",
];

struct FeedSearch<'a> {
    site: &'a Url,
    shapes: &'a mut Shapes,
    found: Vec<Discovered>,
    /// What each feed that was found lists: sites offer one list in several formats.
    contents: Vec<Vec<Key>>,
    index_pages: usize,
    linked_tries: usize,
}

pub async fn find(
    explorer: &mut Explorer<'_>,
    site: &Url,
    given: &[Url],
    menus: &Navigation,
    shapes: &mut Shapes,
) -> Vec<Discovered> {
    let mut search =
        FeedSearch { site, shapes, found: Vec::new(), contents: Vec::new(), index_pages: 0, linked_tries: 0 };
    for url in given.iter().chain(menus.feeds.iter().take(MOST.saturating_sub(given.len()))) {
        if let Some(listing) = explorer.list(url, Channel::Feed, true).await {
            search.add(url, &listing);
        }
    }
    search.follow(explorer, menus.feed_links.iter().cloned().collect()).await;
    for url in USUAL_PATHS.iter().filter_map(|path| site.join(path).ok()) {
        if search.found.is_empty() && explorer.may_try(&url) {
            let listed = search.try_one(explorer, &url).await;
            search.follow(explorer, listed.into()).await;
        }
    }
    if search.found.is_empty() {
        explorer.gaps.push(Gap::NoFeed);
    }
    search.found
}

impl FeedSearch<'_> {
    async fn follow(&mut self, explorer: &mut Explorer<'_>, mut waiting: VecDeque<Url>) {
        while let Some(url) = waiting.pop_front() {
            if self.linked_tries < LINKED_TRIES && self.found.len() < MOST && explorer.may_try(&url) {
                self.linked_tries += 1;
                waiting.extend(self.try_one(explorer, &url).await);
            }
        }
    }

    /// If it is a page of the site instead, gives the feeds that it lists.
    async fn try_one(&mut self, explorer: &mut Explorer<'_>, url: &Url) -> Vec<Url> {
        let Ok(response) = explorer.get(url).await else { return Vec::new() };
        let parsed = Visit::of(&response, None).parsed;
        let Ok(listing) = parsed.listing(Hints::default()) else { return Vec::new() };
        if listing.format == Format::Page && self.index_pages < INDEX_PAGES && same_site(&response.url, self.site) {
            self.index_pages += 1;
            let index = parsed.navigation();
            return [index.feeds, index.feed_links].concat();
        }
        // A link to another site's feed lists that site's stories.
        let is_own = |link: &str| Url::parse(link).is_ok_and(|link| same_site(&link, self.site));
        if same_site(url, self.site) || listing.links.iter().any(|link| is_own(&link.url)) {
            self.add(url, &listing);
        }
        Vec::new()
    }

    fn add(&mut self, url: &Url, listing: &Listing) {
        let keys: Vec<_> = listing.links.iter().map(|link| link.key).collect();
        if listing.format == Format::Feed
            && !keys.is_empty()
            && !self.contents.iter().any(|other| is_same_list(other, &keys))
        {
            read::learn_shapes(self.shapes, &listing.links);
            self.found.push(Discovered {
                channel: Channel::Feed,
                url: url.clone(),
                name: None,
                newest: newest(listing),
                holds: Holds::Stories(keys.len()),
            });
            self.contents.push(keys);
        }
    }
}
