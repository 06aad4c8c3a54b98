//! One outage's page: its diagnosis, its timeline and every story that it hit.

use std::collections::BTreeMap;

use super::story_table::{self, Paging, Row};
use super::{Page, Panel, Viewer, site_link};
use crate::alerts::evidence::affected;
use crate::alerts::words::problems::{self, Placing, Room};
use crate::core::incident::Incident;
use crate::core::{IncidentId, Language, Time};
use crate::document::diagnosis::Setting;
use crate::document::phrases::{number, some_names};
use crate::document::words::{moment, t};
use crate::document::{Block, Entry, Link, Tone};

pub struct IncidentReport<'a> {
    pub id: IncidentId,
    pub site: &'a str,
    pub setting: Setting<'a>,
    /// The incidents of the episode. Never empty.
    pub incidents: Vec<Incident>,
    pub rows: Vec<Row>,
    pub paging: Paging,
}

pub fn page(viewer: Viewer, report: &IncidentReport) -> String {
    let (language, setting, incidents) = (viewer.language, report.setting, &report.incidents);
    let viewer = Viewer { zone: setting.zone, several_sites: false, ..viewer };
    // The evidence names stories of its own, which may be in no channel and so not in the table.
    let unstored = incidents.iter().map(affected).max().unwrap_or(0).saturating_sub(report.paging.total);
    let articles = if unstored > 0 || report.paging.total == 0 { None } else { Some(0) };
    let placing = Placing::new(Room { sources: incidents.len(), articles, proofs: 20 });
    let diagnoses = problems::group_in_full(incidents, setting).into_iter().map(|group| {
        let mut problem = group.problem(placing, setting);
        for part in &mut problem.parts {
            part.technical = false;
        }
        Block::Problem(Box::new(problem))
    });
    let mut panels = vec![
        Panel::wide(t!(language, "report-diagnosis"), diagnoses.collect()),
        Panel { timeline: timeline(incidents, setting), ..Panel::wide(t!(language, "report-timeline"), Vec::new()) },
    ];

    let title = t!(language, "report-affected");
    if report.rows.is_empty() {
        let none = Block::note(Tone::Dim, t!(language, "report-affected-none"));
        if unstored == 0 {
            panels.push(Panel::wide(title, vec![none]));
        }
    } else {
        let id = report.id.0.to_string();
        let links = report.paging.numbered(|page| Link::page("incident", &[("id", &id), ("page", page)]));
        let title = format!("{title} · {}", number(report.paging.total as u64));
        let download = Entry::linked(t!(language, "report-download"), Some(Link::page("incident.csv", &[("id", &id)])));
        panels.push(Panel {
            link: Some(download),
            ..story_table::panel(viewer, title, &report.rows, report.paging, links)
        });
    }
    let kind = incidents.iter().map(|incident| incident.kind).fold(incidents[0].kind, Ord::min);
    let top = vec![Block::List { entries: vec![Entry::linked(report.site.into(), Some(site_link(report.site)))] }];
    Page { top, panels, ..Page::headed("overview", problems::title(kind, incidents.iter(), setting)) }.render(viewer)
}

/// In the order in which they happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Began,
    Opened,
    Resolved,
    Retired,
    LastNotice,
}

/// What happened to several sources at once is one step.
fn timeline(incidents: &[Incident], Setting { language, zone, .. }: Setting) -> Vec<Entry> {
    let mut steps = BTreeMap::<(Time, Event), Vec<&str>>::new();
    for incident in incidents {
        let end = if incident.retired { Event::Retired } else { Event::Resolved };
        let events = [
            (Some(incident.since), Event::Began),
            (Some(incident.opened), Event::Opened),
            (incident.resolved, end),
            (incident.last_notice, Event::LastNotice),
        ];
        for step in events.into_iter().filter_map(|(at, event)| Some((at?, event))) {
            let names = steps.entry(step).or_default();
            if incidents.len() > 1
                && let Some(source) = &incident.source
            {
                names.push(&source.name);
            }
        }
    }
    let entries = steps.into_iter().map(|((at, event), names)| {
        let text = match names.len() {
            0 => event.words(language),
            _ => format!("{}: {}", event.words(language), some_names(language, names.into_iter(), 5)),
        };
        Entry { note: Some(moment(language, at, zone)), ..Entry::plain(text) }
    });
    entries.collect()
}

impl Event {
    fn words(self, language: Language) -> String {
        match self {
            Self::Began => t!(language, "report-event-began"),
            Self::Opened => t!(language, "report-event-opened"),
            Self::Resolved => t!(language, "report-event-resolved"),
            Self::Retired => t!(language, "report-event-retired"),
            Self::LastNotice => t!(language, "report-event-notice"),
        }
    }
}
