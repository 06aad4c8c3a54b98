//! Rewrites a feed as it is served into one that feed-rs reads without fail: well-formed, UTF-8, and
//! with only the fields that are used. Bodies and authors, the bulk of a feed and the cause of its
//! parser's panics, are left out.

use std::borrow::Cow;
use std::fmt::Write;

use quick_xml::escape::escape;
use serde_json::{Value, json};
use url::Url;

use crate::read::html::outline::Outline;
use crate::read::listing::Unreadable;
use crate::read::xml::{Faults, Kind, Tag, Tags};
use crate::read::{self, address, limits, line};

/// More categories than this on one entry are keywords, not desks.
const LABELS: usize = 20;

#[derive(Default)]
pub struct Repaired<'a> {
    pub feed: String,
    /// One for each entry.
    pub kept: Vec<Kept<'a>>,
    pub faults: Faults,
}

/// What is kept from feed-rs, which respells URLs and cannot tell a bare date from midnight.
#[derive(Default)]
pub struct Kept<'a> {
    pub link: Option<Cow<'a, str>>,
    /// The story behind a redirector.
    pub original: Option<Cow<'a, str>>,
    pub base: Option<Url>,
    pub published: Option<Cow<'a, str>>,
    pub updated: Option<Cow<'a, str>>,
}

#[derive(Default)]
struct Entry<'a> {
    kept: Kept<'a>,
    /// What serves as the link when there is no proper one.
    spare_link: Option<Cow<'a, str>>,
    id: Option<Cow<'a, str>>,
    title: Option<String>,
    /// `dc:date`, which is the publication time only when nothing else is.
    date: Option<Cow<'a, str>>,
    labels: Vec<String>,
}

/// Every XML dialect comes out as Atom.
pub fn xml<'a>(text: &'a str, url: &Url) -> Result<Repaired<'a>, Unreadable> {
    let mut repaired = Repaired { feed: "<feed>".into(), ..Repaired::default() };
    let mut tags = Tags::new(text);
    let (mut has_channel, mut closed, mut base) = (false, false, None);
    let mut next = tags.next();
    while let Some(tag) = next {
        if tag.kind == Kind::Start && (tag.is("item") || tag.is("entry")) {
            let mut entry = Entry::default();
            entry.kept.base = rebased(&tag, base.as_ref(), url);
            next = entry.read(&mut tags, &tag, url);
            limits::check_base(entry.kept.base.as_ref().unwrap_or(url), repaired.kept.len())?;
            entry.write(&mut repaired);
            limits::check_links(repaired.kept.len())?;
            continue;
        }
        let is_channel = tag.is("channel") || tag.is("feed");
        if is_channel || tag.is("rss") || tag.is("rdf") {
            base = rebased(&tag, base.as_ref(), url);
            limits::check_base(base.as_ref().unwrap_or(url), 1)?;
            has_channel |= is_channel;
            closed = tag.kind != Kind::Start;
        }
        next = tags.next();
    }
    if repaired.kept.is_empty() && !has_channel {
        return Err(Unreadable::Malformed("the feed has no channel and no entries".into()));
    }
    repaired.faults.cut_off = !closed;
    repaired.faults.syntax = tags.finish();
    repaired.feed.push_str("</feed>");
    Ok(repaired)
}

fn seen(html: &str) -> String {
    Outline::of(html).map(|outline| outline.text(0)).unwrap_or_default()
}

fn rebased(tag: &Tag, outer: Option<&Url>, url: &Url) -> Option<Url> {
    tag.attribute("xml:base").and_then(|base| outer.unwrap_or(url).join(&base).ok()).or_else(|| outer.cloned())
}

impl<'a> Entry<'a> {
    /// Returns the tag that ended the entry.
    fn read(&mut self, tags: &mut Tags<'a>, start: &Tag<'a>, url: &Url) -> Option<Tag<'a>> {
        self.spare_link = start.attribute("rdf:about");
        loop {
            let tag = tags.next()?;
            if tag.name == start.name || tag.is("channel") || tag.is("feed") {
                return Some(tag);
            } else if tag.kind != Kind::End {
                let content = tags.content(&tag, start.name);
                self.field(&tag, content, tag.prefix() == start.prefix(), url);
            }
        }
    }

    /// A field that is not the dialect's `own` is an extension's.
    fn field(&mut self, tag: &Tag<'a>, content: &'a str, own: bool, url: &Url) {
        let text = || Some(read::xml::text(content)).filter(|text| !text.is_empty());
        let fill = |field: &mut Option<Cow<'a, str>>| *field = field.take().or_else(text);
        let dublin = matches!(tag.prefix(), "dc" | "dcterms");
        match tag.local_name().to_ascii_lowercase().as_str() {
            "link" => match tag.attribute("href") {
                Some(_) if tag.attribute("rel").is_some_and(|rel| rel != "alternate") => {}
                Some(_) if self.kept.link.is_some() => {}
                Some(href) if own && tag.attribute("type").is_none_or(|kind| kind.contains("html")) => {
                    self.kept.base = rebased(tag, self.kept.base.as_ref(), url);
                    self.kept.link = Some(href);
                }
                Some(href) => self.spare_link = Some(href),
                None if own => fill(&mut self.kept.link),
                None => {}
            },
            "origlink" | "originallink" => fill(&mut self.kept.original),
            "guid" | "id" if own => {
                fill(&mut self.id);
                if tag.attribute("isPermaLink").is_none_or(|value| value != "false") && self.spare_link.is_none() {
                    self.spare_link = self.id.clone().filter(|id| address::is_absolute(id));
                }
            }
            "title" if own || (dublin && self.title.is_none()) => {
                self.title = line::title(&match tag.attribute("type").as_deref() {
                    Some("html" | "text/html") => seen(&read::xml::text(content)).into(),
                    Some("xhtml") => seen(content).into(),
                    _ => read::xml::text(content),
                });
            }
            "pubdate" | "published" | "issued" => fill(&mut self.kept.published),
            "date" | "created" if own || dublin => fill(&mut self.date),
            "updated" | "modified" => fill(&mut self.kept.updated),
            "category" | "subject" if (own || dublin) && self.labels.len() < LABELS => {
                self.labels.extend(tag.attribute("term").or_else(text).and_then(|label| line::title(&label)));
            }
            _ => {}
        }
    }

    fn write(mut self, repaired: &mut Repaired<'a>) {
        let fields = [("id", &self.id), ("title", &self.title.map(Cow::Owned))];
        let feed = &mut repaired.feed;
        feed.push_str("<entry>");
        for (name, value) in fields {
            if let Some(value) = value {
                let _ = write!(feed, "<{name}>{}</{name}>", escape(line::head(value, limits::URL_BYTES)));
            }
        }
        for label in &self.labels {
            let _ = write!(feed, r#"<category term="{}"/>"#, escape(label));
        }
        feed.push_str("</entry>");
        self.kept.link = self.kept.link.or(self.spare_link);
        self.kept.published = self.kept.published.or(self.date);
        repaired.kept.push(self.kept);
    }
}

/// Real JSON feeds have numbers for ids and nulls for titles, either of which would fail the whole feed.
pub fn json(text: &str) -> Result<Repaired<'static>, Unreadable> {
    #[derive(serde::Deserialize)]
    struct Feed {
        items: Vec<Item>,
    }
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Item {
        id: Value,
        url: Option<String>,
        external_url: Option<String>,
        title: Option<String>,
        date_published: Value,
        date_modified: Value,
        tags: Option<Vec<Value>>,
    }
    let feed: Feed = serde_json::from_str(text.trim_start_matches(|c| c != '{'))
        .map_err(|error| Unreadable::Malformed(format!("it is not a JSON Feed (line {})", error.line())))?;
    limits::check_links(feed.items.len())?;
    let word = |value: &Value| value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string));
    let mut repaired = Repaired::default();
    let mut items = Vec::new();
    for item in feed.items {
        let id = word(&item.id).unwrap_or_default();
        let link = item.url.or_else(|| address::is_absolute(&id).then(|| id.clone())).or(item.external_url);
        let [published, updated] = [&item.date_published, &item.date_modified].map(|date| word(date).map(Cow::Owned));
        repaired.kept.push(Kept { link: link.map(Cow::Owned), published, updated, ..Kept::default() });
        let tags: Vec<_> =
            item.tags.iter().flatten().filter_map(|tag| line::title(tag.as_str()?)).take(LABELS).collect();
        items.push(json!({
            "id": id,
            "title": item.title.as_deref().and_then(line::title),
            "tags": tags,
        }));
    }
    repaired.feed = json!({"version": "https://jsonfeed.org/version/1.1", "title": "", "items": items}).to_string();
    Ok(repaired)
}
