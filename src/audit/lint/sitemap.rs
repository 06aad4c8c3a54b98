//! A sitemap against the protocol, Google's rules for news, and Naver's limits.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::Url;

use super::{CLOCK_SLACK, FaultCounts, NAVER_BYTES, w3c_date};
use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, Span, Time};
use crate::read::body::Body;
use crate::read::xml::{self, TagKind, Tags, XmlTag};
use crate::read::{Document, address};

const NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
const NEWS_NAMESPACE: &str = "http://www.google.com/schemas/sitemap-news/0.9";
const MOST_URLS: usize = 50_000;
const MOST_BYTES: usize = 52_428_800;
const MOST_NEWS: usize = 1000;
const URL_CHARACTERS: usize = 2048;
/// Two days, and the hours that a sitemap made once in a while may lag.
const NEWS_AGE: Span = Span::hours(54);
const NEWS_FIELDS: [&str; 4] = ["name", "language", "publication_date", "title"];
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');

struct Lint {
    faults: FaultCounts,
    now: Time,
    entries: usize,
    news: usize,
}

/// `file` is the address that was asked for.
pub fn sitemap(file: &Url, document: Document, now: Time) -> Vec<Finding> {
    let Ok(Body { text, encoding, bytes, whole, .. }) = Body::of(document) else {
        return vec![Fault::SitemapOverLimit.at(file, Proof::None)];
    };
    let mut lint = Lint { faults: FaultCounts::default(), now, entries: 0, news: 0 };
    if xml::sitemap::is_text(&text) {
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            lint.entries += 1;
            lint.location(line, str::to_owned);
        }
    } else {
        let mut tags = Tags::new(&text);
        lint.xml(&mut tags);
        lint.faults.add_syntax(Fault::SitemapBroken, tags.finish());
    }
    let Lint { mut faults, entries, news, .. } = lint;
    let size = |entries| move || Proof::Size { bytes, entries: Some(entries) };
    if !whole {
        faults.add_proof(Fault::SitemapBroken, || Proof::quote("gzip"));
    }
    if encoding != encoding_rs::UTF_8 && !text.is_ascii() {
        faults.add_proof(Fault::SitemapNotUtf8, || Proof::quote(encoding.name()));
    }
    if entries > MOST_URLS || bytes > MOST_BYTES {
        faults.add_proof(Fault::SitemapOverLimit, size(entries));
    } else if entries == MOST_URLS || bytes >= NAVER_BYTES {
        faults.add_proof(Fault::SitemapOverNaverLimit, size(entries));
    }
    if news > MOST_NEWS {
        faults.add_proof(Fault::NewsOverLimit, size(news));
    }
    faults.findings(file)
}

impl Lint {
    fn xml(&mut self, tags: &mut Tags) {
        let Some(root) = std::iter::from_fn(|| tags.next()).find(|tag| tag.is("urlset") || tag.is("sitemapindex"))
        else {
            return;
        };
        self.namespace(&root, root.prefix(), &root, &[NAMESPACE, "http://www.google.com/schemas/sitemap/0.84"]);
        while let Some(tag) = tags.next() {
            if tag.kind == TagKind::Start && (tag.is("url") || tag.is("sitemap")) {
                self.entries += 1;
                self.entry(tags, &tag, &root);
            }
        }
    }

    /// One that is not declared at all makes the XML itself wrong, except for the root's.
    fn namespace(&mut self, tag: &XmlTag, prefix: &str, root: &XmlTag, proper: &[&str]) {
        let attribute = if prefix.is_empty() { "xmlns".into() } else { format!("xmlns:{prefix}") };
        let declared = tag.attribute(&attribute).or_else(|| root.attribute(&attribute));
        let is_proper = |declared: &str| proper.contains(&&*declared.replacen("https:", "http:", 1));
        if declared.as_deref().map_or(prefix.is_empty(), |declared| !is_proper(declared)) {
            let first = declared.map_or_else(|| format!("<{}>", tag.name), |wrong| format!("{attribute}=\"{wrong}\""));
            let proper = format!("{attribute}=\"{}\"", proper[0]);
            self.faults.add_proof(Fault::SitemapNamespace, || Proof::Rewrite { count: 1, first, proper });
        }
    }

    fn entry(&mut self, tags: &mut Tags, start: &XmlTag, root: &XmlTag) {
        let mut location = Cow::Borrowed("");
        // Which of `NEWS_FIELDS` it has, if it is news.
        let mut news: Option<[bool; 4]> = None;
        let mut published = None;
        while let Some(tag) = tags.next().filter(|tag| tag.name != start.name) {
            let name = tag.local_name();
            if name == "news" && tag.kind != TagKind::End {
                self.namespace(&tag, tag.prefix(), root, &[NEWS_NAMESPACE]);
                news = Some([false; 4]);
            }
            if tag.kind != TagKind::Start || matches!(name, "news" | "publication") {
                continue;
            }
            let value = xml::text(tags.content(&tag, start.name));
            let written = || format!("<{0}>{value}</{0}>", tag.name);
            if let Some((news, field)) = news.as_mut().zip(NEWS_FIELDS.iter().position(|field| *field == name)) {
                news[field] = !value.is_empty();
            }
            match name {
                "loc" if location.is_empty() => location = value,
                "loc" if tag.prefix() == start.prefix() => self.faults.add(Fault::SitemapSeveralLocations, written),
                "lastmod" => _ = self.date(&value, true, written),
                "publication_date" if !value.is_empty() => published = self.date(&value, false, written),
                "language" if !value.is_empty() && !is_news_language(&value) => {
                    self.faults.add(Fault::NewsLanguage, written)
                }
                "priority" if !value.parse().is_ok_and(|priority: f64| (0.0..=1.0).contains(&priority)) => {
                    self.faults.add(Fault::SitemapPriority, written);
                }
                _ => {}
            }
        }
        self.location(&location, |url| format!("<loc>{}</loc>", url.replace('&', "&amp;").replace('\'', "&apos;")));
        let Some(news) = news else { return };
        self.news += 1;
        let missing: Vec<_> = NEWS_FIELDS.iter().zip(news).filter(|(_, has)| !has).map(|(name, _)| *name).collect();
        if !missing.is_empty() {
            self.faults.add(Fault::NewsFieldMissing, || format!("<news:{}> ({location})", missing.join(">, <news:")));
        }
        if published.is_some_and(|latest| self.now - latest > NEWS_AGE) {
            self.faults.add(Fault::OldNews, || location.into());
        }
    }

    fn location(&mut self, location: &str, line: impl Fn(&str) -> String) {
        if !address::is_absolute(location) || Url::parse(location).is_err() || location.len() >= URL_CHARACTERS {
            self.faults.add(Fault::SitemapBadLocation, || line(location));
        } else if let Cow::Owned(_) = Cow::from(utf8_percent_encode(location, UNSAFE)) {
            let proper = Url::parse(location).map(String::from).unwrap_or_default();
            let rewrite = || Proof::Rewrite { count: 1, first: line(location), proper: line(&proper) };
            self.faults.add_proof(Fault::SitemapUnencoded, rewrite);
        }
    }

    /// Returns the latest moment that a sound date can mean. A `lastmod` may be just a year or a month.
    fn date(&mut self, value: &str, may_be_vague: bool, written: impl FnOnce() -> String) -> Option<Time> {
        let padding = match value.len() {
            4 if may_be_vague => "-01-01",
            7 if may_be_vague => "-01",
            _ => "",
        };
        let date = w3c_date(&format!("{value}{padding}"));
        match date {
            None => self.faults.add(Fault::SitemapBadDate, written),
            Some(date) if date.earliest > self.now + CLOCK_SLACK => self.faults.add(Fault::SitemapFutureDate, written),
            Some(_) => {}
        }
        date.map(|date| date.latest)
    }
}

fn is_news_language(code: &str) -> bool {
    let is_plain = (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    // `kr` is a country. As a language it means Kanuri.
    (is_plain && !code.eq_ignore_ascii_case("kr")) || matches!(&*code.to_ascii_lowercase(), "zh-cn" | "zh-tw")
}
