//! The site or the sources that staff mean by a name or an address.

use anyhow::{Result, bail};
use url::Url;

use crate::config::{Site, Source};
use crate::document::words::t;
use crate::urls::SourceKey;

#[derive(Clone, Copy)]
pub struct SiteOrSource<'a> {
    pub site: &'a Site,
    pub source: Option<&'a Source>,
}

impl<'a> SiteOrSource<'a> {
    /// Never empty. Sites may share a source.
    pub fn find(sites: &'a [Site], typed: &str) -> Result<Vec<Self>> {
        let found = named(sites, typed.trim()).or_else(|_| named(sites, &without_login(typed.trim())))?;
        Ok(found.into_iter().map(|(site, source)| Self { site, source }).collect())
    }

    pub fn name(self) -> &'a str {
        self.source.map_or(&self.site.name, |source| source.url.as_str())
    }
}

/// A URL may be pasted from the config with its `user:password@`, which is no part of its name and must
/// not be repeated. This goes by the text, since a password is just what makes a URL unreadable.
fn without_login(typed: &str) -> String {
    let (scheme, rest) = typed.split_at(typed.find("://").map_or(0, |at| at + 3));
    let is_login = |before: &str| before.split('/').next().is_some_and(|start| start.contains(':') || start == before);
    match rest.rsplit_once('@') {
        Some((before, after)) if is_login(before) => format!("{scheme}{after}"),
        _ => typed.into(),
    }
}

/// A site by its name; else sources by URL or path; else a site by its URL.
fn named<'a>(sites: &'a [Site], what: &str) -> Result<Vec<(&'a Site, Option<&'a Source>)>> {
    if let Some(site) = sites.iter().find(|site| site.name == what) {
        return Ok(vec![(site, None)]);
    }
    let spellings = |site: &Site| [site.url.join(what), Url::parse(&format!("https://{what}"))];
    let is = |site: &Site, url: &Url| {
        spellings(site).iter().flatten().any(|typed| typed == url || SourceKey::of(typed) == SourceKey::of(url))
    };
    let sources = sites.iter().flat_map(|site| site.sources.iter().map(move |source| (site, source)));
    let mut found: Vec<_> =
        sources.filter(|(site, source)| is(site, &source.url)).map(|(site, source)| (site, Some(source))).collect();
    // A page and its mobile twin share a key.
    let exact = |(site, source): &(&Site, Option<&Source>)| {
        source.is_some_and(|source| site.url.join(what).as_ref() == Ok(&source.url))
    };
    if found.iter().any(exact) {
        found.retain(exact);
    }
    if found.is_empty() {
        found.extend(sites.iter().filter(|site| is(site, &site.url)).map(|site| (site, None)));
    }
    if found.is_empty() || what.is_empty() {
        let names: Vec<_> = sites.iter().take(10).map(|site| site.name.as_str()).collect();
        let language = sites.first().map(|site| site.language).unwrap_or_default();
        bail!(t!(language, "staff-no-subject", what = format!("{what:?}"), names = names.join(", ")));
    }
    Ok(found)
}
