//! The tables that several reports share.

use super::model::{Report, SiteReport, SourceReport};
use crate::core::{Channel, Kind, Language, Span};
use crate::discovery;
use crate::document::phrases::{NONE, channel_title, kind_name, length, number, percent, source_name, tone};
use crate::document::state::{SourceState, State};
use crate::document::words::{span, t};
use crate::document::{Block, Cell, Column, Link, Tone};
use crate::freshness::words::guard_name;

/// Each channel's figures, with the state and figures of its sources beneath it.
pub fn sources(report: &Report, site: &SiteReport) -> Block {
    let language = report.language;
    let mut rows = Vec::new();
    for (channel, figures) in &site.figures.channels {
        let listed = format!("{}/{}", number(figures.listed), number(site.figures.articles));
        let delays = [figures.delays.median(), figures.delays.p95()].map(|delay| length(language, delay));
        let texts = [channel_title(language, *channel), String::new(), String::new(), listed].into_iter();
        let texts = texts.chain([percent(figures.never_listed_share())]).chain(delays).chain([String::new()]);
        rows.push(texts.map(|text| Cell::toned(Tone::Strong, text)).collect());
        rows.extend(of_channel(site, *channel).map(|source| source_row(report, site, source)));
        if figures.side_box_only > 0 {
            let mut row = vec![Cell::default(); 8];
            row[0] = format!("  {}", t!(language, "report-side-box-only")).into();
            row[3] = number(figures.side_box_only).into();
            rows.push(row);
        }
    }
    let columns = vec![
        Column::text(t!(language, "report-column-source")),
        Column::text(t!(language, "report-column-state")),
        Column::number(t!(language, "report-column-fresh")),
        Column::number(t!(language, "report-column-listed")).optional(),
        Column::number(t!(language, "report-column-never")),
        Column::number(t!(language, "report-column-median")),
        Column::number(t!(language, "report-column-p95")).optional(),
        Column::text(t!(language, "report-column-guard")).optional(),
    ];
    Block::table(columns, rows)
}

pub fn of_channel(site: &SiteReport, channel: Channel) -> impl Iterator<Item = &SourceReport> {
    site.sources.iter().filter(move |source| source.channel == channel)
}

fn source_row(report: &Report, site: &SiteReport, source: &SourceReport) -> Vec<Cell> {
    let (language, figures) = (report.language, site.figures.source(source.id));
    let fresh = source.polling.last_fresh_link.map(|at| ago(language, report.now - at));
    let found = source.found.then(|| format!(" ({})", discovery::words::label(language)));
    vec![
        Cell {
            link: Link::web(&source.url),
            ..format!("  {}{}", source_name(&source.name, 26), found.unwrap_or_default()).into()
        },
        Cell {
            link: site.incidents_of(source).next().and_then(|incident| report.pages.incident(incident.id)),
            ..source_state(language, site, source)
        },
        fresh.unwrap_or_else(|| NONE.into()).into(),
        number(figures.listed).into(),
        percent(site.never_listed_share(source)).into(),
        length(language, figures.delays.median()).into(),
        length(language, figures.delays.p95()).into(),
        Cell::toned(Tone::Dim, guard_name(language, source.polling.guard)),
    ]
}

/// A source that answers and is fresh may still be blocked or late, and must not read as "ok".
fn source_state(language: Language, site: &SiteReport, source: &SourceReport) -> Cell {
    let worst = site.incidents_of(source).next().map(|incident| incident.kind);
    let level = worst.map_or(Tone::Warning, |kind| tone(State::of(kind)));
    match (site.source_state(source), worst) {
        (SourceState::Failing, _) => {
            let status = source.polling.last_status.filter(|status| *status >= 400);
            let failing = t!(language, "report-source-failing");
            Cell::toned(level, status.map_or(failing.clone(), |status| format!("{failing} {status}")))
        }
        (SourceState::Unknown, _) => Cell::toned(Tone::Warning, t!(language, "report-source-unknown")),
        (_, Some(kind)) => Cell::toned(level, brief_kind(language, kind)),
        (_, None) => Cell::toned(Tone::Good, t!(language, "report-source-ok")),
    }
}

fn brief_kind(language: Language, kind: Kind) -> String {
    match kind {
        Kind::Stale => t!(language, "report-source-stale"),
        Kind::Blocked => t!(language, "report-source-blocked"),
        Kind::Late => t!(language, "report-source-late"),
        Kind::Slow => t!(language, "report-source-slow"),
        Kind::NeedsJavascript => t!(language, "report-source-needs-javascript"),
        Kind::Certificate => t!(language, "report-source-certificate"),
        other => kind_name(language, other),
    }
}

/// In one unit, as a glance needs it.
pub fn ago(language: Language, length: Span) -> String {
    let units = [Span::days(1), Span::hours(1), Span::minutes(1)];
    match units.into_iter().find(|unit| length >= *unit) {
        Some(unit) => t!(language, "report-ago", length = span(language, unit * length.ratio(unit) as i64)),
        None => t!(language, "report-just-now"),
    }
}
