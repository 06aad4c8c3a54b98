//! One story as a round works on it.

use std::cell::OnceCell;

use url::Url;

use super::address::Address;
use super::clocks::Claimant;
use super::headline::{self, Headlines};
use super::identity::AddressStatus;
use crate::stories::claims::{Claims, SectionBy, TimeClaim};
use crate::stories::marks::Mark;
use crate::stories::pages::NoResult;
use crate::stories::rows::StoryRow;
use crate::stories::state::Habits;
use crate::stories::story::{Arrival, Correction, Story};
use crate::urls::Key;

/// A merged story's id stays in current links only until that link leaves.
const TWINS_KEPT: usize = 8;

/// An entry's position in the round's ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub(super) usize);

#[derive(Default)]
pub struct Entry {
    pub story: Story,
    pub claims: Claims,
    /// As it was stored. Absent for a draft.
    pub loaded: Option<Box<Loaded>>,
    /// The key under which a draft was met.
    pub key: Option<Key>,
    pub twin_of: Option<Slot>,
    /// The positions of the changes in which its link has entered.
    pub entered: Vec<usize>,
    /// Those that have stated its time in this round for the first time.
    pub claimants: Vec<Claimant>,
    /// What this round's check of its page showed, if there was one.
    pub check: Option<Box<Checked>>,
    /// The earlier story that it may be.
    pub suspect: Option<Slot>,
    /// This round has learned something of it, so its facts are to be decided again.
    pub is_open: bool,
    /// What this round has made of its headline.
    pub correction: Option<Box<Correction>>,
    address: OnceCell<Option<Box<Address>>>,
}

pub struct Loaded {
    pub story: Story,
    pub claims: Claims,
}

#[derive(Default)]
pub struct Checked {
    /// This was the page's first check, and it was answered.
    pub first: bool,
    /// This was the page's first check, and it said nothing of the page.
    pub lacks_result: bool,
    pub no_result: Option<NoResult>,
    pub address_status: AddressStatus,
    pub withdrawn: bool,
    /// No source has listed it, and its address leads nowhere.
    pub lacks_page: bool,
    pub marks: Vec<Mark>,
}

impl Entry {
    pub fn draft(key: Key, story: Story) -> Self {
        Self { story, key: Some(key), ..Self::default() }
    }

    pub fn stored(story: Story, claims: Claims) -> Self {
        Self {
            loaded: Some(Box::new(Loaded { story: story.clone(), claims: claims.clone() })),
            story,
            claims,
            ..Self::default()
        }
    }

    pub fn is_draft(&self) -> bool {
        self.loaded.is_none()
    }

    pub fn address(&self) -> Option<&Address> {
        self.address.get_or_init(|| Address::parse(&self.story.url).map(Box::new)).as_deref()
    }

    pub fn move_to(&mut self, url: String) {
        self.story.url = url;
        self.address = OnceCell::new();
    }

    /// Takes a spelling that lacks some of its parameters, since search engines know no tracked one. An address that it
    /// had before is taken back too.
    pub fn respell(&mut self, url: &str, habits: &Habits) {
        let key = |url: &str| Url::parse(url).ok().map(|url| habits.key(&url));
        let own = &self.story.url;
        if self.claims.former_url.as_deref() == Some(url) {
            self.claims.former_url = None;
            self.move_to(url.into());
        } else if url.len() < own.len() && own.contains('?') && own.starts_with(url) && key(own) == key(url) {
            self.move_to(url.into());
        }
    }

    /// The headline that a source gave it.
    pub fn listed_title(&self) -> Option<&str> {
        self.story.title.as_deref().filter(|_| !self.claims.titled_by_page)
    }

    pub fn headlines(&self) -> Headlines {
        Headlines::of(&self.story, &self.claims)
    }

    /// A claimant is heard once: a story that is redated later came out when it first did.
    pub fn add_times(&mut self, claims: &[TimeClaim]) {
        let known = self.claims.times.len();
        for claim in claims {
            if self.claims.times[..known].iter().all(|other| other.by != claim.by) {
                self.claims.times.push(*claim);
                if self.claims.lacking.is_some() && !self.claimants.contains(&claim.by) {
                    self.claimants.push(claim.by);
                }
            }
        }
    }

    /// Takes a source's headline, as its title if it `prevails` or there is no better.
    pub fn add_title(&mut self, title: &str, prevails: bool) {
        let is_listed = self.story.title.is_some() && !self.claims.titled_by_page;
        if is_listed && self.story.title.as_deref() == Some(title) {
            return;
        }
        // A source that is slow to list the story may still have its old headline.
        let prevails = prevails && self.claims.corrected.is_none();
        let other = if prevails || !is_listed { self.story.title.replace(title.into()) } else { Some(title.into()) };
        if is_listed {
            headline::keep(&mut self.claims.headlines, other.and_then(|other| headline::of(&other)));
        }
        self.claims.titled_by_page = false;
    }

    /// A page or the CMS may file a story anew, where a second feed only has another name for the same.
    pub fn name_section(&mut self, name: &str, by: SectionBy) {
        let known = self.claims.section_by;
        if self.story.section.is_none() || by > known || (by == known && by >= SectionBy::Page) {
            self.story.section = Some(name.into());
            self.claims.section_by = by;
        }
    }

    /// Takes over what is known of its twin.
    pub fn absorb(&mut self, twin: &Entry) {
        let (ours, theirs) = (&mut self.claims, &twin.claims);
        let met_together = self.loaded.is_none() || self.story.first_seen == twin.story.first_seen;
        if met_together {
            ours.bulk = match (ours.lacking, theirs.lacking) {
                (None, _) => theirs.bulk,
                (_, None) => ours.bulk,
                _ => ours.bulk.min(theirs.bulk),
            };
            ours.lacking = ours.lacking.into_iter().chain(theirs.lacking).min();
        }
        let has_better_title = theirs.shown.as_news() || !ours.shown.as_news();
        ours.shown.add(theirs.shown);
        ours.page = ours.page.max(theirs.page);
        ours.dated = ours.dated.into_iter().chain(theirs.dated).min();
        ours.lastmod = ours.lastmod.into_iter().chain(theirs.lastmod).min();
        headline::keep(&mut ours.headlines, theirs.headlines.iter().copied());
        headline::keep(&mut ours.page_headlines, theirs.page_headlines.iter().copied());
        ours.twins.extend(theirs.twins.iter().chain(twin.loaded.as_ref().map(|_| &twin.story.id)));
        ours.twins.drain(..ours.twins.len().saturating_sub(TWINS_KEPT));
        match &twin.story.title {
            Some(title) if !theirs.titled_by_page => self.add_title(title, has_better_title),
            Some(title) if self.story.title.is_none() => {
                self.story.title = Some(title.clone());
                self.claims.titled_by_page = true;
            }
            _ => {}
        }
        self.add_times(&theirs.times);
        if let Some(section) = &twin.story.section
            && (self.story.section.is_none() || theirs.section_by > self.claims.section_by)
        {
            self.name_section(section, theirs.section_by);
        }
        self.story.announced = self.story.announced.into_iter().chain(twin.story.announced).min();
        self.claims.cms = self.claims.cms.take().or_else(|| theirs.cms.clone());
        self.story.author = self.story.author.take().or_else(|| twin.story.author.clone());
        self.entered.extend(&twin.entered);
        self.is_open = true;
    }

    /// What is to be stored of it, unless that is stored already.
    pub fn into_row(self) -> Option<StoryRow> {
        let Self { story, claims, loaded, .. } = self;
        let says_all = match loaded {
            Some(loaded) if loaded.story == story && loaded.claims == claims => return None,
            Some(_) => false,
            None => story.arrival == Arrival::Baseline,
        };
        Some(StoryRow { story, claims: (!says_all).then(|| Box::new(claims)) })
    }
}
