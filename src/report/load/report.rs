//! The report under `status`, the digest, the overview and the metrics.

use std::ops::Range;

use anyhow::Result;

use super::loader::SiteLoader;
use crate::alerts::rules::notices::Mute;
use crate::audit::acceptance::is_meant;
use crate::audit::rules::acceptance::is_bare_code;
use crate::audit::rules::story::RUN;
use crate::audit::state::AccessSummary;
use crate::audit::words::daily::DailyFindings;
use crate::config::{Config, Site};
use crate::core::{Channel, Ending, Fault, SiteId, Span, Time, Zone};
use crate::document::DashboardLinks;
use crate::engines::words::Engines;
use crate::freshness::state::Output;
use crate::logs::rules::health;
use crate::report::dashboard::PollingState;
use crate::report::dashboard::findings::SiteAudit;
use crate::report::episode::episodes;
use crate::report::figures::{Figures, Loss};
use crate::report::impact::hides_stories;
use crate::report::incidents::Bound;
use crate::report::model::{CrawlerReport, ENOUGH_TO_COMPARE, Report, SiteReport, WeekReview, period};
use crate::report::steps::StepState;
use crate::store::Store;
use crate::stories::state::StoriesState;

/// The period of `status`, the metrics and `/api/status`.
pub const DAY: Span = Span::days(1);
/// The period of the digest and the dashboard.
pub const WEEK: Span = Span::days(7);
/// Long enough to see at a monthly meeting what was mended.
const FIXED_SHOWN: Span = Span::days(35);

/// It computes no figures.
pub fn polling(store: &Store, config: &Config, now: Time) -> Result<PollingState> {
    let mut current = 0;
    for site in &config.sites {
        current += usize::from(SiteLoader::of(store, site, now)?.sources.iter().any(|source| source.current));
    }
    Ok(match current {
        _ if current == config.sites.len() => PollingState::Current,
        0 => PollingState::Stopped,
        _ => PollingState::PartlyStopped,
    })
}

/// The time that a report is about.
#[derive(Clone, Copy)]
enum Period {
    Last(Span),
    Chosen { since: Bound, until: Option<Bound> },
}

impl Period {
    /// It ends with the second `now` at the latest.
    fn in_zone(self, zone: Zone, now: Time) -> Range<Time> {
        match self {
            Self::Last(length) => period(length, now),
            Self::Chosen { since, until } => {
                let latest = now + Span::seconds(1);
                let end = until.map_or(latest, |until| until.time(zone.into(), now).min(latest));
                since.time(zone.into(), now).min(end)..end
            }
        }
    }
}

/// The sites' present state, and their figures over the last `length` of time.
pub fn report(store: &Store, config: &Config, sites: &[&Site], length: Span, now: Time) -> Result<Report> {
    assemble(store, config, sites, Period::Last(length), now, |loader, period| {
        let figures = loader.figures(period.clone())?;
        site_report(loader, config, period, figures, None)
    })
}

/// A report on the last seven days that also looks back over them, and at the seven before.
pub fn weekly(store: &Store, config: &Config, sites: &[&Site], now: Time) -> Result<Report> {
    assemble(store, config, sites, Period::Last(WEEK), now, |loader, period| reviewed(loader, config, period))
}

/// As `weekly`, without what holds only of the present. `until` is left out of the period.
pub fn of_period(
    store: &Store,
    config: &Config,
    sites: &[&Site],
    since: Bound,
    until: Option<Bound>,
    now: Time,
) -> Result<Report> {
    assemble(store, config, sites, Period::Chosen { since, until }, now, |loader, period| {
        let traffic = loader.stored(|id| loader.store.traffic_of(id, &period, loader.site.timezone))?;
        let mut site = reviewed(loader, config, period.clone())?;
        site.incidents.retain(|incident| incident.since < period.end);
        if let Some(google) = &mut site.engines.google {
            (google.traffic, google.sitemaps, google.trouble) = (traffic, None, None);
        }
        let (audit, suggested, job_failures, log_troubles) = Default::default();
        Ok(SiteReport { audit, suggested, job_failures, log_troubles, ..site })
    })
}

fn reviewed(loader: SiteLoader, config: &Config, period: Range<Time>) -> Result<SiteReport> {
    let figures = loader.figures(period.clone())?;
    let review = review(&loader, config, &figures, period.clone())?;
    site_report(loader, config, period, figures, Some(review))
}

/// For the Findings page.
pub fn audits<'a>(store: &Store, sites: &[&'a Site], now: Time) -> Result<Vec<SiteAudit<'a>>> {
    let of_site = |site: &&'a Site| {
        let audit = audit(&SiteLoader::of(store, site, now)?, Some(now - FIXED_SHOWN))?;
        Ok(SiteAudit { name: &site.name, zone: site.zone(now), audit })
    };
    sites.iter().map(of_site).collect()
}

fn assemble(
    store: &Store,
    config: &Config,
    sites: &[&Site],
    period: Period,
    now: Time,
    of_site: impl Fn(SiteLoader, Range<Time>) -> Result<SiteReport> + Sync,
) -> Result<Report> {
    let backlog = store.backlog(now)?;
    let zone = if let [site] = sites { site.zone(now) } else { config.zone(now) };
    let of_site =
        |store: &Store, site: &Site| of_site(SiteLoader::of(store, site, now)?, period.in_zone(site.zone(now), now));
    Ok(Report {
        now,
        period: period.in_zone(zone, now),
        is_chosen: matches!(period, Period::Chosen { .. }),
        language: config.language_of(sites.iter().copied()),
        zone,
        pages: DashboardLinks::public(config.web.as_ref().and_then(|web| web.public_url.as_ref())),
        undelivered: backlog.undelivered,
        delivery_stalled_since: backlog.stalled_since,
        delivery_troubles: backlog.troubles,
        mail_folder: config.email.smtp.is_none().then(|| config.email.folder.clone()),
        // A snapshot for each site, since one long read would keep the write-ahead log growing.
        sites: store.read_each(sites, |store, site| store.snapshot(|| of_site(store, site)))?,
    })
}

fn site_report(
    loader: SiteLoader,
    config: &Config,
    period: Range<Time>,
    figures: Figures,
    review: Option<WeekReview>,
) -> Result<SiteReport> {
    let SiteLoader { store, site, now, .. } = loader;
    let mut incidents = loader.stored(|id| store.unresolved_incidents(id))?;
    incidents.sort_by_key(|incident| incident.kind);
    let compared = review.as_ref().is_some_and(|review| review.compared);
    let engines = |id| {
        let google = config.search_console.as_ref().map(|_| store.google_report(id, period.clone(), compared));
        let indexnow = site.indexnow.as_ref().map(|_| store.indexnow_report(id, period.clone()));
        Ok(Engines { google: google.transpose()?, indexnow: indexnow.transpose()? })
    };
    let log_troubles = |id| Ok(health::troubles(store.log_health(id, &site.access_logs, period.start, now)?, now));
    let output: Output = loader.stored(|id| store.site_state(id))?;
    Ok(SiteReport {
        name: site.name.clone(),
        url: site.url.to_string(),
        zone: site.zone(now),
        late_after: site.alerts.late_after,
        interval: site.interval,
        hits: loader.hits(review.as_ref().map_or(&incidents, |review| &review.incidents))?,
        incidents,
        mutes: [loader.stored(|id| store.mutes(id, now))?, Vec::from_iter(Mute::of_maintenance(site, now))].concat(),
        accepted: loader.stored(|id| store.acceptances(id))?,
        audit: audit(&loader, review.as_ref().map(|_| period.start))?,
        engines: loader.stored(engines)?,
        job_failures: loader.stored(|id| store.job_failures(id))?,
        waiting: output.waiting,
        is_hidden_by_cache: output.is_hidden_by_cache,
        gaps: loader.watching.gaps.clone(),
        cms: loader.stored(|id| store.cms_health(id, site, now))?,
        follows: loader.stored(|id| store.follows(id))?,
        has_logs: !site.access_logs.is_empty(),
        log_troubles: loader.stored(log_troubles)?,
        pages: loader.stored(|id| pages(store, id))?,
        sources: loader.sources,
        suggested: loader.suggested,
        figures,
        review,
        period,
    })
}

fn pages(store: &Store, id: SiteId) -> Result<StepState> {
    let is_turned_away = store.site_state::<StoriesState>(id)?.no_result().is_some();
    let is_elsewhere = store.site_state::<AccessSummary>(id)?.other_host.is_some_and(|run| run.stories as usize >= RUN);
    Ok(match is_turned_away || is_elsewhere {
        true => StepState::CannotCheck,
        false if store.has_checked_pages(id)? => StepState::Ok,
        false => StepState::NotChecked,
    })
}

fn audit(loader: &SiteLoader, fixed_since: Option<Time>) -> Result<DailyFindings> {
    let SiteLoader { store, site, .. } = *loader;
    loader.stored(|id| {
        let (findings, meant) = (store.findings(id, fixed_since)?, store.accepted(id, site)?);
        let mut accepted: Vec<_> = Fault::ALL.iter().copied().filter(|fault| is_bare_code(*fault, &meant)).collect();
        for finding in findings.iter().filter(|finding| finding.fixed.is_none() && !finding.cases.is_empty()) {
            let cases = finding.cases.iter().map(|case| is_meant(store, id, site, case, &meant));
            if !cases.collect::<Result<Vec<_>>>()?.contains(&false) {
                accepted.push(finding.fault);
            }
        }
        Ok(DailyFindings { last_run: store.audited(id)?, findings, accepted })
    })
}

/// As many as the longest list in a report shows.
const NAMED: usize = 10;

/// `figures` are those of that `week`, which may be of any length.
fn review(loader: &SiteLoader, config: &Config, figures: &Figures, week: Range<Time>) -> Result<WeekReview> {
    let (store, length) = (loader.store, week.end - week.start);
    let before = week.start - length..week.start;
    let is_enough = |figures: &Figures| figures.polls().watched.ratio(length) >= ENOUGH_TO_COMPARE;
    let earlier = loader.figures(before.clone())?;
    let compared = is_enough(figures) && is_enough(&earlier);
    let mut review = WeekReview {
        compared,
        crawlers: crawlers(loader, config, week.clone(), compared.then(|| before.clone()))?,
        before: if compared { earlier } else { Figures::default() },
        incidents: loader.stored(|id| store.incidents_since(id, before.start))?,
        ..WeekReview::default()
    };
    review.incidents.retain(|incident| incident.ending != Some(Ending::Accepted));
    review.episodes_before = episodes(review.incidents.iter().filter(|incident| incident.opened < before.end)).len();
    review.incidents.retain(|one| one.resolved.is_none_or(|at| at >= week.start) && one.since < week.end);
    if let Some(began) = review.incidents.iter().filter(|it| hides_stories(it.kind)).map(|it| it.since).min() {
        review.earlier_losses = loader.figures(began.min(week.start)..week.start)?.losses;
    }
    for slow in &figures.slowest {
        review.slowest.extend(store.story(slow.story)?.map(|story| (story, *slow)));
    }

    // Stories in no channel come first, then those that category pages lack, and then the newest.
    let mut unlisted: Vec<_> = figures.losses.chunk_by(|a, b| a.story == b.story).rev().collect();
    let is_anywhere = |losses: &[Loss]| losses.iter().filter(|loss| !loss.in_side_box).count() < figures.channels.len();
    unlisted.sort_by_key(|losses| (is_anywhere(losses), losses[0].channel != Channel::Category));
    review.unlisted_count = unlisted.len();
    for losses in unlisted.into_iter().take(NAMED) {
        review.unlisted.extend(store.story(losses[0].story)?.map(|story| (story, losses.to_vec())));
    }
    Ok(review)
}

fn crawlers(
    loader: &SiteLoader,
    config: &Config,
    week: Range<Time>,
    before: Option<Range<Time>>,
) -> Result<Vec<CrawlerReport>> {
    let SiteLoader { store, now, .. } = *loader;
    loader.stored(|id| {
        if store.logged_until(id, now)?.is_none_or(|at| at < week.start) {
            return Ok(Vec::new());
        }
        let (totals, first) = (store.crawler_totals(id, week.clone())?, store.first_crawls(id, week)?);
        let first_before = before.map(|before| store.first_crawls(id, before)).transpose()?;
        let reports = config.crawlers.watch.iter().map(|crawler| CrawlerReport {
            name: crawler.name,
            counts: totals.iter().find(|totals| totals.name == crawler.name).map(|t| t.counts).unwrap_or_default(),
            stories: first.stories,
            first_crawl: first.crawlers.get(crawler.name).copied(),
            first_crawl_before: first_before.as_ref().and_then(|first| first.crawlers.get(crawler.name).copied()),
        });
        Ok(reports.collect())
    })
}
