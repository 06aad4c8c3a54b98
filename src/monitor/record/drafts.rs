//! Which article each link leads to, and the articles that are met for the first time.

use anyhow::Result;
use rustc_hash::FxHashMap;
use url::Url;

use super::Recording;
use super::changes::Change;
use crate::judge::identity::{Clue, Horizon, Story, is_one_article};
use crate::judge::marks;
use crate::model::article::{Arrival, Article};
use crate::model::listing::{ArticlePage, Link};
use crate::model::summary::Recent;
use crate::model::{ArticleId, Key, Time};
use crate::store::Known;

/// More undated links than this at once are a rebuilt sitemap or a new URL scheme, not news.
const FLOOD: usize = 300;
const LOOKS_PER_ARTICLE: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Identity {
    Stored(Known),
    /// A position in `Drafts::list`.
    Draft(usize),
}

/// An article that is not stored yet.
pub struct Draft<'a> {
    pub article: Article,
    pub keys: Vec<Key>,
    pub link: &'a Link,
    /// The earliest time of publication that was stated, even one still to come.
    stated: Option<Time>,
    dated: Option<Time>,
    /// The previous poll of a source that shows it, unless only baselines do.
    previous_poll: Option<Time>,
    /// Without a date that says otherwise, it is old.
    presumed_old: bool,
    pub recent: Recent,
    /// The article that it turned out to be.
    pub twin: Option<Identity>,
}

#[derive(Default)]
pub struct Drafts<'a> {
    pub list: Vec<Draft<'a>>,
    /// Every key that this round has looked up or added.
    pub keys: FxHashMap<Key, Identity>,
}

pub fn story_of_link(link: &Link) -> Story<'_> {
    Story { url: &link.url, title: link.title.as_deref(), published: link.published }
}

impl<'a> From<&'a Article> for Story<'a> {
    fn from(article: &'a Article) -> Self {
        Self { url: &article.url, title: article.title.as_deref(), published: article.published }
    }
}

impl<'a> Draft<'a> {
    fn new(link: &'a Link, at: Time) -> Self {
        let article = Article {
            id: ArticleId(0),
            url: link.url.clone(),
            title: None,
            published: None,
            first_seen: at,
            arrival: Arrival::Baseline,
            ..Article::default()
        };
        let recent = Recent { looks_left: LOOKS_PER_ARTICLE, ..Recent::default() };
        Self {
            article,
            keys: Vec::new(),
            link,
            stated: None,
            dated: None,
            previous_poll: None,
            presumed_old: true,
            recent,
            twin: None,
        }
    }

    fn add_link(&mut self, link: &Link, change: &Change) {
        self.article.first_seen = self.article.first_seen.min(change.at);
        self.add_facts(link.title.as_ref(), link.published, link.dated);
        if let Some(after) = change.timing.after {
            self.previous_poll = Some(self.previous_poll.map_or(after, |other| other.min(after)));
            self.presumed_old &= change.part.archive || change.entered.len() > FLOOD;
        }
    }

    pub fn add_page(&mut self, page: &ArticlePage) {
        self.add_facts(page.title.as_ref(), page.published, page.dated);
        self.article.section = page.section.clone();
    }

    /// The first to state a fact is believed.
    fn add_facts(&mut self, title: Option<&String>, published: Option<Time>, dated: Option<Time>) {
        let article = &mut self.article;
        article.title = article.title.take().or_else(|| title.cloned());
        article.published = article.published.or(published).filter(|time| *time <= article.first_seen);
        self.stated = self.stated.into_iter().chain(published).min();
        self.dated = self.dated.into_iter().chain(dated).min();
    }

    pub fn arrival(&self, watching_since: Time) -> Arrival {
        let Some(previous_poll) = self.previous_poll else { return Arrival::Baseline };
        let horizon = Horizon { watching_since, previous_poll };
        let old = Url::parse(&self.article.url).ok().and_then(|url| horizon.is_old(&url, self.stated, self.dated));
        if old.unwrap_or(self.presumed_old) { Arrival::Old } else { Arrival::New }
    }
}

impl Drafts<'_> {
    /// Follows twins to the article that stands for them.
    pub fn settle(&self, mut identity: Identity) -> Identity {
        while let Identity::Draft(position) = identity
            && let Some(twin) = self.list[position].twin
        {
            identity = twin;
        }
        identity
    }

    /// Once the drafts are stored. Absent for a pruned article.
    pub fn id(&self, identity: Identity) -> Option<ArticleId> {
        match self.settle(identity) {
            Identity::Stored(Known::Article(id)) => Some(id),
            Identity::Stored(Known::Pruned) => None,
            Identity::Draft(position) => Some(self.list[position].article.id),
        }
    }
}

impl<'a> Recording<'a> {
    pub(super) fn watching_since(&self) -> Time {
        self.summary.first_round.unwrap_or(self.now)
    }

    pub(super) fn find(&self, drafts: &Drafts, key: Key) -> Result<Option<Identity>> {
        match drafts.keys.get(&key) {
            Some(identity) => Ok(Some(drafts.settle(*identity))),
            None => Ok(self.store.look_up(self.watch.id, key)?.map(Identity::Stored)),
        }
    }

    pub(super) fn article_of(&self, drafts: &Drafts, identity: Identity) -> Result<Option<Article>> {
        match identity {
            Identity::Stored(Known::Article(id)) => self.store.article(id),
            Identity::Stored(Known::Pruned) => Ok(None),
            Identity::Draft(position) => Ok(Some(drafts.list[position].article.clone())),
        }
    }

    /// Gives every link that has entered a document its article, or a draft of one.
    pub(super) fn identify(&self, changes: &[Change<'a>]) -> Result<Drafts<'a>> {
        let mut drafts = Drafts::default();
        for change in changes {
            let mut guids: FxHashMap<&str, usize> = FxHashMap::default();
            change
                .part
                .listing
                .links
                .iter()
                .filter_map(|link| link.guid.as_deref())
                .for_each(|guid| *guids.entry(guid).or_default() += 1);
            for link in change.entered_links() {
                let guid = link.guid.as_deref().filter(|guid| guids[guid] == 1 && *guid != link.url);
                let identity = match self.find(&drafts, link.key)? {
                    Some(identity) => identity,
                    None => {
                        let mut draft = Draft::new(link, change.at);
                        draft.keys.push(link.key);
                        draft.twin =
                            guid.map(|guid| self.twin_by_guid(&drafts, guid, link, change)).transpose()?.flatten();
                        drafts.list.push(draft);
                        Identity::Draft(drafts.list.len() - 1)
                    }
                };
                drafts.keys.entry(link.key).or_insert(identity);
                match (drafts.settle(identity), guid.map(Key::of_guid)) {
                    (Identity::Draft(position), guid) => {
                        drafts.list[position].add_link(link, change);
                        drafts.list[position].keys.extend(guid);
                    }
                    (Identity::Stored(Known::Article(id)), Some(guid)) => {
                        self.store.add_keys(self.watch.id, &[(guid, id)])?
                    }
                    _ => {}
                }
            }
        }
        Ok(drafts)
    }

    fn twin_by_guid(&self, drafts: &Drafts, guid: &str, link: &Link, change: &Change) -> Result<Option<Identity>> {
        // A guid is often the story's first or real URL.
        let as_url = Url::parse(guid).ok().filter(|url| url.has_host()).map(|url| Key::of(&url));
        for key in std::iter::once(Key::of_guid(guid)).chain(as_url) {
            let Some(identity) = self.find(drafts, key)? else { continue };
            let Some(other) = self.article_of(drafts, identity)? else { continue };
            let listed_beside = change.current.iter().any(|current| current.1 == Some(other.id));
            if !listed_beside && is_one_article((&other).into(), story_of_link(link), Clue::Guid) {
                return Ok(Some(identity));
            }
        }
        Ok(None)
    }

    /// Stores the drafts oldest first, so that ids follow the order of publication.
    pub(super) fn add_articles(&mut self, drafts: &mut Drafts) -> Result<()> {
        let since = self.watching_since();
        // Among equals, pages list the newest first.
        let mut distinct: Vec<_> = drafts.list.iter_mut().rev().filter(|draft| draft.twin.is_none()).collect();
        distinct.sort_by_key(|draft| draft.article.origin());
        distinct.iter_mut().for_each(|draft| draft.article.arrival = draft.arrival(since));
        let mut articles: Vec<_> = distinct.iter_mut().map(|draft| &mut draft.article).collect();
        self.store.add_articles(self.watch.id, &mut articles)?;
        for draft in distinct {
            let article = &draft.article;
            if article.arrival == Arrival::New {
                let mut recent = std::mem::take(&mut draft.recent);
                (recent.id, recent.first_seen, recent.published) = (article.id, article.first_seen, article.published);
                recent.scheduled = draft.stated.filter(|_| article.published.is_none());
                let url = Url::parse(&article.url).ok();
                recent.marks.extend(url.iter().flat_map(marks::of_url));
                if !url.is_some_and(|url| self.watch.site().may_visit(&url)) {
                    recent.looks_left = 0;
                }
                self.summary.recent.push(recent);
                self.arrivals.push(article.clone());
            }
        }
        let mut keys = Vec::new();
        for (position, draft) in drafts.list.iter().enumerate() {
            if let Some(id) = drafts.id(Identity::Draft(position)) {
                keys.extend(draft.keys.iter().map(|key| (*key, id)));
            }
        }
        // In the table's order, they fill one page after another.
        keys.sort_by_key(|(key, _)| *key);
        self.store.add_keys(self.watch.id, &keys)
    }
}
