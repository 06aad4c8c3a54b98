//! The likeliest reason why a story is not in search yet.

use crate::audit::finding::{Finding, Proof};
use crate::core::{Channel, Fault, Severity, Span, Time};

/// Search engines often need this long, even when all is well.
const USUAL_WAIT: Span = Span::hours(1);
/// A list that lacks a story younger than this is not yet worth a look.
const LISTING_WAIT: Span = Span::minutes(10);

pub struct ReasonInputs<'a> {
    /// Worst first.
    pub findings: &'a [Finding],
    /// The first watched crawler, whose search the question is about.
    pub crawler: &'static str,
    /// Whether any source has listed it. Absent when that could not be told.
    pub listed: Option<bool>,
    /// Neither the history nor any source has it.
    pub is_unknown: bool,
    /// It is the home page or a watched source.
    pub is_source: bool,
    /// The stale sources that it is missing from.
    pub frozen: &'a [String],
    /// It came out while every source is stale.
    pub is_site_frozen: bool,
    /// When it was first listed, or else published.
    pub since: Option<Time>,
    /// Whether that crawler has fetched it. Absent when no log covers the time.
    pub crawled: Option<bool>,
    pub visited_from_search: bool,
    /// Whether Google has indexed it. Absent when it was not asked.
    pub indexed: Option<bool>,
}

pub fn likeliest(case: &ReasonInputs, now: Time) -> Reason {
    let first =
        |wanted: &dyn Fn(&Finding) -> bool| case.findings.iter().find(|it| wanted(it)).cloned().map(Reason::Hindered);
    let is_error = |finding: &Finding| finding.fault.severity() == Severity::Error;
    let keeps_out = |finding: &Finding| finding.fault.keeps_out() || finding.fault == Fault::TextNeedsScript;
    let age = case.since.map(|since| now - since);
    let is_absent = |finding: &Finding| matches!(finding.proof, Proof::Status(404 | 410));
    (case.is_unknown && case.findings.iter().any(is_absent))
        .then_some(Reason::NoSuchPage)
        .or_else(|| first(&|finding| is_error(finding) && finding.concerns(case.crawler)))
        .or_else(|| first(&is_error))
        .or(case.is_source.then_some(Reason::NoStory))
        .or((case.indexed == Some(true)).then_some(Reason::Verdict))
        .or(case.visited_from_search.then_some(Reason::Indexed))
        .or_else(|| first(&keeps_out))
        // The reasons below say that nothing blocks it.
        .or_else(|| first(&|finding| finding.fault == Fault::Challenged))
        .or((case.crawled == Some(true)).then_some(Reason::Crawled(case.crawler)))
        .or(case.is_site_frozen.then_some(Reason::SiteFrozen))
        .or((!case.frozen.is_empty()).then(|| Reason::Frozen(case.frozen.to_vec())))
        .or((case.listed == Some(false) && age.is_none_or(|age| age >= LISTING_WAIT)).then_some(Reason::Unlisted))
        .or(age.filter(|age| *age < USUAL_WAIT).map(Reason::Young))
        .or(case.indexed.map(|_| Reason::Verdict))
        .or((case.crawled == Some(false)).then_some(Reason::NotCrawled(case.crawler)))
        .unwrap_or(Reason::NothingFound)
}

/// What one source shows of a story just now.
#[derive(Clone, Debug, PartialEq)]
pub struct Presence {
    pub channel: Channel,
    pub name: String,
    /// Absent when the source could not be read.
    pub listed: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The CMS has said that it comes out at this time.
    Scheduled(Time),
    Hindered(Finding),
    /// The address is the home page or a watched source.
    NoStory,
    /// No story is known there, and the server has none.
    NoSuchPage,
    /// What Google says of it.
    Verdict,
    /// A reader has come from a search engine.
    Indexed,
    /// This crawler has fetched it, so the rest is up to the search engine.
    Crawled(&'static str),
    /// These sources should list it, and are stale.
    Frozen(Vec<String>),
    /// Every source is stale.
    SiteFrozen,
    /// No source links to it.
    Unlisted,
    /// The story was published or first listed only this long ago.
    Young(Span),
    /// The story is listed and open, but the logs show no visit from this crawler.
    NotCrawled(&'static str),
    NothingFound,
}
