//! The addresses at which a source lists stories that have another. No page check fetches those, and they may be dead.

use url::Url;

use super::entry::Entry;
use crate::core::SourceId;
use crate::core::stats::remember;
use crate::sources::round::Round;
use crate::stories::claims::OwnPage;
use crate::stories::state::{ListedAddress, StoriesState};
use crate::stories::story::Arrival;
use crate::urls::Key;

/// Of each source.
pub const ADDRESSES_KEPT: usize = 3;

/// For a new story's link that has entered a source.
pub fn note_link(site: &mut StoriesState, entry: &Entry, source: SourceId, link: &str, round: &Round) {
    match other_than_own(entry, link).filter(|url| round.site.may_visit(url)) {
        Some(url) => keep(site, source, ListedAddress { story: entry.story.id, url }),
        None if entry.claims.page <= OwnPage::Unread => {}
        None => _ = site.other_addresses.get_mut(&source).map(|listed| listed.pop_front()),
    }
}

/// For a story whose first address never led to it, and that has been found at another. `listed_by` showed the first.
pub fn note_given_up(site: &mut StoriesState, entry: &Entry, listed_by: &[SourceId]) {
    let failed =
        entry.loaded.as_ref().filter(|was| was.claims.page == OwnPage::Unread && entry.story.arrival == Arrival::New);
    if let Some(url) = failed.and_then(|was| other_than_own(entry, &was.story.url)) {
        for source in listed_by {
            keep(site, *source, ListedAddress { story: entry.story.id, url: url.clone() });
        }
    }
}

fn other_than_own(entry: &Entry, address: &str) -> Option<Url> {
    let url = (address != entry.story.url).then(|| Url::parse(address).ok())??;
    (Key::of(&url) != Key::of(&entry.address()?.url)).then_some(url)
}

fn keep(site: &mut StoriesState, source: SourceId, address: ListedAddress) {
    let listed = site.other_addresses.entry(source).or_default();
    if !listed.contains(&address) {
        remember(listed, address, ADDRESSES_KEPT);
    }
}
