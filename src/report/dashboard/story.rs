//! One story's page, and the results of a search.

use url::Url;

use super::story_table::{self, Paging, TracedStory};
use super::{DashboardPage, Panel, Viewer, actions, site_link, story_link};
use crate::audit::words::findings::{title, title_and_fix};
use crate::core::Time;
use crate::core::plain::clean;
use crate::document::phrases::{kind_with_sources, shorten, stories};
use crate::document::words::{moment, t};
use crate::document::{Block, DashboardLinks, Href, ListItem, Tone, readable_url};
use crate::engines;
use crate::logs::types::Referrer;
use crate::report::explain::Explanation;
use crate::report::story::headline;

const MAX_REFERRERS: usize = 10;

pub fn story(viewer: Viewer, row: &TracedStory, referrers: &[Referrer]) -> String {
    let TracedStory { story, progress } = row;
    let (language, stored) = (viewer.language, &story.stored);
    let in_section = |name: &String| {
        ListItem::linked(shorten(name, 60), Some(Href::page("stories", &[("site", &story.site), ("section", name)])))
    };
    let about = [
        Some(ListItem::linked(story.site.clone(), Some(site_link(&story.site)))),
        stored.section.as_ref().map(in_section),
        stored.author.as_ref().map(|author| ListItem::plain(shorten(author, 80))),
        Some(ListItem::linked(shorten(&readable_url(&stored.url), 300), Href::web(&stored.url))),
    ];

    let mut notes = progress.notes(language, story.zone);
    if let Some(fault) = progress.page.as_ref().and_then(|page| page.fault()) {
        notes.insert(0, Block::note(Tone::Bad, title_and_fix(fault, language)));
    }
    let verdict =
        story.engines.index.as_ref().map(|index| engines::words::verdict(index, &stored.url, language, story.zone));
    notes.push(
        verdict.map_or_else(
            || Block::note(Tone::Dim, t!(language, "report-not-asked")),
            |it| Block::note(Tone::Plain, it),
        ),
    );
    notes.extend(how_to_check(viewer, &stored.url));

    let actions = viewer.may_edit.then(|| actions::of_story(&stored.url, progress.followed_until.is_some(), language));
    let mut panels =
        vec![Panel { timeline: timeline(viewer, row), actions, ..Panel::wide(t!(language, "report-timeline"), notes) }];
    if !referrers.is_empty() {
        let entries =
            referrers.iter().take(MAX_REFERRERS).map(|one| ListItem::plain(format!("{} ({})", one.host, one.visits)));
        panels.push(Panel::wide(t!(language, "report-referrers"), vec![Block::List { entries: entries.collect() }]));
    }
    let top = vec![Block::List { entries: about.into_iter().flatten().collect() }];
    DashboardPage { top, panels, ..DashboardPage::headed("stories", shorten(&headline(stored), 300)) }
        .render(Viewer { zone: story.zone, ..viewer })
}

/// For a page without buttons.
fn how_to_check(viewer: Viewer, url: &str) -> Vec<Block> {
    let text = format!("newsmon explain {}", shlex::try_quote(&clean(url)).unwrap_or_default());
    let blocks = [Block::note(Tone::Dim, t!(viewer.language, "report-article-explain")), Block::Command { text }];
    if viewer.may_edit { Vec::new() } else { blocks.into() }
}

/// The story's own steps, the check of its page, and the incidents that hit it.
fn timeline(Viewer { language, .. }: Viewer, TracedStory { story, progress }: &TracedStory) -> Vec<ListItem> {
    let mut steps = Vec::new();
    let mut add =
        |at, text, link| steps.push((at, ListItem { text, link, note: Some(moment(language, at, story.zone)) }));
    for step in story.timeline(language) {
        add(step.at, step.text, None);
    }
    if let Some(page) = &progress.page {
        let text = match page.fault() {
            None => t!(language, "report-step-sound"),
            Some(fault) => t!(language, "report-step-faulty", fault = title(fault, language)),
        };
        add(page.checked, text, None);
    }
    for incident in &progress.incidents {
        let what = kind_with_sources(language, incident.kind, incident.source.iter().map(|source| &*source.name));
        let text = t!(language, "report-step-incident", what = what);
        add(incident.since.max(story.stored.came_out()), text, DashboardLinks::relative().incident(incident.id));
    }
    steps.sort_by_key(|(at, _)| *at);
    steps.into_iter().map(|(_, entry)| entry).collect()
}

/// What "check again" has found.
pub fn explained(viewer: Viewer, explanation: &Explanation) -> String {
    let (language, url) = (viewer.language, explanation.url.as_str());
    let mut panels = vec![Panel::wide(t!(language, "staff-checked-now"), Vec::new())];
    for block in explanation.blocks(language).into_iter().skip(explanation.title.is_some().into()) {
        match (block, panels.last_mut()) {
            (Block::Heading { text }, _) => panels.push(Panel::wide(text, Vec::new())),
            (block, Some(panel)) => panel.section.blocks.push(block),
            (_, None) => {}
        }
    }
    let is_followed = explanation.record.as_ref().is_some_and(|record| record.progress.followed_until.is_some());
    panels[0].actions = Some(actions::of_story(url, is_followed, language));
    panels[0].link =
        explanation.record.as_ref().map(|_| ListItem::linked(t!(language, "staff-story-page"), Some(story_link(url))));
    let title = shorten(&explanation.title.clone().unwrap_or_else(|| readable_url(url)), 300);
    DashboardPage { panels, is_answer: true, ..DashboardPage::headed("stories", title) }
        .render(Viewer { zone: explanation.zone, ..viewer })
}

/// An address on a watched site at which no story is known.
pub struct UnknownAddress {
    pub url: Url,
    pub site: String,
    pub watched_since: Time,
    pub followed_until: Option<Time>,
}

/// Without a `query`, the page lists every story. `address` is the query, if that is one.
pub fn search(
    viewer: Viewer,
    query: &str,
    address: Option<&UnknownAddress>,
    rows: &[TracedStory],
    paging: Paging,
) -> String {
    let language = viewer.language;
    let about = match query {
        "" => t!(language, "report-newest"),
        _ => t!(language, "report-results", query = shorten(&readable_url(query), 120)),
    };
    let panel = match (rows, address) {
        ([], _) if query.is_empty() => {
            Panel::wide(about, vec![Block::note(Tone::Plain, t!(language, "report-no-articles"))])
        }
        (_, Some(UnknownAddress { url, site, watched_since, followed_until })) => {
            let since = moment(language, *watched_since, viewer.zone);
            let followed =
                followed_until.map(|at| t!(language, "follow-note", until = moment(language, at, viewer.zone)));
            let notes =
                [t!(language, "report-unknown-address", site = site, since = since)].into_iter().chain(followed);
            let blocks = notes.map(|note| Block::note(Tone::Plain, note)).chain(how_to_check(viewer, url.as_str()));
            let actions = viewer.may_edit.then(|| actions::of_story(url.as_str(), followed_until.is_some(), language));
            Panel { actions, ..Panel::wide(about, blocks.collect()) }
        }
        ([], None) => Panel::wide(about, vec![Block::note(Tone::Plain, t!(language, "report-not-found"))]),
        _ => {
            let links = paging.numbered(|page| Href::page("article", &[("q", query), ("page", page)]));
            story_table::panel(viewer, format!("{about} · {}", stories(language, paging.total)), rows, paging, links)
        }
    };
    let page = DashboardPage::headed("stories", t!(language, "report-page-articles"));
    DashboardPage { query: query.into(), panels: vec![panel], ..page }.render(viewer)
}
