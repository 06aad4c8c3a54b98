//! The side job that audits each site once a day, and keeps what it finds.

use anyhow::Result;
use futures_util::future::BoxFuture;
use indicatif::ProgressBar;

use super::clocks;
use super::finding::Proof;
use super::rechecks::{is_site_unwell, stored};
use super::rules::daily;
use super::site::{self, Audit, History, Throttled};
use super::state::AuditState;
use super::visit::Tools;
use crate::core::Time;
use crate::core::fault::Fault;
use crate::core::incident::Verdict;
use crate::core::job::Job;
use crate::job::{Outcome, SideJob, Turn};
use crate::store::Store;

#[derive(Default)]
pub struct DailyAudit {}

impl SideJob for DailyAudit {
    fn job(&self) -> Job {
        Job::Audit
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async move {
            let now = turn.clock.now();
            let Some(history) = stored(turn, move |store, turn| begin(store, turn, now)).await? else {
                return Ok(None);
            };
            let tools = Tools {
                fetcher: turn.fetcher.clone(),
                renderer: turn.renderer.clone(),
                watched: turn.config.crawlers.watch.clone(),
                zone: turn.site().timezone,
                now,
            };
            let audit = site::audit(&tools, turn.site(), history, &ProgressBar::hidden()).await;
            let verdict = stored(turn, move |store, turn| store.write(|| end(store, turn, &audit, now))).await?;
            Ok(Some(Outcome { verdicts: verdict.into_iter().collect(), ..Outcome::default() }))
        })
    }
}

/// Absent unless an audit is to run now.
fn begin(store: &Store, turn: &Turn, now: Time) -> Result<Option<History>> {
    let mut state: AuditState = store.job_state(turn.id, Job::Audit)?;
    let open = if state.covering.is_empty() { Vec::new() } else { store.open_incidents(turn.id)? };
    if !store.watched_since(turn.id)?.is_some_and(|since| daily::is_due(&state, since, &open, now)) {
        return Ok(None);
    }
    // Noted first, so that an audit that cannot end is not begun again at every round.
    state.tried = Some(now);
    store.save_job_state(turn.id, Job::Audit, &state)?;
    // Without the stories, the audit would take their findings for fixed.
    if is_site_unwell(store, turn)? || store.site_summary(turn.id)?.page_rests.holds_any(now) {
        return Ok(None);
    }
    let mut history = History { findings: clocks::findings(store, turn.id, turn.site())?, resting: Vec::new() };
    for (source, id) in turn.site().sources.iter().zip(&*turn.sources) {
        let summary = store.source_summary(*id)?;
        if summary.is_resting(now) {
            // Its last answer stands in for the one that is not asked for.
            let refusal = summary.answer.filter(|answer| answer.status >= 400);
            history.findings.extend(refusal.map(|it| Fault::ErrorStatus.at(&source.url, Proof::Status(it.status))));
            history.resting.push(source.url.clone());
        }
    }
    Ok(Some(history))
}

fn end(store: &Store, turn: &Turn, audit: &Audit, now: Time) -> Result<Option<Verdict>> {
    if let Some(Throttled { page, rest }) = &audit.throttled {
        store.update_page_rests(turn.id, |rests| rests.begin(page, *rest, turn.site().interval, now))?;
    }
    // If the site went down meanwhile, what the audit could not see has not been fixed.
    if is_site_unwell(store, turn)? {
        return Ok(None);
    }
    let findings = &audit.findings;
    store.save_audit(turn.id, findings, now)?;
    let (standing, open) = (store.findings(turn.id, None)?, store.open_incidents(turn.id)?);
    let first_seen = |fault| standing.iter().find(|it| it.fault == fault).map_or(now, |it| it.first_seen);
    let mut state = store.job_state(turn.id, Job::Audit)?;
    let verdict = daily::judge(&mut state, findings, first_seen, (turn.site(), &open), now);
    store.save_job_state(turn.id, Job::Audit, &state)?;
    Ok(Some(verdict))
}
