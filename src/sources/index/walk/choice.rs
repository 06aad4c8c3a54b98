//! Which children a poll reads: those that have the news, those that the index points to, and a search.

use std::cmp::Reverse;

use super::{Ask, IndexNode, MOST_LIKELY, MOST_REQUESTS, NodeState, Walk};
use crate::core::Span;
use crate::sources::index::memory;
use crate::sources::index::order::{Hint, Stamp};

/// Requests in one poll for a search, once some child is known to have news. A sitemap that merely lags sets one off too.
const MOST_SEARCHED: usize = 4;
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

impl Walk {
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

    pub(super) fn unasked(&self) -> impl Iterator<Item = (usize, &IndexNode)> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.state == NodeState::Unasked)
    }

    /// The followed children, but for those whose news has moved on. The latest news first.
    fn expected(&self) -> Vec<usize> {
        let all: Vec<_> = self.followed.values().collect();
        let mut live: Vec<_> =
            self.followed.iter().filter(|(_, child)| memory::is_live(child, &all, self.now)).collect();
        live.sort_by_key(|(_, child)| Reverse(child.news.map(|news| news.last)));
        live.iter()
            .map(|(key, _)| self.positions[key])
            .filter(|at| self.nodes[*at].state == NodeState::Unasked)
            .collect()
    }

    /// Children that the index itself points to: new in it, newly stamped, or never read and likely.
    fn likely(&self) -> Vec<usize> {
        let is_likely = |IndexNode { entry, is_added, .. }: &IndexNode| {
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
        let is_telling = |node: &IndexNode| {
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
        let is_near = |node: &IndexNode| {
            with_news
                .iter()
                .any(|other| other.parent == node.parent && other.entry.place.abs_diff(node.entry.place) == 1)
        };
        let rank = |(at, node): (usize, &IndexNode)| {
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
}
