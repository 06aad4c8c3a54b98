//! The rules in robots meta tags and `X-Robots-Tag` headers.

use chrono_tz::Tz;

use super::outline::Outline;
use crate::core::Crawler;
use crate::core::crawler::CRAWLERS;
use crate::read::access::{Directive, Effect, PageAccess};
use crate::read::date;

/// Rules that take a value after a colon, so that their names are not crawlers' names.
const VALUED: [&str; 4] = ["unavailable_after", "max-snippet", "max-image-preview", "max-video-preview"];
const DISPLAY: [&str; 4] = ["noarchive", "nocache", "notranslate", "nosourceinfo"];
const HARMLESS: [&str; 8] = ["all", "index", "follow", "archive", "snippet", "indexifembedded", "noodp", "noydir"];
/// More tags than this on one page add nothing.
const MOST_TAGS: usize = 32;

pub fn read_meta(outline: &Outline, at: usize, zone: Tz, access: &mut PageAccess) {
    let (name, proper) = match outline.attribute(at, "name") {
        Some(name) => (name, true),
        None => (outline.attribute(at, "http-equiv").or(outline.attribute(at, "property")).unwrap_or_default(), false),
    };
    let name = name.trim().to_ascii_lowercase();
    let bare = name.trim_matches(|c: char| !c.is_ascii_alphabetic());
    let works = bare == "robots" || CRAWLERS.iter().any(|crawler| crawler.meta_names.contains(&bare));
    if !works && !matches!(bare, "robot" | "x-robots-tag") && Crawler::named(bare).is_none() {
        return;
    }
    let written = excerpt(outline.raw(at));
    match outline.attribute(at, "content") {
        Some(content) if works && proper && bare == name => {
            let rules = Rules { name: (name != "robots").then_some(name), written, in_header: false, zone };
            rules.read(content, access);
        }
        _ => note_dead_tag(&written, access),
    }
}

pub fn read_header(value: &str, zone: Tz, access: &mut PageAccess) {
    Rules { name: None, written: excerpt(&format!("X-Robots-Tag: {value}")), in_header: true, zone }
        .read(value, access);
}

fn excerpt(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").chars().take(200).collect()
}

fn note_dead_tag(written: &str, access: &mut PageAccess) {
    if access.dead_tags.len() < MOST_TAGS && !access.dead_tags.iter().any(|noted| noted == written) {
        access.dead_tags.push(written.into());
    }
}

/// The list of rules in one tag or header.
struct Rules {
    name: Option<String>,
    written: String,
    in_header: bool,
    zone: Tz,
}

impl Rules {
    fn read(mut self, content: &str, access: &mut PageAccess) {
        let content = content.to_ascii_lowercase();
        let mut parts = content.split([',', ';']).map(str::trim).peekable();
        while let Some(mut part) = parts.next() {
            if self.in_header
                && let Some((name, rest)) = part.split_once(':')
                && !name.trim().contains(' ')
                && !VALUED.contains(&name.trim())
            {
                self.name = Some(name.trim().to_owned()).filter(|name| name != "robots" && name != "*");
                part = rest;
            }
            let (words, value) = part.split_once(':').map_or((part, ""), |(words, value)| (words, value.trim()));
            for word in words.split_whitespace() {
                match (word, value) {
                    ("noindex", _) => self.add(Effect::Noindex, access),
                    ("nofollow", _) => self.add(Effect::Nofollow, access),
                    ("none", _) => {
                        self.add(Effect::Noindex, access);
                        self.add(Effect::Nofollow, access);
                    }
                    ("unavailable_after", written) => {
                        // A comma follows the day of the week.
                        let is_weekday = written.chars().all(|c| c.is_ascii_alphabetic());
                        let written = parts.next_if(|_| is_weekday).unwrap_or(written);
                        match date::parse(&written.to_ascii_uppercase(), self.zone) {
                            Some(end) => self.add(Effect::UnavailableAfter(end.at), access),
                            None => note_dead_tag(&self.written, access),
                        }
                    }
                    ("nosnippet", _) | ("max-snippet", "0") => self.add(Effect::NoSnippet, access),
                    ("noimageindex", _) | ("max-image-preview", "none") => self.add(Effect::NoPreview, access),
                    ("max-video-preview", "0") => self.add(Effect::Display, access),
                    _ if DISPLAY.contains(&word) => self.add(Effect::Display, access),
                    _ if HARMLESS.contains(&word) || VALUED.contains(&word) => {}
                    _ => note_dead_tag(&self.written, access),
                }
            }
        }
    }

    fn add(&self, effect: Effect, access: &mut PageAccess) {
        let directive = Directive { name: self.name.clone(), effect, written: self.written.clone() };
        if access.directives.len() < MOST_TAGS && !access.directives.contains(&directive) {
            access.directives.push(directive);
        }
    }
}
