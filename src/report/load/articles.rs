//! Single articles, with all that is known of them.

use anyhow::Result;
use url::Url;

use crate::config::{Config, Site};
use crate::core::{ArticleId, Time};
use crate::report::article::StoryDetails;
use crate::store::Store;
use crate::stories::article::Article;

/// How many stories are read on one snapshot.
const BATCH: usize = 1000;

/// A story that a list has picked, with its site.
pub struct StoryRef<'a> {
    pub site: &'a Site,
    pub id: ArticleId,
}

/// The article that has this URL in any spelling. Sites that share a story each keep their own, and
/// the one whose host it is comes first.
pub fn article(store: &Store, config: &Config, url: &Url, now: Time) -> Result<Option<StoryDetails>> {
    let mut sites: Vec<_> = config.sites.iter().collect();
    sites.sort_by_cached_key(|site| (!site.watches_host(url), !site.may_visit(url)));
    article_in(store, &sites, url, now)
}

/// The article with this URL, from the first of the sites that has it.
pub fn article_in(store: &Store, sites: &[&Site], url: &Url, now: Time) -> Result<Option<StoryDetails>> {
    for site in sites {
        let Some(id) = store.site_id(&site.name)? else { continue };
        if let Some(article) = store.article_at(id, url)?.filter(|it| it.arrival.is_story() && it.first_seen <= now) {
            return story(store, site, article, now).map(Some);
        }
    }
    Ok(None)
}

/// Hands over a site's articles from `from` on, oldest first. No read is open while `take` runs, so
/// a slow consumer holds nothing up.
pub fn each_article(
    store: &Store,
    site: &Site,
    from: Time,
    now: Time,
    mut take: impl FnMut(&StoryDetails) -> Result<()>,
) -> Result<()> {
    let Some(id) = store.site_id(&site.name)? else { return Ok(()) };
    let mut after = (from, ArticleId(0));
    loop {
        let stories: Vec<StoryDetails> = store.snapshot(|| {
            let articles = store.articles_after(id, after, now, BATCH as u32)?;
            articles.into_iter().map(|article| story(store, site, article, now)).collect()
        })?;
        stories.iter().try_for_each(&mut take)?;
        let Some(last) = stories.last() else { return Ok(()) };
        after = (last.article.first_seen, last.article.id);
    }
}

/// Hands over the `chosen` stories in order. No read is open while `take` runs.
pub fn each_chosen(
    store: &Store,
    chosen: &[StoryRef],
    now: Time,
    mut take: impl FnMut(&StoryDetails) -> Result<()>,
) -> Result<()> {
    let read = |StoryRef { site, id }: &StoryRef| {
        store.article(*id)?.map(|article| story(store, site, article, now)).transpose()
    };
    for batch in chosen.chunks(BATCH) {
        let stories: Vec<_> = store.snapshot(|| batch.iter().map(read).collect())?;
        stories.iter().flatten().try_for_each(&mut take)?;
    }
    Ok(())
}

pub fn story(store: &Store, site: &Site, article: Article, now: Time) -> Result<StoryDetails> {
    let visits = store.first_visits(article.id)?;
    Ok(StoryDetails {
        site: site.name.clone(),
        zone: site.timezone,
        sightings: store.source_sightings(article.id, now)?,
        crawled: visits.crawled,
        first_search_visit: visits.search,
        engines: store.engine_record(article.id)?,
        article,
    })
}
