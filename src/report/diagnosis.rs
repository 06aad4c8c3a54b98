//! An incident in words that an editor can forward to the CMS vendor.

use chrono_tz::Tz;

use crate::model::incident::Incident;
use crate::model::{Language, Time};

/// Plain text throughout, and not yet cleaned or escaped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// What is wrong, in one sentence that does not name the source: "Answers 503 …".
    pub summary: String,
    pub evidence: Vec<String>,
    /// Headlines that it concerns.
    pub articles: Vec<Mention>,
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

/// Who is told, and when.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub language: Language,
    pub zone: Tz,
    pub site_url: &'a str,
    pub now: Time,
}

pub fn diagnose(incident: &Incident, _setting: Setting) -> Diagnosis {
    Diagnosis { summary: incident.kind.name().into(), ..Diagnosis::default() }
}

/// A `curl` line with each word quoted for a POSIX shell.
pub fn curl(words: &[&str]) -> String {
    let quoted = words.iter().map(|word| {
        let word = super::terminal::clean(word);
        let bare = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_/.".contains(c));
        if bare { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    });
    std::iter::once("curl".into()).chain(quoted).collect::<Vec<_>>().join(" ")
}
