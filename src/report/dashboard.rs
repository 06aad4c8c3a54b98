//! The dashboard's pages, and the frame that they share.

pub mod actions;
mod chart;
pub mod findings;
mod heatmap;
pub mod incident;
pub mod incidents;
pub mod month;
pub mod overview;
pub mod stories;
pub mod story;
mod story_table;

use serde::Serialize;

use self::actions::ActionForm;
use self::chart::Chart;
use self::heatmap::Heatmap;
pub use self::story_table::{Paging, TracedStory};
use crate::core::{Language, Time, Zone};
use crate::document::json::object;
use crate::document::phrases::shorten;
use crate::document::words::{moment, t};
use crate::document::{Banner, Block, Chapter, DataTable, Href, ListItem, Tone, html};

/// Who reads a page, and when.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub language: Language,
    pub zone: Zone,
    pub now: Time,
    /// Whether the config has other sites, so that a story needs its site's name.
    pub several_sites: bool,
    /// Whether the config has an edit token, and pages therefore have buttons.
    pub may_edit: bool,
    pub polling: PollingState,
}

/// Whether the sites are being polled, without which no page is up to date.
#[derive(Clone, Copy, PartialEq)]
pub enum PollingState {
    Current,
    /// Of some of them.
    PartlyStopped,
    Stopped,
}

#[derive(Default, Serialize)]
pub struct DashboardPage {
    pub title: String,
    /// Shown above the page; the overview's banner needs none.
    pub heading: Option<String>,
    /// The menu's entry that it belongs to.
    pub menu: &'static str,
    pub query: String,
    pub top: Vec<Block>,
    pub form: Vec<FormField>,
    pub panels: Vec<Panel>,
    /// The answer to a button, which a refresh would replace.
    pub is_answer: bool,
}

#[derive(Default, Serialize)]
pub struct Panel {
    /// For links that lead to it.
    pub id: Option<&'static str>,
    pub section: Chapter,
    /// How many stand side by side in a wide window.
    pub across: u8,
    pub link: Option<ListItem>,
    pub heatmap: Option<Heatmap>,
    pub chart: Option<Chart>,
    pub timeline: Vec<ListItem>,
    /// A table whose rows become cards on a phone.
    pub stories: Option<DataTable>,
    /// Links to the pages before and after.
    pub paging: Vec<ListItem>,
    pub actions: Option<ActionForm>,
}

/// A filter. Without choices, it takes a date.
#[derive(Serialize)]
pub struct FormField {
    pub name: &'static str,
    pub label: String,
    pub value: String,
    pub choices: Vec<MenuOption>,
}

#[derive(Serialize)]
pub struct MenuOption {
    pub value: String,
    pub text: String,
}

impl FormField {
    /// A menu of `names`, after an option for any of them.
    pub fn one_of<'a>(
        name: &'static str,
        label: String,
        chosen: Option<&str>,
        names: impl Iterator<Item = &'a str>,
        language: Language,
    ) -> Self {
        let mut choices = vec![MenuOption { value: String::new(), text: t!(language, "report-filter-any") }];
        choices.extend(names.map(|name| MenuOption { value: name.into(), text: shorten(name, 40) }));
        Self { name, label, value: chosen.unwrap_or_default().into(), choices }
    }
}

impl Viewer {
    /// A time, with its zone where that is not the one that the page names.
    pub fn moment(self, at: Time, zone: Zone) -> String {
        let time = moment(self.language, at, zone);
        if zone == self.zone { time } else { format!("{time} ({zone})") }
    }
}

impl Panel {
    pub fn of(across: u8, section: Chapter) -> Self {
        Self { section, across, ..Self::default() }
    }

    pub fn wide(title: String, blocks: Vec<Block>) -> Self {
        Self::of(1, Chapter { title, blocks })
    }
}

impl DashboardPage {
    pub fn headed(menu: &'static str, title: String) -> Self {
        Self { heading: Some(title.clone()), title, menu, ..Self::default() }
    }

    pub fn render(mut self, Viewer { language, zone, now, polling, .. }: Viewer) -> String {
        let warning = match polling {
            PollingState::Current => None,
            PollingState::PartlyStopped => Some(t!(language, "report-title-unknown")),
            PollingState::Stopped => Some(t!(language, "report-stopped")),
        };
        self.top.splice(..0, warning.map(|warning| Block::note(Tone::Bad, warning)));
        let updated = t!(language, "report-updated", at = moment(language, now, zone), zone = zone.name());
        self.framed(language, Some(updated))
    }

    /// Without `updated`, the page has no menu and does not refresh itself.
    fn framed(self, language: Language, updated: Option<String>) -> String {
        html::render("page.html", &object! { language, updated, page: self })
    }

    fn saying(language: Language, title: String, detail: String) -> Self {
        let label = t!(language, "report-cannot-show");
        let top = vec![Block::Banner(Banner { tone: Tone::Warning, label, title: title.clone(), lines: vec![detail] })];
        Self { title, top, ..Self::default() }
    }
}

/// A page that only says what went wrong.
pub fn trouble(viewer: Viewer, title: String, detail: String) -> String {
    DashboardPage::saying(viewer.language, title, detail).render(viewer)
}

/// Why a button did nothing. The browser's own back button keeps what was typed.
pub fn refused(viewer: Viewer, why: String) -> String {
    let language = viewer.language;
    let (label, lines) = (t!(language, "staff-not-done"), vec![t!(language, "staff-go-back")]);
    let top = vec![Block::Banner(Banner { tone: Tone::Warning, label: label.clone(), title: why, lines })];
    DashboardPage { title: label, top, is_answer: true, ..DashboardPage::default() }.render(viewer)
}

/// The page for someone who is not let in. It tells nothing of the config but its language.
pub fn refusal(language: Language, title: String, detail: String) -> String {
    DashboardPage::saying(language, title, detail).framed(language, None)
}

pub fn site_link(name: &str) -> Href {
    Href::page("site", &[("name", name)])
}

pub fn story_link(url: &str) -> Href {
    Href::page("article", &[("q", url)])
}
