//! `crawler-errors` and `crawl-drop`, in words.

use super::number;
use crate::core::Span;
use crate::document::diagnosis::curl;
use crate::document::words::{moment, span, t};
use crate::document::{Audience, Diagnosis};
use crate::logs::types::{CrawlDrop, CrawlerErrors, Erring};

pub fn diagnose_errors(evidence: &CrawlerErrors, audience: Audience) -> Diagnosis {
    let Audience { language, zone, site_url, .. } = audience;
    let Some(worst) = evidence.crawlers.iter().max_by_key(|erring| erring.counts.errors()) else {
        return Diagnosis::default();
    };
    let (mut lines, refused) = (Vec::new(), t!(language, "crawls-errors-refusals"));
    for erring in &evidence.crawlers {
        let (crawler, counts) = (&*erring.crawler, erring.counts);
        let kinds = [(&*refused, counts.refused), ("429", counts.throttled), ("5xx", counts.server_errors)];
        let kinds = kinds.iter().filter(|(_, n)| *n > 0).map(|(status, n)| format!("{status} × {}", number(*n)));
        lines.push(t!(
            language,
            "crawls-errors-count",
            crawler = crawler,
            errors = number(counts.errors()),
            visits = number(counts.visits),
            since = moment(language, erring.from, zone),
            kinds = kinds.collect::<Vec<_>>().join(", "),
        ));
        lines.push(match (erring.verified, erring.address.as_deref()) {
            (true, Some(address)) => t!(language, "crawls-errors-verified", crawler = crawler, address = address),
            _ => t!(language, "crawls-errors-unverified", crawler = crawler),
        });
    }
    if worst.readers > 0 {
        let (errors, requests) = (number(worst.reader_errors), number(worst.readers));
        lines.push(t!(language, "crawls-errors-readers", errors = errors, requests = requests));
    }
    let (cause, status) = cause(worst);
    let crawlers = names(evidence.crawlers.iter().map(|erring| &erring.crawler));
    Diagnosis {
        summary: match status {
            Some(status) => t!(language, "crawls-errors-summary", crawlers = crawlers, status = status),
            None => t!(language, "crawls-errors-summary-refused", crawlers = crawlers),
        },
        evidence: lines,
        cause: t!(language, cause, crawler = &*worst.crawler),
        checks: vec![curl(&["-sI", "-A", worst.agent.as_deref().unwrap_or(&worst.crawler), site_url])],
        ..Diagnosis::default()
    }
}

/// The message that explains the commonest error, and its status. Refusals have several.
fn cause(erring: &Erring) -> (&'static str, Option<&'static str>) {
    let counts = erring.counts;
    // Readers fare at least four times better.
    let alone = erring.reader_errors * counts.visits * 4 < counts.errors() * erring.readers;
    if counts.refused >= counts.throttled.max(counts.server_errors) {
        ("crawls-errors-cause-refused", None)
    } else if counts.throttled >= counts.server_errors {
        ("crawls-errors-cause-throttled", Some("429"))
    } else if alone {
        ("crawls-errors-cause-alone", Some("5xx"))
    } else {
        ("crawls-errors-cause-server", Some("5xx"))
    }
}

pub fn diagnose_drop(evidence: &CrawlDrop, audience: Audience) -> Diagnosis {
    let language = audience.language;
    let mut lines = Vec::new();
    let mut after_errors = false;
    for dropped in &evidence.crawlers {
        let (crawler, window) = (&*dropped.crawler, span(language, dropped.window));
        let (visits, usual) = (number(dropped.visits), number(dropped.usual));
        let count =
            t!(language, "crawls-drop-count", crawler = crawler, visits = visits, window = window, usual = usual);
        lines.push(count);
        // A few errors are part of any day: it takes about a twentieth of a day's visits.
        let usual_day = dropped.usual as f64 * Span::days(1).ratio(dropped.window);
        if dropped.errors as f64 * 20.0 >= usual_day {
            after_errors = true;
            lines.push(t!(language, "crawls-drop-errors", crawler = crawler, errors = number(dropped.errors)));
        }
    }
    let robots = url::Url::parse(audience.site_url).and_then(|site| site.join("/robots.txt"));
    let crawlers = names(evidence.crawlers.iter().map(|dropped| &dropped.crawler));
    Diagnosis {
        summary: t!(language, "crawls-drop-summary", crawlers = crawlers),
        evidence: lines,
        cause: t!(language, if after_errors { "crawls-drop-cause-errors" } else { "crawls-drop-cause" }),
        checks: robots.iter().map(|url| curl(&["-si", url.as_str()])).collect(),
        ..Diagnosis::default()
    }
}

fn names<'a>(crawlers: impl Iterator<Item = &'a String>) -> String {
    crawlers.map(String::as_str).collect::<Vec<_>>().join(", ")
}
