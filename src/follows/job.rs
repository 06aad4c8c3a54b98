//! The side job that checks followed stories after every round.

use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;
use rustc_hash::FxHashSet;

use super::evidence::{FollowedStories, StoryTrouble};
use super::rules::{Followed, Listing};
use crate::audit::acceptance::is_meant;
use crate::audit::{access, first_check};
use crate::config::{Cause, Scope};
use crate::core::{Channel, Incident, Job, Kind, Ruling, Span, StoryId, Time, Verdict};
use crate::freshness::state::Output;
use crate::job::{Outcome, SideJob, Turn};
use crate::sources::round::Round;
use crate::store::Store;
use crate::stories::pages::{Purpose, Target, check_pages};
use crate::stories::rules::outcome::Work;
use crate::stories::rules::target_of;
use crate::stories::state::StoriesState;
use crate::stories::story::Story;

const AT_ONCE: usize = 4;

#[derive(Default)]
pub struct FollowsJob {
    /// Staff have asked for a check now.
    pub is_asked: bool,
}

impl<E: From<FollowedStories>> SideJob<E> for FollowsJob {
    fn job(&self) -> Job {
        Job::Follows
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async move {
            let (now, is_asked) = (turn.clock.now(), self.is_asked);
            let Some(pages) = turn.stored(move |store, turn| due(store, turn, is_asked, now)).await? else {
                return Ok(None);
            };
            let checks = check_pages(turn, pages, AT_ONCE, Duration::MAX).await;
            let verdict = turn.stored(move |store, turn| {
                store.write(|| {
                    if !checks.is_empty() {
                        access::record_between_rounds(store, turn, Work { checks: &checks, ..Work::default() }, now)?;
                    }
                    judge(store, turn, now)
                })
            });
            Ok(Some(Outcome::of(verdict.await?)))
        })
    }
}

/// The pages to check. Absent when there is nothing to judge either.
fn due(store: &Store, turn: &Turn, is_asked: bool, now: Time) -> Result<Option<Vec<Target>>> {
    let (site, follows) = (turn.site(), store.follows(turn.id)?);
    if follows.is_empty() {
        return Ok(open(store, turn)?.map(|_| Vec::new()));
    } else if Round::without_polls(store, turn, now)?.is_mostly_failing() {
        return Ok(None);
    }
    let (learned, mut pages) = (store.site_state::<StoriesState>(turn.id)?, Vec::new());
    // The round itself checks a new story, and a slow source makes a round of its own.
    let just_now = now - Span::millis(site.interval.as_millis() / 2)..=now;
    for story in follows.iter().filter_map(|follow| follow.story.as_ref()) {
        match store.page_record(story.id)? {
            None => pages.extend(first_check(store, turn, story.id, now)?),
            Some(page) if just_now.contains(&page.checked) && !is_asked => {}
            Some(_) => pages.extend(target_of(story, site, Purpose::Again)),
        }
    }
    pages.retain(|page| !learned.page_rests().holds(&page.url, now));
    Ok(Some(pages))
}

fn open(store: &Store, turn: &Turn) -> Result<Option<Incident<FollowedStories>>> {
    Ok(store.open_incidents(turn.id)?.pop())
}

/// Also ends the follows whose time is up.
fn judge(store: &Store, turn: &Turn, now: Time) -> Result<Option<Verdict<FollowedStories>>> {
    let (id, site, open) = (turn.id, turn.site(), open(store, turn)?);
    let told = open.as_ref().map_or(&[][..], |incident| &incident.evidence.stories);
    let (accepted, allowance) = (store.accepted(id, site)?, store.site_state::<Output>(id)?.allowance);
    let is_accepted = |trouble: &StoryTrouble| {
        let mut own = accepted.iter().filter(|it| it.cause == Cause::Incident(Kind::FollowedStory));
        own.any(|it| it.scope == Scope::Site && it.detail == Some(trouble.name()))
    };
    let listed = store.listed_stories(id)?;
    let (mut stories, mut hit, mut has_recovered) = (Vec::<StoryTrouble>::new(), Vec::new(), false);
    for follow in store.follows(id)? {
        let mut trouble = None;
        if let Some(story) = follow.story.clone() {
            let mut page = store.page_record(story.id)?;
            if let Some(page) = &mut page {
                let scoped: Vec<_> = accepted.iter().filter(|it| it.scope != Scope::Scattered).cloned().collect();
                for finding in std::mem::take(&mut page.findings) {
                    page.findings.extend((!is_meant(store, id, site, &finding, &scoped)?).then_some(finding));
                }
            }
            let told = told.iter().find(|told| told.story.id == Some(story.id)).cloned();
            let followed = Followed { listing: listing(store, turn, &story, &listed)?, story, page, told };
            trouble = followed.trouble(allowance, now);
            has_recovered |= followed.told.is_some() && trouble.is_none();
        }
        match trouble.filter(|trouble| !is_accepted(trouble)) {
            // Two followed addresses may have proved to be one story.
            Some(trouble) if stories.iter().any(|other| other.story.id == trouble.story.id) => {}
            Some(trouble) => {
                hit.extend(follow.story.filter(|story| story.arrival.is_story()).map(|story| story.id));
                stories.push(trouble);
            }
            None if follow.until <= now => store.delete_follow(id, &follow)?,
            None => {}
        }
    }
    let ruling = match stories.iter().map(|trouble| trouble.since).min() {
        Some(since) => Ruling::wrong(since, FollowedStories { stories }).hitting(hit),
        None if has_recovered || open.is_none() => Ruling::Right,
        None => Ruling::Gone,
    };
    Ok(Some(Verdict { source: None, kind: Kind::FollowedStory, ruling }))
}

/// `listed` are the stories that some source lists now.
fn listing(store: &Store, turn: &Turn, story: &Story, listed: &FxHashSet<StoryId>) -> Result<Listing> {
    let sightings = store.sightings_of(story.id)?;
    let mut sources = turn.sources.iter().zip(&turn.site().sources);
    let was_in_sitemap =
        sources.any(|(id, source)| source.channel == Channel::Sitemap && sightings.iter().any(|(by, _)| by == id));
    Ok(if sightings.is_empty() {
        Listing::Never
    } else if was_in_sitemap && !is_listed(store, story, listed)? {
        Listing::Dropped
    } else {
        Listing::Listed
    })
}

/// A source's links may still hold the id of a story that was merged into this one.
fn is_listed(store: &Store, story: &Story, listed: &FxHashSet<StoryId>) -> Result<bool> {
    let twins = store.story_row(story.id)?.and_then(|row| row.claims).map(|claims| claims.twins);
    Ok(twins.iter().flatten().chain([&story.id]).any(|id| listed.contains(id)))
}
