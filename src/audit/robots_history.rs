//! Keeps each version of a site's robots.txt files, from the reads that rounds make anyway.

use std::borrow::Cow;

use anyhow::Result;
use url::Url;

use super::evidence::AuditEvidence;
use super::rules::versions::{
    NamedPage, RobotsCourse, RobotsCourses, RobotsEffect, RobotsNews, SitePages, StoredVersion,
};
use super::state::{AccessSummary, RobotsRead};
use crate::config::Site;
use crate::core::{Ending, Incident, SiteId, Span, Time};
use crate::read::robots::{Difference, Robots, RobotsAnswer};
use crate::store::Store;

/// An unstable incident is resolved within this long of its cause.
const LATELY: Span = Span::hours(3);

/// A change of one file, and what it means for the site.
pub struct RobotsChangeNews {
    pub file: Url,
    pub since: Time,
    pub servers_disagree: bool,
    /// The file now has no rules at all.
    pub is_emptied: bool,
    pub difference: Difference,
    pub effects: Vec<RobotsEffect>,
    /// The sources and stories that the effects are out of.
    pub pages: SitePages,
}

/// For a site's page.
#[derive(Default)]
pub struct RobotsHistory {
    /// By file, and then the oldest first.
    pub versions: Vec<StoredVersion>,
    pub stories: Vec<Url>,
}

pub fn history(store: &Store, id: SiteId) -> Result<RobotsHistory> {
    let stories = store.site_state::<AccessSummary>(id)?.recent.into_iter().map(|story| story.url).collect();
    Ok(RobotsHistory { versions: store.robots_versions(id, Time::default())?, stories })
}

pub fn pages_of(site: &Site, stories: Vec<Url>) -> SitePages {
    let sources = site.sources.iter().map(|source| NamedPage { name: source.name.clone(), url: source.url.clone() });
    SitePages { sources: sources.collect(), stories }
}

/// Absent where the answer says nothing of the file. A refusal may be meant for newsmon alone.
fn rules_in(answer: &RobotsAnswer) -> Option<Cow<'_, Robots>> {
    match answer {
        RobotsAnswer::Rules(rules) => Some(Cow::Borrowed(rules)),
        RobotsAnswer::Unavailable(_) | RobotsAnswer::Missing(Some(401 | 403)) => None,
        RobotsAnswer::Missing(_) => Some(Cow::Owned(Robots::default())),
    }
}

pub(super) fn keep(store: &Store, id: SiteId, reads: &[RobotsRead], now: Time) -> Result<()> {
    for RobotsRead { url, answer } in reads {
        let Some(rules) = rules_in(answer) else { continue };
        let told = store.site_state::<RobotsCourses>(id)?.files.get(url.as_str()).map(|course| course.told);
        store.save_robots(id, url, &rules, told.unwrap_or_else(|| rules.version()), now)?;
    }
    Ok(())
}

impl RobotsChangeNews {
    fn between(before: &StoredVersion, after: &StoredVersion, site: &Site, stories: &[Url]) -> Self {
        let pages = pages_of(site, stories.to_vec()).under(&after.url);
        Self {
            file: after.url.clone(),
            since: after.first_seen,
            servers_disagree: false,
            is_emptied: after.version == Robots::default().version(),
            difference: after.rules.difference_from(&before.rules),
            effects: pages.effects(&before.rules, &after.rules),
            pages,
        }
    }
}

/// Comes after the round's incidents are stored. Returns the changes that no incident's mail tells.
pub fn news(
    store: &Store,
    id: SiteId,
    site: &Site,
    reads: &[RobotsRead],
    may_tell: bool,
    now: Time,
) -> Result<Vec<RobotsChangeNews>> {
    let (mut courses, mut changes): (RobotsCourses, _) = (store.site_state(id)?, Vec::new());
    for RobotsRead { url, answer } in reads {
        let Some(version) = rules_in(answer).map(|rules| rules.version()) else { continue };
        let course = courses.files.entry(url.to_string()).or_insert_with(|| RobotsCourse::beginning_with(version, now));
        let Some(RobotsNews { before, after, since, servers_disagree }) = course.take_in(version, may_tell, now) else {
            continue;
        };
        let RobotsHistory { versions, stories } = history(store, id)?;
        let stored = |version| versions.iter().find(|it| it.url == *url && it.version == version);
        let (Some(before), Some(after)) = (stored(before), stored(after)) else { continue };
        let since = if servers_disagree { after.first_seen } else { since };
        if !store.incidents_since(id, since)?.iter().any(|incident| is_moved_by_rules(incident, since)) {
            changes.push(RobotsChangeNews {
                since,
                servers_disagree,
                ..RobotsChangeNews::between(before, after, site, &stories)
            });
        }
    }
    store.save_site_state(id, &courses)?;
    Ok(changes)
}

/// For the mail of a block that has just begun or ended: the change behind it.
pub fn latest_change(store: &Store, id: SiteId, site: &Site, now: Time) -> Result<Option<RobotsChangeNews>> {
    let RobotsHistory { mut versions, stories } = history(store, id)?;
    versions.retain(|version| now - version.last_seen <= LATELY);
    versions.sort_by_key(|version| (version.url.clone(), version.last_seen));
    let change = versions.windows(2).rfind(|pair| pair[0].url == pair[1].url);
    Ok(change.map(|pair| RobotsChangeNews::between(&pair[0], &pair[1], site, &stories)))
}

/// Whether a block by robots.txt has begun or ended `since` then.
fn is_moved_by_rules(incident: &Incident<AuditEvidence>, since: Time) -> bool {
    let has_ended = incident.ending == Some(Ending::Recovered) || incident.is_improving();
    incident.evidence.is_block_by_rules() && (has_ended || incident.course.reopened.unwrap_or(incident.opened) >= since)
}
