//! A month on one sheet, for a meeting.

use std::cmp::Reverse;

use chrono::{Datelike, Months, NaiveDate};

use super::{DashboardPage, FormField, MenuOption, Panel, Viewer};
use crate::alerts::words::{problems, staff};
use crate::core::Span;
use crate::core::periods::lasted;
use crate::document::phrases::{NONE, number, shorten};
use crate::document::words::{date, span, t};
use crate::document::{Block, Cell, Href, ListItem, TableColumn, Tile, Tone};
use crate::engines::figures::Visits;
use crate::engines::words::against;
use crate::report::model::Report;
use crate::report::trend::Trend;
use crate::report::{digest, fixes, review};

/// As many as fit on one sheet.
const INCIDENTS: usize = 6;
const NOTES: usize = 5;
const SITES: usize = 5;
const MONTHS_OFFERED: u32 = 13;

/// `month` is its first day. `names` are all the config's sites.
pub fn page(viewer: Viewer, report: &Report, month: NaiveDate, names: &[&str], site: Option<&str>) -> String {
    let (language, trend) = (report.language, Trend::of(report, &report.sites));
    let heading = format!(
        "{} · {}",
        site.or(names.first().copied().filter(|_| names.len() == 1)).unwrap_or("newsmon"),
        digest::dateline(report)
    );
    let mut page = DashboardPage::headed("month", heading);
    let mut tiles = trend.tiles(report);
    if let Block::Tiles { tiles } = &mut tiles {
        let outage = report.sites.iter().fold(Span::ZERO, |sum, site| sum + site.outage());
        tiles.extend(clicks(report).map(|figure| Tile { label: t!(language, "report-tile-clicks"), figure }));
        tiles.push(Tile {
            label: t!(language, "report-tile-outage"),
            figure: if trend.now.polls.polls == 0 {
                NONE.into()
            } else {
                format!("{:.1}", outage.ratio(Span::hours(1)))
            }
            .into(),
        });
    }
    page.top = vec![Block::Banner(digest::verdict(report, &trend, &fixes::ranked(report))), tiles];
    if names.len() > 1 {
        page.form.push(FormField::one_of(
            "site",
            t!(language, "report-column-site"),
            site,
            names.iter().copied(),
            language,
        ));
    }
    let this_month = viewer.now.local(viewer.zone).date_naive().with_day(1);
    let offered = (0..MONTHS_OFFERED).filter_map(|back| this_month?.checked_sub_months(Months::new(back)));
    let name = |month: NaiveDate| month.format("%Y-%m").to_string();
    let choices = offered.map(|month| MenuOption { value: name(month), text: name(month) }).collect();
    page.form.push(FormField { name: "month", label: t!(language, "report-page-month"), value: name(month), choices });
    if report.sites.len() > 1 {
        page.panels.push(Panel::wide(t!(language, "report-section-sites"), review::sites(report, SITES, false)));
    }
    page.panels.extend(incidents(report));
    page.render(Viewer { language, zone: report.zone, ..viewer })
}

/// From all of Google's surfaces. Absent unless Search Console has counted some of the month's days.
fn clicks(report: &Report) -> Option<Cell> {
    let traffic: Vec<_> =
        report.sites.iter().filter_map(|site| site.engines.google.as_ref()?.traffic.as_ref()).collect();
    let surfaces = || traffic.iter().flat_map(|traffic| &traffic.surfaces);
    let now: Visits = surfaces().map(|(_, now, _)| *now).sum();
    let before: Option<Visits> = surfaces().map(|(.., before)| *before).sum();
    let first = traffic.first()?;
    let [from, to] = [first.first_day?, first.last_day].map(|day| date(report.language, day, report.zone.in_utc()));
    let cell = against(now.clicks, before.map(|before| before.clicks), report.language);
    let note = Vec::from_iter(cell.note.clone().into_iter().chain([format!("{from} – {to}")])).join(" · ");
    Some(Cell { note: Some(note), ..cell })
}

/// The longest ones, and what staff said of any.
fn incidents(report: &Report) -> Vec<Panel> {
    let (language, mut rows, mut said) = (report.language, Vec::new(), Vec::new());
    for site in &report.sites {
        let audience = report.audience(site);
        let of_site =
            |text: String| if report.sites.len() > 1 { format!("{} · {text}", shorten(&site.name, 24)) } else { text };
        for episode in site.week_episodes() {
            let what = of_site(shorten(&problems::title(episode.kind(), episode.incidents(), audience), 70));
            let (length, hit) =
                (lasted(episode.incidents(), &site.gaps, report.now), site.hits.count(episode.incidents()));
            for note in staff::notes(episode.incidents()) {
                let text = shorten(&staff::note(note, language, site.zone), 140);
                said.push(ListItem {
                    note: Some(format!("{} · {what}", date(language, note.at, site.zone))),
                    ..ListItem::plain(text)
                });
            }
            let row = vec![
                Cell { link: report.pages.incident(episode.id()), ..what.into() },
                date(language, episode.since(), site.zone).into(),
                if hit == 0 { NONE.into() } else { number(hit as u64) }.into(),
                Cell {
                    note: episode.resolved().is_none().then(|| t!(language, "report-still-open")),
                    ..span(language, length).into()
                },
            ];
            rows.push((Reverse((episode.kind().level(), length)), row));
        }
        let accepted = site.accepted.iter().filter(|accepted| site.period.contains(&accepted.at));
        said.extend(
            accepted.map(|it| ListItem::plain(of_site(shorten(&staff::accepted(it, language, site.zone), 140)))),
        );
    }
    rows.sort_by_key(|(order, _)| *order);
    let more = |all: usize, shown: usize| {
        let text = (all > shown).then(|| t!(language, "report-more", count = all - shown))?;
        Some(Block::More(ListItem::linked(text, Some(Href::page("incidents", &[])))))
    };
    let columns = vec![
        TableColumn::text(t!(language, "report-column-incident")),
        TableColumn::text(t!(language, "report-column-from")),
        TableColumn::number(t!(language, "report-column-stories")),
        TableColumn::number(t!(language, "report-column-lasted")),
    ];
    let (more_rows, more_said) = (more(rows.len(), INCIDENTS), more(said.len(), NOTES));
    let table = match rows.is_empty() {
        true => Block::note(Tone::Dim, t!(language, "report-no-incidents")),
        false => Block::table(columns, rows.into_iter().take(INCIDENTS).map(|(_, row)| row)),
    };
    said.truncate(NOTES);
    let done = if said.is_empty() {
        Block::note(Tone::Dim, t!(language, "report-month-nothing"))
    } else {
        Block::List { entries: said }
    };
    vec![
        Panel::wide(t!(language, "report-section-incidents"), std::iter::once(table).chain(more_rows).collect()),
        Panel::wide(t!(language, "report-month-done"), std::iter::once(done).chain(more_said).collect()),
    ]
}
