//! Keeps each version of a site's robots.txt files, from the reads that rounds make anyway.

use anyhow::Result;
use url::Url;

use super::evidence::AuditEvidence;
use super::rules::versions::{
    NamedPage, RobotsCourse, RobotsCourses, RobotsEffect, RobotsNews, SitePages, StoredVersion,
};
use super::state::{AccessSummary, RobotsRead};
use crate::config::Site;
use crate::core::{Ending, Fault, Incident, SiteId, Time};
use crate::read::robots::{Difference, Robots, RobotsAnswer};
use crate::store::Store;

/// A change of one file, and what it means for the site.
pub struct RobotsChangeNews {
    pub file: Url,
    pub since: Time,
    pub servers_disagree: bool,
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

/// Comes after the round's incidents are stored. Returns the changes that no incident's mail tells.
pub fn record(
    store: &Store,
    id: SiteId,
    site: &Site,
    reads: &[RobotsRead],
    may_tell: bool,
    now: Time,
) -> Result<Vec<RobotsChangeNews>> {
    let (mut courses, mut changes): (RobotsCourses, _) = (store.site_state(id)?, Vec::new());
    for RobotsRead { url, answer } in reads {
        let rules = match answer {
            RobotsAnswer::Rules(rules) => rules,
            // A refusal may be meant for newsmon alone.
            RobotsAnswer::Unavailable(_) | RobotsAnswer::Missing(Some(401 | 403)) => continue,
            RobotsAnswer::Missing(_) => &Robots::default(),
        };
        let version = rules.version();
        let course = courses.files.entry(url.to_string()).or_insert_with(|| RobotsCourse::beginning_with(version, now));
        store.save_robots(id, url, rules, course.told, now)?;
        let Some(news) = course.take_in(version, may_tell, now) else { continue };
        let RobotsHistory { versions, stories } = history(store, id)?;
        let stored = |version| versions.iter().find(|it| it.url == *url && it.version == version);
        let (Some(before), Some(after)) = (stored(news.before), stored(news.after)) else { continue };
        let RobotsNews { servers_disagree, .. } = news;
        let since = if servers_disagree { after.first_seen } else { news.since };
        if store.incidents_since(id, since)?.iter().any(|incident| is_moved_by_rules(incident, since)) {
            continue;
        }
        let pages = pages_of(site, stories).under(url);
        let (difference, effects) = (rules.difference_from(&before.rules), pages.effects(&before.rules, rules));
        changes.push(RobotsChangeNews { file: url.clone(), since, servers_disagree, difference, effects, pages });
    }
    store.save_site_state(id, &courses)?;
    Ok(changes)
}

/// Whether a block by robots.txt has begun or ended `since` then.
fn is_moved_by_rules(incident: &Incident<AuditEvidence>, since: Time) -> bool {
    let AuditEvidence::Blocked(blocked) = &incident.evidence else { return false };
    let has_ended = incident.ending == Some(Ending::Recovered) || incident.is_improving();
    blocked.findings.iter().any(|finding| finding.fault == Fault::Disallowed)
        && (has_ended || incident.course.reopened.unwrap_or(incident.opened) >= since)
}
