//! The side job that fetches stories' pages again, samples earlier ones, and rules on what they show.

use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;

use super::auditor::AT_ONCE;
use super::evidence::{AuditEvidence, FaultyStories};
use super::record::CheckedStories;
use super::rules::acceptance;
use super::rules::course::{self, CourseInputs, StoriesTrouble};
use super::rules::rechecks::{self, BUDGET, INQUIRY};
use super::rules::symptoms::SECOND_CHECK;
use super::state::RecheckState;
use super::{access, other_addresses};
use crate::config::Acceptance;
use crate::core::{Incident, Job, Kind, Ruling, StoryId, Time, Verdict};
use crate::freshness::state::Output;
use crate::job::{Outcome, SideJob, Turn};
use crate::sources::round::Round;
use crate::store::Store;
use crate::stories;
use crate::stories::pages::{PageCheck, Purpose, Target, check_pages};
use crate::stories::rules::outcome::Work;
use crate::stories::state::StoriesState;

#[derive(Default)]
pub struct Rechecks {
    /// Pages that staff have asked to have checked now.
    pub asked: Vec<Target>,
}

impl<E: From<AuditEvidence>> SideJob<E> for Rechecks {
    fn job(&self) -> Job {
        Job::Rechecks
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async move {
            let (now, asked) = (turn.clock.now(), self.asked.clone());
            let Some(work) = turn.stored(move |store, turn| RecheckTurn::due(store, turn, asked, now)).await? else {
                return Ok(None);
            };
            Ok(Some(Outcome::of(work.run(turn).await?)))
        })
    }
}

/// One turn.
struct RecheckTurn {
    now: Time,
    state: RecheckState,
    learned: StoriesState,
    stories: CheckedStories,
    accepted: Vec<Acceptance>,
    /// What staff have asked for, or else new stories that rounds had no time or no budget for.
    unchecked: Vec<Target>,
    is_sample_due: bool,
    /// A page has answered 429 with `Retry-After`, so this turn fetches no more.
    is_throttled: bool,
}

impl RecheckTurn {
    fn due(store: &Store, turn: &Turn, asked: Vec<Target>, now: Time) -> Result<Option<Self>> {
        let Some(began) = store.round_times(turn.id)?.first.filter(|began| *began != now || !asked.is_empty()) else {
            return Ok(None);
        };
        let (site, state) = (turn.site(), store.site_state::<RecheckState>(turn.id)?);
        let learned: StoriesState = store.site_state(turn.id)?;
        let mut unchecked = Vec::new();
        for id in stories::rules::left_over(&learned, SECOND_CHECK, now).take(BUDGET) {
            unchecked.extend(first_check(store, turn, id, now)?);
        }
        let is_sample_due = rechecks::is_sample_due(&state, site, began, learned.addresses_changed(), now);
        let is_due = state.waiting
            || is_sample_due
            || other_addresses::is_due(&state, &learned, now)
            || !unchecked.is_empty()
            || store.has_faulty_pages(turn.id, state.judged.filter(|at| *at <= now))?;
        if !asked.is_empty() {
            unchecked = asked;
        } else if !is_due || Round::without_polls(store, turn, now)?.is_mostly_failing() {
            return Ok(None);
        }
        let accepted = store.accepted(turn.id, site)?;
        let stories = access::checked_stories(store, turn.id, site, now)?;
        Ok(Some(Self { now, state, learned, stories, accepted, unchecked, is_sample_due, is_throttled: false }))
    }

    async fn run(mut self, turn: &Turn) -> Result<Vec<Verdict<AuditEvidence>>> {
        let now = self.now;
        let unchecked = std::mem::take(&mut self.unchecked);
        self.check(turn, unchecked).await?;
        let due = rechecks::plan(&mut self.state, &self.stories.judged, &self.accepted, now);
        self.check(turn, due).await?;
        if self.state.mended == Some(now) {
            let due = rechecks::plan(&mut self.state, &self.stories.judged, &self.accepted, now);
            self.check(turn, due).await?;
        }
        if self.is_sample_due {
            if !rechecks::new_stories_fail(&self.stories.judged) {
                self.sample(turn).await?;
            }
            self.state.sampled = Some(now);
            self.state.samples += 1;
        }
        let mut verdicts = Vec::new();
        if !self.is_throttled {
            verdicts = other_addresses::judge(turn, &mut self.state, &self.learned, now).await?;
        }
        verdicts.extend(turn.stored(move |store, turn| self.judge(store, turn)).await?);
        Ok(verdicts)
    }

    async fn sample(&mut self, turn: &Turn) -> Result<()> {
        let before = rechecks::sample_before(&self.state, self.learned.addresses_changed(), self.now);
        let (oldest, site) = (self.now - course::MISSED_FOR, turn.site());
        let candidates = turn.stored(move |store, turn| {
            let first = store.earlier_stories(turn.id, oldest, before[0])?;
            if first.is_empty() { store.earlier_stories(turn.id, oldest, before[1]) } else { Ok(first) }
        });
        let mut candidates = candidates.await?;
        candidates.retain(|story| site.may_visit(&story.url));
        let Some(sample) = candidates.iter().min_by_key(|story| story.checked).cloned() else { return Ok(()) };
        if !self.check(turn, vec![Target::again(sample.id, sample.url.clone())]).await? {
            return Ok(());
        }
        if self.stories.judged.iter().any(|story| story.id == sample.id && course::is_lost(story)) {
            let others = rechecks::inquiry(&sample, candidates, INQUIRY);
            self.state.inquiry = others.iter().map(|story| story.id).chain([sample.id]).collect();
            self.check(turn, others.into_iter().map(|story| Target::again(story.id, story.url)).collect()).await?;
        }
        Ok(())
    }

    /// Fetches the pages whose host is not resting, stores what they show, and loads the stories anew.
    /// Returns whether all were fetched.
    async fn check(&mut self, turn: &Turn, mut pages: Vec<Target>) -> Result<bool> {
        let wanted = pages.len();
        pages.retain(|page| !self.is_throttled && !self.learned.page_rests().holds(&page.url, self.now));
        if pages.is_empty() {
            return Ok(wanted == 0);
        }
        let checks = check_pages(turn, pages, AT_ONCE, Duration::MAX).await;
        self.is_throttled = checks.iter().any(PageCheck::is_throttled);
        let is_whole = checks.len() == wanted;
        let now = self.now;
        let stories = turn.stored(move |store, turn| {
            store.write(|| {
                access::record_between_rounds(store, turn, Work { checks: &checks, ..Work::default() }, now)?;
                access::checked_stories(store, turn.id, turn.site(), now)
            })
        });
        let before = std::mem::replace(&mut self.stories, stories.await?);
        if rechecks::is_any_mended(&before.judged, &self.stories.judged) {
            self.state.mended = Some(now);
        }
        Ok(is_whole)
    }

    fn judge(mut self, store: &Store, turn: &Turn) -> Result<Vec<Verdict<AuditEvidence>>> {
        let (open, accepted): (Vec<Incident<AuditEvidence>>, _) = (store.open_incidents(turn.id)?, &self.accepted);
        let case = |kind| {
            let open = open
                .iter()
                .filter(|incident| incident.kind == kind && incident.source.is_none())
                .find_map(|it| Some((it.since, it.evidence.faulty_stories()?)));
            CourseInputs { stories: &self.stories.judged, open, accepted }
        };
        let of_new = |kind, wrap| match course::of_new_stories(kind, case(kind)) {
            None if course::are_gone(kind, case(kind)) => Verdict { source: None, kind, ruling: Ruling::Gone },
            trouble => verdict(kind, trouble, wrap),
        };
        let lost = course::of_earlier_stories(&self.state.inquiry, case(Kind::LostArticles));
        let mut verdicts = vec![
            of_new(Kind::BrokenArticles, AuditEvidence::BrokenArticles as fn(_) -> _),
            of_new(Kind::WrongCanonical, AuditEvidence::WrongCanonical),
            verdict(Kind::LostArticles, lost, AuditEvidence::LostArticles),
        ];
        acceptance::mark_accepted(&mut verdicts, &open, &self.stories, accepted);
        self.state.waiting =
            verdicts.iter().any(Verdict::is_wrong) || rechecks::is_waiting(&self.state, &self.stories.judged, accepted);
        self.state.judged = Some(self.now);
        store.save_site_state(turn.id, &self.state)?;
        Ok(verdicts)
    }
}

/// A page that the CMS has announced has as long to come as the promptest source has to list it.
pub fn first_check(store: &Store, turn: &Turn, id: StoryId, now: Time) -> Result<Option<Target>> {
    let Some(story) = store.story(id)? else { return Ok(None) };
    let is_early = story.announced.is_some()
        && store.sightings_of(id)?.is_empty()
        && now - story.first_seen < store.site_state::<Output>(turn.id)?.allowance;
    Ok(stories::rules::target_of(&story, turn.site(), if is_early { Purpose::Early } else { Purpose::First }))
}

fn verdict(
    kind: Kind,
    trouble: Option<StoriesTrouble>,
    wrap: fn(FaultyStories) -> AuditEvidence,
) -> Verdict<AuditEvidence> {
    let ruling = trouble.map_or(Ruling::Right, |it| Ruling::wrong(it.since, wrap(it.evidence)).hitting(it.hit));
    Verdict { source: None, kind, ruling }
}
