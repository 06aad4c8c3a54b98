//! Feeds: RSS 0.9 to 2.0, RDF, Atom and JSON Feed.
//!
//! feed-rs is given a rewritten feed, not the one that was served, because the other way costs accuracy. With only
//! its encoding, bare `&` and control characters mended, it read no link from 3 of 22 real feeds: one with an empty
//! text element, one with an `<rss>` that it does not recognise, and one that was cut off. It also knows no `origLink`.

mod repair;

use encoding_rs::UTF_8;
use feed_rs::model::Entry;

use self::repair::{Kept, Repaired};
use super::Faults;
use crate::read::listing::{Format, Link, Listing, Stated, Unreadable};
use crate::read::{Document, address};
use crate::urls::Key;

pub fn read_xml(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(repair::xml(text, document.url)?, document)
}

pub fn read_json(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(repair::json(text)?, document)
}

fn read(repaired: Repaired, document: Document) -> Result<Listing, Unreadable> {
    let Repaired { feed, kept, mut faults } = repaired;
    // The default makes up an id from the headline, which an edit would change.
    let parser = feed_rs::parser::Builder::new().sanitize_content(false).id_generator(|_, _, _| String::new()).build();
    let feed = parser.parse(feed.as_bytes()).map_err(|error| Unreadable::Malformed(error.to_string()))?;
    let mut listing = Listing::new(Format::Feed);
    let entries = feed.entries.into_iter().zip(&kept);
    listing.links = entries.filter_map(|(entry, kept)| link(entry, kept, document, &mut faults)).collect();
    faults.without_link = kept.len() - listing.links.len();
    faults.finish(listing)
}

fn link(entry: Entry, kept: &Kept, document: Document, faults: &mut Faults) -> Option<Link> {
    let resolve = |link: &str| address::resolve(link, kept.base.as_ref().unwrap_or(document.url), UTF_8);
    let written = kept.link.as_deref()?;
    let url = resolve(written)?;
    let story = kept.original.as_deref().and_then(resolve).or_else(|| address::redirect_target(&url));
    let [stated, updated] = [&kept.published, &kept.updated].map(|it| faults.date(it.as_deref()?, document.zone));
    Some(Link {
        title: entry.title.map(|title| title.content),
        published: stated.and_then(Stated::moment),
        dated: stated.and_then(Stated::day).or(updated.map(|updated| updated.at)),
        stated,
        guid: Some(entry.id).filter(|id| !id.is_empty()),
        labels: entry.categories.into_iter().map(|category| category.term).collect(),
        ..Link::new(address::as_written(written, &url), Key::of(story.as_ref().unwrap_or(&url)))
    })
}
