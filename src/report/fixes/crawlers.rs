//! Errors that crawlers met or would meet, and crawlers that never came.

use super::finder::{Finder, Rank, Ranked};
use crate::core::Kind;
use crate::core::stats::share;
use crate::document::phrases::percent;
use crate::document::words::t;
use crate::report::model::CrawlerReport;

/// Shares above what any network loses now and then. Crawlers also ask for what is not there, so theirs is higher.
const FAILED_POLLS: f64 = 0.01;
const FAILED_VISITS: f64 = 0.02;
/// Fewer may be one bad second.
const FEWEST_ERRORS: i64 = 5;
/// After this many stories, even a slow crawler should have come for one.
const STORIES_UNVISITED: usize = 50;

pub fn fixes(finder: Finder<'_>) -> Vec<Ranked<'_>> {
    let crawlers = finder.review.crawlers.iter().filter_map(|crawler| visits(finder, crawler));
    failed_polls(finder).into_iter().chain(crawlers).collect()
}

fn failed_polls(finder: Finder<'_>) -> Option<Ranked<'_>> {
    let language = finder.report.language;
    let told = finder.review.incidents.iter().any(|incident| incident.kind.is_failure());
    let rate = finder.site.figures.polls().error_rate().filter(|rate| *rate >= FAILED_POLLS && !told)?;
    let title = t!(language, "report-fix-errors", share = percent(Some(rate)));
    Some(finder.fix("failed-polls", Rank::Risk, rate, title, t!(language, "report-fix-errors-how")))
}

fn visits<'a>(finder: Finder<'a>, crawler: &CrawlerReport) -> Option<Ranked<'a>> {
    let language = finder.report.language;
    let told = finder.review.incidents.iter().any(|incident| incident.kind == Kind::CrawlerErrors);
    match share(crawler.counts.errors().unsigned_abs(), crawler.counts.visits.unsigned_abs()) {
        Some(rate) if rate >= FAILED_VISITS && crawler.counts.errors() >= FEWEST_ERRORS && !told => {
            let title = t!(language, "report-fix-crawler-errors", crawler = crawler.name, share = percent(Some(rate)));
            Some(finder.fix("failed-crawls", Rank::Risk, rate, title, t!(language, "report-fix-crawler-errors-how")))
        }
        None if crawler.articles >= STORIES_UNVISITED => {
            let title = t!(language, "report-fix-no-visits", crawler = crawler.name);
            Some(finder.fix("no-crawls", Rank::Advice, 0.5, title, t!(language, "report-fix-no-visits-how")))
        }
        _ => None,
    }
}
