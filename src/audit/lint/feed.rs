//! A feed's syntax, links and dates.

use chrono::DateTime;
use url::Url;

use super::{CLOCK_SLACK, FaultCounts, NAVER_BYTES, w3c_date};
use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, Time};
use crate::read::body::Body;
use crate::read::xml::{self, TagKind, Tags, XmlTag};
use crate::read::{Document, address};

/// `file` is the address that was asked for.
pub fn feed(file: &Url, document: Document, now: Time) -> Vec<Finding> {
    let text = Body::of(document).map(|body| body.text).unwrap_or_default();
    let mut faults = FaultCounts::default();
    if document.body.len() >= NAVER_BYTES {
        faults.add_proof(Fault::FeedOverNaverLimit, || Proof::Size { bytes: document.body.len(), entries: None });
    }
    if text.trim_start().starts_with('{') {
        if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(&text) {
            faults.add_proof(Fault::FeedBroken, || Proof::quote(error));
        }
        return faults.findings(file);
    }
    let mut tags = Tags::new(&text);
    while let Some(tag) = tags.next() {
        if tag.kind == TagKind::Start && (tag.is("item") || tag.is("entry")) {
            entry(&mut tags, &tag, now, &mut faults);
        }
    }
    faults.add_syntax(Fault::FeedBroken, tags.finish());
    faults.findings(file)
}

fn entry(tags: &mut Tags, start: &XmlTag, now: Time, faults: &mut FaultCounts) {
    let mut linked = false;
    let mut dated = false;
    let mut title = None;
    let mut link = None;
    while let Some(tag) = tags.next().filter(|tag| tag.name != start.name) {
        // Atom allows relative links.
        linked |= tag.is("link") && tag.attribute("href").is_some_and(|href| !href.is_empty());
        if tag.kind != TagKind::Start {
            continue;
        }
        let value = xml::text(tags.content(&tag, start.name));
        match &*tag.local_name().to_ascii_lowercase() {
            "title" => title = Some(value),
            "link" | "guid" | "id" if address::is_absolute(&value) => linked = true,
            "link" => link = Some(format!("<link>{value}</link>")),
            "pubdate" | "published" | "updated" | "date" | "issued" | "modified" if !value.is_empty() => {
                dated = true;
                let written = || format!("<{0}>{value}</{0}>", tag.name);
                match rfc822_date(&value).or(w3c_date(&value).map(|date| date.earliest)) {
                    None => faults.add(Fault::FeedBadDate, written),
                    Some(at) if at > now + CLOCK_SLACK => faults.add(Fault::FeedFutureDate, written),
                    Some(_) => {}
                }
            }
            _ => {}
        }
    }
    let title = || format!("<title>{}</title>", title.as_deref().unwrap_or_default());
    if !linked {
        faults.add(Fault::FeedBadLink, || link.unwrap_or_else(title));
    }
    if !dated {
        faults.add(Fault::FeedNoDate, title);
    }
}

fn rfc822_date(text: &str) -> Option<Time> {
    DateTime::parse_from_rfc2822(&text.replace("UTC", "GMT")).ok().map(Time::from)
}
