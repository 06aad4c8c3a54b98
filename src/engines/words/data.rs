//! The figures for programs: JSON and metrics.

use serde_json::{Value, json};

use super::Engines;
use super::troubles::error_words;
use crate::core::{Language, Span};
use crate::engines::figures::{GoogleReport, IndexFigures, Traffic};
use crate::engines::trouble::EngineTrouble;

/// A metric that each site has.
pub struct Gauge {
    pub name: &'static str,
    pub help: &'static str,
    pub value: fn(&Engines) -> Option<f64>,
}

pub const GAUGES: [Gauge; 9] = [
    Gauge {
        name: "google_asked_articles",
        help: "New articles of the last 24 hours that Google was asked about.",
        value: |engines| Some(figures(engines)?.asked as f64),
    },
    Gauge {
        name: "google_indexed_ratio",
        help: "The share of those that are indexed.",
        value: |engines| figures(engines)?.share(),
    },
    Gauge {
        name: "google_sampled",
        help: "1 if the budget covered only a sample of the new articles.",
        value: |engines| Some(figures(engines)?.is_sample().into()),
    },
    Gauge {
        name: "google_median_index_seconds",
        help: "Median time from publication to being found indexed.",
        value: |engines| figures(engines)?.time_to_index.map(seconds),
    },
    Gauge {
        name: "google_median_crawl_seconds",
        help: "Median time from publication to the crawl that Google reports.",
        value: |engines| figures(engines)?.time_to_crawl.map(seconds),
    },
    Gauge {
        name: "search_console_up",
        help: "0 while Search Console cannot be asked.",
        value: |engines| Some(engines.google.as_ref()?.trouble.is_none().into()),
    },
    Gauge {
        name: "indexnow_sent_articles",
        help: "Articles that IndexNow took in the last 24 hours.",
        value: |engines| Some(engines.indexnow.as_ref()?.sent as f64),
    },
    Gauge {
        name: "indexnow_waiting_articles",
        help: "Articles that wait to be sent.",
        value: |engines| Some(engines.indexnow.as_ref()?.waiting as f64),
    },
    Gauge {
        name: "indexnow_up",
        help: "0 while articles cannot be sent to IndexNow.",
        value: |engines| Some(engines.indexnow.as_ref()?.troubles.is_empty().into()),
    },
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

fn trouble(trouble: &EngineTrouble) -> Value {
    json!({"since": trouble.since, "retry": trouble.retry, "detail": error_words(&trouble.error, Language::En)})
}
