//! Sitemaps: from robots.txt and the usual paths, news sitemaps first.

use url::Url;

use super::explorer::Explorer;
use super::page::SectionCandidate;
use super::{Discovered, Gap, Holds, is_same_list, newest};
use crate::core::{Channel, Time};
use crate::read;
use crate::read::listing::{Format, Listing, Shapes};
use crate::read::robots::{RobotsAnswer, robots_url};
use crate::sources::index::Walk;
use crate::urls::{Key, same_site};

/// Together with the usual paths, these keep sitemaps to a fifth of the budget.
const CHILD_TRIES: usize = 2;
const NAMED_TRIES: usize = 6;
const MOST: usize = 3;
const NEWS_PATHS: [&str; 4] = ["news-sitemap.xml", "sitemap-news.xml", "sitemap_news.xml", "sitemap/news.xml"];
const PLAIN_PATHS: [&str; 4] = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml", "?sitemap=index"];

struct SitemapSearch<'a> {
    found: Vec<Discovered>,
    /// What each news sitemap that was found lists: sites serve one at several addresses.
    contents: Vec<Vec<Key>>,
    shapes: &'a mut Shapes,
    now: Time,
}

/// `named` are those of robots.txt.
pub async fn find(
    explorer: &mut Explorer<'_>,
    site: &Url,
    given: &[Url],
    mut named: Vec<Url>,
    shapes: &mut Shapes,
    now: Time,
) -> Vec<Discovered> {
    let is_announced = !named.is_empty();
    named.sort_by_key(|url| (!is_named_news(url), is_named_other(url)));
    named.truncate(NAMED_TRIES);

    let mut search = SitemapSearch { found: Vec::new(), contents: Vec::new(), shapes, now };
    for url in given.iter().chain(&named) {
        if !has_news(&search.found) || is_named_news(url) || given.contains(url) {
            search.try_one(explorer, url.clone(), true).await;
        }
    }
    let usual = |paths: &[&str]| paths.iter().filter_map(|path| site.join(path).ok()).collect::<Vec<_>>();
    for url in usual(&NEWS_PATHS) {
        if !has_news(&search.found) {
            search.try_one(explorer, url, false).await;
        }
    }
    for url in usual(&PLAIN_PATHS) {
        if search.found.is_empty() {
            search.try_one(explorer, url, false).await;
        }
    }

    let mut found = search.found;
    if has_news(&found) {
        found.retain(|sitemap| matches!(sitemap.holds, Holds::News(_)));
        found.truncate(MOST);
    } else {
        explorer.gaps.push(if found.is_empty() { Gap::NoSitemap } else { Gap::NoNewsSitemap });
        // An index leads to the rest.
        found.sort_by_key(|sitemap| !matches!(sitemap.holds, Holds::Sitemaps(_)));
        found.truncate(1);
    }
    if !found.is_empty() && !is_announced {
        explorer.gaps.push(Gap::NotInRobots);
    }
    found
}

pub async fn in_robots(explorer: &mut Explorer<'_>, site: &Url) -> Vec<Url> {
    let url = robots_url(site);
    let Some(RobotsAnswer::Rules(robots)) = explorer.robots(site).await else { return Vec::new() };
    let sitemaps = &robots.sitemaps;
    sitemaps.iter().filter_map(|line| url.join(line).ok()).filter(|url| url.scheme().starts_with("http")).collect()
}

/// The pages that a sitemap of categories names, in one of the indexes that were read.
pub async fn categories(explorer: &mut Explorer<'_>) -> Vec<SectionCandidate> {
    let is_of_categories = |child: &&Url| {
        let name = child[url::Position::BeforePath..].to_ascii_lowercase();
        ["categor", "section"].iter().any(|word| name.contains(word))
    };
    let Some(child) = explorer.children.iter().find(is_of_categories).cloned() else { return Vec::new() };
    explorer.forget(&child);
    let links = explorer.list(&child, Channel::Sitemap, false).await.map(|listing| listing.links).unwrap_or_default();
    let urls = links.iter().filter(|link| link.published.is_none()).filter_map(|link| Url::parse(&link.url).ok());
    let mut urls: Vec<_> = urls.filter(|url| same_site(url, &child)).collect();
    urls.sort_by_key(|url| url.path().trim_end_matches('/').matches('/').count());
    urls.into_iter().map(SectionCandidate::named_by_site).collect()
}

impl SitemapSearch<'_> {
    async fn try_one(&mut self, explorer: &mut Explorer<'_>, url: Url, named: bool) {
        let Some(listing) = explorer.list(&url, Channel::Sitemap, named).await else { return };
        read::learn_shapes(self.shapes, &listing.links);
        match listing.format {
            Format::Sitemap if is_news(&url, &listing) => self.add_news(url, &listing),
            Format::Sitemap => self.add(url, Holds::Stories(listing.links.len()), newest(&listing)),
            Format::SitemapIndex => self.try_index(explorer, url, &listing).await,
            Format::Feed | Format::Page => {}
        }
    }

    async fn try_index(&mut self, explorer: &mut Explorer<'_>, url: Url, index: &Listing) {
        let mut walk = Walk::sample(&url, index, CHILD_TRIES, self.now);
        while let Some(child) = walk.next_file() {
            let listing = explorer.list(&child, Channel::Sitemap, false).await;
            walk.note(&child, listing.as_ref());
            if let Some(listing) = listing.filter(|listing| is_news(&child, listing)) {
                read::learn_shapes(self.shapes, &listing.links);
                // A numbered or dated child is replaced in time, so then the index is what to watch.
                let is_lasting = !child[url::Position::BeforePath..].contains(|c: char| c.is_ascii_digit());
                let named_news: Vec<_> =
                    index.sitemaps.iter().map(|child| &child.url).filter(|url| is_named_news(url)).collect();
                let watched = if is_lasting && named_news == [&child] { child } else { url };
                return self.add_news(watched, &listing);
            }
        }
        self.add(url, Holds::Sitemaps(index.sitemaps.len()), None);
    }

    fn add_news(&mut self, url: Url, listing: &Listing) {
        let keys: Vec<_> = listing.links.iter().map(|link| link.key).collect();
        if !self.contents.iter().any(|other| is_same_list(other, &keys)) {
            self.add(url, Holds::News(keys.len()), newest(listing));
            self.contents.push(keys);
        }
    }

    fn add(&mut self, url: Url, holds: Holds, newest: Option<Time>) {
        self.found.push(Discovered { channel: Channel::Sitemap, url, name: None, newest, holds });
    }
}

fn has_news(found: &[Discovered]) -> bool {
    found.iter().any(|sitemap| matches!(sitemap.holds, Holds::News(_)))
}

/// A news sitemap is empty after two days without a story.
fn is_news(url: &Url, listing: &Listing) -> bool {
    let is_empty = listing.links.is_empty() && listing.sitemaps.is_empty();
    listing.links.iter().any(|link| link.published.is_some() || link.title.is_some())
        || (is_empty && is_named_news(url))
}

fn is_named_news(url: &Url) -> bool {
    let path = url[url::Position::BeforePath..].to_ascii_lowercase();
    path.replace("newsletter", "").contains("news") && !is_named_other(url)
}

fn is_named_other(url: &Url) -> bool {
    ["video", "image", "author", "tag", "categor", "topic", "archive"].iter().any(|word| url.path().contains(word))
}
