//! The stories that a round touches: those loaded from the store, and drafts of those met for the first time.

use std::ops::{Index, IndexMut};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::clocks::Claimant;
use super::entry::{Entry, Slot};
use super::outcome::Stored;
use crate::core::{Channel, Span, StoryId};
use crate::sources::round::Round;
use crate::stories::claims::{Claims, SectionBy, Shown, TimeClaim, Trait};
use crate::stories::pages::PageCheck;
use crate::stories::rows::{Known, Merge, StoryRow, Writes};
use crate::stories::story::{Arrival, Story};
use crate::urls::Key;

pub struct Ledger<'a> {
    pub stored: &'a dyn Stored,
    pub round: &'a Round<'a>,
    pub checks: &'a [PageCheck],
    entries: Vec<Entry>,
    by_key: FxHashMap<Key, KeyMatch>,
    by_id: FxHashMap<StoryId, Slot>,
    keys: Vec<(Key, Slot)>,
    traits: FxHashMap<Trait, Vec<Slot>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KeyMatch {
    Story(Slot),
    Pruned,
    Nothing,
}

impl<'a> Ledger<'a> {
    pub fn new(stored: &'a dyn Stored, round: &'a Round<'a>, checks: &'a [PageCheck]) -> Self {
        let (by_key, by_id, traits) = Default::default();
        Self { stored, round, checks, entries: Vec::new(), by_key, by_id, keys: Vec::new(), traits }
    }

    /// Makes room for this many links, so that a long sitemap's entries are not copied again and again.
    pub fn reserve(&mut self, links: usize) {
        self.entries.reserve(links);
        self.by_key.reserve(links);
    }

    pub fn slots(&self) -> impl DoubleEndedIterator<Item = Slot> + use<> {
        (0..self.entries.len()).map(Slot)
    }

    /// Those that have not been merged into another.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = (Slot, &Entry)> {
        self.slots().map(|slot| (slot, &self[slot])).filter(|(_, entry)| entry.twin_of.is_none())
    }

    /// Follows twins to the story that stands for them.
    pub fn settle(&self, mut slot: Slot) -> Slot {
        while let Some(other) = self[slot].twin_of {
            slot = other;
        }
        slot
    }

    pub fn find(&mut self, key: Key) -> Result<KeyMatch> {
        let found = match self.by_key.get(&key) {
            Some(found) => *found,
            None => match self.stored.look_up(key)? {
                Some(Known::Story(id)) => self.load(id)?.map_or(KeyMatch::Pruned, KeyMatch::Story),
                Some(Known::Pruned) => KeyMatch::Pruned,
                None => KeyMatch::Nothing,
            },
        };
        Ok(match found {
            KeyMatch::Story(slot) => KeyMatch::Story(self.settle(slot)),
            other => other,
        })
    }

    /// Absent once it has been pruned, or merged away in an earlier round.
    pub fn load(&mut self, id: StoryId) -> Result<Option<Slot>> {
        match self.loaded(id) {
            Some(slot) => Ok(Some(self.settle(slot))),
            None => self.stored.row(id)?.map_or(Ok(None), |row| self.take_row(row)),
        }
    }

    pub fn loaded(&self, id: StoryId) -> Option<Slot> {
        self.by_id.get(&id).copied()
    }

    pub fn take_row(&mut self, StoryRow { story, claims }: StoryRow) -> Result<Option<Slot>> {
        if story.arrival == Arrival::Twin {
            return Ok(None);
        } else if let Some(slot) = self.loaded(story.id) {
            return Ok(Some(self.settle(slot)));
        }
        let claims = claims.map_or_else(|| self.claims_of(&story), |claims| Ok(*claims))?;
        self.by_id.insert(story.id, Slot(self.entries.len()));
        self.entries.push(Entry::stored(story, claims));
        Ok(Some(Slot(self.entries.len() - 1)))
    }

    /// A baseline's stories are stored without their claims, which their rows and sightings tell.
    fn claims_of(&self, story: &Story) -> Result<Claims> {
        let mut claims = Claims::default();
        let claim = |at| TimeClaim { by: Claimant::Unknown, at, midnight: false, offset: Span::ZERO };
        claims.times.extend(story.published.map(claim));
        let is_news = story.published.is_some() || story.title.is_some();
        for (id, _) in self.stored.sightings(story.id)? {
            let source = self.round.sources.iter().find(|source| source.id == id);
            claims.shown.add(match source.map(|source| source.config.channel) {
                Some(Channel::Feed) => Shown::FEED,
                Some(Channel::Sitemap) if is_news => Shown::NEWS_SITEMAP,
                Some(Channel::Sitemap) => Shown::PLAIN_SITEMAP,
                Some(Channel::Category) | None => Shown::PAGE,
            });
        }
        claims.section_by = SectionBy::Feed;
        claims.lacking = (story.arrival != Arrival::Baseline).then_some(story.first_seen);
        Ok(claims)
    }

    pub fn add_draft(&mut self, key: Key, story: Story) -> Slot {
        let slot = Slot(self.entries.len());
        self.entries.push(Entry::draft(key, story));
        self.add_key(key, slot);
        slot
    }

    /// For a key that leads nowhere yet.
    pub fn add_key(&mut self, key: Key, slot: Slot) {
        self.by_key.insert(key, KeyMatch::Story(slot));
        self.keys.push((key, slot));
    }

    pub fn add_trait(&mut self, shared: Trait, slot: Slot) {
        let slots = self.traits.entry(shared).or_default();
        if slots.last() != Some(&slot) {
            slots.push(slot);
        }
    }

    /// Up to `limit` of this round's stories that have the trait, and as many stored ones.
    pub fn with_trait(&mut self, shared: Trait, limit: u32) -> Result<Vec<Slot>> {
        let here = self.traits.get(&shared).into_iter().flatten().rev().take(limit as usize);
        let mut slots: Vec<_> = here.map(|slot| self.settle(*slot)).collect();
        for id in self.stored.with_trait(shared, limit)? {
            slots.extend(self.load(id)?);
        }
        slots.sort_unstable();
        slots.dedup();
        Ok(slots)
    }

    /// The one that was seen first, and the other.
    pub fn by_age(&self, a: Slot, b: Slot) -> (Slot, Slot) {
        let age = |slot: Slot| (self[slot].is_draft(), self[slot].story.first_seen, self[slot].story.id, slot);
        if age(a) <= age(b) { (a, b) } else { (b, a) }
    }

    /// Folds the later of two stories into the earlier, and returns that one.
    pub fn merge(&mut self, a: Slot, b: Slot) -> Slot {
        let (kept, twin) = self.by_age(a, b);
        let mut entry = std::mem::take(&mut self[twin]);
        self[kept].absorb(&entry);
        if let Some(theirs) = entry.check.take() {
            // What became of an address says nothing of a story that lives on at another.
            let ours = self[kept].check.get_or_insert_default();
            ours.first = ours.first || theirs.first;
            ours.withdrawn = ours.withdrawn && theirs.withdrawn;
            ours.marks.extend(theirs.marks);
        } else if let Some(ours) = &mut self[kept].check {
            ours.withdrawn = false;
        }
        entry.twin_of = Some(kept);
        entry.story.arrival = Arrival::Twin;
        self[twin] = entry;
        kept
    }

    /// Gives the drafts their ids, oldest first, so that ids follow the order of publication.
    pub fn number_drafts(&mut self) -> Result<()> {
        // Among equals, pages list the newest first.
        let drafts = self.standing().rev().filter(|(_, entry)| entry.is_draft());
        let mut drafts: Vec<_> = drafts.map(|(slot, entry)| (entry.story.came_out(), slot)).collect();
        if !drafts.is_empty() {
            drafts.sort_by_key(|(came_out, _)| *came_out);
            for ((_, slot), id) in drafts.into_iter().zip(self.stored.last_id()?.0 + 1..) {
                self[slot].story.id = StoryId(id);
            }
        }
        for slot in self.slots() {
            if let Some(id) = self[slot].suspect.map(|suspect| self.id(suspect))
                && let Some(suspect) = &mut self[slot].claims.suspect
            {
                suspect.id = id;
            }
        }
        Ok(())
    }

    /// Once the drafts are numbered.
    pub fn id(&self, slot: Slot) -> StoryId {
        self[self.settle(slot)].story.id
    }

    pub fn write(self, writes: &mut Writes) {
        writes.keys = self.keys.iter().map(|(key, slot)| (*key, self.id(*slot))).collect();
        for (shared, slots) in &self.traits {
            writes.traits.extend(slots.iter().map(|slot| (*shared, self.id(*slot))));
        }
        let twins = self.slots().filter(|slot| self[*slot].twin_of.is_some() && !self[*slot].is_draft());
        writes.merges = twins.map(|slot| Merge { twin: self[slot].story.id, into: self.id(slot) }).collect();
        for mut entry in self.entries.into_iter().filter(|entry| entry.twin_of.is_none() || !entry.is_draft()) {
            writes.corrections.extend(entry.correction.take().map(|correction| (entry.story.id, *correction)));
            let rows = if entry.is_draft() { &mut writes.added } else { &mut writes.updated };
            rows.extend(entry.into_row());
        }
        // In the tables' order, rows fill one page after another.
        writes.added.sort_unstable_by_key(|row| row.story.id);
        writes.keys.sort_by_key(|(key, _)| *key);
        writes.traits.sort_unstable();
    }
}

impl Index<Slot> for Ledger<'_> {
    type Output = Entry;

    fn index(&self, slot: Slot) -> &Entry {
        &self.entries[slot.0]
    }
}

impl IndexMut<Slot> for Ledger<'_> {
    fn index_mut(&mut self, slot: Slot) -> &mut Entry {
        &mut self.entries[slot.0]
    }
}
