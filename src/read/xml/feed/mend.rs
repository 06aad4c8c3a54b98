//! Mends a feed so that feed-rs reads all of it. As served, one fault costs every entry: a bare `&`, a cut-off end, an
//! empty `<content>` or an `<rss>` with no version. A name beside an address in `<author>` can make feed-rs panic.
//! So each entry keeps only its link, id, title, dates and categories, well-formed and in the feed's own format.

use std::borrow::Cow;
use std::fmt::Write;

use quick_xml::escape::escape;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::read::html::outline::Outline;
use crate::read::listing::Unreadable;
use crate::read::xml::{Faults, TagKind, Tags, XmlTag};
use crate::read::{self, address, limits, line};

#[derive(Default)]
pub struct Mended {
    pub feed: String,
    /// One for each entry.
    pub written: Vec<WrittenLinks>,
    pub faults: Faults,
}

/// What feed-rs does not keep of an entry's links.
#[derive(Default)]
pub struct WrittenLinks {
    /// The link's own spelling.
    pub link: String,
    /// The story behind a redirector, from `feedburner:origLink`.
    pub original: Option<String>,
}

/// The names that feed-rs expects.
struct Dialect {
    start: &'static str,
    end: &'static str,
    entry: &'static str,
    id: &'static str,
    published: &'static str,
}

/// RDF is read as RSS 2.0 too, since feed-rs takes no id or category from it.
const RSS: Dialect = Dialect {
    start: r#"<rss version="2.0"><channel>"#,
    end: "</channel></rss>",
    entry: "item",
    id: "guid",
    published: "pubDate",
};
const ATOM: Dialect = Dialect { start: "<feed>", end: "</feed>", entry: "entry", id: "id", published: "published" };

pub fn xml(text: &str, url: &Url) -> Result<Mended, Unreadable> {
    let mut tags = Tags::new(text);
    let is_root = |tag: &XmlTag| tag.is("rss") || tag.is("rdf") || tag.is("feed");
    let mut next = std::iter::from_fn(|| tags.next()).find(is_root);
    let dialect = if next.as_ref().is_some_and(|root| root.is("feed")) { &ATOM } else { &RSS };
    let mut mended = Mended { feed: dialect.start.into(), ..Mended::default() };
    let mut has_channel = false;
    let mut base = None;
    while let Some(tag) = next {
        if tag.kind == TagKind::Start && (tag.is("item") || tag.is("entry")) {
            let mut entry = EntryMender::new(dialect, &tag, rebased(&tag, base.as_ref(), url));
            next = entry.read(&mut tags, &tag, url);
            limits::check_base(entry.base.as_ref().unwrap_or(url), mended.written.len())?;
            entry.finish(&mut mended);
            limits::check_links(mended.written.len())?;
            continue;
        }
        if is_root(&tag) || tag.is("channel") {
            base = rebased(&tag, base.as_ref(), url);
            limits::check_base(base.as_ref().unwrap_or(url), 1)?;
            has_channel |= tag.is("channel") || tag.is("feed");
            mended.faults.cut_off = tag.kind == TagKind::Start;
        }
        next = tags.next();
    }
    if mended.written.is_empty() && !has_channel {
        return Err(Unreadable::Malformed("the feed has no channel and no entries".into()));
    }
    mended.faults.syntax = tags.finish();
    mended.feed.push_str(dialect.end);
    Ok(mended)
}

fn rebased(tag: &XmlTag, outer: Option<&Url>, url: &Url) -> Option<Url> {
    tag.attribute("xml:base").and_then(|base| outer.unwrap_or(url).join(&base).ok()).or_else(|| outer.cloned())
}

struct EntryMender<'a> {
    dialect: &'static Dialect,
    fields: String,
    /// The names in `fields`. Of two with one name, feed-rs would take the last.
    names: Vec<&'static str>,
    base: Option<Url>,
    written: WrittenLinks,
    /// These three stand in for a missing `<link>`, title or time of publication.
    spare_link: Option<Cow<'a, str>>,
    spare_title: Option<Cow<'a, str>>,
    spare_date: Option<Cow<'a, str>>,
}

impl<'a> EntryMender<'a> {
    fn new(dialect: &'static Dialect, start: &XmlTag<'a>, base: Option<Url>) -> Self {
        Self {
            dialect,
            fields: String::new(),
            names: Vec::new(),
            base,
            written: WrittenLinks::default(),
            spare_link: start.attribute("rdf:about"),
            spare_title: None,
            spare_date: None,
        }
    }

    /// Returns the tag that ended the entry.
    fn read(&mut self, tags: &mut Tags<'a>, start: &XmlTag<'a>, url: &Url) -> Option<XmlTag<'a>> {
        loop {
            let tag = tags.next()?;
            if tag.name == start.name || tag.is("channel") || tag.is("feed") {
                return Some(tag);
            } else if tag.kind != TagKind::End {
                let content = tags.content(&tag, start.name);
                self.field(&tag, content, tag.prefix() == start.prefix(), url);
            }
        }
    }

    /// A field that is not the dialect's `own` is an extension's.
    fn field(&mut self, tag: &XmlTag<'a>, content: &'a str, own: bool, url: &Url) {
        let text = || Some(read::xml::text(content)).filter(|text| !text.is_empty());
        let is_dublin_core = matches!(tag.prefix(), "dc" | "dcterms");
        match tag.local_name().to_ascii_lowercase().as_str() {
            "link" if self.names.contains(&"link") => {}
            "link" => match tag.attribute("href") {
                Some(_) if tag.attribute("rel").is_some_and(|rel| rel != "alternate") => {}
                Some(href) if own && tag.attribute("type").is_none_or(|kind| kind.contains("html")) => {
                    self.base = rebased(tag, self.base.as_ref(), url);
                    self.add("link", Some(href));
                }
                Some(href) => self.spare_link = Some(href),
                None if own => self.add("link", text()),
                None => {}
            },
            "origlink" | "originallink" if self.written.original.is_none() => {
                self.written.original = text().map(Cow::into_owned);
            }
            "guid" | "id" if own => {
                self.add(self.dialect.id, text());
                if tag.attribute("isPermaLink").is_none_or(|value| value != "false") && self.spare_link.is_none() {
                    self.spare_link = text().filter(|id| address::is_absolute(id));
                }
            }
            "title" if own => self.add("title", Some(plain_title(tag, content))),
            "title" if is_dublin_core && self.spare_title.is_none() => self.spare_title = text(),
            "pubdate" | "published" | "issued" => self.add(self.dialect.published, text()),
            "date" | "created" if (own || is_dublin_core) && self.spare_date.is_none() => self.spare_date = text(),
            "updated" | "modified" => self.add("updated", text()),
            "category" | "subject" if own || is_dublin_core => {
                self.add("category", tag.attribute("term").or_else(text))
            }
            _ => {}
        }
    }

    fn add(&mut self, name: &'static str, value: Option<Cow<str>>) {
        let Some(value) = value.filter(|value| !value.trim().is_empty()) else { return };
        if !self.names.contains(&name) {
            self.names.push(name);
        } else if name != "category" {
            return;
        }
        if name == "link" {
            self.written.link = value.to_string();
        }
        // A link that is too long must stay so, to be left out.
        let value = escape(if name == "link" { &value } else { line::head(&value, limits::URL_BYTES) });
        let _ = match (self.dialect.entry, name) {
            ("entry", "link") => write!(self.fields, r#"<link href="{value}"/>"#),
            ("entry", "category") => write!(self.fields, r#"<category term="{value}"/>"#),
            _ => write!(self.fields, "<{name}>{value}</{name}>"),
        };
    }

    fn finish(mut self, mended: &mut Mended) {
        let spares = [
            ("link", self.spare_link.take()),
            ("title", self.spare_title.take()),
            (self.dialect.published, self.spare_date.take()),
        ];
        for (name, value) in spares {
            self.add(name, value);
        }
        let base = self.base.map(|base| format!(r#" xml:base="{}""#, escape(base.as_str()))).unwrap_or_default();
        let _ = write!(mended.feed, "<{0}{base}>{1}</{0}>", self.dialect.entry, self.fields);
        mended.written.push(self.written);
    }
}

fn plain_title<'a>(tag: &XmlTag, content: &'a str) -> Cow<'a, str> {
    let visible = |html: &str| Outline::of(html).map(|outline| outline.text(0)).unwrap_or_default().into();
    match tag.attribute("type").as_deref() {
        Some("html" | "text/html") => visible(&read::xml::text(content)),
        Some("xhtml") => visible(content),
        _ => read::xml::text(content),
    }
}

#[derive(Deserialize)]
struct JsonFeed {
    items: Vec<JsonItem>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct JsonItem {
    id: Value,
    url: Option<String>,
    external_url: Option<String>,
    title: Option<String>,
    date_published: Value,
    date_modified: Value,
    tags: Option<Vec<Value>>,
}

/// Real JSON feeds have numbers where feed-rs expects strings, and no title.
pub fn json(text: &str) -> Result<Mended, Unreadable> {
    let JsonFeed { mut items } = serde_json::from_str(text.trim_start_matches(|c| c != '{'))
        .map_err(|error| Unreadable::Malformed(format!("it is not a JSON Feed (line {})", error.line())))?;
    limits::check_links(items.len())?;
    let mut mended = Mended::default();
    for item in &mut items {
        for field in [&mut item.id, &mut item.date_published, &mut item.date_modified] {
            if !field.is_string() {
                *field = field.as_number().map(ToString::to_string).into();
            }
        }
        if let Some(tags) = &mut item.tags {
            tags.retain(Value::is_string);
        }
        if item.url.is_none() {
            item.url = item.id.as_str().filter(|id| address::is_absolute(id)).map(String::from);
        }
        let link = item.url.as_ref().or(item.external_url.as_ref());
        mended.written.push(WrittenLinks { link: link.cloned().unwrap_or_default(), original: None });
    }
    mended.feed = json!({"version": "https://jsonfeed.org/version/1.1", "title": "", "items": items}).to_string();
    Ok(mended)
}
