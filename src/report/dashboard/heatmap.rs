//! Fresh links by source and hour, with incidents marked.

use chrono::Timelike;
use serde::Serialize;

use crate::alerts::evidence::Incident;
use crate::core::{Kind, Owner, Span, Time};
use crate::document::phrases::{kind_name, source_name};
use crate::document::words::{day, t};
use crate::document::{Condition, Href};
use crate::report::impact::hides_stories;
use crate::report::model::{Activity, Report, SiteReport, SourceReport};

/// The id of the heat map's panel, at which the pages before and after open.
pub const ID: &str = "hours";
const HOUR: Span = Span::hours(1);
const SHADES: u64 = 4;
const MAX_ROWS: usize = 200;

#[derive(Serialize)]
pub struct Heatmap {
    days: Vec<DayHeading>,
    hours: Vec<HourHeading>,
    rows: Vec<HeatmapRow>,
    earlier: Option<Href>,
    later: Option<Href>,
}

#[derive(Serialize)]
struct DayHeading {
    name: String,
    hours: usize,
}

/// Each column starts on the hour in UTC, which is half past in some zones.
#[derive(Serialize)]
struct HourHeading {
    hour: u32,
    minute: u32,
}

#[derive(Serialize)]
struct HeatmapRow {
    name: String,
    /// The first of its channel, after the categories.
    apart: bool,
    cells: Vec<HeatmapCell>,
}

#[derive(Serialize)]
struct HeatmapCell {
    /// Absent if no poll succeeded.
    links: Option<u64>,
    shade: u64,
    incident: Option<Condition>,
    title: Option<String>,
    link: Option<Href>,
}

impl Heatmap {
    pub fn of(report: &Report, site: &SiteReport, activity: &Activity, paged: bool) -> Self {
        let names: Vec<_> = activity.hours.iter().map(|hour| day(report.language, *hour, site.zone)).collect();
        let mut rows = Vec::new();
        for sources in site.sources.chunk_by(|a, b| a.channel == b.channel) {
            let polls = |source: &SourceReport, hour: Time| source.id.and_then(|id| activity.polls.get(&(id, hour)));
            let all = sources.iter().flat_map(|source| activity.hours.iter().filter_map(|hour| polls(source, *hour)));
            let most = all.map(|polls| polls.fresh_links).max().unwrap_or(0).max(SHADES);
            for (index, source) in sources.iter().take(MAX_ROWS).enumerate() {
                let incidents: Vec<_> = activity.incidents.iter().filter(|one| concerns(one, source)).collect();
                let cells = activity.hours.iter().map(|&hour| {
                    let links = polls(source, hour).filter(|p| p.failed < p.polls).map(|polls| polls.fresh_links);
                    HeatmapCell {
                        shade: (links.unwrap_or(0) * SHADES).div_ceil(most),
                        ..cell(report, hour, links, &incidents)
                    }
                });
                let apart = index == 0 && !rows.is_empty();
                rows.push(HeatmapRow { name: source_name(&source.name, 20), apart, cells: cells.collect() });
            }
        }
        let of_stories: Vec<_> = activity.incidents.iter().filter(|one| is_about_stories(one)).collect();
        if !of_stories.is_empty() {
            let cells = activity.hours.iter().map(|hour| cell(report, *hour, Some(0), &of_stories)).collect();
            rows.push(HeatmapRow { name: t!(report.language, "report-heat-stories"), apart: true, cells });
        }
        let (first, last) = (activity.hours[0], activity.hours[activity.hours.len() - 1]);
        let page = |until: Time| match until >= report.now.hour() {
            true => Href::page("site", &[("name", &site.name)]).at(ID),
            false => Href::page("site", &[("name", &site.name), ("until", &until.to_string())]).at(ID),
        };
        let starts = activity.hours.iter().map(|hour| hour.local(site.zone));
        Self {
            days: names
                .chunk_by(|a, b| a == b)
                .map(|same| DayHeading { name: same[0].clone(), hours: same.len() })
                .collect(),
            hours: starts.map(|start| HourHeading { hour: start.hour(), minute: start.minute() }).collect(),
            rows,
            earlier: (paged && site.first_poll() < Some(first)).then(|| page(first - HOUR)),
            later: (paged && last < report.now.hour()).then(|| page(last + (last + HOUR - first))),
        }
    }
}

fn cell(report: &Report, hour: Time, links: Option<u64>, incidents: &[&Incident]) -> HeatmapCell {
    let during = |one: &&&Incident| one.since < hour + HOUR && one.resolved.is_none_or(|at| at > hour);
    let worst = incidents.iter().filter(during).min_by_key(|one| one.kind);
    let unpolled = || links.is_none().then(|| t!(report.language, "report-heat-unpolled"));
    HeatmapCell {
        links,
        shade: 0,
        incident: worst.map(|one| Condition::of(one.kind)),
        title: worst.map(|one| kind_name(report.language, one.kind)).or_else(unpolled),
        link: worst.and_then(|one| report.pages.incident(one.id)),
    }
}

fn is_about_stories(incident: &Incident) -> bool {
    let is_of_pages = incident.kind.owner() == Owner::Audit && incident.kind != Kind::Finding;
    incident.source.is_none() && (is_of_pages || matches!(incident.kind, Kind::FollowedStory | Kind::NotIndexed))
}

/// Troubles with certificates, crawlers and the stories' own pages say nothing about fresh links.
fn concerns(incident: &Incident, source: &SourceReport) -> bool {
    let about_links = hides_stories(incident.kind)
        || matches!(
            incident.kind,
            Kind::Blocked | Kind::Incomplete | Kind::Quiet | Kind::Late | Kind::Slow | Kind::NeedsJavascript
        );
    about_links && incident.source_id().is_none_or(|id| Some(id) == source.id)
}
