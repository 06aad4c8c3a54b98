//! The one place where side jobs are wired in, for `run` and `poll` alike.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use futures_util::FutureExt;

use super::site::Watch;
use super::{bulletins, incidents, review};
use crate::alerts::evidence::Evidence;
use crate::core::plain::clean;
use crate::job::{Outcome, SideJob};
use crate::{audit, discovery, engines, follows, logs};

/// `poll` runs them in this order, so that a page is rechecked before an engine is told of it.
pub fn all() -> Vec<Arc<dyn SideJob<Evidence>>> {
    vec![
        Arc::new(review::ReviewJob),
        Arc::new(logs::Follower::default()),
        Arc::new(follows::FollowsJob::default()),
        Arc::new(audit::Rechecks::default()),
        Arc::new(audit::DailyAudit::default()),
        Arc::new(discovery::SourceSearch::default()),
        Arc::new(engines::SearchConsoleJob::default()),
        Arc::new(engines::IndexNowJob::default()),
    ]
}

impl Watch {
    /// Those that the config turns on for this site.
    pub fn jobs(&self) -> impl Iterator<Item = &Arc<dyn SideJob<Evidence>>> {
        self.tools.jobs.iter().filter(|job| job.serves(&self.tools.config, self.site()))
    }

    /// Gives a job its turn. Its own failure, even a panic, stops nothing else; an error from here
    /// is the database's.
    pub async fn offer_turn(self: &Arc<Self>, job: &dyn SideJob<Evidence>) -> Result<()> {
        let tools = &self.tools;
        let turn = self.turn();
        let ran = AssertUnwindSafe(job.run(&turn)).catch_unwind().await;
        let (watch, job, now) = (self.clone(), job.job(), tools.clock.now());
        match ran.unwrap_or_else(|_| Err(anyhow!("it met a fault in newsmon itself; please report this"))) {
            Ok(None) => Ok(()),
            Ok(Some(Outcome { verdicts, sources_changed })) => {
                let recorded = tools.store.with(move |store| {
                    store.write(|| {
                        store.clear_job_failure(watch.id, job)?;
                        bulletins::tell_indexed(store, &watch, now)?;
                        incidents::take_from_job(store, &watch, &verdicts, now)
                    })
                });
                if sources_changed {
                    tools.sources_changed.notify_one();
                }
                recorded.await
            }
            Err(error) => {
                let detail = clean(&format!("{error:#}"));
                tracing::warn!("{}: the side job {job:?} failed: {detail}", clean(&self.site().name));
                tools.store.with(move |store| store.note_job_failure(watch.id, job, &detail, now)).await
            }
        }
    }
}
