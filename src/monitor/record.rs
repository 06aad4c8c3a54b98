//! A round's one transaction: each room takes in what was read, and their verdicts become incidents.

use anyhow::Result;

use super::bulletins;
use super::incidents::IncidentStep;
use super::site::Watch;
use crate::alerts::evidence::Evidence;
use crate::audit::access::{self, RoundFetches};
use crate::audit::state::RobotsRead;
use crate::core::{Time, Verdict};
use crate::freshness::rules::bypass::BypassRequest;
use crate::sources::poll::Poll;
use crate::sources::record::Turnover;
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::steps::record::Rooms;
use crate::store::Store;
use crate::stories::pages::{PageCheck, Purpose, Target};
use crate::stories::rules::CHECKS_PER_ROUND;
use crate::stories::rules::outcome::{RecordStep, Work};
use crate::stories::state::StoriesState;
use crate::{freshness, sources, steps, stories};

/// Two missing stories can make a source stale, so three are enough to ask whether they are still up.
const RECHECKS_PER_SOURCE: usize = 3;

/// All that a round has fetched.
#[derive(Default)]
pub struct Gathered {
    pub polls: Vec<Poll>,
    pub robots: Vec<RobotsRead>,
    pub checks: Vec<PageCheck>,
    /// Whether the round has had its turn at story pages, and at sources that look stale.
    pub checked: bool,
    pub confirmed: bool,
}

/// What must be fetched before the round can be recorded.
pub enum Need {
    PageChecks(Vec<Target>),
    SecondOpinion { sources: Vec<usize>, stories: Vec<Target> },
}

/// With a need returned, the caller must roll back.
pub fn record(store: &Store, watch: &Watch, gathered: &Gathered, now: Time) -> Result<Option<Need>> {
    let (site, id, crawlers) = (watch.site(), watch.id, &watch.tools.config.crawlers.watch);
    let polls: Vec<PollState> = store.source_states(&watch.sources)?;
    let round = Round::new(site, crawlers, &watch.sources, &polls, &gathered.polls, store.round_times(id)?, now)
        .with_acceptances(store, id)?;

    let announcements = &store.take_announcements(id, now)?;
    let work = Work { checks: &gathered.checks, announcements, may_ask: !gathered.checked, review: false };
    let stories = match stories::record::record(store, id, &round, work)? {
        RecordStep::Check(targets) => return Ok(Some(Need::PageChecks(targets))),
        RecordStep::Done(stories) => stories,
    };
    let judgement = freshness::record::record(store, id, &round, &stories)?;
    if !gathered.confirmed && !judgement.requests.is_empty() {
        return second_opinion(store, watch, &judgement.requests, &stories.state, now).map(Some);
    }
    let turnover = Turnover {
        turned_over: &stories.turned_over,
        fresh_links: &judgement.fresh_links,
        last_story: judgement.last_story,
    };
    store.note_heard(id, site, announcements, stories.news.shown, now)?;
    let others = also_unreachable(store, watch, &round)?;
    let of_sources = sources::record::record(store, id, &round, polls, turnover, &others)?;

    let mut verdicts: Vec<Verdict<Evidence>> = of_sources.into_iter().map(Verdict::widen).collect();
    verdicts.extend(judgement.verdicts.into_iter().map(Verdict::widen));
    let fetched = RoundFetches { robots: &gathered.robots, checks: &gathered.checks, arrivals: &stories.news.arrivals };
    let access = &access::record(store, id, &round, fetched, &mut verdicts)?;
    let rooms = Rooms { stories: &stories.state, access };
    verdicts.extend(steps::record::judge(store, id, &watch.tools.config, &round, rooms)?.map(Verdict::widen));
    sources::record::note_gap(store, id, &round)?;
    let step = IncidentStep { store, watch, now };
    step.take(step.unfinished()?, &verdicts, round.is_outage())?;
    bulletins::tell_robots_changes(store, watch, &gathered.robots, now)?;
    store.prune_if_due(id, watch.tools.config.retention, round.earlier.last, now)?;
    store.note_round(id, now, round.is_unreachable())?;
    Ok(None)
}

fn second_opinion(
    store: &Store,
    watch: &Watch,
    requests: &[BypassRequest],
    learned: &StoriesState,
    now: Time,
) -> Result<Need> {
    let (site, mut stories) = (watch.site(), Vec::<Target>::new());
    for id in requests.iter().flat_map(|request| request.overdue.iter().take(RECHECKS_PER_SOURCE)) {
        if stories.len() < CHECKS_PER_ROUND && stories.iter().all(|target| target.story != Some(*id)) {
            stories.extend(
                store.story(*id)?.and_then(|story| stories::rules::target_of(&story, site, Purpose::Whereabouts)),
            );
        }
    }
    stories.retain(|target| !learned.page_rests().holds_round(&target.url, site.interval, now));
    let sources = requests.iter().filter_map(|request| watch.position(request.source)).collect();
    Ok(Need::SecondOpinion { sources, stories })
}

/// The other sites, if this one and all of them are unreachable. Sites on one host fail together
/// anyway, which says nothing about our own network.
fn also_unreachable(store: &Store, watch: &Watch, round: &Round) -> Result<Vec<String>> {
    let sites = &watch.tools.config.sites;
    if !round.is_unreachable() || sites.iter().all(|other| round.site.watches_host(&other.url)) {
        return Ok(Vec::new());
    }
    let others = || sites.iter().zip(watch.all_sites.iter()).filter(|(_, id)| **id != watch.id);
    for (_, id) in others() {
        if !store.is_unreachable(*id)? {
            return Ok(Vec::new());
        }
    }
    Ok(others().map(|(other, _)| other.name.clone()).collect())
}
