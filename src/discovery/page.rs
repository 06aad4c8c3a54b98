//! A link that may lead to a section, and the stories that a page lists.

use std::collections::BTreeSet;

use url::Url;

use crate::core::{Channel, Response};
use crate::read::listing::{ElementRole, Format};
use crate::read::story_page::PageKind;
use crate::read::{Hints, Parsed};
use crate::urls::Key;

/// A story's page links to fewer others than this, and a section's to more.
const SHORT_LIST: usize = 8;

/// A link that may lead to a section.
#[derive(Clone, Debug)]
pub struct SectionCandidate {
    pub url: Url,
    pub name: Option<String>,
    /// The link stands in a menu, or the site itself calls it a category.
    pub is_listed: bool,
}

#[derive(Clone, Default)]
pub struct Stories {
    pub own: BTreeSet<Key>,
    /// With those in boxes.
    pub all: BTreeSet<Key>,
}

/// Empty for a page that is not a list: a story or an "about" page links to a few stories at most.
pub fn stories(parsed: &Parsed, response: &Response, hints: Hints) -> Stories {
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
        page.kind != PageKind::Listing
            && (page.published.is_some() || matches!(page.kind, PageKind::Story | PageKind::Static))
    };
    if own.len() < 2 || (own.len() < SHORT_LIST && is_no_list()) {
        own.clear();
    }
    Stories { own, all: keys(&mut (0..listing.links.len())) }
}
