//! One story as `explain` and the dashboard's "check again" tell it: what is stored, and what its page shows now.

use anyhow::Result;
use indicatif::ProgressBar;
use url::Url;

use super::each_story::story_by_url;
use super::progress::rows;
use crate::audit::rules::comparison;
use crate::audit::rules::reason::{Reason, ReasonInputs, likeliest};
use crate::audit::{AuditTools, explain};
use crate::config::{Config, Site};
use crate::core::{Channel, Fault, Severity, Time, Zone};
use crate::engines;
use crate::report::dashboard::TracedStory;
use crate::report::explain::{Explanation, Recorded};
use crate::report::progress::Crawl;
use crate::store::Store;
use crate::urls::SourceKey;
use crate::urls::home::is_home;

/// `may_fetch` passes each address that the `pasted` one leads to, or refuses it.
pub async fn explanation(
    pasted: &Url,
    config: Option<&Config>,
    store: Option<&Store>,
    tools: &AuditTools,
    may_fetch: impl Fn(&Url) -> Result<()>,
    progress: &ProgressBar,
) -> Result<Explanation> {
    let now = tools.now;
    may_fetch(pasted)?;
    let look_up = |url: &Url| config.zip(store).map_or(Ok(None), |(config, store)| recorded(store, config, url, now));
    let (mut url, mut record) = (pasted.clone(), look_up(pasted)?);
    let mut fetched = None;
    if record.is_none() {
        let first = explain::fetch(tools, site_of(config, None, pasted), pasted, None).await;
        record = first.proper_address.as_ref().map_or(Ok(None), look_up)?;
        match &first.proper_address {
            Some(proper) if record.is_some() || pasted.path() == "/" => url = proper.clone(),
            _ => fetched = Some(first),
        }
    }
    let story = record.as_ref().map(|record| &record.story.stored);
    let url = story.and_then(|story| story.url.parse().ok()).unwrap_or(url);
    may_fetch(&url)?;
    let site = site_of(config, record.as_ref(), &url);
    let explain::LivePage { mut findings, page, proper_address } = match fetched {
        Some(fetched) => fetched,
        None => explain::fetch(tools, site, &url, story.and_then(|story| story.published)).await,
    };
    if let Some((store, story)) = store.zip(story)
        && let Some(checked) = store.page_record(story.id)?
        && findings
            .iter()
            .all(|finding| finding.fault.severity() != Severity::Error && finding.fault != Fault::Challenged)
    {
        findings.splice(..0, comparison::still_shown(&checked.findings, &page).cloned());
    }

    let is_source = site.is_some_and(|site| {
        is_home(&url, &site.url) || site.sources.iter().any(|it| SourceKey::of(&it.url) == SourceKey::of(&url))
    });
    let (mut sources, mut entry) = (Vec::new(), None);
    if !is_source
        && record.as_ref().is_none_or(|record| record.story.sightings.is_empty())
        && let Some(site) = site
    {
        let canonical = page.canonical.as_ref().filter(|canonical| canonical.path() != "/");
        let addresses: Vec<_> = [&url].into_iter().chain(&proper_address).chain(canonical).collect();
        (sources, entry) = explain::search(tools, site, &addresses, progress).await;
    }
    let (id, stored) = (story.map(|it| it.id), record.as_ref().and_then(|it| it.story.engines.index.clone()));
    let asked = match config.zip(site) {
        Some((config, site)) => engines::ask_at_once(config, site, &tools.fetcher, &url, id, stored.clone(), now).await,
        None => Ok(None),
    };
    let has =
        |channel: &Channel| !is_source && site.is_some_and(|site| site.sources.iter().any(|it| it.channel == *channel));
    let mut explanation = Explanation {
        published: story.and_then(|it| it.published).or(page.published).or(entry.as_ref().and_then(|it| it.published)),
        title: story.and_then(|it| it.title.clone()).or(page.title).or(entry.and_then(|it| it.title)),
        section: story.and_then(|it| it.section.clone()).or(page.section),
        author: story.and_then(|it| it.author.clone()).or(page.author),
        site: site.map(|site| site.name.clone()),
        zone: site.map_or(Zone::at(tools.zone, now), |site| site.zone(now)),
        channels: Channel::ALL.into_iter().filter(has).collect(),
        watched: tools.watched.iter().map(|crawler| crawler.name).collect(),
        index: asked.as_ref().ok().cloned().flatten().or(stored),
        index_error: asked.err(),
        reason: Reason::NothingFound,
        url,
        record,
        sources,
        findings,
    };
    let scheduled = store.map_or(Ok(None), |store| store.scheduled_for(&explanation.url, now))?;
    explanation.reason = scheduled.map_or_else(|| reason(&explanation, is_source, now), Reason::Scheduled);
    if let Some(record) = &mut explanation.record {
        record.story.engines.index.clone_from(&explanation.index);
    }
    Ok(explanation)
}

fn recorded(store: &Store, config: &Config, url: &Url, now: Time) -> Result<Option<Recorded>> {
    let Some(found) = story_by_url(store, config, url, now)? else { return Ok(None) };
    let referrers = store.story_referrers(found.id)?;
    let Some(TracedStory { story, progress }) = rows(store, &[found], now)?.pop() else { return Ok(None) };
    Ok(Some(Recorded { story, progress, referrers }))
}

fn site_of<'a>(config: Option<&'a Config>, record: Option<&Recorded>, url: &Url) -> Option<&'a Site> {
    let sites = || config.iter().flat_map(|config| &config.sites);
    sites()
        .find(|site| record.is_some_and(|record| record.story.site == site.name))
        .or_else(|| sites().find(|site| site.watches_host(url)))
        .or_else(|| sites().find(|site| site.may_visit(url)))
}

fn reason(explanation: &Explanation, is_source: bool, now: Time) -> Reason {
    let Explanation { record, sources, findings, watched, published, index, .. } = explanation;
    let crawler = watched.first().copied().unwrap_or("Googlebot");
    let was_listed = record.as_ref().is_some_and(|record| !record.story.sightings.is_empty());
    let is_listed = was_listed || sources.iter().any(|source| source.listed == Some(true));
    let all_read = !sources.is_empty() && sources.iter().all(|source| source.listed.is_some());
    let crawled = |Recorded { story, progress, .. }: &Recorded| {
        let came = story.crawled.contains_key(crawler);
        (came || matches!(progress.crawl, Crawl::NotFetched { .. })).then_some(came)
    };
    let case = ReasonInputs {
        findings,
        crawler,
        is_unknown: record.is_none() && !is_listed && !is_source,
        is_source,
        is_site_frozen: record.as_ref().is_some_and(|record| record.progress.awaits_every_source()),
        frozen: &record.as_ref().map(|record| record.progress.frozen_sources()).unwrap_or_default(),
        listed: (is_listed || all_read).then_some(is_listed),
        since: published.or(record.as_ref().map(|record| record.story.stored.first_seen)),
        crawled: record.as_ref().and_then(crawled),
        visited_from_search: record.as_ref().is_some_and(|record| record.story.first_search_visit.is_some()),
        indexed: index.as_ref().map(|index| index.is_indexed()),
    };
    likeliest(&case, now)
}
