//! What each document lists now, against what it listed before.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::Recording;
use crate::judge::{Timing, boxes};
use crate::model::listing::{Format, Link};
use crate::model::summary::CurrentLink;
use crate::model::{ArticleId, Channel, SourceId, Time};
use crate::monitor::poll::Part;

pub struct Change<'a> {
    /// The source's position in its site.
    pub position: usize,
    pub source: SourceId,
    pub channel: Channel,
    pub at: Time,
    pub timing: Timing,
    pub part: &'a Part,
    /// One per link. Those in `entered` have no article yet.
    pub current: Vec<CurrentLink>,
    /// The positions of the links that are new here, or new in the own list.
    pub entered: Vec<usize>,
    pub gone: Vec<Gone>,
}

pub struct Gone {
    pub article: ArticleId,
    /// It left while older articles stayed, so it was taken out rather than pushed off.
    pub early: bool,
}

impl<'a> Change<'a> {
    pub fn entered_links(&self) -> impl Iterator<Item = &'a Link> {
        let links = &self.part.listing.links;
        self.entered.iter().map(move |position| &links[*position])
    }

    /// Nearly the whole list is new, so articles may have come and gone between two polls.
    pub fn overflowed(&self) -> bool {
        let own = self.current.iter().filter(|link| link.2).count();
        let entered = self.entered.iter().filter(|position| self.current[**position].2).count();
        self.part.child.is_none() && !self.gone.is_empty() && own >= 3 && entered * 5 >= own * 4
    }
}

impl<'a> Recording<'a> {
    /// The documents whose links differ from last time. Sitemaps come first, then feeds, since their
    /// spellings and dates are the best.
    pub(super) fn changes(&mut self) -> Result<Vec<Change<'a>>> {
        let polls = &self.gathered.polls;
        let listings = polls.iter().flat_map(|poll| poll.parts()).map(|part| &part.listing);
        boxes::learn(
            &mut self.summary.boxes,
            &listings.filter(|listing| listing.format == Format::Page).collect::<Vec<_>>(),
        );

        let mut changes = Vec::new();
        for poll in polls.iter().rev() {
            let (Ok(content), position) = (&poll.outcome, poll.plan.source) else { continue };
            let source = &mut self.sources[position];
            let before = std::mem::replace(&mut source.summary.reading, content.reading.clone());
            for child in before.followed.keys().filter(|child| !content.reading.followed.contains_key(child)) {
                self.store.forget_current_links(source.id, *child)?;
            }
            for part in &content.parts {
                let own = boxes::own_links(&self.summary.boxes, &part.listing);
                let previous = self.store.current_links(source.id, part.child)?;
                let (current, entered, gone) = compare(&previous, &part.listing.links, &own);
                if entered.is_empty() && gone.is_empty() {
                    continue;
                }
                let validators = &content.reading.validators;
                let same_validators = *validators == before.validators && *validators != Default::default();
                source.summary.reading.validators_lie |=
                    same_validators && before.rules == content.reading.rules && !gone.is_empty() && !entered.is_empty();
                let timing = source.poll.as_ref().map(|poll| poll.timing).unwrap_or_default();
                let channel = self.watch.site().sources[position].channel;
                changes.push(Change {
                    position,
                    source: source.id,
                    channel,
                    at: poll.at,
                    timing,
                    part,
                    current,
                    entered,
                    gone,
                });
            }
        }
        Ok(changes)
    }
}

fn compare(previous: &[CurrentLink], links: &[Link], own: &[bool]) -> (Vec<CurrentLink>, Vec<usize>, Vec<Gone>) {
    let mut unseen: FxHashMap<_, _> = previous.iter().map(|link| (link.0, link)).collect();
    let (mut current, mut entered) = (Vec::with_capacity(links.len()), Vec::new());
    for (position, (link, own)) in links.iter().zip(own).enumerate() {
        let before = unseen.remove(&link.key);
        if before.is_none_or(|before| *own && !before.2) {
            entered.push(position);
        }
        current.push(CurrentLink(link.key, before.and_then(|before| before.1), *own));
    }
    // Ids grow with time. A few old articles may be pinned, so the lower quartile is the mark.
    let mut stayed: Vec<_> =
        current.iter().filter(|link| link.2 && !unseen.is_empty()).filter_map(|link| link.1).collect();
    stayed.sort_unstable();
    let old = stayed.get(stayed.len() / 4);
    let left = previous.iter().filter(|link| unseen.contains_key(&link.0));
    let gone = left.filter_map(|link| {
        Some(Gone { article: link.1?, early: link.2 && old.is_some_and(|old| Some(*old) < link.1) })
    });
    let gone = gone.collect();
    (current, entered, gone)
}
