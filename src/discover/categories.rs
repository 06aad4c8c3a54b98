//! Categories: the menu's links that turn out to list articles of their own.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use url::Url;

use super::explorer::Explorer;
use super::{Found, Gap, Holds, document};
use crate::model::key::same_site;
use crate::model::listing::{Format, Shapes};
use crate::model::response::Response;
use crate::model::{Channel, Key};
use crate::read::navigation::Section;
use crate::read::{self, Hints};

const TRIES: usize = 40;
const MOST: usize = 25;

pub async fn find(
    explorer: &mut Explorer<'_>,
    site: &Url,
    home: Option<&Response>,
    sections: &[Section],
    shapes: &Shapes,
) -> Vec<Found> {
    let mut pages: Vec<(&Section, BTreeSet<Key>)> = Vec::new();
    let mut tried = 0;
    for section in sections.iter().take(TRIES) {
        if pages.len() == MOST || explorer.left == 0 {
            break;
        }
        tried += 1;
        if explorer.may_try(&section.url)
            && let Ok(response) = explorer.get(&section.url).await
            && same_site(&response.url, site)
            && home.is_none_or(|home| Key::of(&home.url) != Key::of(&response.url))
        {
            pages.extend(Some((section, own_articles(&response, shapes))).filter(|(_, keys)| !keys.is_empty()));
        }
    }
    if tried < sections.len() {
        explorer.gaps.push(Gap::UntriedMenuLinks(sections.len() - tried));
    }

    // What nearly all pages show is a box, and a page that shows nothing else is no category.
    let on_home = home.map(|home| own_articles(home, shapes)).unwrap_or_default();
    let mut pages_with: FxHashMap<Key, usize> = FxHashMap::default();
    pages.iter().flat_map(|(_, keys)| keys).for_each(|key| *pages_with.entry(*key).or_default() += 1);
    let is_boxed = |key: &Key| pages_with[key] >= 3 && pages_with[key] * 4 > pages.len() * 3;
    let mut lists: Vec<BTreeSet<Key>> = Vec::new();
    let mut found = Vec::new();
    for (section, keys) in &pages {
        let own: BTreeSet<_> = keys.iter().copied().filter(|key| !is_boxed(key)).collect();
        if !own.is_empty() && !lists.contains(&own) {
            found.push(category(&section.url, Some(&section.name), own.len()));
            lists.push(own);
        }
    }

    // An address with a path was typed because that page matters.
    if let Some(home) = home.filter(|_| !on_home.is_empty() && (found.is_empty() || site.path() != "/")) {
        if found.is_empty() && site.path() == "/" {
            explorer.gaps.push(Gap::OnlyHome);
        }
        found.insert(0, category(&home.url, None, on_home.len()));
    } else if found.is_empty() {
        explorer.gaps.push(Gap::NoCategories);
    }
    found
}

fn category(url: &Url, name: Option<&String>, articles: usize) -> Found {
    Found {
        channel: Channel::Category,
        url: url.clone(),
        name: name.cloned(),
        newest: None,
        holds: Holds::Articles(articles),
    }
}

/// Empty for a page that is not a list: a story or an "about" page links to an article or two at most.
fn own_articles(response: &Response, shapes: &Shapes) -> BTreeSet<Key> {
    let hints = Hints { channel: Some(Channel::Category), shapes: Some(shapes), ..Hints::default() };
    let Ok(listing) = read::listing(document(response), hints) else { return BTreeSet::new() };
    let own = listing.links.iter().zip(listing.in_own_blocks()).filter(|(_, own)| *own);
    let keys: BTreeSet<_> = own.map(|(link, _)| link.key).collect();
    let is_story = || keys.len() < 8 && read::article_page(document(response)).published.is_some();
    if listing.format != Format::Page || keys.len() < 2 || is_story() { BTreeSet::new() } else { keys }
}
