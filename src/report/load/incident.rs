//! One outage with the stories that it hit, and the list of incidents.

use std::cmp::Reverse;

use anyhow::Result;

use super::each_story::{StoryRef, details, story_by_url};
use super::loader::SiteLoader;
use super::progress::rows;
use crate::alerts::acceptance;
use crate::alerts::evidence::Incident;
use crate::alerts::store::SiteIncident;
use crate::audit::acceptance::Breadth;
use crate::config::{Config, Site};
use crate::core::periods::lasted;
use crate::core::{Ending, IncidentId, Span, Time};
use crate::document::Audience;
use crate::freshness::evidence::{Missing, Stale};
use crate::report::dashboard::Paging;
use crate::report::dashboard::actions::IncidentActions;
use crate::report::dashboard::incident::IncidentReport;
use crate::report::episode::episodes;
use crate::report::incidents::{IncidentFilter, IncidentRow};
use crate::report::story::StoryDetails;
use crate::store::Store;
use crate::stories::story::Story;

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
    let audience = Audience::of(site, now);
    let (mut actions, site_id) = (IncidentActions::default(), store.site_id(&site.name)?);
    if config.is_editable()
        && let Some(site_id) = site_id
    {
        for incident in incidents.iter().filter(|incident| incident.resolved.is_none()) {
            let found = SiteIncident { site, site_id, incident: incident.clone() };
            actions.offers.push(acceptance::offer(store, &found, Breadth::Shared, now)?);
            actions.narrow_offers.push(acceptance::offer(store, &found, Breadth::OnlyThese, now)?);
        }
        actions.mutes = store.mutes(site_id, now)?;
    }
    let gaps = site_id.map(|site| store.polling_gaps(site)).transpose()?.unwrap_or_default();
    let mut accepted = site_id.map(|site| store.acceptances(site)).transpose()?.unwrap_or_default();
    accepted.retain(|accepted| incidents.iter().any(|incident| accepted.incident == Some(incident.id)));
    Ok(Some(IncidentReport { id, site: &site.name, audience, incidents, gaps, rows, paging, accepted, actions }))
}

pub struct IncidentStories<'a> {
    pub stored: Vec<StoryRef<'a>>,
    /// Those that only the evidence names, since a cache has hidden them from every list.
    pub hidden: Vec<StoryDetails>,
}

pub fn incident_stories<'a>(
    store: &Store,
    config: &'a Config,
    id: IncidentId,
    now: Time,
) -> Result<Option<IncidentStories<'a>>> {
    let Some(Loaded { site, incidents, stories }) = load(store, config, id, now)? else { return Ok(None) };
    let mut hidden = Vec::new();
    for Missing { url, title, since } in incidents.iter().filter_map(|it| it.evidence.stale()).flat_map(Stale::missing)
    {
        if url.parse().map_or(Ok(None), |url| story_by_url(store, config, &url, now))?.is_none() {
            let story = Story { url: url.clone(), title: title.clone(), first_seen: *since, ..Story::default() };
            hidden.push(details(store, site, story, now)?);
        }
    }
    Ok(Some(IncidentStories { stored: stories, hidden }))
}

/// Open ones first, and then the latest. With a `page`, only that page's.
pub fn incident_list<'a>(
    store: &Store,
    sites: &[&'a Site],
    filter: &IncidentFilter,
    page: Option<usize>,
    now: Time,
) -> Result<(Vec<IncidentRow<'a>>, Paging)> {
    let mut rows = Vec::new();
    for &site in sites {
        let Some(id) = store.site_id(&site.name)? else { continue };
        let (from, mutes) =
            (filter.since.map_or(Time::default(), |it| it.time(site.timezone, now)), store.mutes(id, now)?);
        let gaps = store.polling_gaps(id)?;
        for incident in store.incidents_since(id, from)?.into_iter().filter(|it| filter.passes(it, site.timezone, now))
        {
            let is_muted = incident.resolved.is_none() && mutes.iter().any(|mute| mute.covers(&incident, now));
            let lasted = lasted(std::iter::once(&incident), &gaps, now);
            rows.push(IncidentRow { site, incident, is_muted, lasted, affected: 0 });
        }
    }
    rows.sort_by_key(|IncidentRow { incident, .. }| {
        (incident.resolved.is_some(), Reverse((incident.since, incident.id)))
    });
    let paging = Paging::page(page.unwrap_or(1), rows.len());
    if page.is_some() {
        rows = rows.into_iter().skip(paging.skipped).take(Paging::ROWS).collect();
    }
    for site in sites {
        let mut own: Vec<_> = rows.iter_mut().filter(|row| row.site.name == site.name).collect();
        if !own.is_empty() {
            let incidents: Vec<_> = own.iter().map(|row| row.incident.clone()).collect();
            let hits = SiteLoader::of(store, site, now)?.hits(&incidents)?;
            for row in &mut own {
                row.affected = hits.count(std::iter::once(&row.incident));
            }
        }
    }
    Ok((rows, paging))
}

fn load<'a>(store: &Store, config: &'a Config, id: IncidentId, now: Time) -> Result<Option<Loaded<'a>>> {
    let Some(SiteIncident { site, incident, .. }) = store.site_incident(config, id)? else { return Ok(None) };
    let loader = SiteLoader::of(store, site, now)?;
    let mut around: Vec<Incident> = loader.stored(|site| store.incidents_since(site, incident.since - EARLIER))?;
    // What is meant is no part of an outage.
    around.retain(|other| (other.ending == Some(Ending::Accepted)) == (incident.ending == Some(Ending::Accepted)));
    let Some(episode) = episodes(&around).into_iter().find(|episode| episode.has(id)) else { return Ok(None) };
    let incidents: Vec<_> = episode.incidents().cloned().collect();
    let stories = loader.hits(&incidents)?.stories(&incidents).into_iter().map(|id| StoryRef { site, id }).collect();
    Ok(Some(Loaded { site, incidents, stories }))
}
