//! Sitemaps: from robots.txt and the usual paths, news sitemaps first.

use url::Url;

use super::explorer::Explorer;
use super::{Found, Gap, Holds, newest};
use crate::model::Channel;
use crate::model::listing::{Format, Listing, Shapes};
use crate::model::robots::{Robots, robots_url};
use crate::read;

const NAMED_TRIES: usize = 6;
const MOST: usize = 3;
const NEWS_PATHS: [&str; 4] = ["news-sitemap.xml", "sitemap-news.xml", "sitemap_news.xml", "sitemap/news.xml"];
const PLAIN_PATHS: [&str; 3] = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml"];

pub async fn find(explorer: &mut Explorer<'_>, site: &Url, given: Option<Url>, shapes: &mut Shapes) -> Vec<Found> {
    let mut named = in_robots(explorer, site).await;
    let is_announced = !named.is_empty();
    named.sort_by_key(|url| (!is_named_news(url), is_named_other(url)));
    named.truncate(NAMED_TRIES);

    let mut found = Vec::new();
    for url in given.into_iter().chain(named) {
        if !has_news(&found) || is_named_news(&url) {
            try_one(explorer, url, true, &mut found, shapes).await;
        }
    }
    let usual = |paths: &[&str]| paths.iter().filter_map(|path| site.join(path).ok()).collect::<Vec<_>>();
    for url in usual(&NEWS_PATHS) {
        if !has_news(&found) {
            try_one(explorer, url, false, &mut found, shapes).await;
        }
    }
    for url in usual(&PLAIN_PATHS) {
        if found.is_empty() {
            try_one(explorer, url, false, &mut found, shapes).await;
        }
    }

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

async fn in_robots(explorer: &mut Explorer<'_>, site: &Url) -> Vec<Url> {
    let url = robots_url(site);
    let Ok(response) = explorer.get(&url).await else { return Vec::new() };
    let sitemaps = Robots::parse(&response.body).sitemaps;
    sitemaps.iter().filter_map(|line| url.join(line).ok()).filter(|url| url.scheme().starts_with("http")).collect()
}

async fn try_one(explorer: &mut Explorer<'_>, url: Url, named: bool, found: &mut Vec<Found>, shapes: &mut Shapes) {
    let Some(listing) = explorer.list(&url, Channel::Sitemap, named).await else { return };
    let mut add = |url: Url, holds| {
        found.push(Found { channel: Channel::Sitemap, url, name: None, newest: newest(&listing), holds })
    };
    read::learn_shapes(shapes, &listing.links);
    match listing.format {
        Format::Sitemap if is_news(&url, &listing) => add(url, Holds::News(listing.links.len())),
        Format::Sitemap => add(url, Holds::Articles(listing.links.len())),
        Format::SitemapIndex => {
            let children = listing.sitemaps.iter().map(|child| &child.url);
            let newsy = children.clone().find(|child| is_named_news(child));
            let Some(child) = newsy.or(children.clone().next().filter(|_| is_named_news(&url))) else {
                return add(url, Holds::Sitemaps(listing.sitemaps.len()));
            };
            match explorer.list(child, Channel::Sitemap, false).await.filter(|inner| is_news(child, inner)) {
                Some(inner) => {
                    read::learn_shapes(shapes, &inner.links);
                    // A numbered or dated child is replaced in time, so then the index is what to watch.
                    let is_lasting = !child[url::Position::BeforePath..].contains(|c: char| c.is_ascii_digit());
                    let is_alone = children.filter(|child| is_named_news(child)).count() == 1;
                    add(if is_lasting && is_alone { child.clone() } else { url }, Holds::News(inner.links.len()));
                }
                None => add(url, Holds::Sitemaps(listing.sitemaps.len())),
            }
        }
        Format::Feed | Format::Page => {}
    }
}

fn has_news(found: &[Found]) -> bool {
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
