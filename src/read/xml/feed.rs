//! Feeds: RSS 0.9 to 2.0, RDF, Atom and JSON Feed, read by feed-rs.

mod mend;

use std::sync::{Arc, Mutex, PoisonError};

use chrono::{DateTime, Utc};
use encoding_rs::UTF_8;
use feed_rs::model::Entry;

use self::mend::{Mended, WrittenLinks};
use super::Faults;
use crate::read::listing::{Format, Link, Listing, Stated, Unreadable};
use crate::read::{Document, address, line};
use crate::urls::Key;

/// More categories than this on one entry are keywords, not desks.
const LABELS: usize = 20;

pub fn read_xml(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(mend::xml(text, document.url)?, document)
}

pub fn read_json(text: &str, document: Document) -> Result<Listing, Unreadable> {
    read(mend::json(text)?, document)
}

fn read(mended: Mended, document: Document) -> Result<Listing, Unreadable> {
    let Mended { feed, written, mut faults } = mended;
    let dates = DateTexts::default();
    let parser = feed_rs::parser::Builder::new()
        .base_uri(Some(document.url))
        .sanitize_content(false)
        // The default makes up an id from the headline, which an edit would change.
        .id_generator(|_, _, _| String::new())
        .timestamp_parser(dates.recorder())
        .build();
    let feed = parser.parse(feed.as_bytes()).map_err(|error| Unreadable::Malformed(error.to_string()))?;
    let mut listing = Listing::new(Format::Feed);
    for (entry, written) in feed.entries.into_iter().zip(&written) {
        match link(entry, written, &dates, document, &mut faults) {
            Some(link) => listing.links.push(link),
            None => faults.without_link += 1,
        }
    }
    faults.finish(listing)
}

fn link(
    entry: Entry,
    written: &WrittenLinks,
    dates: &DateTexts,
    document: Document,
    faults: &mut Faults,
) -> Option<Link> {
    let resolve = |link: &str| address::resolve(link, document.url, UTF_8);
    let url = resolve(&entry.links.first()?.href)?;
    let story = written.original.as_deref().and_then(resolve).or_else(|| address::redirect_target(&url));
    let mut read_date = |date| faults.date(&dates.text(date)?, document.zone);
    let published = entry.published.and_then(&mut read_date);
    // feed-rs copies the time of publication into an RSS item that has no update.
    let updated = entry.updated.filter(|updated| Some(*updated) != entry.published).and_then(read_date);
    Some(Link {
        title: entry.title.and_then(|title| line::title(&title.content)),
        published: published.and_then(Stated::moment),
        dated: published.and_then(Stated::day).or(updated.map(|updated| updated.at)),
        stated: published,
        guid: Some(entry.id).filter(|id| !id.is_empty()),
        labels: entry.categories.iter().filter_map(|category| line::title(&category.term)).take(LABELS).collect(),
        ..Link::new(address::as_written(&written.link, &url), Key::of(story.as_ref().unwrap_or(&url)))
    })
}

/// The dates that feed-rs found, as they were written. Its timestamps cannot tell a bare date from midnight, or a
/// missing date from an unreadable one, so each holds a position in this list instead.
#[derive(Default)]
struct DateTexts(Arc<Mutex<Vec<String>>>);

impl DateTexts {
    fn recorder(&self) -> impl Fn(&str) -> Option<DateTime<Utc>> + use<> {
        let texts = Arc::clone(&self.0);
        move |text| {
            let mut texts = texts.lock().unwrap_or_else(PoisonError::into_inner);
            texts.push(text.into());
            DateTime::from_timestamp(texts.len() as i64 - 1, 0)
        }
    }

    fn text(&self, position: DateTime<Utc>) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(position.timestamp() as usize).cloned()
    }
}
