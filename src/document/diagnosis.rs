//! An incident in words that an editor can forward to the CMS vendor.

#[cfg(test)]
mod tests;

use super::words::{span, t};
use crate::config::Site;
use crate::core::{Answer, Language, Time, Zone, plain};

/// Plain text throughout, and not yet cleaned or escaped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// What is wrong, in one sentence that does not name the source: "Answers 503 …".
    pub summary: String,
    pub evidence: Vec<String>,
    /// Headlines that it concerns.
    pub stories: Vec<Mention>,
    /// The likely cause, and what to do about it.
    pub cause: String,
    /// Shell lines that reproduce it.
    pub checks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub title: String,
    pub url: String,
    /// Such as how long it has waited.
    pub note: String,
}

/// Who reads a diagnosis, and when.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    pub language: Language,
    pub zone: Zone,
    pub site_url: &'a str,
    pub now: Time,
}

impl<'a> Audience<'a> {
    pub fn of(site: &'a Site, now: Time) -> Self {
        Self { language: site.language, zone: site.zone(now), site_url: site.url.as_str(), now }
    }
}

/// The status, the address connected to, any redirects, and the cache headers.
pub fn describe(answer: Option<&Answer>, language: Language) -> Vec<String> {
    let Some(answer) = answer else { return Vec::new() };
    let (status, time) = (answer.status, span(language, answer.elapsed));
    let mut lines = vec![match answer.address {
        Some(address) => t!(language, "answer-from", status = status, time = time, address = address.to_string()),
        None => t!(language, "answer", status = status, time = time),
    }];
    if let Some(hop) = answer.redirects.last() {
        lines.push(t!(language, "answer-redirected", status = hop.status, url = hop.to.as_str()));
    }
    let headers: Vec<_> = answer.cache.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    if !headers.is_empty() {
        lines.push(t!(language, "answer-cache", headers = headers.join("; ")));
    }
    lines
}

/// A line that fetches `url` and shows its headers. Without `--compressed` it would meet another
/// cache entry than newsmon did.
pub fn curl_headers(options: &[&str], url: &str) -> String {
    curl(&[&["-sSL", "--compressed", "-D", "-", "-o", "/dev/null"], options, &[url]].concat())
}

/// A `curl` line with each word quoted for a POSIX shell. `--globoff` keeps brackets in a URL as they are.
pub fn curl(words: &[&str]) -> String {
    std::iter::once("curl --globoff".into())
        .chain(words.iter().map(|word| shell_word(word)))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn shell_word(word: &str) -> String {
    let word = plain::clean(word);
    let bare = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_/.".contains(c));
    if bare { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
