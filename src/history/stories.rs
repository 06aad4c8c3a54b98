//! Whether an article is a story at all.

use url::Url;

use super::ledger::{Entry, Ledger};
use crate::model::article::{Habits, OwnPage, Shown};
use crate::model::listing::Likeness;
use crate::model::summary::SiteSummary;
use crate::read;

/// From this many pages, what the site's stories say of themselves is its habit. The count stops at
/// twice as many, so that a new theme without the markup ends the habit within a few stories.
const HABIT: u8 = 3;
const MOST_TEMPLATES: usize = 64;

/// Learns from the pages that this round has checked for the first time.
pub fn learn(ledger: &Ledger, habits: &mut Habits) {
    for (_, entry) in ledger.standing().filter(|(_, entry)| entry.check.as_ref().is_some_and(|check| check.first)) {
        let (shown, page) = (entry.claims.shown, entry.claims.page);
        let is_surely_story = shown.as_news() || shown.has(Shown::USUAL_SHAPE);
        if page <= OwnPage::Unread || !(is_surely_story || (shown.has(Shown::OWN_LIST) && page >= OwnPage::Article)) {
            continue;
        }
        for (count, least) in [(&mut habits.articles, OwnPage::Article), (&mut habits.structured, OwnPage::Structured)]
        {
            *count = if page >= least { (*count + 1).min(HABIT * 2) } else { count.saturating_sub(1) };
        }
        let templates = &mut habits.story_templates;
        if let Some(address) = entry.address().filter(|address| !templates.contains(&address.template)) {
            templates.push(address.template);
            templates.drain(..templates.len().saturating_sub(MOST_TEMPLATES));
        }
    }
}

/// `Unsure` until its page, or another channel, tells.
pub fn weigh(entry: &Entry, site: &SiteSummary, home: &Url) -> Likeness {
    let shown = entry.claims.shown;
    if shown.has(Shown::AS_SOURCE) {
        Likeness::NotStory
    } else if shown.as_news() || shown.has(Shown::SELECTED) {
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
        OwnPage::Website => has_habit && !is_usual,
        OwnPage::Silent => has_habit && !is_usual && !is_familiar(),
        OwnPage::Unchecked | OwnPage::Unread | OwnPage::Article | OwnPage::Structured => false,
    };
    if is_other { Likeness::NotStory } else { Likeness::Story }
}

/// Being in a sitemap proves nothing.
fn in_sitemap_alone(entry: &Entry, site: &SiteSummary, home: &Url) -> Likeness {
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
        // With no other channel to learn from, a headline's worth of words must do.
        _ if site.shapes.known.is_empty() && address.slug.as_ref().is_some_and(|slug| slug.split('-').count() >= 3) => {
            Likeness::Story
        }
        _ => by_address,
    }
}
