//! One pass through an index and the indexes under it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::memory;
use super::order::{self, Entry, Hint, Stamp};
use crate::model::listing::{Format, Listing};
use crate::model::response::Validators;
use crate::model::summary::{Followed, News, Reading, Searched};
use crate::model::{Key, Span, Time};

/// The protocol allows no index under an index, but sites nest them by year and month.
const DEEPEST: usize = 3;
/// Requests in one poll: enough for a child per desk, and six seconds at the usual rate.
const MOST_REQUESTS: usize = 24;
/// Of those, for children that were never read and are likely by name, date or novelty.
const MOST_LIKELY: usize = 8;
/// And for a search, once some child is known to have news. A sitemap that merely lags sets one off too.
const MOST_SEARCHED: usize = 4;
/// While no child has shown any news, this many of the likeliest are followed.
const STAND_INS: usize = 3;
/// Fewer missing stories may be kept out on purpose, and are looked for only where lists grow.
const MISSING_FOR_ALL: usize = 3;
/// The first pause after a fruitless read: for a child whose `lastmod` moves, for one where its list
/// grows, and for any other. With four more such reads they reach about 4 hours, 2 days and 2 months.
const PAUSE_IF_STAMPED: Span = Span::minutes(1);
const PAUSE_IF_HEAD: Span = Span::minutes(10);
const PAUSE: Span = Span::hours(6);
/// With no other channel to tell, this much silence is a reason to look where else the list may grow.
const SILENCE: Span = Span::hours(1);
/// A child that had news this lately may be a weekly desk's, and is searched first.
const MAY_RETURN: Span = Span::days(15);

/// A new story of the site.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub key: Key,
    pub first_seen: Time,
    /// The index should list it by now, and has not.
    pub is_missing: bool,
}

/// A child to be read.
#[derive(Clone, Debug)]
pub struct Ask {
    pub url: Url,
    pub key: Key,
    /// Empty unless its links are stored.
    pub validators: Validators,
    /// The index has long named it, but its links are not stored: they were listed at some time unknown.
    pub archive: bool,
    /// It was well-formed when last read; or it is new, and its followed siblings were.
    pub was_well_formed: bool,
}

pub enum Read<'a> {
    Listed(&'a Listing, Validators),
    Unchanged,
    Failed,
}

struct Node {
    entry: Entry,
    parent: Option<usize>,
    depth: usize,
    is_added: bool,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unasked,
    Asked,
    Failed,
    Sitemap,
    Index,
}

pub struct Walk {
    now: Time,
    /// Likeliest first within each index.
    nodes: Vec<Node>,
    positions: FxHashMap<Key, usize>,
    root: Key,
    before: Reading,
    followed: BTreeMap<Key, Followed>,
    searched: BTreeMap<Key, Searched>,
    witnesses: FxHashMap<Key, Witness>,
    requests_left: usize,
    likely_left: usize,
    searches: usize,
    /// The source is about to be called stale, so no likely child is passed over for having been read lately.
    is_urgent: bool,
}

impl Walk {
    /// A poll's walk, which goes on from what earlier ones have left in `reading`.
    pub fn resume(
        url: &Url,
        index: &Listing,
        reading: &Reading,
        witnesses: &[Witness],
        is_urgent: bool,
        now: Time,
    ) -> Self {
        let mut walk = Self {
            now,
            nodes: Vec::new(),
            positions: FxHashMap::default(),
            root: Key::of(url),
            before: reading.clone(),
            followed: BTreeMap::new(),
            searched: BTreeMap::new(),
            witnesses: witnesses.iter().map(|witness| (witness.key, *witness)).collect(),
            requests_left: MOST_REQUESTS,
            likely_left: MOST_LIKELY,
            searches: 0,
            is_urgent,
        };
        walk.add_children(index, None);
        walk
    }

    /// A walk with no history, over at most this many children. Drive it with `next_file` and `note`.
    pub fn sample(url: &Url, index: &Listing, most_files: usize, now: Time) -> Self {
        Self { requests_left: most_files, ..Self::resume(url, index, &Reading::default(), &[], false, now) }
    }

    /// The next child of a sample: the likeliest until news is found, then one of each other family.
    pub fn next_file(&mut self) -> Option<Url> {
        let asked = self.nodes.iter().filter(|node| node.state != State::Unasked);
        let families: FxHashSet<_> = asked.map(|node| node.entry.family).collect();
        let has_news = self.followed.values().any(|child| child.news.is_some());
        let next = self.unasked().min_by_key(|(_, node)| {
            let is_other = node.entry.hint == Hint::Other;
            (has_news && families.contains(&node.entry.family), !node.entry.is_head, is_other, Reverse(node.depth))
        });
        let at = next.map(|(at, _)| at).filter(|_| self.requests_left > 0)?;
        Some(self.ask(at).url)
    }

    /// What a child of a sample held, if it could be read.
    pub fn note(&mut self, url: &Url, listing: Option<&Listing>) {
        self.note_read(
            Key::of(url),
            listing.map_or(Read::Failed, |listing| Read::Listed(listing, Validators::default())),
        );
    }

    /// Whether every child was read.
    pub fn is_whole(&self) -> bool {
        self.nodes.iter().all(|node| matches!(node.state, State::Sitemap | State::Index))
    }

    /// The children to read next, together. Empty when the walk is over.
    pub fn next_children(&mut self) -> Vec<Ask> {
        let mut next = self.expected();
        if next.is_empty() {
            next = self.likely();
            self.likely_left -= next.len();
        }
        if next.is_empty() {
            next = self.further();
            self.searches += next.len();
        }
        next.into_iter().take(self.requests_left).map(|at| self.ask(at)).collect()
    }

    fn unasked(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.state == State::Unasked)
    }

    /// The followed children, but for those whose news has moved on. The latest news first.
    fn expected(&self) -> Vec<usize> {
        let all: Vec<_> = self.followed.values().collect();
        let mut live: Vec<_> =
            self.followed.iter().filter(|(_, child)| memory::is_live(child, &all, self.now)).collect();
        live.sort_by_key(|(_, child)| Reverse(child.news.map(|news| news.last)));
        live.iter().map(|(key, _)| self.positions[key]).filter(|at| self.nodes[*at].state == State::Unasked).collect()
    }

    /// Children that the index itself points to: new in it, newly stamped, or never read and likely.
    fn likely(&self) -> Vec<usize> {
        let is_likely = |Node { entry, is_added, .. }: &Node| {
            let read = self.searched.get(&entry.key);
            let stamped = self.followed.get(&entry.key).map(|child| child.modified).or(read.map(|read| read.modified));
            match (entry.stamp, stamped) {
                _ if entry.hint == Hint::Other => false,
                (Stamp::Old, _) => false,
                (Stamp::Recent, None) => true,
                (Stamp::Silent, None) => {
                    *is_added || (entry.is_head && (entry.hint == Hint::News || !self.is_proven()))
                }
                (Stamp::Recent, Some(stamped)) => {
                    stamped != entry.child.modified && memory::has_rested(read, PAUSE_IF_STAMPED, self.now)
                }
                (Stamp::Silent, Some(_)) => false,
            }
        };
        // Names that are all unlike each other are all heads, and tell nothing.
        let is_settled = self.before.followed.values().any(|child| child.news.is_some());
        let is_telling = |node: &Node| {
            !is_settled || node.is_added || node.entry.stamp == Stamp::Recent || node.entry.hint == Hint::News
        };
        let likely = self.unasked().filter(|(_, node)| is_telling(node) && is_likely(node));
        likely.map(|(at, _)| at).take(self.likely_left).collect()
    }

    /// The search, while stories are missing or no child has news.
    fn further(&self) -> Vec<usize> {
        let missing = self.witnesses.values().filter(|witness| witness.is_missing).count();
        let latest = self.followed.values().filter_map(|child| child.news).map(|news| news.last).max();
        let is_lost = missing > 0 && !self.is_proven();
        let is_unwitnessed = self.witnesses.is_empty() && latest.is_none_or(|latest| self.now - latest > SILENCE);
        let most = if is_lost { MOST_REQUESTS } else { MOST_SEARCHED };
        if (missing == 0 && !is_unwitnessed && !self.followed.is_empty()) || self.searches >= most {
            return Vec::new();
        }
        let with_news = self.followed.iter().filter(|(_, child)| child.news.is_some());
        let with_news: Vec<_> = with_news.map(|(key, _)| &self.nodes[self.positions[key]]).collect();
        let is_near = |node: &Node| {
            with_news
                .iter()
                .any(|other| other.parent == node.parent && other.entry.place.abs_diff(node.entry.place) == 1)
        };
        let rank = |(at, node): (usize, &Node)| {
            let read = self.searched.get(&node.entry.key);
            let is_other = node.entry.hint == Hint::Other;
            let had_news = read.and_then(|read| read.news).is_some_and(|news| self.now - news.last <= MAY_RETURN);
            let is_first = had_news || self.followed.contains_key(&node.entry.key) || (!is_other && is_near(node));
            let is_due = if is_first && self.is_urgent && missing > 0 {
                true
            } else if is_first || (node.entry.is_head && !is_other && (missing > 0 || latest.is_none())) {
                // Only so many can be heads: a name of its own makes none of hundreds likelier.
                memory::has_rested(read, if is_first || at < MOST_LIKELY { PAUSE_IF_HEAD } else { PAUSE }, self.now)
            } else {
                (is_lost || missing >= MISSING_FOR_ALL) && memory::has_rested(read, PAUSE, self.now)
            };
            is_due.then_some((!is_first, read.is_some(), Reverse(node.depth), at))
        };
        let mut due: Vec<_> = self.unasked().filter_map(rank).collect();
        due.sort_unstable();
        due.into_iter().map(|(.., at)| at).take(MOST_SEARCHED.min(most - self.searches)).collect()
    }

    fn is_proven(&self) -> bool {
        self.followed.values().any(|child| child.proven)
    }

    fn ask(&mut self, at: usize) -> Ask {
        self.requests_left -= 1;
        let node = &mut self.nodes[at];
        node.state = State::Asked;
        let (key, followed) = (node.entry.key, self.followed.get(&node.entry.key));
        let is_old = self.before.named.contains(&key) || (node.parent.is_some() && !node.is_added);
        let validators = followed.map(|child| child.validators.clone()).unwrap_or_default();
        let siblings = &self.before.followed;
        let are_well_formed = !siblings.is_empty() && siblings.values().all(|sibling| sibling.well_formed);
        let was_well_formed = followed.map_or(node.is_added && are_well_formed, |child| child.well_formed);
        Ask {
            url: node.entry.child.url.clone(),
            key,
            validators,
            archive: followed.is_none() && is_old,
            was_well_formed,
        }
    }

    fn add_children(&mut self, index: &Listing, parent: Option<usize>) {
        let is_familiar = match parent.map(|parent| &self.nodes[parent]) {
            Some(parent) => parent.is_added || self.before.followed.contains_key(&parent.entry.key),
            None => !self.before.named.is_empty(),
        };
        let depth = parent.map_or(1, |parent| self.nodes[parent].depth + 1);
        for entry in order::likeliest_first(&index.sitemaps, self.now) {
            let key = entry.key;
            if key == self.root || self.positions.contains_key(&key) {
                continue;
            }
            self.positions.insert(key, self.nodes.len());
            self.followed.extend(self.before.followed.get(&key).map(|child| (key, child.clone())));
            self.searched.extend(self.before.searched.get(&key).map(|child| (key, child.clone())));
            let is_added = is_familiar && !self.before.named.contains(&key);
            self.nodes.push(Node { entry, parent, depth, is_added, state: State::Unasked });
        }
    }

    /// Takes in what a child held. Returns whether the child is followed, so that its links are to be stored.
    pub fn note_read(&mut self, key: Key, read: Read) -> bool {
        let Some(&at) = self.positions.get(&key) else { return false };
        let (listing, validators) = match read {
            Read::Listed(index, _) if index.format == Format::SitemapIndex => {
                self.nodes[at].state = State::Index;
                if self.nodes[at].depth < DEEPEST {
                    self.add_children(index, Some(at));
                }
                return false;
            }
            Read::Listed(listing, validators) => (listing, validators),
            Read::Unchanged => {
                self.nodes[at].state = State::Sitemap;
                let modified = self.nodes[at].entry.child.modified;
                self.followed.entry(key).and_modify(|child| (child.read, child.modified) = (self.now, modified));
                return true;
            }
            Read::Failed => {
                self.nodes[at].state = State::Failed;
                if !self.followed.contains_key(&key) {
                    self.pass_over(at, None);
                }
                return false;
            }
        };
        self.nodes[at].state = State::Sitemap;
        let mut witnessed = None;
        for link in &listing.links {
            if let Some(witness) = self.witnesses.get_mut(&link.key) {
                (witnessed, witness.is_missing) = (witnessed.max(Some(witness.first_seen)), false);
            }
        }
        let Node { entry, is_added, .. } = &self.nodes[at];
        let known = self.followed.get(&key);
        let links = known.map(|child| child.links).or(self.searched.get(&key).map(|child| child.links)).flatten();
        let got_news = witnessed.max(memory::news_by_entries(entry, listing, links, self.now));
        let stands_in = self.followed.len() < STAND_INS && self.followed.values().all(|child| child.news.is_none());
        if known.is_none() && got_news.is_none() && !is_added && !stands_in {
            self.pass_over(at, Some(listing));
            return false;
        }
        let (added, news) = (is_added.then_some(self.now), self.searched.get(&key).and_then(|child| child.news));
        let mut child = known.cloned().unwrap_or(Followed { added, news, ..Followed::default() });
        if let Some(got) = got_news {
            let news = child.news.get_or_insert_with(|| News {
                first: memory::oldest_entry(listing).map_or(got, |oldest| oldest.min(got)),
                last: got,
            });
            news.last = news.last.max(got).min(self.now);
        }
        child.proven |= witnessed.is_some();
        child.well_formed = listing.syntax_error.is_none();
        (child.validators, child.modified, child.read) = (validators, entry.child.modified, self.now);
        (child.family, child.links) = (entry.family, Some(memory::digest(listing)));
        self.followed.insert(key, child);
        self.searched.remove(&key);
        true
    }

    fn pass_over(&mut self, at: usize, listing: Option<&Listing>) {
        let entry = &self.nodes[at].entry;
        let before = self.searched.get(&entry.key);
        let searched = Searched {
            read: self.now,
            modified: entry.child.modified,
            links: listing.map(memory::digest),
            news: before.and_then(|before| before.news),
            idle: memory::idler(before, listing, self.now),
        };
        self.searched.insert(entry.key, searched);
    }

    /// The failed child that makes the source fail: the one that had the news, or that stands where the
    /// news should be. Any other is for the audit to report.
    pub fn culprit(&self) -> Option<Key> {
        let is_sound = |key: &Key| self.nodes[self.positions[key]].state == State::Sitemap;
        let sound: Vec<_> = self.followed.iter().filter(|(key, child)| is_sound(key) && child.news.is_some()).collect();
        let is_missing = self.witnesses.values().any(|witness| witness.is_missing);
        let all: Vec<_> = self.followed.values().collect();
        let failed = self.nodes.iter().enumerate().filter(|(_, node)| node.state == State::Failed);
        let mut culprits = failed.filter(|(at, Node { entry, is_added, .. })| match self.followed.get(&entry.key) {
            Some(child) if child.proven => {
                memory::is_live(child, &all, self.now) && !sound.iter().any(|(_, other)| memory::succeeds(other, child))
            }
            _ if entry.hint == Hint::Other => false,
            Some(child) if child.news.is_some() => sound.is_empty(),
            _ => (*is_added && is_missing) || (*at == 0 && sound.is_empty()) || self.followed.is_empty(),
        });
        culprits.next().map(|(_, node)| node.entry.key)
    }

    /// Whether the index names children, and none that was asked is a sitemap.
    pub fn leads_nowhere(&self, index: &Listing) -> bool {
        !index.sitemaps.is_empty() && self.nodes.iter().all(|node| node.state == State::Index)
    }

    /// Leaves in `reading` what the next poll's walk needs.
    pub fn remember(mut self, reading: &mut Reading) {
        let all: Vec<_> = self.followed.values().collect();
        let is_spent = |child: &Followed| !memory::is_live(child, &all, self.now);
        // One that was read now stays for this round, since its links are being stored.
        let spent = self.followed.iter().filter(|(key, _)| self.nodes[self.positions[key]].state != State::Sitemap);
        let spent: Vec<_> =
            spent.filter(|(_, child)| is_spent(child)).map(|(key, child)| (*key, child.clone())).collect();
        for (key, Followed { read, modified, links, news, .. }) in spent {
            self.followed.remove(&key);
            self.searched.insert(key, Searched { read, modified, links, news, idle: 0 });
        }
        // An index is followed for the sake of its children, and has what they have.
        for at in (0..self.nodes.len()).rev().filter(|at| self.nodes[*at].state == State::Index).collect::<Vec<_>>() {
            let children = self.nodes.iter().filter(|node| node.parent == Some(at));
            let children = children.filter_map(|node| self.followed.get(&node.entry.key));
            let best = children.max_by_key(|child| (child.proven, child.news.map(|news| news.last))).cloned();
            let Entry { key, family, child, .. } = self.nodes[at].entry.clone();
            self.followed.remove(&key);
            if let Some(best) = best {
                self.followed.insert(
                    key,
                    Followed { validators: Validators::default(), modified: child.modified, family, ..best },
                );
            } else if self.requests_left > 0 {
                self.pass_over(at, None);
            }
        }
        // A new child that failed stays new, so that it is asked again.
        let is_met = |node: &&Node| !(node.is_added && node.state == State::Failed && node.entry.hint != Hint::Other);
        for node in self.nodes.iter().filter(|node| !is_met(node)) {
            self.searched.remove(&node.entry.key);
        }
        reading.named = self.nodes.iter().filter(is_met).map(|node| node.entry.key).collect();
        (reading.followed, reading.searched) = (self.followed, self.searched);
    }
}
