//! Finds the stories that are one story under several addresses, and merges them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::address::{Address, TraitKind};
use super::changes::Change;
use super::checks::{Alias, AliasKind};
use super::entry::{Entry, Slot};
use super::identity::{AddressStatus, Circumstances, Clue, Identity, Pair, numbers_agree, slugs_agree};
use super::ledger::{KeyMatch, Ledger};
use super::{moves, times};
use crate::core::{Span, StoryId};
use crate::stories::claims::{OwnPage, PossibleTwin, Trait};
use crate::stories::state::{Habits, Review, StoriesState};
use crate::stories::story::Arrival;
use crate::urls::{Key, plain};

/// A number or slug that this many stories share is a section's. A headline may be a daily column's,
/// of which the newest are enough.
const COMMON: u32 = 5;
/// While stored stories still lack their traits, this many that left a document are given theirs at once.
const GONE_CONSIDERED: usize = 300;

struct TwinSearch<'a, 'b> {
    ledger: &'a mut Ledger<'b>,
    habits: &'a mut Habits,
    changes: &'a [Change<'a>],
    /// For each change, the stories that it still lists and those that left.
    ids: Vec<OnceCell<[FxHashSet<StoryId>; 2]>>,
}

pub fn find(
    ledger: &mut Ledger,
    site: &mut StoriesState,
    changes: &[Change],
    aliases: &[Alias],
    reviewed: &[Slot],
) -> Result<()> {
    let is_first = ledger.round.earlier.last.is_none();
    let is_sought = |entry: &Entry| {
        let has_news = entry.check.as_ref().is_some_and(|check| check.first);
        !is_first && (entry.is_draft() || has_news || (entry.is_open && entry.claims.suspect.is_some()))
    };
    let sought: Vec<_> = ledger.slots().filter(|slot| is_sought(&ledger[*slot])).collect();
    let mut search =
        TwinSearch { ledger, habits: &mut site.habits, changes, ids: vec![OnceCell::new(); changes.len()] };
    for slot in reviewed {
        search.by_traits(*slot, false)?;
    }
    if site.review != Review::Done && !sought.is_empty() {
        for gone in changes.iter().flat_map(|change| change.gone.iter().take(GONE_CONSIDERED)) {
            if let Some(slot) = search.ledger.load(gone.story)? {
                search.add_traits(slot);
            }
        }
    }
    for change in changes.iter() {
        search.by_guids(change, !is_first)?;
    }
    if is_first {
        return search.at_a_glance();
    }
    for alias in aliases.iter() {
        search.by_alias(alias)?;
    }
    sought.into_iter().try_for_each(|slot| search.by_traits(slot, true))
}

fn traits(entry: &Entry) -> Vec<(TraitKind, Trait)> {
    let headlines = entry.headlines();
    let headlines = headlines.all().map(|headline| TraitKind::Headline.of(&headline.0.to_le_bytes()));
    entry.address().into_iter().flat_map(Address::traits).chain(headlines).collect()
}

impl TwinSearch<'_, '_> {
    fn add_traits(&mut self, slot: Slot) {
        for (_, shared) in traits(&self.ledger[slot]) {
            self.ledger.add_trait(shared, slot);
        }
    }

    /// A guid or a shortlink often has the serial number that a later address will.
    fn add_serial(&mut self, url: Url, slot: Slot) {
        let serial = Address::of(url).traits().filter(|(kind, _)| *kind == TraitKind::Serial);
        for (_, shared) in serial {
            self.ledger.add_trait(shared, slot);
        }
    }

    fn by_guids(&mut self, change: &Change, with_traits: bool) -> Result<()> {
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        let links = change.document.listing.links.iter();
        for guid in links.filter_map(|link| link.guid.as_deref()) {
            *uses.entry(guid).or_default() += 1;
        }
        for entered in &change.entered {
            let guid = entered.link.guid.as_deref().filter(|guid| uses[guid] == 1 && *guid != entered.link.url);
            let (Some(guid), Some(slot)) = (guid, entered.slot) else { continue };
            // A guid is often the story's first or real URL.
            let as_url = Url::parse(guid).ok().filter(|url| url.has_host());
            let found = self.ledger.find(Key::of_guid(guid))?;
            if found == KeyMatch::Nothing {
                self.ledger.add_key(Key::of_guid(guid), slot);
            }
            if self.ledger[slot].is_draft() {
                let by_url = as_url.as_ref().map(|url| self.ledger.find(Key::of(url))).transpose()?;
                for found in [Some(found), by_url] {
                    let Some(KeyMatch::Story(other)) = found else { continue };
                    self.by_clue(slot, other, Clue::Guid)?;
                }
            }
            if let Some(url) = as_url
                && with_traits
            {
                self.add_serial(url, slot);
            }
        }
        Ok(())
    }

    fn by_alias(&mut self, Alias { slot, url, kind }: &Alias) -> Result<()> {
        let clue = if let AliasKind::Redirect(clue) = kind { *clue } else { Clue::Canonical };
        let key = self.habits.key(url);
        match self.ledger.find(key)? {
            KeyMatch::Story(other) => {
                if let Some(kept) = self.by_clue(*slot, other, clue)?
                    && *kind != AliasKind::Shortlink
                {
                    self.ledger[kept].move_to(url.to_string());
                    if self.ledger.find(Key::of(url))? == KeyMatch::Nothing {
                        self.ledger.add_key(Key::of(url), kept);
                    }
                }
            }
            KeyMatch::Nothing => {
                let (Some(own), alias) = (self.ledger[*slot].address(), Address::of(url.clone())) else {
                    return Ok(());
                };
                let number = numbers_agree(own, &alias);
                // Another story's address would swallow that story when it comes to be listed.
                let is_another = number == Some(false)
                    || (own.template == alias.template && number.is_none() && !slugs_agree(own, &alias));
                if *kind == AliasKind::Canonical && is_another {
                    return Ok(());
                } else if matches!(kind, AliasKind::Redirect(Clue::PermanentRedirect)) {
                    let shares_token = own.traits().any(|shared| alias.traits().any(|other| other == shared));
                    moves::learn(self.habits, own, &alias, shares_token);
                }
                self.ledger.add_key(key, *slot);
                self.add_serial(alias.url, *slot);
            }
            KeyMatch::Pruned => {}
        }
        Ok(())
    }

    /// Returns the story that is kept, if the two were merged.
    fn by_clue(&mut self, a: Slot, b: Slot, clue: Clue) -> Result<Option<Slot>> {
        let (old, new) = self.ledger.by_age(self.ledger.settle(a), self.ledger.settle(b));
        let setting = self.setting(old, new)?;
        if old == new || !self.pair(old, new, setting).is_some_and(|pair| pair.is_one_by(clue)) {
            return Ok(None);
        }
        let mut shares_token = false;
        for (_, shared) in traits(&self.ledger[new]).into_iter().filter(|(kind, _)| *kind != TraitKind::Headline) {
            shares_token |= self.ledger.with_trait(shared, COMMON)?.contains(&old);
        }
        self.merge(old, new, setting, shares_token).map(Some)
    }

    /// A first round has far too many stories to give them their traits, which is left to the review. It
    /// finds only those with the very same headline and time, or the same address but for parameters.
    fn at_a_glance(&mut self) -> Result<()> {
        let (mut pairs, mut firsts) = (Vec::new(), FxHashMap::default());
        let mut plain_keys = Vec::new();
        for (slot, entry) in self.ledger.standing() {
            if let Some(stated) = entry.story.title.as_deref().zip(entry.claims.times.first().map(|claim| claim.at)) {
                pairs.extend(firsts.insert(stated, slot).map(|other| (other, slot)));
            }
            if entry.story.url.contains('?') {
                let plain = Url::parse(&entry.story.url).ok().and_then(|url| plain(&url));
                plain_keys.extend(plain.map(|url| (Key::of(&url), slot)));
            }
        }
        let mut with_parameters = FxHashMap::default();
        for (key, slot) in plain_keys {
            let plain = if let KeyMatch::Story(plain) = self.ledger.find(key)? { Some(plain) } else { None };
            pairs.extend(plain.or(with_parameters.insert(key, slot)).map(|other| (other, slot)));
        }
        for (a, b) in pairs {
            let (old, new) = self.ledger.by_age(self.ledger.settle(a), self.ledger.settle(b));
            let setting =
                Circumstances { checked: false, address_status: AddressStatus::Unclear, ..self.setting(old, new)? };
            if old != new && self.pair(old, new, setting).is_some_and(|pair| pair.verdict() == Identity::Same) {
                self.merge(old, new, setting, false)?;
            }
        }
        Ok(())
    }

    /// Matches one story against those that share a trait with it. A doubt is raised only if it `may_wait`
    /// for page checks.
    fn by_traits(&mut self, slot: Slot, may_wait: bool) -> Result<()> {
        if self.ledger[slot].twin_of.is_some() {
            self.add_traits(slot);
            return Ok(());
        }
        let (mut same, mut doubts) = (Vec::new(), Vec::new());
        for (other, shares_token) in self.candidates(slot)? {
            let (old, new) = self.ledger.by_age(slot, other);
            let mut setting = self.setting(old, new)?;
            if !may_wait {
                setting.checked = false;
                setting.address_status = AddressStatus::Unclear;
            }
            let Some(mut pair) = self.pair(old, new, setting) else { continue };
            pair.setting.follows_move = shares_token && moves::is_known(self.habits, pair.old, pair.new);
            let by_address =
                numbers_agree(pair.old, pair.new) == Some(true) || pair.old.plain_key() == pair.new.plain_key();
            match pair.verdict() {
                Identity::Same => same.push((!by_address, other, setting, shares_token)),
                Identity::Doubt if new == slot && self.ledger[old].story.arrival != Arrival::NotStory => {
                    doubts.push((other, setting))
                }
                Identity::Doubt | Identity::Different => {}
            }
        }
        self.add_traits(slot);
        // A likeness that fits several stories picks none of them.
        if same.len() > 1 {
            let alike = same.extract_if(.., |(by_likeness, ..)| *by_likeness);
            doubts.extend(
                alike
                    .filter(|(_, other, ..)| self.ledger.by_age(slot, *other).1 == slot)
                    .map(|(_, other, setting, ..)| (other, setting)),
            );
        }
        if may_wait {
            let (entry, doubt) = (&mut self.ledger[slot], if same.is_empty() { doubts.first() } else { None });
            entry.suspect = doubt.map(|(other, _)| *other);
            entry.claims.suspect =
                doubt.map(|(_, setting)| PossibleTwin { id: StoryId(0), replaced: setting.replaced });
        }
        for (_, other, setting, shares_token) in same {
            let (old, new) = self.ledger.by_age(self.ledger.settle(slot), self.ledger.settle(other));
            if old != new {
                self.merge(old, new, setting, shares_token)?;
            }
        }
        Ok(())
    }

    /// Each with whether it shares more than a headline.
    fn candidates(&mut self, slot: Slot) -> Result<BTreeMap<Slot, bool>> {
        let mut candidates = BTreeMap::new();
        for (kind, shared) in traits(&self.ledger[slot]) {
            let others = self.ledger.with_trait(shared, COMMON)?;
            // A live report takes a new slug every hour, and may leave many addresses in doubt.
            let distinct = others.iter().filter(|other| self.ledger[**other].claims.suspect.is_none());
            if kind == TraitKind::Headline || distinct.count() < COMMON as usize {
                for other in others {
                    *candidates.entry(other).or_default() |= kind != TraitKind::Headline;
                }
            }
        }
        candidates.remove(&slot);
        Ok(candidates)
    }

    fn setting(&self, old: Slot, new: Slot) -> Result<Circumstances> {
        let (ledger, mut setting) = (&*self.ledger, Circumstances::default());
        let (old, new) = (&ledger[old], &ledger[new]);
        let is_old = |ids: &FxHashSet<StoryId>| {
            !old.is_draft() && old.claims.twins.iter().chain([&old.story.id]).any(|id| ids.contains(id))
        };
        for number in &new.entered {
            let change = &self.changes[*number];
            let [listed, gone] = self.ids[*number].get_or_init(|| {
                let listed = change.current.iter().filter_map(|link| link.story).collect();
                [listed, change.gone.iter().map(|gone| gone.story).collect()]
            });
            setting.beside |= is_old(listed) || old.entered.contains(number);
            setting.replaced |= is_old(gone);
        }
        match new.claims.suspect {
            Some(suspect) if suspect.id == old.story.id && !old.is_draft() => setting.replaced |= suspect.replaced,
            // What a source listed on an earlier day is not kept, but what it first listed together stood together.
            _ if !new.is_draft() => {
                let earlier = ledger.stored.sightings(old.story.id)?;
                for (source, sighting) in ledger.stored.sightings(new.story.id)? {
                    setting.beside |= earlier.iter().any(|(by, first)| *by == source && first.at == sighting.at);
                }
            }
            _ => {}
        }
        let may_visit =
            |entry: &Entry| entry.address().is_some_and(|address| ledger.round.site.may_visit(&address.url));
        // Clocks differ, and a story may be listed a moment before its stated time.
        let seen = old.story.first_seen + Span::minutes(2);
        let mut stated = new.claims.times.iter().map(|claim| claim.corrected());
        setting.published_since = !new.claims.times.is_empty() && stated.all(|time| time > seen);
        setting.checked = new.claims.page != OwnPage::Unchecked || !may_visit(new);
        setting.is_relayed = may_visit(old) != may_visit(new) && new.story.first_seen - seen < Span::hours(1);
        setting.address_status = match &old.check {
            Some(check) if check.address_status != AddressStatus::Unasked => check.address_status,
            _ if may_visit(old) => AddressStatus::Unasked,
            _ => AddressStatus::Unclear,
        };
        Ok(setting)
    }

    fn pair(&self, old: Slot, new: Slot, setting: Circumstances) -> Option<Pair<'_>> {
        let (old, new) = (&self.ledger[old], &self.ledger[new]);
        let headline = old.headlines().agree(&new.headlines());
        let time = times::agree(&old.claims.times, &new.claims.times);
        Some(Pair { old: old.address()?, new: new.address()?, headline, time, setting })
    }

    fn merge(&mut self, old: Slot, new: Slot, setting: Circumstances, shares_token: bool) -> Result<Slot> {
        let ledger = &mut *self.ledger;
        let (mut url, mut former_url) = (None, None);
        if let Some((from, to)) = ledger[old].address().zip(ledger[new].address()) {
            moves::learn(self.habits, from, to, shares_token);
            let [was_on_site, is_on_site] = [from, to].map(|address| ledger.round.site.may_visit(&address.url));
            // An address that has never led to the story gives way to any other.
            let has_failed = ledger[old].claims.page == OwnPage::Unread && ledger[new].claims.page != OwnPage::Unread;
            // One source of several that writes its addresses in a new way may be writing them wrongly.
            let is_alone = from.pattern != to.pattern
                && ledger[new].entered.len() == 1
                && !ledger[old].is_draft()
                && ledger.stored.sightings(ledger[old].story.id)?.len() > 1;
            let has_moved = match from.plain_key() == to.plain_key() {
                true => to.url.as_str().len() < from.url.as_str().len(),
                false => (setting.replaced && !is_alone) || setting.address_status == AddressStatus::Gone || has_failed,
            };
            let is_replaced = setting.replaced && was_on_site && !has_failed && from.plain_key() != to.plain_key();
            former_url = is_replaced.then(|| ledger[old].story.url.clone());
            url =
                (if was_on_site == is_on_site { has_moved } else { is_on_site }).then(|| ledger[new].story.url.clone());
        }
        let kept = ledger.merge(old, new);
        if let Some(url) = url {
            let entry = &mut ledger[kept];
            entry.move_to(url);
            entry.claims.former_url = entry.claims.former_url.take().or(former_url);
        }
        Ok(kept)
    }
}
