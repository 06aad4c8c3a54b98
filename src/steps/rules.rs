//! When a step has gone unseen for long enough to tell. No I/O and no clock.

use super::evidence::{Unseen, WhyUnseen};
use crate::audit::rules::LONG_RUN;
use crate::audit::rules::story::RUN;
use crate::audit::state::{AccessSummary, Challenged, OtherHost, SourceAccess};
use crate::cms::state::CmsTrouble;
use crate::core::{JobFailure, Span, StoryId, Time};
use crate::engines::trouble::{EngineError, EngineTrouble};
use crate::logs::types::LogHealth;
use crate::sources::round::Round;
use crate::stories::pages::NoResult;
use crate::stories::state::StoriesState;
use crate::urls::home::is_same_host;

/// A firewall's attack mode or a rate limit often passes within this time.
const PAGES_UNSEEN_FOR: Span = Span::hours(1);
/// Logs are delivered late, and Google's quota returns each day.
const SERVICE_UNSEEN_FOR: Span = Span::days(1);

pub struct UnseenPages {
    pub since: Time,
    pub cause: NoResult,
    pub stories: u32,
    pub newest: StoryId,
}

/// Several new stories whose pages are still asked for in vain.
pub fn pages(stories: &StoriesState, is_told: bool, now: Time) -> Option<UnseenPages> {
    let (newest, count) = (stories.unseen().next()?, stories.unseen().count());
    let since = stories.unseen().map(|waiting| waiting.since).min()?;
    let was_tried_long =
        || stories.unseen().any(|it| it.tried.is_some_and(|at| (at - it.since) * 2 >= PAGES_UNSEEN_FOR));
    let is_lasting = is_told || (now - since >= PAGES_UNSEEN_FOR && was_tried_long());
    (count >= RUN && is_lasting).then_some(UnseenPages {
        since,
        cause: newest.no_result?,
        stories: count as u32,
        newest: newest.id,
    })
}

/// A few stories on other hosts are a partner's, unless the site's own sources lead there.
pub fn other_host(access: &AccessSummary, round: &Round) -> Option<Unseen> {
    let OtherHost { since, stories, newest } = access.other_host.clone()?;
    let leads_there = |source: &SourceAccess| source.moved_to.as_ref().is_some_and(|url| is_same_host(url, &newest));
    let has_moved = round.are_most(|source| access.sources.get(&source.id).is_some_and(leads_there));
    let is_lasting = round.now - since >= PAGES_UNSEEN_FOR && (has_moved || stories as usize >= LONG_RUN);
    (is_lasting && !round.site.may_visit(&newest))
        .then_some(Unseen { since, why: WhyUnseen::OtherHost { stories, newest, has_moved } })
}

pub fn robots(access: &AccessSummary, now: Time) -> impl Iterator<Item = Unseen> {
    access.robots.iter().filter_map(move |file| {
        let Challenged { firewall, since } = file.challenged.filter(|it| now - it.since >= PAGES_UNSEEN_FOR)?;
        Some(Unseen { since, why: WhyUnseen::Robots { file: file.url.clone(), firewall } })
    })
}

/// None of the site's logs has given a line.
pub fn logs(health: LogHealth, now: Time) -> Option<Unseen> {
    let since = health.patterns.iter().map(|log| log.grew).max()?;
    let is_lasting = health.last_round.is_some_and(|last| last.min(now) - since >= SERVICE_UNSEEN_FOR);
    let paths = health.patterns.iter().map(|log| log.pattern.clone()).collect();
    let troubles = health.patterns.into_iter().flat_map(|log| log.troubles).collect();
    is_lasting.then_some(Unseen { since, why: WhyUnseen::Logs { paths, troubles } })
}

pub fn search_console(trouble: EngineTrouble, now: Time) -> Option<Unseen> {
    let is_lasting = trouble.error != EngineError::BudgetSpent && now - trouble.since >= SERVICE_UNSEEN_FOR;
    is_lasting.then_some(Unseen { since: trouble.since, why: WhyUnseen::SearchConsole(trouble.error) })
}

pub fn cms(CmsTrouble { since, cause }: CmsTrouble, now: Time) -> Option<Unseen> {
    (now - since >= SERVICE_UNSEEN_FOR).then_some(Unseen { since, why: WhyUnseen::Cms(cause) })
}

pub fn job(JobFailure { job, since, detail }: JobFailure, now: Time) -> Option<Unseen> {
    (now - since >= SERVICE_UNSEEN_FOR).then_some(Unseen { since, why: WhyUnseen::Job { job, detail } })
}
