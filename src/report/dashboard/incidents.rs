//! The Incidents page: open and past incidents, and what staff have accepted.

use super::story_table::{self, Paging, paging_links};
use super::{DashboardPage, FormField, MenuOption, Panel, Viewer, actions};
use crate::alerts::words::staff;
use crate::core::Kind;
use crate::document::phrases::{kind_name, number};
use crate::document::words::t;
use crate::document::{Audience, Block, DashboardLinks, Href, ListItem, Tone};
use crate::report::incidents::{self, IncidentRow};
use crate::staff::SiteAcceptance;

/// The filters as the form sends them. One that is not set is empty.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct IncidentsQuery {
    pub site: String,
    pub kind: String,
    /// `open` or `past`.
    pub state: String,
    /// The first day and the last.
    pub from: String,
    pub to: String,
    pub page: usize,
    pub done: Option<actions::Button>,
}

pub struct IncidentsReport<'a> {
    /// All the config's sites.
    pub names: Vec<&'a str>,
    pub rows: Vec<IncidentRow<'a>>,
    pub paging: Paging,
    pub accepted: Vec<SiteAcceptance<'a>>,
}

pub fn page(viewer: Viewer, query: &IncidentsQuery, report: &IncidentsReport) -> String {
    let Viewer { language, now, several_sites, .. } = viewer;
    let IncidentsQuery { site, kind, state, from, to, .. } = query;
    let mut filters = vec![("site", &**site), ("kind", kind), ("state", state), ("from", from), ("to", to)];
    filters.retain(|(_, value)| !value.is_empty());

    let mut page = DashboardPage::headed("incidents", t!(language, "staff-page-incidents"));
    page.top.extend(query.done.map(|button| button.done(language)));
    if several_sites {
        page.form.push(FormField::one_of(
            "site",
            t!(language, "report-column-site"),
            Some(site),
            report.names.iter().copied(),
            language,
        ));
    }
    let menu = |name, label, value: &str, options: Vec<MenuOption>| {
        let mut field = FormField::one_of(name, label, Some(value), std::iter::empty(), language);
        field.choices.extend(options);
        field
    };
    let kinds = Kind::ALL.iter().map(|kind| MenuOption { value: kind.name().into(), text: kind_name(language, *kind) });
    let states = ["open", "past"]
        .map(|it| MenuOption { value: it.into(), text: t!(language, "staff-filter-state", state = it) });
    page.form.extend([
        menu("kind", t!(language, "report-column-incident"), kind, kinds.collect()),
        menu("state", t!(language, "report-column-state"), state, states.into()),
        FormField { name: "from", label: t!(language, "staff-filter-from"), value: from.clone(), choices: Vec::new() },
        FormField { name: "to", label: t!(language, "staff-filter-to"), value: to.clone(), choices: Vec::new() },
    ]);

    let title = format!("{} · {}", t!(language, "staff-page-incidents"), number(report.paging.total as u64));
    page.panels.push(if report.rows.is_empty() {
        Panel::wide(title, vec![Block::note(Tone::Dim, t!(language, "staff-list-empty"))])
    } else {
        let links = report.paging.numbered(|page| Href::page("incidents", &[&filters[..], &[("page", page)]].concat()));
        Panel {
            id: Some(story_table::ID),
            stories: Some(incidents::table(&report.rows, &DashboardLinks::relative(), language, several_sites, now)),
            paging: paging_links(report.paging, report.rows.len(), links, language),
            link: Some(ListItem::linked(t!(language, "report-download"), Some(Href::page("incidents.csv", &filters)))),
            ..Panel::wide(title, Vec::new())
        }
    });
    for of_site in report.accepted.chunk_by(|a, b| a.site.name == b.site.name) {
        let (site, all) = (of_site[0].site, of_site.iter().map(|found| &found.accepted));
        let mut panel = Panel::wide(t!(language, "staff-accepted-on", site = site.name.as_str()), Vec::new());
        if viewer.may_edit {
            let audience = Audience { language, ..Audience::of(site, now) };
            panel.actions = Some(actions::of_acceptances(all.map(|it| actions::unaccept(it, audience)).collect()));
        } else {
            let entries = all.map(|it| ListItem::plain(staff::accepted(it, language, site.zone(now)))).collect();
            panel.section.blocks.push(Block::List { entries });
        }
        page.panels.push(panel);
    }
    page.render(viewer)
}
