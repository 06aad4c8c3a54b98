//! The side job that audits each site once a day, and keeps what it finds.

use anyhow::Result;
use futures_util::future::BoxFuture;
use indicatif::ProgressBar;
use url::Url;

use super::auditor::AuditTools;
use super::earlier::EarlierCause;
use super::evidence::AuditEvidence;
use super::finding::Proof;
use super::rules::daily::{self, Audited};
use super::site::{self, Audit, History, Throttled};
use super::state::AuditState;
use super::{acceptance, clocks};
use crate::core::{Fault, Job, Time, Verdict};
use crate::job::{Outcome, SideJob, Turn};
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::store::Store;
use crate::stories::state::StoriesState;

#[derive(Default)]
pub struct DailyAudit {
    /// Staff have asked for an audit, so it does not wait until one is due.
    pub is_asked: bool,
}

impl<E: From<AuditEvidence>> SideJob<E> for DailyAudit {
    fn job(&self) -> Job {
        Job::Audit
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async move {
            let (now, is_asked) = (turn.clock.now(), self.is_asked);
            let Some(history) = turn.stored(move |store, turn| begin(store, turn, is_asked, now)).await? else {
                return Ok(None);
            };
            let tools = AuditTools {
                fetcher: turn.fetcher.clone(),
                renderer: turn.renderer.clone(),
                watched: turn.config.crawlers.watch.clone(),
                zone: turn.site().timezone,
                now,
            };
            let mut audit = site::audit(&tools, turn.site(), history, &ProgressBar::hidden()).await;
            // A story that answers 429 has not been seen, which is for `cannot-check` to tell.
            let is_source = |url: &str| turn.site().sources.iter().any(|source| source.url.as_str() == url);
            audit.findings.retain(|finding| finding.proof != Proof::Status(429) || is_source(&finding.url));
            let verdict = turn.stored(move |store, turn| store.write(|| end(store, turn, &audit, now))).await?;
            Ok(Some(Outcome::of(verdict)))
        })
    }
}

/// Absent unless an audit is to run now.
fn begin(store: &Store, turn: &Turn, is_asked: bool, now: Time) -> Result<Option<History>> {
    let mut state: AuditState = store.site_state(turn.id)?;
    let open = if state.covering.is_empty() { Vec::new() } else { store.open_incidents(turn.id)? };
    if !store.round_times(turn.id)?.first.is_some_and(|since| is_asked || daily::is_due(&state, since, &open, now)) {
        return Ok(None);
    }
    // Noted first, so that an audit that cannot end is not begun again at every round.
    state.tried = Some(now);
    store.save_site_state(turn.id, &state)?;
    if Round::without_polls(store, turn, now)?.is_mostly_failing()
        || store.site_state::<StoriesState>(turn.id)?.page_rests().holds_any(now)
    {
        return Ok(None);
    }
    let findings = clocks::findings(store, turn.id, turn.site())?;
    let mut history = History { findings, resting: Vec::new(), earlier: earlier(store, turn)? };
    for (source, id) in turn.site().sources.iter().zip(&*turn.sources) {
        let polls: PollState = store.source_state(*id)?;
        if polls.is_resting(now) {
            // The source's last answer stands in for the one that is not asked for.
            let refusal = polls.answer().filter(|answer| answer.status >= 400);
            history.findings.extend(refusal.map(|it| Fault::ErrorStatus.at(&source.url, Proof::Status(it.status))));
        }
        if polls.is_resting(now) || polls.lacks_news() {
            history.resting.push(source.url.clone());
        }
    }
    Ok(Some(history))
}

fn earlier(store: &Store, turn: &Turn) -> Result<Vec<EarlierCause>> {
    let mut causes = Vec::new();
    for standing in store.findings(turn.id, None)? {
        let mut cause = EarlierCause { fault: standing.fault, stories: Vec::new(), files: Vec::new() };
        for url in standing.cases.chunk_by(|a, b| a.url == b.url).filter_map(|cases| Url::parse(&cases[0].url).ok()) {
            let is_story = store.story_at(turn.id, &url)?.is_some_and(|story| story.arrival.is_story());
            if is_story && turn.site().may_visit(&url) { &mut cause.stories } else { &mut cause.files }.push(url);
        }
        causes.push(cause);
    }
    Ok(causes)
}

fn end(store: &Store, turn: &Turn, audit: &Audit, now: Time) -> Result<Option<Verdict<AuditEvidence>>> {
    if let Some(Throttled { page, rest }) = &audit.throttled {
        store.begin_page_rest(turn.id, page, *rest, turn.site().interval, now)?;
    }
    // If the site went down meanwhile, what the audit could not see has not been fixed.
    if Round::without_polls(store, turn, now)?.is_mostly_failing() {
        return Ok(None);
    }
    store.save_audit(turn.id, &audit.findings, &audit.unseen, now)?;
    let (accepted, mut findings) = (store.accepted(turn.id, turn.site())?, Vec::new());
    for finding in &audit.findings {
        if !acceptance::is_meant(store, turn.id, turn.site(), finding, &accepted)? {
            findings.push(finding.clone());
        }
    }
    let (standing, open) = (store.findings(turn.id, None)?, store.open_incidents(turn.id)?);
    let first_seen = |fault| standing.iter().find(|it| it.fault == fault).map_or(now, |it| it.first_seen);
    let mut state = store.site_state(turn.id)?;
    let audited = Audited { findings: &findings, unseen: &audit.unseen };
    let verdict =
        daily::judge(&mut state, audited, first_seen, turn.site(), &open, &store.open_incidents(turn.id)?, now);
    store.save_site_state(turn.id, &state)?;
    Ok(Some(verdict))
}
