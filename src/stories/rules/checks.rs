//! What a round makes of the story pages that it has checked.

use anyhow::Result;
use url::Url;

use super::address::Address;
use super::clocks::Claimant;
use super::entry::{Checked, Entry, Slot};
use super::headline::{self, Headlines};
use super::identity::{AddressStatus, Clue, numbers_agree, slugs_agree};
use super::ledger::{KeyMatch, Ledger};
use super::outcome::own_keys;
use super::times;
use crate::core::Time;
use crate::read;
use crate::read::listing::Likeness;
use crate::read::story_page::{CanonicalFlaw, PageKind, StoryPage};
use crate::sources::round::Round;
use crate::stories::claims::{HeadlineHash, OwnPage, SectionBy, TimeClaim};
use crate::stories::marks;
use crate::stories::pages::{PageCheck, Purpose};
use crate::stories::state::StoriesState;
use crate::urls::Key;
use crate::urls::home::is_root;

/// This many rounds in a row whose checks all fail mean that story pages tell nothing.
const PAGES_TRUST: u8 = 5;
/// A page's further times are those of its less dependable markup.
const TIMES_PER_PAGE: usize = 3;

/// Another address at which a page says that its story is.
pub struct Alias {
    pub slot: Slot,
    pub url: Url,
    pub kind: AliasKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AliasKind {
    Redirect(Clue),
    Canonical,
    Shortlink,
}

pub fn take_in(ledger: &mut Ledger, site: &mut StoriesState) -> Result<Vec<Alias>> {
    let round = ledger.round;
    let gone_is_telling = note_answers(site, ledger.checks, round.now);
    let mut checks = Vec::new();
    for check in ledger.checks {
        let slot = match (check.target.story, ledger.find(check.target.key)?) {
            (Some(id), _) => ledger.load(id)?,
            (None, KeyMatch::Story(slot)) => Some(slot),
            (None, _) => None,
        };
        checks.extend(slot.map(|slot| (slot, check)));
    }
    let shared = shared_keys(ledger, &checks);
    let is_usable = |url: &Url| round.site.may_visit(url) && !is_root(url) && !shared.contains(&Key::of(url));
    let mut aliases = Vec::new();
    for (slot, check) in checks {
        let entry = &mut ledger[slot];
        let moved_to = moved_to(check);
        let is_own_page = is_readable(check)
            && !shows_another_story(entry, check)
            && moved_to.is_none_or(|url| is_usable(url) && leads_to_its_story(entry, url, &check.page, site, round));
        let mut checked = entry.check.take().unwrap_or_default();
        checked.address_status = address_status(check, is_own_page);
        checked.lacks_page = check.is_missing() && !entry.claims.shown.is_anywhere();
        checked.withdrawn |= !checked.lacks_page && is_withdrawn(check, is_own_page, gone_is_telling, round);
        checked.lacks_result |= check.target.is_first() && !check.is_conclusive();
        checked.no_result = check.no_result();
        if check.target.is_first() && check.access.is_some() && !check.is_too_early() {
            checked.first = true;
            entry.claims.page = entry.claims.page.max(own_page(check, is_own_page));
        }
        if is_own_page {
            add_page(entry, &mut checked, &check.page, round);
            let canonical = check.page.canonical.as_ref().filter(|_| !check.has_dead_canonical());
            if let Some(url) = canonical.filter(|url| is_usable(url) && is_its_address(entry, url, &check.page)) {
                entry.move_to(url.to_string());
            }
            site.wordpress |= check.page.wordpress;
            let permanent = check.redirects.iter().all(|hop| matches!(hop.status, 301 | 308));
            let redirect = AliasKind::Redirect(if permanent { Clue::PermanentRedirect } else { Clue::Canonical });
            let shortlink = check.page.shortlink.as_ref();
            let named = [(moved_to, redirect), (canonical, AliasKind::Canonical), (shortlink, AliasKind::Shortlink)];
            let named = named.into_iter().filter_map(|(url, kind)| Some(Alias { slot, url: url?.clone(), kind }));
            aliases.extend(named.filter(|alias| is_usable(&alias.url) && !check.target.is_at(&alias.url)));
        }
        entry.check = Some(checked);
        entry.is_open = true;
    }
    Ok(aliases)
}

/// Keeps count of whether story pages answer. Returns whether a 404 says something about one story.
fn note_answers(site: &mut StoriesState, checks: &[PageCheck], now: Time) -> bool {
    let first = || checks.iter().filter(|check| check.target.is_first() && !check.is_too_early());
    // One story is an editor's choice, but new stories that all fail are a fault.
    let all_fail = first().count() >= 2 && !first().any(PageCheck::is_success);
    let pages_answer = site.pages_answer > 0 || checks.iter().any(PageCheck::is_success);
    if first().next().is_some() {
        site.pages_answer =
            if first().any(PageCheck::is_success) { PAGES_TRUST } else { site.pages_answer.saturating_sub(1) };
    }
    site.no_result = match checks.iter().any(PageCheck::is_conclusive) {
        true => None,
        false => checks.iter().find_map(PageCheck::no_result).or(site.no_result),
    };
    if checks.iter().any(|check| check.canonical_status.is_some()) {
        site.canonical_answered = (!checks.iter().any(PageCheck::has_dead_canonical)).then_some(now);
    }
    pages_answer && !all_fail
}

fn is_readable(check: &PageCheck) -> bool {
    let is_open = check.access.as_ref().is_some_and(|access| access.is_success() && access.login.is_none());
    // A page that leaves its text to a script may still say when it was published.
    is_open && check.page.interstitial.is_none() && (!check.page.blank || check.page.published.is_some())
}

/// A cache with one key for all stories answers each new address with the page of the first.
fn shows_another_story(entry: &Entry, check: &PageCheck) -> bool {
    let is_unknown = entry.claims.page <= OwnPage::Unread && check.target.purpose != Purpose::Whereabouts;
    let named = check
        .page
        .canonical
        .as_ref()
        .filter(|url| is_unknown && check.redirects.is_empty() && !check.target.is_at(url));
    let (Some(own), Some(named)) = (entry.address(), named.cloned().map(Address::of)) else { return false };
    let numbers = numbers_agree(own, &named);
    let is_another =
        numbers.map_or_else(|| !slugs_agree(own, &named) && own.plain_key() != named.plain_key(), |same| !same);
    let lacks_headline = entry.listed_title().map_or(numbers.is_some(), |headline| !check.page.words.bear(headline));
    own.template == named.template && is_another && lacks_headline
}

/// Whether a canonical link spells this story's own address, which search engines then know it by.
fn is_its_address(entry: &Entry, canonical: &Url, page: &StoryPage) -> bool {
    let (Some(own), named) = (entry.address(), Address::of(canonical.clone())) else { return false };
    let is_relative = matches!(page.canonical_flaw, Some(CanonicalFlaw::Relative(_)));
    let is_same_number = numbers_agree(own, &named) == Some(true) && own.host == named.host && !own.number_is_folder;
    own.plain_key() == named.plain_key() || (is_same_number && !is_relative)
}

/// Where its redirects ended, unless that is only another spelling.
fn moved_to(check: &PageCheck) -> Option<&Url> {
    check.redirects.last().map(|hop| &hop.to).filter(|url| !check.target.is_at(url))
}

/// The home page, the sources, and the addresses at which differently titled stories all point.
fn shared_keys(ledger: &Ledger, checks: &[(Slot, &PageCheck)]) -> Vec<Key> {
    struct Pointer {
        to: Key,
        from: Slot,
        titles: Vec<HeadlineHash>,
    }
    let mut pointing = Vec::new();
    for (slot, check) in checks {
        // The title of a page that all are sent to is the same for all.
        let title = if moved_to(check).is_some() { &ledger[*slot].story.title } else { &check.page.title };
        let urls = moved_to(check).into_iter().chain(&check.page.canonical).chain(&check.page.shortlink);
        let keys = urls.filter(|url| !check.target.is_at(url)).map(Key::of);
        let titles = title.as_deref().map(headline::of_page).unwrap_or_default();
        pointing.extend(keys.map(|to| Pointer { to, from: *slot, titles: titles.clone() }));
    }
    let has_title_of = |a: &Pointer, b: &Pointer| b.titles.first().is_some_and(|title| a.titles.contains(title));
    let is_shared = |one: &&Pointer| {
        let mut others = pointing.iter().filter(|other| other.to == one.to && other.from != one.from);
        others.any(|other| !has_title_of(one, other) && !has_title_of(other, one))
    };
    let shared = pointing.iter().filter(is_shared).map(|pointer| pointer.to);
    if checks.is_empty() { Vec::new() } else { shared.chain(own_keys(ledger.round)).collect() }
}

/// Whether a redirect ended at the same story, and not at a consent page, a section or another story.
fn leads_to_its_story(entry: &Entry, url: &Url, page: &StoryPage, site: &StoriesState, round: &Round) -> bool {
    let (Some(from), to) = (entry.address(), Address::of(url.clone())) else { return false };
    let on_page = page.title.as_deref().map(headline::of_page).unwrap_or_default();
    let same_headline = entry.headlines().agree(&Headlines { listed: Vec::new(), on_page }) == Some(true);
    match numbers_agree(from, &to) {
        Some(true) => true,
        _ if times::agree(&entry.claims.times, &times_of(page, round)) == Some(false) => {
            same_headline && slugs_agree(from, &to)
        }
        Some(false) => same_headline,
        None => {
            let is_story = describe(page) >= OwnPage::Article;
            same_headline
                || slugs_agree(from, &to)
                || (is_story && read::likeness(url, &round.site.url, &site.shapes) != Likeness::NotStory)
        }
    }
}

fn times_of(page: &StoryPage, round: &Round) -> Vec<TimeClaim> {
    let mut claims: Vec<TimeClaim> = Vec::new();
    let stated = page.times.iter().filter_map(|time| Some((time.stated.moment()?, Some(time.stated))));
    for (at, stated) in stated.chain(page.published.map(|at| (at, None))) {
        if claims.len() < TIMES_PER_PAGE && claims.iter().all(|claim| claim.at != at) {
            claims.push(times::claim(Claimant::Page, at, stated, round.site.timezone));
        }
    }
    claims
}

fn describe(page: &StoryPage) -> OwnPage {
    match page.kind {
        PageKind::Listing | PageKind::Profile | PageKind::Static => OwnPage::Other,
        _ if page.markup.article.is_some() => OwnPage::Structured,
        PageKind::Story => OwnPage::Article,
        _ if page.published.or(page.dated).is_some() => OwnPage::Article,
        PageKind::Website => OwnPage::Website,
        PageKind::Unknown => OwnPage::Silent,
    }
}

fn own_page(check: &PageCheck, is_own_page: bool) -> OwnPage {
    // Only a redirect that leaves the site is not followed. An advertisement's does.
    let leads_away = check.access.as_ref().is_some_and(|access| access.status / 100 == 3 && access.login.is_none());
    match (is_own_page, leads_away) {
        (true, _) => describe(&check.page),
        (false, true) => OwnPage::Website,
        (false, false) => OwnPage::Unread,
    }
}

fn add_page(entry: &mut Entry, checked: &mut Checked, page: &StoryPage, round: &Round) {
    entry.add_times(&times_of(page, round));
    if let Some(section) = &page.section {
        entry.name_section(section, SectionBy::Page);
    }
    let (story, claims) = (&mut entry.story, &mut entry.claims);
    claims.dated = claims.dated.into_iter().chain(page.dated).min();
    if let Some(title) = &page.title {
        let earlier = std::mem::replace(&mut claims.page_headlines, headline::of_page(title));
        headline::keep(&mut claims.page_headlines, earlier);
        claims.titled_by_page |= story.title.is_none();
        story.title.get_or_insert_with(|| title.clone());
    }
    story.author = page.author.clone().or(story.author.take());
    checked.marks = marks::of_page(page);
}

fn address_status(check: &PageCheck, is_own_page: bool) -> AddressStatus {
    let names_itself = check.page.canonical.as_ref().is_some_and(|url| check.target.is_at(url));
    match check.access.as_ref().map(|access| access.status) {
        Some(404 | 410) => AddressStatus::Gone,
        _ if is_own_page && names_itself && moved_to(check).is_none() => AddressStatus::Stands,
        _ => AddressStatus::Unclear,
    }
}

/// Gone, or kept out of search on purpose: either way, no source need list it.
fn is_withdrawn(check: &PageCheck, is_own_page: bool, gone_is_telling: bool, round: &Round) -> bool {
    check.access.as_ref().is_some_and(|access| {
        (gone_is_telling && matches!(access.status, 404 | 410))
            || (is_own_page && access.directives.iter().any(|rule| rule.name.is_none() && rule.hides(round.now)))
    })
}
