//! The report as `status --json`, `/api/status` and `digest --format json` give it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figures::{ChannelFigures, Figures};
use super::fixes;
use super::model::{Report, SiteReport, WeekReview};
use super::trend::watched_share;
use crate::alerts::words::{json, staff};
use crate::core::stats::share;
use crate::core::{Language, Span};
use crate::document::json::object;
use crate::store::acceptances::Accepted;
use crate::{cms, engines};

/// Always in English.
pub fn status(report: &Report) -> impl Serialize {
    let errors = report.delivery_troubles.iter().map(|(destination, error)| object! { destination, error });
    object! {
        state: report.state(),
        last_poll: report.last_poll(),
        period: report.length(),
        undelivered: report.undelivered,
        delivery_stalled_since: report.delivery_stalled_since,
        delivery_errors: Vec::from_iter(errors),
        sites: Vec::from_iter(report.sites.iter().map(|site| site_status(report, site))),
    }
}

fn site_status(report: &Report, site: &SiteReport) -> impl Serialize {
    let incidents = site.incidents.iter().map(|incident| {
        let (muted, affected) = (site.is_muted(incident, report.now), site.hits.count(std::iter::once(incident)));
        json::incident(incident, muted, affected, report.audience(site))
    });
    let mutes = site.mutes_in_force().map(|(mute, source)| {
        object! { url: source.map(|source| &source.url), kind: mute.kind, until: mute.until, reason: &mute.reason, maintenance: mute.is_planned }
    });
    let job_failures = site.job_failures.iter().map(|failure| {
        object! { job: failure.job, since: failure.since, error: &failure.detail }
    });
    object! {
        name: &site.name,
        url: &site.url,
        state: site.state(),
        steps: site.steps(),
        last_poll: site.last_poll(),
        sources: sources(site),
        channels: channels(&site.figures),
        incidents: Vec::from_iter(incidents),
        mutes: Vec::from_iter(mutes),
        accepted: accepted(site),
        followed: Vec::from_iter(site.follows.iter().map(|it| object! { url: &it.url, since: it.since, until: it.until })),
        cms: object! {
            last_heard: site.cms.last_heard,
            trouble: site.cms.trouble.as_ref().map(|it| object! { since: it.since, error: cms::words::fault(&it.cause, Language::En) }),
        },
        log_troubles: &site.log_troubles,
        suggested: suggested(site),
        engines: engines::words::json(&site.engines),
        audited: site.audit.last_run,
        findings: site.audit.json(&site.name),
        job_failures: Vec::from_iter(job_failures),
    }
}

/// The fixes are worded in the report's language.
pub fn digest(report: &Report) -> impl Serialize {
    // A period that ends now holds that second too.
    let to = report.period.end.min(report.now);
    let from = if report.is_chosen { report.period.start } else { to - report.length() };
    let fixes = fixes::ranked(report).into_iter().map(|ranked| {
        object! {
            code: ranked.code,
            site: ranked.site,
            rank: ranked.rank,
            stories: ranked.stories,
            never_listed: ranked.never_listed,
            incidents: ranked.incidents,
            title: ranked.fix.title,
            text: ranked.fix.text,
            lines: ranked.fix.lines,
        }
    });
    let sites = report.sites.iter().filter_map(|site| Some(site_digest(report, site, site.review.as_ref()?)));
    object! {
        state: report.state(),
        from,
        to,
        fixes: Vec::from_iter(fixes),
        sites: Vec::from_iter(sites),
    }
}

fn site_digest(report: &Report, site: &SiteReport, review: &WeekReview) -> impl Serialize {
    let incidents = site.week_episodes().into_iter().map(|episode| {
        object! {
            id: episode.id(),
            kind: episode.kind(),
            urls: Vec::from_iter(episode.incidents().filter_map(|incident| Some(&incident.source.as_ref()?.url))),
            since: episode.since(),
            resolved: episode.resolved(),
            affected: site.hits.count(episode.incidents()),
            notes: json::notes(staff::notes(episode.incidents())),
        }
    });
    let crawlers = review.crawlers.iter().map(|crawler| {
        object! {
            name: crawler.name,
            visits: crawler.counts.visits,
            errors: crawler.counts.errors(),
            fetched_share: share(crawler.first_crawl.map_or(0, |first| first.fetched) as u64, crawler.stories as u64),
            median_first_crawl: crawler.first_crawl.map(|first| first.median),
        }
    });
    object! {
        name: &site.name,
        url: &site.url,
        state: site.state(),
        outage: site.outage(),
        #[serde(flatten)]
        week: week(&site.figures, report.length()),
        last_week: review.compared.then(|| week(&review.before, report.length())),
        sources: sources(site),
        incidents: Vec::from_iter(incidents),
        accepted: accepted(site),
        suggested: suggested(site),
        engines: engines::words::json(&site.engines),
        findings: site.audit.json(&site.name),
        crawlers: Vec::from_iter(crawlers),
    }
}

fn week(figures: &Figures, length: Span) -> impl Serialize {
    let sections = figures.sections.iter().map(|(name, own)| (&**name, coverage(own.stories, &own.channel)));
    object! {
        stories: figures.stories,
        watched_share: watched_share(figures.polls().watched, length),
        channels: channels(figures),
        sections: BTreeMap::from_iter(sections),
        pages_checked: figures.markup.checked,
        markup_faults: &figures.markup.faults,
    }
}

fn channels(figures: &Figures) -> impl Serialize {
    BTreeMap::from_iter(figures.channels.iter().map(|(channel, own)| (channel, coverage(figures.stories, own))))
}

fn coverage(stories: u64, figures: &ChannelFigures) -> impl Serialize {
    object! {
        articles: stories,
        listed: figures.listed,
        side_box_only: figures.side_box_only,
        never_listed: figures.never_listed,
        never_listed_share: figures.never_listed_share(),
        median_delay: figures.delays.median(),
        p95_delay: figures.delays.p95(),
    }
}

fn sources(site: &SiteReport) -> impl Serialize {
    Vec::from_iter(site.sources.iter().map(|source| {
        let figures = site.figures.source(source.id);
        object! {
            url: &source.url,
            name: &source.name,
            channel: source.channel,
            state: site.source_state(source),
            found: source.found,
            guard: source.polling.guard,
            lacks_labels: source.polling.lacks_labels,
            last_poll: source.polling.last_poll,
            last_status: source.polling.last_status,
            last_fresh_link: source.polling.last_fresh_link,
            listed: figures.listed,
            never_listed_share: site.never_listed_share(source),
            median_delay: figures.delays.median(),
            p95_delay: figures.delays.p95(),
            polls: figures.polls.polls,
            failed_polls: figures.polls.failed,
            mean_response: figures.polls.mean_response(),
        }
    }))
}

fn accepted(site: &SiteReport) -> impl Serialize {
    Vec::from_iter(site.accepted.iter().map(|Accepted { id, incident, at, by, note, covers }| {
        object! { id, incident, at, by, note, covers: staff::covers(covers, Language::En, site.zone) }
    }))
}

fn suggested(site: &SiteReport) -> impl Serialize {
    Vec::from_iter(site.suggested.iter().map(|it| object! { url: &it.url, channel: it.channel, name: &it.name }))
}
