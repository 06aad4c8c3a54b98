//! The Stories page: the latest stories, and the filters that narrow them.

use chrono::NaiveDate;
use serde::Deserialize;

use super::story_table::{self, PageLinks, Paging, TracedStory};
use super::{DashboardPage, FormField, MenuOption, Panel, Viewer};
use crate::core::{StoryId, Time};
use crate::document::phrases::stories;
use crate::document::words::t;
use crate::document::{Block, Href, ListItem, Tone};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub site: Option<String>,
    pub section: Option<String>,
    /// In each site's own zone. Without one, the last seven days.
    pub day: Option<NaiveDate>,
    pub show: Show,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Show {
    #[default]
    All,
    Problems,
    Unlisted,
}

/// A story's place in the list. A page starts at one, so that newer stories do not move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListCursor {
    pub came_out: Time,
    pub story: StoryId,
}

pub struct StoryList {
    pub rows: Vec<TracedStory>,
    pub paging: Paging,
    /// Where the pages on either side start. The first page has no such place.
    pub newer: Option<ListCursor>,
    pub older: Option<ListCursor>,
    /// The choices of the filters.
    pub sites: Vec<String>,
    pub sections: Vec<String>,
}

impl Show {
    fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Problems => "problems",
            Self::Unlisted => "unlisted",
        }
    }
}

impl std::fmt::Display for ListCursor {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}_{}", self.came_out.unix(), self.story.0)
    }
}

impl std::str::FromStr for ListCursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (time, story) = text.split_once('_').unwrap_or_default();
        Ok(Self { came_out: Time::from_unix(time.parse()?), story: StoryId(story.parse()?) })
    }
}

impl Filter {
    fn link(&self, page: &'static str, from: Option<ListCursor>) -> Href {
        let values = [
            ("site", self.site.clone()),
            ("section", self.section.clone()),
            ("day", self.day.map(|day| day.to_string())),
            ("show", (self.show != Show::All).then(|| self.show.name().into())),
            ("from", from.map(|place| place.to_string())),
        ];
        let given: Vec<_> = values.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?))).collect();
        Href::page(page, &given)
    }
}

pub fn page(viewer: Viewer, filter: &Filter, list: &StoryList) -> String {
    let language = viewer.language;
    let count = stories(language, list.paging.total);
    let title = match filter.day {
        Some(day) => t!(language, "report-stories-of-day", stories = count, day = day.to_string()),
        None => t!(language, "report-stories-of-week", stories = count),
    };
    let panel = if list.rows.is_empty() {
        let earlier = ListItem::linked(t!(language, "report-stories-earlier"), Some(Href::page("article", &[])));
        Panel::wide(title, vec![Block::note(Tone::Plain, t!(language, "report-stories-none")), Block::More(earlier)])
    } else {
        let newer = (list.paging.skipped > 0).then(|| filter.link("stories", list.newer));
        let links = PageLinks { previous: newer, next: list.older.map(|place| filter.link("stories", Some(place))) };
        let download = ListItem::linked(t!(language, "report-download"), Some(filter.link("stories.csv", None)));
        Panel { link: Some(download), ..story_table::panel(viewer, title, &list.rows, list.paging, links) }
    };
    let page = DashboardPage::headed("stories", t!(language, "report-page-stories"));
    DashboardPage { form: form(viewer, filter, list), panels: vec![panel], ..page }.render(viewer)
}

fn form(Viewer { language, .. }: Viewer, filter: &Filter, list: &StoryList) -> Vec<FormField> {
    let one_of = |name, label, chosen: &Option<String>, names: &[String]| {
        let names = names.iter().chain(chosen.iter().filter(|chosen| !names.contains(chosen)));
        FormField::one_of(name, label, chosen.as_deref(), names.map(String::as_str), language)
    };
    let shows = [
        (Show::All, t!(language, "report-show-all")),
        (Show::Problems, t!(language, "report-show-problems")),
        (Show::Unlisted, t!(language, "report-show-unlisted")),
    ];
    let day = filter.day.map(|day| day.to_string()).unwrap_or_default();
    let fields = [
        (list.sites.len() > 1).then(|| one_of("site", t!(language, "report-column-site"), &filter.site, &list.sites)),
        Some(one_of("section", t!(language, "report-column-section"), &filter.section, &list.sections)),
        Some(FormField { name: "day", label: t!(language, "report-filter-day"), value: day, choices: Vec::new() }),
        Some(FormField {
            name: "show",
            label: t!(language, "report-filter-show"),
            value: filter.show.name().into(),
            choices: shows.map(|(show, text)| MenuOption { value: show.name().into(), text }).into(),
        }),
    ];
    fields.into_iter().flatten().collect()
}
