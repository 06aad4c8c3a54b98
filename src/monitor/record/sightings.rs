//! Storing that a source has listed an article, and telling the rules.

use std::borrow::Cow;

use anyhow::Result;

use super::Recording;
use super::changes::Change;
use super::drafts::{Drafts, Identity};
use crate::judge::marks;
use crate::model::Channel;
use crate::model::article::{Arrival, Article, Sighting};
use crate::model::listing::Link;
use crate::model::summary::CurrentLink;
use crate::read;

/// This many links teach a document's shapes of URL as well as all would.
const LINKS_FOR_SHAPES: usize = 100;

impl Recording<'_> {
    pub(super) fn add_sightings(&mut self, changes: Vec<Change>, drafts: &Drafts) -> Result<()> {
        // No rule asks about these, so they can be stored together.
        let mut not_new = Vec::new();
        for mut change in changes {
            let links = &change.part.listing.links;
            let mut listed = Vec::new();
            for position in &change.entered {
                let (link, own) = (&links[*position], change.current[*position].2);
                let identity = drafts.keys[&link.key];
                let article = match (drafts.settle(identity), drafts.id(identity)) {
                    (Identity::Draft(draft), _) => Some(Cow::Borrowed(&drafts.list[draft].article)),
                    (_, Some(id)) => self
                        .store
                        .article(id)?
                        .map(|article| self.refresh(article, link, &change, identity).map(Cow::Owned))
                        .transpose()?,
                    (_, None) => None,
                };
                let Some(article) = article else { continue };
                change.current[*position].1 = Some(article.id);
                // An archive's old entries were listed at some time unknown, like a baseline's.
                let after = change.timing.after.filter(|_| !change.part.archive || article.arrival == Arrival::New);
                let sighting = Sighting { at: change.at, after, gap: after.is_some() && change.timing.gap, own };
                self.note_recent(&article, link, &change);
                if article.arrival != Arrival::New {
                    not_new.push((article.id, change.source, sighting));
                } else if self.store.add_sighting(article.id, change.source, sighting)? {
                    listed.push(article.into_owned());
                }
            }
            self.store.save_current_links(change.source, change.part.child, &change.current)?;
            if change.channel != Channel::Category {
                self.note_withdrawn(&change);
                let sample: Vec<_> = change.entered_links().take(LINKS_FOR_SHAPES).collect();
                read::learn_shapes(&mut self.summary.shapes, &sample);
            }
            if let Some(poll) = &mut self.sources[change.position].poll {
                poll.listed.extend(listed);
                poll.overflowed |= change.overflowed();
            }
        }
        not_new.sort_by_key(|(article, source, _)| (*article, *source));
        self.store.add_sightings(&not_new)
    }

    /// A stored article takes a feed's or sitemap's headline over a page's link text, a time if it
    /// had none, and its new URL after a move.
    fn refresh(&self, known: Article, link: &Link, change: &Change, identity: Identity) -> Result<Article> {
        let mut article = known.clone();
        if link.title.is_some() && (article.title.is_none() || change.channel != Channel::Category) {
            article.title = link.title.clone();
        }
        article.published = article.published.or(link.published.filter(|time| *time <= article.first_seen));
        if matches!(identity, Identity::Draft(_)) && change.gone.iter().any(|gone| gone.article == article.id) {
            article.url = link.url.clone();
        }
        if article != known {
            self.store.update_article(&article)?;
        }
        Ok(article)
    }

    fn note_recent(&mut self, article: &Article, link: &Link, change: &Change) {
        let Some(recent) = self.summary.recent_mut(article.id) else { return };
        recent.published = article.published;
        for mark in marks::of_labels(change.source, &link.labels) {
            if !recent.marks.contains(&mark) {
                recent.marks.push(mark);
            }
        }
        // It is back, as when two caches take turns to answer.
        if change.channel != Channel::Category && recent.listed.contains(&change.source) {
            recent.withdrawn = false;
        }
    }

    /// An article that a feed or sitemap drops ahead of older ones has been taken back. An index's
    /// children do not count, since articles move between them.
    fn note_withdrawn(&mut self, change: &Change) {
        let stays = |id| change.current.iter().any(|CurrentLink(_, article, _)| *article == Some(id));
        for gone in change.gone.iter().filter(|gone| gone.early && change.part.child.is_none()).take(50) {
            if !stays(gone.article) {
                self.withdrawn.push(gone.article);
                self.summary.recent_mut(gone.article).into_iter().for_each(|recent| recent.withdrawn = true);
            }
        }
    }
}
