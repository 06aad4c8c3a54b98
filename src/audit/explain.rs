//! One article: what hinders crawlers now, and where it is listed.

use indicatif::ProgressBar;
use url::Url;

use super::{Auditor, Tools, each};
use crate::config::Site;
use crate::judge::access::reason::{Case, likeliest};
use crate::model::access::Presence;
use crate::model::listing::{Link, Shapes};
use crate::model::{Channel, Key};
use crate::report::access::explain::Explanation;
use crate::report::article::Story;

/// More category pages than this are not searched for a story that newsmon has never seen.
const MOST_CATEGORIES: usize = 40;

/// `story` is what the database knows, if anything, and `frozen` the stale sources that lack it.
pub async fn article(
    tools: &Tools,
    site: Option<&Site>,
    pasted: &Url,
    story: Option<Story>,
    frozen: &[String],
    progress: &ProgressBar,
) -> Explanation {
    let url = story.as_ref().and_then(|story| story.article.url.parse().ok()).unwrap_or_else(|| pasted.clone());
    // A site's feed may list another publisher's story, which gets none of the site's trust.
    let auditor = Auditor::new(tools, site.filter(|site| site.may_visit(&url)));
    progress.inc_length(1);
    let (found, page) = auditor.article(&url, true).await;
    progress.inc(1);
    auditor.add(found);
    let zone = auditor.zone();
    let findings = auditor.finish();

    let (mut sources, mut entry) = (Vec::new(), None);
    if let Some(site) = site.filter(|_| story.is_none()) {
        let own_canonical = page.canonical.as_ref().filter(|canonical| canonical.path() != "/");
        let keys: Vec<_> = std::iter::once(&url).chain(own_canonical).map(Key::of).collect();
        (sources, entry) = search(tools, site, &keys, progress).await;
    }
    let published = story.as_ref().and_then(|story| story.article.published);
    let published = published.or(page.published).or(entry.as_ref().and_then(|link| link.published));
    let crawler = tools.watched.first().map_or("Googlebot", |crawler| crawler.name);
    let has_logs = site.is_some_and(|site| !site.access_logs.is_empty());
    let crawled = story.as_ref().map(|story| story.crawled.contains_key(crawler));
    let all_read = !sources.is_empty() && sources.iter().all(|source| source.listed.is_some());
    let case = Case {
        findings: &findings,
        crawler,
        frozen,
        listed: if story.is_some() || entry.is_some() { Some(true) } else { all_read.then_some(false) },
        since: published.or(story.as_ref().map(|story| story.article.first_seen)),
        crawled: crawled.filter(|crawled| *crawled || has_logs),
        visited_from_search: story.as_ref().is_some_and(|story| story.first_search_visit.is_some()),
    };
    let has = |channel: &Channel| site.is_some_and(|site| site.sources.iter().any(|it| it.channel == *channel));
    Explanation {
        reason: likeliest(&case, tools.now),
        title: story.as_ref().and_then(|it| it.article.title.clone()).or(page.title).or(entry.and_then(|it| it.title)),
        site: site.map(|site| site.name.clone()),
        channels: Channel::ALL.into_iter().filter(has).collect(),
        watched: tools.watched.iter().map(|crawler| crawler.name).collect(),
        url,
        zone,
        published,
        story,
        sources,
        referrers: Vec::new(),
        findings,
    }
}

/// Which of the site's sources list the story just now, and the first entry for it.
async fn search(tools: &Tools, site: &Site, keys: &[Key], progress: &ProgressBar) -> (Vec<Presence>, Option<Link>) {
    // What is wrong with the sources themselves is the audit's to tell.
    let auditor = Auditor::new(tools, Some(site));
    let (categories, lists): (Vec<_>, Vec<_>) = site.sources.iter().partition(|it| it.channel == Channel::Category);
    let searched = categories.iter().take(MOST_CATEGORIES);
    progress.inc_length((lists.len() + searched.len()) as u64);
    let lists = each(lists, progress, |source| auditor.list(source)).await;
    let mut shapes = Shapes::default();
    lists.iter().for_each(|list| crate::read::learn_shapes(&mut shapes, &list.links));
    let mut pages = each(searched, progress, |source| auditor.category(source, &shapes)).await;
    pages.resize(categories.len(), Vec::new());

    let lists = lists.iter().map(|list| (list.source, &list.links, list.read));
    let pages = categories.iter().zip(&pages).map(|(source, links)| (*source, links, !links.is_empty()));
    let (mut sources, mut entry) = (Vec::new(), None);
    for (source, links, read) in lists.chain(pages) {
        let link = links.iter().find(|link| keys.contains(&link.key));
        entry = entry.or(link.cloned());
        let listed = read.then_some(link.is_some());
        sources.push(Presence { channel: source.channel, name: source.name.clone(), listed });
    }
    (sources, entry)
}
