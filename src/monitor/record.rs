//! A round's one transaction: each room takes in what was read, and their verdicts become incidents.

use anyhow::Result;

use super::incidents::IncidentStep;
use super::site::Watch;
use crate::alerts::evidence::Evidence;
use crate::audit::access::{self, RoundFetches};
use crate::audit::state::RobotsRead;
use crate::core::Time;
use crate::core::incident::Verdict;
use crate::freshness::rules::bypass::BypassRequest;
use crate::sources::poll::Poll;
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::store::Store;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rules::outcome::{Checks, RecordStep};
use crate::stories::rules::{CHECKS_PER_ROUND, OwnLists};
use crate::stories::state::{PageBlocks, StoriesState};
use crate::stories::store::SiteHistory;
use crate::{freshness, sources, stories};

/// Two missing stories can make a source stale, so three are enough to ask whether they are still up.
const RECHECKS_PER_SOURCE: usize = 3;

/// All that a round has fetched.
#[derive(Default)]
pub struct Gathered {
    pub polls: Vec<Poll>,
    pub robots: Vec<RobotsRead>,
    pub checks: Vec<PageCheck>,
    /// Whether the round has had its turn at article pages, and at sources that look stale.
    pub checked: bool,
    pub confirmed: bool,
}

/// What must be fetched before the round can be recorded.
pub enum Need {
    PageChecks(Vec<Target>),
    SecondOpinion { sources: Vec<usize>, articles: Vec<Target> },
}

/// With a need returned, the caller must roll back.
pub fn record(store: &Store, watch: &Watch, gathered: &Gathered, now: Time) -> Result<Option<Need>> {
    let (site, id, crawlers) = (watch.site(), watch.id, &watch.tools.config.crawlers.watch);
    let mut polls: Vec<PollState> = store.source_states(&watch.sources)?;
    let round = Round::new(site, crawlers, &watch.sources, &polls, &gathered.polls, store.round_times(id)?, now);

    let mut learned: StoriesState = store.site_state(id)?;
    let pages_before: Vec<PageBlocks> = store.source_states(&watch.sources)?;
    let mut pages = pages_before.clone();
    let checks = Checks { done: &gathered.checks, may_ask: !gathered.checked };
    let outcome =
        match stories::rules::record(&round, checks, &mut learned, &mut pages, &SiteHistory { store, site: id })? {
            RecordStep::Check(targets) => return Ok(Some(Need::PageChecks(targets))),
            RecordStep::Done(outcome) => outcome,
        };
    store.apply(id, &outcome.writes)?;

    let lists = OwnLists { site: &learned, pages: &pages };
    let judgement = freshness::record::record(store, id, &round, &lists, &outcome.news)?;
    if !gathered.confirmed && !judgement.requests.is_empty() {
        return second_opinion(store, watch, &judgement.requests, &learned, now).map(Some);
    }
    store.save_site_state(id, &learned)?;
    for (position, source) in round.sources.iter().enumerate() {
        if pages[position] != pages_before[position] {
            store.save_source_state(source.id, &pages[position])?;
        }
        let Some(poll) = source.poll else { continue };
        for child in polls[position].dropped_children(poll) {
            store.forget_current_links(source.id, child)?;
        }
        polls[position].note(poll, source.timing, outcome.turned_over.contains(&source.id), site.interval);
    }

    let mut certificates = store.site_state(id)?;
    let (open, others) = (store.open_incidents(id)?, also_unreachable(store, watch, &round)?);
    let of_sources = sources::rules::judge(&round, &mut polls, &mut certificates, &open, &others);
    store.save_site_state(id, &certificates)?;
    for (source, state) in round.sources.iter().zip(&polls) {
        store.save_poll(id, source, state, judgement.fresh_links.get(&source.id).copied().unwrap_or_default())?;
    }

    let mut verdicts: Vec<Verdict<Evidence>> = of_sources.into_iter().map(Verdict::widen).collect();
    verdicts.extend(judgement.verdicts.into_iter().map(Verdict::widen));
    let fetched = RoundFetches { robots: &gathered.robots, checks: &gathered.checks, arrivals: &outcome.news.arrivals };
    access::record(store, id, &round, fetched, &mut verdicts)?;
    let step = IncidentStep { store, watch, now };
    step.take(step.unfinished()?, &verdicts, round.is_outage())?;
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
    let (site, mut articles) = (watch.site(), Vec::<Target>::new());
    for id in requests.iter().flat_map(|request| request.overdue.iter().take(RECHECKS_PER_SOURCE)) {
        if articles.len() < CHECKS_PER_ROUND && articles.iter().all(|target| target.article != Some(*id)) {
            articles.extend(store.article(*id)?.and_then(|article| stories::rules::recheck(&article, site)));
        }
    }
    articles.retain(|target| !learned.page_rests().holds_round(&target.url, site.interval, now));
    let sources = requests.iter().filter_map(|request| watch.position(request.source)).collect();
    Ok(Need::SecondOpinion { sources, articles })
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
