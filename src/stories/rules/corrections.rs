//! New headlines. Each channel words a headline in its own way, so it takes one voice that changes its word.

use anyhow::Result;

use super::changes::Change;
use super::entry::Entry;
use super::headline;
use super::ledger::Ledger;
use crate::core::{Span, Time};
use crate::read::listing::Format;
use crate::read::story_page::letters;
use crate::stories::claims::{HeadlineHash, LastCorrection};
use crate::stories::rows::TitleHash;
use crate::stories::story::Correction;

/// The headline before a correction may come back from a cache for this long.
const ECHO: Span = Span::hours(1);
/// A live blog may be retitled all day. Beyond this its headline is still taken, but not put on record.
const MOST_RECORDED: u16 = 50;
/// This many at once, and most of a document's links, are a new template and no editor's work.
const TEMPLATE: usize = 5;

pub fn from_sources(ledger: &mut Ledger, changes: &[Change]) -> Result<()> {
    let now = ledger.round.now;
    for change in changes {
        let stayed = change.current.len() - change.entered.len();
        if change.retitled.len() >= TEMPLATE.max(stayed / 2) {
            continue;
        }
        for retitled in &change.retitled {
            let Some(slot) = ledger.load(retitled.story)? else { continue };
            let entry = &mut ledger[slot];
            let Some(title) = entry.listed_title().filter(|title| TitleHash::of(title) == retitled.former) else {
                continue;
            };
            // A page's link may bear a teaser, or the number of its comments.
            let words = |title: &str| letters(title).replace(|c: char| c.is_ascii_digit(), "");
            let is_teaser = change.document.listing.format == Format::Page
                && (entry.claims.shown.as_news()
                    || entry.story.announced.is_some()
                    || words(title) == words(retitled.title));
            if is_teaser {
                continue;
            } else if is_echo(entry, retitled.title, now) {
                entry.story.title = Some(retitled.title.into());
            } else {
                correct(entry, retitled.title, now);
            }
        }
    }
    Ok(())
}

/// `told` is the headline that the CMS gave last time.
pub fn from_cms(entry: &mut Entry, title: &str, told: Option<HeadlineHash>, now: Time) {
    let new = headline::of(title);
    let is_known = || {
        let has_it = |own: &str| letters(own).contains(&letters(title));
        entry.story.title.as_deref().is_none_or(has_it) || entry.headlines().all().any(|own| Some(*own) == new)
    };
    match told {
        Some(_) if told == new => {}
        Some(_) => correct(entry, title, now),
        None if entry.is_draft() || is_known() => entry.add_title(title, false),
        None => correct(entry, title, now),
    }
}

/// Whether a list goes back and forth between the two headlines of the last correction. Its word is taken, since an
/// editor may have undone the change, but it is no further correction.
fn is_echo(entry: &Entry, title: &str, now: Time) -> bool {
    let headlines = [Some(title), entry.story.title.as_deref()].map(|title| headline::of(title?));
    entry.claims.corrected.is_some_and(|last| now - last.at < ECHO && headlines.contains(&Some(last.former)))
}

fn correct(entry: &mut Entry, title: &str, now: Time) {
    let (new, last) = (headline::of(title), entry.claims.corrected);
    if new.is_none() {
        return;
    }
    let Some(former_title) = entry.story.title.replace(title.into()) else { return };
    entry.claims.titled_by_page = false;
    // Other punctuation is taken, and is no correction.
    let Some(former) = headline::of(&former_title).filter(|former| Some(*former) != new) else { return };
    headline::keep(&mut entry.claims.headlines, [former]);
    let count = last.map_or(1, |last| last.count.saturating_add(1));
    entry.claims.corrected = Some(LastCorrection { at: now, former, count });
    if count <= MOST_RECORDED && entry.correction.is_none() {
        entry.correction = Some(Box::new(Correction { at: now, former_title, sent: None }));
    }
}
