//! "This is meant": one cause within one scope, from `alerts.accept` or from `newsmon accept`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::table::{Field, Parsed, Result, Table};
use super::{sections, site, values};
use crate::core::{Fault, Kind, Time};
use crate::urls::{SourceKey, decoded};

/// Those that staff make are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acceptance {
    pub cause: Cause,
    /// The one crawler that it concerns. Absent for all.
    pub agent: Option<String>,
    /// What tells this from others of its cause, such as a status, a host or a rule. Absent for any.
    pub detail: Option<String>,
    pub scope: Scope,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A finding's code or cause.
    Finding(String),
    /// For the kinds that rest on no finding.
    Incident(Kind),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// As a bare code in the config: the audit's findings and a story here and there, but never a source or a long run.
    Scattered,
    Site,
    /// A decoded path that ends with a slash.
    Folder(String),
    Section(String),
    Pages(BTreeMap<SourceKey, String>),
    /// Trouble of the whole site that had begun by then, and no later one.
    BegunBy(Time),
}

impl Acceptance {
    pub fn names(&self, fault: Fault) -> bool {
        matches!(&self.cause, Cause::Finding(name) if fault.is_called(name))
    }
}

impl Scope {
    pub fn pages<'a>(urls: impl IntoIterator<Item = &'a Url>) -> Self {
        Self::Pages(urls.into_iter().map(|url| (SourceKey::of(url), url.to_string())).collect())
    }

    /// `sections` are those that the page is or belongs to.
    pub fn holds(&self, url: &Url, sections: &[String]) -> bool {
        match self {
            Self::Scattered | Self::BegunBy(_) => false,
            Self::Site => true,
            Self::Folder(folder) => format!("{}/", decoded(url.path())).starts_with(folder),
            Self::Section(name) => sections.iter().any(|section| values::folded(section) == values::folded(name)),
            Self::Pages(pages) => pages.contains_key(&SourceKey::of(url)),
        }
    }
}

/// The entries of `alerts.accept`, with paths on the site at `base`.
pub(super) fn list(accept: Field, base: &Url) -> Result<Vec<Acceptance>> {
    let mut all = Vec::new();
    for item in accept.items() {
        let (names, scope) = if item.is_text() {
            (item.words(values::finding_name)?, Scope::Scattered)
        } else {
            let table = item.table(&sections::ACCEPT)?;
            let code = table.get("code").ok_or_else(|| item.mistake("this entry needs a `code`, like noindex"))?;
            (code.words(values::finding_name)?, scope(item, &table, base)?)
        };
        let accept = |name| Acceptance { cause: Cause::Finding(name), agent: None, detail: None, scope: scope.clone() };
        all.extend(names.into_iter().map(accept));
    }
    Ok(all)
}

fn scope(item: Field, table: &Table, base: &Url) -> Result<Scope> {
    let under = table.read("under", |text| folder(text, base))?;
    let section = table.read("section", values::text)?.map(Scope::Section);
    let url = table.read("url", |text| site::resolve(text, base))?.map(|url| Scope::pages([&url]));
    let mut given = [under, section, url].into_iter().flatten();
    match (given.next(), given.next()) {
        (scope, None) => Ok(scope.unwrap_or(Scope::Scattered)),
        _ => Err(item.mistake("give one of `under`, `section` and `url`; for more, write an entry for each")),
    }
}

fn folder(text: &str, base: &Url) -> Parsed<Scope> {
    let url = site::resolve(text.trim_end_matches('*'), base)?;
    if url.query().is_some() || url.path().contains('*') {
        return Err("write a folder alone, like /sponsored/; for one page use `url`".into());
    }
    Ok(Scope::Folder(format!("{}/", decoded(url.path()).trim_end_matches('/'))))
}
