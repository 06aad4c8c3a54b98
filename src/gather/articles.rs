//! Single articles, with all that is known of them.

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use crate::config::{Config, Site};
use crate::model::article::Article;
use crate::model::incident::Kind;
use crate::model::{ArticleId, Key, Time};
use crate::report::article::Story;
use crate::store::{Known, Store};

/// The article that has this URL in any spelling. Sites that share a story each keep their own, and
/// the one whose host it is comes first.
pub fn article(store: &Store, config: &Config, url: &Url, now: Time) -> Result<Option<Story>> {
    let key = Key::of(url);
    let mut sites: Vec<_> = config.sites.iter().collect();
    sites.sort_by_cached_key(|site| (!site.owns_host(url), !site.may_visit(url)));
    for site in sites {
        let Some(id) = store.site_id(&site.name)? else { continue };
        let Some(Known::Article(known)) = store.look_up(id, key)? else { continue };
        if let Some(article) = store.article(known)?.filter(|article| article.first_seen <= now) {
            return story(store, site, article, now).map(Some);
        }
    }
    Ok(None)
}

/// The newest articles of the configured sites that match all the words, each with its site.
pub fn search<'a>(store: &Store, config: &'a Config, words: &str, now: Time) -> Result<Vec<(Article, &'a Site)>> {
    let words: String = words.nfc().take(500).collect();
    let words: Vec<_> = words.split_whitespace().take(12).collect();
    let site = |name: String| config.sites.iter().find(|site| site.name == name);
    let found = store.search_articles(&words, now, 50)?;
    Ok(found.into_iter().filter_map(|(article, name)| Some((article, site(name)?))).collect())
}

/// Hands over a site's articles from `from` on, oldest first. No read is open while `take` runs, so
/// a slow consumer holds nothing up.
pub fn each_article(
    store: &Store,
    site: &Site,
    from: Time,
    now: Time,
    mut take: impl FnMut(&Story) -> Result<()>,
) -> Result<()> {
    const BATCH: u32 = 1000;
    let Some(id) = store.site_id(&site.name)? else { return Ok(()) };
    let mut after = (from, ArticleId(0));
    loop {
        let stories: Vec<Story> = store.snapshot(|| {
            let articles = store.articles_after(id, after, now, BATCH)?;
            articles.into_iter().map(|article| story(store, site, article, now)).collect()
        })?;
        stories.iter().try_for_each(&mut take)?;
        let Some(last) = stories.last() else { return Ok(()) };
        after = (last.article.first_seen, last.article.id);
    }
}

fn story(store: &Store, site: &Site, article: Article, now: Time) -> Result<Story> {
    let visits = store.first_visits(article.id)?;
    Ok(Story {
        site: site.name.clone(),
        zone: site.timezone,
        sightings: store.listings(article.id, now)?,
        crawled: visits.crawled,
        first_search_visit: visits.search,
        article,
    })
}

/// The names of the stale sources that are waiting for this story.
pub fn frozen_without(store: &Store, story: &Story) -> Result<Vec<String>> {
    let Some(site) = store.site_id(&story.site)? else { return Ok(Vec::new()) };
    let stale = store.open_incidents(site)?.into_iter().filter(|incident| incident.kind == Kind::Stale);
    let mut names = Vec::new();
    for source in stale.filter_map(|incident| incident.source) {
        let awaited = store.source_summary(source.id)?.freshness.witnesses.awaited;
        names.extend(awaited.iter().any(|awaited| awaited.id == story.article.id).then_some(source.name));
    }
    Ok(names)
}
