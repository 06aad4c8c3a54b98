//! One outage, with the stories that it hit.

use anyhow::Result;

use super::each_story::StoryRef;
use super::loader::SiteLoader;
use super::progress::rows;
use crate::alerts::evidence::Incident;
use crate::config::{Config, Site};
use crate::core::{IncidentId, Span, Time};
use crate::document::Audience;
use crate::report::dashboard::Paging;
use crate::report::dashboard::incident::IncidentReport;
use crate::report::episode::episodes;
use crate::store::Store;

/// Other sources may have failed and recovered a little before this one began to.
const EARLIER: Span = Span::days(1);

struct Loaded<'a> {
    site: &'a Site,
    incidents: Vec<Incident>,
    /// Oldest first, so that a page keeps its rows while the list grows.
    stories: Vec<StoryRef<'a>>,
}

/// Absent once the incident is pruned, or its site has left the config.
pub fn incident<'a>(
    store: &Store,
    config: &'a Config,
    id: IncidentId,
    page: usize,
    now: Time,
) -> Result<Option<IncidentReport<'a>>> {
    let Some(Loaded { site, incidents, stories }) = load(store, config, id, now)? else { return Ok(None) };
    let paging = Paging::page(page, stories.len());
    let rows = rows(store, paging.part_of(&stories), now)?;
    let audience = Audience { language: config.language, zone: site.timezone, site_url: site.url.as_str(), now };
    Ok(Some(IncidentReport { id, site: &site.name, audience, incidents, rows, paging }))
}

pub fn incident_stories<'a>(
    store: &Store,
    config: &'a Config,
    id: IncidentId,
    now: Time,
) -> Result<Option<Vec<StoryRef<'a>>>> {
    Ok(load(store, config, id, now)?.map(|loaded| loaded.stories))
}

fn load<'a>(store: &Store, config: &'a Config, id: IncidentId, now: Time) -> Result<Option<Loaded<'a>>> {
    let Some((name, since)) = store.incident_place(id)? else { return Ok(None) };
    let Some(site) = config.sites.iter().find(|site| site.name == name) else { return Ok(None) };
    let loader = SiteLoader::of(store, site, now)?;
    let around = loader.stored(|site| store.incidents_since(site, since - EARLIER))?;
    let Some(episode) = episodes(&around).into_iter().find(|episode| episode.has(id)) else { return Ok(None) };
    let incidents: Vec<_> = episode.incidents().cloned().collect();
    let stories = loader.hits(&incidents)?.stories(&incidents).into_iter().map(|id| StoryRef { site, id }).collect();
    Ok(Some(Loaded { site, incidents, stories }))
}
