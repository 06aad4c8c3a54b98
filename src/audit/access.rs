//! Rereads robots.txt, puts answers and page checks before the rules of access, and stores what they learn.

use anyhow::{Result, bail};
use futures_util::future::join_all;
use url::Url;

use super::evidence::{AuditEvidence, Headline};
use super::record::{CheckedStories, CheckedStory, PageRecord};
use super::robots_history;
use super::rules::comparison::Compared;
use super::rules::course::MISSED_FOR;
use super::rules::losses::{NewPage, UsualFeatures};
use super::rules::robots::forbidding;
use super::rules::story::{self, Viewpoint};
use super::rules::{AccessInputs, acceptance, blocked, daily};
use super::state::{AccessSummary, OtherHost, RobotsRead};
use crate::config::Site;
use crate::core::{Incident, Kind, SiteId, Time, Verdict, incident};
use crate::fetch::{Fetcher, Request};
use crate::job::Turn;
use crate::read::robots::{RobotsAnswer, robots_url};
use crate::sources::round::Round;
use crate::store::Store;
use crate::stories::pages::{PageCheck, Purpose};
use crate::stories::rows::{Known, StoryRow};
use crate::stories::rules::outcome::{RecordStep, Work};
use crate::stories::story::{Arrival, Story};
use crate::{freshness, stories};

/// What a round has fetched and found besides its polls.
pub struct RoundFetches<'a> {
    pub robots: &'a [RobotsRead],
    pub checks: &'a [PageCheck],
    pub arrivals: &'a [Story],
}

/// Adds to the round's other `verdicts`, and takes out those that a block explains.
pub fn record<E: From<AuditEvidence>>(
    store: &Store,
    id: SiteId,
    round: &Round,
    fetched: RoundFetches,
    verdicts: &mut Vec<Verdict<E>>,
) -> Result<AccessSummary> {
    let (site, now, open) = (round.site, round.now, store.open_incidents(id)?);
    let inputs =
        AccessInputs { round, robots: fetched.robots, stories: headlines(round, fetched.arrivals), open: &open };
    let mut summary: AccessSummary = store.site_state(id)?;
    blocked::remember(&mut summary, &inputs, now);
    robots_history::keep(store, id, fetched.robots, now)?;
    note_hosts(&mut summary, round, fetched.arrivals);
    record_checks(store, id, round, fetched.checks, &mut summary)?;
    let mut stories = CheckedStories::default();
    let is_blocked = open.iter().any(|incident| incident.kind == Kind::Blocked);
    if is_blocked || store.has_faulty_pages(id, summary.pages_judged.filter(|at| *at <= now))? {
        stories = checked_stories(store, id, site, now)?;
        summary.pages_judged = Some(now);
    }
    let mut own = blocked::judge(&mut summary, &inputs, &stories.judged, now);
    acceptance::mark_accepted(&mut own, &open, &stories, &round.accepted);
    own.extend(changed(store, id, round, fetched.checks, &open)?);
    own.extend(daily::after_accepting(&round.accepted, &open));
    verdicts.extend(own.into_iter().map(Verdict::widen));
    blocked::drop_side_effects(verdicts, &summary);
    store.save_site_state(id, &summary).map(|()| summary)
}

/// In most rounds there is nothing new to rule on.
fn changed(
    store: &Store,
    id: SiteId,
    round: &Round,
    checks: &[PageCheck],
    open: &[Incident<AuditEvidence>],
) -> Result<Option<Verdict<AuditEvidence>>> {
    if checks.is_empty() && incident::find(open, None, Kind::Changed).is_none() {
        return Ok(None);
    }
    let ruling = store.site_state::<UsualFeatures>(id)?.ruling(&round.accepted);
    Ok(Some(Verdict { source: None, kind: Kind::Changed, ruling }))
}

/// Has each room take in a side job's work as it does a round's. The verdicts wait for the next round.
pub fn record_between_rounds(store: &Store, turn: &Turn, work: Work, now: Time) -> Result<()> {
    let round = Round::without_polls(store, turn, now)?;
    let RecordStep::Done(stories) = stories::record::record(store, turn.id, &round, work)? else {
        bail!("pages were asked for between rounds");
    };
    freshness::record::withdraw(store, turn.id, &turn.sources, &stories.news.withdrawn)?;
    let mut summary: AccessSummary = store.site_state(turn.id)?;
    record_checks(store, turn.id, &round, work.checks, &mut summary)?;
    store.save_site_state(turn.id, &summary)
}

fn note_hosts(summary: &mut AccessSummary, round: &Round, arrivals: &[Story]) {
    for newest in arrivals.iter().filter_map(|story| Url::parse(&story.url).ok()) {
        let (since, stories) = summary.other_host.take().map_or((round.now, 0), |run| (run.since, run.stories));
        summary.other_host =
            (!round.site.may_visit(&newest)).then(|| OtherHost { since, stories: stories + 1, newest });
    }
}

fn headlines(round: &Round, arrivals: &[Story]) -> Vec<Headline> {
    let headline = |story: &Story| {
        let url = Url::parse(&story.url).ok().filter(|url| round.site.may_visit(url))?;
        Some(Headline::new(story.id, url, story.title.as_deref(), round.now))
    };
    arrivals.iter().filter_map(headline).collect()
}

/// Stores what the checks have found. One without a result leaves its story's record as it was.
fn record_checks(
    store: &Store,
    site: SiteId,
    round: &Round,
    checks: &[PageCheck],
    summary: &mut AccessSummary,
) -> Result<()> {
    let view = Viewpoint { site: Some(round.site), watched: round.crawlers, now: round.now };
    if checks.is_empty() {
        return Ok(());
    }
    let mut usual: UsualFeatures = store.site_state(site)?;
    for check in checks.iter().filter(|check| check.is_conclusive() && check.target.purpose != Purpose::Whereabouts) {
        let url = &check.target.url;
        let id = match (check.target.story, store.look_up(site, check.target.key)?) {
            (_, Some(Known::Story(id))) | (Some(id), _) => id,
            (None, _) => continue,
        };
        let Some(StoryRow { story, claims }) = store.story_row(id)?.filter(|row| row.story.arrival.is_checked()) else {
            continue;
        };
        let (before, mut found) = (store.page_record(id)?, story::findings(check, story.published, view));
        let headline = story.title.as_deref().filter(|_| claims.is_none_or(|claims| !claims.titled_by_page));
        let case = Compared { story: id, headline, check, before: before.as_ref().map_or(&[], |it| &it.findings) };
        summary.pages.compare(&case, &mut found, view.now);
        found.extend(forbidding(&summary.robots, url, view.watched));
        found.sort_by_key(|finding| finding.fault);
        let record = PageRecord::after(before, url, found, check.page.wordpress, view.now);
        store.save_page_record(site, id, &record)?;
        // What keeps a page out of search is told as that, and explains whatever else it lacks.
        if !record.is_sound() {
            continue;
        }
        let features = usual.pages.features_of(check, headline);
        if check.target.is_first() && story.arrival == Arrival::New {
            let (title, section, author) =
                (story.title.as_deref(), story.section.as_deref(), check.page.author.as_deref());
            usual.pages.take_in(check, headline);
            usual.take_in(NewPage { story: id, url, title, section, author, features }, &round.accepted, view.now);
        } else {
            usual.take_in_again(id, &features);
        }
    }
    store.save_site_state(site, &usual)
}

/// The latest new stories and those that incidents concern, newest first, as they look side by side.
pub fn checked_stories(store: &Store, id: SiteId, site: &Site, now: Time) -> Result<CheckedStories> {
    let mut stories = store.checked_stories(id, now - MISSED_FOR)?;
    story::compare(&mut stories.iter_mut().map(|story| &mut story.page.findings).collect::<Vec<_>>(), Some(site));
    if stories.iter().any(CheckedStory::is_missing) {
        let listed = store.listed_stories(id)?;
        for story in &mut stories {
            // A story that only the CMS has told of was not taken off any list.
            let is_awaited = story.sources.is_empty() && story.page.sound_at.is_none();
            story.unlisted = !listed.contains(&story.id) && !is_awaited;
        }
    }
    Ok(acceptance::set_aside(stories, &store.accepted(id, site)?))
}

/// Beside those of its sources, so that a feed cannot send newsmon to subdomains without end.
const OTHER_ORIGINS: usize = 8;

/// Fetches the files that are due, which in most rounds is none.
pub async fn reread_robots(fetcher: &Fetcher, site: &Site, summary: &AccessSummary, now: Time) -> Vec<RobotsRead> {
    let mut files: Vec<Url> = site.sources.iter().map(|source| robots_url(&source.url)).collect();
    files.sort();
    files.dedup();
    let most = files.len() + OTHER_ORIGINS;
    for page in summary.other_pages() {
        let file = robots_url(page);
        if files.len() < most && !files.contains(&file) && site.may_visit(page) {
            files.push(file);
        }
    }
    files.retain(|file| summary.is_due(file, site.interval, now));
    join_all(files.into_iter().map(|url| async move {
        let answer = RobotsAnswer::of(&fetcher.get(Request::new(&url, Some(site))).await);
        RobotsRead { url, answer }
    }))
    .await
}
