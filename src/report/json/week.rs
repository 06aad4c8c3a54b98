//! The digest's figures, as `digest --format json` gives them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::records::{ChannelRecord, Source, Suggestion, channel_record, channels, source, suggestions};
use crate::audit::words::findings::{StandingRecord, standing_records};
use crate::core::fault::Fault;
use crate::core::stats::share;
use crate::core::{Channel, IncidentId, Kind, Span, Time};
use crate::document::state::State;
use crate::engines;
use crate::report::figures::Figures;
use crate::report::fixes::{self, Rank};
use crate::report::model::{Report, Review, SiteReport};
use crate::report::trend::watched_share;

#[derive(Serialize)]
pub struct Digest<'a> {
    state: State,
    from: Time,
    to: Time,
    fixes: Vec<Fix<'a>>,
    sites: Vec<Site<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    code: &'static str,
    site: &'a str,
    rank: Rank,
    stories: usize,
    never_listed: usize,
    incidents: Vec<IncidentId>,
    title: String,
    text: String,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Site<'a> {
    name: &'a str,
    url: &'a str,
    state: State,
    #[serde(flatten)]
    week: Week<'a>,
    last_week: Option<Week<'a>>,
    sources: Vec<Source<'a>>,
    incidents: Vec<Episode<'a>>,
    suggested: Vec<Suggestion<'a>>,
    engines: serde_json::Value,
    findings: Vec<StandingRecord<'a>>,
    crawlers: Vec<Crawler>,
}

#[derive(Serialize)]
struct Week<'a> {
    stories: u64,
    watched_share: f64,
    channels: BTreeMap<Channel, ChannelRecord>,
    sections: BTreeMap<&'a str, ChannelRecord>,
    pages_checked: u64,
    markup_faults: &'a BTreeMap<Fault, u64>,
}

#[derive(Serialize)]
struct Episode<'a> {
    id: IncidentId,
    kind: Kind,
    urls: Vec<&'a str>,
    since: Time,
    resolved: Option<Time>,
    affected: usize,
}

#[derive(Serialize)]
struct Crawler {
    name: &'static str,
    visits: i64,
    errors: i64,
    fetched_share: Option<f64>,
    median_first_crawl: Option<Span>,
}

/// The fixes are worded in the report's language.
pub fn digest(report: &Report) -> Digest<'_> {
    let fixes = fixes::ranked(report).into_iter().map(|ranked| Fix {
        code: ranked.code,
        site: ranked.site,
        rank: ranked.rank,
        stories: ranked.stories,
        never_listed: ranked.never_listed,
        incidents: ranked.incidents,
        title: ranked.fix.title,
        text: ranked.fix.text,
        lines: ranked.fix.lines,
    });
    let sites = report.sites.iter().filter_map(|one| Some(site(report, one, one.review.as_ref()?)));
    let (from, to) = (report.now - report.length, report.now);
    Digest { state: report.state(), from, to, fixes: fixes.collect(), sites: sites.collect() }
}

fn site<'a>(report: &Report, site: &'a SiteReport, review: &'a Review) -> Site<'a> {
    let incidents = site.week_episodes().into_iter().map(|episode| Episode {
        id: episode.id(),
        kind: episode.kind(),
        urls: episode.incidents().filter_map(|incident| Some(incident.source.as_ref()?.url.as_str())).collect(),
        since: episode.since(),
        resolved: episode.resolved(),
        affected: site.hits.count(episode.incidents()),
    });
    let crawlers = review.crawlers.iter().map(|crawler| Crawler {
        name: crawler.name,
        visits: crawler.counts.visits,
        errors: crawler.counts.errors(),
        fetched_share: share(crawler.first_crawl.map_or(0, |first| first.fetched) as u64, crawler.articles as u64),
        median_first_crawl: crawler.first_crawl.map(|first| first.median),
    });
    Site {
        name: &site.name,
        url: &site.url,
        state: site.state(),
        week: week(&site.figures, report.length),
        last_week: review.compared.then(|| week(&review.before, report.length)),
        sources: site.sources.iter().map(|one| source(site, one)).collect(),
        incidents: incidents.collect(),
        suggested: suggestions(site),
        engines: serde_json::json!(engines::words::json(&site.engines)),
        findings: standing_records(&site.audit.findings, &site.name),
        crawlers: crawlers.collect(),
    }
}

fn week(figures: &Figures, length: Span) -> Week<'_> {
    let sections = figures.sections.iter().map(|(name, own)| (&**name, channel_record(own.articles, &own.channel)));
    Week {
        stories: figures.articles,
        watched_share: watched_share(figures.polls().watched, length),
        channels: channels(figures),
        sections: sections.collect(),
        pages_checked: figures.markup.checked,
        markup_faults: &figures.markup.faults,
    }
}
