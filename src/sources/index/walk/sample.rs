//! A walk for those who meet an index once: the audit, and the search for sources.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use url::Url;

use super::{NodeState, Read, Walk};
use crate::core::{Time, Validators};
use crate::read::listing::Listing;
use crate::sources::index::order::Hint;
use crate::sources::state::Reading;
use crate::urls::FileKey;

impl Walk {
    /// A walk with no history, over at most this many children. Drive it with `next_file` and `note`.
    pub fn sample(url: &Url, index: &Listing, most_files: usize, now: Time) -> Self {
        Self { requests_left: most_files, ..Self::resume(url, index, &Reading::default(), &[], false, now) }
    }

    /// The next child of a sample: the likeliest until news is found, then one of each other family.
    pub fn next_file(&mut self) -> Option<Url> {
        let asked = self.nodes.iter().filter(|node| node.state != NodeState::Unasked);
        let families: FxHashSet<_> = asked.map(|node| node.entry.family).collect();
        let has_news = self.followed.values().any(|child| child.news.is_some());
        let next = self.unasked().min_by_key(|(_, node)| {
            let is_other = node.entry.hint == Hint::Other;
            (has_news && families.contains(&node.entry.family), !node.entry.is_head, is_other, Reverse(node.depth))
        });
        let (at, _) = next?;
        (self.requests_left > 0).then(|| self.ask(at).url)
    }

    /// What a child of a sample held, if it could be read.
    pub fn note(&mut self, url: &Url, listing: Option<&Listing>) {
        self.note_read(
            FileKey::of(url),
            listing.map_or(Read::Failed, |listing| Read::Listed(listing, Validators::default())),
        );
    }

    /// Whether every child was read.
    pub fn is_whole(&self) -> bool {
        self.nodes.iter().all(|node| matches!(node.state, NodeState::Sitemap | NodeState::Index))
    }
}
