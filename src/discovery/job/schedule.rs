//! When a site is searched, and how far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::core::{SourceId, Span, Time};
use crate::store::states::Remembered;
use crate::stories::state::Recent;
use crate::urls::SourceKey;

/// The first rounds have the site's rate limit to themselves, and `init` has only just searched.
const FIRST_AFTER: Span = Span::hours(1);
const EVERY: Span = Span::days(1);
/// How often the signs are weighed, which takes the site's recent stories.
const WAKE_EVERY: Span = Span::minutes(15);
/// A found section may raise alerts only while the menu has it, so then the menu is read this often.
const MENU_EVERY: Span = Span::hours(1);
/// This many stories that no watched section has listed in this time suggest a new section.
const PILE: usize = 5;
const UNCLAIMED_AFTER: Span = Span::minutes(30);
/// The pause before an early search. It doubles with each that finds nothing, since some sites always have such stories.
const EARLY_PAUSE: Span = Span::hours(1);
/// The pause before a link that was no section is tried again. A new section may still be empty, so it
/// starts short, and grows fourfold to eight days.
const RETRY_PAUSE: Span = Span::hours(3);
const MOST_REJECTIONS: u8 = 4;
/// The pause after a search that could not record its end, as on a disk that is nearly full.
const AFTER_UNFINISHED: Span = Span::hours(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchScope {
    /// The home page, and the links that are new in its menu.
    Menu,
    /// Feeds and sitemaps too.
    Everything,
}

#[derive(Debug, Default)]
pub struct SearchSigns {
    pub watches_found: bool,
    /// The latest time at which a found source began to be broken.
    pub broken_since: Option<Time>,
    pub unclaimed: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchSchedule {
    began: Option<Time>,
    woke: Option<Time>,
    searched: Option<Time>,
    menu_read: Option<Time>,
    /// When a search began, until its end is recorded.
    unfinished: Option<Time>,
    /// Early searches in a row that found nothing.
    fruitless: u8,
    /// The menu's links that were no sections: when each was last tried, and how many times.
    rejected: BTreeMap<SourceKey, (Time, u8)>,
}

impl Remembered for SearchSchedule {
    const NAME: &str = "discovery";
}

/// A time in the future was noted under a wrong clock.
fn has_passed(pause: Span, since: Option<Time>, now: Time) -> bool {
    since.is_none_or(|since| now < since || now - since >= pause)
}

impl SearchSchedule {
    /// Whether to weigh the signs in this turn, which is then noted.
    pub fn wakes(&mut self, signs: &SearchSigns, now: Time) -> bool {
        let wakes = has_passed(WAKE_EVERY, self.woke, now) || signs.broken_since > self.menu_read;
        if wakes {
            self.woke = Some(now);
            self.began = Some(self.began.map_or(now, |began| began.min(now)));
        }
        wakes
    }

    pub fn has_begun(&self, now: Time) -> bool {
        self.began.is_some_and(|began| now - began >= FIRST_AFTER)
    }

    /// The stories since the last search that none of `sections` has listed.
    pub fn unclaimed(&self, recent: &[Recent], sections: &[SourceId], now: Time) -> usize {
        let is_due = |story: &&Recent| {
            Some(story.first_seen + UNCLAIMED_AFTER) > self.menu_read && now - story.first_seen >= UNCLAIMED_AFTER
        };
        let is_claimed = |story: &Recent| story.listed.iter().any(|source| sections.contains(source));
        recent.iter().filter(is_due).filter(|story| !story.withdrawn && !is_claimed(story)).count()
    }

    pub fn due(&self, signs: &SearchSigns, now: Time) -> Option<SearchScope> {
        let early_pause = (EARLY_PAUSE * (1 << self.fruitless)).min(EVERY);
        if !self.has_begun(now) || !has_passed(AFTER_UNFINISHED, self.unfinished, now) {
            None
        } else if has_passed(EVERY, self.searched, now) {
            Some(SearchScope::Everything)
        } else {
            let is_due = (signs.unclaimed >= PILE && has_passed(early_pause, self.menu_read, now))
                || (signs.watches_found && has_passed(MENU_EVERY, self.menu_read, now))
                || signs.broken_since > self.menu_read;
            is_due.then_some(SearchScope::Menu)
        }
    }

    pub fn note_start(&mut self, now: Time) {
        self.unfinished = Some(now);
    }

    pub fn note_search(&mut self, scope: SearchScope, signs: &SearchSigns, has_new_section: bool, now: Time) {
        let was_in_vain = signs.unclaimed >= PILE && !has_new_section;
        self.fruitless = if was_in_vain { (self.fruitless + 1).min(5) } else { 0 };
        self.menu_read = Some(now);
        self.unfinished = None;
        if scope == SearchScope::Everything {
            self.searched = Some(now);
        }
    }

    pub fn may_try(&self, link: SourceKey, now: Time) -> bool {
        self.rejected
            .get(&link)
            .is_none_or(|(at, times)| has_passed(RETRY_PAUSE * 4_i64.pow(u32::from(*times) - 1), Some(*at), now))
    }

    /// Only what is still `in_menu` is remembered.
    pub fn reject(&mut self, links: impl Iterator<Item = SourceKey>, in_menu: impl Fn(SourceKey) -> bool, now: Time) {
        self.rejected.retain(|link, _| in_menu(*link));
        for link in links {
            let (at, times) = self.rejected.entry(link).or_default();
            *at = now;
            *times = (*times + 1).min(MOST_REJECTIONS);
        }
    }
}
