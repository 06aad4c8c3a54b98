//! The figures for programs: JSON and metrics.

use serde_json::{Value, json};

use super::Engines;
use super::troubles::error_words;
use crate::core::{Language, Span};
use crate::engines::figures::{GoogleReport, IndexFigures, Traffic};
use crate::engines::trouble::Trouble;

/// A metric's name, its help, and its value for one site.
type Gauge = (&'static str, &'static str, fn(&Engines) -> Option<f64>);

pub const GAUGES: [Gauge; 9] = [
    ("google_asked_articles", "New articles of the last 24 hours that Google was asked about.", |engines| {
        Some(figures(engines)?.asked as f64)
    }),
    ("google_indexed_ratio", "The share of those that are indexed.", |engines| figures(engines)?.share()),
    ("google_sampled", "1 if the budget covered only a sample of the new articles.", |engines| {
        Some(figures(engines)?.is_sample().into())
    }),
    ("google_median_index_seconds", "Median time from publication to being found indexed.", |engines| {
        figures(engines)?.time_to_index.map(seconds)
    }),
    ("google_median_crawl_seconds", "Median time from publication to the crawl that Google reports.", |engines| {
        figures(engines)?.time_to_crawl.map(seconds)
    }),
    ("search_console_up", "0 while Search Console cannot be asked.", |engines| {
        Some(engines.google.as_ref()?.trouble.is_none().into())
    }),
    ("indexnow_sent_articles", "Articles that IndexNow took in the last 24 hours.", |engines| {
        Some(engines.indexnow.as_ref()?.sent as f64)
    }),
    ("indexnow_waiting_articles", "Articles that wait to be sent.", |engines| {
        Some(engines.indexnow.as_ref()?.waiting as f64)
    }),
    ("indexnow_up", "0 while articles cannot be sent to IndexNow.", |engines| {
        Some(engines.indexnow.as_ref()?.troubles.is_empty().into())
    }),
];

fn figures(engines: &Engines) -> Option<&IndexFigures> {
    Some(&engines.google.as_ref()?.figures)
}

fn seconds(length: Span) -> f64 {
    length.ratio(Span::seconds(1))
}

/// An object with `google` and `indexnow`, each null while it is not configured.
pub fn json(engines: &Engines) -> Value {
    let indexnow = engines.indexnow.as_ref().map(|report| {
        let troubles: Vec<_> = report.troubles.iter().map(trouble).collect();
        json!({"sent": report.sent, "refused": report.refused, "waiting": report.waiting, "troubles": troubles})
    });
    json!({"google": engines.google.as_ref().map(google), "indexnow": indexnow})
}

fn google(report: &GoogleReport) -> Value {
    let figures = &report.figures;
    json!({
        "property": report.property,
        "trouble": report.trouble.as_ref().map(trouble),
        "asked": figures.asked,
        "indexed": figures.indexed,
        "share_indexed": figures.share(),
        "sample": figures.is_sample(),
        "median_time_to_index": figures.time_to_index,
        "median_time_to_crawl": figures.time_to_crawl,
        "traffic": report.traffic.as_ref().map(traffic),
        "sitemaps": report.sitemaps,
    })
}

fn traffic(traffic: &Traffic) -> Value {
    let surfaces = traffic.surfaces.iter().map(|(surface, week, before)| {
        json!({"surface": surface, "clicks": week.clicks, "impressions": week.impressions, "week_before": before})
    });
    json!({"last_day": traffic.last_day.utc().date_naive().to_string(), "surfaces": surfaces.collect::<Vec<_>>()})
}

fn trouble(trouble: &Trouble) -> Value {
    json!({"since": trouble.since, "retry": trouble.retry, "detail": error_words(&trouble.error, Language::En)})
}
