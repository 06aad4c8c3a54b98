//! Puts what the other rooms could not see before the rules.

use anyhow::Result;

use super::evidence::{CannotCheck, PathStep, Unseen, WhyUnseen};
use super::rules::{self, UnseenPages};
use crate::audit::state::AccessSummary;
use crate::config::Config;
use crate::core::{Incident, Job, Kind, SiteId, Verdict};
use crate::engines::state::ConsoleState;
use crate::sources::round::Round;
use crate::store::Store;
use crate::stories::state::StoriesState;

/// The other rooms as this round has left them.
pub struct Rooms<'a> {
    pub stories: &'a StoriesState,
    pub access: &'a AccessSummary,
}

pub fn judge(
    store: &Store,
    id: SiteId,
    config: &Config,
    round: &Round,
    rooms: Rooms,
) -> Result<Option<Verdict<CannotCheck>>> {
    let open: Option<Incident<CannotCheck>> = store.open_incidents(id)?.pop();
    // The sources' own incidents tell of a firewall before the whole site.
    if round.is_mostly_failing() {
        return Ok(None);
    }
    let told = || open.iter().flat_map(|incident| &incident.evidence.causes);
    let told_of_pages = told().find(|cause| matches!(cause.why, WhyUnseen::Pages { .. }));
    let mut causes = Vec::new();
    match rules::pages(rooms.stories, told_of_pages.is_some(), round.now) {
        Some(UnseenPages { since, cause, stories, newest }) => {
            let newest = store.story(newest)?.map(|story| story.url).unwrap_or_default();
            causes.push(Unseen { since, why: WhyUnseen::Pages { cause, stories, newest } });
        }
        // Stories leave the queue by age too, so it takes a check that got through.
        None => causes.extend(told_of_pages.filter(|_| rooms.stories.no_result().is_some()).cloned()),
    }
    causes.extend(rules::other_host(rooms.access, round));
    causes.extend(rules::robots(rooms.access, round.now));
    let is_new_hour = round.earlier.last.is_none_or(|last| last.hour() != round.now.hour());
    if is_new_hour || told().any(|cause| cause.why.step() != PathStep::Page) {
        causes.extend(of_services(store, id, config, round)?);
    }
    Ok(match causes.iter().map(|cause| cause.since).min() {
        Some(since) => Some(Verdict::wrong(None, Kind::CannotCheck, since, CannotCheck { causes })),
        None => open.map(|_| Verdict::right(None, Kind::CannotCheck)),
    })
}

fn of_services(store: &Store, id: SiteId, config: &Config, Round { site, now, .. }: &Round) -> Result<Vec<Unseen>> {
    let (mut causes, mut jobs) = (Vec::new(), Vec::new());
    if site.cms.is_set() {
        causes.extend(store.cms_health(id, site, *now)?.trouble.and_then(|trouble| rules::cms(trouble, *now)));
    }
    if !site.access_logs.is_empty() {
        causes.extend(rules::logs(store.log_health(id, &site.access_logs, *now, *now)?, *now));
        jobs.push(Job::Logs);
    }
    if config.search_console.is_some() {
        causes.extend(store.site_state::<ConsoleState>(id)?.trouble.and_then(|it| rules::search_console(it, *now)));
        jobs.push(Job::SearchConsole);
    }
    let failures = store.job_failures(id)?.into_iter().filter(|failure| jobs.contains(&failure.job));
    causes.extend(failures.filter_map(|failure| rules::job(failure, *now)));
    Ok(causes)
}
