//! Whether a listed page is a story at all.

use anyhow::Result;
use url::Url;

use super::entry::Entry;
use super::ledger::Ledger;
use crate::read;
use crate::read::listing::Likeness;
use crate::stories::claims::{OwnPage, Shown};
use crate::stories::state::{Habits, StoriesState};
use crate::stories::story::Arrival;

/// From this many pages, what the site's stories say of themselves is its habit. The count stops at
/// twice as many, so that a new theme without the markup ends the habit within a few stories.
const HABIT: u8 = 3;
const MOST_TEMPLATES: usize = 64;

/// Learns from the pages that this round has checked for the first time.
pub fn learn(ledger: &mut Ledger, habits: &mut Habits) -> Result<()> {
    let mut examples: Vec<_> = ledger.standing().map(|(_, entry)| entry).filter(|entry| is_example(entry)).collect();
    // Pages with the markup have the last word, so that a few among them without it end no habit.
    examples.sort_by_key(|entry| entry.claims.page);
    for entry in examples {
        let page = entry.claims.page;
        for (count, least) in [(&mut habits.articles, OwnPage::Article), (&mut habits.structured, OwnPage::Structured)]
        {
            *count = if page >= least { (*count + 1).min(HABIT * 2) } else { count.saturating_sub(1) };
        }
        if page >= OwnPage::Article {
            habits.outliers.clear();
        }
        let templates = &mut habits.story_templates;
        if let Some(address) = entry.address().filter(|address| !templates.contains(&address.template)) {
            templates.push(address.template);
            templates.drain(..templates.len().saturating_sub(MOST_TEMPLATES));
        }
    }
    if habits.articles < HABIT {
        for id in std::mem::take(&mut habits.outliers) {
            if let Some(slot) = ledger.load(id)? {
                ledger[slot].is_open = true;
            }
        }
    }
    Ok(())
}

/// Whether its page has just shown how the site marks up its stories.
fn is_example(entry: &Entry) -> bool {
    let (shown, page) = (entry.claims.shown, entry.claims.page);
    let is_marked = shown.has(Shown::OWN_LIST) && page >= OwnPage::Article;
    let is_read = entry.check.as_ref().is_some_and(|check| check.first) && page > OwnPage::Unread;
    is_read && (shown.as_news() || entry.story.announced.is_some() || shown.has(Shown::USUAL_SHAPE) || is_marked)
}

/// Remembers the pages that only the habit speaks against, once the drafts have their ids.
pub fn note_outliers(ledger: &Ledger, habits: &mut Habits) {
    let entries = ledger.standing().map(|(_, entry)| entry);
    let outliers = entries.filter(|entry| is_example(entry) && entry.story.arrival == Arrival::NotStory);
    habits.outliers.extend(outliers.map(|entry| entry.story.id));
}

/// `Unsure` until its page, or another channel, tells.
pub fn weigh(entry: &Entry, site: &StoriesState, home: &Url) -> Likeness {
    let shown = entry.claims.shown;
    if shown.has(Shown::AS_SOURCE) {
        Likeness::NotStory
    } else if shown.as_news() || shown.has(Shown::SELECTED) || entry.claims.cms.is_some() {
        Likeness::Story
    } else if shown.has(Shown::PLAIN_SITEMAP) && !shown.has(Shown::PAGE) {
        in_sitemap_alone(entry, site, home)
    } else {
        on_a_page(entry, &site.habits)
    }
}

/// The page's reader took it for a story, so it is one unless its own page speaks against that.
fn on_a_page(entry: &Entry, habits: &Habits) -> Likeness {
    let (is_usual, has_habit) = (entry.claims.shown.has(Shown::USUAL_SHAPE), habits.articles >= HABIT);
    let is_familiar = || entry.address().is_some_and(|address| habits.story_templates.contains(&address.template));
    let is_other = match entry.claims.page {
        OwnPage::Other => has_habit || !is_usual,
        OwnPage::Website => has_habit,
        OwnPage::Silent => has_habit && !is_usual && !is_familiar(),
        OwnPage::Unchecked | OwnPage::Unread | OwnPage::Article | OwnPage::Structured => false,
    };
    if is_other { Likeness::NotStory } else { Likeness::Story }
}

/// Being in a sitemap proves nothing.
fn in_sitemap_alone(entry: &Entry, site: &StoriesState, home: &Url) -> Likeness {
    let Some(address) = entry.address() else { return Likeness::NotStory };
    let by_address = read::likeness(&address.url, home, &site.shapes);
    let habits = &site.habits;
    match entry.claims.page {
        _ if by_address == Likeness::NotStory => Likeness::NotStory,
        OwnPage::Other => Likeness::NotStory,
        OwnPage::Website | OwnPage::Silent if habits.articles >= HABIT => Likeness::NotStory,
        // SEO plugins call static pages articles too, but give them no story's structured data.
        OwnPage::Article if habits.structured >= HABIT => Likeness::NotStory,
        OwnPage::Article | OwnPage::Structured => Likeness::Story,
        // A baseline's pages are never checked, and an archive may be numbered as today's stories are not.
        _ if entry.claims.lacking.is_none() && (address.number.is_some() || address.serial.is_some()) => {
            Likeness::Story
        }
        // With no other channel to learn from, a headline's worth of words must do.
        _ if site.shapes.known.is_empty() && address.slug.as_ref().is_some_and(|slug| slug.split('-').count() >= 3) => {
            Likeness::Story
        }
        _ => by_address,
    }
}
