//! One outage's page: its diagnosis, its timeline and every story that it hit.

use std::collections::BTreeMap;
use std::ops::Range;

use super::actions::{self, Button, IncidentActions};
use super::story_table::{self, Paging, TracedStory};
use super::{DashboardPage, Panel, Viewer, site_link};
use crate::alerts::evidence::{Incident, affected};
use crate::alerts::words::problems::{self, ProblemLimits, ProblemOptions};
use crate::alerts::words::staff;
use crate::core::{Action, Ending, IncidentId, Language, Time};
use crate::document::phrases::{number, some_names};
use crate::document::words::{moment, t};
use crate::document::{Audience, Block, Href, ListItem, Tone};
use crate::store::acceptances::Accepted;

pub struct IncidentReport<'a> {
    pub id: IncidentId,
    pub site: &'a str,
    pub audience: Audience<'a>,
    /// The incidents of the episode. Never empty.
    pub incidents: Vec<Incident>,
    /// When the site was not polled.
    pub gaps: Vec<Range<Time>>,
    pub rows: Vec<TracedStory>,
    pub paging: Paging,
    /// Those that were made on these incidents, and still stand.
    pub accepted: Vec<Accepted>,
    pub actions: IncidentActions,
}

/// `done` is the button that has just been pressed.
pub fn page(viewer: Viewer, report: &IncidentReport, done: Option<Button>) -> String {
    let (language, audience, incidents) = (report.audience.language, report.audience, &report.incidents);
    let viewer = Viewer { language, zone: audience.zone, several_sites: false, ..viewer };
    // The evidence names stories of its own, which may be in no channel and so not in the table.
    let unstored = incidents.iter().map(affected).max().unwrap_or(0).saturating_sub(report.paging.total);
    let stories = if unstored > 0 || report.paging.total == 0 { None } else { Some(0) };
    let options = ProblemOptions {
        notes: false,
        gaps: &report.gaps,
        ..ProblemOptions::new(ProblemLimits { sources: incidents.len(), stories, proofs: 20 })
    };
    let diagnoses = problems::group_in_full(incidents, audience).into_iter().map(|group| {
        let mut problem = group.problem(options, audience);
        for part in &mut problem.parts {
            part.technical = false;
            // "Check again" does what newsmon's own commands would.
            part.commands.retain(|command| !(viewer.may_edit && command.starts_with("newsmon ")));
        }
        problem.parts.retain(|part| part.text.is_some() || !part.entries.is_empty() || !part.commands.is_empty());
        Block::Problem(Box::new(problem))
    });
    let mut panels = vec![
        Panel::wide(t!(language, "report-diagnosis"), diagnoses.collect()),
        Panel { timeline: timeline(incidents, audience), ..Panel::wide(t!(language, "report-timeline"), Vec::new()) },
    ];
    if viewer.may_edit {
        panels.insert(1, actions::of_incident(report));
    } else {
        let standing =
            report.accepted.iter().map(|it| Block::note(Tone::Plain, staff::accepted(it, language, audience.zone)));
        panels[0].section.blocks.extend(standing);
    }

    let (title, id) = (t!(language, "report-affected"), report.id.0.to_string());
    let download = ListItem::linked(t!(language, "report-download"), Some(Href::page("incident.csv", &[("id", &id)])));
    if report.rows.is_empty() && unstored > 0 {
        panels[0].link = Some(download);
    } else if report.rows.is_empty() {
        panels.push(Panel::wide(title, vec![Block::note(Tone::Dim, t!(language, "report-affected-none"))]));
    } else {
        let links = report.paging.numbered(|page| Href::page("incident", &[("id", &id), ("page", page)]));
        let title = format!("{title} · {}", number(report.paging.total as u64));
        panels.push(Panel {
            link: Some(download),
            ..story_table::panel(viewer, title, &report.rows, report.paging, links)
        });
    }
    let kind = incidents.iter().map(|incident| incident.kind).fold(incidents[0].kind, Ord::min);
    let mut top =
        vec![Block::List { entries: vec![ListItem::linked(report.site.into(), Some(site_link(report.site)))] }];
    top.extend(done.map(|button| button.done(language)));
    let title = problems::title(kind, incidents.iter(), audience);
    DashboardPage { top, panels, ..DashboardPage::headed("incidents", title) }.render(viewer)
}

/// In the order in which they happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Milestone {
    Began,
    Opened,
    Relapsed,
    Resolved,
    Removed,
    Accepted,
    LastNotice,
}

/// What happened to several sources at once is one step.
fn timeline(incidents: &[Incident], audience: Audience) -> Vec<ListItem> {
    let Audience { language, zone, .. } = audience;
    let mut steps = BTreeMap::<(Time, Milestone), Vec<&str>>::new();
    for incident in incidents {
        let end = match incident.ending {
            Some(Ending::Removed) => Milestone::Removed,
            Some(Ending::Accepted) => Milestone::Accepted,
            Some(Ending::Recovered) | None => Milestone::Resolved,
        };
        // Where staff ended it, their note says so.
        let is_noted = incident.notes.iter().any(|note| matches!(note.action, Action::Accepted | Action::Relearned));
        let events = [
            (Some(incident.since), Milestone::Began),
            (Some(incident.opened), Milestone::Opened),
            (incident.course.reopened, Milestone::Relapsed),
            (if is_noted { None } else { incident.resolved }, end),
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
        (at, ListItem { note: Some(moment(language, at, zone)), ..ListItem::plain(text) })
    });
    let notes = staff::notes(incidents.iter()).into_iter().map(|note| (note.at, staff::note_item(note, audience)));
    let mut all: Vec<_> = entries.chain(notes).collect();
    all.sort_by_key(|(at, _)| *at);
    all.into_iter().map(|(_, entry)| entry).collect()
}

impl Milestone {
    fn words(self, language: Language) -> String {
        match self {
            Self::Began => t!(language, "report-event-began"),
            Self::Opened => t!(language, "report-event-opened"),
            Self::Resolved => t!(language, "report-event-resolved"),
            Self::Relapsed => t!(language, "staff-event-relapsed"),
            Self::Removed => t!(language, "report-event-retired"),
            Self::Accepted => t!(language, "staff-was-accepted"),
            Self::LastNotice => t!(language, "report-event-notice"),
        }
    }
}
