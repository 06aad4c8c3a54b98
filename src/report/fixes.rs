//! What to fix first. Open incidents come before what the week's figures show.

mod incidents;
mod listings;

use super::model::{CrawlerReport, Report, SiteReport, WeekReview};
use super::trend::{WELL_WATCHED, watched_share};
use crate::audit::words::findings::{fix, title};
use crate::core::stats::share;
use crate::core::{Channel, IncidentId, Kind, Severity};
use crate::discovery;
use crate::document::phrases::{job_failure, number, percent, shorten, tone};
use crate::document::words::t;
use crate::document::{Condition, Fix, Href, Tone};
use crate::engines::figures::{Surface, Visits};
use crate::logs::words::describe_trouble;

/// Most pressing first.
pub fn ranked(report: &Report) -> Vec<RankedFix<'_>> {
    let mut found = Vec::new();
    for site in &report.sites {
        let Some(review) = &site.review else { continue };
        let context = FixContext { report, site, review };
        let fixes = [incidents::fixes, from_audit, listings::fixes, from_clicks, from_crawlers, from_setup]
            .map(|find| find(context));
        found.extend(fixes.into_iter().flatten());
    }
    found.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    found
}

pub const CLICKS_FELL: &str = "clicks-fell";
pub const RHYTHM_ONLY: &str = "rhythm-only";
pub const SUGGESTED: &str = "suggested";
/// A late story is still found, so it weighs less than a lost one.
const LATE_WEIGHT: f64 = 0.25;

/// Most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    Unwatched,
    OpenCritical,
    OpenWarning,
    /// Stories did not get through, or came late.
    Loss,
    Risk,
    Advice,
}

pub struct RankedFix<'a> {
    pub site: &'a str,
    /// The incident's kind, where one caused it.
    pub code: &'static str,
    pub rank: Rank,
    /// Within a rank, the share of stories, visits or time that it costs.
    pub weight: f64,
    /// How many stories the trouble held up or lost.
    pub stories: usize,
    /// How many of those stories the channel never listed.
    pub never_listed: usize,
    pub incidents: Vec<IncidentId>,
    pub fix: Fix,
}

/// What one site's fixes are made from.
#[derive(Clone, Copy)]
struct FixContext<'a> {
    report: &'a Report,
    site: &'a SiteReport,
    review: &'a WeekReview,
}

impl<'a> FixContext<'a> {
    /// A fix that has cost no story so far.
    fn fix(self, code: &'static str, rank: Rank, weight: f64, title: String, text: String) -> RankedFix<'a> {
        let tone = match rank {
            Rank::OpenCritical => tone(Condition::Critical),
            Rank::Advice => Tone::Strong,
            _ => tone(Condition::Warning),
        };
        let several = self.report.sites.len() > 1;
        let title = if several { format!("{} · {title}", shorten(&self.site.name, 40)) } else { title };
        let fix = Fix { tone, title, text: shorten(&text, 900), lines: Vec::new(), link: None };
        RankedFix { site: &self.site.name, code, rank, weight, stories: 0, never_listed: 0, incidents: Vec::new(), fix }
    }

    /// `stories` as a share of the week's.
    fn share(self, stories: usize) -> f64 {
        stories as f64 / self.site.figures.stories.max(1) as f64
    }
}

impl RankedFix<'_> {
    fn linked(mut self, link: Option<Href>) -> Self {
        self.fix.link = link;
        self
    }
}

/// What the daily audit found and no incident has told.
fn from_audit(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let (site, language) = (context.site, context.report.language);
    let told = site.incidents.iter().any(|incident| incident.kind == Kind::Finding);
    let fixes = site.audit.unaccepted().filter_map(|finding| {
        let fault = finding.fault;
        let rank = match fault.severity() {
            Severity::Error if told => return None,
            Severity::Error => Rank::Risk,
            _ => Rank::Advice,
        };
        // An error leads the risks. A warning comes after the advice that newsmon needs in order to see.
        let weight = if rank == Rank::Risk { 1.0 } else { 0.3 };
        let fix = context.fix(fault.code(), rank, weight, title(fault, language), fix(fault, language));
        Some(fix.linked(context.report.pages.link("findings", &[("site", &site.name)])))
    });
    fixes.collect()
}

/// With fewer, one story makes the difference.
const CLICKS_TO_COMPARE: u64 = 200;

/// News traffic swings with the news, but seldom by half.
fn from_clicks(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let language = context.report.language;
    let traffic = context.site.engines.google.iter().flat_map(|google| &google.traffic);
    let fall = |(surface, now, before): &(Surface, Visits, Option<Visits>)| {
        let before = before.filter(|it| it.clicks >= CLICKS_TO_COMPARE && now.clicks <= it.clicks / 2)?.clicks;
        let (fall, place) =
            (share(before - now.clicks, before)?, t!(language, &format!("engines-surface-{}", surface.name())));
        let title = t!(language, "report-fix-clicks", place = place, share = percent(Some(fall)));
        let text = t!(language, "report-fix-clicks-how", before = number(before), now = number(now.clicks));
        Some(context.fix(CLICKS_FELL, Rank::Loss, fall, title, text))
    };
    traffic.flat_map(|traffic| &traffic.surfaces).filter_map(fall).collect()
}

/// Shares above what any network loses now and then. Crawlers also ask for what is not there, so theirs is higher.
const FAILED_POLLS: f64 = 0.01;
const FAILED_VISITS: f64 = 0.02;
/// Fewer may be one bad second.
const MIN_ERRORS: i64 = 5;
/// After this many stories, even a slow crawler should have come for one.
const STORIES_UNVISITED: usize = 50;

/// Errors that crawlers met or would meet, and crawlers that never came.
fn from_crawlers(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let crawlers = context.review.crawlers.iter().filter_map(|crawler| visits(context, crawler));
    failed_polls(context).into_iter().chain(crawlers).collect()
}

fn failed_polls(context: FixContext<'_>) -> Option<RankedFix<'_>> {
    let language = context.report.language;
    let told = context.review.incidents.iter().any(|incident| incident.kind.is_failure());
    let rate = context.site.figures.polls().error_rate().filter(|rate| *rate >= FAILED_POLLS && !told)?;
    let title = t!(language, "report-fix-errors", share = percent(Some(rate)));
    Some(context.fix("failed-polls", Rank::Risk, rate, title, t!(language, "report-fix-errors-how")))
}

fn visits<'a>(context: FixContext<'a>, crawler: &CrawlerReport) -> Option<RankedFix<'a>> {
    let language = context.report.language;
    let told = context.review.incidents.iter().any(|incident| incident.kind == Kind::CrawlerErrors);
    match share(crawler.counts.errors().unsigned_abs(), crawler.counts.visits.unsigned_abs()) {
        Some(rate) if rate >= FAILED_VISITS && crawler.counts.errors() >= MIN_ERRORS && !told => {
            let title = t!(language, "report-fix-crawler-errors", crawler = crawler.name, share = percent(Some(rate)));
            Some(context.fix("failed-crawls", Rank::Risk, rate, title, t!(language, "report-fix-crawler-errors-how")))
        }
        None if crawler.stories >= STORIES_UNVISITED => {
            let title = t!(language, "report-fix-no-visits", crawler = crawler.name);
            Some(context.fix("no-crawls", Rank::Advice, 0.5, title, t!(language, "report-fix-no-visits-how")))
        }
        _ => None,
    }
}

/// What keeps newsmon itself from seeing all that it could. The weights of advice only give its order.
fn from_setup(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let (report, site, language) = (context.report, context.site, context.report.language);
    let mut fixes = Vec::new();
    if !site.is_watched() && !report.is_stopped() && !report.is_chosen {
        let text = t!(language, "report-unwatched", sites = site.name.as_str());
        fixes.push(context.fix("not-polled", Rank::Unwatched, 0.0, t!(language, "report-fix-unwatched"), text));
    }
    let watched = watched_share(site.figures.polls().watched, report.length());
    if watched < WELL_WATCHED && site.first_poll().is_some_and(|at| at < site.period.start) {
        let title = t!(language, "report-fix-gaps", share = percent(Some(watched)));
        fixes.push(context.fix("polling-gaps", Rank::Risk, 1.0 - watched, title, t!(language, "report-fix-gaps-how")));
    }
    let mut advise = |code, weight, title, text| fixes.push(context.fix(code, Rank::Advice, weight, title, text));
    if let Some(trouble) = site.log_troubles.first() {
        advise("log-trouble", 0.6, t!(language, "report-fix-logs"), describe_trouble(trouble, language, site.zone));
    }
    for failure in &site.job_failures {
        advise("job-failing", 0.7, t!(language, "report-fix-job"), job_failure(language, failure, site.zone));
    }
    if !site.figures.channels.contains_key(&Channel::Sitemap) {
        advise("sitemap-unwatched", 0.1, t!(language, "report-fix-sitemap"), t!(language, "report-fix-sitemap-how"));
    }
    if let Some(text) = site.rhythm_only(language) {
        advise(RHYTHM_ONLY, 0.55, t!(language, "report-fix-rhythm"), text);
    }
    if !site.suggested.is_empty() {
        let (title, text) =
            (t!(language, "report-fix-suggested"), discovery::words::advice(site.suggested.len(), language));
        let mut suggestion = context.fix(SUGGESTED, Rank::Advice, 0.8, title, text);
        suggestion.fix.lines = site.suggested_lines();
        fixes.push(suggestion);
    }
    fixes
}
