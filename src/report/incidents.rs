//! The list of open and past incidents, for a terminal, the dashboard, programs and spreadsheets.

use std::io::{self, Write};
use std::str::FromStr;

use chrono::{NaiveDate, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use serde::Serialize;

use super::export::{inert, write_table};
use crate::alerts;
use crate::alerts::evidence::{Incident, diagnose};
use crate::alerts::words::problems::{self, ending_name};
use crate::alerts::words::staff;
use crate::config::Site;
use crate::core::plain::variant_name;
use crate::core::{Kind, Language, Span, Time};
use crate::document::json::object;
use crate::document::phrases::{NONE, number, shorten, state_name, tone};
use crate::document::words::{moment, span, t};
use crate::document::{Audience, Block, Cell, Condition, DashboardLinks, DataTable, TableColumn, Tone};

/// One end of a period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// The start of that day, in each site's zone.
    Day(NaiveDate),
    At(Time),
    Ago(Span),
}

#[derive(Clone, Copy, Default)]
pub struct IncidentFilter {
    pub since: Option<Bound>,
    pub until: Option<Bound>,
    pub kind: Option<Kind>,
    pub is_open: Option<bool>,
}

pub struct IncidentRow<'a> {
    pub site: &'a Site,
    pub incident: Incident,
    pub is_muted: bool,
    pub lasted: Span,
    /// How many stories it has hit.
    pub affected: usize,
}

impl FromStr for Bound {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let day =
            text.trim().trim_end_matches('.').replace(['.', '/'], "-").replace(' ', "").parse().ok().map(Self::Day);
        let read = day.or_else(|| text.parse().ok().map(Self::At)).or_else(|| text.parse().ok().map(Self::Ago));
        read.ok_or_else(|| "write a date like 2026-03-01, or a length like 30d".into())
    }
}

impl Bound {
    pub fn time(self, zone: Tz, now: Time) -> Time {
        match self {
            // Where clocks change at midnight, the day begins at one.
            Self::Day(day) => (0..24)
                .find_map(|hour| {
                    zone.from_local_datetime(&(day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour))).earliest()
                })
                .map_or(now, Time::from),
            Self::At(time) => time,
            Self::Ago(length) => now - length,
        }
    }
}

impl IncidentFilter {
    /// Apart from `since`, which the query applies.
    pub fn passes(&self, incident: &Incident, zone: Tz, now: Time) -> bool {
        self.until.is_none_or(|until| incident.since < until.time(zone, now))
            && self.kind.is_none_or(|kind| kind == incident.kind)
            && self.is_open.is_none_or(|is_open| is_open == incident.resolved.is_none())
    }
}

pub fn blocks(rows: &[IncidentRow], language: Language, several_sites: bool, now: Time) -> Vec<Block> {
    if rows.is_empty() {
        return vec![Block::note(Tone::Plain, t!(language, "staff-list-empty"))];
    }
    let mut table = table(rows, DashboardLinks::NONE, language, several_sites, now);
    // A terminal has no room for a note in a cell.
    for cell in table.rows.iter_mut().flatten() {
        cell.note = None;
    }
    let mut blocks = vec![Block::Table(table)];
    for IncidentRow { site, incident, .. } in rows {
        for note in &incident.notes {
            let label = format!("{} · {}", incident.id.0, moment(language, note.at, site.zone(now)));
            blocks.push(Block::labelled(Tone::Dim.on(label), staff::note(note, language, site.zone(now))));
        }
    }
    blocks
}

pub fn table(
    rows: &[IncidentRow],
    pages: &DashboardLinks,
    language: Language,
    several_sites: bool,
    now: Time,
) -> DataTable {
    let zones_differ = rows.iter().any(|row| row.site.zone(now) != rows[0].site.zone(now));
    let cells = |IncidentRow { site, incident, affected, lasted, .. }: &IncidentRow| {
        let began = moment(language, incident.since, site.zone(now));
        let what =
            problems::title(incident.kind, std::iter::once(incident), Audience { language, ..Audience::of(site, now) });
        let what = if several_sites { format!("{} · {what}", shorten(&site.name, 30)) } else { what };
        let note = incident.notes.last().map(|note| shorten(&staff::note(note, language, site.zone(now)), 200));
        vec![
            Cell { link: pages.incident(incident.id), note, ..what.into() },
            incident.id.0.to_string().into(),
            state(incident, language),
            if zones_differ { format!("{began} {}", site.zone(now)) } else { began }.into(),
            span(language, *lasted).into(),
            if *affected == 0 { NONE.into() } else { number(*affected as u64) }.into(),
        ]
    };
    let columns = vec![
        TableColumn::text(t!(language, "report-column-incident")),
        TableColumn::number(t!(language, "staff-column-id")),
        TableColumn::text(t!(language, "report-column-state")),
        TableColumn::text(t!(language, "staff-column-began")),
        TableColumn::number(t!(language, "report-column-lasted")),
        TableColumn::number(t!(language, "report-column-stories")),
    ];
    DataTable::new(columns, rows.iter().map(cells))
}

fn state(incident: &Incident, language: Language) -> Cell {
    let (level, name) = (Condition::of(incident.kind), |level| state_name(language, level));
    match incident.ending {
        Some(_) if incident.was_planned() => Cell::toned(Tone::Dim, t!(language, "staff-planned")),
        Some(ending) => Cell::toned(Tone::Dim, ending_name(ending, language)),
        None if incident.acknowledged().is_some() => {
            Cell::toned(tone(level), t!(language, "staff-acknowledged-label", level = name(level)))
        }
        None => Cell::toned(tone(level), name(level)),
    }
}

pub fn json(rows: &[IncidentRow], now: Time) -> impl Serialize {
    Vec::from_iter(rows.iter().map(|IncidentRow { site, incident, is_muted, affected, .. }| {
        let incident = alerts::words::json::incident(incident, *is_muted, *affected, Audience::of(site, now));
        object! { site: &site.name, #[serde(flatten)] incident }
    }))
}

pub fn csv(out: impl Write, rows: &[IncidentRow], now: Time) -> io::Result<()> {
    let titles = [
        "id",
        "site",
        "kind",
        "level",
        "url",
        "since",
        "opened",
        "resolved",
        "timezone",
        "seconds",
        "ending",
        "relapses",
        "stories",
        "acknowledged_by",
        "summary",
        "notes",
    ];
    let row = |IncidentRow { site, incident, affected, .. }: &IncidentRow| {
        let (language, zone, end) = (site.language, site.timezone, incident.resolved.unwrap_or(now));
        let time = |at: Time| at.local(zone).naive_local().to_string();
        let notes = incident
            .notes
            .iter()
            .map(|note| format!("{} {}", time(note.at), staff::note(note, language, site.zone(now))));
        [
            incident.id.0.to_string(),
            inert(&site.name),
            incident.kind.name().into(),
            variant_name(&incident.kind.level()),
            inert(incident.source.as_ref().map_or("", |source| &source.url)),
            time(incident.since),
            time(incident.opened),
            incident.resolved.map(time).unwrap_or_default(),
            zone.name().into(),
            (end - incident.since).as_seconds().to_string(),
            variant_name(&incident.ending),
            incident.course.relapses.to_string(),
            affected.to_string(),
            inert(incident.acknowledged().and_then(|note| note.by.as_deref()).unwrap_or_default()),
            inert(&diagnose(incident, Audience::of(site, end)).summary),
            inert(&notes.collect::<Vec<_>>().join(" | ")),
        ]
    };
    write_table(out, titles, rows.iter().map(row))
}
