//! What a poll's walk comes to: whether the source has failed, and what is remembered.

use super::{IndexNode, NodeState, Walk};
use crate::core::Validators;
use crate::read::listing::Listing;
use crate::sources::index::memory;
use crate::sources::index::order::{Hint, IndexEntry};
use crate::sources::state::{FollowedChild, Reading};
use crate::urls::FileKey;

impl Walk {
    /// The failed child that makes the source fail: the one that had the news, or that stands where the
    /// news should be. Any other is for the audit to report.
    pub fn culprit(&self) -> Option<FileKey> {
        let is_sound =
            |key: &FileKey| matches!(self.nodes[self.positions[key]].state, NodeState::Sitemap | NodeState::Unchanged);
        let sound: Vec<_> = self.followed.iter().filter(|(key, child)| is_sound(key) && child.news.is_some()).collect();
        let is_missing = self.witnesses.values().any(|witness| witness.is_missing);
        let all: Vec<_> = self.followed.values().collect();
        let failed = self.nodes.iter().enumerate().filter(|(_, node)| node.state == NodeState::Failed);
        let mut culprits =
            failed.filter(|(at, IndexNode { entry, is_added, .. })| match self.followed.get(&entry.key) {
                Some(child) if child.proven => {
                    memory::is_live(child, &all, self.now)
                        && !sound.iter().any(|(_, other)| memory::succeeds(other, child))
                }
                _ if entry.hint == Hint::Other => false,
                Some(child) if child.news.is_some() => sound.is_empty(),
                _ => (*is_added && is_missing) || (*at == 0 && sound.is_empty()) || self.followed.is_empty(),
            });
        culprits.next().map(|(_, node)| node.entry.key)
    }

    /// Whether the index names children, and none that was asked is a sitemap.
    pub fn leads_nowhere(&self, index: &Listing) -> bool {
        !index.sitemaps.is_empty() && self.nodes.iter().all(|node| node.state == NodeState::Index)
    }

    /// Leaves in `reading` what the next poll's walk needs.
    pub fn remember(mut self, reading: &mut Reading) {
        // One whose links are being stored now stays for this round.
        let unread = self.followed.keys().filter(|key| self.nodes[self.positions[key]].state != NodeState::Sitemap);
        for key in unread.copied().filter(|key| self.is_spent(*key)).collect::<Vec<_>>() {
            self.let_go(key);
        }
        // An index is followed for the sake of its children, and has what they have.
        for at in (0..self.nodes.len()).rev().filter(|at| self.nodes[*at].state == NodeState::Index).collect::<Vec<_>>()
        {
            let children = self.nodes.iter().filter(|node| node.parent == Some(at));
            let children = children.filter_map(|node| self.followed.get(&node.entry.key));
            let best = children.max_by_key(|child| (child.proven, child.news.map(|news| news.last))).cloned();
            let IndexEntry { key, family, child, .. } = self.nodes[at].entry.clone();
            self.followed.remove(&key);
            if let Some(best) = best {
                self.followed.insert(
                    key,
                    FollowedChild { validators: Validators::default(), modified: child.modified, family, ..best },
                );
            } else if self.requests_left > 0 {
                self.pass_over(at, None);
            }
        }
        // A new child that failed stays new, so that it is asked again.
        let is_met =
            |node: &&IndexNode| !(node.is_added && node.state == NodeState::Failed && node.entry.hint != Hint::Other);
        for node in self.nodes.iter().filter(|node| !is_met(node)) {
            self.searched.remove(&node.entry.key);
        }
        reading.named = self.nodes.iter().filter(is_met).map(|node| node.entry.key).collect();
        reading.followed = self.followed;
        reading.searched = self.searched;
    }
}
