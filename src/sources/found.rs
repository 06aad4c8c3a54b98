//! A site's sources as they are polled and shown: the config's, and those that were found.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use url::Url;

use super::names;
use crate::config::{Config, Discover, Site, Source};
use crate::core::{Channel, Kind, Time};
use crate::store::{self, Store};
use crate::urls::SourceKey;

/// As many as `init` writes sections. Further ones are only suggested, so that a menu of topics
/// cannot multiply the requests that a site gets.
const MOST_WATCHED: usize = 25;

/// Adds the found sources that the site watches, and names its unnamed sections.
pub fn merge(site: &mut Site, learned: &Learned) {
    site.sources.retain(|source| !source.found);
    let most = if site.discover == Discover::Watch { MOST_WATCHED } else { 0 };
    let as_source = |found: &FoundSource| Source {
        channel: found.channel,
        url: found.url.clone(),
        name: found.name.clone().unwrap_or_else(|| names::address(&found.url, &site.url)),
        named: found.name.is_some(),
        found: true,
        stale_after: site.stale_after,
        selector: None,
    };
    let watched: Vec<_> = lacking(site, learned).take(most).map(as_source).collect();
    site.sources.extend(watched);
    site.sources.sort_by_key(|source| source.channel);
    names::give(&mut site.sources, &learned.names);
}

/// The config with each site merged.
pub fn with_found(store: &Store, written: &Config) -> Result<Config> {
    let mut config = written.clone();
    for site in &mut config.sites {
        let learned = store.learned(&site.name).map_err(|error| store::explain(error, &written.database))?;
        merge(site, &learned);
    }
    Ok(config)
}

/// The found sources that a merged site does not watch.
pub fn suggested<'a>(site: &Site, learned: &'a Learned) -> Vec<&'a FoundSource> {
    lacking(site, learned)
        .filter(|found| site.discover != Discover::Off && found.standing == Standing::Offered)
        .collect()
}

fn lacking<'a>(site: &Site, learned: &'a Learned) -> impl Iterator<Item = &'a FoundSource> {
    let is_listed =
        |found: &FoundSource| site.sources.iter().any(|source| SourceKey::of(&source.url) == SourceKey::of(&found.url));
    // The config may have dropped a host since a source was found on it.
    let on_site = learned.found.iter().filter(|found| site.may_visit(&found.url) && !site.ignores(&found.url));
    on_site.filter(move |found| found.standing != Standing::Retired && !is_listed(found))
}

/// Whether trouble that began at `since` may open an incident. Nobody asked for a found source, so it
/// counts only while the site links to it, and its disappearance only once the menu was seen to keep it.
pub fn may_open(learned: &Learned, source: &Source, kind: Kind, since: Time) -> bool {
    let is_wanted = |found: &FoundSource| {
        found.standing == Standing::Offered && (kind != Kind::BrokenSource || found.offered >= since)
    };
    !source.found || learned.found.iter().any(|found| found.url == source.url && is_wanted(found))
}

#[derive(Clone, Debug, Default)]
pub struct Learned {
    /// Oldest first.
    pub found: Vec<FoundSource>,
    pub names: Vec<PageNames>,
}

/// A source that the config lacked when the site was searched.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundSource {
    pub channel: Channel,
    pub url: Url,
    /// The source's text in the menu.
    pub name: Option<String>,
    pub found: Time,
    /// When the site was last seen to link to it.
    pub offered: Time,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The site links to it.
    Offered,
    /// The source has left the menu, but still lists new stories.
    Unlinked,
    Retired,
}

/// What the site calls one of its pages.
#[derive(Clone, Debug)]
pub struct PageNames {
    pub url: Url,
    pub menu_text: Option<String>,
    pub title: Option<String>,
}
