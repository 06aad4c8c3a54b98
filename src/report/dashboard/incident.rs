//! One outage's page: its diagnosis, its timeline and every story that it hit.

use std::collections::BTreeMap;

use super::story_table::{self, Paging, TracedStory};
use super::{DashboardPage, Panel, Viewer, site_link};
use crate::alerts::evidence::{Incident, affected};
use crate::alerts::words::problems::{self, ProblemLimits, ProblemOptions};
use crate::core::{IncidentId, Language, Time};
use crate::document::phrases::{number, some_names};
use crate::document::words::{moment, t};
use crate::document::{Audience, Block, Href, ListItem, Tone};

pub struct IncidentReport<'a> {
    pub id: IncidentId,
    pub site: &'a str,
    pub audience: Audience<'a>,
    /// The incidents of the episode. Never empty.
    pub incidents: Vec<Incident>,
    pub rows: Vec<TracedStory>,
    pub paging: Paging,
}

pub fn page(viewer: Viewer, report: &IncidentReport) -> String {
    let (language, audience, incidents) = (viewer.language, report.audience, &report.incidents);
    let viewer = Viewer { zone: audience.zone, several_sites: false, ..viewer };
    // The evidence names stories of its own, which may be in no channel and so not in the table.
    let unstored = incidents.iter().map(affected).max().unwrap_or(0).saturating_sub(report.paging.total);
    let stories = if unstored > 0 || report.paging.total == 0 { None } else { Some(0) };
    let options = ProblemOptions::new(ProblemLimits { sources: incidents.len(), stories, proofs: 20 });
    let diagnoses = problems::group_in_full(incidents, audience).into_iter().map(|group| {
        let mut problem = group.problem(options, audience);
        for part in &mut problem.parts {
            part.technical = false;
        }
        Block::Problem(Box::new(problem))
    });
    let mut panels = vec![
        Panel::wide(t!(language, "report-diagnosis"), diagnoses.collect()),
        Panel { timeline: timeline(incidents, audience), ..Panel::wide(t!(language, "report-timeline"), Vec::new()) },
    ];

    let title = t!(language, "report-affected");
    if report.rows.is_empty() {
        let none = Block::note(Tone::Dim, t!(language, "report-affected-none"));
        if unstored == 0 {
            panels.push(Panel::wide(title, vec![none]));
        }
    } else {
        let id = report.id.0.to_string();
        let links = report.paging.numbered(|page| Href::page("incident", &[("id", &id), ("page", page)]));
        let title = format!("{title} · {}", number(report.paging.total as u64));
        let download =
            ListItem::linked(t!(language, "report-download"), Some(Href::page("incident.csv", &[("id", &id)])));
        panels.push(Panel {
            link: Some(download),
            ..story_table::panel(viewer, title, &report.rows, report.paging, links)
        });
    }
    let kind = incidents.iter().map(|incident| incident.kind).fold(incidents[0].kind, Ord::min);
    let top = vec![Block::List { entries: vec![ListItem::linked(report.site.into(), Some(site_link(report.site)))] }];
    let title = problems::title(kind, incidents.iter(), audience);
    DashboardPage { top, panels, ..DashboardPage::headed("overview", title) }.render(viewer)
}

/// In the order in which they happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Milestone {
    Began,
    Opened,
    Resolved,
    Retired,
    LastNotice,
}

/// What happened to several sources at once is one step.
fn timeline(incidents: &[Incident], Audience { language, zone, .. }: Audience) -> Vec<ListItem> {
    let mut steps = BTreeMap::<(Time, Milestone), Vec<&str>>::new();
    for incident in incidents {
        let end = if incident.retired { Milestone::Retired } else { Milestone::Resolved };
        let events = [
            (Some(incident.since), Milestone::Began),
            (Some(incident.opened), Milestone::Opened),
            (incident.resolved, end),
            (incident.last_notice, Milestone::LastNotice),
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
            _ => format!("{}: {}", event.words(language), some_names(language, names, 5)),
        };
        ListItem { note: Some(moment(language, at, zone)), ..ListItem::plain(text) }
    });
    entries.collect()
}

impl Milestone {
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
