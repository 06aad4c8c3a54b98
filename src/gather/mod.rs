//! Fills the report model from the config and the database.

mod articles;
mod digest;
mod history;

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
pub use articles::{article, each_article, frozen_without, search};
pub use digest::{digest_is_due, digests, post_digest_if_due};
pub use history::{activity, history};

use crate::config::{Config, Site};
use crate::model::{SiteId, Span, Time};
use crate::report::figures::{Figures, Notable, Tally};
use crate::report::model::{CrawlerReport, Report, Review, SiteReport, SourceReport, period};
use crate::store::Store;

/// The period of `status`, the metrics and `/api/status`.
pub const DAY: Span = Span::days(1);
/// The period of the digest and the dashboard.
pub const WEEK: Span = Span::days(7);

/// Whether every site is being polled. It computes no figures.
pub fn polls_are_current(store: &Store, config: &Config, now: Time) -> Result<bool> {
    for site in &config.sites {
        if !sources(store, site, store.site_id(&site.name)?, now)?.iter().any(|source| source.current) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The sites' present state, and their figures over the last `length` of time.
pub fn report(store: &Store, config: &Config, sites: &[&Site], length: Span, now: Time) -> Result<Report> {
    assemble(store, config, sites, length, now, |site| Ok(site_report(store, site, period(length, now), now)?.0))
}

/// A report on the last seven days that also looks back over them, and at the seven before.
pub fn weekly(store: &Store, config: &Config, sites: &[&Site], now: Time) -> Result<Report> {
    assemble(store, config, sites, WEEK, now, |site| {
        let (mut report, notable) = site_report(store, site, period(WEEK, now), now)?;
        report.review = Some(match store.site_id(&site.name)? {
            Some(id) => review(store, config, site, id, &report.sources, notable, now)?,
            None => Review::default(),
        });
        Ok(report)
    })
}

fn assemble(
    store: &Store,
    config: &Config,
    sites: &[&Site],
    length: Span,
    now: Time,
    of_site: impl Fn(&Site) -> Result<SiteReport>,
) -> Result<Report> {
    let backlog = store.backlog(now)?;
    Ok(Report {
        now,
        length,
        language: config.language,
        zone: if let [site] = sites { site.timezone } else { config.timezone },
        undelivered: backlog.undelivered,
        delivery_troubles: backlog.troubles,
        mail_folder: config.email.smtp.is_none().then(|| config.email.folder.clone()),
        // A snapshot for each site, since one long read would keep the write-ahead log growing.
        sites: sites.iter().map(|site| store.snapshot(|| of_site(site))).collect::<Result<_>>()?,
    })
}

/// The configured sources, polled or not.
fn sources(store: &Store, site: &Site, id: Option<SiteId>, now: Time) -> Result<Vec<SourceReport>> {
    let known = id.map(|id| store.pollings(id)).transpose()?.unwrap_or_default();
    let reports = site.sources.iter().map(|source| {
        let key = (source.channel, source.url.to_string());
        let (id, polling) = known.get(&key).copied().unzip();
        let polling = polling.unwrap_or_default();
        let current = polling.is_current(site.interval, now);
        SourceReport { id, channel: source.channel, url: key.1, name: source.name.clone(), polling, current }
    });
    Ok(reports.collect())
}

fn site_report(store: &Store, site: &Site, period: Range<Time>, now: Time) -> Result<(SiteReport, Notable)> {
    let id = store.site_id(&site.name)?;
    let sources = sources(store, site, id, now)?;
    let (figures, notable) = figures(store, site, id, &sources, period.clone(), now)?;
    let mut report = SiteReport {
        name: site.name.clone(),
        url: site.url.to_string(),
        zone: site.timezone,
        late_after: site.alerts.late_after,
        interval: site.interval,
        sources,
        incidents: Vec::new(),
        mutes: Vec::new(),
        log_troubles: Vec::new(),
        figures,
        review: None,
    };
    if let Some(id) = id {
        report.incidents = store.open_incidents(id)?;
        report.incidents.sort_by_key(|incident| incident.kind);
        report.mutes = store.mutes(id, now)?;
        report.log_troubles =
            crate::judge::crawls::health::troubles(store.log_health(id, &site.access_logs, period.start, now)?, now);
    }
    Ok((report, notable))
}

fn figures(
    store: &Store,
    site: &Site,
    id: Option<SiteId>,
    sources: &[SourceReport],
    period: Range<Time>,
    now: Time,
) -> Result<(Figures, Notable)> {
    let mut channels = BTreeMap::new();
    for source in sources {
        let first_poll: &mut Option<Time> = channels.entry(source.channel).or_default();
        *first_poll = first_poll.iter().copied().chain(source.polling.first_poll).min();
    }
    // Counted from the last poll and not from now: nothing is known of the time since.
    let last_poll = sources.iter().filter_map(|source| source.polling.last_poll).max();
    let patience = site.alerts.late_after.max(site.interval * 3);
    let mut tally = Tally::new(channels, last_poll.map(|at| at.min(now) - patience));
    let Some(id) = id else { return Ok(tally.finish()) };

    store.each_new_article(id, period.clone(), now, |article| tally.add(article))?;
    let (mut figures, notable) = tally.finish();
    for (source, missed) in store.miss_counts(id, period.clone())? {
        figures.sources.entry(source).or_default().missed = missed.into();
    }
    // Polls are kept by the hour. A period shorter than that takes the hour that it lies in.
    for (source, polls) in store.poll_totals(id, period.start.min(now.hour())..period.end)? {
        figures.sources.entry(source).or_default().polls = polls;
    }
    Ok((figures, notable))
}

fn review(
    store: &Store,
    config: &Config,
    site: &Site,
    id: SiteId,
    sources: &[SourceReport],
    notable: Notable,
    now: Time,
) -> Result<Review> {
    let (week, before) = (period(WEEK, now), period(WEEK, now - WEEK));
    let mut review =
        Review { before: figures(store, site, Some(id), sources, before.clone(), now)?.0, ..Review::default() };
    for incident in store.incidents_since(id, before.start)? {
        review.incidents_before += usize::from(incident.opened < before.end);
        if incident.opened <= now && incident.resolved.is_none_or(|at| at >= week.start) {
            review.incidents.push(incident);
        }
    }
    for (article, channel, delay) in notable.slowest {
        review.slowest.extend(store.article(article)?.map(|article| (article, channel, delay)));
    }
    for (article, channels) in notable.unlisted {
        review.unlisted.extend(store.article(article)?.map(|article| (article, channels)));
    }
    if store.logged_until(id, now)?.is_some_and(|at| at >= week.start) {
        let totals = store.crawler_totals(id, week.clone())?;
        let (first, first_before) = (store.first_crawls(id, week)?, store.first_crawls(id, before)?);
        review.crawlers.extend(config.crawlers.watch.iter().map(|crawler| CrawlerReport {
            name: crawler.name,
            counts: totals.iter().find(|totals| totals.name == crawler.name).map(|t| t.counts).unwrap_or_default(),
            articles: first.articles,
            first_crawl: first.crawlers.get(crawler.name).copied(),
            first_crawl_before: first_before.crawlers.get(crawler.name).copied(),
        }));
    }
    Ok(review)
}
