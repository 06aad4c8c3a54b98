//! The body of a call to the hook, in newsmon's own form or Ghost's, and a file of such bodies.

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::config::{Site, values};
use crate::core::{Span, Time};
use crate::read::{date, line};
use crate::stories::announcement::{Announcement, CmsSection};
use crate::stories::marks::LABELS_PER_STORY;
use crate::urls::{Key, without_login};

/// Ghost sends the story's whole text, several times over.
pub const LARGEST_BODY: usize = 4 << 20;
const LONGEST_URL: usize = 4096;
/// A later time is a slip, and would wait in the inbox for good.
const FURTHEST_AHEAD: Span = Span::days(366);

/// As it was sent, before it is known which site it is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub url: String,
    pub title: Option<String>,
    pub sections: Vec<CmsSection>,
    pub published: Option<String>,
    pub updated: Option<String>,
    pub follow: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", super::words::bad_message(self, crate::core::Language::En))]
pub enum BadMessage {
    NotJson(String),
    NoUrl,
    /// With what is wrong with it.
    Url(String),
    OtherSite(Url),
    NotAStory(Url),
    Time(String),
    /// A field, by its name, has a value of the wrong type.
    Field(&'static str),
}

#[derive(Deserialize)]
struct GhostPost {
    url: String,
    title: Option<String>,
    status: String,
    published_at: Option<String>,
    updated_at: Option<String>,
    #[serde(default)]
    email_only: bool,
    #[serde(default)]
    tags: Vec<GhostTag>,
    primary_tag: Option<GhostTag>,
}

#[derive(Deserialize)]
struct GhostTag {
    name: Option<String>,
    url: Option<String>,
}

impl Message {
    /// Absent for an event of Ghost's that publishes no story: a page, a draft, a newsletter or a schedule.
    pub fn of_body(body: &str) -> Result<Option<Self>, BadMessage> {
        Self::of_json(&serde_json::from_str(body).map_err(|error| BadMessage::NotJson(error.to_string()))?)
    }

    fn of_json(body: &Value) -> Result<Option<Self>, BadMessage> {
        if body["post"]["current"].is_object() || body["page"]["current"].is_object() {
            return Ok(GhostPost::deserialize(&body["post"]["current"]).ok().and_then(GhostPost::message));
        }
        // Templates and PHP write numbers and truth values in whichever type comes to hand.
        let text_of = |name, value: &Value| match value {
            Value::Null | Value::Bool(false) => Ok(None),
            Value::String(text) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
            Value::Number(_) | Value::Bool(true) => Ok(Some(value.to_string())),
            Value::Array(_) | Value::Object(_) => Err(BadMessage::Field(name)),
        };
        let text = |name| text_of(name, &body[name]);
        let names = body["section"].as_array().map_or(std::slice::from_ref(&body["section"]), Vec::as_slice);
        let names = names.iter().map(|name| text_of("section", name)).collect::<Result<Vec<_>, _>>()?;
        let follow = |text: String| match text.as_str() {
            "0" | "1" => Ok(text == "1"),
            _ => values::switch(&text).map_err(|_| BadMessage::Field("follow")),
        };
        Ok(Some(Self {
            url: text("url")?.ok_or(BadMessage::NoUrl)?,
            title: text("title")?,
            sections: names.into_iter().flatten().map(|name| CmsSection { name, url: None }).collect(),
            published: text("published")?,
            updated: text("updated")?,
            follow: text("follow")?.map_or(Ok(false), follow)?,
        }))
    }

    /// Each with its line: a body or a bare address on each, or else one JSON document.
    pub fn of_file(text: &str) -> Vec<(usize, Result<Option<Self>, BadMessage>)> {
        if let Ok(whole) = serde_json::from_str::<Value>(text) {
            let bodies = whole.as_array().map_or(std::slice::from_ref(&whole), Vec::as_slice);
            return (1..).zip(bodies.iter().map(Self::of_json)).collect();
        }
        let of_line = |line: &str| match line.starts_with("http") || line.starts_with('/') {
            true => Ok(Some(Self { url: line.into(), ..Self::default() })),
            false => Self::of_body(line),
        };
        let text = text.replace("\r\n", "\n");
        // Files that were joined keep their byte order marks.
        let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
        (1..).zip(lines).filter(|(_, line)| !line.is_empty()).map(|(number, line)| (number, of_line(line))).collect()
    }

    /// For one of the `sites`.
    pub fn announcement<'a>(&self, sites: &[&'a Site], now: Time) -> Result<(&'a Site, Announcement), BadMessage> {
        let (site, url) = story_address(&self.url, sites)?;
        let time = |text: &Option<String>| {
            let Some(text) = text else { return Ok(None) };
            let stated = date::parse(text, site.timezone).filter(|stated| stated.at - now <= FURTHEST_AHEAD);
            stated.map(|stated| stated.moment()).ok_or_else(|| BadMessage::Time(line::head(text, 60).into()))
        };
        let section = |section: &CmsSection| Some(CmsSection { name: tidy(&section.name)?, url: section.url.clone() });
        let announcement = Announcement {
            url,
            received: Some(now),
            title: self.title.as_deref().and_then(tidy),
            sections: self.sections.iter().filter_map(section).take(LABELS_PER_STORY).collect(),
            published: time(&self.published)?,
            updated: time(&self.updated)?,
        };
        Ok((site, announcement))
    }
}

/// A CMS keeps its headlines ready for a web page.
fn tidy(text: &str) -> Option<String> {
    line::title(&line::unescape(text))
}

/// The site that a story's address is on. A path alone will do where there is only one.
pub fn story_address<'a>(typed: &str, sites: &[&'a Site]) -> Result<(&'a Site, Url), BadMessage> {
    let url = match sites {
        _ if typed.len() > LONGEST_URL => Err(format!("it is longer than {LONGEST_URL} bytes")),
        [site] if typed.starts_with('/') => site.url.join(typed).map_err(|error| error.to_string()),
        _ => values::url(typed),
    };
    let mut url = without_login(&url.map_err(BadMessage::Url)?);
    url.set_fragment(None);
    // Sites may share a host, each under a folder of its own.
    let nearness = |site: &&&Site| {
        let folder = site.url.path().trim_end_matches('/');
        (site.watches_host(&url), url.path().starts_with(&format!("{folder}/")).then_some(folder.len()))
    };
    match sites.iter().rev().filter(|site| site.may_visit(&url)).max_by_key(nearness) {
        None => Err(BadMessage::OtherSite(url)),
        Some(site) if site.urls().any(|own| Key::of(own) == Key::of(&url)) => Err(BadMessage::NotAStory(url)),
        Some(site) => Ok((site, url)),
    }
}

impl GhostPost {
    fn message(self) -> Option<Message> {
        let mut sections = Vec::new();
        for GhostTag { name, url } in self.primary_tag.into_iter().chain(self.tags) {
            let url = url.and_then(|url| Url::parse(&url).ok());
            let slug =
                url.as_ref().and_then(|url| url.path().rsplit('/').find(|part| !part.is_empty()).map(Into::into));
            // A tag that begins with # is the newsroom's own, and has no page.
            let section = name.or(slug).filter(|name| !name.starts_with('#')).map(|name| CmsSection { name, url });
            sections.extend(section.filter(|section| !sections.contains(section)));
        }
        let (published, updated) = (self.published_at, self.updated_at);
        let message = Message { url: self.url, title: self.title, sections, published, updated, follow: false };
        (self.status == "published" && !self.email_only).then_some(message)
    }
}
