//! A link that may lead to a section, and the stories that a page lists.

use std::collections::BTreeSet;

use url::Url;

use crate::core::{Channel, Response};
use crate::read::html::navigation::LinkPlace;
use crate::read::listing::{ElementRole, Format};
use crate::read::shape::UrlShape;
use crate::read::story_page::PageKind;
use crate::read::{Hints, Parsed};
use crate::urls::Key;
use crate::urls::home::has_same_name;

/// A story's page links to fewer others than this, and a section's to more.
const SHORT_LIST: usize = 8;
/// An "about" page may well mention fewer stories than this.
const FEW: usize = 4;
/// The most characters that a list spends on each story.
const SUMMARY: usize = 600;

/// A link that may lead to a section.
#[derive(Clone, Debug)]
pub struct SectionCandidate {
    pub url: Url,
    pub name: Option<String>,
    /// The link stands in a menu, or the site itself calls it a category.
    pub is_listed: bool,
    pub place: LinkPlace,
    /// Equal for the links of one list.
    pub list: usize,
    /// Its address looks like a service's, a topic's or a story's.
    pub is_doubtful: bool,
}

impl SectionCandidate {
    /// One that a sitemap of categories or the config names.
    pub fn named_by_site(url: Url) -> Self {
        Self { url, name: None, is_listed: true, place: LinkPlace::Elsewhere, list: usize::MAX, is_doubtful: false }
    }
}

#[derive(Clone, Default)]
pub struct Stories {
    pub own: BTreeSet<Key>,
    /// With those in boxes.
    pub all: BTreeSet<Key>,
    /// The addresses of its own.
    pub urls: Vec<Url>,
}

impl Stories {
    pub fn shapes(&self) -> impl Iterator<Item = u32> {
        self.urls.iter().map(|url| UrlShape::of(url).on_host(url))
    }

    pub fn has_one_under(&self, folder: &Url) -> bool {
        let path = format!("{}/", folder.path().trim_end_matches('/'));
        let is_under = |url: &Url| has_same_name(url, folder) && url.path().starts_with(&path);
        folder.query().is_none() && self.urls.iter().any(is_under)
    }
}

/// Empty for a page that is not a list: a story or an "about" page links to a few stories at most.
/// A page `is_vouched` for by being the front page or in the main menu.
pub fn stories(parsed: &Parsed, response: &Response, hints: Hints, is_vouched: bool) -> Stories {
    let listing = parsed.listing(Hints { channel: Some(Channel::Category), ..hints });
    let Some(listing) = listing.ok().filter(|listing| listing.format == Format::Page) else {
        return Stories::default();
    };
    let keys = |links: &mut dyn Iterator<Item = usize>| links.map(|at| listing.links[at].key).collect::<BTreeSet<_>>();
    let mut own = keys(&mut listing.in_own_blocks().into_iter().enumerate().filter_map(|(at, own)| own.then_some(at)));
    if own.is_empty() {
        // Some themes build a whole section of "related" widgets.
        let widgets = listing.blocks.iter().filter(|block| block.in_main && block.role == ElementRole::Related);
        own = keys(&mut widgets.flat_map(|block| block.links.iter().copied()));
    }
    let is_no_list = || {
        let page = parsed.story(response);
        // Many templates date every page, or call each an article.
        match page.kind {
            PageKind::Listing => false,
            PageKind::Story | PageKind::Static => !is_vouched || own.len() < FEW || page.prose > own.len() * SUMMARY,
            _ => !is_vouched && page.published.is_some(),
        }
    };
    if own.len() < 2 || (own.len() < SHORT_LIST && is_no_list()) {
        own.clear();
    }
    let urls =
        listing.links.iter().filter(|link| own.contains(&link.key)).filter_map(|link| Url::parse(&link.url).ok());
    Stories { urls: urls.collect(), own, all: keys(&mut (0..listing.links.len())) }
}
