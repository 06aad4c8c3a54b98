//! Which article pages a round looks at, and what it makes of them.

use anyhow::Result;
use url::Url;

use super::changes::Change;
use super::drafts::{Drafts, Identity, story_of_link};
use super::{Need, Recording};
use crate::judge::identity::{Clue, Horizon, Story, is_one_article, resemble};
use crate::judge::{Doubt, marks};
use crate::model::article::{Arrival, Article};
use crate::model::summary::Recent;
use crate::model::{ArticleId, Key, Time};
use crate::monitor::look::{BUDGET, Look, Target};
use crate::store::Known;

/// Of the articles that left a document, this many may have been replaced by a new URL.
const GONE_CONSIDERED: usize = 10;
const RECHECKS_PER_SOURCE: usize = 3;
/// This many failed looks in a row mean that article pages tell nothing.
const PAGES_TRUST: u8 = 5;

impl Recording<'_> {
    fn target(&self, article: &Article, first: bool) -> Option<Target> {
        let url = Url::parse(&article.url).ok().filter(|url| self.watch.site().may_visit(url))?;
        Some(Target { key: Key::of(&url), url, article: Some(article.id), first })
    }

    /// Pairs of an article that left a document and a draft that may be its new URL. The flag says
    /// that it left early.
    fn replacements(&self, drafts: &Drafts, changes: &[Change]) -> Result<Vec<(Article, bool, usize)>> {
        let mut pairs = Vec::new();
        for change in changes.iter().filter(|change| !change.gone.is_empty()) {
            let is_draft = |link: &crate::model::listing::Link| match drafts.settle(drafts.keys[&link.key]) {
                Identity::Draft(position) => Some(position),
                Identity::Stored(_) => None,
            };
            let new: Vec<_> = change.entered_links().filter_map(is_draft).take(BUDGET * 2).collect();
            for gone in change.gone.iter().take(if new.is_empty() { 0 } else { GONE_CONSIDERED }) {
                let Some(article) = self.store.article(gone.article)? else { continue };
                pairs.extend(new.iter().map(|position| (article.clone(), gone.early, *position)));
            }
        }
        Ok(pairs)
    }

    /// New articles, those with no known time first; then those that may have moved, and those that
    /// earlier rounds had no budget for.
    pub(super) fn targets(&self, drafts: &Drafts, changes: &[Change]) -> Result<Vec<Target>> {
        if self.sources.iter().any(|source| source.poll.as_ref().is_some_and(|poll| poll.retry_after.is_some())) {
            return Ok(Vec::new());
        }
        let mut new: Vec<_> = drafts
            .list
            .iter()
            .filter(|draft| draft.twin.is_none() && draft.arrival(self.watching_since()) == Arrival::New)
            .collect();
        new.sort_by_key(|draft| draft.article.published.is_some());
        let new = new.into_iter().filter_map(|draft| {
            Some(Target { key: draft.link.key, article: None, ..self.target(&draft.article, true)? })
        });
        let mut wanted: Vec<_> = new.take(BUDGET).collect();
        for (gone, early, position) in self.replacements(drafts, changes)? {
            let draft = &drafts.list[position].article;
            let (old, new) = (Story::from(&gone), Story::from(draft));
            if !is_one_article(old, new, Clue::Replacement) && (early || resemble(old, new)) {
                wanted.extend(self.target(&gone, false));
            }
        }
        for recent in self.summary.recent.iter().rev().filter(|recent| recent.looks_left > 0).take(BUDGET) {
            wanted.extend(self.store.article(recent.id)?.and_then(|article| self.target(&article, true)));
        }
        let mut targets: Vec<Target> = Vec::new();
        for target in wanted {
            let asked = targets
                .iter()
                .chain(self.gathered.looks.iter().map(|look| &look.target))
                .any(|other| other.key == target.key);
            if !asked && targets.len() + self.gathered.looks.len() < BUDGET {
                targets.push(target);
            }
        }
        Ok(targets)
    }

    pub(super) fn second_opinion(&self, doubts: &[Doubt]) -> Result<Need> {
        let mut articles: Vec<Target> = Vec::new();
        for id in doubts.iter().flat_map(|doubt| doubt.overdue.iter().take(RECHECKS_PER_SOURCE)) {
            if articles.len() < BUDGET && articles.iter().all(|target| target.article != Some(*id)) {
                articles.extend(self.store.article(*id)?.and_then(|article| self.target(&article, false)));
            }
        }
        Ok(Need::SecondOpinion {
            sources: doubts.iter().filter_map(|doubt| self.watch.position(doubt.source)).collect(),
            articles,
        })
    }

    pub(super) fn apply_looks(&mut self, drafts: &mut Drafts, changes: &[Change]) -> Result<()> {
        let looks = &self.gathered.looks;
        let succeeded = |look: &Look| look.access.as_ref().is_some_and(|access| access.is_success());
        // Where no article page answers, a 404 says nothing about one story.
        let pages_answer = self.summary.pages_answer > 0 || looks.iter().any(succeeded);
        for look in looks.iter().filter(|look| look.target.first) {
            self.summary.pages_answer =
                if succeeded(look) { PAGES_TRUST } else { self.summary.pages_answer.saturating_sub(1) };
        }
        for look in looks {
            match (look.target.article, drafts.keys.get(&look.target.key)) {
                (Some(id), _) => self.revisit(id, look, pages_answer)?,
                (None, Some(&Identity::Draft(position))) => {
                    drafts.list[position].add_page(&look.page);
                    note_look(&mut drafts.list[position].recent, look, pages_answer, self.now);
                }
                (None, _) => {}
            }
        }
        for (gone, _, position) in self.replacements(drafts, changes)? {
            let draft = &mut drafts.list[position];
            let new = Story { published: draft.article.published, ..story_of_link(draft.link) };
            if draft.twin.is_none() && is_one_article((&gone).into(), new, Clue::Replacement) {
                draft.twin = Some(Identity::Stored(Known::Article(gone.id)));
            }
        }
        for look in looks {
            for (url, clue) in &self.aliases(look) {
                if !self.is_shared(url) {
                    self.join(drafts, look, url, *clue)?;
                }
            }
        }
        Ok(())
    }

    /// Other addresses of the same story, if the page is to be believed.
    fn aliases(&self, look: &Look) -> Vec<(Url, Clue)> {
        let permanent = look.redirects.iter().all(|hop| matches!(hop.status, 301 | 308));
        let clue = if permanent { Clue::PermanentRedirect } else { Clue::Canonical };
        let redirect = look.redirects.last().filter(|_| look.is_success()).map(|hop| (hop.to.clone(), clue));
        let aliases = redirect.into_iter().chain(look.page.canonical.clone().map(|url| (url, Clue::Canonical)));
        aliases.filter(|(url, _)| Key::of(url) != look.target.key && self.watch.site().may_visit(url)).collect()
    }

    /// What a later look at a stored article adds.
    fn revisit(&mut self, id: ArticleId, look: &Look, pages_answer: bool) -> Result<()> {
        let Some(mut article) = self.store.article(id)? else { return Ok(()) };
        if is_withdrawn(look, pages_answer, self.now) {
            self.withdrawn.push(id);
        }
        if look.target.first {
            article.title = article.title.or_else(|| look.page.title.clone());
            article.published = article.published.or(look.page.published.filter(|time| *time <= article.first_seen));
            let horizon = Horizon { watching_since: self.watching_since(), previous_poll: article.first_seen };
            if horizon.is_old(&look.target.url, article.published, look.page.dated) == Some(true) {
                article.arrival = Arrival::Old;
                self.forget_recent(id);
            }
            self.store.update_article(&article)?;
        }
        if let Some(recent) = self.summary.recent_mut(id) {
            recent.published = article.published;
            note_look(recent, look, pages_answer, self.now);
        }
        Ok(())
    }

    fn forget_recent(&mut self, id: ArticleId) {
        self.summary.recent.retain(|recent| recent.id != id);
        self.withdrawn.push(id);
    }

    /// A home page, a source, or an address that differently titled stories all point at.
    fn is_shared(&self, url: &Url) -> bool {
        let key = Key::of(url);
        let mut pointing =
            self.gathered.looks.iter().filter(|look| self.aliases(look).iter().any(|(alias, _)| Key::of(alias) == key));
        let title = pointing.next().map(|look| &look.page.title);
        (url.path() == "/" && url.query().is_none())
            || self.watch.site().sources.iter().any(|source| Key::of(&source.url) == key)
            || pointing.any(|look| Some(&look.page.title) != title || look.page.title.is_none())
    }

    /// Acts on a page's claim that its story is also at `url`.
    fn join(&mut self, drafts: &mut Drafts, look: &Look, url: &Url, clue: Clue) -> Result<()> {
        let key = Key::of(url);
        let Some(this) = self.find(drafts, look.target.key)? else { return Ok(()) };
        let Some(article) = self.article_of(drafts, this)? else { return Ok(()) };
        let Some(other) = self.find(drafts, key)? else {
            let alias = Story { url: url.as_str(), title: None, published: None };
            match this {
                _ if !is_one_article((&article).into(), alias, Clue::PermanentRedirect) => {}
                Identity::Draft(position) => {
                    drafts.list[position].keys.push(key);
                    drafts.keys.insert(key, this);
                }
                Identity::Stored(_) => self.store.add_keys(self.watch.id, &[(key, article.id)])?,
            }
            return Ok(());
        };
        let twin = self.article_of(drafts, other)?.filter(|_| other != this);
        let Some(twin) = twin.filter(|twin| is_one_article((&article).into(), twin.into(), clue)) else {
            return Ok(());
        };
        match (this, other) {
            (Identity::Draft(position), keep) | (keep, Identity::Draft(position)) => {
                drafts.list[position].twin = Some(keep)
            }
            _ => self.merge(drafts, article.id.max(twin.id), article.id.min(twin.id))?,
        }
        Ok(())
    }

    fn merge(&mut self, drafts: &mut Drafts, twin: ArticleId, into: ArticleId) -> Result<()> {
        self.store.merge_articles(twin, into)?;
        let twins = drafts.list.iter_mut().filter_map(|draft| draft.twin.as_mut());
        for identity in drafts
            .keys
            .values_mut()
            .chain(twins)
            .filter(|identity| **identity == Identity::Stored(Known::Article(twin)))
        {
            *identity = Identity::Stored(Known::Article(into));
        }
        let listed = self.summary.recent_mut(twin).map(|recent| std::mem::take(&mut recent.listed)).unwrap_or_default();
        if let Some(recent) = self.summary.recent_mut(into) {
            recent.listed.retain(|source| !listed.contains(source));
            recent.listed.extend(listed);
        }
        self.forget_recent(twin);
        Ok(())
    }
}

/// Gone, or kept out of search on purpose: either way, no source need list it.
fn is_withdrawn(look: &Look, pages_answer: bool, now: Time) -> bool {
    look.access.as_ref().is_some_and(|access| {
        (pages_answer && matches!(access.status, 404 | 410))
            || access.directives.iter().any(|rule| rule.name.is_none() && rule.hides(now))
    })
}

fn note_look(recent: &mut Recent, look: &Look, pages_answer: bool, now: Time) {
    recent.withdrawn |= is_withdrawn(look, pages_answer, now);
    if look.target.first {
        recent.looks_left = if look.access.is_some() { 0 } else { recent.looks_left.saturating_sub(1) };
        recent.marks.extend(look.page.section.as_deref().map(marks::of_section));
    }
}
