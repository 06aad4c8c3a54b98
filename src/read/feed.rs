//! Feeds: RSS 0.9 to 2.0, RDF, Atom and JSON Feed.

mod repair;

use std::sync::{Arc, Mutex, PoisonError};

use chrono::{DateTime, Timelike, Utc};
use encoding_rs::UTF_8;
use feed_rs::model::Entry;
use url::Url;

use super::date::{self, Stamp};
use super::{Document, address};
use crate::model::listing::{Format, Link, Listing, Unreadable};
use crate::model::{Key, Time};
use repair::{Address, Repaired};

/// feed-rs hands back only a time, so a bare date is marked in its nanoseconds.
const BARE_DATE: u32 = 1;

pub fn read_xml(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(repair::xml(text, document.url)?, document)
}

pub fn read_json(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(repair::json(text)?, document)
}

fn read(repaired: Repaired, document: Document) -> Result<Listing, Unreadable> {
    let faults = Arc::new(Mutex::new(repaired.faults));
    let (noted, zone) = (faults.clone(), document.zone);
    let parser = feed_rs::parser::Builder::new()
        .sanitize_content(false)
        // The default makes up an id from the headline, which an edit would change.
        .id_generator(|_, _, _| String::new())
        .timestamp_parser(move |text| match date::parse(text, zone) {
            Some(Stamp::Moment(at)) => Some(at.utc()),
            Some(Stamp::Day(at)) => at.utc().with_nanosecond(BARE_DATE),
            None => {
                noted.lock().unwrap_or_else(PoisonError::into_inner).bad_date(text);
                None
            }
        })
        .build();
    let feed = parser.parse(repaired.feed.as_bytes()).map_err(|error| Unreadable::Malformed(error.to_string()))?;
    let mut listing = Listing::new(Format::Feed);
    let entries = feed.entries.into_iter().zip(&repaired.addresses);
    listing.links = entries.filter_map(|(entry, address)| link(entry, address, document.url)).collect();

    let mut faults = std::mem::take(&mut *faults.lock().unwrap_or_else(PoisonError::into_inner));
    faults.without_link = repaired.addresses.len() - listing.links.len();
    listing.warnings = faults.warnings(listing.links.len()).map_err(Unreadable::Malformed)?;
    Ok(listing)
}

fn link(entry: Entry, address: &Address, feed: &Url) -> Option<Link> {
    let resolve = |link: &str| address::resolve(link, address.base.as_ref().unwrap_or(feed), UTF_8);
    let written = address.link.as_deref()?;
    let url = resolve(written)?;
    let story = address.original.as_deref().and_then(resolve).or_else(|| address::redirect_target(&url));
    let is_bare = |at: &DateTime<Utc>| at.nanosecond() == BARE_DATE;
    Some(Link {
        title: entry.title.map(|title| title.content),
        published: entry.published.filter(|at| !is_bare(at)).map(Time::from),
        dated: entry.published.filter(is_bare).or(entry.updated).map(Time::from),
        guid: Some(entry.id).filter(|id| !id.is_empty()),
        labels: entry.categories.into_iter().map(|category| category.term).collect(),
        ..Link::new(address::as_written(written, &url), Key::of(story.as_ref().unwrap_or(&url)))
    })
}
