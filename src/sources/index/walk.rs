//! One pass through an index and the indexes under it.

mod choice;
mod end;
mod sample;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use url::Url;

use super::memory;
use super::order::{self, IndexEntry};
use crate::core::{Time, Validators};
use crate::read::listing::{Format, Listing};
use crate::sources::state::{FollowedChild, News, Reading, Searched};
use crate::urls::{FileKey, Key};

/// The protocol allows no index under an index, but sites nest them by year and month.
const DEEPEST: usize = 3;
/// Requests in one poll: enough for a child per desk, and six seconds at the usual rate.
const MOST_REQUESTS: usize = 24;
/// Of those, for children that were never read and are likely by name, date or novelty.
const MOST_LIKELY: usize = 8;
/// While no child has shown any news, this many of the likeliest are followed.
const STAND_INS: usize = 3;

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
    pub key: FileKey,
    /// Empty unless its links are stored.
    pub validators: Validators,
    /// The index has long named it, but its links are not stored: they were listed at some time unknown.
    pub archive: bool,
    /// The child was well-formed when last read; or it is new, and its followed siblings were.
    pub was_well_formed: bool,
}

pub enum Read<'a> {
    Listed(&'a Listing, Validators),
    Unchanged,
    Failed,
}

struct IndexNode {
    entry: IndexEntry,
    parent: Option<usize>,
    depth: usize,
    is_added: bool,
    state: NodeState,
}

#[derive(Clone, Copy, PartialEq)]
enum NodeState {
    Unasked,
    Asked,
    Failed,
    Unchanged,
    Sitemap,
    Index,
}

pub struct Walk {
    now: Time,
    /// Likeliest first within each index.
    nodes: Vec<IndexNode>,
    positions: FxHashMap<FileKey, usize>,
    root: FileKey,
    before: Reading,
    followed: BTreeMap<FileKey, FollowedChild>,
    searched: BTreeMap<FileKey, Searched>,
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
            root: FileKey::of(url),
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

    fn ask(&mut self, at: usize) -> Ask {
        self.requests_left -= 1;
        let node = &mut self.nodes[at];
        node.state = NodeState::Asked;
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
            self.nodes.push(IndexNode { entry, parent, depth, is_added, state: NodeState::Unasked });
        }
    }

    /// Takes in what a child held. Returns whether the child is followed, so that its links are to be stored.
    pub fn note_read(&mut self, key: FileKey, read: Read) -> bool {
        let Some(&at) = self.positions.get(&key) else { return false };
        let (listing, validators) = match read {
            Read::Listed(index, _) if index.format == Format::SitemapIndex => {
                self.nodes[at].state = NodeState::Index;
                if self.nodes[at].depth < DEEPEST {
                    self.add_children(index, Some(at));
                }
                return false;
            }
            Read::Listed(listing, validators) => (listing, validators),
            Read::Unchanged => {
                self.nodes[at].state = NodeState::Unchanged;
                let modified = self.nodes[at].entry.child.modified;
                self.followed.entry(key).and_modify(|child| (child.read, child.modified) = (self.now, modified));
                return true;
            }
            Read::Failed => {
                self.nodes[at].state = NodeState::Failed;
                if !self.followed.contains_key(&key) {
                    self.pass_over(at, None);
                }
                return false;
            }
        };
        self.nodes[at].state = NodeState::Sitemap;
        let (mut witnessed, mut has_missing) = (None, false);
        for link in &listing.links {
            if let Some(witness) = self.witnesses.get_mut(&link.key) {
                witnessed = witnessed.max(Some(witness.first_seen));
                has_missing |= std::mem::take(&mut witness.is_missing);
            }
        }
        let IndexNode { entry, is_added, .. } = &self.nodes[at];
        let known = self.followed.get(&key);
        let links = known.map(|child| child.links).or(self.searched.get(&key).map(|child| child.links)).flatten();
        let links = links.or(is_added.then_some(memory::NO_LINKS));
        let got_news = witnessed.max(memory::news_by_entries(entry, listing, links, self.now));
        let stands_in = self.followed.len() < STAND_INS && self.followed.values().all(|child| child.news.is_none());
        if known.is_none() && got_news.is_none() && !is_added && !stands_in {
            self.pass_over(at, Some(listing));
            return false;
        }
        let (added, news) = (is_added.then_some(self.now), self.searched.get(&key).and_then(|child| child.news));
        let mut child = known.cloned().unwrap_or(FollowedChild { added, news, ..FollowedChild::default() });
        if let Some(got) = got_news {
            let news = child.news.get_or_insert_with(|| News {
                first: memory::oldest_entry(listing).map_or(got, |oldest| oldest.min(got)),
                last: got,
            });
            news.last = news.last.max(got).min(self.now);
        }
        child.url = Some(entry.child.url.to_string());
        child.proven |= witnessed.is_some();
        child.well_formed = listing.syntax_error.is_none();
        child.validators = validators;
        child.modified = entry.child.modified;
        child.read = self.now;
        child.family = entry.family;
        child.links = Some(memory::digest(listing));
        self.followed.insert(key, child);
        if !has_missing && self.is_spent(key) {
            self.let_go(key);
            return false;
        }
        self.searched.remove(&key);
        true
    }

    fn is_spent(&self, key: FileKey) -> bool {
        let all: Vec<_> = self.followed.values().collect();
        self.followed.get(&key).is_some_and(|child| !memory::is_live(child, &all, self.now))
    }

    fn let_go(&mut self, key: FileKey) {
        if let Some(FollowedChild { read, modified, links, news, .. }) = self.followed.remove(&key) {
            let idle = memory::idler(self.searched.get(&key), None, self.now);
            self.searched.insert(key, Searched { read, modified, links, news, idle });
        }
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
}
