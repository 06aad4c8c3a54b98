//! Stories as rows, each with its path: listed, page sound, crawled, indexed.

use std::collections::BTreeSet;

use super::{Panel, Viewer, story_link};
use crate::alerts::evidence::Incident;
use crate::audit::words::findings::title;
use crate::core::{Channel, Kind, Language, Time};
use crate::document::phrases::{
    NONE, channel_title, distinct, kind_name, length, number, places, shorten, source_name,
};
use crate::document::words::t;
use crate::document::{Block, Cell, DashboardLinks, DataTable, Href, ListItem, TableColumn, Tone};
use crate::report::impact::hides_stories;
use crate::report::progress::{Crawl, StoryProgress, is_left_out};
use crate::report::recorded::ListingStatus;
use crate::report::story::{StoryDetails, headline};

/// The panel that links to other pages lead to.
pub(super) const ID: &str = "list";

pub struct TracedStory {
    pub story: StoryDetails,
    pub progress: StoryProgress,
}

/// Which part of a longer list a page shows.
#[derive(Clone, Copy, Default)]
pub struct Paging {
    pub skipped: usize,
    pub total: usize,
}

pub struct PageLinks {
    pub previous: Option<Href>,
    pub next: Option<Href>,
}

impl Paging {
    /// About two screens.
    pub const ROWS: usize = 50;

    /// The first page is 1. One past the end gives the last.
    pub fn page(number: usize, total: usize) -> Self {
        Self { skipped: number.clamp(1, total.div_ceil(Self::ROWS).max(1)).saturating_sub(1) * Self::ROWS, total }
    }

    pub fn part_of<T>(self, all: &[T]) -> &[T] {
        &all[self.skipped..all.len().min(self.skipped + Self::ROWS)]
    }

    fn has_more(self) -> bool {
        self.skipped + Self::ROWS < self.total
    }

    /// The links to the pages on either side, given each one's by its number.
    pub(super) fn numbered(self, link: impl Fn(&str) -> Href) -> PageLinks {
        let number = self.skipped / Self::ROWS + 1;
        let to = |number: usize| link(&number.to_string());
        PageLinks { previous: (number > 1).then(|| to(number - 1)), next: self.has_more().then(|| to(number + 1)) }
    }
}

pub fn panel(viewer: Viewer, title: String, rows: &[TracedStory], paging: Paging, links: PageLinks) -> Panel {
    let language = viewer.language;
    let channels: BTreeSet<_> = rows.iter().flat_map(|row| row.progress.reach.keys().copied()).collect();
    let titles = (std::iter::once(t!(language, "report-column-story")))
        .chain(channels.iter().map(|channel| channel_title(language, *channel)))
        .chain([
            t!(language, "report-column-page"),
            t!(language, "report-column-crawled"),
            t!(language, "report-column-indexed"),
        ]);
    let cells = |row: &TracedStory| {
        let listed = channels.iter().map(|channel| listed(language, row, *channel));
        std::iter::once(story(viewer, row))
            .chain(listed)
            .chain([page(language, row), crawled(language, row), indexed(language, &row.story)])
            .collect()
    };
    let table = DataTable::new(titles.map(TableColumn::text).collect(), rows.iter().map(cells));

    Panel {
        id: Some(ID),
        stories: Some(table),
        paging: paging_links(paging, rows.len(), links, language),
        ..Panel::wide(title, vec![Block::note(Tone::Dim, t!(language, "report-legend-stories"))])
    }
}

pub(super) fn paging_links(paging: Paging, shown: usize, links: PageLinks, language: Language) -> Vec<ListItem> {
    let [from, to, total] = [paging.skipped + 1, paging.skipped + shown, paging.total].map(|it| number(it as u64));
    let entries = [
        links.previous.map(|link| ListItem::linked(t!(language, "report-previous"), Some(link.at(ID)))),
        Some(ListItem::plain(t!(language, "report-rows", from = from, to = to, total = total))),
        links.next.map(|link| ListItem::linked(t!(language, "report-next"), Some(link.at(ID)))),
    ];
    entries.into_iter().flatten().collect()
}

impl TracedStory {
    /// All that is wrong with the story or was, in a few words each.
    pub fn problems(&self, language: Language) -> Vec<String> {
        let Self { story, progress } = self;
        let lacking = progress.reach.iter().filter(|(_, reach)| reach.is_loss()).map(|(channel, _)| *channel);
        let lacking: Vec<_> = lacking.collect();
        let is_unindexed = story.engines.index.as_ref().is_some_and(|it| is_left_out(it, story.stored.came_out()));
        let own = [
            progress.page.as_ref().and_then(|page| page.fault()).map(|fault| title(fault, language)),
            (!lacking.is_empty()).then(|| t!(language, "report-story-unlisted", places = places(language, &lacking))),
            is_unindexed.then(|| kind_name(language, Kind::NotIndexed)),
        ];
        distinct(own.into_iter().flatten().chain(progress.incidents.iter().map(|it| kind_name(language, it.kind))))
    }
}

fn story(viewer: Viewer, TracedStory { story, .. }: &TracedStory) -> Cell {
    let about = [
        Some(viewer.moment(story.stored.came_out(), story.zone)),
        viewer.several_sites.then(|| shorten(&story.site, 40)),
        story.stored.section.as_deref().map(|section| shorten(section, 40)),
    ];
    Cell {
        link: Some(story_link(&story.stored.url)),
        note: Some(about.into_iter().flatten().collect::<Vec<_>>().join(" · ")),
        ..shorten(&headline(&story.stored), 200).into()
    }
}

fn listed(language: Language, TracedStory { story, progress }: &TracedStory, channel: Channel) -> Cell {
    let own = story.sightings.iter().find(|one| one.channel == channel && one.sighting.own);
    let cell = match (own, progress.reach.get(&channel)) {
        (Some(one), _) => {
            let delay = story.sighted().measured(one.sighting);
            let text = delay.map_or_else(|| t!(language, "report-path-listed"), |it| length(language, Some(it)));
            let note = (channel == Channel::Category).then(|| source_name(&one.name, 24));
            Cell { note, ..Cell::toned(Tone::Good, text) }
        }
        (_, Some(ListingStatus::Missing)) => Cell::toned(Tone::Bad, t!(language, "report-path-missing")),
        (_, Some(ListingStatus::SideBoxOnly)) => Cell::toned(Tone::Warning, t!(language, "report-side-box-only")),
        (_, Some(ListingStatus::Waiting)) => t!(language, "report-path-waiting").into(),
        _ => unknown(),
    };
    let of_channel = |incident: &&Incident| {
        hides_stories(incident.kind) && incident.source.as_ref().is_none_or(|source| source.channel == channel)
    };
    let Some(incident) = progress.held_by.iter().chain(&progress.incidents).find(of_channel) else { return cell };
    let tone = if cell.tone == Tone::Bad { Tone::Bad } else { Tone::Warning };
    let link = DashboardLinks::relative().incident(incident.id);
    Cell { tone, note: Some(kind_name(language, incident.kind)), link, ..cell }
}

fn page(language: Language, TracedStory { progress, .. }: &TracedStory) -> Cell {
    let is_of_page = |kind| !hides_stories(kind) && !matches!(kind, Kind::NotIndexed | Kind::FollowedStory);
    let incident = progress.incidents.iter().rfind(|it| is_of_page(it.kind));
    let link = incident.and_then(|incident| DashboardLinks::relative().incident(incident.id));
    let noted = |tone, text, note| Cell { note: Some(note), link: link.clone(), ..Cell::toned(tone, text) };
    match (progress.page.as_ref().map(|page| page.fault()), incident) {
        (Some(Some(fault)), _) => noted(Tone::Bad, t!(language, "report-path-faulty"), title(fault, language)),
        (_, Some(one)) if one.resolved.is_none() => {
            noted(Tone::Bad, t!(language, "report-path-faulty"), kind_name(language, one.kind))
        }
        (_, Some(one)) => noted(Tone::Warning, t!(language, "report-path-mended"), kind_name(language, one.kind)),
        (Some(None), None) => Cell::toned(Tone::Good, t!(language, "report-path-sound")),
        (None, None) => unknown(),
    }
}

fn crawled(language: Language, TracedStory { story, progress }: &TracedStory) -> Cell {
    let in_log = story.first_search_crawl();
    let by_google = story.engines.index.as_ref().and_then(|index| Some((index.first_crawl?, "Search Console")));
    match (in_log.or(by_google), progress.crawl) {
        (Some((at, seen_by)), _) => Cell { note: Some(seen_by.into()), ..done_at(language, story, at) },
        (None, Crawl::NotFetched { .. }) => t!(language, "report-path-not-yet").into(),
        _ => unknown(),
    }
}

fn indexed(language: Language, story: &StoryDetails) -> Cell {
    let Some(index) = &story.engines.index else { return unknown() };
    match index.indexed_by {
        Some(at) if index.is_indexed() => done_at(language, story, at),
        _ if is_left_out(index, story.stored.came_out()) => {
            let note = index.coverage.as_deref().map(|coverage| shorten(coverage, 60));
            Cell { note, ..Cell::toned(Tone::Bad, t!(language, "report-path-not-indexed")) }
        }
        _ => t!(language, "report-path-not-yet").into(),
    }
}

fn done_at(language: Language, story: &StoryDetails, at: Time) -> Cell {
    Cell::toned(Tone::Good, length(language, Some(at - story.stored.came_out())))
}

fn unknown() -> Cell {
    Cell::toned(Tone::Dim, NONE.into())
}
